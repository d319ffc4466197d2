//! The carries of a single move. There are few ways to make one, so all are tried.

use cyberchess_table::{Cell, Floor};
use itertools::iproduct;
use shakmaty::{Board, Move, Piece, Square};

use super::{Carry, Costs, Layout, cell_of, plan_set_up};
use crate::rules::{ends, is_unusual_castling, steps, victim_square};

/// A ply should take no longer than so many carries from corner to corner.
const BUDGET_CARRIES: f32 = 1.9;
/// How much a second of the next set-up counts beside a second that a player waits now.
const WEIGHT_OF_LATER: f32 = 0.3;

/// The best carries for `chosen`, which leads to `after`. The layout must show the position before it.
pub fn plan_move(layout: &Layout, chosen: Move, after: &Board, carriage: Cell, costs: &Costs) -> Vec<Carry> {
    if is_unusual_castling(chosen) {
        // The king and the rook may be in each other's way, which a set-up knows how to undo.
        return plan_set_up(layout, after, carriage, costs);
    }
    let budget = BUDGET_CARRIES * costs.longest_carry();
    let seconds = |carries: &[Carry]| costs.plan(carriage, carries);
    let best = |ways: Vec<Vec<Carry>>| {
        let price = |carries: &Vec<Carry>| {
            let late = if seconds(carries) > budget { 100.0 * seconds(carries) } else { 0.0 };
            late + seconds(carries) + WEIGHT_OF_LATER * way_home(layout, carries, costs)
        };
        ways.into_iter().min_by(|a, b| price(a).total_cmp(&price(b)))
    };
    let mut plain = best(ways_to_move(layout, chosen, costs.floor())).unwrap_or_default();
    // A piece that the game goes on without needs no carrying.
    plain.retain(|carry| layout.at(carry.from).is_some());

    // A stand-in, new or old, makes way for the real piece as soon as a ply has the time to spare.
    let mut moved = layout.clone();
    plain.iter().for_each(|carry| moved.apply(*carry));
    moved.keep_only(costs.floor().standing_room());
    let exchanges = moved.stand_ins(after).flat_map(|(square, part)| ways_to_exchange(&moved, square, part));
    let with_exchange = exchanges.map(|exchange| joined(&plain, exchange)).collect();
    best(with_exchange).filter(|carries| seconds(carries) <= budget).unwrap_or(plain)
}

/// The carries that put a real piece in the place of a stand-in, if one is free.
pub fn plan_exchange(layout: &Layout, board: &Board, carriage: Cell, costs: &Costs) -> Option<[Carry; 2]> {
    let ways = layout.stand_ins(board).flat_map(|(square, part)| ways_to_exchange(layout, square, part));
    ways.min_by(|a, b| costs.plan(carriage, a).total_cmp(&costs.plan(carriage, b)))
}

/// Where the carriage should wait for one of `moves`: the place from which their first pieces are soonest reached.
pub fn waiting_place(moves: &[Move], last: Option<Move>, costs: &Costs) -> Option<Cell> {
    let first_cell = |candidate: &Move| cell_of(victim_square(*candidate).unwrap_or(ends(*candidate).0));
    let starts: Vec<(Cell, f32)> =
        moves.iter().map(|candidate| (first_cell(candidate), likelihood(*candidate, last))).collect();
    let wait = |place: Cell| starts.iter().map(|(start, weight)| weight * costs.travel(place, *start)).sum::<f32>();
    let places = costs.floor().standing_room().iter().filter(|_| !moves.is_empty()).map(|place| (place, wait(place)));
    places.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

/// Captures are likelier than other moves, and one on the square of the `last` move is likeliest.
fn likelihood(candidate: Move, last: Option<Move>) -> f32 {
    match last.filter(|last| last.to() == candidate.to()) {
        Some(last) if last.is_capture() => 60.0,
        Some(_) => 8.0,
        None if candidate.is_capture() => 3.0,
        None => 1.0,
    }
}

fn ways_to_move(layout: &Layout, chosen: Move, floor: Floor) -> Vec<Vec<Carry>> {
    let shifts: Vec<Carry> = steps(chosen).map(Carry::from).collect();
    let step = shifts[0];
    if let [king, rook] = shifts[..] {
        return vec![vec![king, rook], vec![rook, king]];
    }
    let taken = cell_of(victim_square(chosen).unwrap_or(chosen.to()));
    let Some(victim) = layout.at(taken) else { return vec![vec![step]] };
    let places = floor.bin().map_or_else(|| layout.free_capture_cells(victim), |bin| vec![bin]);
    let removals = places.into_iter().map(|cell| Carry { from: taken, to: cell });
    let victim_last = removals.clone().filter(|_| chosen.is_en_passant()).map(|removal| vec![step, removal]);
    removals.map(|removal| vec![removal, step]).chain(victim_last).collect()
}

fn ways_to_exchange(layout: &Layout, square: Square, part: Piece) -> impl Iterator<Item = [Carry; 2]> {
    let cell = cell_of(square);
    iproduct!(layout.free_capture_cells(part.color.pawn()), layout.spares(part))
        .map(move |(rest, spare)| [Carry { from: cell, to: rest }, Carry { from: spare, to: cell }])
}

/// A pawn that is to leave the board anyway goes straight off it.
fn joined(plain: &[Carry], [leave, fetch]: [Carry; 2]) -> Vec<Carry> {
    let mut carries = plain.to_vec();
    match carries.iter_mut().find(|carry| carry.to == leave.from) {
        Some(arrival) => arrival.to = leave.to,
        None => carries.push(leave),
    }
    carries.push(fetch);
    carries
}

/// The seconds that the pieces taken off the board will need to get back to their first squares.
fn way_home(layout: &Layout, carries: &[Carry], costs: &Costs) -> f32 {
    let standard = Layout::standard();
    let from_capture_cell = |carry: &Carry| {
        let homes = standard.pieces().filter(|(_, piece)| Some(*piece) == layout.at(carry.from));
        homes.map(|(home, _)| costs.carry(carry.to, home)).reduce(f32::min)
    };
    carries.iter().filter(|carry| !carry.to.is_square()).filter_map(from_capture_cell).sum()
}
