//! Cells, millimetres and motor steps, and the ways between them.

use cyberchess_table::{Cell, CellSet, Floor};
use glam::{DAffine2, DMat2, DVec2};

/// A place on the table, in millimetres from its corner on White's left.
pub type Point = DVec2;
/// The place of both motors, in steps.
pub type MotorPosition = [i32; 2];

/// The table's cells in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The side of a cell.
    pub pitch: f64,
    /// Where the cells lie.
    pub floor: Floor,
}

impl Grid {
    /// Where a piece stands in `cell`.
    pub fn centre(self, cell: Cell) -> Point {
        DVec2::from(self.floor.centre(cell)) * self.pitch
    }

    /// How far apart two cells are, in cells.
    pub fn cells_between(self, a: Cell, b: Cell) -> f64 {
        DVec2::from(self.floor.centre(a)).distance(self.floor.centre(b).into())
    }

    /// The far corner of the table.
    pub fn size(self) -> Point {
        DVec2::from(self.floor.size()) * self.pitch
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
    /// Each motor's steps to the millimetre of belt or rack.
    pub steps_per_mm: DVec2,
    /// From places along the rails, as the steps have them, to places on the table.
    pub rails: DAffine2,
    to_steps: DAffine2,
}

impl Kinematics {
    /// With `core_xy` the motors drive x + y and x - y, not x and y.
    pub fn new(steps_per_mm: DVec2, core_xy: bool, rails: DAffine2) -> Self {
        let belts = if core_xy { DMat2::from_cols_array(&[1.0, 1.0, 1.0, -1.0]) } else { DMat2::IDENTITY };
        let to_steps = DAffine2::from_mat2(DMat2::from_diagonal(steps_per_mm) * belts) * rails.inverse();
        Self { steps_per_mm, rails, to_steps }
    }

    /// Both motors' places for `point`, in steps and fractions of a step.
    pub fn exact_steps(self, point: Point) -> DVec2 {
        self.to_steps.transform_point2(point)
    }

    /// The whole steps nearest to `point`. Places are rounded and never distances, so no error adds up.
    pub fn steps(self, point: Point) -> MotorPosition {
        self.exact_steps(point).round().as_ivec2().to_array()
    }

    /// Where the carriage is with the motors at `steps`.
    pub fn point(self, steps: MotorPosition) -> Point {
        self.to_steps.inverse().transform_point2(steps.map(f64::from).into())
    }
}
