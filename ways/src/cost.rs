//! Estimates of the gantry's time, from the speeds that the board reports. They know nothing of detours.

use cyberchess_table::{Cell, Floor};

use crate::Carry;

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

/// Seconds from each cell to each other.
type ByPair = Vec<[f32; Cell::COUNT]>;

/// The seconds that one machine needs for each kind of work.
#[derive(Clone, Debug)]
pub struct Costs {
    speeds: Speeds,
    floor: Floor,
    drag: ByPair,
    travel: ByPair,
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

    fn by_pair(self, floor: Floor) -> ByPair {
        let seconds_from = |from: Cell| {
            let mut seconds = [0.0; Cell::COUNT];
            for to in Cell::all() {
                let [a, b] = [from, to].map(|cell| floor.centre(cell));
                seconds[to.index()] = self.seconds(((a.0 - b.0) as f32).hypot((a.1 - b.1) as f32));
            }
            seconds
        };
        Cell::all().map(seconds_from).collect()
    }
}

impl Costs {
    /// The estimates for a machine with these speeds, under that floor.
    pub fn new(speeds: Speeds, floor: Floor) -> Self {
        Self { speeds, floor, drag: speeds.drag.by_pair(floor), travel: speeds.travel.by_pair(floor) }
    }

    /// Where its cells lie.
    pub fn floor(&self) -> Floor {
        self.floor
    }

    /// Taking hold of a piece and letting go.
    pub fn swings(&self) -> f32 {
        2.0 * self.speeds.swing_s
    }

    /// The empty carriage's way.
    pub fn travel(&self, from: Cell, to: Cell) -> f32 {
        self.travel[from.index()][to.index()]
    }

    /// Taking hold of a piece, dragging it and letting go.
    pub fn carry(&self, from: Cell, to: Cell) -> f32 {
        self.swings() + self.drag[from.index()][to.index()]
    }

    /// Dragging a piece one cell further, at full speed.
    pub fn per_cell(&self) -> f32 {
        self.speeds.drag.speed.recip()
    }

    /// Going to the next cell, and carrying its piece one further.
    pub fn shortest_errand(&self) -> f32 {
        self.speeds.travel.seconds(1.0) + self.swings() + self.speeds.drag.seconds(1.0)
    }

    /// A carry from corner to corner.
    pub fn longest_carry(&self) -> f32 {
        let (width, length) = self.floor.size();
        self.swings() + self.speeds.drag.seconds((width as f32 - 1.0).hypot(length as f32 - 1.0))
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
