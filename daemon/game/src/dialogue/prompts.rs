//! The one open prompt, and those that wait behind it.
//!
//! An answer is always to the last thing that was asked. So what a player or the table brings up goes in front, and
//! the prompt that it interrupts is put again afterwards. What comes from Lichess waits for its turn.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::time::Duration;

use shakmaty::{Chess, Move};

use crate::clock::TimeControl;
use crate::io::{Effect, Outbox};
use crate::prompt::{ClockQuestion, Prompt, Question, ServerQuestion};
use crate::rules::{MoveRequest, Resolution};

/// How long a question waits before it is repeated, and again before it counts as declined.
const PATIENCE: Duration = Duration::from_secs(20);
/// Strangers can send any number of challenges.
const MOST_INVITATIONS: usize = 8;

#[derive(Clone, Copy, Default)]
enum Patience {
    #[default]
    Endless,
    UntilRepeating(Duration),
    UntilLapsing(Duration),
}

#[derive(Clone, Default)]
pub struct Prompts {
    /// The first is the open one.
    line: VecDeque<Prompt>,
    /// The open prompt as the players know it. If that is not the first in line, the first has yet to be said.
    said: Option<Prompt>,
    /// Whether the first has been asked in this very step, and so is the reply to what a player has said.
    is_fresh: bool,
    patience: Patience,
}

impl Prompts {
    pub fn open(&self) -> Option<&Prompt> {
        self.line.front()
    }

    pub fn open_question(&self) -> Option<&Question> {
        self.open()?.question()
    }

    pub fn all(&self) -> impl Iterator<Item = &Prompt> {
        self.line.iter()
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.all().filter_map(Prompt::question)
    }

    pub fn clock_question(&self) -> Option<ClockQuestion> {
        self.questions().find_map(|question| if let Question::Clock(step) = question { Some(*step) } else { None })
    }

    /// Ends the questions about the clock. Returns what they had come to, if they were being asked.
    pub fn close_clock_questions(&mut self) -> Option<TimeControl> {
        let chosen = self.clock_question()?.chosen_so_far();
        self.withdraw(|question| matches!(question, Question::Clock(_)));
        Some(chosen)
    }

    /// Those of the open question's offers that some words single out.
    pub fn offers_fitting(&self, request: MoveRequest, position: &Chess) -> Vec<Move> {
        let offers = self.open_question().map_or(&[][..], Question::offers);
        // A move that can be made as it is said is no mere description of another.
        let is_another_move = matches!(request.resolve(position), Resolution::Legal(own) if !offers.contains(&own));
        if is_another_move { Vec::new() } else { request.among(offers, position) }
    }

    /// Asks at once. It withdraws what the players were asked before, unless that needs an answer.
    pub fn ask(&mut self, question: Question) {
        self.withdraw(|earlier| !earlier.needs_an_answer() || discriminant(earlier) == discriminant(&question));
        self.line.push_front(Prompt::Question(question));
        self.said = None;
        self.is_fresh = true;
    }

    /// Asks once no other answer is expected.
    pub fn ask_in_turn(&mut self, question: ServerQuestion) {
        let question = Question::Server(question);
        let is_one_too_many = self.questions().filter(|earlier| earlier.is_invitation()).count() >= MOST_INVITATIONS;
        if (question.is_invitation() && is_one_too_many) || self.questions().any(|earlier| *earlier == question) {
            return;
        }
        let place = self.line.iter().rposition(Prompt::expects_an_answer).map_or(0, |last| last + 1);
        self.line.insert(place, Prompt::Question(question));
    }

    /// Closes the open question, which has been answered.
    pub fn close(&mut self) {
        self.line.pop_front_if(|open| open.question().is_some());
    }

    /// Takes some questions back. Returns whether the players were waiting to answer one of them.
    pub fn withdraw(&mut self, is_obsolete: impl Fn(&Question) -> bool) -> bool {
        let was_open = self.open_question().is_some_and(&is_obsolete);
        self.line.retain(|prompt| !prompt.question().is_some_and(&is_obsolete));
        was_open
    }

    /// Makes `needs` the prompts that last as long as their cause. Of those that are new, the last comes first.
    pub fn set_needs(&mut self, needs: Vec<Prompt>, out: &mut Outbox) {
        self.line.retain(|prompt| prompt.question().is_some() || needs.contains(prompt));
        let is_asking = self.open_question().is_some();
        let has_fresh_question = std::mem::take(&mut self.is_fresh) && is_asking;
        for need in needs {
            if self.line.contains(&need) {
                continue;
            }
            if is_asking && matches!(need, Prompt::Halt(_)) {
                // A halt is told at once, but is in no hurry to be lifted.
                out.say(need.clone());
                self.line.push_back(need);
                self.repeat();
            } else if need == Prompt::Paused {
                // It comes back with each waking, and must not hide what the board was waiting for before.
                self.line.push_back(need);
            } else {
                self.line.insert(usize::from(has_fresh_question), need);
            }
        }
    }

    /// Has the open prompt said again.
    pub fn repeat(&mut self) {
        self.said = None;
    }

    /// Says the open prompt, unless the players know of it.
    pub fn announce(&mut self, out: &mut Outbox) {
        if self.open() == self.said.as_ref() {
            return;
        }
        self.said = self.open().cloned();
        self.patience = Patience::UntilRepeating(out.now + PATIENCE);
        self.say_open(out);
    }

    fn say_open(&self, out: &mut Outbox) {
        // The link to the server tells of a search itself.
        if let Some(prompt) = self.open().filter(|prompt| **prompt != Prompt::Searching) {
            out.say(prompt.clone());
            out.push(Effect::Asked(prompt.clone()));
        }
    }

    /// When patience with the open question runs out.
    pub fn deadline(&self) -> Option<Duration> {
        let is_waiting = self.open_question().is_some() && self.open() == self.said.as_ref();
        match self.patience {
            Patience::UntilRepeating(time) | Patience::UntilLapsing(time) if is_waiting => Some(time),
            _ => None,
        }
    }

    pub fn renew_patience(&mut self, now: Duration) {
        if let Patience::UntilRepeating(time) | Patience::UntilLapsing(time) = &mut self.patience {
            *time = now + PATIENCE;
        }
    }

    /// Repeats the open question. The second time, it returns the question instead, to be taken as declined.
    pub fn press(&mut self, out: &mut Outbox) -> Option<Question> {
        if let Patience::UntilRepeating(_) = self.patience {
            self.patience = Patience::UntilLapsing(out.now + PATIENCE);
            self.say_open(out);
            return None;
        }
        self.patience = Patience::Endless;
        self.open_question().filter(|question| question.lapses()).cloned()
    }
}
