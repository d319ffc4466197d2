//! From a request to a move that is made, announced and queued for the gantry.

use shakmaty::{Move, Position};

use super::questions::Question;
use super::{Answer, Effect, Importance, Refusal, RefusalKind, Session, commands};
use crate::logistics::Goal;
use crate::rules::{Ending, Illegal, MoveRequest, Resolution};
use crate::wording;
use crate::words::Command;

impl Session {
    pub(super) fn require_play(&self) -> Answer {
        match self.game.ending {
            Some(_) => Err(Refusal::new(RefusalKind::GameOver, format!("The game is over. {}", self.whose_move()))),
            None if self.paused => Err(Refusal::not_now("The game is paused. Say \"continue\" to go on.")),
            None if self.review.is_some() => {
                Err(Refusal::not_now("This is a recorded game. Say \"next\" or \"new game\"."))
            }
            None => Ok(()),
        }
    }

    /// A player's move. Where it leaves something open, the board asks.
    pub(super) fn request_move(&mut self, request: MoveRequest) -> Answer {
        self.require_play()?;
        match request.resolve(self.game.position()) {
            Resolution::Legal(chosen) => self.make_move(chosen),
            Resolution::NeedsPromotion(offers) => self.ask(Question::Promotion(offers)),
            Resolution::Ambiguous(offers) if offers.len() == 2 => self.ask(Question::Move(offers)),
            Resolution::Ambiguous(fitting) => return Err(self.ambiguous(&fitting)),
            Resolution::Illegal(reason) => {
                self.question = None;
                return Err(self.illegal(request, reason));
            }
        }
        Ok(())
    }

    pub(super) fn move_without_asking(&mut self, line: &str) -> Answer {
        let Command::Move(request) = commands::understand(line)? else {
            return Err(Refusal::new(RefusalKind::NotUnderstood, "That is a command, not a move."));
        };
        self.require_play()?;
        match request.resolve(self.game.position()) {
            Resolution::Legal(chosen) => self.make_move(chosen),
            Resolution::NeedsPromotion(fitting) | Resolution::Ambiguous(fitting) => {
                return Err(self.ambiguous(&fitting));
            }
            Resolution::Illegal(reason) => return Err(self.illegal(request, reason)),
        }
        Ok(())
    }

    fn ambiguous(&self, fitting: &[Move]) -> Refusal {
        let moves = wording::list(fitting.iter().map(|fit| self.spelling.chess_move(*fit)), "or");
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
            reason: format!("Illegal move. {}", self.spelling.illegal(reason)),
            squares,
        }
    }

    pub(super) fn step_forward(&mut self) -> Answer {
        let line = self.review.as_ref().ok_or_else(|| Refusal::not_now("No recorded game is being shown."))?;
        let next = line.get(self.game.played().len()).ok_or_else(|| Refusal::not_now("That was the last move."))?;
        self.make_move(*next);
        Ok(())
    }

    pub(super) fn make_move(&mut self, chosen: Move) {
        let (mover, before) = (self.game.position().turn(), self.game.position().board().clone());
        let played = self.game.play(chosen).clone();
        let goal = Goal { board: played.after.board().clone(), by: Some((chosen, before)) };
        let gives_check = played.after.is_check() && !played.after.is_checkmate();
        (self.question, self.flash) = (None, None);
        self.effects.push(Effect::Moved(Box::new(played)));
        self.say(Importance::Essential, format!("{} {}.", wording::side(mover), self.spelling.chess_move(chosen)));

        if let Some(role) = chosen.promotion()
            && goal.board.by_piece(role.of(mover)).count() > self.porter.layout.count(role.of(mover))
        {
            let (role, square) = (wording::role(role), self.spelling.square(chosen.to()));
            self.say(
                Importance::Essential,
                format!("There is no spare {role}, so the pawn on {square} stands in for it."),
            );
        }
        if gives_check {
            self.say(Importance::Essential, "Check.");
        }
        self.porter.aim_for(goal);
        self.end_if_forced();
    }

    pub(super) fn end_if_forced(&mut self) {
        if let Some(ending) = self.game.forced_ending() {
            self.end(ending);
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.game.ending = Some(ending);
        self.question = None;
        self.say(Importance::Essential, wording::ending(ending));
        self.effects.push(Effect::Over(ending));
    }
}
