use cyberchess_table::{Cell, CellSet};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Spec;

// All in millimetres, on the reference machine.
const CATCH_RADIUS: f64 = 20.0;
pub const REED_RADIUS: f64 = 15.0;
/// Whole steps may bring a piece this much closer than planned without it counting as contact.
const STEP_ALLOWANCE: f64 = 0.5;

/// How far a tugged piece creeps for each millimetre that the magnet goes. It is made up: no magnet has been measured.
const CREEP: f64 = 0.05;

/// A piece on the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Its letter, as in FEN.
    pub label: char,
    /// Its centre, in millimetres.
    pub at: DVec2,
}

impl Piece {
    /// The room between two bases. It is negative if they touch.
    fn room_to(&self, other: &Self, spec: &Spec) -> f64 {
        self.at.distance(other.at) - (spec.bases.of(self.label) + spec.bases.of(other.label)) / 2.0 + STEP_ALLOWANCE
    }
}

/// The piece on the magnet.
#[derive(Clone, Copy, Debug)]
struct Held {
    /// Its place among the standing pieces.
    index: usize,
    lag: f64,
}

/// What a simulated hand cannot do.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum HandError {
    #[error("there is no piece on {0} to lift")]
    NothingThere(Cell),
    #[error("the hand is empty: lift a piece first")]
    HandEmpty,
    #[error("a piece already stands on {0}: lift that one first")]
    Taken(Cell),
    #[error("no piece {0} is off the table")]
    NotOffTable(char),
    #[error("this table has no cell {0}")]
    NoSuchCell(Cell),
}

/// The ranks of a set, counted from 0.
const SET: [(u8, &str); 4] = [(0, "RNBQKBNR"), (1, "PPPPPPPP"), (6, "pppppppp"), (7, "rnbqkbnr")];

/// Every piece of the set, wherever it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pieces {
    pub standing: Vec<Piece>,
    pub in_hand: Vec<char>,
    pub off_table: Vec<char>,
    #[serde(skip)]
    held: Option<Held>,
    /// How far the magnet can go before it could meet a piece. This spares a search at most steps.
    #[serde(skip)]
    free_run: f64,
}

impl Pieces {
    /// The rest of a set is off the table.
    pub fn on_cells(cells: impl IntoIterator<Item = (Cell, char)>, spec: &Spec) -> Self {
        let cells = cells.into_iter().filter(|(cell, _)| spec.floor.standing_room().contains(*cell));
        let standing: Vec<Piece> = cells.map(|(cell, label)| Piece { label, at: spec.centre(cell) }).collect();
        let set = SET.map(|(_, labels)| labels).concat();
        let off_table = standing.iter().fold(set, |rest, piece| rest.replacen(piece.label, "", 1)).chars().collect();
        Self { standing, off_table, ..Self::default() }
    }

    pub fn standard(spec: &Spec) -> Self {
        let cells = SET.into_iter().flat_map(|(rank, labels)| {
            (0..).zip(labels.chars()).filter_map(move |(file, label)| Some((Cell::of_square(file, rank)?, label)))
        });
        Self::on_cells(cells, spec)
    }

    pub fn is_dragging(&self) -> bool {
        self.held.is_some()
    }

    pub fn let_go(&mut self, spec: &Spec) {
        let is_over_bin =
            |held: &usize| spec.floor.bin().is_some_and(|bin| spec.cell_under(self.standing[*held].at) == Some(bin));
        if let Some(held) = self.held.map(|held| held.index).filter(is_over_bin) {
            self.off_table.push(self.standing.remove(held).label);
        }
        self.held = None;
        self.free_run = 0.0;
    }

