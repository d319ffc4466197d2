//! The state machine. Every way of playing ends up as an [`Input`] here, so each rule is written once.

mod answers;
mod commands;
mod engine;
mod filing;
mod gantry;
mod gloves;
mod hand_moves;
mod hearing;
mod io;
mod lights;
mod menu;
mod moves;
mod online;
mod opening;
mod preferences;
mod queries;
mod questions;
mod record;
mod remedies;
mod replies;
mod review;
mod scanning;
mod seats;
mod sleep;
mod timing;
mod trouble;
mod view;
mod watch;

use std::time::Duration;

use engine::Engine;
pub use engine::{Query, Thought};
pub use filing::{Filed, Filing, MOST_SLOTS, Purpose};
use gantry::Gantry;
use gloves::Gloves;
pub use io::*;
use lights::Flash;
use menu::Menu;
use online::Online;
use questions::Open;
pub use record::Record;
use review::Review;
use shakmaty::Position;
use timing::Timing;
use trouble::Trouble;
pub use view::View;
use watch::Watch;

use crate::logistics::{Goal, Layout, Porter};
use crate::rules::Game;
use crate::settings::{Choices, Delivery, Settings};
use crate::wording::{self, Spelling};

/// What a command comes to.
type Answer = Result<(), Refusal>;

/// One board, its game and its dialogue.
pub struct Session {
    game: Game,
    /// Set while a game is being shown and not played.
    review: Option<Review>,
    engine: Engine,
    online: Online,
    timing: Timing,
    /// Where this game has been saved, and its number in the archive.
    slot: Option<u32>,
    archived_as: Option<u32>,
    /// Whether the lights have yet to start the game.
    starting: bool,

    porter: Porter,
    gantry: Gantry,
    watch: Watch,
    trouble: Option<Trouble>,

    open: Option<Open>,
    menu: Option<Menu>,
    gloves: Gloves,
    flash: Option<Flash>,
    asleep: bool,
    last_activity: Duration,
    last_said: String,

    settings: Settings,
    may_power_off: bool,
    now: Duration,
    effects: Vec<Effect>,
}

impl Default for Session {
    /// A board that has never been used. A simulated one has its pieces in the standard position.
    fn default() -> Self {
        let mut session = Self::new(Game::default(), Porter::new(Layout::standard(), None));
        session.watch.first_start = true;
        session
    }
}

impl Session {
    fn new(game: Game, porter: Porter) -> Self {
        Self {
            game,
            review: None,
            engine: Engine::default(),
            online: Online::default(),
            timing: Timing::default(),
            slot: None,
            archived_as: None,
            starting: false,
            porter,
            gantry: Gantry::default(),
            watch: Watch::default(),
            trouble: None,
            open: None,
            menu: None,
            gloves: Gloves::default(),
            flash: None,
            asleep: false,
            last_activity: Duration::ZERO,
            last_said: String::new(),
            settings: Settings::default(),
            may_power_off: false,
            now: Duration::ZERO,
            effects: Vec::new(),
        }
    }

    /// A board whose record has been lost, so that nothing is known of its pieces.
    pub fn without_record() -> Self {
        Self::new(Game::default(), Porter::new(Layout::EMPTY, None))
    }

    /// Applies the settings file.
    pub fn configure(&mut self, choices: Choices, may_power_off: bool) {
        (self.settings.configured, self.may_power_off) = (choices, may_power_off);
    }

    /// Takes one input at the time `now`, and returns all that follows from it, in order.
    pub fn handle(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        self.let_time_pass(now);
        if let Err(refusal) = self.dispatch(input) {
            self.refuse(refusal);
        }
        self.watch_table();
        self.keep_gantry_busy();
        self.start_when_ready();
        self.keep_engine_busy();
        self.keep_server_posted();
        self.switch_clock();
        self.close_stale_menu();
        std::mem::take(&mut self.effects)
    }

