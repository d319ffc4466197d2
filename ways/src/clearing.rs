//! Makes way for a carry: the pieces that block it are parked, and put back afterwards.

use std::collections::VecDeque;

use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use pathfinding::directed::{astar::astar, dijkstra};

use crate::lanes::{Lanes, Spot, Step};
use crate::{Bases, Carry, Costs, Crowd, Kind};

/// So many ways are compared for one carry, and more only while none of them can be cleared.
const WAYS_COMPARED: usize = 8;
const MOST_WAYS: usize = 200;
/// So many of the nearest free cells are compared for a piece that is parked.
const PLACES_COMPARED: usize = 3;

/// Carries in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Each has a free way when its turn comes.
    pub carries: Vec<Carry>,
    /// An estimate.
    pub seconds: f32,
}

/// Plans for one machine and one set of pieces.
#[derive(Debug)]
pub struct Ways {
    /// The machine's times.
    pub costs: Costs,
    /// There are none if any piece can pass between any two.
    lanes: Option<Lanes>,
    /// The cells that share an edge with each cell.
    beside: [CellSet; Cell::COUNT],
    /// The cells that a knight reaches from each cell through a full table, if it does not reach them all.
    in_reach: Option<[CellSet; Cell::COUNT]>,
}

impl Ways {
    /// `bases` are in cells, and less than one.
    pub fn new(costs: Costs, bases: Bases) -> Self {
        let grid = costs.floor().closed_up();
        let within = |reach: f64| {
            let mut around = [CellSet::EMPTY; Cell::COUNT];
            for (one, other) in grid.cells().iter().tuple_combinations() {
                let (a, b) = (grid.centre(one), grid.centre(other));
                if (a.0 - b.0).hypot(a.1 - b.1) < reach {
                    around[one.index()] = around[one.index()].with(other);
                    around[other.index()] = around[other.index()].with(one);
                }
            }
            around
        };
        // Two pieces leave a gap of one cell side by side, and of its diagonal corner to corner.
        let usual_gap = 2.0 * bases.between(Kind::Knight, Kind::Pawn);
        let reach = if usual_gap <= std::f64::consts::SQRT_2 { 1.5 } else { 1.1 };
        Self {
            lanes: (bases.widest() > 0.5).then(|| Lanes::new(costs.floor(), bases)),
            beside: within(1.1),
            in_reach: (usual_gap > 1.0).then(|| within(reach)),
            costs,
        }
    }

    /// The `errands` in order, each with the carries that make way for it. One for which no way can be made is left
    /// as it is, for the board to refuse.
    pub fn plan(&self, mut crowd: Crowd, carriage: Cell, errands: &[Carry]) -> Plan {
        let (mut carries, mut detours) = (Vec::<Carry>::new(), 0.0);
        for errand in errands {
            let carriage = carries.last().map_or(carriage, |last| last.to);
            let cleared =
                self.lanes.as_ref().and_then(|lanes| Clearing::new(self, lanes, crowd, *errand).best(carriage));
            let plan = cleared.inspect(|plan| detours += plan.seconds - self.costs.plan(carriage, &plan.carries));
            for carry in plan.map_or(vec![*errand], |plan| plan.carries) {
                // A piece that would be put back only to be moved again goes straight there, or stays parked.
                let from = carries.pop_if(|last| last.to == carry.from).map_or(carry.from, |last| last.from);
                if from != carry.to {
                    carries.push(Carry { from, ..carry });
                }
            }
            crowd.apply(*errand);
            self.costs.floor().bin().into_iter().for_each(|bin| _ = crowd.lift(bin));
        }
        Plan { seconds: self.costs.plan(carriage, &carries) + detours, carries }
    }

    /// Whether a carry can be made with no other piece moved. That is so for each one of a plan.
    pub fn is_open(&self, crowd: Crowd, carry: Carry) -> bool {
        self.lanes.as_ref().is_none_or(|lanes| Clearing::new(self, lanes, crowd, carry).way(CellSet::ALL).is_some())
    }

    /// A quick guess at the seconds that making way would add to some `errands`, for comparing many orders of them.
    pub fn guess_delay(&self, mut occupied: CellSet, errands: &[Carry]) -> f32 {
        let Some(in_reach) = &self.in_reach else { return 0.0 };
        let mut blocked = 0;
        for Carry { from, to } in errands {
            let mut unvisited = !occupied;
            let mut edge = CellSet::EMPTY.with(*from);
            while !edge.is_empty() && !edge.contains(*to) {
                edge = edge.iter().fold(CellSet::EMPTY, |next, cell| next | in_reach[cell.index()]) & unvisited;
                unvisited = unvisited - edge;
            }
            blocked += u8::from(edge.is_empty());
            occupied = (occupied.without(*from).with(*to)) & self.costs.floor().standing_room();
        }
        f32::from(blocked) * self.parking_seconds()
    }

