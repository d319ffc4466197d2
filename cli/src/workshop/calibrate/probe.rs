//! One piece, used as a measuring instrument.
//!
//! Points are those of the running board, whose settings may be wrong. They are the magnet's, and the piece trails it.

use anyhow::{Result, bail};
use cyberchess_dbus::board::{self, JobId};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_table::{Cell, CellSet, Floor};
use glam::{DAffine2, DMat2, DVec2};
use itertools::{Itertools, iproduct};

use crate::workshop::Workbench;

/// In mm/s and mm/s².
#[derive(Clone, Copy)]
pub struct Limits {
    pub speed: f64,
    pub acceleration: f64,
}

/// Any piece follows at this.
pub const GENTLE: Limits = Limits { speed: 40.0, acceleration: 200.0 };
/// How far off the origin may be along each axis, in cells.
const SEARCHED: f64 = 1.5;
/// How far from the rim a sensor must seem to be for its edges to be felt, in cells.
const ELBOW_ROOM: f64 = 1.15;

pub fn square(name: &str) -> Cell {
    name.parse().expect("it is the name of a square")
}

pub struct Probe {
    pub bench: Workbench,
    simulator: Option<SimProxy<'static>>,
    pub pitch: f64,
    pub floor: Floor,
    /// The way of the carriage for a millimetre of steps along x, and along y.
    pub rails: DMat2,
    /// Its way for a millimetre of each motor alone.
    pub motors: [DVec2; 2],
    /// For x and y, the way from the end stop into the table: 1 or -1.
    pub inwards: DVec2,
    /// From the true table to the points of the running board, as far as that is known.
    pub correction: DAffine2,
    pub lag: f64,
    /// Where the magnet last let go of the piece.
    pub at: DVec2,
}

impl Probe {
    pub async fn new(bench: Workbench) -> Result<Self> {
        let [x_rail, y_rail] = bench.tools.rails().await?[..] else { bail!("cess-hwd is of another version") };
        let rails = DMat2::from_cols(x_rail.into(), y_rail.into());
        let belts =
            if bench.tools.core_xy().await? { [DVec2::new(0.5, 0.5), DVec2::new(0.5, -0.5)] } else { DVec2::AXES };
        let (is_right, is_far) = bench.tools.homes_far().await?;
        let is_slow_simulator = bench.sim.is_none() && bench.board.simulated().await?;
        Ok(Self {
            simulator: if is_slow_simulator {
                Some(sim::connect(bench.board.inner().connection()).await?)
            } else {
                None
            },
            pitch: bench.board.pitch().await?,
            floor: board::parse_floor(&bench.board.floor().await?)?,
            rails,
            motors: belts.map(|belt| rails * belt),
            inwards: [is_right, is_far].map(|is_far| if is_far { -1.0 } else { 1.0 }).into(),
            correction: DAffine2::IDENTITY,
            lag: bench.board.lag().await?,
            at: DVec2::ZERO,
            bench,
        })
    }

    pub fn size(&self) -> DVec2 {
        DVec2::from(self.floor.size()) * self.pitch
    }

    pub fn true_centre(&self, cell: Cell) -> DVec2 {
        DVec2::from(self.floor.centre(cell)) * self.pitch
    }

    /// The point that is expected to be under a cell's centre.
    pub fn centre(&self, cell: Cell) -> DVec2 {
        self.correction.transform_point2(self.true_centre(cell))
    }

    /// Shifts what is expected of all cells, as one has been found at `point`.
    pub fn expect_at(&mut self, cell: Cell, point: DVec2) {
        self.correction.translation += point - self.centre(cell);
    }

    /// The named square, or else the nearest that the carriage can go all round. A wrong origin shifts its reach.
    pub fn workable(&self, name: &str) -> Cell {
        let (wanted, room) = (square(name), DVec2::splat(ELBOW_ROOM * self.pitch));
        let has_room = |cell: &Cell| self.centre(*cell).clamp(room, self.size() - room) == self.centre(*cell);
        let nearest =
            CellSet::SQUARES.iter().filter(has_room).min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
        nearest.unwrap_or(wanted)
    }

    /// Starts the raised magnet on a straight line, as far as the carriage may go.
    pub async fn push(&self, from: DVec2, to: DVec2, limits: Limits) -> Result<JobId> {
        let rim = DVec2::splat(self.pitch / 4.0);
        let [from, to] = [from, to].map(|point| point.clamp(rim, self.size() - rim).into());
        self.hurry().await?;
        Ok(self.bench.tools.push(from, to, limits.speed, limits.acceleration).await?)
    }

    pub async fn home(&mut self) -> Result<()> {
        self.hurry().await?;
        self.bench.home().await
    }

    /// Nobody wants to wait for a simulated board that runs in real time.
    async fn hurry(&self) -> Result<()> {
        if let Some(sim) = &self.simulator {
            sim.hurry().await?;
        }
        Ok(())
    }

    pub async fn drag(&mut self, to: DVec2) -> Result<()> {
        let from = std::mem::replace(&mut self.at, to);
        self.bench.finish(self.push(from, to, GENTLE).await?).await
    }

    pub async fn is_on(&self, cell: Cell) -> Result<bool> {
        Ok(self.bench.occupied().await?.contains(cell))
    }

    /// Rakes round where `cell` should be, until the magnet has drawn the piece off its sensor. It then brings it back,
    /// and returns where that is.
    pub async fn take_hold(&mut self, cell: Cell) -> Result<DVec2> {
        for start in around(self.centre(cell), 0.3 * self.pitch, SEARCHED.hypot(SEARCHED) * self.pitch) {
            self.at = start;
            self.drag(start + DVec2::X * 0.6 * self.pitch).await?;
            if !self.is_on(cell).await? {
                self.seek(cell, start).await?;
                return Ok(self.at);
            }
        }
        bail!(
            "the magnet finds no piece within {:.0} mm of {cell}: run \"cess test magnet\", and set gantry.origin_mm to about \
             the distance from each end stop to the cells",
            SEARCHED * self.pitch
        )
    }

    /// Drags the piece round `guess` until the sensor of `cell` has it.
    pub async fn seek(&mut self, cell: Cell, guess: DVec2) -> Result<()> {
        for point in around(guess, 0.2 * self.pitch, 1.1 * self.pitch) {
            self.drag(point).await?;
            if self.is_on(cell).await? {
                return Ok(());
            }
        }
        bail!("the piece cannot be brought onto the sensor of {cell}: run \"cess test reeds\" and \"cess test magnet\"")
    }
}

/// The points of a square lattice within `radius` of `middle`, the nearest first.
pub fn around(middle: DVec2, spacing: f64, radius: f64) -> Vec<DVec2> {
    let most = (radius / spacing) as i32;
    let offsets = iproduct!(-most..=most, -most..=most).map(|(x, y)| DVec2::new(x.into(), y.into()) * spacing);
    let offsets =
        offsets.filter(|offset| offset.length() <= radius).sorted_by(|a, b| a.length().total_cmp(&b.length()));
    offsets.map(|offset| middle + offset).collect()
}
