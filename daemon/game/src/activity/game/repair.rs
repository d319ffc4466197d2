//! Putting a misheard move right. Until the opponent has replied, that needs nobody's consent.

use super::Playing;
use crate::activity::{Context, Outcome};
use crate::message::{GameMessage, Refusal};
use crate::people::Deed;
use crate::rules::{MoveRequest, Resolution};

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

    /// "No, d4": in the place of the move that was just heard if it could be, and else as the next move.
    pub(super) fn replace_move(&mut self, request: MoveRequest, cx: &mut Context<'_>) -> Outcome {
        let before = self.game.position_before(1).filter(|_| self.may_undo(cx));
        let meant = match before.map(|before| request.resolve(before)) {
            Some(Resolution::Legal(chosen)) => vec![chosen],
            Some(Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves)) => moves,
            Some(Resolution::Illegal(_)) | None => return self.correct_late(request, cx),
        };
        let may_be_the_reply = !matches!(request.resolve(self.game.position()), Resolution::Illegal(_));
        self.undo(cx);
        if may_be_the_reply {
            cx.offer_moves(self, meant.into_iter().take(2).collect());
            return Ok(());
        }
        cx.request_move(self, request)
    }

    /// A correction that cannot be made at once is not played on top of the move that it objects to.
    fn correct_late(&mut self, request: MoveRequest, cx: &mut Context<'_>) -> Outcome {
        let has_been_answered = cx.people().own_side() == Some(self.mover());
        let before = self.game.position_before(if has_been_answered { 2 } else { 1 });
        let Some(before) = before.filter(|_| cx.prompts().open_question().is_none()) else {
            return cx.request_move(self, request);
        };
        if matches!(request.resolve(before), Resolution::Illegal(_)) || self.link.is_some() {
            return cx.request_move_in_doubt(self, request);
        }
        self.ask_to_take_back(1, cx)
    }
}
