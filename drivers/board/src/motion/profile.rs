use crate::geometry::Point;
use crate::motion::Track;

/// What the carriage may do. Both are vector lengths, so they hold in curves too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// In mm/s.
    pub speed: f64,
    /// In mm/s².
    pub acceleration: f64,
}

impl Limits {
    /// The square of the highest speed on a curve.
    pub(super) fn top_speed_squared(self, curvature: f64) -> f64 {
        self.speed.powi(2).min(self.acceleration / curvature)
    }

    /// The square of the speed after `distance`, using whatever acceleration the curve leaves over.
    fn gain(self, speed_squared: f64, curvature: f64, distance: f64) -> f64 {
        let left_over = (self.acceleration.powi(2) - (speed_squared * curvature).powi(2)).max(0.0).sqrt();
        speed_squared + 2.0 * left_over * distance
    }
}

/// A point that the carriage passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub at: Point,
    pub speed: f64,
    pub seconds: f64,
}

/// The fastest way along a track from rest to rest. Between two waypoints the speed changes evenly.
pub struct Profile(pub(super) Vec<Waypoint>);

impl Profile {
    /// Looks ahead through the whole track: it brakes for each curve, and for the end, just in time.
    pub fn fastest(Track(marks): &Track, limits: Limits) -> Self {
        let (points, curvatures): (Vec<Point>, Vec<f64>) = marks.iter().map(|mark| (mark.at, mark.curvature)).unzip();
        let distance_to = |index: usize| points[index].distance(points[index - 1]);
        let last = points.len().saturating_sub(1);
        let mut squares = vec![0.0; points.len()];
        for index in 1..last {
            let here = Limits { speed: limits.speed * marks[index].pace, ..limits };
            let allowed = here.top_speed_squared(curvatures[index].max(curvatures[index + 1]));
            squares[index] = allowed.min(limits.gain(squares[index - 1], curvatures[index], distance_to(index)));
        }
        for index in (1..last).rev() {
            let stoppable = limits.gain(squares[index + 1], curvatures[index + 1], distance_to(index + 1));
            squares[index] = squares[index].min(stoppable);
        }
        let mut waypoints: Vec<Waypoint> = Vec::with_capacity(points.len());
        for (at, square) in points.iter().copied().zip(squares) {
            let speed = square.sqrt();
            let arrival = |before: &Waypoint| before.seconds + 2.0 * at.distance(before.at) / (before.speed + speed);
            waypoints.push(Waypoint { at, speed, seconds: waypoints.last().map_or(0.0, arrival) });
        }
        Self(waypoints)
    }

    /// How long it takes.
    pub fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |end| end.seconds)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::motion::{Path, Segment};

    const DRAG: Limits = Limits { speed: 200.0, acceleration: 1000.0 };

    #[test]
    fn a_line_takes_the_time_of_a_trapezoid_or_a_triangle() {
        let seconds = |length| Profile::fastest(&Track::line(DVec2::ZERO, DVec2::X * length), DRAG).seconds();
        assert!((seconds(127.0) - (127.0 / 200.0 + 0.2)).abs() < 1e-3);
        assert!((seconds(10.0) - 0.2).abs() < 1e-3);
        assert_eq!(seconds(0.0), 0.0);
    }

    #[test]
    fn a_curve_is_taken_at_the_speed_that_its_radius_allows() {
        let turn = Segment::Arc { from: DVec2::ZERO, centre: DVec2::Y * 10.0, sweep: std::f64::consts::PI };
        let before = Segment::Line { from: DVec2::X * -100.0, to: DVec2::ZERO };
        let after = Segment::Line { from: DVec2::Y * 20.0, to: DVec2::new(-100.0, 20.0) };
        let profile = Profile::fastest(&Track::leading(&Path(vec![before, turn, after]), 0.0, |_| 1.0), DRAG);
        let mut in_the_curve = profile.0.iter().filter(|waypoint| waypoint.at.x > 0.0).peekable();
        assert!(in_the_curve.peek().is_some() && in_the_curve.all(|waypoint| (waypoint.speed - 100.0).abs() < 1e-6));
    }
}
