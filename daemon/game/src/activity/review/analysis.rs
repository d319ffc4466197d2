//! Having the engine go through a game, and saying what it has found. The board stays as it is meanwhile.

use std::sync::Arc;

use shakmaty::{ByColor, Chess, Color};

use crate::activity::{Context, Outcome};
use crate::coach::{Analysis, Puzzle, Report};
use crate::engine::Topic;
use crate::message::{Refusal, ReviewMessage};
use crate::rules::Game;
use crate::settings::Name;

/// It goes on for as long as the board shows `position`.
pub fn begin(topic: Topic, game: Game, position: &Chess, cx: &mut Context<'_>) -> Outcome {
    if game.played().is_empty() {
        return Err(Refusal::NothingToReview);
    }
    // A "no" from here on is about the review.
    cx.forget_heard_move();
    cx.prompts().withdraw(|question| !question.needs_an_answer());
    cx.engine().start_afresh();
    cx.study(topic, Analysis::of_game(game, 1), position);
    Ok(())
}

/// Ends a review, if one is being made.
pub fn cancel(cx: &mut Context<'_>) {
    if cx.engine().review().is_some() {
        cx.engine().call_off();
        cx.say(ReviewMessage::Cancelled);
    }
}

/// Each mistake comes back as a puzzle for whoever of the `players` made it.
pub fn finish(report: Report, players: Option<ByColor<Option<Name>>>, cx: &mut Context<'_>) {
    for (judged, players) in report.moments().into_iter().filter_map(|judged| Some((judged, players?))) {
        cx.progress(players[judged.mover()]).keep(Puzzle::from_mistake(judged, &report.game));
    }
    *cx.report() = Some(Arc::new(report));
    tell(cx);
}

/// The better moves are left for the player to find.
pub fn tell(cx: &mut Context<'_>) {
    let Some(report) = cx.report().clone() else { return };
    let moments = report.moments();
    let accuracy = [Color::White, Color::Black].map(|side| ReviewMessage::Accuracy(side, &report));
    let invitation = (!moments.is_empty()).then_some(ReviewMessage::Invitation);
    let summary = accuracy.into_iter().chain([ReviewMessage::Moments(moments.len())]);
    cx.recite(summary.chain(moments.into_iter().map(ReviewMessage::Moment)).chain(invitation));
}
