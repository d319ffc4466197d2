//! Sleeping, waking and switching off. Asleep, the motors and lights are off, but the board listens and feels.

use std::time::Duration;

use super::consent;
use super::owners::{Core, Outcome};
use crate::io::{Chime, Effect, Filing, Rest, Storage};
use crate::message::RestMessage;
use crate::people::Deed;
use crate::prompt::{Proposal, Question, Waiting};

pub fn request_pause(core: &mut Core) -> Outcome {
    core.game().require_leisure()?;
    if !core.is_in_play() {
        sleep(core, RestMessage::Sleeping);
    } else if core.people.seats().has_two_people() {
        consent::propose(core, Proposal::Pause)?;
    } else {
        secure_and(core, Rest::Pause);
    }
    Ok(())
}

pub fn request_switch_off(core: &mut Core) -> Outcome {
    if !core.may_power_off {
        return request_pause(core);
    }
    core.game().require_leisure()?;
    core.dialogue.ask(Question::PowerOff(consent::is_opposed(core).then(|| !core.own_side())));
    Ok(())
}

/// Rests, and says so once it is known whether the game is on the disk.
pub fn secure_and(core: &mut Core, rest: Rest) {
    fall_asleep(core);
    core.out.push(Effect::File(Filing::Secure(rest)));
}

pub fn follow_securing(core: &mut Core, rest: Rest, storage: &Storage) {
    let words = match (rest, storage) {
        (Rest::Pause, Storage::Stored) => RestMessage::SavedAndPaused,
        (Rest::Pause | Rest::Adjournment, Storage::Failed(_)) => RestMessage::PausedButNotSaved,
        (Rest::Pause | Rest::Adjournment, _) => RestMessage::Paused,
        (Rest::PowerOff, Storage::Stored) => RestMessage::SavedAndGoodbye,
        (Rest::PowerOff, Storage::Failed(_)) => RestMessage::StayingOn,
        (Rest::PowerOff, Storage::Absent) => RestMessage::Goodbye,
    };
    bid_farewell(core, words);
    if rest == Rest::PowerOff && !matches!(storage, Storage::Failed(_)) {
        core.out.push(Effect::PowerOff);
    }
}

pub fn sleep(core: &mut Core, why: RestMessage) {
    if !core.dialogue.is_asleep() {
        fall_asleep(core);
        bid_farewell(core, why);
    }
}

fn fall_asleep(core: &mut Core) {
    // A question that holds play holds the clocks as well.
    if core.dialogue.waiting() != Waiting::ToStart && !core.stack.is_covered() {
        core.stack.game.pause();
    }
    core.dialogue.fall_asleep(core.out.now);
}

fn bid_farewell(core: &mut Core, words: RestMessage) {
    core.say(words);
    core.out.push(Effect::Chime(Chime::Farewell));
}

/// When it falls asleep, if nothing happens before.
pub fn bedtime(core: &Core) -> Option<Duration> {
    let is_online = core.game().is_live() || core.lobby.is_searching();
    let is_busy = is_online || core.game().running().is_some() || core.table.is_working();
    if is_busy || core.dialogue.is_asleep() {
        return None;
    }
    Some(core.dialogue.last_activity() + core.people.settings().idle_time()?)
}

/// Wakes without a word. The clocks stay paused.
pub fn wake(core: &mut Core) {
    core.note_activity();
    if core.dialogue.is_asleep() {
        core.dialogue.wake();
        core.table.wake(core.out.now);
    }
}

/// The same with a greeting.
pub fn wake_and_greet(core: &mut Core) {
    wake(core);
    core.out.push(Effect::Chime(Chime::Welcome));
    core.say(RestMessage::Awake);
    core.dialogue.recap();
    let may_set_up = core.line().ending.is_none() && core.dialogue.waiting() != Waiting::ToStart;
    if may_set_up && core.table.has_carried_all() {
        core.set_up_if_astray();
    }
}

/// The same at a player's word or signal, which starts the clocks too.
pub fn wake_and_resume(core: &mut Core) {
    wake_and_greet(core);
    resume(core);
}

/// Lets the clocks run again, at the word of someone who plays.
pub fn resume(core: &mut Core) {
    if core.people.require(Deed::TakePart).is_ok() && !core.stack.is_covered() {
        core.stack.game.resume();
    }
}
