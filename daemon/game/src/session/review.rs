//! A recorded game, which is stepped through or plays by itself.

use std::time::Duration;

use shakmaty::{Chess, Move};

use super::owners::{Core, Outcome};
use super::{games, moves};
use crate::logistics::Progress;
use crate::play::{Mode, Review};
use crate::wording::{GameMessage, Refusal, StartMessage};

/// How long the pieces stand between two moves.
const PAUSE: Duration = Duration::from_millis(1_500);

pub fn begin(core: &mut Core, start: Chess, line: Vec<Move>) -> Outcome {
    games::begin_at_once(core, start)?;
    core.play.begin_review(Review { line, is_running: false, opening: None });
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
        let name = review.opening.clone().ok_or(Refusal::LastPosition)?;
        core.say(StartMessage::OpeningShown(&name));
        return Ok(());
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
    core.play.take_over()?;
    core.say(GameMessage::TakenOver(core.play.game().turn()));
    Ok(())
}

/// When the next move is due.
pub fn deadline(core: &Core) -> Option<Duration> {
    let is_running = matches!(core.play.mode(), Mode::Review(Review { is_running: true, .. }));
    next_beat(core).filter(|_| is_running)
}

/// Whether an opening is playing by itself. Unlike a game, that is soon over, and so is waited for.
pub fn is_showing_opening(core: &Core) -> bool {
    deadline(core).is_some() && matches!(core.play.mode(), Mode::Review(Review { opening: Some(_), .. }))
}

/// When the pieces have stood for long enough for the next move of any line that is being shown.
pub fn next_beat(core: &Core) -> Option<Duration> {
    let is_free = core.table.progress() == Progress::AtRest && !core.table.is_feeling() && !core.dialogue.is_asleep();
    (is_free && !core.play.is_dictating()).then(|| core.dialogue.last_activity() + PAUSE)
}
