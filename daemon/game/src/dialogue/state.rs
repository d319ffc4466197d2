use std::time::Duration;

use itertools::Itertools;
use shakmaty::{Chess, Color};

use super::gloves::Gloves;
use super::prompts::Prompts;
use super::recital::Recital;
use super::unfinished::Unfinished;
use super::{Chooser, Flash, Menu};
use crate::command::Command;
use crate::io::Outbox;
use crate::message::{GameMessage, Importance, Message};
use crate::prompt::{Choice, Entry, Prompt, Question, Waiting};
use crate::rules::Turn;
use crate::words::Awaited;

/// A move that came from the microphone, and so may have been misheard.
#[derive(Clone, Copy)]
pub struct HeardMove {
    pub mover: Color,
    /// How many plies the game had with it.
    pub plies: usize,
    pub at: Duration,
}

impl HeardMove {
    /// Whether a bare "no" is about it. Later that is more likely to be talk.
    pub fn is_recent(self, now: Duration) -> bool {
        now <= self.at + Duration::from_secs(10)
    }
}

#[derive(Clone, Default)]
pub struct Dialogue {
    prompts: Prompts,
    /// Whether this step is to end by saying how things stand.
    owes_recap: bool,
    /// Whether the players have been told that they can still name a clock.
    offers_clock: bool,

    heard_move: Option<HeardMove>,
    recital: Option<Recital>,
    pub(super) unfinished: Option<Unfinished>,

    menu: Option<Menu>,
    gloves: Gloves,
    flash: Option<(Flash, Duration)>,

    /// Whether it has been told to stop listening.
    pub is_deaf: bool,
    is_asleep: bool,
    last_activity: Duration,
    last_said: String,
    caption: String,
}

/// What it waits for.
impl Dialogue {
    pub fn prompts(&self) -> &Prompts {
        &self.prompts
    }

    pub fn prompts_mut(&mut self) -> &mut Prompts {
        &mut self.prompts
    }

    pub fn ask(&mut self, question: Question) {
        self.prompts.ask(question);
    }

    pub fn waiting(&self) -> Waiting {
        if self.is_asleep {
            Waiting::ToWake
        } else if self.prompts.questions().any(Question::holds_play) {
            Waiting::ToStart
        } else if self.prompts.all().any(|prompt| *prompt != Prompt::Searching) {
            Waiting::ForAnAnswer
        } else {
            Waiting::ForAMove
        }
    }

    /// The answers to pick from. There are none if it waits only for a move.
    pub fn choices(&self) -> Vec<Choice> {
        if self.is_asleep {
            return vec![Choice::Plain(Command::Wake)];
        }
        self.prompts.open().map(Prompt::choices).unwrap_or_default()
    }

    /// What the recogniser must listen for. "Done" counts even behind a question.
    pub fn awaited(&self) -> Vec<Awaited> {
        let clock = self.offers_clock.then_some(Awaited::Clock);
        self.prompts.all().map(Prompt::awaited).chain(clock).dedup().collect()
    }

    pub fn offer_clock(&mut self, out: &mut Outbox) {
        self.offers_clock = true;
        out.say(GameMessage::ClockSkipped);
    }

    /// Drops all that was about the position before.
    pub fn leave_position(&mut self) {
        self.prompts.withdraw(|question| !question.is_invitation());
        self.offers_clock = false;
        self.recital = None;
        self.unfinished = None;
        self.gloves.held = None;
        self.flash = None;
    }

    /// Has this step end with the open prompt, or else with whose move it is.
    pub fn recap(&mut self) {
        self.owes_recap = true;
        self.prompts.repeat();
    }

    /// Takes in what the game and the table need, and says what the board now waits for, if that is news.
    pub fn advance(&mut self, needs: Vec<Prompt>, turn: Turn, out: &mut Outbox) {
        self.prompts.set_needs(needs, out);
        let owes_recap = std::mem::take(&mut self.owes_recap);
        if self.is_asleep {
            return;
        }
        self.prompts.announce(out);
        if owes_recap && self.waiting() == Waiting::ForAMove {
            out.say(GameMessage::Turn(turn));
        }
    }

    /// When the open question next needs a step.
    pub fn question_deadline(&self) -> Option<Duration> {
        self.prompts.deadline().filter(|_| !self.is_asleep)
    }
}

/// What may be taken back or taken up.
impl Dialogue {
    pub fn heard_move(&self) -> Option<HeardMove> {
        self.heard_move
    }

    pub fn set_heard_move(&mut self, heard: Option<HeardMove>) {
        self.heard_move = heard;
    }

