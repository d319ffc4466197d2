//! Finds the legal moves that account for some touches.
//!
//! A move needs certain touches: a lift where it starts, a placing where it ends, and a lift of its victim. Any others
//! are put down to slides, bounce and pieces that were put back. The moves must also leave the squares as they are now.

use cyberchess_table::CellSet;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::Touch;
use crate::logistics::cell_of;
use crate::rules::{ends, steps, victim_square};

/// The fewest moves, at most two, that turn the occupied squares `before` into `now`. A promotion is read as a queen's.
pub fn read_moves(position: &Chess, before: CellSet, now: CellSet, touches: &[Touch]) -> Option<Vec<Move>> {
    let start = Line { position: position.clone(), occupied: before, unspent: touches.to_vec(), moves: Vec::new() };
    let one_ply = start.continuations();
    let best = |lines: &[Line]| {
        let fitting = lines.iter().filter(|line| line.occupied == now);
        // Of two pieces that could have been taken, it is the one on whose square something was put last.
        let last_placing = |line: &Line| {
            let target = line.moves.last().map(|last| cell_of(ends(*last).1));
            touches.iter().rposition(|touch| Some(touch.cell) == target)
        };
        fitting
            .max_by_key(|line| (std::cmp::Reverse(line.unspent.len()), last_placing(line)))
            .map(|line| line.moves.clone())
    };
    best(&one_ply).or_else(|| best(&one_ply.iter().flat_map(Line::continuations).collect::<Vec<_>>()))
}

/// Takes the touches that `chosen` needs out of `touches`, and returns them. Leaves them alone if one is lacking.
pub fn spend(chosen: Move, touches: &mut Vec<Touch>) -> Option<Vec<Touch>> {
    let find = |square: Square, filled: bool, from: usize| {
        (from..touches.len()).find(|index| touches[*index].cell == cell_of(square) && touches[*index].filled == filled)
    };
    let mut needed = Vec::new();
    for (from, to) in steps(chosen) {
        let lift = find(from, false, 0)?;
        let placing = find(to, true, lift)?;
        needed.extend([lift, placing]);
    }
    if let Some(square) = victim_square(chosen) {
        needed.push(find(square, false, 0)?);
    }
    let mut index = 0..;
    Some(touches.extract_if(.., |_| index.next().is_some_and(|index| needed.contains(&index))).collect())
}

/// Whether `chosen` is a rook's move that the king could still follow, or in Chess960 the other way round.
pub fn is_start_of_castling(position: &Chess, chosen: Move) -> bool {
    let mut castlings = position.legal_moves().into_iter().filter(|legal| legal.is_castle());
    !chosen.is_castle() && castlings.any(|castling| steps(castling).any(|step| step == ends(chosen)))
}

/// Whether some legal move passes through a state in which just these squares have changed.
pub fn is_half_a_move(position: &Chess, changed: CellSet) -> bool {
    position.legal_moves().into_iter().any(|legal| {
        let involved = steps(legal).flat_map(<[Square; 2]>::from).chain(victim_square(legal)).map(cell_of).collect();
        (changed - involved).is_empty()
    })
}

struct Line {
    position: Chess,
    occupied: CellSet,
    unspent: Vec<Touch>,
    moves: Vec<Move>,
}

impl Line {
    fn continuations(&self) -> Vec<Self> {
        let legal = self.position.legal_moves().into_iter();
        let distinct = legal.filter(|legal| legal.promotion().is_none_or(|role| role == Role::Queen));
        distinct.filter_map(|chosen| self.after(chosen)).collect()
    }

    fn after(&self, chosen: Move) -> Option<Self> {
        let mut unspent = self.unspent.clone();
        spend(chosen, &mut unspent)?;
        let (from, to) = steps(chosen).next()?;
        let last_touch = |square| self.unspent.iter().rposition(|touch| touch.cell == cell_of(square));
        let left: CellSet = steps(chosen).map(|(from, _)| from).chain(victim_square(chosen)).map(cell_of).collect();
        let occupied = (self.occupied - left) | steps(chosen).map(|(_, to)| cell_of(to)).collect::<CellSet>();
        // The mover was put back, and is in the air again: the victim was only being adjusted.
        let is_held = self.unspent[last_touch(from)?..].iter().all(|touch| !touch.filled || touch.cell != cell_of(to));
        if is_held && !self.unspent[last_touch(from)?].filled && self.moves.is_empty() {
            return None;
        }
        let position = self.position.clone().play(chosen).ok()?;
        Some(Self { position, occupied, unspent, moves: [&self.moves[..], &[chosen]].concat() })
    }
}
