//! A map of the table in steps of half a cell: through the cells' centres, along their edges and across their corners.
//!
//! Wherever this map has a way, the board's router finds one that is as short or shorter.

use cyberchess_table::{Cell, CellSet, Floor};
use glam::DVec2;
use itertools::{Itertools, iproduct};

use crate::{Bases, Crowd, Kind};

/// Rounding must not close a lane that is exactly wide enough.
const TOLERANCE: f64 = 1e-9;

/// The number of a point on the map.
pub type Spot = usize;

/// A straight line from one spot to the next.
#[derive(Debug)]
pub struct Step {
    pub to: Spot,
    pub length: f32,
    /// The cells whose pieces could be in the way.
    near: Vec<Near>,
}

/// How close a step comes to a cell's centre.
#[derive(Debug)]
struct Near {
    cell: Cell,
    at_closest: f64,
    at_start: f64,
}

#[derive(Debug)]
pub struct Lanes {
    bases: Bases,
    points: Vec<DVec2>,
    steps: Vec<Vec<Step>>,
    /// The spot at each cell's centre.
    centres: [Spot; Cell::COUNT],
    cells: Vec<Option<Cell>>,
}

impl Lanes {
    pub fn new(floor: Floor, bases: Bases) -> Self {
        let centre = |cell: Cell| DVec2::from(floor.centre(cell));
        let lines_along = |axis: usize| {
            let through = floor.cells().iter().map(|cell| centre(cell)[axis]).sorted_by(f64::total_cmp);
            let through = through.dedup_by(|a, b| (a - b).abs() < TOLERANCE);
            let through = through.collect_vec();
            let between = through.iter().tuple_windows().map(|(a, b)| f64::midpoint(*a, *b));
            through.iter().copied().interleave(between).collect_vec()
        };
        let (xs, ys) = (lines_along(0), lines_along(1));
        let places = iproduct!(0..ys.len(), 0..xs.len()).collect_vec();
        let points = places.iter().map(|(row, column)| DVec2::new(xs[*column], ys[*row])).collect_vec();
        let step = |from: Spot, to: Spot| {
            let (start, along) = (points[from], points[to] - points[from]);
            let near = floor.cells().iter().map(|cell| {
                let offset = centre(cell) - start;
                let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                Near { cell, at_closest: offset.distance(along * share), at_start: offset.length() }
            });
            Step {
                to,
                length: along.length() as f32,
                near: near.filter(|near| near.at_closest < bases.widest()).collect(),
            }
        };
        let steps_from = |(from, (row, column)): (Spot, &(usize, usize))| {
            let around = |middle: usize, count: usize| middle.saturating_sub(1)..count.min(middle + 2);
            let spots = iproduct!(around(*row, ys.len()), around(*column, xs.len())).map(|(y, x)| y * xs.len() + x);
            spots.filter(|to| *to != from).map(|to| step(from, to)).collect()
        };
        let cell_on = |point: &DVec2| floor.cells().iter().find(|cell| centre(*cell).distance(*point) < TOLERANCE);
        let cells = points.iter().map(cell_on).collect_vec();
        let mut centres = [0; Cell::COUNT];
        for (spot, cell) in cells.iter().enumerate() {
            cell.iter().for_each(|cell| centres[cell.index()] = spot);
        }
        Self { bases, steps: places.iter().enumerate().map(steps_from).collect(), points, centres, cells }
    }

    pub fn spot_of(&self, cell: Cell) -> Spot {
        self.centres[cell.index()]
    }

    pub fn cell_on(&self, spot: Spot) -> Option<Cell> {
        self.cells[spot]
    }

    pub fn distance(&self, from: Spot, to: Spot) -> f32 {
        self.points[from].distance(self.points[to]) as f32
    }

    pub fn steps_from(&self, spot: Spot) -> &[Step] {
        &self.steps[spot]
    }

    /// The pieces that a `mover` would touch on this step, and those of them that it does not touch before it.
    pub fn touched(&self, step: &Step, mover: Kind, crowd: &Crowd) -> (CellSet, CellSet) {
        let (mut all, mut new) = (CellSet::EMPTY, CellSet::EMPTY);
        for near in &step.near {
            let Some(standing) = crowd.at(near.cell) else { continue };
            let needed = self.bases.between(mover, standing) - TOLERANCE;
            if near.at_closest < needed {
                all = all.with(near.cell);
                new = if near.at_start < needed { new } else { new.with(near.cell) };
            }
        }
        (all, new)
    }

    /// Whether a `mover` would fall into the bin on this step.
    pub fn falls_into(&self, bin: Option<Cell>, step: &Step, mover: Kind) -> bool {
        let is_too_close = |near: &Near| near.at_closest < self.bases.off_the_bin(mover) - TOLERANCE;
        bin.is_some_and(|bin| step.near.iter().any(|near| near.cell == bin && is_too_close(near)))
    }
}
