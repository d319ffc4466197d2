//! What comes of work on the files.

use super::owners::{Core, Outcome};
use super::{activities, library, rest, slots};
use crate::io::Filed;
use crate::message::{LibraryMessage, Refusal};
use crate::prompt::Question;

pub fn follow(core: &mut Core, outcome: Filed) -> Outcome {
    core.out.note_filed();
    match outcome {
        Filed::Kept(outcome) => core.shelf.note_kept(outcome, &mut core.out),
        Filed::Saved(slot) => slots::follow_saved(core, slot),
        Filed::Taken(slot, owners) => {
            library::require_an_owner(core, owners)?;
            core.dialogue.ask(Question::Replace(slot));
        }
        Filed::Listed(purpose, list) => slots::follow_list(core, purpose, list)?,
        Filed::Found(intent, search, found) => library::follow_findings(core, intent, &search, &found)?,
        Filed::Fetched(intent, mark, saved) => library::follow_fetched(core, intent, mark, *saved)?,
        Filed::Deleted(mark) => core.say(LibraryMessage::Deleted(mark)),
        Filed::Puzzles(puzzles) => activities::set_one_of(core, puzzles)?,
        Filed::Failed(task, cause) => return Err(Refusal::Files(task, cause)),
        Filed::Secured(how, storage) => rest::follow_securing(core, how, &storage),
    }
    Ok(())
}