    /// The least that it takes to park a piece and to put it back.
    fn parking_seconds(&self) -> f32 {
        2.0 * self.costs.shortest_errand()
    }
}

/// The search for one errand.
struct Clearing<'a> {
    ways: &'a Ways,
    lanes: &'a Lanes,
    errand: Carry,
    mover: Kind,
    others: Crowd,
}

impl<'a> Clearing<'a> {
    fn new(ways: &'a Ways, lanes: &'a Lanes, mut others: Crowd, errand: Carry) -> Self {
        Self { ways, lanes, errand, mover: others.lift(errand.from), others }
    }

    /// Tries the most hopeful way, and then those that leave one or another of its blockers alone.
    fn best(&self, carriage: Cell) -> Option<Plan> {
        let costs = &self.ways.costs;
        let straight = self.lanes.distance(self.lanes.spot_of(self.errand.from), self.lanes.spot_of(self.errand.to));
        let mut best: Option<Plan> = None;
        let mut to_leave_alone = VecDeque::from([CellSet::EMPTY]);
        for tried in 0..MOST_WAYS {
            let is_enough = best.is_some() && tried >= WAYS_COMPARED;
            let Some(left_alone) = to_leave_alone.pop_front().filter(|_| !is_enough) else { break };
            let Some(way) = self.way(left_alone) else { continue };
            let blockers = self.touched_along(&way, &self.others);
            let detour = (way.iter().map(|step| step.length).sum::<f32>() - straight) * costs.per_cell();
            let parking = blockers.len() as f32 * self.ways.parking_seconds();
            let hope = costs.plan(carriage, [&self.errand]) + detour + parking;
            if best.as_ref().is_some_and(|best| best.seconds <= hope) {
                continue;
            }
            to_leave_alone.extend(blockers.iter().map(|blocker| left_alone.with(blocker)));
            let Some(out) = self.park_all(&way) else { continue };
            let back = out.iter().rev().map(|carry| carry.back());
            let carries = out.iter().copied().chain([self.errand]).chain(back).collect_vec();
            let seconds = costs.plan(carriage, &carries) + detour;
            if best.as_ref().is_none_or(|best| seconds < best.seconds) {
                best = Some(Plan { carries, seconds });
            }
        }
        best
    }

    /// The quickest way, if each piece on it could be parked next door, except those that are to be `left_alone`.
    fn way(&self, left_alone: CellSet) -> Option<Vec<&'a Step>> {
        let Self { lanes, ways, errand, .. } = *self;
        let (start, goal) = (lanes.spot_of(errand.from), lanes.spot_of(errand.to));
        let bin = ways.costs.floor().bin().filter(|bin| *bin != errand.to);
        let (per_cell, parking) = (ways.costs.per_cell(), ways.parking_seconds());
        let priced = |step: &Step| {
            let (touched, new) = lanes.touched(step, self.mover, &self.others);
            let is_allowed = (touched & left_alone).is_empty() && !lanes.falls_into(bin, step, self.mover);
            is_allowed.then(|| (step.to, micros(step.length * per_cell + new.len() as f32 * parking)))
        };
        let onward = |spot: &Spot| lanes.steps_from(*spot).iter().filter_map(priced);
        let (spots, _) =
            astar(&start, onward, |spot| micros(lanes.distance(*spot, goal) * per_cell), |spot| *spot == goal)?;
        spots.array_windows().map(|[from, to]| lanes.steps_from(*from).iter().find(|step| step.to == *to)).collect()
    }

    fn touched_along(&self, way: &[&Step], crowd: &Crowd) -> CellSet {
        way.iter().fold(CellSet::EMPTY, |all, step| all | self.lanes.touched(step, self.mover, crowd).0)
    }

    /// The carries that clear `way`. They keep off both its ends, so the same ways lead back once the mover has passed.
    fn park_all(&self, way: &[&Step]) -> Option<Vec<Carry>> {
        let Carry { from, to } = self.errand;
        let standing_room = self.ways.costs.floor().standing_room();
        let places = standing_room - self.touched_along(way, &Crowd::EMPTY.on(standing_room));
        let (mut crowd, mut carries) = (self.others, Vec::new());
        loop {
            let blockers = self.touched_along(way, &crowd);
            if blockers.is_empty() {
                return Some(carries);
            }
            let mut with_mover = crowd;
            with_mover.put(from, self.mover);
            with_mover.put(to, self.mover);
            let alone = blockers.iter().find_map(|blocker| self.step_aside(blocker, with_mover, places));
            let in_a_row = || {
                let rows = blockers.iter().filter_map(|blocker| self.shuffle_along(blocker, &crowd, places));
                rows.min_by_key(Vec::len)
            };
            for carry in alone.map(|carry| vec![carry]).or_else(in_a_row)? {
                crowd.apply(carry);
                carries.push(carry);
            }
        }
    }

    /// The best carry that takes a piece to one of `places` with no other piece moved.
    fn step_aside(&self, blocker: Cell, mut crowd: Crowd, places: CellSet) -> Option<Carry> {
        let (lanes, costs) = (self.lanes, &self.ways.costs);
        let (kind, bin) = (crowd.lift(blocker), costs.floor().bin());
        let is_free =
            |step: &&Step| lanes.touched(step, kind, &crowd).0.is_empty() && !lanes.falls_into(bin, step, kind);
        let onward = |spot: &Spot| {
            lanes.steps_from(*spot).iter().filter(is_free).map(|step| (step.to, micros(step.length * costs.per_cell())))
        };
        let price = |reached: dijkstra::DijkstraReachableItem<Spot, u64>| {
            let place = lanes.cell_on(reached.node).filter(|cell| places.contains(*cell))?;
            let travel = costs.travel(place, self.errand.from) + costs.travel(self.errand.to, place);
            Some((2 * reached.total_cost + micros(travel), place))
        };
        let nearest = dijkstra::dijkstra_reach(&lanes.spot_of(blocker), onward).filter_map(price);
        nearest.take(PLACES_COMPARED).min().map(|(_, place)| Carry { from: blocker, to: place })
    }

    /// For a piece that is hemmed in: those between it and a free place each move up, as in a sliding puzzle.
    fn shuffle_along(&self, blocker: Cell, crowd: &Crowd, places: CellSet) -> Option<Vec<Carry>> {
        let Self { ways, errand, .. } = self;
        let usable = ways.costs.floor().standing_room().without(errand.from).without(errand.to);
        let is_occupied = |cell: &Cell| crowd.at(*cell).is_some();
        let price =
            |cell: Cell| micros(if is_occupied(&cell) { ways.costs.shortest_errand() } else { ways.costs.per_cell() });
        let onward = |cell: &Cell| (ways.beside[cell.index()] & usable).iter().map(move |next| (next, price(next)));
        let (row, _) = dijkstra::dijkstra(&blocker, onward, |cell| places.contains(*cell) && !is_occupied(cell))?;
        let stops = row.last().into_iter().chain(row.iter().rev().filter(|cell| is_occupied(cell)));
        Some(stops.tuple_windows().map(|(to, from)| Carry { from: *from, to: *to }).collect())
    }
}

