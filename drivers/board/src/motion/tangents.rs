//! A string pulled taut around discs.
//!
//! The shortest way among discs is made of their common tangents and of arcs on their rims, so A* searches those, and
//! weighs each by its time.

use std::cell::OnceCell;
use std::f64::consts::TAU;

use glam::DVec2;

use crate::geometry::{Grid, Point};
use crate::motion::{Limits, Path, Segment};

/// Rounding must not close the lane between two discs that touch.
pub const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Point,
    pub radius: f64,
}

/// The quickest way from `start` to `goal` that stays out of all `discs`.
pub fn search(grid: Grid, limits: Limits, [start, goal]: [Point; 2], discs: &[Disc]) -> Option<Path> {
    let graph = Graph::new(grid, start, goal, discs);
    // A step of the search is a tangent, as the arc that follows it depends on the way in.
    let tangent_at = |(post, index): (usize, usize)| &graph.tangents_from(post)[index];
    let microseconds = |millimetres: f64, speed: f64| (millimetres / speed * 1e6) as u64;
    let (steps, _) = pathfinding::directed::astar::astar(
        &None,
        |step| {
            let arrival = step.map(tangent_at);
            let post = arrival.map_or(START, |tangent| tangent.post);
            let graph = &graph;
            graph.tangents_from(post).iter().enumerate().filter_map(move |(index, onward)| {
                let turning = match arrival {
                    Some(arrival) => {
                        let arc = graph.arc_between(arrival, onward)?;
                        microseconds(arc.length(), limits.top_speed_squared(arc.curvature()).sqrt())
                    }
                    None => 0,
                };
                Some((Some((post, index)), turning + microseconds(onward.line.length(), limits.speed)))
            })
        },
        |step| step.map_or(0, |step| microseconds(tangent_at(step).line.at(1.0).distance(goal), limits.speed)),
        |step| step.is_some_and(|step| tangent_at(step).post == GOAL),
    )?;
    let tangents: Vec<&Tangent> = steps.into_iter().flatten().map(tangent_at).collect();
    let mut segments = vec![tangents.first()?.line];
    for [arrival, onward] in tangents.array_windows() {
        segments.extend([graph.arc_between(arrival, onward)?, onward.line]);
    }
    Some(Path(segments))
}

const START: usize = 0;
const GOAL: usize = 1;

/// A straight line that touches two posts.
struct Tangent {
    line: Segment,
    direction: DVec2,
    /// The post that it leads to.
    post: usize,
}

/// The posts that the string can touch: its two ends, and each disc twice. A positive radius keeps the disc on the
/// left, a negative one on the right.
struct Graph<'a> {
    grid: Grid,
    discs: &'a [Disc],
    posts: Vec<Disc>,
    tangents: Vec<OnceCell<Vec<Tangent>>>,
}

impl<'a> Graph<'a> {
    fn new(grid: Grid, start: Point, goal: Point, discs: &'a [Disc]) -> Self {
        let ends = [start, goal].map(|centre| Disc { centre, radius: 0.0 });
        let sides = discs.iter().flat_map(|disc| [*disc, Disc { radius: -disc.radius, ..*disc }]);
        let posts: Vec<Disc> = ends.into_iter().chain(sides).collect();
        Self { grid, discs, tangents: posts.iter().map(|_| OnceCell::new()).collect(), posts }
    }

    fn tangents_from(&self, post: usize) -> &[Tangent] {
        self.tangents[post].get_or_init(|| (GOAL..self.posts.len()).filter_map(|to| self.tangent(post, to)).collect())
    }

    fn tangent(&self, from: usize, post: usize) -> Option<Tangent> {
        let (from, to) = (self.posts[from], self.posts[post]);
        let between = to.centre - from.centre;
        let sideways = to.radius - from.radius;
        let length_squared = between.length_squared() - sideways * sideways;
        if between == DVec2::ZERO || length_squared < -TOLERANCE {
            return None;
        }
        let direction =
            (between * length_squared.max(0.0).sqrt() - between.perp() * sideways) / between.length_squared();
        let touch = |post: Disc| post.centre - direction.perp() * post.radius;
        let line = Segment::Line { from: touch(from), to: touch(to) };
        self.is_clear(&line).then_some(Tangent { line, direction, post })
    }

    fn arc_between(&self, arrival: &Tangent, onward: &Tangent) -> Option<Segment> {
        let post = self.posts[arrival.post];
        let side = post.radius.signum();
        let turn = side * arrival.direction.perp_dot(onward.direction).atan2(arrival.direction.dot(onward.direction));
        let turn = if turn < -TOLERANCE { turn + TAU } else { turn.max(0.0) };
        let arc = Segment::Arc { from: arrival.line.at(1.0), centre: post.centre, sweep: side * turn };
        // Discs of half a cell cannot overlap, so only wider ones can cut an arc.
        let overlaps = self.discs.iter().any(|disc| disc.radius > self.grid.pitch / 2.0);
        (self.is_in_reach(&arc, post.centre) && (!overlaps || self.is_clear(&arc))).then_some(arc)
    }

    fn is_in_reach(&self, arc: &Segment, centre: Point) -> bool {
        let outermost = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|side| arc.closest_to(centre + side));
        outermost.into_iter().all(|at| self.grid.within_reach(at) == at)
    }

    fn is_clear(&self, segment: &Segment) -> bool {
        let misses = |disc: &Disc| {
            segment.closest_to(disc.centre).distance_squared(disc.centre) >= (disc.radius - TOLERANCE).powi(2)
        };
        self.discs.iter().all(misses)
    }
}
