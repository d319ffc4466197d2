//! A recorded game, which is stepped through or plays by itself.

use std::time::Duration;

use shakmaty::{Chess, Move};

use super::owners::{Core, Outcome};
use super::{games, moves};
use crate::logistics::Progress;
use crate::play::{Mode, Review};
use crate::wording::{GameMessage, Refusal};

/// How long the pieces stand between two moves.
const PAUSE: Duration = Duration::from_millis(1_500);

pub fn begin(core: &mut Core, start: Chess, line: Vec<Move>) -> Outcome {
    games::begin_at_once(core, start)?;
    core.play.begin_review(line);
    Ok(())
}

pub fn run(core: &mut Core) -> Outcome {
    core.play.review()?.is_running = true;
    core.say(GameMessage::ReviewRuns);
    Ok(())
}

pub fn pause(core: &mut Core) -> Outcome {
    core.play.review()?.is_running = false;
    core.say(GameMessage::ReviewPaused);
    Ok(())
}

pub fn step_forward(core: &mut Core) -> Outcome {
    let ply = core.play.game().played().len();
    let review = core.play.review()?;
    let Some(&next) = review.line.get(ply) else {
        review.is_running = false;
        return Err(Refusal::LastPosition);
    };
    moves::accept(core, next)
}

pub fn step_back(core: &mut Core) -> Outcome {
    core.play.review()?.is_running = false;
    if core.play.game().played().is_empty() {
        return Err(Refusal::FirstPosition);
    }
    moves::take_back(core, 1);
    Ok(())
}

pub fn play_from_here(core: &mut Core) -> Outcome {
    core.play.leave_review()?;
    core.say(GameMessage::TakenOver(core.play.game().turn()));
    Ok(())
}

/// When the next move is due.
pub fn deadline(core: &Core) -> Option<Duration> {
    let is_running = matches!(core.play.mode(), Mode::Review(Review { is_running: true, .. }));
    let is_free = core.table.progress() == Progress::AtRest && !core.table.is_feeling() && !core.dialogue.is_asleep();
    (is_running && is_free).then(|| core.dialogue.last_activity() + PAUSE)
}
