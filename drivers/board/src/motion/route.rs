//! The way for a dragged piece: a string pulled taut around the other pieces.
//!
//! Each standing piece is a disc that the dragged piece's centre must stay out of. The shortest way among discs is
//! made of their common tangents and of arcs on their rims, so A* searches those, and weighs each by its time.

use std::cell::OnceCell;
use std::f64::consts::{PI, TAU};

use cyberchess_table::CellSet;
use glam::DVec2;

use crate::geometry::{Grid, Point};
use crate::motion::{Limits, Path, Profile, Segment};

/// Rounding must not close the lane between two discs that touch.
const TOLERANCE: f64 = 1e-6;
/// The extra room, in millimetres, that a route takes by itself when that costs next to no time.
const FREE_MARGIN: f64 = 3.0;
const NEXT_TO_NO_TIME: f64 = 0.005;

/// Plans routes on one build.
#[derive(Clone, Copy, Debug)]
pub struct Router {
    /// The table.
    pub grid: Grid,
    /// The least distance between the centres of two pieces. At most half a cell.
    pub clearance: f64,
    /// More distance, to be kept wherever there is room, whatever time it costs.
    pub margin: f64,
    /// What the carriage may do with a piece.
    pub limits: Limits,
}

#[derive(Clone, Copy)]
struct Disc {
    centre: Point,
    radius: f64,
}

impl Router {
    /// The route from `start` to `goal` among the pieces on `others`. Between two free cells there always is one.
    pub fn route(&self, start: Point, goal: Point, others: CellSet) -> Option<Path> {
        // A piece that passed over the bin would fall in.
        let bin = self.grid.floor.bin().filter(|bin| ![start, goal].contains(&self.grid.centre(*bin)));
        let discs: Vec<Disc> = others
            .iter()
            .chain(bin)
            .map(|cell| Disc { centre: self.grid.centre(cell), radius: self.clearance })
            .collect();
        let tight = self.search(start, goal, &discs)?;
        let asked = self.margin > 0.0;
        let widened = widen(&discs, &tight, [start, goal], if asked { self.margin } else { FREE_MARGIN });
        let seconds = |path: &Path| Profile::fastest(path, self.limits).seconds();
        let roomy = self.search(start, goal, &widened);
        Some(roomy.filter(|roomy| asked || seconds(roomy) <= seconds(&tight) + NEXT_TO_NO_TIME).unwrap_or(tight))
    }

    fn search(&self, start: Point, goal: Point, discs: &[Disc]) -> Option<Path> {
        let graph = Graph::new(self, start, goal, discs);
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
                            microseconds(arc.length(), self.limits.top_speed_squared(arc.curvature()).sqrt())
                        }
                        None => 0,
                    };
                    Some((Some((post, index)), turning + microseconds(onward.line.length(), self.limits.speed)))
                })
            },
            |step| step.map_or(0, |step| microseconds(tangent_at(step).line.at(1.0).distance(goal), self.limits.speed)),
            |step| step.is_some_and(|step| tangent_at(step).post == GOAL),
        )?;
        let tangents: Vec<&Tangent> = steps.into_iter().flatten().map(tangent_at).collect();
        let mut segments = vec![tangents.first()?.line];
        for [arrival, onward] in tangents.array_windows() {
            segments.extend([graph.arc_between(arrival, onward)?, onward.line]);
        }
        Some(Path(segments))
    }
}

/// Grows the discs along `route` by `margin`, but never so far that they close it.
fn widen(discs: &[Disc], route: &Path, ends: [Point; 2], margin: f64) -> Vec<Disc> {
    let offsets: Vec<DVec2> = discs.iter().map(|disc| disc.centre - route.closest_to(disc.centre)).collect();
    let grow = |(disc, offset): (&Disc, &DVec2)| {
        let across = discs.iter().zip(&offsets).filter(|(_, other)| other.dot(*offset) < 0.0);
        let room = across.map(|(other, _)| other.centre.distance(disc.centre) / 2.0);
        let radius = room.chain(ends.map(|end| end.distance(disc.centre))).fold(disc.radius + margin, f64::min);
        if offset.length() < disc.radius + 2.0 * margin {
            Disc { radius: radius.max(disc.radius), ..*disc }
        } else {
            *disc
        }
    };
    discs.iter().zip(&offsets).map(grow).collect()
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
    router: &'a Router,
    discs: &'a [Disc],
    posts: Vec<Disc>,
    tangents: Vec<OnceCell<Vec<Tangent>>>,
}

impl<'a> Graph<'a> {
    fn new(router: &'a Router, start: Point, goal: Point, discs: &'a [Disc]) -> Self {
        let ends = [start, goal].map(|centre| Disc { centre, radius: 0.0 });
        let sides = discs.iter().flat_map(|disc| [*disc, Disc { radius: -disc.radius, ..*disc }]);
        let posts: Vec<Disc> = ends.into_iter().chain(sides).collect();
        Self { router, discs, tangents: posts.iter().map(|_| OnceCell::new()).collect(), posts }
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
        // Discs of half a cell cannot overlap, so only widened ones can cut an arc.
        let overlaps = self.discs.iter().any(|disc| disc.radius > self.router.grid.pitch / 2.0);
        (turn <= PI + TOLERANCE && self.is_in_reach(&arc) && (!overlaps || self.is_clear(&arc))).then_some(arc)
    }

