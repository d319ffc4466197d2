//! Choosing a clock, before the first move.

use shakmaty::Color;

use super::Playing;
use crate::activity::{Context, Outcome};
use crate::clock::{Share, TimeControl};
use crate::command::{Command, Whose};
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

    /// The first share is for `whose`, as the player of `by` means that.
    pub(super) fn choose_unequal_clock(
        &mut self,
        whose: Whose,
        [white, black]: [Share; 2],
        by: Color,
        cx: &mut Context<'_>,
    ) -> Outcome {
        let control = TimeControl::Unequal { white, black };
        self.choose_clock(if whose.side(by) == Some(Color::White) { control } else { control.swapped() }, cx)?;
        self.times_chosen_as = matches!(whose, Whose::Mine | Whose::Theirs).then_some(by);
        Ok(())
    }

    /// Times that were given to "me" and "you" go with the speaker, if `moved` gives them another side before the first move.
    pub fn let_times_follow(&mut self, moved: impl FnOnce(Color) -> Color, cx: &mut Context<'_>) {
        let Some(before) = self.times_chosen_as.filter(|_| self.is_before_first_move()) else { return };
        if moved(before) != before {
            self.set_clock(self.time_control().swapped());
            self.times_chosen_as = Some(!before);
            cx.say(GameMessage::ClockSettled(self.time_control()));
        }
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
