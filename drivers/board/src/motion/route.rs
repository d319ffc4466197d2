//! The way for a dragged piece. Each standing piece is a disc that the dragged piece's centre must stay out of.

use cyberchess_table::Cell;
use cyberchess_ways::{Bases, Carry, Crowd};
use glam::DVec2;

use super::tangents::{Disc, TOLERANCE, search};
use crate::geometry::{Grid, Point};
use crate::motion::{Limits, Path, Profile, Track};

/// The share of its speed at which a trailing piece passes another with no room to spare.
const PACE_IN_A_SQUEEZE: f64 = 0.5;

/// Plans routes on one build.
#[derive(Clone, Copy, Debug)]
pub struct Router {
    /// The table.
    pub grid: Grid,
    /// The pieces' widths, in cells.
    pub bases: Bases,
    /// How far a piece trails the magnet.
    pub lag: f64,
    /// The room to keep between two bases, wherever there is that much.
    pub margin: f64,
    /// The seconds that this may cost a route.
    pub patience: f64,
    /// What the carriage may do with a piece.
    pub limits: Limits,
}

/// How one piece is dragged.
pub struct Route {
    /// The piece's way.
    pub path: Path,
    /// The carriage's.
    pub track: Track,
}

impl Router {
    /// The route through `crowd`. If no base is over half a cell wide, there always is one to a free cell.
    pub fn route(&self, Carry { from, to }: Carry, mut crowd: Crowd) -> Option<Route> {
        let mover = crowd.lift(from);
        let disc = |cell: Cell, cells: f64| Disc { centre: self.grid.centre(cell), radius: cells * self.grid.pitch };
        let bin = self.grid.floor.bin().filter(|bin| ![from, to].contains(bin));
        let pieces = crowd.pieces().map(|(cell, kind)| disc(cell, self.bases.between(mover, kind)));
        let discs: Vec<Disc> = pieces.chain(bin.map(|bin| disc(bin, self.bases.off_the_bin(mover)))).collect();
        let ends = [from, to].map(|cell| self.grid.centre(cell));
        let among = |discs: &[Disc]| search(self.grid, self.limits, ends, discs);
        let seconds = |path: &Path| Profile::fastest(&Track::leading(path, 0.0, |_| 1.0), self.limits).seconds();

        let tight = among(&discs)?;
        let bearable = seconds(&tight) + self.patience;
        let roomy_for =
            |route| among(&widen(&discs, route, ends, self.margin)).filter(|path| seconds(path) <= bearable);
        let path = roomy_for(Some(&tight)).or_else(|| roomy_for(None)).unwrap_or_else(|| tight.clone());
        Some(Route { track: self.track(&path, &discs), path })
    }

    /// A real lag is never exactly the one that is set, so a trailing piece goes slowly where it lacks its margin.
    fn track(&self, path: &Path, discs: &[Disc]) -> Track {
        let is_close = |disc: &&Disc| self.lag > 0.0 && path.distance_to(disc.centre) < disc.radius + self.margin;
        let close: Vec<&Disc> = discs.iter().filter(is_close).collect();
        Track::leading(path, self.lag, |at| {
            let room = close.iter().map(|disc| at.distance(disc.centre) - disc.radius).fold(self.margin, f64::min);
            PACE_IN_A_SQUEEZE + (1.0 - PACE_IN_A_SQUEEZE) * room / self.margin
        })
    }
}

/// Grows the discs by `margin`, but never so far that they close a gap. For those along a `route`, only the gaps that
/// it passes through count.
fn widen(discs: &[Disc], route: Option<&Path>, ends: [Point; 2], margin: f64) -> Vec<Disc> {
    let off_route = |disc: &Disc| route.map_or(DVec2::INFINITY, |route| disc.centre - route.closest_to(disc.centre));
    let offsets: Vec<DVec2> = discs.iter().map(off_route).collect();
    let grow = |(disc, offset): (&Disc, &DVec2)| {
        let is_along = offset.length() < disc.radius + 2.0 * margin;
        let opposite = discs.iter().zip(&offsets).filter(|(_, other)| !is_along || other.dot(*offset) < 0.0);
        let gaps = opposite.map(|(other, _)| other.centre.distance(disc.centre) - other.radius - disc.radius);
        let shares = gaps.filter(|gap| *gap > -TOLERANCE).map(|gap| gap.max(0.0) / 2.0);
        let to_ends = ends.map(|end| end.distance(disc.centre) - disc.radius);
        Disc { radius: disc.radius + shares.chain(to_ends).fold(margin, f64::min), ..*disc }
    };
    discs.iter().zip(&offsets).map(grow).collect()
}

#[cfg(test)]
mod tests {
    use cyberchess_table::{Captures, CellSet, Floor};
    use cyberchess_ways::{Costs, Kind, Speeds, Ways};

    use super::*;

