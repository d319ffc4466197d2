//! What happens by itself as time passes.

use std::time::Duration;

use super::owners::Core;
use super::{answers, hands, rest, scanning};
use crate::activity::{Pace, Playing};
use crate::logistics::Progress;
use crate::message::RestMessage;

/// How long the pieces stand between two moves that are being shown.
const BEAT: Duration = Duration::from_millis(1_500);

/// When something is next due, and what to do then.
type Timer = (fn(&Core) -> Option<Duration>, fn(&mut Core));

const TIMERS: [Timer; 8] = [
    (|core| core.dialogue.flash_deadline(), |core| core.dialogue.end_flash()),
    (|core| core.table.deadline(), watch_table),
    (|core| core.dialogue.scan_deadline(), scanning::offer_next),
    (|core| core.dialogue.question_deadline(), press_for_answer),
    (|core| core.dialogue.beginning_deadline(), |core| core.dialogue.press_for_the_rest(&mut core.out)),
    (|core| core.game().deadline(core.now()), |core| core.with_game(Playing::remind)),
    (next_beat, |core| core.with_top(|top, cx| top.beat(cx))),
    (rest::bedtime, |core| rest::sleep(core, RestMessage::Idle)),
];

pub fn deadline(core: &Core) -> Option<Duration> {
    TIMERS.iter().filter_map(|(due, _)| due(core)).chain(core.shelf.deadline()).min()
}

/// What is due comes before the input, so that a move after the flag's fall is too late.
pub fn let_time_pass(core: &mut Core, now: Duration) {
    let span = now.saturating_sub(core.now());
    core.out.now += span;
    if core.game().running().is_some() || core.table.is_working() || core.engine.study().is_some() {
        core.note_activity();
    }
    run_clock(core, span);
    for (due, act) in TIMERS {
        if due(core).is_some_and(|due| due <= now) {
            act(core);
        }
    }
}

/// When the pieces have stood for long enough for the next move of a line that plays by itself.
pub fn next_beat(core: &Core) -> Option<Duration> {
    let is_free = core.table.progress() == Progress::AtRest && !core.table.is_feeling() && !core.dialogue.is_asleep();
    (is_free && core.stack.top().pace() != Pace::Still).then(|| core.dialogue.last_activity() + BEAT)
}

fn run_clock(core: &mut Core, span: Duration) {
    let Some(side) = core.stack.game.spend(span, core.people.settings().counts_down(), &mut core.out) else { return };
    // A hand may have finished its move in time, with the reeds still settling.
    hands::finish(core);
    core.with_game(|game, cx| game.let_flag_fall(side, cx));
}

fn watch_table(core: &mut Core) {
    hands::watch(core);
    core.dialogue.close_stale_menu(core.stack.top().line().position());
}

fn press_for_answer(core: &mut Core) {
    if let Some(lapsed) = core.dialogue.prompts_mut().press(&mut core.out) {
        answers::let_lapse(core, lapsed);
    }
}
