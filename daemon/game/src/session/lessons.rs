//! The review of a game: which one, and what is said of it.

use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::queries;
use crate::coach::{Analysis, Report};
use crate::io::{Effect, Filing};
use crate::play::{Study, Topic};
use crate::rules::Game;
use crate::wording::{Refusal, ReviewMessage};
use crate::words::Recorded;

pub fn request(core: &mut Core, which: Recorded) -> Outcome {
    core.play.require_coach()?;
    match (which, core.play.game_to_review()) {
        (Recorded::Latest, Some((topic, game))) => begin(core, topic, game)?,
        (Recorded::Latest, None) if core.play.report().is_some() => tell(core),
        _ => core.out.push(Effect::File(Filing::Recall(which))),
    }
    Ok(())
}

pub fn begin(core: &mut Core, topic: Topic, game: Game) -> Outcome {
    if game.played().is_empty() {
        return Err(Refusal::NothingToReview);
    }
    // A "no" from here on is about the review.
    core.dialogue.set_heard_move(None);
    core.dialogue.prompts_mut().withdraw(|question| !question.needs_an_answer());
    core.play.refresh_engine();
    core.play.pursue(Box::new(Study { topic, analysis: Analysis::of_game(game, 1) }), &mut core.out);
    Ok(())
}

/// Ends a review, if one is being made.
pub fn cancel(core: &mut Core) {
    if core.play.drop_study(Study::is_review) {
        core.say(ReviewMessage::Cancelled);
    }
}

pub fn finish(core: &mut Core, topic: Topic, report: Report) {
    core.play.keep_report(report, topic);
    tell(core);
}

/// The better moves are left for the player to find.
fn tell(core: &mut Core) {
    let Some(report) = core.play.report().cloned() else { return };
    let moments = report.moments();
    let accuracy = [Color::White, Color::Black].map(|side| ReviewMessage::Accuracy(side, &report));
    let invitation = (!moments.is_empty()).then_some(ReviewMessage::Invitation);
    let summary = accuracy.into_iter().chain([ReviewMessage::Moments(moments.len())]);
    queries::recite(core, summary.chain(moments.into_iter().map(ReviewMessage::Moment)).chain(invitation));
}
