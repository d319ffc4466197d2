use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// A stretch of a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Segment {
    /// A straight line.
    Line { from: Point, to: Point },
    /// A turn around `centre` by `sweep` radians, anticlockwise if positive.
    Arc { from: Point, centre: Point, sweep: f64 },
}

impl Segment {
    /// In millimetres.
    pub fn length(&self) -> f64 {
        match *self {
            Self::Line { from, to } => from.distance(to),
            Self::Arc { from, centre, sweep } => from.distance(centre) * sweep.abs(),
        }
    }

    /// One over the radius; 0 on a line.
    pub fn curvature(&self) -> f64 {
        match *self {
            Self::Line { .. } => 0.0,
            Self::Arc { from, centre, .. } => from.distance(centre).recip(),
        }
    }

    /// The point at `share` (0 to 1) of the way along.
    pub fn at(&self, share: f64) -> Point {
        match *self {
            Self::Line { from, to } => from.lerp(to, share),
            Self::Arc { from, centre, sweep } => centre + DVec2::from_angle(sweep * share).rotate(from - centre),
        }
    }

    /// The point of the segment that is closest to `point`.
    pub fn closest_to(&self, point: Point) -> Point {
        match *self {
            Self::Line { from, to } if from == to => from,
            Self::Line { from, to } => {
                self.at(((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
            }
            Self::Arc { sweep: 0.0, from, .. } => from,
            Self::Arc { centre, sweep, .. } => {
                let middle = self.at(0.5) - centre;
                let towards = point - centre;
                let off_middle = middle.perp_dot(towards).atan2(middle.dot(towards));
                self.at((0.5 + off_middle / sweep).clamp(0.0, 1.0))
            }
        }
    }
}

/// Segments that join without a corner, so that the carriage need not stop between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// The straight way.
    pub fn line(from: Point, to: Point) -> Self {
        Self(vec![Segment::Line { from, to }])
    }

    /// In millimetres.
    pub fn length(&self) -> f64 {
        self.0.iter().map(Segment::length).sum()
    }

    /// The point that is so many millimetres `along` it. Its first and last segment go on beyond its ends.
    pub fn point_at(&self, mut along: f64) -> Point {
        let mut segments = self.0.iter().filter(|segment| segment.length() > 1e-6).peekable();
        while let Some(segment) = segments.next() {
            if along <= segment.length() || segments.peek().is_none() {
                return segment.at(along / segment.length());
            }
            along -= segment.length();
        }
        self.0.first().map_or(DVec2::ZERO, |segment| segment.at(0.0))
    }

    /// The point of the path that is closest to `point`; infinitely far if the path is empty.
    pub fn closest_to(&self, point: Point) -> Point {
        let candidates = self.0.iter().map(|segment| segment.closest_to(point));
        candidates
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(DVec2::INFINITY)
    }

    /// How near the path comes to `point`.
    pub fn distance_to(&self, point: Point) -> f64 {
        self.closest_to(point).distance(point)
    }

    /// Points along the path, at most `spacing` apart, each with the curvature of the way that leads to it.
    pub fn samples(&self, spacing: f64) -> impl Iterator<Item = (Point, f64)> {
        let start = self.0.first().map(|segment| (segment.at(0.0), 0.0));
        let rest = self.0.iter().filter(|segment| segment.length() > 1e-6).flat_map(move |segment| {
            // Two at least, so that even the shortest motion has a middle at which it is moving.
            let count = ((segment.length() / spacing).ceil() as u32).max(2);
            let curvature = segment.curvature();
            (1..=count).map(move |index| (segment.at(f64::from(index) / f64::from(count)), curvature))
        });
        start.into_iter().chain(rest)
    }
}
