//! The ways out of a halt, or of trouble with the table.

use super::owners::{Core, Outcome};
use super::{games, rest};
use crate::command::Command;
use crate::message::{Refusal, TableMessage};
use crate::people::Deed;
use crate::prompt::{Halt, Prompt, Question, Trouble};
use crate::table::Table;

/// "Continue" lifts a halt, unless the board has since asked to be told when hands are done.
pub fn go_on(core: &mut Core) -> Outcome {
    let awaits_done = core.dialogue.prompts().open() == Some(&Prompt::Feeling);
    if core.table.halt().is_some() && !awaits_done {
        core.table.lift_halt(core.out.now);
        // The stop may have been meant for the voice.
        if core.dialogue.recite_more(&mut core.out) {
            rest::resume(core);
        } else {
            end_pause(core);
        }
        return Ok(());
    }
    if core.dialogue.recite_more(&mut core.out) {
        return Ok(());
    }
    if core.table.is_done_without() && !core.table.is_feeling() && !is_paused(core) {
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
    } else if is_paused(core) {
        core.people.require(Deed::TakePart)?;
        end_pause(core);
    } else if games::offers_to_resume(core) {
        games::resume(core)?;
    } else if let Some(need) = core.table.needs().last() {
        return Err(Refusal::awaiting(need));
    } else if let Some(outcome) = core.with_top(|top, cx| top.obey(Command::Continue, cx)) {
        outcome?;
    } else if core.engine.is_given_up() {
        core.engine.forgive();
        say_going_on(core);
    } else {
        return Err(Refusal::NothingHalted(core.turn()));
    }
    Ok(())
}

fn is_paused(core: &Core) -> bool {
    core.stance().prompt == Some(Prompt::Paused)
}

/// Starts the clocks, and leaves the gantry as it is.
pub fn end_pause(core: &mut Core) {
    rest::resume(core);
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
        Trouble::Result(ending) => core.with_game(|game, cx| game.end(*ending, cx)),
        Trouble::Undone { plies, .. } => core.with_game(|game, cx| game.take_back(*plies, cx)),
        Trouble::Position(board) if board != core.board() => follow_reset(core),
        _ => {}
    }
}

/// The pieces have been set up for a new game.
fn follow_reset(core: &mut Core) {
    if !core.stance().is_refereed || core.game().is_before_first_move() {
        // A server's game goes on whatever the pieces say, and the others have nothing to lose.
        core.say(TableMessage::Fixing);
        core.with_table(|table, brief, out| table.set_up(brief.board(), out.now));
    } else if core.game().is_under_way() {
        // The gantry should not undo that unasked.
        core.dialogue.ask(Question::Resume(core.line().summary()));
    } else {
        core.dialogue.ask(Question::NewGame);
    }
}