    const ROUTER: Router = Router {
        grid: Grid { pitch: 63.5, floor: Floor { captures: Captures::Beside, gap: 0.0 } },
        bases: Bases([0.5; 6]),
        lag: 0.0,
        margin: 3.0,
        patience: 0.005,
        limits: Limits { speed: 200.0, acceleration: 1000.0 },
    };

    const CAREFUL: Router = Router { margin: 8.0, patience: f64::INFINITY, ..ROUTER };

    fn route(router: Router, from: Cell, to: Cell, others: CellSet) -> Path {
        router.route(Carry { from, to }, Crowd::EMPTY.on(others)).unwrap().path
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
            let router = if round % 3 == 0 { CAREFUL } else { ROUTER };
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
                let router = Router { grid, ..ROUTER };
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
    fn wide_pieces_make_way_on_every_floor_and_each_ends_where_it_was() {
        let mut random = fastrand::Rng::with_seed(4);
        let floors = [Captures::Beside, Captures::Behind, Captures::Rim, Captures::Bin(cell("10,0"))];
        for round in 0..120 {
            let floor = Floor { captures: floors[round % 4], gap: [0.0, 0.1, 1.0][round % 3] };
            let bases = Bases(if round % 5 == 0 { [0.8; 6] } else { [(); 6].map(|()| 0.4 + 0.4 * random.f64()) });
            let router = Router { grid: Grid { floor, ..ROUTER.grid }, bases, ..CAREFUL };
            let speeds = Speeds::from_millimetres(63.5, (200.0, 1_000.0), (400.0, 2_000.0), 0.25);
            let ways = Ways::new(Costs::new(speeds, floor), bases);
            for _ in 0..5 {
                // The pieces are packed into the first ranks, where they hem each other in.
                let mut cells: Vec<Cell> = CellSet::SQUARES.iter().take(random.usize(33..=64)).collect();
                random.shuffle(&mut cells);
                let mut crowd: Crowd = cells[..32].iter().map(|cell| (*cell, Kind::KNOWN[random.usize(..6)])).collect();
                let free = floor.cells().iter().filter(|cell| crowd.at(*cell).is_none()).collect::<Vec<_>>();
                let errand =
                    Carry { from: cells[0], to: if random.bool() { cells[32] } else { random.choice(free).unwrap() } };
                let mut expected = crowd;
                expected.apply(errand);
                for carry in ways.plan(crowd, cells[0], &[errand]).carries {
                    let mut others = crowd;
                    let mover = others.lift(carry.from);
                    floor.bin().into_iter().for_each(|bin| _ = others.lift(bin));
                    let standing = crowd.on(others.pieces().map(|(cell, _)| cell).chain([carry.from]).collect());
                    assert!(ways.is_open(standing, carry), "round {round}: {carry:?}");
                    let route = router.route(carry, standing).unwrap_or_else(|| panic!("round {round}: {carry:?}"));
                    for (cell, kind) in others.pieces() {
                        let gap = route.path.distance_to(router.grid.centre(cell));
                        assert!(gap > 63.5 * bases.between(mover, kind) - 1e-3, "round {round}: {carry:?}");
                    }
                    crowd.apply(carry);
                }
                assert_eq!(crowd, expected, "round {round}");
            }
        }
    }

    #[test]
    fn a_trailing_piece_goes_slowly_only_where_it_has_no_room() {
        let seconds = |width: f64| {
            let router = Router { bases: Bases([width / 63.5; 6]), lag: 4.0, ..ROUTER };
            let wall = Crowd::EMPTY.on(CellSet::matching(|cell| cell.row() == 3));
            let route = router.route(Carry { from: cell("d1"), to: cell("e7") }, wall).unwrap();
            Profile::fastest(&route.track, router.limits).seconds()
        };
        assert!(seconds(31.75) > seconds(28.0) + 0.1 && seconds(28.0) < seconds(20.0) + 0.01);
    }

    #[test]
    fn a_free_way_is_a_straight_line() {
        let path = route(ROUTER, cell("c1"), cell("h6"), CellSet::EMPTY.with(cell("d1")).with(cell("c2")));
        assert_eq!(path.0.len(), 1);
    }

    #[test]
    fn a_margin_is_kept_beside_a_lone_piece_and_given_up_in_a_lane() {
        let lone = CellSet::EMPTY.with(cell("d4"));
        assert!(least_gap(&route(CAREFUL, cell("d2"), cell("d6"), lone), lone) > 39.7);
        let wall = CellSet::matching(|cell| cell.row() == 3);
        assert!((least_gap(&route(CAREFUL, cell("d2"), cell("d6"), wall), wall) - 31.75).abs() < 0.01);
    }

    #[test]
    fn room_that_costs_nothing_is_taken_unasked() {
        let near_the_line = CellSet::EMPTY.with(cell("d4"));
        let gap = least_gap(&route(ROUTER, cell("0,3"), cell("11,4"), near_the_line), near_the_line);
        assert!(gap > 34.7, "{gap}");
    }
}