    /// Gives a long answer, which can be broken off after any part.
    pub fn recite<M: Message>(&mut self, parts: impl IntoIterator<Item = M>, out: &mut Outbox) {
        let parts = parts.into_iter().map(|part| out.words(&part)).collect();
        self.recital.insert(Recital::new(parts)).say_more(out);
    }

    /// Whether a long answer has been given in this position, and so may be sounding.
    pub fn is_reciting(&self) -> bool {
        self.recital.is_some()
    }

    pub fn break_off(&mut self, line: &str) {
        if let Some(recital) = &mut self.recital {
            recital.break_off(line);
        }
    }

    /// Goes on with a long answer. Returns whether any of it was left.
    pub fn recite_more(&mut self, out: &mut Outbox) -> bool {
        self.recital.as_mut().filter(|recital| recital.has_more()).map(|recital| recital.say_more(out)).is_some()
    }
}

/// Menus, cursors and lights.
impl Dialogue {
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// Opens a menu, or keeps it open. Someone is on the way to an answer, so the question waits.
    pub fn show_menu(&mut self, menu: Menu, now: Duration) {
        self.menu = Some(menu);
        self.prompts.renew_patience(now);
    }

    /// A menu that lasts for as long as the position and the open prompt do.
    pub fn make_menu(&self, entries: Vec<Entry>, chooser: Chooser, position: &Chess) -> Menu {
        Menu::new(entries, chooser, position.clone(), self.choices())
    }

    pub fn close_menu(&mut self) -> Option<Menu> {
        self.menu.take()
    }

    /// Nobody must choose from a list that has been overtaken.
    pub fn close_stale_menu(&mut self, position: &Chess) {
        if self.menu.as_ref().is_some_and(|menu| !menu.is_for(position, &self.choices())) {
            self.menu = None;
        }
    }

    pub fn scan_deadline(&self) -> Option<Duration> {
        Some(self.menu.as_ref()?.sweep()?.until)
    }

    pub fn gloves(&self) -> &Gloves {
        &self.gloves
    }

    pub fn gloves_mut(&mut self) -> &mut Gloves {
        &mut self.gloves
    }

    pub fn flash(&mut self, flash: Flash, now: Duration) {
        let until = now + flash.duration();
        self.flash = Some((flash, until));
    }

    pub fn flashing(&self) -> Option<&Flash> {
        self.flash.as_ref().map(|(flash, _)| flash)
    }

    pub fn flash_deadline(&self) -> Option<Duration> {
        self.flash.as_ref().map(|(_, until)| *until)
    }

    pub fn end_flash(&mut self) {
        self.flash = None;
    }
}

/// Sleep, and what has been said.
impl Dialogue {
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// Only the questions without which play cannot start are kept for later.
    pub fn fall_asleep(&mut self, now: Duration) {
        self.is_asleep = true;
        self.unfinished = None;
        self.prompts.withdraw(|question| !question.holds_play());
        self.flash(Flash::Farewell, now);
    }

    pub fn wake(&mut self) {
        self.is_asleep = false;
        self.prompts.repeat();
        self.flash = None;
    }

    pub fn last_activity(&self) -> Duration {
        self.last_activity
    }

    pub fn note_activity(&mut self, now: Duration) {
        self.last_activity = now;
    }

    /// All that one input last led to, such as a move together with its "check". Words in passing are left out.
    pub fn last_said(&self) -> &str {
        &self.last_said
    }

    /// The same with the open prompt, unless words in passing have come since: the countdown, or what a menu offers.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Takes note of what this step has said.
    pub fn remember(&mut self, out: &Outbox) {
        let lasting = out.lines().filter(|line| line.importance != Importance::Urgent).map(|line| &line.text).join(" ");
        if out.is_afterthought() {
            self.last_said = format!("{} {lasting}", self.last_said).trim_start().into();
        } else if !lasting.is_empty() {
            self.last_said = lasting;
        }
        match out.lines().last() {
            Some(line) if line.importance == Importance::Urgent => self.caption.clone_from(&line.text),
            Some(_) => {
                // Its buttons are on the screen, so what they answer must be too.
                let prompt = self.prompts.open().filter(|prompt| !self.is_asleep && prompt.name().is_some());
                let unsaid = prompt.map(|prompt| out.words(prompt)).filter(|words| !self.last_said.contains(words));
                self.caption = [self.last_said.clone()].into_iter().chain(unsaid).join(" ");
            }
            None => {}
        }
    }
}
