//! Sends each command to its rule, and answers the simple ones.

use itertools::Itertools;
use shakmaty::{Position, Square};

use super::questions::Question;
use super::{Answer, Importance, Refusal, RefusalKind, Session};
use crate::rules::ends;
use crate::wording;
use crate::words::{self, Command};

const HELP: &str = "Say a move, such as \"knight b1 to c3\", \"e4\" or \"castle kingside\". You can also say \"show\" and a \
    square, \"repeat\", \"stop\", \"resign\" or \"new game\".";

pub fn understand(line: &str) -> Result<Command, Refusal> {
    words::parse(line).ok_or_else(|| {
        let shown: String = line.trim().chars().filter(|letter| !letter.is_control()).take(40).collect();
        let reason = format!("I do not understand \"{shown}\". Say a move such as \"knight b1 to c3\", or \"help\".");
        Refusal::new(RefusalKind::NotUnderstood, reason)
    })
}

impl Session {
    pub(super) fn obey(&mut self, command: Command) -> Answer {
        match command {
            Command::Move(request) => self.request_move(request)?,
            Command::Yes | Command::No | Command::Choose(_) | Command::Piece(_) => self.answer(command)?,
            Command::Stop => self.stop(),
            Command::Continue => self.go_on()?,
            Command::NewGame if self.game.is_under_way() => self.ask(Question::NewGame),
            Command::NewGame => self.begin(shakmaty::Chess::default())?,
            Command::Resign => {
                self.require_play()?;
                self.ask(Question::Resign(self.game.position().turn()));
            }
            Command::Show(square) => self.show_moves(square)?,
            Command::Next => self.step_forward()?,
            Command::Repeat => self.say(Importance::Reply, self.last_said.clone()),
            Command::Help => self.say(Importance::Reply, HELP),
        }
        Ok(())
    }

    /// Lights and says where a piece of either side could go, were it that side's turn.
    fn show_moves(&mut self, square: Square) -> Answer {
        let (position, place) = (self.game.position().clone(), self.spelling.square(square));
        let piece = position
            .board()
            .piece_at(square)
            .ok_or_else(|| Refusal::not_now(format!("There is no piece on {place}.")))?;
        let as_mover = if piece.color == position.turn() { Ok(position) } else { position.swap_turn() };
        let as_mover = as_mover.map_err(|_| Refusal::not_now("That depends on how the check is answered."))?;
        let moves = as_mover.legal_moves().into_iter().filter(|legal| legal.from() == Some(square));
        let moves = moves.unique_by(|legal| ends(*legal)).sorted_by_key(|legal| ends(*legal).1.coords()).collect_vec();

        let (captures, quiet): (Vec<_>, Vec<_>) = moves.iter().partition(|legal| legal.is_capture());
        let squares = |moves: &[&shakmaty::Move]| {
            wording::list(moves.iter().map(|legal| self.spelling.square(ends(**legal).1)), "or")
        };
        let can = match (&quiet[..], &captures[..]) {
            ([], []) => "cannot move".to_owned(),
            (quiet, []) => format!("can go to {}", squares(quiet)),
            ([], captures) => format!("can take on {}", squares(captures)),
            (quiet, captures) => format!("can go to {}, and take on {}", squares(quiet), squares(captures)),
        };
        self.flash_moves(square, &moves);
        self.say(Importance::Reply, format!("The {} on {place} {can}.", wording::piece(piece)));
        Ok(())
    }
}
