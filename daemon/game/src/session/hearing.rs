//! What to listen for, whose words count, and which need confirming.

use super::owners::{Core, Outcome};
use super::{commands, hands, lines, rest, scanning};
use crate::command::Command;
use crate::dialogue::HeardMove;
use crate::io::{Heard, Source};
use crate::message::{GameMessage, Refusal};
use crate::people::Deed;
use crate::prompt::{Prompt, Waiting};
use crate::settings::{Confirm, Pace};
use crate::words::{Beginning, Doubt, Expectation, Missing, Understanding};

pub fn expectation(core: &Core) -> Expectation {
    let mut expectation = Expectation {
        position: core.position().clone(),
        past: core.line().past(),
        beginning: core.dialogue.beginning(),
        question: core.dialogue.prompts().open().filter(|open| open.expects_an_answer()).and_then(Prompt::name),
        answers: core.dialogue.awaited(),
        mending: core.table.needs_mending(),
        moving: core.table.is_working(),
        reciting: core.dialogue.is_reciting(),
        is_aside: core.stack.is_covered(),
        names: core.people.roster.names().collect(),
        whistle: core.people.settings().whistle_band(),
        pace: pace(core),
        wake_word: core.people.settings().spoken.wake_word,
        is_deaf: core.dialogue.is_deaf,
        ..Expectation::default()
    };
    core.stack.top().expect(&mut expectation);
    expectation
}

/// That of the player to move. Either player may answer a question, or speak while the other side is no person's.
fn pace(core: &Core) -> Pace {
    let is_movers_turn = core.dialogue.awaited().is_empty() && core.stance().seats.is_person(core.mover());
    let other = core.people.pace(!core.mover());
    if !is_movers_turn && other == Pace::Slow { other } else { core.people.pace(core.mover()) }
}

pub fn hear(core: &mut Core, heard: Heard) -> Outcome {
    match (&heard, heard.command()) {
        (Heard::Whistle, _) if core.people.settings().heeds_whistles() => return scanning::follow_switch(core),
        (
            _,
            Some(
                command @ (Command::Stop
                | Command::Continue
                | Command::Wake
                | Command::Leave
                | Command::StopListening
                | Command::StartListening),
            ),
        ) => {
            return lines::follow(core, Understanding::Sure(command), None);
        }
        _ if core.dialogue.is_asleep() => return hear_in_sleep(core, heard),
        _ => hands::finish(core),
    }
    let heard = heard.command().map_or(heard, |command| Heard::sure(commands::in_context(core, command)));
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
        Heard::Said(Understanding::Sure(Command::Move(request) | Command::MoveFor(_, request))) => {
            core.line().resolve(request).moves()
        }
        Heard::Unsure(offers) => offers,
        _ => Vec::new(),
    };
    if !offers.is_empty() && core.require_turn().is_ok() {
        rest::wake_and_greet(core);
        core.with_top(|top, cx| cx.offer_moves(top, offers.into_iter().take(2).collect()));
    }
    Ok(())
}

fn act_on(core: &mut Core, heard: Heard) -> Outcome {
    let confirms = core.people.settings().confirm() == Confirm::Always;
    let is_a_move = |command: &Command| command.request().is_some() && !command.is_query();
    match heard {
        Heard::Said(Understanding::Sure(Command::Move(request) | Command::Instead(request))) if confirms => {
            core.dialogue.drop_beginning();
            core.with_top(|top, cx| cx.request_move_in_doubt(top, request))?;
        }
        Heard::Said(Understanding::Several(all)) if confirms && all.iter().any(is_a_move) => {
            return Err(Refusal::OneAtATime);
        }
        Heard::Said(understanding) => lines::follow(core, understanding, None)?,
        Heard::BrokenOff(beginning) => {
            lines::follow(core, Understanding::Begun(beginning), None)?;
            core.dialogue.press_for_the_rest(&mut core.out);
        }
        _ if core.dialogue.waiting() == Waiting::ToStart || expectation(core).dictating => {
            core.say(GameMessage::SayAgain)
        }
        Heard::Unsure(offers) => {
            core.dialogue.drop_beginning();
            core.with_top(|top, cx| cx.offer_moves(top, offers));
        }
        Heard::Unclear | Heard::Whistle => core.say(GameMessage::RestateMove),
    }
    Ok(())
}

fn is_table_talk(core: &Core, heard: &Heard) -> bool {
    let has_no_move = !core.stance().seats.allow(core.people.origin, Deed::Move(core.mover()));
    match heard {
        Heard::Whistle => true,
        Heard::Said(Understanding::Sure(command)) => is_idle_talk(core, *command, has_no_move),
        Heard::BrokenOff(_)
        | Heard::Said(Understanding::Begun(Beginning { missing: Missing::Square(_), .. }) | Understanding::Either(_)) => {
            has_no_move
        }
        Heard::Said(Understanding::Partly(Doubt { guess: Some(Command::Move(_)), .. })) | Heard::Unsure(_) => {
            has_no_move
        }
        Heard::Said(_) => false,
        Heard::Unclear => has_no_move || core.line().ending.is_some(),
    }
}

/// Whether a command that was clearly heard makes no sense from this speaker now.
fn is_idle_talk(core: &Core, command: Command, has_no_move: bool) -> bool {
    let (seats, origin) = (core.stance().seats, core.people.origin);
    // A player who waits for the other may well be thinking aloud. Someone who is alone has nobody else to talk to,
    // and someone at the shared microphone must be told why nothing happens.
    let waits_for_a_person = has_no_move && seats.is_person(core.mover()) && origin.source != Source::Room;
    let heard_move = core.dialogue.heard_move().filter(|heard| seats.allow(origin, Deed::Move(heard.mover)));
    match command {
        Command::Move(_) => waits_for_a_person,
        Command::No | Command::Cancel | Command::Wrong if core.dialogue.beginning().is_some() => false,
        Command::No | Command::Cancel if heard_move.is_some_and(|heard| heard.is_recent(core.now())) => false,
        Command::Wrong => core.line().played().is_empty() && !core.stack.is_covered(),
        Command::ClockKind(_) | Command::Number(_, Some(_))
            if core.game().is_before_first_move() && !core.stack.is_covered() =>
        {
            false
        }
        // So is a "yes" or a "no" that answers nothing.
        _ => command.is_answer() && core.dialogue.prompts().open().is_none(),
    }
}
