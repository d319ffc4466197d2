//! What the table consists of, and what can be asked about it.

use std::sync::Arc;
use std::time::Duration;

use cyberchess_table::CellSet;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Piece};

use super::gantry::{Gantry, Hold, State};
use super::reeds::Reeds;
use crate::hands::{Touch, Tracker};
use crate::logistics::{Carry, Goal, Layout, Porter, Progress, Ways};
use crate::prompt::{Halt, Prompt, Trouble};

/// When the reeds are next held against the record.
#[derive(Clone, Copy, PartialEq)]
pub enum Watch {
    /// Not before they change.
    Idle,
    Due(Duration),
    /// Not before "done": hands may do as they like.
    Feeling,
}

#[derive(Clone)]
pub struct Table {
    pub(super) porter: Porter,
    pub(super) gantry: Gantry,
    /// There are none until the board has told its speeds.
    pub(super) ways: Option<Arc<Ways>>,
    /// Whether the players have yet to hear how long the present set-up takes.
    pub(super) owes_estimate: bool,

    pub(super) reeds: Reeds,
    /// What the board has been told of the unread cells, and of the pieces on them.
    pub(super) told: (CellSet, CellSet),
    pub(super) tracker: Tracker,
    pub(super) watch: Watch,
    /// Whether nothing has been seen of this table yet.
    pub(super) is_unseen: bool,

    pub(super) trouble: Option<Trouble>,
    /// The touches that "fix it" is to undo, once the gantry has put its own piece down.
    pub(super) to_fix: Option<Vec<Touch>>,
    /// What someone has said is not so.
    pub(super) denied: Vec<Trouble>,
    /// The kinds of piece that this game goes on without.
    pub(super) forgone: Vec<Piece>,
    /// The squares on which the game has them.
    pub(super) absent: Bitboard,
}

/// What is kept of it through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableRecord {
    pieces: Layout,
    under_way: Option<Carry>,
    /// Whether the pieces had yet to catch up with the game.
    #[serde(default)]
    behind: bool,
    #[serde(default)]
    first_start: bool,
    #[serde(default)]
    ignored: CellSet,
    #[serde(default)]
    forgone: String,
    #[serde(default)]
    held: Option<HoldRecord>,
}

/// The holds that a player has asked for. A fault gets another try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum HoldRecord {
    Stop,
    PlayOn,
}

impl Table {
    fn new(porter: Porter) -> Self {
        Self {
            porter,
            gantry: Gantry::default(),
            ways: None,
            owes_estimate: false,
            reeds: Reeds::ignoring(CellSet::EMPTY),
            told: Default::default(),
            tracker: Tracker::default(),
            watch: Watch::Idle,
            is_unseen: false,
            trouble: None,
            to_fix: None,
            denied: Vec::new(),
            forgone: Vec::new(),
            absent: Bitboard::EMPTY,
        }
    }

    /// One that has never been used. If it is simulated, its pieces are in the standard position.
    pub fn unseen() -> Self {
        Self { is_unseen: true, ..Self::new(Porter::new(Layout::standard(), None)) }
    }

    /// One of whose pieces nothing is known.
    pub fn unknown() -> Self {
        Self::new(Porter::new(Layout::EMPTY, None))
    }

    /// `board` is what it is to show.
    pub fn restore(record: TableRecord, board: &Board) -> Self {
        let mut porter = Porter::new(record.pieces, record.under_way);
        if record.behind {
            porter.aim_for(Goal { board: board.clone(), by: None });
        }
        let hold = record.held.map(|held| match held {
            HoldRecord::Stop => Hold::Halt(Halt::Stopped),
            HoldRecord::PlayOn => Hold::DoneWithout,
        });
        Self {
            gantry: Gantry::held(hold),
            reeds: Reeds::ignoring(record.ignored),
            is_unseen: record.first_start,
            forgone: record.forgone.chars().filter_map(Piece::from_char).collect(),
            ..Self::new(porter)
        }
    }

