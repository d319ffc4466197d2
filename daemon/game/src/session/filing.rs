//! Saving and loading. The files themselves are someone else's business.

use shakmaty::{Color, Square};

use super::owners::{Core, Outcome};
use super::{exercises, games, lessons, rest};
use crate::io::{Effect, Filed, Filing};
use crate::play::Topic;
use crate::prompt::{Proposal, Purpose, Question, Slots};
use crate::saved::{MOST_SLOTS, SavedGame};
use crate::wording::{FileMessage, FileTask, Refusal};

fn checked(slot: u32) -> Result<u32, Refusal> {
    if (1..=MOST_SLOTS).contains(&slot) { Ok(slot) } else { Err(Refusal::NoSuchSlot) }
}

/// Saves in that slot or the game's own, and asks before another game is overwritten.
pub fn request_save(core: &mut Core, slot: Option<u32>) -> Outcome {
    save(core, slot, false)
}

/// The same without asking.
pub fn overwrite(core: &mut Core, slot: Option<u32>) -> Outcome {
    save(core, slot, true)
}

fn save(core: &mut Core, slot: Option<u32>, may_overwrite: bool) -> Outcome {
    let own = core.play.shelf().slot();
    let slot = slot.map(checked).transpose()?.or(own);
    let game = Box::new(core.play.saved());
    core.out.push(Effect::File(Filing::Save { slot, replace: may_overwrite || slot == own, game }));
    Ok(())
}

pub fn browse(core: &mut Core, purpose: Purpose) {
    core.out.push(Effect::File(Filing::List(purpose)));
}

pub fn request_load(core: &mut Core, slot: u32, by: Color) -> Outcome {
    core.play.require_leisure()?;
    if !core.play.is_under_way() || core.play.is_correspondence() {
        return load(core, slot);
    }
    let asked = core.play.seats().consenting(by);
    core.dialogue.ask(Question::Consent { proposal: Proposal::Load(checked(slot)?), by, asked });
    Ok(())
}

pub fn load(core: &mut Core, slot: u32) -> Outcome {
    core.out.push(Effect::File(Filing::Load(checked(slot)?)));
    Ok(())
}

/// The slot that a square stands for, while one is asked for.
pub fn slot_on(core: &Core, square: Square) -> Option<u32> {
    if let Some(Question::Slot(slots)) = core.dialogue.prompts().open_question() { slots.on(square) } else { None }
}

/// Takes the answer to "which slot?".
pub fn choose_slot(core: &mut Core, slot: u32, by: Color) -> Outcome {
    let Some(Question::Slot(Slots { purpose, .. })) = core.dialogue.prompts().open_question().cloned() else {
        return Ok(());
    };
    core.dialogue.prompts_mut().close();
    match purpose {
        Purpose::Save => request_save(core, Some(slot)),
        Purpose::Load => request_load(core, slot, by),
    }
}

pub fn follow(core: &mut Core, outcome: Filed) -> Outcome {
    core.out.note_filed();
    match outcome {
        Filed::Saved(slot) => {
            core.play.shelf_mut().set_slot(slot);
            core.say(FileMessage::Saved(slot));
        }
        Filed::Taken(slot) => core.dialogue.ask(Question::Replace(slot)),
        Filed::Kept(storage) => core.play.shelf_mut().note_kept(storage, &mut core.out),
        Filed::Listed(Purpose::Load, slots) if slots.is_empty() => return Err(Refusal::NothingSaved),
        Filed::Listed(purpose, slots) => {
            let used = slots.iter().map(|(slot, _)| *slot).collect();
            core.say(FileMessage::Slots(slots));
            core.dialogue.ask(Question::Slot(Slots { purpose, used }));
        }
        Filed::Loaded(slot, saved) => restore(core, slot, *saved)?,
        Filed::Recalled(game) => lessons::begin(core, Topic::OwnGame, *game)?,
        Filed::Puzzles(puzzles) => exercises::set_one_of(core, puzzles)?,
        Filed::Failed(task, cause) => return Err(Refusal::Files(task, cause)),
        Filed::Secured(how, storage) => rest::follow_securing(core, how, &storage),
    }
    Ok(())
}

fn restore(core: &mut Core, slot: u32, saved: SavedGame) -> Outcome {
    let game = saved.game().map_err(|damage| Refusal::Files(FileTask::Load(slot), damage.to_string()))?;
    games::replace(core, game)?;
    core.play.adopt(slot, saved);
    core.say(FileMessage::Loaded(slot, core.play.game().turn()));
    Ok(())
}