    fn is_in_reach(&self, segment: &Segment) -> bool {
        [0.0, 0.5, 1.0].map(|share| segment.at(share)).into_iter().all(|at| self.router.grid.within_reach(at) == at)
    }

    fn is_clear(&self, segment: &Segment) -> bool {
        let misses = |disc: &Disc| {
            segment.closest_to(disc.centre).distance_squared(disc.centre) >= (disc.radius - TOLERANCE).powi(2)
        };
        self.discs.iter().all(misses)
    }
}

#[cfg(test)]
mod tests {
    use cyberchess_table::{Captures, Cell, Floor};

    use super::*;

    const ROUTER: Router = Router {
        grid: Grid { pitch: 63.5, floor: Floor { captures: Captures::Beside, gap: 0.0 } },
        clearance: 31.75,
        margin: 0.0,
        limits: Limits { speed: 200.0, acceleration: 1000.0 },
    };

    fn route(router: Router, from: Cell, to: Cell, others: CellSet) -> Path {
        router.route(router.grid.centre(from), router.grid.centre(to), others).unwrap()
    }

    fn cell(name: &str) -> Cell {
        name.parse().unwrap()
    }

    fn least_gap(path: &Path, others: CellSet) -> f64 {
        let gap = |at: Point| others.iter().map(move |cell| ROUTER.grid.centre(cell).distance(at));
        path.samples(0.25).flat_map(|(at, _)| gap(at)).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn any_two_cells_are_joined_smoothly_on_any_table_even_a_full_one() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..400 {
            let mut cells: Vec<Cell> = Cell::all().collect();
            random.shuffle(&mut cells);
            let others: CellSet = cells[2..].iter().copied().take([10, 31, 31, 94][round % 4]).collect();
            let router = Router { margin: if round % 3 == 0 { 8.0 } else { 0.0 }, ..ROUTER };
            let path = route(router, cells[0], cells[1], others);
            assert!(least_gap(&path, others) >= 31.75 - 1e-3, "round {round}");
            let points: Vec<Point> = path.samples(0.5).map(|(at, _)| at).collect();
            assert!(points[0].distance(ROUTER.grid.centre(cells[0])) < 1e-6);
            assert!(points[points.len() - 1].distance(ROUTER.grid.centre(cells[1])) < 1e-6);
            assert!(points.iter().all(|at| at.min_element() > 10.0 && (ROUTER.grid.size() - *at).min_element() > 10.0));
            let smooth = |[a, b, c]: &[Point; 3]| a.distance(*b) <= 0.501 && (b - a).angle_to(c - b).abs() < 0.02;
            assert!(points.array_windows().all(smooth), "round {round}");
        }
    }

    #[test]
    fn on_every_floor_there_is_a_way_through_a_full_table() {
        let mut random = fastrand::Rng::with_seed(3);
        for captures in [Captures::Beside, Captures::Behind, Captures::Rim, Captures::Bin(cell("10,0"))] {
            for gap in [0.0, 0.1, 0.77, 2.0] {
                let grid = Grid { pitch: 31.0, floor: Floor { captures, gap } };
                let router = Router { grid, clearance: 15.5, ..ROUTER };
                let mut cells: Vec<Cell> = grid.floor.cells().into();
                for _ in 0..10 {
                    random.shuffle(&mut cells);
                    let others = grid.floor.standing_room().without(cells[0]).without(cells[1]);
                    let path = route(router, cells[0], cells[1], others);
                    let is_clear = |cell: &Cell| path.distance_to(grid.centre(*cell)) > 15.49;
                    assert!(cells[2..].iter().all(is_clear), "{captures:?} {gap} {:?}", &cells[..2]);
                }
            }
        }
    }

    #[test]
    fn a_free_way_is_a_straight_line() {
        let path = route(ROUTER, cell("c1"), cell("h6"), CellSet::EMPTY.with(cell("d1")).with(cell("c2")));
        assert_eq!(path.0.len(), 1);
    }

    #[test]
    fn a_margin_is_kept_beside_a_lone_piece_and_given_up_in_a_lane() {
        let careful = Router { margin: 8.0, ..ROUTER };
        let lone = CellSet::EMPTY.with(cell("d4"));
        assert!(least_gap(&route(careful, cell("d2"), cell("d6"), lone), lone) > 39.7);
        let wall = CellSet::matching(|cell| cell.row() == 3);
        assert!((least_gap(&route(careful, cell("d2"), cell("d6"), wall), wall) - 31.75).abs() < 0.01);
    }

    #[test]
    fn room_that_costs_nothing_is_taken_unasked() {
        let near_the_line = CellSet::EMPTY.with(cell("d4"));
        let gap = least_gap(&route(ROUTER, cell("0,3"), cell("11,4"), near_the_line), near_the_line);
        assert!(gap > 34.7, "{gap}");
    }
}
