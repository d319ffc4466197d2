//! Measures the gantry and the lag, from the places at which sensors switch on.
//!
//! A piece that comes head-on switches a sensor late, by its lag and half the backlash. That is so from both sides, so
//! the middle is the sensor's. A piece that passes sideways has no lag across its way, and shows the backlash alone.
//! Only the switching on is used, as a real sensor lets go farther out than it takes hold.

use anyhow::{Result, ensure};
use cyberchess_table::Cell;
use glam::{DAffine2, DVec2};

use super::findings::Findings;
use super::fit;
use super::probe::{Probe, around};
use crate::print;

const SQUARES: [&str; 4] = ["b4", "g2", "g7", "b7"];
/// How closely an edge is found, in millimetres.
const PRECISION: f64 = 0.1;
/// Less lag or backlash than this, in millimetres, cannot be told from none.
const LEAST: f64 = 0.15;
/// A lag that changes by less than this from one pass to the next, in millimetres, is good enough to measure with.
const ROUGH_LAG: f64 = 3.0;
const ROUGH_PASSES: usize = 4;

// All in cells.
/// No sensor reaches this far.
const OUTSIDE: f64 = 0.5;
/// The steps in which the piece comes closer until it is sensed.
const STRIDE: f64 = 0.08;
/// The magnet backs off so far before it comes head-on.
const BACK_OFF: f64 = 0.75;
/// After so long a run, the piece is in line behind the magnet.
const RUN_UP: f64 = 1.25;

/// How the piece comes to a sensor.
#[derive(Clone, Copy)]
enum Approach {
    HeadOn,
    /// Along `heading`, and so far beyond the middle that the piece stops level with it. Before that, the magnet
    /// last went outwards if `last_went` is 1, and inwards if it is -1.
    Sideways {
        heading: DVec2,
        beyond: f64,
        last_went: f64,
    },
}

/// One sensor, and where its middle is thought to be.
struct Sensor<'a> {
    probe: &'a mut Probe,
    cell: Cell,
    middle: DVec2,
}

pub async fn measure(probe: &mut Probe, findings: &mut Findings) -> Result<()> {
    let (mut pairs, mut play) = (Vec::<(DVec2, DVec2)>::new(), None);
    for name in SQUARES {
        let cell = probe.workable(name);
        print(format_args!("Feeling for the edges of {cell}."))?;
        probe.seek(cell, probe.centre(cell)).await?;
        let mut sensor = Sensor { middle: probe.at, probe, cell };
        sensor.close_in().await?;
        sensor.centre().await?;
        if play.is_none() {
            print("Measuring the lag and the backlash.")?;
            play = Some(sensor.lag_and_backlash().await?);
        }
        let found = sensor.middle;
        probe.expect_at(cell, found);
        pairs.push((found, probe.true_centre(cell)));
    }
    let (lag, backlash) = play.unwrap_or_default();
    let to_table = fit::best_map(&pairs);
    probe.correction = to_table.inverse();
    probe.lag = lag * to_table.matrix2.determinant().abs().sqrt();
    let misfit =
        pairs.iter().map(|(found, truth)| to_table.transform_point2(*found).distance(*truth)).fold(0.0, f64::max);
    findings.note(format!("The four sensors lie within {misfit:.1} mm of the grid that was found."));
    report(probe, to_table, backlash, findings).await
}

/// What was measured comes on top of what the running board allows for already.
async fn report(probe: &Probe, to_table: DAffine2, more_backlash: DVec2, findings: &mut Findings) -> Result<()> {
    let or_none = |millimetres: f64| if millimetres < LEAST { 0.0 } else { millimetres };
    findings.set("magnet", "lag_mm", or_none(probe.lag), 2);

    let corner = probe.size() * (1.0 - probe.inwards) / 2.0;
    // The end stops are met with the play taken up on one side, and the sensors were found in the middle of it.
    let half_play = (probe.motors[0].abs() * more_backlash[0] + probe.motors[1].abs() * more_backlash[1]) / 2.0;
    let end_stops = corner + probe.inwards * (half_play - DVec2::from(probe.bench.tools.origin().await?));
    findings.set_pair("gantry", "origin_mm", (corner - to_table.transform_point2(end_stops)) * probe.inwards, 2);
    let rails = fit::Rails::of(to_table.matrix2 * probe.rails);
    findings.set_pair("gantry", "scale", rails.scale, 4);
    findings.set("gantry", "skew_degrees", rails.skew.to_degrees(), 3);
    findings.set("gantry", "turn_degrees", rails.turn.to_degrees(), 3);
    let backlash = DVec2::from(probe.bench.tools.backlash().await?) + more_backlash;
    findings.set_pair("gantry", "backlash_mm", backlash.map(or_none), 2);
    Ok(())
}

