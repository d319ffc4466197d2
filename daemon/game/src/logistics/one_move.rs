//! The carries of a single move. There are few ways to make one, so all are tried.

use cyberchess_table::{Cell, Floor};
use itertools::{Itertools, iproduct};
use shakmaty::{Board, Move, Piece, Square};

use super::{Carry, Costs, Layout, Ways, cell_of, plan_set_up};
use crate::rules::{ends, is_unusual_castling, steps, victim_square};

/// A ply should take no longer than so many carries from corner to corner.
const BUDGET_CARRIES: f32 = 1.9;
/// How much a second of the next set-up counts beside a second that a player waits now.
const WEIGHT_OF_LATER: f32 = 0.2;

/// The best carries for `chosen`, which leads to `after`. The pieces that it moves must be on their squares.
pub fn plan_move(layout: &Layout, chosen: Move, after: &Board, carriage: Cell, ways: &Ways) -> Vec<Carry> {
    let costs = &ways.costs;
    if is_unusual_castling(chosen) {
        // The king and the rook may be in each other's way, which a set-up knows how to undo.
        return plan_set_up(layout, after, carriage, ways);
    }
    let budget = BUDGET_CARRIES * costs.longest_carry();
    let seconds = |carries: &[Carry]| costs.plan(carriage, carries);
    let later = |carries: &[Carry]| {
        let late = if seconds(carries) > budget { 100.0 * seconds(carries) } else { 0.0 };
        late + WEIGHT_OF_LATER * way_home(layout, carries, costs)
    };
    let best = |choices| cheapest(choices, layout, carriage, ways, later);
    let mut choices = ways_to_move(layout, chosen, costs.floor());
    // A piece that the game goes on without needs no carrying.
    choices.iter_mut().for_each(|carries| carries.retain(|carry| layout.at(carry.from).is_some()));
    let plain = best(choices).unwrap_or_default();

    // A stand-in, new or old, makes way for the real piece as soon as a ply has the time to spare.
    let mut moved = layout.clone();
    plain.iter().for_each(|carry| moved.apply(*carry));
    moved.keep_only(costs.floor().standing_room());
    let exchanges = moved.stand_ins(after).flat_map(|(square, part)| ways_to_exchange(&moved, square, part));
    let with_exchange = exchanges.map(|exchange| joined(&plain, exchange));
    let errands = best(with_exchange.filter(|carries| seconds(carries) <= budget).collect()).unwrap_or(plain);
    ways.plan(layout.crowd(), carriage, &errands).carries
}

/// The carries that put a real piece in the place of a stand-in, if one is free.
pub fn plan_exchange(layout: &Layout, board: &Board, carriage: Cell, ways: &Ways) -> Option<Vec<Carry>> {
    let choices = layout.stand_ins(board).flat_map(|(square, part)| ways_to_exchange(layout, square, part));
    let errands = cheapest(choices.map(Vec::from).collect(), layout, carriage, ways, |_| 0.0)?;
    Some(ways.plan(layout.crowd(), carriage, &errands).carries)
}

/// The choice that costs least: its own time, that of the pieces which must make way, and what it costs `later`.
fn cheapest(
    choices: Vec<Vec<Carry>>,
    layout: &Layout,
    carriage: Cell,
    ways: &Ways,
    later: impl Fn(&[Carry]) -> f32,
) -> Option<Vec<Carry>> {
    let hopes = choices.into_iter().map(|errands| (ways.costs.plan(carriage, &errands) + later(&errands), errands));
    let mut best: Option<(f32, Vec<Carry>)> = None;
    for (hope, errands) in hopes.sorted_by(|a, b| a.0.total_cmp(&b.0)) {
        // Making way only adds to a price, and takes long to plan.
        if best.as_ref().is_some_and(|(price, _)| *price <= hope) {
            break;
        }
        let price = ways.plan(layout.crowd(), carriage, &errands).seconds + later(&errands);
        if best.as_ref().is_none_or(|(least, _)| price < *least) {
            best = Some((price, errands));
        }
    }
    best.map(|(_, errands)| errands)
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
    let shifts: Vec<Carry> = steps(chosen).map(|(from, to)| Carry { from: cell_of(from), to: cell_of(to) }).collect();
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

/// The seconds that the next set-up will need for the kinds of piece which `carries` take off the board.
///
/// Each first square takes one piece, so a pawn does best on the side whose squares the others leave to it.
fn way_home(layout: &Layout, carries: &[Carry], costs: &Costs) -> f32 {
    let mut after = layout.clone();
    carries.iter().for_each(|carry| after.apply(*carry));
    let for_kind = |kind: Piece| {
        let from_the_left = |layout: &Layout| {
            let cells = layout.pieces().filter(|(_, piece)| *piece == kind).map(|(cell, _)| cell);
            cells.sorted_by(|a, b| costs.floor().centre(*a).0.total_cmp(&costs.floor().centre(*b).0))
        };
        let pairs = from_the_left(&after).zip(from_the_left(&Layout::standard()));
        pairs.filter(|(cell, home)| cell != home).map(|(cell, home)| costs.carry(cell, home)).sum::<f32>()
    };
    carries
        .iter()
        .filter(|carry| !carry.to.is_square())
        .filter_map(|carry| layout.at(carry.from))
        .unique()
        .map(for_kind)
        .sum()
}
