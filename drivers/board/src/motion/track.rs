//! The carriage's own way. A piece trails the magnet as on a slack lead, so the magnet goes ahead of it.

use crate::geometry::Point;
use crate::motion::Path;

/// Millimetres between the marks.
const SPACING: f64 = 0.5;

/// A point on a track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub at: Point,
    /// That of the way that leads to it.
    pub curvature: f64,
    /// The share of the top speed that is allowed here.
    pub pace: f64,
}

/// Marks that are close enough for the way between them to be straight.
#[derive(Clone, Debug, Default)]
pub struct Track(pub(super) Vec<Mark>);

impl Track {
    /// The straight way.
    pub fn line(from: Point, to: Point) -> Self {
        Self::leading(&Path::line(from, to), 0.0, |_| 1.0)
    }

    /// The way of a magnet that draws a piece along `path` from `lag` ahead. It starts under the piece, and ends beyond
    /// it. `pace` gives the share of the top speed for each place of the piece.
    pub fn leading(path: &Path, lag: f64, pace: impl Fn(Point) -> f64) -> Self {
        if lag == 0.0 || path.length() == 0.0 {
            return Self(path.samples(SPACING).map(|(at, curvature)| Mark { at, curvature, pace: pace(at) }).collect());
        }
        // The exact track has a corner wherever the path starts to bend. A heading that is averaged over some
        // millimetres rounds that off, and takes the piece about a tenth of a millimetre off its path.
        let ahead_of = |along: f64| {
            let heading = (path.point_at(along + lag) - path.point_at(along - lag)).normalize_or_zero();
            (path.point_at(along), path.point_at(along) + heading * lag)
        };
        let evenly = |length: f64| {
            let count = (length / SPACING).ceil() as u32;
            (0..count).map(move |index| length * f64::from(index) / f64::from(count))
        };
        let (start, taut) = ahead_of(0.0);
        let taking_up = evenly(lag).map(|along| (start, start.lerp(taut, along / lag)));
        let drawing = evenly(path.length()).chain([path.length()]).map(ahead_of);
        let mut marks: Vec<Mark> =
            taking_up.chain(drawing).map(|(piece, at)| Mark { at, curvature: 0.0, pace: pace(piece) }).collect();
        for index in 1..marks.len() - 1 {
            let (before, after) = (marks[index].at - marks[index - 1].at, marks[index + 1].at - marks[index].at);
            let turn = before.perp_dot(after).atan2(before.dot(after));
            marks[index].curvature = turn.abs() / f64::midpoint(before.length(), after.length());
        }
        Self(marks)
    }

    /// Where it starts and where it ends, unless it is empty.
    pub fn ends(&self) -> Option<[Point; 2]> {
        Some([self.0.first()?.at, self.0.last()?.at])
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::motion::Segment;

    #[test]
    fn a_trailing_piece_keeps_to_its_path_and_comes_to_rest_at_the_end() {
        let first = Segment::Arc { from: DVec2::ZERO, centre: DVec2::Y * 30.0, sweep: 1.5 };
        let second = Segment::Arc { from: first.at(1.0), centre: 2.0 * first.at(1.0) - DVec2::Y * 30.0, sweep: -1.5 };
        let goal = second.at(1.0) + DVec2::X * 20.0;
        let before = Segment::Line { from: DVec2::X * -20.0, to: DVec2::ZERO };
        let path = Path(vec![before, first, second, Segment::Line { from: second.at(1.0), to: goal }]);
        for lag in [0.0, 0.1, 2.0, 6.0] {
            let mut piece = before.at(0.0);
            for mark in Track::leading(&path, lag, |_| 1.0).0 {
                piece = mark.at + (piece - mark.at).clamp_length_max(lag);
                assert!(path.distance_to(piece) < 0.3 && mark.curvature < 0.1, "{lag}: {piece} {mark:?}");
            }
            assert!(piece.distance(goal) < 0.05, "{lag}: {piece}");
        }
    }
}
