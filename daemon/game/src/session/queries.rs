//! Tells a player who cannot see the table what is on it.

use std::iter;

use itertools::Itertools;
use shakmaty::{Bitboard, Color, Move, Piece, Position, Role, Square};

use super::owners::{Core, Outcome};
use crate::command::Whose;
use crate::dialogue::Flash;
use crate::english::guide;
use crate::message::{GameMessage, OnlineMessage, Refusal, Report};
use crate::rules::{ends, survey};

/// A move to quote as an example. It is chosen by its looks alone, and so is no advice.
pub fn example(core: &Core) -> Option<Move> {
    let can_move = core.stance().moves.is_ok();
    let legal = core.position().legal_moves().into_iter().filter(|_| can_move);
    let from_centre = |legal: &Move| Bitboard::CENTER.into_iter().map(|centre| centre.distance(legal.to())).min();
    legal.min_by_key(|legal| (legal.is_capture(), legal.role() != Role::Knight, from_centre(legal), ends(*legal)))
}

pub fn point_at(core: &mut Core, subjects: Vec<Square>) {
    core.flash(Flash::Pointing { subjects, targets: Vec::new() });
}

/// The piece on a square, and where it could go were it its side's turn.
fn moves_from(core: &Core, square: Square) -> Result<(Piece, Vec<Move>), Refusal> {
    let piece = core.board().piece_at(square).ok_or(Refusal::EmptySquare(square))?;
    let position = survey::with_mover(core.position(), piece.color).ok_or(Refusal::DependsOnCheck)?;
    let own = position.legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
    let moves = own.unique_by(|legal| ends(*legal)).sorted_by_key(|legal| ends(*legal).1.coords());
    Ok((piece, moves.collect()))
}

pub fn show_moves(core: &mut Core, square: Square) -> Outcome {
    let (piece, moves) = moves_from(core, square)?;
    let targets = moves.iter().map(|possible| ends(*possible).1).collect();
    core.flash(Flash::Pointing { subjects: vec![square], targets });
    core.say(Report::MovesOf(piece, square, &moves));
    core.mention_absent(iter::once(square).chain(moves.iter().map(|possible| possible.to())));
    Ok(())
}

pub fn say_what_is_on(core: &mut Core, square: Square) {
    point_at(core, vec![square]);
    core.say(Report::PieceOn(square, core.board().piece_at(square)));
    core.mention_absent([square]);
}

pub fn say_where(core: &mut Core, whose: Whose, role: Role, asker: Color) {
    let sides = whose.sides(asker);
    let board = core.board().clone();
    point_at(core, sides.iter().flat_map(|side| board.by_piece(role.of(*side))).collect());
    for side in sides {
        core.say(Report::PlacesOf(role.of(side), &board));
        core.mention_absent(board.by_piece(role.of(side)));
    }
}

pub fn read_board(core: &mut Core) {
    let board = core.board().clone();
    core.recite([Color::White, Color::Black].map(|side| Report::AllPieces(side, &board)));
    core.say(GameMessage::Turn(core.turn()));
}

pub fn say_time_left(core: &mut Core) {
    match core.game().online().and_then(|game| game.tidings.move_due) {
        Some(due) => core.say(OnlineMessage::TimeForTheMove(core.mover(), due.saturating_sub(core.now()))),
        None => core.out.say(Report::TimeLeft(core.stack.game.time_left())),
    }
}

/// Whoever asks for help may have missed the question.
pub fn say_help(core: &mut Core) {
    core.say(Report::Help(example(core)));
    core.dialogue.prompts_mut().repeat();
}

pub fn say_more_help(core: &mut Core) {
    core.recite(guide::topics().iter().map(|(topic, phrases)| Report::Topic(topic, phrases)));
}
