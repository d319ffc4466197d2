//! Draws, takebacks and claims in an online game. The server answers few of them, so its state is watched for the outcome.

use std::time::Duration;

use super::owners::{Core, Outcome};
use crate::io::Effect;
use crate::play::{Presence, Reminder};
use crate::prompt::{Question, ServerQuestion};
use crate::remote::{Act, Favour, ServerRequest, Snapshot};
use crate::wording::{OnlineMessage, Refusal};

/// How long the server may take to show a request, and the opponent to answer it, before the player is told.
const TIME_TO_SHOW: Duration = Duration::from_secs(10);
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);

pub fn act(core: &mut Core, act: Act) {
    core.out.push(Effect::Request(ServerRequest::Act(act)));
}

pub fn ask_for(core: &mut Core, favour: Favour) {
    let (now, own) = (core.now(), core.play.online().map(|game| game.side()));
    let Some((tidings, own)) = core.play.tidings_mut().zip(own) else { return };
    match tidings.offers[own].has(favour) {
        true => tidings.reminders.set(Reminder::Unanswered(favour), now + TIME_TO_ANSWER),
        false => tidings.reminders.set(Reminder::Unheard(favour), now + TIME_TO_SHOW),
    }
    let (request, words) = match favour {
        Favour::Draw if core.play.game().claimable_draw().is_some() => (Act::Draw(true), OnlineMessage::DrawClaimed),
        Favour::Draw => (Act::Draw(true), OnlineMessage::DrawOffered),
        Favour::TakeBack => (Act::TakeBack(true), OnlineMessage::TakeBackAsked),
    };
    act(core, request);
    core.say(words);
}

/// Returns whether it was the open question.
fn withdraw(core: &mut Core, obsolete: ServerQuestion) -> bool {
    let obsolete = Question::Server(obsolete);
    core.dialogue.prompts_mut().withdraw(|question| *question == obsolete)
}

/// Follows what both sides ask for. The server had `plies_before` until this snapshot.
pub fn follow(core: &mut Core, snapshot: &Snapshot, plies_before: usize) {
    let (now, mover, own) = (core.now(), core.play.mover(), core.play.online().map(|game| game.side()));
    let Some((tidings, own)) = core.play.tidings_mut().zip(own) else { return };
    let before = std::mem::replace(&mut tidings.offers, snapshot.offers);
    let plies = snapshot.moves.len();
    for favour in [Favour::Draw, Favour::TakeBack] {
        // A move of the player's own withdraws a request to take back.
        let is_moot = favour == Favour::TakeBack && (plies < plies_before || (plies > plies_before && mover != own));
        match (before[own].has(favour), snapshot.offers[own].has(favour)) {
            (false, true) => {
                tidings.reminders.settle(favour);
                tidings.reminders.set(Reminder::Unanswered(favour), now + TIME_TO_ANSWER);
            }
            (_, false) if is_moot => tidings.reminders.settle(favour),
            (true, false) => {
                tidings.reminders.settle(favour);
                core.out.say(OnlineMessage::Declined(favour));
            }
            _ => {}
        }
    }
    for (favour, question) in [(Favour::Draw, ServerQuestion::Draw), (Favour::TakeBack, ServerQuestion::TakeBack)] {
        if !snapshot.offers[!own].has(favour) {
            withdraw(core, question);
        } else if !before[!own].has(favour) {
            core.dialogue.prompts_mut().ask_in_turn(question);
        }
    }
}

/// The server repeats this every few seconds.
pub fn follow_departure(core: &mut Core, wait: Option<Duration>) {
    let (now, is_live) = (core.now(), core.play.is_live());
    let Some(tidings) = core.play.tidings_mut().filter(|_| is_live) else { return };
    if tidings.presence == Presence::Here {
        tidings.presence = Presence::Away;
        core.out.say(OnlineMessage::OpponentLeft(wait));
    }
    if let (Presence::Away, Some(wait)) = (tidings.presence, wait) {
        tidings.reminders.set(Reminder::Victory, now + wait);
    }
}

pub fn follow_return(core: &mut Core) {
    let Some(tidings) = core.play.tidings_mut() else { return };
    tidings.reminders.clear(Reminder::Victory);
    if std::mem::take(&mut tidings.presence) != Presence::Here {
        withdraw(core, ServerQuestion::ClaimVictory);
        core.say(OnlineMessage::OpponentBack);
    }
}

pub fn note_overdue(core: &mut Core) {
    core.play.tidings_mut().into_iter().for_each(|tidings| tidings.presence = Presence::Overdue);
}

pub fn offer_victory(core: &mut Core) {
    let is_possible = core.play.online().is_some_and(|game| game.is_waiting_for_opponent(core.play.game()));
    if let Some(tidings) =
        core.play.tidings_mut().filter(|tidings| is_possible && tidings.presence == Presence::Overdue)
    {
        tidings.presence = Presence::ClaimOffered;
        core.dialogue.prompts_mut().ask_in_turn(ServerQuestion::ClaimVictory);
    }
}

pub fn claim_victory(core: &mut Core) -> Outcome {
    let is_overdue = |presence| matches!(presence, Presence::Overdue | Presence::ClaimOffered);
    let game = core.play.online().filter(|game| is_overdue(game.tidings.presence)).ok_or(Refusal::NothingToClaim)?;
    if !game.is_waiting_for_opponent(core.play.game()) {
        return Err(Refusal::MoveBeforeClaiming);
    }
    withdraw(core, ServerQuestion::ClaimVictory);
    act(core, Act::ClaimVictory);
    Ok(())
}