    /// Follows a holding magnet that has gone `distance` to `magnet`. Returns whether a piece was pushed.
    pub fn follow(&mut self, magnet: DVec2, distance: f64, spec: &Spec, chance: &mut fastrand::Rng) -> bool {
        self.free_run -= distance;
        if self.held.is_none() && self.free_run <= 0.0 {
            self.catch(magnet, spec, chance);
        }
        let Some(Held { index, lag }) = self.held else { return false };
        let held = &mut self.standing[index];
        held.at = magnet + (held.at - magnet).clamp_length_max(lag);
        let held = *held;
        if self.free_run > 0.0 {
            return false;
        }
        self.free_run = f64::INFINITY;
        let mut has_pushed = false;
        for (_, other) in self.standing.iter_mut().enumerate().filter(|(other, _)| *other != index) {
            let beyond_tug = other.at.distance(magnet) - spec.hold.tug;
            if beyond_tug < 0.0 {
                other.at = other.at.move_towards(magnet, CREEP * distance);
            }
            let room = other.room_to(&held, spec);
            if room < 0.0 {
                other.at -= (other.at - held.at).normalize_or(DVec2::X) * room;
                has_pushed = true;
            }
            self.free_run = self.free_run.min(room).min(beyond_tug);
        }
        has_pushed
    }

    /// Takes hold of the nearest piece, if that is within the magnet's reach.
    fn catch(&mut self, magnet: DVec2, spec: &Spec, chance: &mut fastrand::Rng) {
        let gaps = self.standing.iter().map(|piece| piece.at.distance(magnet));
        let (nearest, gap) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        self.free_run = gap.unwrap_or(f64::INFINITY) - spec.scaled(CATCH_RADIUS);
        self.held = nearest.filter(|_| self.free_run <= 0.0).map(|index| {
            let lag = spec.hold.lag.of(self.standing[index].label) + spec.hold.spread * (2.0 * chance.f64() - 1.0);
            Held { index, lag: lag.max(0.0) }
        });
    }

    /// The cells with a piece close enough to close the reed.
    pub fn sensed(&self, spec: &Spec) -> CellSet {
        let cell_of = |at| {
            spec.cell_under(at)
                .filter(|cell| spec.centre(*cell).distance_squared(at) <= spec.scaled(REED_RADIUS).powi(2))
        };
        self.standing.iter().filter_map(|piece| cell_of(piece.at)).collect()
    }

    fn index_on(&self, cell: Cell, spec: &Spec) -> Option<usize> {
        let on_cell = self.standing.iter().enumerate().filter(|(_, piece)| spec.cell_under(piece.at) == Some(cell));
        let gap = |piece: &Piece| piece.at.distance(spec.centre(cell));
        on_cell.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).map(|(index, _)| index)
    }

    pub fn lift(&mut self, cell: Cell, spec: &Spec) -> Result<(), HandError> {
        let index = self.index_on(cell, spec).ok_or(HandError::NothingThere(cell))?;
        self.in_hand.push(self.standing.remove(index).label);
        let still_held = self.held.filter(|held| held.index != index);
        self.held = still_held.map(|held| Held { index: held.index - usize::from(held.index > index), ..held });
        self.free_run = 0.0;
        Ok(())
    }

    pub fn place(&mut self, cell: Cell, spec: &Spec) -> Result<(), HandError> {
        if spec.floor.bin() == Some(cell) {
            return self.put_off();
        }
        if !spec.floor.cells().contains(cell) {
            return Err(HandError::NoSuchCell(cell));
        }
        let placed = Piece { label: *self.in_hand.last().ok_or(HandError::HandEmpty)?, at: spec.centre(cell) };
        if self.standing.iter().any(|piece| piece.room_to(&placed, spec) < 0.0) {
            return Err(HandError::Taken(cell));
        }
        self.in_hand.pop();
        self.standing.push(placed);
        self.free_run = 0.0;
        Ok(())
    }

    pub fn put_off(&mut self) -> Result<(), HandError> {
        self.off_table.push(self.in_hand.pop().ok_or(HandError::HandEmpty)?);
        Ok(())
    }

    pub fn pick_up(&mut self, label: char) -> Result<(), HandError> {
        let index = self.off_table.iter().position(|off| *off == label).ok_or(HandError::NotOffTable(label))?;
        self.in_hand.push(self.off_table.remove(index));
        Ok(())
    }
}
