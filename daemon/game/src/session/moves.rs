//! From a request to a move that is made, announced and queued for the gantry.

use std::time::Duration;

use shakmaty::{Color, Move, Position};

use super::questions::Question;
use super::{Answer, Effect, Importance, Refusal, RefusalKind, Session, commands};
use crate::logistics::{Goal, Layout};
use crate::rules::{Ending, Illegal, MoveRequest, Reason, Resolution};
use crate::wording;
use crate::words::Command;

impl Session {
    pub(super) fn require_game(&self) -> Answer {
        match self.game.ending {
            Some(_) => Err(Refusal::new(RefusalKind::GameOver, format!("The game is over. {}", self.whose_move()))),
            None if self.review.is_some() => {
                Err(Refusal::not_now("This is a recorded game. Say \"next\", \"back\" or \"play from here\"."))
            }
            None => Ok(()),
        }
    }

    /// Makes a move that was asked for. While the table is out of order, only one that explains it will do.
    pub(super) fn accept_move(&mut self, chosen: Move) -> Answer {
        if self.table_shows_move(chosen) {
            self.take_hand_move(chosen);
        } else if let Some(trouble) = &self.trouble {
            return Err(Refusal::not_now(self.describe(trouble)));
        } else {
            self.carry_out(chosen);
        }
        Ok(())
    }

    /// A player's move. Where it leaves something open, the board asks.
    pub(super) fn request_move(&mut self, request: MoveRequest) -> Answer {
        self.require_turn()?;
        match request.resolve(self.game.position()) {
            Resolution::Legal(chosen) => self.accept_move(chosen)?,
            Resolution::NeedsPromotion(offers) => self.ask(Question::Promotion(offers)),
            Resolution::Ambiguous(offers) if offers.len() == 2 => self.ask(Question::Move(offers)),
            Resolution::Ambiguous(fitting) => return Err(self.ambiguous(&fitting)),
            Resolution::Illegal(reason) => {
                self.open.take_if(|open| !open.question.offers().is_empty());
                return Err(self.illegal(request, reason));
            }
        }
        Ok(())
    }

    pub(super) fn move_without_asking(&mut self, line: &str) -> Answer {
        let Command::Move(request) = commands::understand(line)? else {
            return Err(Refusal::new(RefusalKind::NotUnderstood, "That is a command, not a move."));
        };
        self.wake();
        self.settle_touches();
        self.require_turn()?;
        match request.resolve(self.game.position()) {
            Resolution::Legal(chosen) => self.accept_move(chosen)?,
            Resolution::NeedsPromotion(fitting) | Resolution::Ambiguous(fitting) => {
                return Err(self.ambiguous(&fitting));
            }
            Resolution::Illegal(reason) => return Err(self.illegal(request, reason)),
        }
        Ok(())
    }

    fn ambiguous(&self, fitting: &[Move]) -> Refusal {
        let moves = wording::list(fitting.iter().map(|fit| self.spelling().chess_move(*fit)), "or");
        Refusal::new(RefusalKind::Ambiguous, format!("That could be {moves}. Say which."))
    }

    fn illegal(&self, request: MoveRequest, reason: Illegal) -> Refusal {
        let mut squares = reason.squares();
        match request {
            MoveRequest::Piece(request) => squares.extend(request.to),
            MoveRequest::Castle(_) => squares.extend(self.game.position().board().king_of(self.game.position().turn())),
        }
        Refusal {
            kind: RefusalKind::Illegal,
            reason: format!("Illegal move. {}", self.spelling().illegal(reason)),
            squares,
        }
    }

    pub(super) fn announcement(&self, mover: Color, chosen: Move) -> String {
        format!("{} {}.", wording::side(mover), self.spelling().chess_move(chosen))
    }

    /// Makes a move, and has the gantry follow.
    pub(super) fn carry_out(&mut self, chosen: Move) {
        let (mover, before) = (self.game.position().turn(), self.game.position().board().clone());
        self.enter_move(chosen, self.settings.machine_time().unwrap_or_default());
        let board = self.game.position().board().clone();
        if let Some(piece) = chosen.promotion().map(|role| role.of(mover))
            && board.by_piece(piece).count() > Layout::standard().count(piece)
        {
            let (role, square) = (wording::role(piece.role), self.spelling().square(chosen.to()));
            let standing_in = format!("There is no spare {role}, so the pawn on {square} stands in for it.");
            self.say(Importance::Essential, standing_in);
        }
        self.porter.aim_for(Goal { board, by: Some((chosen, before)) });
        self.draw_consequences();
    }

    /// Puts a move into the game, and tells of it. The next player gets `deduction` for nothing.
    pub(super) fn enter_move(&mut self, chosen: Move, deduction: Duration) {
        let mover = self.game.position().turn();
        self.gloves.held = None;
        let time = self.press_clock(mover, deduction);
        let played = self.game.play(chosen, time).clone();
        (self.open, self.flash, self.starting, self.last_activity) = (None, None, false, self.now);
        self.effects.push(Effect::Moved(Box::new(played)));
        self.say(Importance::Essential, self.announcement(mover, chosen));
    }

    /// Says what the position brings about: an ending, a check, or the right to a draw.
    pub(super) fn draw_consequences(&mut self) {
        let position = self.game.position();
        // A recorded game is shown as it was played, even where its players overlooked a draw.
        let is_ours_to_judge = self.review.is_none() && self.online.game.is_none();
        let may_end = is_ours_to_judge || (self.review.is_some() && position.legal_moves().is_empty());
        if let Some(ending) = self.game.forced_ending().filter(|_| may_end) {
            return self.end(ending);
        }
        // The fifty moves are mentioned once, not at each of the next fifty.
        let is_news = |reason: &Reason| *reason != Reason::FiftyMoves || position.halfmoves() == 100;
        let claim = self.game.claimable_draw().filter(|reason| is_ours_to_judge && is_news(reason));
        if position.is_check() && !position.is_checkmate() {
            self.say(Importance::Essential, "Check.");
        }
        if let Some(reason) = claim {
            self.ask(Question::Claim(reason));
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        (self.game.ending, self.open, self.flash, self.starting) = (Some(ending), None, None, false);
        self.say(Importance::Essential, wording::ending(ending));
        self.effects.push(Effect::Over(ending));
        self.leave_online_game();
        self.archive();
        self.examine_soon();
    }
}