    pub fn record(&self) -> TableRecord {
        let held = match self.gantry.hold() {
            Some(Hold::Halt(Halt::Stopped)) => Some(HoldRecord::Stop),
            Some(Hold::DoneWithout) => Some(HoldRecord::PlayOn),
            Some(Hold::Halt(Halt::Failed(_))) | None => None,
        };
        TableRecord {
            pieces: self.layout().clone(),
            under_way: self.porter.under_way(),
            behind: !self.porter.is_done(),
            first_start: self.is_unseen,
            ignored: self.reeds.ignored,
            forgone: self.forgone.iter().map(|piece| piece.char()).collect(),
            held,
        }
    }

    /// Where the pieces are believed to stand.
    pub fn layout(&self) -> &Layout {
        &self.porter.layout
    }

    pub(super) fn sensed(&self) -> CellSet {
        self.reeds.sensed(self.layout())
    }

    pub(super) fn difference(&self) -> CellSet {
        self.reeds.difference(self.layout())
    }

    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    /// Whether it waits for pieces from off the table.
    pub fn is_fetching(&self) -> bool {
        matches!(self.trouble, Some(Trouble::Fetch { .. }))
    }

    pub(super) fn has_bin(&self) -> bool {
        self.ways.as_ref().is_some_and(|ways| ways.costs.floor().bin().is_some())
    }

    /// What is in the bin has left the table.
    pub(super) fn empty_bin(&mut self) {
        if let Some(ways) = &self.ways {
            self.porter.layout.keep_only(ways.costs.floor().standing_room());
        }
    }

    pub fn halt(&self) -> Option<&Halt> {
        if let Some(Hold::Halt(halt)) = self.gantry.hold() { Some(halt) } else { None }
    }

    pub fn is_done_without(&self) -> bool {
        self.gantry.is_done_without()
    }

    pub fn is_feeling(&self) -> bool {
        self.watch == Watch::Feeling
    }

    /// What it needs from the players, the most pressing last.
    pub fn needs(&self) -> impl Iterator<Item = Prompt> + use<> {
        let halt = self.halt().cloned().map(Prompt::Halt);
        let trouble = self.trouble.clone().map(Prompt::Trouble);
        [halt, trouble, self.is_feeling().then_some(Prompt::Feeling)].into_iter().flatten()
    }

    /// Whether "fix it" or "play on" could be of use.
    pub fn needs_mending(&self) -> bool {
        self.trouble.is_some() || self.gantry.hold().is_some() || self.gantry.is_away()
    }

    /// Whether the game has to wait for the board's service.
    pub fn is_missed(&self) -> bool {
        self.gantry.is_away() && !self.gantry.is_done_without()
    }

    /// Whether another program has the board, and with it the gloves and the switch.
    pub fn is_lent(&self) -> bool {
        self.gantry.state() == State::Lent
    }

    pub fn is_working(&self) -> bool {
        self.gantry.is_working()
    }

    pub fn is_setting_up(&self) -> bool {
        self.porter.goal().is_some_and(|goal| goal.by.is_none())
    }

    pub fn has_carried_all(&self) -> bool {
        self.porter.is_done()
    }

    pub fn progress(&self) -> Progress {
        let can_work = self.gantry.is_ready() && self.trouble.is_none();
        if self.gantry.is_done_without() || (can_work && self.porter.is_done()) {
            if self.is_working() { Progress::Confirming } else { Progress::AtRest }
        } else if can_work && !self.is_setting_up() {
            Progress::Moving
        } else {
            Progress::Behind
        }
    }

    /// Has the reeds held against the record at that time, and not before.
    pub(super) fn examine_at(&mut self, time: Duration) {
        if !self.is_feeling() {
            self.watch = Watch::Due(time);
        }
    }

    /// The same at once, unless it is waiting for a hand to finish.
    pub fn examine_soon(&mut self, now: Duration) {
        if self.watch == Watch::Idle {
            self.watch = Watch::Due(now);
        }
    }

    /// When that is next due.
    pub fn deadline(&self) -> Option<Duration> {
        match self.watch {
            Watch::Due(time) if self.gantry.lets_reeds_be_read() => Some(time),
            _ => None,
        }
    }
}
