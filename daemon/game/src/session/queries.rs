//! Tells a player who cannot see the table what is on it.

use itertools::Itertools;
use shakmaty::{Color, Move, Piece, Position, Role, Square};

use super::{Answer, Refusal, Session};
use crate::rules::ends;
use crate::wording;
use crate::words::Whose;

const LAST_PLIES: usize = 4;

impl Session {
    /// Lights and says where a piece of either side could go, were it that side's turn.
    pub(super) fn show_moves(&mut self, square: Square) -> Answer {
        let (position, place) = (self.game.position().clone(), self.spelling().square(square));
        let piece = position.board().piece_at(square);
        let piece = piece.ok_or_else(|| Refusal::not_now(format!("There is no piece on {place}.")))?;
        let as_mover = if piece.color == position.turn() { Ok(position) } else { position.swap_turn() };
        let as_mover = as_mover.map_err(|_| Refusal::not_now("That depends on how the check is answered."))?;
        let moves = as_mover.legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
        let moves = moves.unique_by(|legal| ends(*legal)).sorted_by_key(|legal| ends(*legal).1.coords()).collect_vec();

        let (captures, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|legal| legal.is_capture());
        let squares =
            |moves: &[Move]| wording::list(moves.iter().map(|legal| self.spelling().square(ends(*legal).1)), "or");
        let can = match (&quiet[..], &captures[..]) {
            ([], []) => "cannot move".to_owned(),
            (quiet, []) => format!("can go to {}", squares(quiet)),
            ([], captures) => format!("can take on {}", squares(captures)),
            (quiet, captures) => format!("can go to {}, and take on {}", squares(quiet), squares(captures)),
        };
        self.flash_squares([square], moves.iter().map(|possible| ends(*possible).1));
        self.reply(format!("The {} on {place} {can}.", wording::piece(piece)));
        Ok(())
    }

    pub(super) fn say_what_is_on(&mut self, square: Square) {
        let found = self.game.position().board().piece_at(square);
        let found = found.map_or("no piece".into(), |piece| format!("a {}", wording::piece(piece)));
        self.flash_squares([square], []);
        self.reply(format!("There is {found} on {}.", self.spelling().square(square)));
    }

    pub(super) fn say_where(&mut self, whose: Whose, role: Role, speaker: Color) {
        let sides = match whose {
            Whose::Mine => vec![speaker],
            Whose::Theirs => vec![!speaker],
            Whose::Side(side) => vec![side],
            Whose::Both => Color::ALL.to_vec(),
        };
        let board = self.game.position().board().clone();
        self.flash_squares(sides.iter().flat_map(|side| board.by_piece(role.of(*side))), []);
        let sentence = |side: &Color| {
            let places = self.places_of(role.of(*side)).unwrap_or(format!("no {}", wording::role(role)));
            format!("{} has {places}.", wording::side(*side))
        };
        self.reply(sides.iter().map(sentence).join(" "));
    }

    pub(super) fn read_board(&mut self) {
        for side in Color::ALL {
            let kinds = Role::ALL.into_iter().rev().filter_map(|role| self.places_of(role.of(side))).join("; ");
            self.reply(format!("{} has {kinds}.", wording::side(side)));
        }
        self.reply(self.whose_move());
    }

    /// "knights on b1 and g1".
    fn places_of(&self, piece: Piece) -> Option<String> {
        let squares = self.game.position().board().by_piece(piece).into_iter().sorted_by_key(|square| square.coords());
        let (count, role) = (squares.len(), wording::role(piece.role));
        let places = wording::list(squares.map(|square| self.spelling().square(square)), "and");
        (count > 0).then(|| if count == 1 { format!("a {role} on {places}") } else { format!("{role}s on {places}") })
    }

    pub(super) fn say_last_moves(&mut self) {
        let recent = self.game.played().iter().tail(LAST_PLIES);
        let moves = recent.map(|played| self.announcement(!played.after.turn(), played.chosen)).join(" ");
        self.reply(if moves.is_empty() { "No move has been made.".into() } else { moves });
    }
}
