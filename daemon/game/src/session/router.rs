use std::time::Duration;

use cyberchess_table::Scene;
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::view::View;
use super::{
    commands, exercises, filing, games, gloves, hands, hearing, lights, lines, online, opponents, rest, review,
    scanning, starts, studies, timers,
};
use crate::coach::{Openings, Progress};
use crate::io::{Effect, Input};
use crate::play::{Play, PlayRecord, Speaker};
use crate::saved::BadRecord;
use crate::settings::{Choices, Delivery};
use crate::table::{Table, TableRecord};
use crate::wording::RestMessage;
use crate::words::grammar::Expectation;
use crate::{pgn, rules};

/// One board, its game and its dialogue.
pub struct Session(Core);

/// What a session keeps through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    play: PlayRecord,
    #[serde(flatten)]
    table: TableRecord,
}

impl Default for Session {
    /// A board that has never been used. A simulated one has its pieces in the standard position.
    fn default() -> Self {
        Self(Core::new(Play::default(), Table::unseen()))
    }
}

impl Session {
    /// A board whose record has been lost, so that nothing is known of its pieces.
    pub fn without_record() -> Self {
        Self(Core::new(Play::default(), Table::unknown()))
    }

    /// The session that made `record`.
    pub fn restore(record: Record) -> Result<Self, BadRecord> {
        let play = Play::restore(record.play)?;
        let table = Table::restore(record.table, play.board());
        Ok(Self(Core::new(play, table)))
    }

    /// Applies the settings file.
    pub fn configure(&mut self, choices: Choices, may_power_off: bool) {
        self.0.play.configure(choices);
        self.0.may_power_off = may_power_off;
    }

    /// Gives it the names of openings.
    pub fn set_openings(&mut self, openings: Openings) {
        self.0.play.set_openings(openings);
    }

    /// What the coach remembers of its player. It is stored apart from the record, and as often.
    pub fn progress(&self) -> &Progress {
        self.0.play.progress()
    }

    /// Gives it that back.
    pub fn set_progress(&mut self, progress: Progress) {
        self.0.play.set_progress(progress);
    }

    /// Tells it the date, written YYYY.MM.DD.
    pub fn set_today(&mut self, today: String) {
        self.0.play.set_today(today);
    }

    /// Takes one input at the time `now`, and returns all that follows from it, in order. If the files are needed,
    /// it returns the filings first, and the rest with the answer to the last. So it says only what it knows.
    pub fn handle(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        let core = &mut self.0;
        core.out.spelling = core.play.settings().spelling();
        timers::let_time_pass(core, now);
        if input.is_deliberate() {
            core.note_activity();
            core.play.shelf_mut().retry();
        }
        let has_own_screen =
            matches!(input, Input::TypedAt { side: Some(_), .. } | Input::CommandAt { side: Some(_), .. });
        match route(core, input) {
            Ok(()) => {}
            Err(refusal) if has_own_screen => core.refuse_privately(&refusal),
            Err(refusal) => core.refuse(refusal),
        }
        online::catch_up(core);
        hands::watch(core);
        exercises::follow(core);
        core.play.shelf_mut().flush(&mut core.out);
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
        Record { play: self.0.play.record(), table: self.0.table.record() }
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
        let clock = self.0.play.clock().filter(|_| !self.0.dialogue.is_asleep());
        [Color::White, Color::Black].map(|side| clock.map(|clock| clock.face(side)).unwrap_or_default())
    }

    /// What the microphone should listen for.
    pub fn expectation(&self) -> Expectation {
        hearing::expectation(&self.0)
    }

    /// How the voice is to sound.
    pub fn delivery(&self) -> Delivery {
        self.0.play.settings().delivery()
    }

    /// The game on the board as PGN. `today` is written YYYY.MM.DD.
    pub fn pgn(&self, today: &str) -> String {
        pgn::write(&self.0.play.game_with_opening(), self.0.play.time_control(), self.0.play.settings().names(), today)
    }

    /// Its first position, and the one after each move, as FEN.
    pub fn positions(&self) -> Vec<String> {
        let game = self.0.play.game();
        [game.start()].into_iter().chain(game.played().iter().map(|played| &played.after)).map(rules::fen).collect()
    }

    /// Whether the magnet has let go of the last piece that is due, or cannot get to it.
    pub fn has_carried_all(&self) -> bool {
        self.0.table.has_carried_all() || self.is_at_rest()
    }

    /// Whether nothing more will move until someone acts.
    pub fn is_at_rest(&self) -> bool {
        let is_showing = exercises::deadline(&self.0).is_some() || review::is_showing_opening(&self.0);
        !self.0.table.is_working() && !self.is_thinking() && !is_showing
    }

    /// How far the game on the board has come, if one is under way.
    pub fn unfinished(&self) -> Option<rules::Summary> {
        self.0.play.is_under_way().then(|| self.0.play.game().summary())
    }

    /// Whether an answer from the engine is awaited.
    pub fn is_thinking(&self) -> bool {
        self.0.play.is_thinking()
    }
}

fn route(core: &mut Core, input: Input) -> Outcome {
    let holder = |side: Option<Color>| side.map_or(Speaker::Anyone, Speaker::Holder);
    match input {
        Input::Start => games::welcome(core),
        Input::ShutDown => rest::sleep(core, RestMessage::Goodbye),
        Input::Tick => {}

        Input::Typed(line) => lines::take(core, &line, Speaker::Anyone, "")?,
        Input::TypedAt { fen, side, line } => lines::take(core, &line, holder(side), &fen)?,
        Input::Command(command) => commands::obey(core, command, Speaker::Anyone)?,
        Input::CommandAt { fen, side, command } => {
            commands::require_current(core, &fen, Some(command))?;
            commands::obey(core, command, holder(side))?;
        }
        Input::Interrupted(line) => core.dialogue.break_off(&line),
        Input::Heard { by, heard } => hearing::hear(core, by, heard)?,
        Input::Switch => scanning::follow_switch(core)?,
        Input::Glove(side, gesture) => gloves::follow(core, side, gesture)?,
        Input::Held(sides) => core.play.set_held_by_pages(sides),

        Input::Move(line) => lines::move_without_asking(core, &line)?,
        Input::Begin(start) => games::begin_at_once(core, start)?,
        Input::BeginOn(terms) => starts::begin_on(core, *terms)?,
        Input::Assume(start) => games::assume(core, start)?,
        Input::Review { start, moves } => review::begin(core, start, moves)?,
        Input::Seat { players, level } => {
            rest::wake(core);
            opponents::seat(core, players, level)?;
        }
        Input::Save(slot) => filing::overwrite(core, slot)?,
        Input::Load(slot) => filing::load(core, slot)?,
        Input::WhistleBand(band) => core.play.set_whistle_band(band),
        Input::Request(request) => online::request(core, request)?,

        Input::Board(event) => hands::follow_board(core, event),
        Input::News(news) => online::follow(core, news)?,
        Input::Engine(id, outcome) => studies::follow_engine(core, id, outcome)?,
        Input::Filed(outcome) => filing::follow(core, outcome)?,
        Input::Stored(outcome) => core.play.shelf_mut().note_record(outcome, &mut core.out),
        Input::Notice(notice) => core.say(notice),
    }
    Ok(())
}
