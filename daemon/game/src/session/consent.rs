//! What must be agreed before the board is taken from a game.

use shakmaty::ByColor;

use super::owners::{Core, Outcome};
use crate::people::Deed;
use crate::prompt::{Proposal, Waiting};

/// Asks the opponent, or where that is no person has the speaker confirm.
pub fn propose(core: &mut Core, proposal: Proposal) -> Outcome {
    let by = core.own_side();
    core.with_context(|cx| cx.propose(proposal, by))
}

/// For what is done without a question: refuses unless the speaker speaks for every person in a game that is under way.
pub fn require_sole_say(core: &Core) -> Outcome {
    core.people.require(Deed::TakePart)?;
    let is_under_way = core.game().is_under_way();
    core.people.require(Deed::Unseat { sides: ByColor::new_with(|_| is_under_way), is_under_way })
}

/// Whether another person would lose by a break in the game: one with a seat of their own, or a clock that counts.
pub fn is_opposed(core: &Core) -> bool {
    let is_held = core.game().is_paused() || core.dialogue.waiting() == Waiting::ToStart;
    let is_timed = core.stack.top().clock().is_some() && !is_held;
    core.is_in_play() && core.people.seats().has_two_people() && (is_timed || require_sole_say(core).is_err())
}
