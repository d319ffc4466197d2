//! Putting a misheard move right. Until the opponent has replied, that needs nobody's consent.

use std::time::Duration;

use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::{moves, opponents};
use crate::play::{Speaker, Topic};
use crate::rules::{MoveRequest, Resolution};
use crate::wording::{GameMessage, Refusal};

/// For so long after a move, a bare "no" is about it. Later it is more likely to be talk.
const TIME_FOR_NO: Duration = Duration::from_secs(10);

/// The side whose move was heard last, if the speaker may speak for it, and how many plies have come since.
fn heard_move(core: &Core, speaker: Speaker) -> Option<(Color, usize)> {
    let heard = core.dialogue.heard_move().filter(|heard| core.play.seats().may_speak_for(speaker, heard.mover))?;
    Some((heard.mover, core.play.game().played().len().checked_sub(heard.plies)?))
}

/// Whether a "no" that answers no question objects to a move.
pub fn is_objection(core: &Core, speaker: Speaker) -> bool {
    let is_recent = core.dialogue.heard_move().is_some_and(|heard| core.now() <= heard.at + TIME_FOR_NO);
    is_recent && heard_move(core, speaker).is_some()
}

fn may_undo(core: &Core, speaker: Speaker) -> bool {
    matches!(heard_move(core, speaker), Some((_, 0))) && core.play.online().is_none()
}

pub fn object(core: &mut Core, speaker: Speaker) -> Outcome {
    if core.play.online().is_some() {
        return Err(Refusal::AlreadySent);
    }
    if core.play.drop_study(|study| matches!(study.topic, Topic::Caution(_))) {
        core.say(GameMessage::AskAgain);
        return Ok(());
    }
    if !may_undo(core, speaker) {
        return opponents::ask_to_take_back(core, speaker, 1);
    }
    undo(core);
    core.say(GameMessage::AskAgain);
    Ok(())
}

fn undo(core: &mut Core) {
    core.table.cut_short(&mut core.out);
    moves::take_back(core, 1);
}

/// "No, d4": in the place of the move that was just heard if it could be, and else as the next move.
pub fn replace_move(core: &mut Core, request: MoveRequest, speaker: Speaker) -> Outcome {
    let before = core.play.game().position_before(1).filter(|_| may_undo(core, speaker));
    let meant = match before.map(|before| request.resolve(before)) {
        Some(Resolution::Legal(chosen)) => vec![chosen],
        Some(Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves)) => moves,
        Some(Resolution::Illegal(_)) | None => return correct_late(core, request, speaker),
    };
    let may_be_the_reply = !matches!(request.resolve(core.play.position()), Resolution::Illegal(_));
    undo(core);
    if may_be_the_reply {
        moves::offer(core, meant.into_iter().take(2).collect());
        return Ok(());
    }
    moves::request(core, request, speaker)
}

/// A correction that cannot be made at once is not played on top of the move that it objects to.
fn correct_late(core: &mut Core, request: MoveRequest, speaker: Speaker) -> Outcome {
    let has_been_answered = core.play.seats().side_of(speaker) == Some(core.play.mover());
    let before = core.play.game().position_before(if has_been_answered { 2 } else { 1 });
    let Some(before) = before.filter(|_| core.dialogue.prompts().open_question().is_none()) else {
        return moves::request(core, request, speaker);
    };
    if matches!(request.resolve(before), Resolution::Illegal(_)) || core.play.online().is_some() {
        return moves::request_in_doubt(core, request, speaker);
    }
    opponents::ask_to_take_back(core, speaker, 1)
}
