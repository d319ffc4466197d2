//! Estimates of the gantry's time, on the reference machine. Another build is slower or faster throughout, so the
//! same choices are good for it.

use std::sync::LazyLock;

use cyberchess_table::Cell;

use super::Carry;

const PITCH_MM: f32 = 63.5;
/// Seconds to take hold of a piece and to let go.
pub const SWINGS_S: f32 = 2.0 * 0.25;

type ByOffset = [[f32; Cell::ROWS as usize]; Cell::COLUMNS as usize];

/// Seconds from rest to rest on a straight line.
fn straight(speed: f32, acceleration: f32) -> ByOffset {
    std::array::from_fn(|columns| {
        std::array::from_fn(|rows| match (columns as f32).hypot(rows as f32) * PITCH_MM {
            long if long >= speed * speed / acceleration => long / speed + speed / acceleration,
            short => 2.0 * (short / acceleration).sqrt(),
        })
    })
}

static DRAG: LazyLock<ByOffset> = LazyLock::new(|| straight(200.0, 1000.0));
static TRAVEL: LazyLock<ByOffset> = LazyLock::new(|| straight(400.0, 2000.0));

fn look_up(table: &ByOffset, from: Cell, to: Cell) -> f32 {
    table[usize::from(from.column().abs_diff(to.column()))][usize::from(from.row().abs_diff(to.row()))]
}

/// Seconds for the empty carriage.
pub fn travel(from: Cell, to: Cell) -> f32 {
    look_up(&TRAVEL, from, to)
}

/// Seconds to take hold of a piece, drag it and let go.
pub fn carry(from: Cell, to: Cell) -> f32 {
    SWINGS_S + look_up(&DRAG, from, to)
}

/// Seconds for some carries in order.
pub fn plan<'a>(carriage: Cell, carries: impl IntoIterator<Item = &'a Carry>) -> f32 {
    let add = |(seconds, at), next: &Carry| (seconds + travel(at, next.from) + carry(next.from, next.to), next.to);
    carries.into_iter().fold((0.0, carriage), add).0
}