impl Sensor<'_> {
    /// The way that one motor alone moves the carriage, so that the other's backlash plays no part.
    fn axis(&self, motor: usize) -> DVec2 {
        self.probe.motors[motor].normalize()
    }

    /// Moves the middle from wherever the piece was first sensed to well within the sensor's reach.
    async fn close_in(&mut self) -> Result<()> {
        for _ in 0..2 {
            let mut sensed = vec![self.middle];
            for point in around(self.middle, 0.2 * self.probe.pitch, 0.3 * self.probe.pitch).split_off(1) {
                self.probe.drag(point).await?;
                sensed.extend(self.probe.is_on(self.cell).await?.then_some(point));
            }
            self.middle = sensed.iter().sum::<DVec2>() / sensed.len() as f64;
        }
        Ok(())
    }

    /// Finds the middle. Returns how far from it the magnet is when a piece that comes head-on is sensed, by motor.
    async fn centre(&mut self) -> Result<[f64; 2]> {
        let mut head_on = [0.0; 2];
        for (motor, reach) in head_on.iter_mut().enumerate() {
            let axis = self.axis(motor);
            let (ahead, behind) = (self.edge(axis, Approach::HeadOn).await?, self.edge(-axis, Approach::HeadOn).await?);
            self.middle += axis * (ahead - behind) / 2.0;
            *reach = f64::midpoint(ahead, behind);
        }
        Ok(head_on)
    }

    /// The lag, and each motor's backlash along its belt or rack.
    async fn lag_and_backlash(&mut self) -> Result<(f64, DVec2)> {
        let head_on = self.centre().await?;
        // A pass stops short by as much of the lag as is still unknown, so a long lag takes several.
        let mut beyond = 0.0;
        for _ in 0..ROUGH_PASSES {
            let rough = self.pass(0, beyond, -1.0).await? - head_on[0];
            if (rough - std::mem::replace(&mut beyond, rough)).abs() < ROUGH_LAG {
                break;
            }
        }
        let (mut lags, mut backlash) = (DVec2::ZERO, DVec2::ZERO);
        for motor in 0..2 {
            let (inwards, outwards) = (self.pass(motor, beyond, -1.0).await?, self.pass(motor, beyond, 1.0).await?);
            lags[motor] = inwards - head_on[motor];
            backlash[motor] = (outwards - inwards) / self.probe.motors[motor].length();
            beyond = f64::midpoint(inwards, outwards) - head_on[motor];
        }
        Ok((lags.element_sum() / 2.0, backlash))
    }

    async fn pass(&mut self, motor: usize, beyond: f64, last_went: f64) -> Result<f64> {
        // The run starts on the side that has more room.
        let across = self.axis(1 - motor);
        let heading = across * across.dot(self.middle - self.probe.size() / 2.0).signum();
        self.edge(self.axis(motor), Approach::Sideways { heading, beyond, last_went }).await
    }

    /// The magnet's greatest distance from the middle, towards `side`, at which the piece is sensed.
    async fn edge(&mut self, side: DVec2, approach: Approach) -> Result<f64> {
        let (cell, pitch) = (self.cell, self.probe.pitch);
        let (mut outside, mut inside) = (OUTSIDE * pitch, None::<f64>);
        let mut must_back_off = true;
        while inside.is_none_or(|inside| outside - inside > PRECISION) {
            let distance = inside.map_or(outside - STRIDE * pitch, |inside| f64::midpoint(inside, outside));
            ensure!(distance > -OUTSIDE * pitch, "the sensor of {cell} no longer senses the piece: was that dropped?");
            let goal = self.middle + side * distance;
            let points = match approach {
                Approach::HeadOn if must_back_off => vec![self.middle + side * BACK_OFF * pitch, goal],
                Approach::HeadOn => vec![goal],
                Approach::Sideways { heading, beyond, last_went } => {
                    let start = goal - heading * RUN_UP * pitch;
                    vec![start - side * last_went * STRIDE * pitch, start, goal + heading * beyond]
                }
            };
            for point in points {
                self.probe.drag(point).await?;
            }
            must_back_off = self.probe.is_on(cell).await?;
            if must_back_off { inside = Some(distance) } else { outside = distance }
        }
        ensure!(
            outside < OUTSIDE * pitch,
            "the sensor of {cell} senses the piece half a cell away: try a weaker magnet in the piece"
        );
        Ok(f64::midpoint(inside.unwrap_or(outside), outside))
    }
}
