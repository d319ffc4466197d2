//! The pieces that the game does without. Nobody can see or feel them, so they are mentioned whenever they matter.

use itertools::Itertools;
use shakmaty::{Bitboard, Board, Chess, Move, Position, Square, attacks};

use super::Table;
use crate::io::Outbox;
use crate::logistics::cell_of;
use crate::message::TableMessage;
use crate::rules::{steps, victim_square};

impl Table {
    /// Takes note of the empty squares, once the pieces have caught up with `board`.
    pub(super) fn find_absent(&mut self, board: &Board) {
        if self.forgone.is_empty() {
            self.absent = Bitboard::EMPTY;
        } else if self.porter.is_done() && self.layout().shows(board) {
            self.absent = board.occupied().into_iter().filter(|at| self.layout().at(cell_of(*at)).is_none()).collect();
        }
    }

    /// Tells of those that a move moves or takes, and of those that then hem the king in.
    pub fn follow_absent(&mut self, chosen: Move, after: &Chess, out: &mut Outbox) {
        if victim_square(chosen).is_some_and(|victim| self.absent.remove(victim)) {
            out.say(TableMessage::AbsentTaken);
        }
        let moved: Bitboard = steps(chosen).filter(|(from, _)| self.absent.remove(*from)).map(|(_, to)| to).collect();
        self.absent |= moved;
        self.mention_absent(moved | self.troubling_the_king(after), after.board(), out);
    }

    fn troubling_the_king(&self, position: &Chess) -> Bitboard {
        let board = position.board();
        let Some(king) = board.king_of(position.turn()).filter(|_| self.absent.any()) else { return Bitboard::EMPTY };
        if !position.legal_moves().is_empty() {
            return position.checkers();
        }
        let around = attacks::king_attacks(king).with(king);
        let attackers = |square| board.attacks_to(square, !position.turn(), board.occupied().without(king));
        around.into_iter().map(attackers).fold(around, |all, more| all | more)
    }

    /// Tells of those that are on some squares.
    pub fn mention_absent(&self, squares: impl IntoIterator<Item = Square>, board: &Board, out: &mut Outbox) {
        for at in squares.into_iter().unique().filter(|at| self.absent.contains(*at)) {
            board.piece_at(at).into_iter().for_each(|piece| out.say(TableMessage::Absent(piece, at)));
        }
    }
}