/// The searches need whole numbers.
fn micros(seconds: f32) -> u64 {
    (seconds * 1e6) as u64
}

#[cfg(test)]
mod tests {
    use cyberchess_table::Floor;

    use super::*;
    use crate::Speeds;

    fn plan(millimetres: [f64; 6], rows: [&str; 3], errands: &[&str]) -> String {
        let speeds = Speeds::from_millimetres(63.5, (200.0, 1_000.0), (400.0, 2_000.0), 0.25);
        let ways = Ways::new(Costs::new(speeds, Floor::default()), Bases(millimetres.map(|width| width / 63.5)));
        let squares = (0..).zip(rows).flat_map(|(rank, row)| (0..).zip(row.chars()).map(move |at| (rank, at)));
        let pieces = squares.filter(|(_, (_, letter))| *letter != '.');
        let crowd =
            pieces.map(|(rank, (file, letter))| (Cell::of_square(file, rank).unwrap(), Kind::of_letter(letter)));
        let carry = |uci: &&str| Carry { from: uci[..2].parse().unwrap(), to: uci[2..].parse().unwrap() };
        let errands = errands.iter().map(carry).collect_vec();
        let plan = ways.plan(crowd.collect(), errands[0].from, &errands);
        plan.carries.iter().map(|carry| format!("{}{}", carry.from, carry.to)).join(" ")
    }

    const START: [&str; 3] = ["RNBQKBNR", "PPPPPPPP", ""];

    #[test]
    fn a_knight_that_does_not_fit_between_its_pawns_has_one_of_them_parked() {
        assert_eq!(plan([31.75; 6], START, &["b1c3"]), "b1c3");
        assert_eq!(plan([26.0, 36.0, 36.0, 36.0, 45.0, 45.0], ["RN.QKBNR", "PPPPPPPP", ""], &["b1c3"]), "b1c3");
        let carries = plan([36.0; 6], START, &["b1c3"]);
        assert!(["b2b3 b1c3 b3b2", "c2b3 b1c3 b3c2", "c2d3 b1c3 d3c2"].contains(&&*carries), "{carries}");
    }

    #[test]
    fn a_short_detour_is_cheaper_than_parking() {
        assert_eq!(plan([36.0; 6], ["RNBQKBNR", ".PPPPPPP", ""], &["b1c3"]), "b1c3");
    }

    #[test]
    fn a_piece_that_blocks_two_errands_is_put_back_once() {
        let carries = plan([36.0; 6], ["RNNQKBNR", "PPPPPPPP", "PP.PPPPP"], &["b1c5", "c1c4"]);
        assert_eq!(carries, "b2b4 b1c5 b4b1 c1c4 b1b2");
    }
}
