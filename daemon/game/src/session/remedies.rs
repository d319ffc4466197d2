//! The ways out of a halt, or of trouble with the table.

use super::owners::{Core, Outcome};
use super::{games, moves, review};
use crate::play::Mode;
use crate::prompt::{Halt, Prompt, Question, Trouble};
use crate::table::Table;
use crate::wording::{Refusal, TableMessage};

/// "Continue" lifts a halt, unless the board has since asked to be told when hands are done.
pub fn go_on(core: &mut Core) -> Outcome {
    let awaits_done = core.dialogue.prompts().open() == Some(&Prompt::Feeling);
    if core.table.halt().is_some() && !awaits_done {
        core.table.lift_halt(core.out.now);
        // The stop may have been meant for the voice.
        if core.dialogue.recite_more(&mut core.out) {
            core.play.resume();
        } else {
            end_pause(core);
        }
        return Ok(());
    }
    if core.dialogue.recite_more(&mut core.out) {
        return Ok(());
    }
    if core.table.is_done_without() && !core.table.is_feeling() && !core.play.is_paused() {
        return core.with_table(Table::fix);
    }
    go_on_gently(core)
}

/// "Wake up" and "done" lift whatever else holds the game up, and never start a gantry that was told to keep still.
pub fn go_on_gently(core: &mut Core) -> Outcome {
    if core.table.is_feeling() {
        core.table.stop_feeling(core.out.now);
        say_going_on(core);
    } else if let Some(Halt::Failed(_)) = core.table.halt() {
        core.table.lift_halt(core.out.now);
        end_pause(core);
    } else if core.table.is_fetching() {
        core.table.take_delivery(core.out.now)?;
    } else if core.play.is_paused() {
        end_pause(core);
    } else if games::offers_to_resume(core) {
        games::resume(core);
    } else if let Some(need) = core.table.needs().last() {
        return Err(Refusal::awaiting(need));
    } else if core.play.is_review() {
        review::run(core)?;
    } else if core.play.retry_engine() {
        say_going_on(core);
    } else {
        return Err(Refusal::NothingHalted(core.play.game().turn()));
    }
    Ok(())
}

/// Starts the clocks, and leaves the gantry as it is.
pub fn end_pause(core: &mut Core) {
    core.play.resume();
    say_going_on(core);
}

fn say_going_on(core: &mut Core) {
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
        Trouble::Undone { plies, .. } => moves::take_back(core, *plies),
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
