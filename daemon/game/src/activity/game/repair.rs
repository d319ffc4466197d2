//! Putting a misheard move right. Until the opponent has replied, that needs nobody's consent.

use shakmaty::Color;

use super::Playing;
use crate::activity::{Context, Next, Outcome};
use crate::command::Command;
use crate::message::{GameMessage, Refusal};
use crate::people::Deed;
use crate::rules::MoveRequest;

impl Playing {
    /// How many plies have come since the move that was heard last, if that is the speaker's.
    fn plies_since_heard_move(&self, cx: &Context<'_>) -> Option<usize> {
        let heard = cx.heard_move().filter(|heard| cx.people().require(Deed::Move(heard.mover)).is_ok())?;
        self.game.played().len().checked_sub(heard.plies)
    }

    /// Whether a "no" that answers no question objects to a move.
    pub(super) fn is_objection(&self, cx: &Context<'_>) -> bool {
        cx.heard_move().is_some_and(|heard| heard.is_recent(cx.now())) && self.plies_since_heard_move(cx).is_some()
    }

    fn may_undo(&self, cx: &Context<'_>) -> bool {
        self.plies_since_heard_move(cx) == Some(0) && self.link.is_none()
    }

    pub(super) fn object(&mut self, cx: &mut Context<'_>) -> Outcome {
        if self.link.is_some() {
            return Err(Refusal::AlreadySent);
        }
        if cx.engine().is_cautioning() && cx.require_turn(self).is_ok() {
            cx.engine().call_off();
        } else if self.may_undo(cx) {
            self.undo(cx);
        } else {
            return self.ask_to_take_back(1, cx);
        }
        cx.say(GameMessage::AskAgain);
        Ok(())
    }

    fn undo(&mut self, cx: &mut Context<'_>) {
        cx.cut_move_short();
        self.take_back(1, cx);
    }

    /// "No, b5": in the place of the speaker's last move if it could be, and else perhaps as the next move.
    pub(super) fn replace_move(&mut self, request: MoveRequest, cx: &mut Context<'_>) -> Outcome {
        let has_been_answered = cx.people().own_side() == Some(self.mover());
        let plies = if has_been_answered { 2 } else { 1 };
        let last = self.game.plies().nth_back(plies - 1).map(|(_, last)| last);
        let is_asked = cx.prompts().open_question().is_some();
        let Some((last, before)) = last.zip(self.game.position_before(plies)).filter(|_| !is_asked) else {
            return cx.request_move(self, request);
        };
        let with_that_piece = request.in_place_of(last, before);
        let meant = with_that_piece.unwrap_or(request);
        let fitting = meant.resolve(before).moves();
        if fitting.is_empty() || self.link.is_some() {
            return cx.request_move_in_doubt(self, request);
        }
        let may_be_the_reply = with_that_piece.is_none() && !self.game.resolve(request).moves().is_empty();
        // Someone who speaks for both sides would only be asking themselves.
        let has_sole_say = Color::ALL.into_iter().all(|side| cx.people().require(Deed::Move(side)).is_ok());
        match (self.may_undo(cx), may_be_the_reply) {
            (true, true) => {
                self.undo(cx);
                cx.offer_moves(self, fitting.into_iter().take(2).collect());
            }
            (is_misheard, false) if is_misheard || has_sole_say => {
                self.undo(cx);
                cx.request_move(self, meant)?;
            }
            _ => {
                self.ask_to_take_back(1, cx)?;
                cx.then(Next::OnceAgreed(Command::Move(meant)));
            }
        }
        Ok(())
    }
}
