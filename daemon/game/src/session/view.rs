use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cyberchess_table::Cell;
use shakmaty::{ByColor, Color, Position};

use super::answers;
use super::owners::Core;
use crate::clock::TimeControl;
use crate::coach::Report;
use crate::io::Source;
use crate::message::Notice;
use crate::people::{Occupant, Sitter};
use crate::prompt::{Choice, Prompt};
use crate::rules::{self, Ending};
use crate::settings::{Choices, Name};

/// The one thing that a client most needs to know. Where several hold, it is the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum State {
    NoBoard,
    Asleep,
    Halted,
    Over,
    Reviewing,
    Playing,
}

/// How far the review of a game has got.
#[derive(Clone, Debug, PartialEq)]
pub enum Analysed {
    /// So many per cent.
    Partly(u8),
    /// It has found this.
    Wholly(Arc<Report>),
}

/// The state of a session, as clients see it.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The position.
    pub fen: String,
    /// The moves that can be made, in UCI.
    pub legal_moves: Vec<String>,
    /// The moves so far, in SAN.
    pub history: Vec<String>,
    /// How the game has ended, if it has.
    pub ending: Option<Ending>,
    /// How things stand.
    pub state: State,
    /// What the board waits for, if not just a move.
    pub prompt: Option<Prompt>,
    /// The answers to pick from.
    pub choices: Vec<Choice>,
    /// The side whose answer counts, unless either's does.
    pub asked: Option<Color>,
    /// Whether the game goes on without the gantry, so that the pieces no longer show it.
    pub without_gantry: bool,
    /// Whether the gantry is arranging a position, and not making a move.
    pub setting_up: bool,
    /// The clock's rules.
    pub time_control: TimeControl,
    /// Each side's time.
    pub time_left: ByColor<Duration>,
    /// The side whose clock runs.
    pub running: Option<Color>,
    /// Who plays each side.
    pub players: ByColor<Occupant>,
    /// What they are called.
    pub names: ByColor<Option<Name>>,
    /// The headset, page or program that alone speaks for each.
    pub holders: ByColor<Option<Source>>,
    /// The settings that can be changed by voice, as they now are.
    pub spoken_settings: Choices,
    /// The engine's level.
    pub level: u16,
    /// "puzzle", "mistake", "recorded" or "dictation", unless the board has a game.
    pub activity: &'static str,
    /// The review that is being made, or else the last.
    pub analysed: Option<Analysed>,
    /// The physical pieces, by their letters in FEN, or `?`.
    pub pieces: BTreeMap<Cell, char>,
    /// What the board said last, leaving out words in passing.
    pub last_said: String,
    /// What a screen should show of the board's words.
    pub caption: String,
    /// What is amiss with the disk.
    pub notices: Vec<Notice>,
}

impl View {
    pub(super) fn of(core: &Core) -> Self {
        let Core { people, table, dialogue, .. } = core;
        let (game, stance, clock) = (core.line(), core.stance(), core.stack.top().clock());
        let legal_moves = game.position().legal_moves().into_iter().filter(|_| game.ending.is_none());
        Self {
            fen: rules::fen(game.position()),
            legal_moves: legal_moves.map(rules::uci).collect(),
            history: game.played().iter().map(|played| played.san.to_string()).collect(),
            ending: game.ending,
            state: state(core),
            prompt: dialogue.prompts().open().cloned(),
            choices: dialogue.choices(),
            asked: answers::addressee(core),
            without_gantry: table.is_done_without(),
            setting_up: table.is_working() && table.is_setting_up(),
            time_control: clock.map(|clock| clock.control).unwrap_or_default(),
            time_left: ByColor::new_with(|side| clock.map_or(Duration::ZERO, |clock| clock.left(side))),
            running: core.game().running(),
            players: stance.seats.sitters.map(Sitter::occupant),
            names: stance.seats.sitters.map(Sitter::name),
            holders: people.seats().holders,
            spoken_settings: people.by_voice(),
            level: people.level(),
            activity: stance.name,
            analysed: match core.engine.review() {
                Some(study) => Some(Analysed::Partly(study.analysis.progress())),
                None => core.coach.report.clone().map(Analysed::Wholly),
            },
            pieces: table.layout().clone().into(),
            last_said: dialogue.last_said().to_owned(),
            caption: dialogue.caption().to_owned(),
            notices: core.shelf.notices(),
        }
    }

    /// As in PGN: `*` while the game goes on.
    pub fn result(&self) -> &'static str {
        self.ending.map_or("*", Ending::result)
    }
}

fn state(core @ Core { table, dialogue, .. }: &Core) -> State {
    if table.is_missed() {
        State::NoBoard
    } else if dialogue.is_asleep() {
        State::Asleep
    } else if table.halt().is_some() || table.trouble().is_some() {
        State::Halted
    } else if core.line().ending.is_some() {
        State::Over
    } else if core.stance().is_showing {
        State::Reviewing
    } else {
        State::Playing
    }
}
