//! Sends each command to its rule, and answers the simple ones.

use itertools::Itertools;
use shakmaty::{Chess, Color, Position, Square};

use super::questions::Question;
use super::{Answer, Importance, Refusal, RefusalKind, Session};
use crate::rules::ends;
use crate::settings::Confirm;
use crate::wording;
use crate::words::{self, Command};

const HELP: &str = "Say a move, such as \"knight b1 to c3\", \"e4\" or \"castle kingside\". You can also say \"show\" and a \
    square, \"repeat\", \"stop\", \"take back\", \"draw\", \"pause\", \"resign\" or \"new game\".";

pub fn understand(line: &str) -> Result<Command, Refusal> {
    words::parse(line).ok_or_else(|| {
        let shown: String = line.trim().chars().filter(|letter| !letter.is_control()).take(40).collect();
        let reason = format!("I do not understand \"{shown}\". Say a move such as \"knight b1 to c3\", or \"help\".");
        Refusal::new(RefusalKind::NotUnderstood, reason)
    })
}

impl Session {
    /// `by` is the player who said it, where that is known. Otherwise it is taken to be the one who has the move.
    pub(super) fn obey(&mut self, command: Command, by: Option<Color>) -> Answer {
        let speaker = by.unwrap_or(self.game.position().turn());
        match command {
            Command::Move(request) => self.request_move(request)?,
            Command::Yes | Command::No | Command::Choose(_) | Command::Piece(_) => self.answer(command)?,
            Command::Stop => self.stop(),
            Command::Continue => self.go_on()?,
            Command::NewGame
                if self.game.played().is_empty()
                    && !self.gantry.is_halted()
                    && *self.game.start() == Chess::default() =>
            {
                self.begin(Chess::default())?;
            }
            Command::NewGame => self.ask(Question::NewGame { asked: !speaker, discards: self.game.is_under_way() }),
            Command::Resign => self.require_play().map(|()| self.ask(Question::Resign { asked: speaker }))?,
            Command::Draw => self.require_play().map(|()| self.ask(Question::Draw { asked: !speaker }))?,
            Command::Pause => self.require_play().map(|()| self.ask(Question::Pause { asked: !speaker }))?,
            Command::Save => {
                self.say(Importance::Reply, "The game is saved. It will be here when you switch on again.")
            }
            Command::TakeBack => self.ask_to_take_back(by)?,
            Command::Confirm(confirm) => {
                self.settings.spoken.confirm = Some(confirm);
                let when = if confirm == Confirm::Always { "every spoken move" } else { "only when I am unsure" };
                self.say(
                    Importance::Reply,
                    format!("I will ask {}{when}.", if confirm == Confirm::Always { "about " } else { "" }),
                );
            }
            Command::Show(square) => self.show_moves(square)?,
            Command::Next => self.step_forward()?,
            Command::Repeat => self.say(Importance::Reply, self.last_said.clone()),
            Command::Help => self.say(Importance::Reply, HELP),
        }
        Ok(())
    }

    /// The move to undo is the speaker's last, or the very last if there is no telling who spoke.
    fn ask_to_take_back(&mut self, by: Option<Color>) -> Answer {
        let mover = self.game.position().turn();
        let (plies, asked) = if by == Some(mover) { (2, !mover) } else { (1, mover) };
        if self.game.played().len() < plies {
            return Err(Refusal::not_now("There is no move to take back."));
        }
        self.ask(Question::TakeBack { asked, plies });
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
