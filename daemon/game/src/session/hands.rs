//! News from the board, and what is made of the table's findings.

use std::time::Duration;

use super::owners::{Core, Outcome};
use super::{rest, slots};
use crate::io::{BoardEvent, Source};
use crate::message::{Refusal, TableMessage};
use crate::people::Deed;
use crate::prompt::Question;
use crate::table::Finding;

/// A touch of the simulator's hand comes so soon after its caller has reached in.
const REACH: Duration = Duration::from_secs(2);

/// Takes the next touches for the caller's. Another's hand must have finished first.
pub fn reach_in(core: &mut Core) -> Outcome {
    let origin = core.people.origin;
    if core.people.hand() != origin {
        finish(core);
        if core.people.hand.is_some() && core.table.has_touches() && core.table.trouble().is_none() {
            return Err(Refusal::HandsOff);
        }
    }
    if origin.source != Source::Hand && core.stance().is_refereed && core.line().ending.is_none() {
        core.people.require(Deed::ReachIn(core.mover()))?;
    }
    core.people.hand = Some((origin, core.now()));
    Ok(())
}

pub fn follow_board(core: &mut Core, event: BoardEvent) {
    match event {
        BoardEvent::Connected(build) => core.with_table(|table, brief, out| table.connect(build, brief.board(), out)),
        BoardEvent::Stopped => core.table.stop(&mut core.out),
        BoardEvent::Gone => core.table.lose_board(TableMessage::BoardLost, &mut core.out),
        BoardEvent::CutOff(reason) => core.table.lose_board(TableMessage::CutOff(reason), &mut core.out),
        BoardEvent::Lent => {
            core.table.lend();
            core.dialogue.close_menu();
        }
        BoardEvent::Sensed(cells) => core.table.sense(cells, core.out.now),
        BoardEvent::Touched(cells) => {
            let is_busy = core.table.has_touches() || core.table.trouble().is_some();
            core.people.hand.take_if(|(_, since)| !is_busy && core.out.now > *since + REACH);
            if core.table.feel_touch(cells, core.out.now) {
                follow_touch(core);
            }
        }
        BoardEvent::Carried(carry) => core.table.note_carry(carry),
        BoardEvent::OrderEnded(outcome) => core.table.end_order(outcome, &mut core.out),
    }
}

fn follow_touch(core: &mut Core) {
    if core.dialogue.is_asleep() {
        rest::wake_and_greet(core);
    }
    core.note_activity();
    if let Some(finding) = core.with_table(|table, brief, _| table.move_before_reply(brief)) {
        act_on(core, finding);
    }
}

/// Has the table examined for as long as that is due.
pub fn watch(core: &mut Core) {
    while core.table.deadline().is_some_and(|due| due <= core.now()) {
        for finding in core.with_table(|table, brief, out| table.examine(brief, out.now)) {
            act_on(core, finding);
        }
    }
}

/// Takes the moves that hands have just made, without waiting for the reeds to settle.
pub fn finish(core: &mut Core) {
    if !core.table.has_touches() {
        return;
    }
    while let Some(finding) = core.with_table(|table, brief, out| table.finish_touches(brief, out.now)) {
        act_on(core, finding);
    }
    watch(core);
}

fn act_on(core: &mut Core, finding: Finding) {
    let outcome = follow_finding(core, finding);
    outcome.unwrap_or_else(|refusal| core.refuse(refusal));
}

fn follow_finding(core: &mut Core, finding: Finding) -> Outcome {
    match finding {
        Finding::Move(chosen) => core.with_top(|top, cx| cx.take_hand_move(top, chosen))?,
        Finding::Promotion(offers) => core.dialogue.ask(Question::Promotion(offers)),
        Finding::Touched(squares) => {
            if let Some(slot) = squares.into_iter().find_map(|square| slots::slot_on(core, square)) {
                let hand = core.people.hand();
                let speaker = std::mem::replace(&mut core.people.origin, hand);
                let outcome = core.people.require(Deed::TakePart).and_then(|()| slots::choose(core, slot));
                core.people.origin = speaker;
                outcome?;
            }
        }
        Finding::InOrder => {
            core.say(TableMessage::Thanks);
            core.dialogue.recap();
        }
    }
    Ok(())
}
