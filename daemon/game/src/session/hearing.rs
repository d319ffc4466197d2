//! What to listen for, whose words count, and which need confirming.

use shakmaty::{Color, Move};

use super::owners::{Core, Outcome};
use super::{commands, hands, lines, moves, repair, rest, scanning};
use crate::dialogue::HeardMove;
use crate::io::Heard;
use crate::play::{Speaker, Topic};
use crate::prompt::Waiting;
use crate::rules::{MoveRequest, Resolution};
use crate::settings::Confirm;
use crate::wording::{GameMessage, Refusal};
use crate::words::Command;
use crate::words::grammar::Expectation;

pub fn expectation(core: &Core) -> Expectation {
    Expectation {
        position: core.play.position().clone(),
        answers: core.dialogue.awaited(),
        mending: core.table.needs_mending(),
        reviewing: core.play.is_review(),
        solving: core.play.exercise().is_some(),
        dictating: core.play.is_dictating(),
        moving: core.table.is_working(),
        reciting: core.dialogue.is_reciting(),
        is_aside: false,
        names: core.play.settings().names().into_iter().flatten().collect(),
        whistle: core.play.settings().whistle_band(),
    }
}

pub fn hear(core: &mut Core, headset: Option<Color>, heard: Heard) -> Outcome {
    let speaker = headset.map_or(Speaker::Anyone, Speaker::Seated);
    match heard {
        Heard::Whistle if core.play.settings().heeds_whistles() => return scanning::follow_switch(core),
        Heard::Sure(command @ (Command::Stop | Command::Continue | Command::Wake)) => {
            return commands::obey(core, command, speaker);
        }
        _ if core.dialogue.is_asleep() => return hear_in_sleep(core, heard, speaker),
        _ => hands::finish(core),
    }
    let heard = if let Heard::Sure(command) = heard { Heard::Sure(commands::in_context(core, command)) } else { heard };
    if is_table_talk(core, &heard, speaker) {
        return Ok(());
    }
    core.note_activity();
    let moves_before = core.out.moves_made();
    act_on(core, heard, speaker)?;
    let (mover, plies, at) = (core.play.mover(), core.play.game().played().len(), core.now());
    if core.out.moves_made() > moves_before && core.play.is_game() {
        core.dialogue.set_heard_move(Some(HeardMove { mover: !mover, plies, at }));
    } else if core.play.study().is_some_and(|study| matches!(study.topic, Topic::Caution(_))) {
        // It will be made once the coach has looked at it.
        core.dialogue.set_heard_move(Some(HeardMove { mover, plies: plies + 1, at }));
    }
    Ok(())
}

/// Only a move wakes it, and that is asked about, as it may be part of some talk about the game.
fn hear_in_sleep(core: &mut Core, heard: Heard, speaker: Speaker) -> Outcome {
    let offers = match heard {
        Heard::Sure(Command::Move(request) | Command::MoveFor(_, request)) => fitting(core, request),
        Heard::Unsure(offers) => offers,
        _ => Vec::new(),
    };
    if !offers.is_empty() && core.play.require_turn(speaker).is_ok() {
        rest::wake_and_greet(core);
        moves::offer(core, offers.into_iter().take(2).collect());
    }
    Ok(())
}

fn fitting(core: &Core, request: MoveRequest) -> Vec<Move> {
    match request.after(core.play.last_move(), core.play.position()).resolve(core.play.position()) {
        Resolution::Legal(chosen) => vec![chosen],
        Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => moves,
        Resolution::Illegal(_) => Vec::new(),
    }
}

fn act_on(core: &mut Core, heard: Heard, speaker: Speaker) -> Outcome {
    let confirms = core.play.settings().confirm() == Confirm::Always;
    match heard {
        Heard::Sure(Command::Move(request) | Command::Instead(request)) if confirms => {
            moves::request_in_doubt(core, request, speaker)?;
        }
        Heard::Sure(command) => commands::obey(core, command, speaker)?,
        Heard::Likely(command) => lines::try_out(core, command, speaker)?,
        Heard::Near(suggestion) => {
            return Err(Refusal::NotUnderstood { line: None, suggestion, example: moves::example(core) });
        }
        _ if core.dialogue.waiting() == Waiting::ToStart || core.play.is_dictating() => core.say(GameMessage::SayAgain),
        Heard::Unsure(offers) => moves::offer(core, offers),
        Heard::Unclear | Heard::Whistle => core.say(GameMessage::RestateMove),
    }
    Ok(())
}

fn is_table_talk(core: &Core, heard: &Heard, speaker: Speaker) -> bool {
    let seats = core.play.seats();
    let has_no_move = !seats.may_speak_for(speaker, core.play.mover());
    // A player who waits for the other may well be thinking aloud. Someone who is alone has nobody else to talk to.
    let waits_for_a_person = has_no_move && seats.is_human(core.play.mover());
    match *heard {
        Heard::Whistle => true,
        Heard::Near(_) => false,
        Heard::Sure(Command::Move(_)) => waits_for_a_person,
        Heard::Unsure(_) | Heard::Likely(Command::Move(_)) => has_no_move,
        Heard::Unclear => has_no_move || core.play.game().ending.is_some(),
        Heard::Likely(answer) => !lines::is_worth_trying(core, answer),
        Heard::Sure(Command::No) if repair::is_objection(core, speaker) => false,
        Heard::Sure(Command::Wrong) => core.play.last_move().is_none() && core.play.exercise().is_none(),
        Heard::Sure(Command::ClockKind(_) | Command::Number(_, Some(_))) if core.play.is_before_first_move() => false,
        // So is a "yes" or a "no" that answers nothing.
        Heard::Sure(command) => command.is_answer() && core.dialogue.prompts().open().is_none(),
    }
}
