//! What to listen for, whose words count, and which need confirming.

use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::{commands, hands, moves, scanning};
use crate::io::Heard;
use crate::play::Speaker;
use crate::prompt::Waiting;
use crate::rules::Resolution;
use crate::settings::Confirm;
use crate::wording::GameMessage;
use crate::words::Command;
use crate::words::grammar::Expectation;

pub fn expectation(core: &Core) -> Expectation {
    Expectation {
        position: core.play.position().clone(),
        answers: core.dialogue.awaited(),
        mending: core.table.needs_mending(),
        reviewing: core.play.is_review(),
        moving: core.table.is_working(),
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
        _ if core.dialogue.is_asleep() => return Ok(()),
        _ => hands::finish(core),
    }
    let heard = if let Heard::Sure(command) = heard { Heard::Sure(commands::in_context(core, command)) } else { heard };
    if is_table_talk(core, &heard, speaker) {
        return Ok(());
    }
    core.note_activity();
    match heard {
        Heard::Sure(Command::Move(request))
            if core.play.settings().confirm() == Confirm::Always
                && let Resolution::Legal(chosen) = request.resolve(core.play.position()) =>
        {
            core.play.require_game()?;
            moves::offer(core, vec![chosen]);
        }
        Heard::Sure(command) => commands::obey(core, command, speaker)?,
        _ if core.dialogue.waiting() == Waiting::ToStart => core.say(GameMessage::SayAgain),
        Heard::Unsure(offers) => moves::offer(core, offers),
        Heard::Unclear | Heard::Whistle => core.say(GameMessage::RestateMove),
    }
    Ok(())
}

fn is_table_talk(core: &Core, heard: &Heard, speaker: Speaker) -> bool {
    // A player who waits for the other's move may well be thinking aloud.
    let is_waiting = !core.play.seats().may_speak_for(speaker, core.play.mover());
    match *heard {
        Heard::Whistle => true,
        Heard::Sure(Command::Move(_)) | Heard::Unsure(_) => is_waiting,
        Heard::Unclear => is_waiting || core.play.game().ending.is_some(),
        Heard::Sure(Command::ClockKind(_)) if core.dialogue.offers_clock() => false,
        // So is a "yes" or a "no" that answers nothing.
        Heard::Sure(command) => command.is_answer() && core.dialogue.prompts().open().is_none(),
    }
}
