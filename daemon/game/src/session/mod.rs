//! The state machine. Every way of playing ends up as an [`Input`] here, so each rule is written once.

mod commands;
mod gantry;
mod hearing;
mod io;
mod lights;
mod moves;
mod questions;
mod record;
mod view;

use std::time::Duration;

use gantry::Gantry;
pub use io::*;
use lights::Flash;
use questions::Question;
pub use record::{BadRecord, Record};
use shakmaty::{Chess, Move, Position};
pub use view::View;

use crate::logistics::{Goal, Layout, Porter};
use crate::rules::Game;
use crate::settings::{Choices, Settings};
use crate::wording::{self, Spelling};
use crate::words::grammar::Expectation;

/// What a command comes to.
type Answer = Result<(), Refusal>;

/// One board, its game and its dialogue.
pub struct Session {
    game: Game,
    /// The whole main line, while a game is being stepped through and not played.
    review: Option<Vec<Move>>,
    porter: Porter,
    gantry: Gantry,
    question: Option<Question>,
    flash: Option<Flash>,
    paused: bool,
    settings: Settings,
    spelling: Spelling,
    last_said: String,
    now: Duration,
    effects: Vec<Effect>,
}

impl Default for Session {
    /// A board whose pieces stand in the standard position.
    fn default() -> Self {
        Self::new(Game::default(), Porter::new(Layout::standard(), None))
    }
}

impl Session {
    fn new(game: Game, porter: Porter) -> Self {
        Self {
            game,
            review: None,
            porter,
            gantry: Gantry::default(),
            question: None,
            flash: None,
            paused: false,
            settings: Settings::default(),
            spelling: Spelling::default(),
            last_said: String::new(),
            now: Duration::ZERO,
            effects: Vec::new(),
        }
    }

    /// Applies the settings file.
    pub fn configure(&mut self, choices: Choices) {
        self.settings.configured = choices;
    }

    /// Takes one input at the time `now`, and returns all that follows from it, in order.
    pub fn handle(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        self.now = self.now.max(now);
        self.flash.take_if(|flash| flash.until <= now);
        if let Err(refusal) = self.dispatch(input) {
            self.refuse(refusal);
        }
        self.keep_gantry_busy();
        std::mem::take(&mut self.effects)
    }

    /// When [`Input::Tick`] is next due, if nothing else happens before.
    pub fn deadline(&self) -> Option<Duration> {
        self.flash.as_ref().map(|flash| flash.until)
    }

    /// What the microphone should listen for.
    pub fn expectation(&self) -> Expectation {
        Expectation {
            position: self.game.position().clone(),
            choosing: self.question.as_ref().is_some_and(|question| !question.offers().is_empty()),
            asking: self.question.is_some() || self.gantry.is_halted(),
            reviewing: self.review.is_some(),
            moving: self.gantry.is_working(),
        }
    }

    fn dispatch(&mut self, input: Input) -> Answer {
        match input {
            Input::Start => self.welcome(),
            Input::Typed(line) => self.obey(commands::understand(&line)?, None)?,
            Input::Move(line) => self.move_without_asking(&line)?,
            Input::Heard { by, heard } => self.hear(by, heard)?,
            Input::Begin(start) => self.begin(start)?,
            Input::Assume(start) => self.assume(start)?,
            Input::Review { start, moves } => {
                self.begin(start)?;
                self.review = Some(moves);
            }
            Input::Board(event) => self.follow_board(event),
            Input::Notice(text) => self.say(Importance::Essential, text),
            Input::Tick => {}
        }
        Ok(())
    }

    fn welcome(&mut self) {
        let turn = self.whose_move();
        let state = if self.game.is_under_way() { "Your game goes on. " } else { "" };
        self.say(Importance::Reply, format!("Welcome to CyberChess. {state}{turn}"));
        self.aim_for_position();
    }

    /// Starts a game from `start`, and has the gantry set it up.
    fn begin(&mut self, start: Chess) -> Answer {
        let board = start.board();
        self.porter.layout.can_show(board).map_err(Refusal::shortage)?;
        self.game = Game::starting_at(start);
        (self.review, self.question, self.flash, self.paused) = (None, None, None, false);
        self.say(Importance::Reply, format!("New game. {}", self.whose_move()));
        self.aim_for_position();
        self.gantry.resume();
        self.end_if_forced();
        Ok(())
    }

    /// Starts a game from `start`, taking it that the pieces already stand so.
    fn assume(&mut self, start: Chess) -> Answer {
        if self.porter.under_way().is_some() {
            return Err(Refusal::not_now("A piece is being carried. Wait until it has arrived."));
        }
        self.porter.layout = Layout::showing(start.board()).map_err(Refusal::shortage)?;
        self.begin(start)
    }

    fn aim_for_position(&mut self) {
        self.porter.aim_for(Goal { board: self.game.position().board().clone(), by: None });
    }

    fn whose_move(&self) -> String {
        match self.game.ending {
            Some(ending) => format!("{} Say \"new game\" to play again.", wording::ending(ending)),
            None => format!("{} to move.", wording::side(self.game.position().turn())),
        }
    }

    fn say(&mut self, importance: Importance, text: impl Into<String>) {
        let text = text.into();
        // "Repeat" gives all that one input led to: a move together with its "check".
        if self.effects.iter().any(|effect| matches!(effect, Effect::Say(_))) {
            self.last_said = format!("{} {text}", self.last_said);
        } else {
            self.last_said.clone_from(&text);
        }
        self.effects.push(Effect::Say(Line { text, importance }));
    }

    fn refuse(&mut self, refusal: Refusal) {
        if refusal.kind == RefusalKind::Illegal {
            self.flash_refusal(&refusal.squares);
        }
        self.effects.push(Effect::Refused(refusal.clone()));
        self.say(Importance::Reply, refusal.reason);
    }
}
