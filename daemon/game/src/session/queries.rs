//! Tells a player who cannot see the table what is on it.

use std::iter;

use itertools::Itertools;
use shakmaty::{Color, Move, Piece, Position, Role, Square};

use super::moves;
use super::owners::{Core, Outcome};
use crate::dialogue::Flash;
use crate::rules::{ends, survey};
use crate::wording::{GameMessage, Message, OnlineMessage, Refusal, Report};
use crate::words::{Whose, guide};

const LAST_PLIES: usize = 4;

/// Gives a long answer, which can be broken off after any part.
pub fn recite<M: Message>(core: &mut Core, parts: impl IntoIterator<Item = M>) {
    let parts = parts.into_iter().map(|part| core.out.words(&part)).collect();
    core.dialogue.recite(parts, &mut core.out);
}

fn point_at(core: &mut Core, subjects: Vec<Square>) {
    core.flash(Flash::Pointing { subjects, targets: Vec::new() });
}

/// The piece on a square, and where it could go were it its side's turn.
fn moves_from(core: &Core, square: Square) -> Result<(Piece, Vec<Move>), Refusal> {
    let piece = core.play.board().piece_at(square).ok_or(Refusal::EmptySquare(square))?;
    let position = survey::with_mover(core.play.position(), piece.color).ok_or(Refusal::DependsOnCheck)?;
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
    core.say(Report::PieceOn(square, core.play.board().piece_at(square)));
    core.mention_absent([square]);
}

pub fn say_where(core: &mut Core, whose: Whose, role: Role, asker: Color) {
    let sides = whose.sides(asker);
    let board = core.play.board().clone();
    point_at(core, sides.iter().flat_map(|side| board.by_piece(role.of(*side))).collect());
    for side in sides {
        core.say(Report::PlacesOf(role.of(side), &board));
        core.mention_absent(board.by_piece(role.of(side)));
    }
}

pub fn read_board(core: &mut Core) {
    let board = core.play.board().clone();
    recite(core, [Color::White, Color::Black].map(|side| Report::AllPieces(side, &board)));
    core.say(GameMessage::Turn(core.play.game().turn()));
}

pub fn say_time_left(core: &mut Core) {
    match core.play.online().and_then(|game| game.tidings.move_due) {
        Some(due) => core.say(OnlineMessage::TimeForTheMove(core.play.mover(), due.saturating_sub(core.now()))),
        None => core.out.say(Report::TimeLeft(core.play.clock())),
    }
}

pub fn say_last_moves(core: &mut Core) {
    core.out.say(Report::LastMoves(core.play.game().plies().tail(LAST_PLIES).collect()));
}

/// Whoever asks for help may have missed the question.
pub fn say_help(core: &mut Core) {
    core.say(Report::Help(moves::example(core)));
    core.dialogue.prompts_mut().repeat();
}

pub fn say_more_help(core: &mut Core) {
    recite(core, guide::topics().iter().map(|(topic, phrases)| Report::Topic(topic, phrases)));
}
