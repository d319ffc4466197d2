//! The engine in a seat.

use shakmaty::Position;

use super::Playing;
use crate::activity::{Context, Maker};
use crate::engine::Decision;
use crate::io::EngineAnswer;
use crate::logistics::Progress;
use crate::message::EngineMessage;
use crate::people::Sitter;
use crate::prompt::{Prompt, Waiting};
use crate::rules::{Ending, Reason};

// In hundredths of a pawn.
/// The engine takes a draw when it stands this badly, or when the game is long and it stands no better than that.
const WORSE: i32 = -80;
const LEVEL: i32 = 25;
const LONG_GAME_MOVES: u32 = 30;

impl Playing {
    fn is_engines_move(&self, cx: &Context<'_>) -> bool {
        self.game.ending.is_none() && cx.people().seats().sitters[self.mover()] == Sitter::Engine
    }

    pub(super) fn keep_engine_busy(&mut self, waiting: Waiting, cx: &mut Context<'_>) {
        let table_can_follow = match cx.progress_of_table() {
            Progress::AtRest | Progress::Confirming => true,
            // Playing itself, it would run far ahead of the pieces.
            Progress::Moving => !cx.people().seats().are_unattended(),
            Progress::Behind => false,
        };
        let is_kept_for_the_server =
            self.is_before_first_move() && cx.prompts().all().any(|it| *it == Prompt::Searching);
        let is_due =
            self.is_engines_move(cx) && !is_kept_for_the_server && waiting == Waiting::ForAMove && table_can_follow;
        match cx.engine().decision() {
            Some(Decision::Move) if !is_due => cx.engine().call_off(),
            Some(Decision::DrawOffer) if self.game.ending.is_some() => cx.engine().call_off(),
            _ => {}
        }
        if is_due && !cx.engine().is_thinking() && !cx.engine().is_given_up() {
            cx.have_engine_decide(Decision::Move, &self.game, self.time_left());
        }
    }

    pub fn hear_engine(&mut self, decision: Decision, outcome: Result<EngineAnswer, String>, cx: &mut Context<'_>) {
        match (decision, outcome) {
            _ if self.game.ending.is_some() => {}
            (Decision::Move, Ok(answer)) if self.is_engines_move(cx) => {
                self.make_move(answer.chosen, Maker::Gantry, cx)
            }
            (Decision::Move, Ok(_)) => {}
            (Decision::Move, Err(cause)) => {
                cx.engine().note_failure();
                let is_given_up = cx.engine().is_given_up();
                cx.say(if is_given_up { EngineMessage::GivenUp(cause) } else { EngineMessage::Restarting(cause) });
            }
            (Decision::DrawOffer, Ok(answer))
                if answer.evaluation.score.is_some_and(|score| self.engine_takes_draw(score.lead(), cx)) =>
            {
                cx.say(EngineMessage::AcceptsDraw);
                self.end(Ending::without_winner(Reason::Agreement), cx);
            }
            (Decision::DrawOffer, Ok(_)) => cx.say(EngineMessage::DeclinesDraw),
            (Decision::DrawOffer, Err(cause)) => cx.say(EngineMessage::Failed(cause)),
        }
    }

    fn engine_takes_draw(&self, movers_score: i32, cx: &Context<'_>) -> bool {
        let own_score = if self.is_engines_move(cx) { movers_score } else { -movers_score };
        let is_long = self.game.position().fullmoves().get() > LONG_GAME_MOVES;
        cx.people().seats().has(Sitter::Engine) && own_score <= if is_long { LEVEL } else { WORSE }
    }
}
