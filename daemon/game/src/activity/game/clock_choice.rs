//! Choosing a clock, before the first move.

use super::Playing;
use crate::activity::{Context, Outcome};
use crate::clock::TimeControl;
use crate::command::Command;
use crate::dialogue::{ClockStep, within_limits};
use crate::message::{GameMessage, Refusal};
use crate::prompt::{ClockQuestion, Question};

impl Playing {
    /// Starts the game, after asking about its clock unless that is known.
    pub fn settle_clock(&mut self, known: Option<TimeControl>, cx: &mut Context<'_>) {
        match known {
            Some(control) => self.start(control, cx),
            None => {
                let mentions_computer = cx.people().seats().lone_person().is_none();
                cx.ask(Question::Clock(ClockQuestion::Kind { mentions_computer }));
            }
        }
    }

    fn require_time_to_choose(&self) -> Outcome {
        self.require_offline()?;
        if self.is_before_first_move() { Ok(()) } else { Err(Refusal::TooLateForAClock) }
    }

    pub(super) fn choose_clock(&mut self, control: TimeControl, cx: &mut Context<'_>) -> Outcome {
        self.require_time_to_choose()?;
        match (cx.prompts().clock_question(), within_limits(control)?) {
            // Here "none" is the answer about the extra time.
            (Some(step @ ClockQuestion::Bonus { .. }), TimeControl::None) => self.start(step.chosen_so_far(), cx),
            _ => self.start(control, cx),
        }
        Ok(())
    }

    /// Words about a clock that nobody has asked for: "ten minutes", or "per move".
    pub(super) fn bring_up_clock(&mut self, words: Command, cx: &mut Context<'_>) -> Outcome {
        self.require_time_to_choose()?;
        match (ClockQuestion::Kind { mentions_computer: false }).answer(words)? {
            ClockStep::Ask(step @ ClockQuestion::Bonus { .. }) => self.start(step.chosen_so_far(), cx),
            step => self.take_clock_step(step, cx),
        }
        Ok(())
    }

    pub(super) fn take_clock_step(&mut self, step: ClockStep, cx: &mut Context<'_>) {
        match step {
            ClockStep::Ask(next) => cx.ask(Question::Clock(next)),
            ClockStep::Chosen(control) => self.start(control, cx),
        }
    }

    /// Starts without the rest of the answers. What has been chosen holds, and if nothing has, it says so.
    pub fn skip_clock_questions(&mut self, cx: &mut Context<'_>) {
        let Some(control) = cx.prompts().close_clock_questions() else { return };
        self.start(control, cx);
        match control {
            TimeControl::None if cx.people().seats().is_person(self.mover()) => cx.offer_clock(),
            // The engine is about to make the first move.
            TimeControl::None => cx.say(GameMessage::ClockSettled(control)),
            _ => {}
        }
    }
}
