//! Draws, takebacks and claims against a remote seat. The server answers few of them, so its state is watched.

use std::time::Duration;

use super::Playing;
use super::link::Presence;
use super::reminders::Reminder;
use crate::activity::{Context, Outcome};
use crate::message::{GameMessage, OnlineMessage, Refusal};
use crate::prompt::{Question, ServerQuestion};
use crate::remote::{Act, Favour, ServerRequest, Snapshot};

/// How long the server may take to show a request, and the opponent to answer it, before the player is told.
const TIME_TO_SHOW: Duration = Duration::from_secs(10);
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);

fn withdraw(obsolete: ServerQuestion, cx: &mut Context<'_>) {
    let obsolete = Question::Server(obsolete);
    cx.prompts().withdraw(|question| *question == obsolete);
}

impl Playing {
    pub(super) fn ask_server_for(&mut self, favour: Favour, cx: &mut Context<'_>) {
        let Some((own, tidings)) = self.link.as_mut().map(|link| (link.side(), &mut link.tidings)) else { return };
        match tidings.offers[own].has(favour) {
            true => tidings.reminders.set(Reminder::Unanswered(favour), cx.now() + TIME_TO_ANSWER),
            false => tidings.reminders.set(Reminder::Unheard(favour), cx.now() + TIME_TO_SHOW),
        }
        let (act, words) = match favour {
            Favour::Draw if self.game.claimable_draw().is_some() => (Act::Draw(true), OnlineMessage::DrawClaimed),
            Favour::Draw => (Act::Draw(true), OnlineMessage::DrawOffered),
            Favour::TakeBack => (Act::TakeBack(true), OnlineMessage::TakeBackAsked),
        };
        cx.request(ServerRequest::Act(act));
        cx.say(words);
    }

    pub(super) fn answer_server(&mut self, question: &ServerQuestion, agrees: bool, cx: &mut Context<'_>) -> Outcome {
        let act = match question {
            ServerQuestion::Draw => Act::Draw(agrees),
            ServerQuestion::TakeBack => Act::TakeBack(agrees),
            _ if agrees => return self.claim_victory(cx),
            _ => {
                cx.say(OnlineMessage::ClaimLater);
                return Ok(());
            }
        };
        cx.request(ServerRequest::Act(act));
        if !agrees {
            cx.say(GameMessage::Declined(self.game.turn()));
        }
        Ok(())
    }

    /// Follows what both sides ask for. The server had `plies_before` until this snapshot.
    pub(super) fn follow_offers(&mut self, snapshot: &Snapshot, plies_before: usize, cx: &mut Context<'_>) {
        let (mover, plies) = (self.mover(), snapshot.moves.len());
        let Some((own, tidings)) = self.link.as_mut().map(|link| (link.side(), &mut link.tidings)) else { return };
        let before = std::mem::replace(&mut tidings.offers, snapshot.offers);
        for favour in [Favour::Draw, Favour::TakeBack] {
            // A move of the player's own withdraws a request to take back.
            let is_moot =
                favour == Favour::TakeBack && (plies < plies_before || (plies > plies_before && mover != own));
            match (before[own].has(favour), snapshot.offers[own].has(favour)) {
                (false, true) => {
                    tidings.reminders.settle(favour);
                    tidings.reminders.set(Reminder::Unanswered(favour), cx.now() + TIME_TO_ANSWER);
                }
                (_, false) if is_moot => tidings.reminders.settle(favour),
                (true, false) => {
                    tidings.reminders.settle(favour);
                    cx.say(OnlineMessage::Declined(favour));
                }
                _ => {}
            }
        }
        for (favour, question) in [(Favour::Draw, ServerQuestion::Draw), (Favour::TakeBack, ServerQuestion::TakeBack)] {
            if !snapshot.offers[!own].has(favour) {
                withdraw(question, cx);
            } else if !before[!own].has(favour) {
                cx.prompts().ask_in_turn(question);
            }
        }
    }

    /// The server repeats this every few seconds.
    pub fn follow_departure(&mut self, wait: Option<Duration>, cx: &mut Context<'_>) {
        let is_live = self.is_live();
        let Some(tidings) = self.tidings().filter(|_| is_live) else { return };
        if tidings.presence == Presence::Here {
            tidings.presence = Presence::Away;
            cx.say(OnlineMessage::OpponentLeft(wait));
        }
        if let (Presence::Away, Some(wait)) = (tidings.presence, wait) {
            tidings.reminders.set(Reminder::Victory, cx.now() + wait);
        }
    }

    pub fn follow_return(&mut self, cx: &mut Context<'_>) {
        let Some(tidings) = self.tidings() else { return };
        tidings.reminders.clear(Reminder::Victory);
        if std::mem::take(&mut tidings.presence) != Presence::Here {
            withdraw(ServerQuestion::ClaimVictory, cx);
            cx.say(OnlineMessage::OpponentBack);
        }
    }

    pub(super) fn offer_victory(&mut self, cx: &mut Context<'_>) {
        let Some(link) = self.link.as_mut().filter(|link| link.is_waiting_for_opponent(&self.game)) else { return };
        if link.tidings.presence == Presence::Overdue {
            link.tidings.presence = Presence::ClaimOffered;
            cx.prompts().ask_in_turn(ServerQuestion::ClaimVictory);
        }
    }

    pub(super) fn claim_victory(&mut self, cx: &mut Context<'_>) -> Outcome {
        let is_overdue = |presence| matches!(presence, Presence::Overdue | Presence::ClaimOffered);
        let link = self.online().filter(|link| is_overdue(link.tidings.presence)).ok_or(Refusal::NothingToClaim)?;
        if !link.is_waiting_for_opponent(&self.game) {
            return Err(Refusal::MoveBeforeClaiming);
        }
        withdraw(ServerQuestion::ClaimVictory, cx);
        cx.request(ServerRequest::Act(Act::ClaimVictory));
        Ok(())
    }
}
