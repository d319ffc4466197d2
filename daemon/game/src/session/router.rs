//! The session as its runner sees it.

use std::time::Duration;

use cyberchess_table::Scene;
use jiff::civil::Date;
use shakmaty::Color;

use super::owners::Core;
use super::{Record, View, calls, hands, hearing, library, lights, news, timers};
use crate::activity::{Pace, Stack};
use crate::coach::Openings;
use crate::io::{Effect, Input};
use crate::people::{People, Roster};
use crate::rules;
use crate::saved::BadRecord;
use crate::settings::{Choices, Delivery};
use crate::shelf::Shelf;
use crate::table::Table;
use crate::words::Expectation;

/// One board, its game and its dialogue.
pub struct Session(Core);

impl Default for Session {
    /// A board that has never been used. A simulated one has its pieces in the standard position.
    fn default() -> Self {
        Self::with(Table::unseen())
    }
}

impl Session {
    fn with(table: Table) -> Self {
        Self(Core::new(Stack::default(), People::default(), table, Shelf::with(Vec::new())))
    }

    /// A board whose record has been lost, so that nothing is known of its pieces.
    pub fn without_record() -> Self {
        Self::with(Table::unknown())
    }

    /// The session that made `record`.
    pub fn restore(record: Record) -> Result<Self, BadRecord> {
        record.restore().map(Self)
    }

    /// Applies the settings file.
    pub fn configure(&mut self, choices: Choices, may_power_off: bool) {
        self.0.people.configure(choices);
        self.0.may_power_off = may_power_off;
    }

    /// Gives it what the ids of games are drawn from. No two runs on one library may have the same.
    pub fn seed(&mut self, seed: u64) {
        self.0.shelf.seed(seed);
    }

    /// Gives it the names of openings.
    pub fn set_openings(&mut self, openings: Openings) {
        self.0.coach.openings = openings.into();
    }

    /// The players that it knows. They are stored apart from the record, as they change less often.
    pub fn roster(&self) -> &Roster {
        &self.0.people.roster
    }

    /// Gives it those back.
    pub fn set_roster(&mut self, roster: Roster) {
        self.0.people.roster = roster;
    }

    /// Tells it the date.
    pub fn set_today(&mut self, today: Date) {
        self.0.out.today = Some(today);
    }

    /// Takes one input at the time `now`, and returns all that follows from it, in order. If the files are needed,
    /// it returns the filings first, and the rest with the answer to the last. So it says only what it knows.
    pub fn handle(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        let core = &mut self.0;
        timers::let_time_pass(core, now);
        if input.is_deliberate() {
            core.note_activity();
            core.shelf.retry();
        }
        calls::take(core, input);
        news::catch_up(core);
        hands::watch(core);
        core.shelf.flush(&mut core.out);
        if core.out.awaits_files() {
            return core.out.take_pressing();
        }
        core.settle();
        core.dialogue.remember(&core.out);
        core.out.take()
    }

    /// When [`Input::Tick`] is next due, if nothing else happens before.
    pub fn deadline(&self) -> Option<Duration> {
        timers::deadline(&self.0)
    }

    /// What must be on the disk before the effects of the last input are carried out.
    pub fn record(&self) -> Record {
        Record::of(&self.0)
    }

    /// What clients see.
    pub fn view(&self) -> View {
        View::of(&self.0)
    }

    /// What the LEDs show.
    pub fn scene(&self) -> Scene {
        lights::scene(&self.0)
    }

    /// What White's display and Black's show.
    pub fn clock_faces(&self) -> [String; 2] {
        let clock = self.0.stack.top().clock().filter(|_| !self.0.dialogue.is_asleep());
        [Color::White, Color::Black].map(|side| clock.map(|clock| clock.face(side)).unwrap_or_default())
    }

    /// What the microphone should listen for.
    pub fn expectation(&self) -> Expectation {
        hearing::expectation(&self.0)
    }

    /// How the voice is to sound.
    pub fn delivery(&self) -> Delivery {
        self.0.people.delivery()
    }

    /// The game on the board as PGN. `today` is written YYYY.MM.DD.
    pub fn pgn(&self, today: &str) -> String {
        library::line_on_the_board(&self.0).pgn(today).unwrap_or_default()
    }

    /// Its first position, and the one after each move, as FEN.
    pub fn positions(&self) -> Vec<String> {
        let game = self.0.line();
        [game.start()].into_iter().chain(game.played().iter().map(|played| &played.after)).map(rules::fen).collect()
    }

    /// Whether the magnet has let go of the last piece that is due, or cannot get to it.
    pub fn has_carried_all(&self) -> bool {
        self.0.table.has_carried_all() || self.is_at_rest()
    }

    /// Whether nothing more will move until someone acts.
    pub fn is_at_rest(&self) -> bool {
        let is_showing = timers::next_beat(&self.0).is_some() && self.0.stack.top().pace() == Pace::Brief;
        !self.0.table.is_working() && !self.is_thinking() && !is_showing
    }

    /// Whether an answer from the engine is awaited.
    pub fn is_thinking(&self) -> bool {
        self.0.engine.is_thinking()
    }
}
