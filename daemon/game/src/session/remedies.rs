//! The ways out of a halt, or of trouble with the table.

use super::owners::{Core, Outcome};
use super::{games, moves, review};
use crate::play::Mode;
use crate::prompt::{Prompt, Question, Trouble};
use crate::table::Table;
use crate::wording::{Refusal, TableMessage};

/// "Continue" lifts whatever holds the game up first.
pub fn go_on(core: &mut Core) -> Outcome {
    let was_feeling = core.table.is_feeling();
    let was_held = core.with_table(Table::go_on);
    // "Done" ends a feel of the pieces, and no more.
    let was_paused = core.play.is_paused() && !was_feeling;
    if was_paused {
        core.play.resume();
    }
    if was_held {
        core.dialogue.recap();
    } else if was_paused || (core.table.trouble().is_none() && core.play.retry_engine()) {
        core.say(TableMessage::GoingOn);
        core.dialogue.recap();
    } else if games::offers_to_resume(core) {
        games::resume(core);
    } else if let Some(trouble) = core.table.trouble() {
        return Err(Refusal::awaiting(Prompt::Trouble(trouble.clone())));
    } else if core.play.is_review() {
        review::run(core)?;
    } else {
        return Err(Refusal::NothingHalted(core.play.game().turn()));
    }
    Ok(())
}

/// Starts the clocks, and leaves the gantry as it is.
pub fn end_pause(core: &mut Core) {
    core.play.resume();
    core.say(TableMessage::GoingOn);
    core.dialogue.recap();
}

pub fn play_on(core: &mut Core) -> Outcome {
    core.with_table(Table::play_on)?;
    core.dialogue.recap();
    Ok(())
}

pub fn let_feel(core: &mut Core) {
    core.table.let_feel(&mut core.out);
    core.dialogue.prompts_mut().repeat();
}

pub fn confirm(core: &mut Core, guess: &Trouble) {
    core.with_table(|table, brief, out| table.confirm(guess, brief, out.now));
    match guess {
        Trouble::Result(ending) => moves::end(core, *ending),
        Trouble::Position(board) if board != core.play.board() => follow_reset(core),
        _ => {}
    }
}

/// The pieces have been set up for a new game.
fn follow_reset(core: &mut Core) {
    match core.play.mode() {
        // The gantry should not undo that unasked.
        Mode::Local if core.play.is_under_way() => core.dialogue.ask(Question::Resume(core.play.game().summary())),
        Mode::Local if core.play.game().ending.is_some() => core.dialogue.ask(Question::NewGame),
        // The server's game goes on whatever the pieces say, and the others have nothing to lose.
        _ => {
            core.say(TableMessage::Fixing);
            core.table.set_up(core.play.board(), core.out.now);
        }
    }
}
