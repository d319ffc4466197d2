//! Estimates of the gantry's time, from the speeds that the board reports. They know nothing of detours.

use cyberchess_table::Cell;

use super::Carry;

/// How fast the carriage may go.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Limits {
    /// In cells a second.
    speed: f32,
    /// In cells a second squared.
    acceleration: f32,
}

/// How fast a machine works.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speeds {
    /// With a piece.
    drag: Limits,
    /// Without one.
    travel: Limits,
    /// The seconds that its magnet takes to take hold, or to let go.
    swing_s: f32,
}

/// Seconds, by how many columns and rows two cells are apart.
type ByOffset = [[f32; Cell::ROWS as usize]; Cell::COLUMNS as usize];

/// The seconds that one machine needs for each kind of work.
#[derive(Clone, Debug)]
pub struct Costs {
    drag: ByOffset,
    travel: ByOffset,
    swings: f32,
}

impl Speeds {
    /// From the side of a cell, and the speed and acceleration with and without a piece, all in millimetres.
    pub fn from_millimetres(pitch: f64, drag: (f64, f64), travel: (f64, f64), swing_s: f64) -> Self {
        let in_cells = |(speed, acceleration): (f64, f64)| Limits {
            speed: (speed / pitch) as f32,
            acceleration: (acceleration / pitch) as f32,
        };
        Self { drag: in_cells(drag), travel: in_cells(travel), swing_s: swing_s as f32 }
    }
}

impl Limits {
    /// Seconds from rest to rest on a straight line.
    fn seconds(self, cells: f32) -> f32 {
        let Self { speed, acceleration } = self;
        let reaches_full_speed = cells >= speed * speed / acceleration;
        if reaches_full_speed { cells / speed + speed / acceleration } else { 2.0 * (cells / acceleration).sqrt() }
    }

    fn by_offset(self) -> ByOffset {
        std::array::from_fn(|columns| std::array::from_fn(|rows| self.seconds((columns as f32).hypot(rows as f32))))
    }
}

fn look_up(table: &ByOffset, from: Cell, to: Cell) -> f32 {
    let columns = from.column().abs_diff(to.column());
    let rows = from.row().abs_diff(to.row());
    table[usize::from(columns)][usize::from(rows)]
}

impl Costs {
    /// The estimates for a machine with these speeds.
    pub fn new(speeds: Speeds) -> Self {
        Self { drag: speeds.drag.by_offset(), travel: speeds.travel.by_offset(), swings: 2.0 * speeds.swing_s }
    }

    /// Taking hold of a piece and letting go.
    pub(super) fn swings(&self) -> f32 {
        self.swings
    }

    /// The empty carriage's way.
    pub(super) fn travel(&self, from: Cell, to: Cell) -> f32 {
        look_up(&self.travel, from, to)
    }

    /// Taking hold of a piece, dragging it and letting go.
    pub(super) fn carry(&self, from: Cell, to: Cell) -> f32 {
        self.swings + look_up(&self.drag, from, to)
    }

    /// Going to the next cell, and carrying its piece one further.
    pub(super) fn shortest_errand(&self) -> f32 {
        self.travel[1][0] + self.swings + self.drag[1][0]
    }

    /// A carry from corner to corner.
    pub(super) fn longest_carry(&self) -> f32 {
        self.swings + self.drag[usize::from(Cell::COLUMNS - 1)][usize::from(Cell::ROWS - 1)]
    }

    /// Some carries in order.
    pub fn plan<'a>(&self, mut carriage: Cell, carries: impl IntoIterator<Item = &'a Carry>) -> f32 {
        let mut seconds = 0.0;
        for carry in carries {
            seconds += self.travel(carriage, carry.from) + self.carry(carry.from, carry.to);
            carriage = carry.to;
        }
        seconds
    }
}
