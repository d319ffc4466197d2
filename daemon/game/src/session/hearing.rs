//! What to listen for, whose words count, and which need confirming.

use shakmaty::Move;

use super::owners::{Core, Outcome};
use super::{commands, hands, lines, queries, rest, scanning};
use crate::command::{Command, Dictated};
use crate::dialogue::HeardMove;
use crate::io::{Heard, Source};
use crate::message::{GameMessage, Refusal};
use crate::people::Deed;
use crate::prompt::Waiting;
use crate::rules::{MoveRequest, Resolution};
use crate::settings::Confirm;
use crate::words::grammar::Expectation;

pub fn expectation(core: &Core) -> Expectation {
    let mut expectation = Expectation {
        position: core.position().clone(),
        answers: core.dialogue.awaited(),
        mending: core.table.needs_mending(),
        moving: core.table.is_working(),
        reciting: core.dialogue.is_reciting(),
        is_aside: core.stack.is_covered(),
        names: core.people.roster.names().collect(),
        whistle: core.people.settings().whistle_band(),
        ..Expectation::default()
    };
    core.stack.top().expect(&mut expectation);
    expectation
}

pub fn hear(core: &mut Core, heard: Heard) -> Outcome {
    match heard {
        Heard::Whistle if core.people.settings().heeds_whistles() => return scanning::follow_switch(core),
        Heard::Sure(command @ (Command::Stop | Command::Continue | Command::Wake | Command::Leave)) => {
            return commands::obey(core, command);
        }
        _ if core.dialogue.is_asleep() => return hear_in_sleep(core, heard),
        _ => hands::finish(core),
    }
    let heard = if let Heard::Sure(command) = heard { Heard::Sure(commands::in_context(core, command)) } else { heard };
    if is_table_talk(core, &heard) {
        return Ok(());
    }
    core.note_activity();
    let moves_before = core.out.moves_made();
    act_on(core, heard)?;
    let (mover, plies, at) = (core.mover(), core.line().played().len(), core.now());
    if core.out.moves_made() > moves_before {
        core.dialogue.set_heard_move(Some(HeardMove { mover: !mover, plies, at }));
    } else if core.engine.is_cautioning() {
        // It will be made once the coach has looked at it.
        core.dialogue.set_heard_move(Some(HeardMove { mover, plies: plies + 1, at }));
    }
    Ok(())
}

/// Only a move wakes it, and that is asked about, as it may be part of some talk about the game.
fn hear_in_sleep(core: &mut Core, heard: Heard) -> Outcome {
    let offers = match heard {
        Heard::Sure(Command::Move(request) | Command::MoveFor(_, request)) => fitting(core, request),
        Heard::Unsure(offers) => offers,
        _ => Vec::new(),
    };
    if !offers.is_empty() && core.require_turn().is_ok() {
        rest::wake_and_greet(core);
        core.with_top(|top, cx| cx.offer_moves(top, offers.into_iter().take(2).collect()));
    }
    Ok(())
}

fn fitting(core: &Core, request: MoveRequest) -> Vec<Move> {
    match core.line().resolve(request) {
        Resolution::Legal(chosen) => vec![chosen],
        Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => moves,
        Resolution::Illegal(_) => Vec::new(),
    }
}

fn act_on(core: &mut Core, heard: Heard) -> Outcome {
    let confirms = core.people.settings().confirm() == Confirm::Always;
    match heard {
        Heard::Sure(Command::Move(request) | Command::Instead(request)) if confirms => {
            core.with_top(|top, cx| cx.request_move_in_doubt(top, request))?;
        }
        Heard::Sure(command) => commands::obey(core, command)?,
        Heard::Likely(command) => lines::try_out(core, command)?,
        Heard::Near(suggestion) => {
            return Err(Refusal::NotUnderstood { line: None, suggestion, example: queries::example(core) });
        }
        _ if core.dialogue.waiting() == Waiting::ToStart || expectation(core).dictating => {
            core.say(GameMessage::SayAgain)
        }
        Heard::Unsure(offers) => core.with_top(|top, cx| cx.offer_moves(top, offers)),
        Heard::Unclear | Heard::Whistle => core.say(GameMessage::RestateMove),
    }
    Ok(())
}

fn is_table_talk(core: &Core, heard: &Heard) -> bool {
    let (seats, origin) = (core.stance().seats, core.people.origin);
    let has_no_move = !seats.allow(origin, Deed::Move(core.mover()));
    // A player who waits for the other may well be thinking aloud. Someone who is alone has nobody else to talk to,
    // and someone at the shared microphone must be told why nothing happens.
    let waits_for_a_person = has_no_move && seats.is_person(core.mover()) && origin.source != Source::Room;
    let is_unasked = core.dialogue.prompts().open().is_none();
    let heard_move = core.dialogue.heard_move().filter(|heard| seats.allow(origin, Deed::Move(heard.mover)));
    match *heard {
        Heard::Whistle => true,
        Heard::Near(_) => false,
        Heard::Sure(Command::Move(_)) => waits_for_a_person,
        Heard::Unsure(_) | Heard::Likely(Command::Move(_)) => has_no_move,
        Heard::Unclear => has_no_move || core.line().ending.is_some(),
        Heard::Likely(answer) => !lines::is_worth_trying(core, answer),
        Heard::Sure(Command::No | Command::Cancel) if heard_move.is_some_and(|heard| heard.is_recent(core.now())) => {
            false
        }
        Heard::Sure(command @ Command::Dictate(Dictated::Place(..))) => {
            is_unasked && !expectation(core).allows(command)
        }
        Heard::Sure(Command::Wrong) => core.line().played().is_empty() && !core.stack.is_covered(),
        Heard::Sure(Command::ClockKind(_) | Command::Number(_, Some(_)))
            if core.game().is_before_first_move() && !core.stack.is_covered() =>
        {
            false
        }
        // So is a "yes" or a "no" that answers nothing.
        Heard::Sure(command) => command.is_answer() && is_unasked,
    }
}
