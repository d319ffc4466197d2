//! News from the board, and what is made of the table's findings.

use super::owners::Core;
use super::{filing, moves, rest};
use crate::io::BoardEvent;
use crate::play::Speaker;
use crate::prompt::Question;
use crate::table::Finding;
use crate::wording::TableMessage;

pub fn follow_board(core: &mut Core, event: BoardEvent) {
    match event {
        BoardEvent::Connected(build) => core.table.connect(build, core.play.board(), &mut core.out),
        BoardEvent::Stopped => core.table.stop(&mut core.out),
        BoardEvent::Gone => core.table.lose_board(TableMessage::BoardLost, &mut core.out),
        BoardEvent::CutOff(reason) => core.table.lose_board(TableMessage::CutOff(reason), &mut core.out),
        BoardEvent::Lent => {
            core.table.lend();
            core.dialogue.close_menu();
        }
        BoardEvent::Sensed(cells) => core.table.sense(cells, core.out.now),
        BoardEvent::Touched(cells) => {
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
    match finding {
        Finding::Move(chosen) => moves::take_from_hand(core, chosen),
        Finding::Promotion(offers) => core.dialogue.ask(Question::Promotion(offers)),
        Finding::Touched(squares) => {
            let slot = squares.into_iter().find_map(|square| filing::slot_on(core, square));
            if let Some(slot) = slot
                && let Err(refusal) = filing::choose_slot(core, slot, core.play.side_of(Speaker::Anyone))
            {
                core.refuse(refusal);
            }
        }
        Finding::InOrder => {
            core.say(TableMessage::Thanks);
            core.dialogue.recap();
        }
    }
}
