//! Tells a player who cannot see the table what is on it.

use itertools::Itertools;
use shakmaty::{Color, Move, Piece, Position, Role, Square};

use super::owners::{Core, Outcome};
use crate::dialogue::Flash;
use crate::rules::ends;
use crate::wording::{GameMessage, Refusal, Report};
use crate::words::Whose;

const LAST_PLIES: usize = 4;

fn point_at(core: &mut Core, subjects: Vec<Square>) {
    core.flash(Flash::Pointing { subjects, targets: Vec::new() });
}

/// The piece on a square, and where it could go were it its side's turn.
fn moves_from(core: &Core, square: Square) -> Result<(Piece, Vec<Move>), Refusal> {
    let mut position = core.play.position().clone();
    let piece = position.board().piece_at(square).ok_or(Refusal::EmptySquare(square))?;
    if piece.color != position.turn() {
        position = position.swap_turn().map_err(|_| Refusal::DependsOnCheck)?;
    }
    let own = position.legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
    let moves = own.unique_by(|legal| ends(*legal)).sorted_by_key(|legal| ends(*legal).1.coords());
    Ok((piece, moves.collect()))
}

pub fn show_moves(core: &mut Core, square: Square) -> Outcome {
    let (piece, moves) = moves_from(core, square)?;
    let targets = moves.iter().map(|possible| ends(*possible).1).collect();
    core.flash(Flash::Pointing { subjects: vec![square], targets });
    core.say(Report::MovesOf(piece, square, &moves));
    Ok(())
}

pub fn say_what_is_on(core: &mut Core, square: Square) {
    point_at(core, vec![square]);
    core.say(Report::PieceOn(square, core.play.board().piece_at(square)));
}

pub fn say_where(core: &mut Core, whose: Whose, role: Role, asker: Color) {
    let sides = match whose {
        Whose::Mine => vec![asker],
        Whose::Theirs => vec![!asker],
        Whose::Side(side) => vec![side],
        Whose::Both => vec![Color::White, Color::Black],
    };
    let board = core.play.board().clone();
    point_at(core, sides.iter().flat_map(|side| board.by_piece(role.of(*side))).collect());
    for side in sides {
        core.say(Report::PlacesOf(role.of(side), &board));
    }
}

pub fn read_board(core: &mut Core) {
    for side in [Color::White, Color::Black] {
        core.out.say(Report::AllPieces(side, core.play.board()));
    }
    core.say(GameMessage::Turn(core.play.game().turn()));
}

pub fn say_last_moves(core: &mut Core) {
    let recent = core.play.game().played().iter().tail(LAST_PLIES);
    core.out.say(Report::LastMoves(recent.map(|played| (!played.after.turn(), played.chosen)).collect()));
}
