//! What happens by itself as time passes.

use std::time::Duration;

use super::owners::Core;
use super::{answers, exercises, hands, moves, online, rest, review, scanning};
use crate::wording::RestMessage;

/// When something is next due, and what to do then.
type Timer = (fn(&Core) -> Option<Duration>, fn(&mut Core));

const TIMERS: [Timer; 8] = [
    (|core| core.dialogue.flash_deadline(), |core| core.dialogue.end_flash()),
    (|core| core.table.deadline(), watch_table),
    (|core| core.dialogue.scan_deadline(), scanning::offer_next),
    (|core| core.dialogue.question_deadline(), press_for_answer),
    (online::deadline, online::remind),
    (review::deadline, step_review),
    (exercises::deadline, exercises::show_next),
    (rest::bedtime, |core| rest::sleep(core, RestMessage::Idle)),
];

pub fn deadline(core: &Core) -> Option<Duration> {
    TIMERS.iter().filter_map(|(due, _)| due(core)).chain(core.play.deadline(core.now())).min()
}

/// What is due comes before the input, so that a move after the flag's fall is too late.
pub fn let_time_pass(core: &mut Core, now: Duration) {
    let span = now.saturating_sub(core.now());
    core.out.now += span;
    if core.play.running().is_some() || core.table.is_working() || core.play.study().is_some() {
        core.note_activity();
    }
    run_clock(core, span);
    for (due, act) in TIMERS {
        if due(core).is_some_and(|due| due <= now) {
            act(core);
        }
    }
}

fn run_clock(core: &mut Core, span: Duration) {
    let Some(side) = core.play.spend(span, &mut core.out) else { return };
    // A hand may have finished its move in time, with the reeds still settling.
    hands::finish(core);
    if let Some(consequence) = core.play.let_flag_fall(side) {
        moves::follow_up(core, consequence);
    }
}

fn watch_table(core: &mut Core) {
    hands::watch(core);
    core.dialogue.close_stale_menu(core.play.position());
}

fn press_for_answer(core: &mut Core) {
    if let Some(lapsed) = core.dialogue.prompts_mut().press(&mut core.out) {
        answers::decline(core, lapsed);
    }
}

fn step_review(core: &mut Core) {
    if let Err(refusal) = review::step_forward(core) {
        core.say(refusal);
    }
}
