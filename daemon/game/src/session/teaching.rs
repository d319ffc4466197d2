//! A learner's questions about the position.

use itertools::Itertools;
use shakmaty::{Color, Square};

use super::owners::{Core, Outcome};
use super::queries;
use crate::command::Whose;
use crate::dialogue::Flash;
use crate::message::{Refusal, Teaching};
use crate::rules::features::{self, PawnKind};
use crate::rules::survey::with_mover;

pub fn say_where_square_is(core: &mut Core, square: Square, asker: Color) {
    queries::point_at(core, vec![square]);
    core.say(Teaching::Square(square, asker));
}

/// Of the pieces on these squares, or of all.
pub fn say_pins(core: &mut Core, squares: Option<Vec<Square>>) {
    let mut pins = features::pins(core.board());
    pins.retain(|pin| squares.as_ref().is_none_or(|squares| squares.contains(&pin.pinned.0)));
    if pins.is_empty() {
        return core.say(if squares.is_some() { Teaching::NotPinned } else { Teaching::NoPins });
    }
    let (subjects, targets) = pins.iter().map(|pin| (pin.pinned.0, pin.by.0)).unzip();
    core.flash(Flash::Pointing { subjects, targets });
    core.recite(pins.into_iter().map(Teaching::Pin));
}

pub fn say_pawns(core: &mut Core, kind: PawnKind, whose: Whose, asker: Color) {
    let found =
        whose.sides(asker).into_iter().map(|side| (side, features::pawns(core.board(), side, kind))).collect_vec();
    queries::point_at(core, found.iter().flat_map(|(_, squares)| squares.clone()).collect());
    core.recite(found.into_iter().map(|(side, squares)| Teaching::Pawns(side, kind, squares)));
}

/// Gives the reason for each of these pieces that cannot move. If all can, it gives their moves.
pub fn say_why_stuck(core: &mut Core, squares: Vec<Square>) -> Outcome {
    let mut reasons = Vec::new();
    for &square in &squares {
        let piece = core.board().piece_at(square).ok_or(Refusal::EmptySquare(square))?;
        let position = with_mover(core.position(), piece.color).ok_or(Refusal::DependsOnCheck)?;
        reasons.extend(features::stuck(&position, square).map(|why| Teaching::Stuck(square, piece, why)));
    }
    if reasons.is_empty() {
        return squares.into_iter().try_for_each(|square| queries::show_moves(core, square));
    }
    core.recite(reasons);
    Ok(())
}
