//! Cells, millimetres and motor steps, and the ways between them.

use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

/// A place on the table, in millimetres from the outer corner of cell 0,0.
pub type Point = DVec2;
/// The place of both motors, in steps.
pub type MotorPosition = [i32; 2];

/// The table's cells in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The side of a cell.
    pub pitch: f64,
}

impl Grid {
    /// Where a piece stands in `cell`.
    pub fn centre(self, cell: Cell) -> Point {
        (DVec2::new(cell.column().into(), cell.row().into()) + 0.5) * self.pitch
    }

    /// The far corner of the table.
    pub fn size(self) -> Point {
        DVec2::new(Cell::COLUMNS.into(), Cell::ROWS.into()) * self.pitch
    }

    /// The cells whose centre is within `radius` of `point`.
    pub fn cells_near(self, point: Point, radius: f64) -> CellSet {
        CellSet::matching(|cell| self.centre(cell).distance_squared(point) < radius * radius)
    }

    /// The nearest point that keeps a quarter of a cell from the rim, where the end stops and the frame are.
    pub fn within_reach(self, point: Point) -> Point {
        point.clamp(DVec2::splat(self.pitch / 4.0), self.size() - self.pitch / 4.0)
    }
}

/// How the motors drive the carriage.
#[derive(Clone, Copy, Debug)]
pub struct Kinematics {
    /// Steps to the millimetre of belt or rack.
    pub steps_per_mm: f64,
    /// Whether the motors drive x + y and x - y, not x and y.
    pub core_xy: bool,
}

impl Kinematics {
    /// Both motors' places for `point`, in steps and fractions of a step.
    pub fn exact_steps(self, point: Point) -> DVec2 {
        (if self.core_xy { DVec2::new(point.x + point.y, point.x - point.y) } else { point }) * self.steps_per_mm
    }

    /// The whole steps nearest to `point`. Places are rounded and never distances, so no error adds up.
    pub fn steps(self, point: Point) -> MotorPosition {
        self.exact_steps(point).round().as_ivec2().to_array()
    }

    /// Where the carriage is with the motors at `steps`.
    pub fn point(self, steps: MotorPosition) -> Point {
        let [a, b] = steps.map(|steps| f64::from(steps) / self.steps_per_mm);
        if self.core_xy { DVec2::new(a + b, a - b) / 2.0 } else { DVec2::new(a, b) }
    }
}
