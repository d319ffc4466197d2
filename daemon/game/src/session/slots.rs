//! Saving, and choosing a slot. A slot marks one position of a game, and changes only when a player says so.

use shakmaty::Square;

use super::library;
use super::owners::{Core, Outcome};
use crate::catalogue::{Entry, Mark};
use crate::io::LibraryTask;
use crate::message::{FileMessage, Refusal};
use crate::prompt::{Purpose, Question, Slots};
use crate::rules::Summary;
use crate::saved::MOST_SLOTS;

pub fn checked(slot: u32) -> Result<u32, Refusal> {
    if (1..=MOST_SLOTS).contains(&slot) { Ok(slot) } else { Err(Refusal::NoSuchSlot) }
}

/// Saves in that slot or the game's own, and asks before another save is replaced.
pub fn request_save(core: &mut Core, slot: Option<u32>) -> Outcome {
    save(core, slot, false)
}

/// Saves without asking.
pub fn overwrite(core: &mut Core, slot: Option<u32>) -> Outcome {
    save(core, slot, true)
}

fn save(core: &mut Core, slot: Option<u32>, replace: bool) -> Outcome {
    let slot = slot.map(checked).transpose()?;
    core.with_game(|game, cx| game.identify(cx));
    let mut game = library::line_on_the_board(core);
    game.id.get_or_insert_with(|| core.shelf.new_id());
    core.out.file(LibraryTask::Save { slot, own: core.game().slot, replace, game: Box::new(game) });
    Ok(())
}

pub fn follow_saved(core: &mut Core, slot: u32) {
    if !core.stack.is_covered() {
        core.stack.game.slot = Some(slot);
    }
    core.say(FileMessage::Saved(slot));
}

pub fn browse(core: &mut Core, purpose: Purpose) {
    core.out.file(LibraryTask::List(purpose));
}

pub fn follow_list(core: &mut Core, purpose: Purpose, slots: Vec<(u32, Summary, Entry)>) -> Outcome {
    if purpose == Purpose::Load && slots.is_empty() {
        return Err(Refusal::NothingSaved);
    }
    let used = slots.iter().map(|(slot, ..)| *slot).collect();
    core.say(FileMessage::Slots(slots));
    core.dialogue.ask(Question::Slot(Slots { purpose, used }));
    Ok(())
}

/// The slot that a square stands for, while one is asked for.
pub fn slot_on(core: &Core, square: Square) -> Option<u32> {
    if let Some(Question::Slot(slots)) = core.dialogue.prompts().open_question() { slots.on(square) } else { None }
}

/// Takes the answer to "which slot?".
pub fn choose(core: &mut Core, slot: u32) -> Outcome {
    let Some(Question::Slot(Slots { purpose, .. })) = core.dialogue.prompts().open_question().cloned() else {
        return Ok(());
    };
    core.dialogue.prompts_mut().close();
    match purpose {
        Purpose::Save => request_save(core, Some(slot)),
        Purpose::Load => library::request_load(core, Mark::Slot(checked(slot)?)),
    }
}
