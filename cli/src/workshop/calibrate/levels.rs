//! The levels of the sensors under an empty table, and how far around it the carriage's magnet throws them.

use anyhow::Result;
use cyberchess_dbus::board;
use cyberchess_table::{Cell, Floor};
use glam::DVec2;
use itertools::Itertools;

use super::findings::Findings;
use super::probe::square;
use crate::print;
use crate::workshop::Workbench;

/// A measurement is the mean of so many scans, so many seconds apart.
const SCANS: usize = 8;
const BETWEEN_SCANS: f64 = 0.15;
/// The magnet is held under a cell's centre, its edge and its corner, so that sensors lie at many distances from it.
/// These are far apart, so that each sensor is undisturbed at two of them.
const SPOTS: [(&str, DVec2); 3] = [("b2", DVec2::ZERO), ("g3", DVec2::new(0.0, 0.5)), ("c7", DVec2::new(0.5, -0.5))];
/// A sensor is thrown if the magnet moves its level by this share of its threshold.
const THROWN: f64 = 0.4;

/// For each input, from 0 to 1023.
pub struct Levels {
    pub mean: Vec<f64>,
    /// The farthest that a scan was from the mean.
    pub noise: Vec<f64>,
}

pub async fn measure(bench: &mut Workbench) -> Result<Levels> {
    let mut scans = Vec::new();
    for _ in 0..SCANS {
        bench.pause(BETWEEN_SCANS).await?;
        scans.push(bench.tools.read_levels().await?);
    }
    let of_input = |input: usize| {
        let levels = scans.iter().filter_map(|scan| scan.get(input));
        let mean = levels.clone().sum::<f64>() / SCANS as f64;
        (mean, levels.map(|level| (level - mean).abs()).fold(0.0, f64::max))
    };
    let (mean, noise) = (0..scans[0].len()).map(of_input).unzip();
    Ok(Levels { mean, noise })
}

/// What the sensors read with the carriage at one place, which is counted in cells.
struct Spot {
    place: DVec2,
    lowered: Levels,
    raised: Levels,
}

pub struct Pull {
    floor: Floor,
    spots: Vec<Spot>,
}

impl Pull {
    pub async fn measure(bench: &mut Workbench) -> Result<Self> {
        print("The carriage will now hold its magnet under three places.")?;
        let (floor, pitch) = (board::parse_floor(&bench.board.floor().await?)?, bench.board.pitch().await?);
        let swing = bench.board.swing_seconds().await?;
        // Sensors that are not calibrated yet would be taken for a hand.
        bench.board.ignore(&bench.sensors().await?.names(), &[]).await?;
        bench.home().await?;
        let mut spots = Vec::new();
        for (cell, offset) in SPOTS {
            let place = DVec2::from(floor.centre(square(cell))) + offset;
            let (x, y, _) = bench.board.carriage().await?;
            bench.finish(bench.tools.jog(place.x * pitch - x, place.y * pitch - y).await?).await?;
            let lowered = measure(bench).await?;
            let flex = bench.tools.flex(2.0 * SCANS as f64 * BETWEEN_SCANS).await?;
            bench.pause(swing + BETWEEN_SCANS).await?;
            let raised = measure(bench).await?;
            bench.finish(flex).await?;
            spots.push(Spot { place, lowered, raised });
        }
        // There a permanent magnet is as far from the sensors as it can be.
        bench.home().await?;
        bench.board.ignore(&[], &[]).await?;
        Ok(Self { floor, spots })
    }

    /// Each input's middle level with the magnet lowered.
    pub fn without_the_magnet(&self) -> Levels {
        let middle = |of: fn(&Levels) -> &Vec<f64>| {
            let of_input =
                |input| self.spots.iter().map(|spot| of(&spot.lowered)[input]).sorted_by(f64::total_cmp).nth(1);
            (0..of(&self.spots[0].lowered).len()).filter_map(of_input).collect()
        };
        Levels { mean: middle(|levels| &levels.mean), noise: middle(|levels| &levels.noise) }
    }

    /// `sensors` has each one's input, cell and threshold.
    pub fn report(&self, sensors: &[(usize, Cell, f64)], findings: &mut Findings) {
        let empty = self.without_the_magnet().mean;
        let reach = |of: fn(&Spot) -> &Levels| {
            let readings = self.spots.iter().cartesian_product(sensors).map(|(spot, &(input, cell, threshold))| {
                let is_thrown = (of(spot).mean[input] - empty[input]).abs() > THROWN * threshold;
                (spot.place.distance(self.floor.centre(cell).into()), is_thrown)
            });
            reach_in(&readings.collect_vec())
        };
        findings.set("reeds", "raised_mask_cells", reach(|spot| &spot.raised), 2);
        findings.set("reeds", "lowered_mask_cells", reach(|spot| &spot.lowered), 2);
    }
}

/// From distances, each with whether a sensor there was thrown: the nearest one beyond all that were, or 0.
fn reach_in(readings: &[(f64, bool)]) -> f64 {
    let thrown = readings.iter().filter(|(_, is_thrown)| *is_thrown).map(|(distance, _)| *distance);
    let Some(farthest) = thrown.reduce(f64::max) else { return 0.0 };
    let beyond = readings.iter().map(|(distance, _)| *distance).filter(|distance| *distance > farthest + 0.01);
    beyond.reduce(f64::min).unwrap_or(farthest)
}