    /// When [`Input::Tick`] is next due, if nothing else happens before.
    pub fn deadline(&self) -> Option<Duration> {
        let flash = self.flash.as_ref().map(|flash| flash.until);
        [
            flash,
            self.clock_deadline(),
            self.watch_deadline(),
            self.question_deadline(),
            self.scan_deadline(),
            self.bedtime(),
            self.review_deadline(),
            self.claim_deadline(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// How the voice is to sound.
    pub fn delivery(&self) -> Delivery {
        self.settings.delivery()
    }

    /// What is due comes before the input, so that a move after the flag's fall is too late.
    fn let_time_pass(&mut self, now: Duration) {
        let span = now.saturating_sub(self.now);
        self.now += span;
        if self.timing.running.is_some() || self.gantry.is_working() {
            self.last_activity = self.now;
        }
        self.flash.take_if(|flash| flash.until <= now);
        self.run_clock(span);
        self.watch_table();
        self.close_stale_menu();
        if self.scan_deadline().is_some_and(|due| due <= now) {
            self.scan_on();
        }
        if self.question_deadline().is_some_and(|due| due <= now) {
            self.press_for_answer();
        }
        if self.review_deadline().is_some_and(|due| due <= now) {
            self.step_forward().unwrap_or_else(|end| self.reply(end.reason));
        }
        if self.bedtime().is_some_and(|bedtime| bedtime <= now) {
            self.fall_asleep("Nothing has happened for a while, so I am going to sleep.");
        }
    }

    fn dispatch(&mut self, input: Input) -> Answer {
        if input.is_from_a_client() {
            self.last_activity = self.now;
        }
        match input {
            Input::Start => self.welcome(),
            Input::ShutDown => self.bid_farewell("Goodbye."),
            Input::Typed(line) => self.obey(commands::understand(&line)?, None)?,
            Input::TypedAt { fen, side, line } => self.obey_from_afar(&fen, side, commands::understand(&line)?)?,
            Input::Switch => self.follow_switch()?,
            Input::Glove(side, gesture) => self.follow_glove(side, gesture)?,
            Input::WhistleBand(band) => self.settings.spoken.whistle_hz = Some(band),
            Input::Command(command) => self.obey(command, None)?,
            Input::Move(line) => self.move_without_asking(&line)?,
            Input::Heard { by, heard } => self.hear(by, heard)?,
            Input::Begin(start) => self.begin_at_once(start)?,
            Input::Assume(start) => self.assume(start)?,
            Input::Review { start, moves } => {
                self.begin_at_once(start)?;
                (self.review, self.starting) = (Some(Review { line: moves, is_running: false }), false);
            }
            Input::Save(slot) => self.save(slot, true)?,
            Input::Load(slot) => self.load(slot)?,
            Input::Filed(outcome) => self.follow_filing(outcome)?,
            Input::Thought(id, outcome) => self.follow_thought(id, outcome),
            Input::Wish(wish) => self.go_online(wish)?,
            Input::News(news) => self.follow_news(news)?,
            Input::Board(event) => self.follow_board(event),
            Input::Notice(text) => self.say(Importance::Essential, text),
            Input::Tick => {}
        }
        Ok(())
    }

    fn aim_for_position(&mut self) {
        self.gloves.held = None;
        self.porter.aim_for(Goal { board: self.game.position().board().clone(), by: None });
    }

    fn spelling(&self) -> Spelling {
        self.settings.spelling()
    }

    fn whose_move(&self) -> String {
        match self.game.ending {
            Some(ending) => format!("{} Say \"new game\" to play again.", wording::ending(ending)),
            None => format!("{} to move.", wording::side(self.game.position().turn())),
        }
    }

    fn reply(&mut self, text: impl Into<String>) {
        self.say(Importance::Reply, text);
    }

    fn say(&mut self, importance: Importance, text: impl Into<String>) {
        let text = text.into();
        // "Repeat" gives all that one input led to: a move together with its "check".
        let is_sequel = self.effects.iter().any(|effect| matches!(effect, Effect::Say(_)));
        match importance {
            Importance::Urgent => {}
            _ if is_sequel => self.last_said = format!("{} {text}", self.last_said),
            _ => self.last_said.clone_from(&text),
        }
        self.effects.push(Effect::Say(Line { text, importance }));
    }

    fn refuse(&mut self, refusal: Refusal) {
        if refusal.kind == RefusalKind::Illegal {
            self.flash_refusal(&refusal.squares);
        }
        self.effects.push(Effect::Refused(refusal.clone()));
        self.reply(refusal.reason);
    }
}
