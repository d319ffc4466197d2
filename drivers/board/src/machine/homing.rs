//! Finds the end stops, or the frame where the drivers tell of a stall, one axis after the other.

use std::time::Duration;

use cyberchess_chips::playback::Halt;
use cyberchess_dbus::board::State;
use glam::DVec2;

use super::failure::axis_name;
use super::gantry::Bearings;
use super::{Failure, Machine, Work};
use crate::geometry::Point;
use crate::motion::{Limits, Track};

// All in millimetres.
const BACK_OFF: f64 = 4.0;
/// How far from the end stops a carriage that roughly knows its place slows down.
const RUN_UP: f64 = 20.0;
/// A stall counts only after the carriage has gone this far.
const BELIEVABLE_RUN: f64 = 8.0;
/// How much longer than the table a search may be.
const SEARCH_SLACK: f64 = 40.0;
/// The speed of the second touch, in mm/s, which is the one that counts.
const CREEP: f64 = 15.0;
/// A driver may still tell of a stall for so long after a motion.
const STALL_LINGERS: Duration = Duration::from_secs(2);

impl Machine {
    pub(super) fn home(&mut self) -> Work {
        self.set_state(State::Homing);
        self.touch_end_stops()
    }

    pub(super) fn touch_end_stops(&mut self) -> Work {
        let was_sure = self.is_homed();
        self.swing(false)?;
        self.motors(|motors| motors.wake())?;
        let switches = self.config.end_stops();
        let inwards = self.config.inwards();
        if self.bearings != Bearings::Lost {
            // A stall needs the whole run-up to be believed.
            let nearest = if self.config.homes_by_stall() { RUN_UP } else { f64::MIN };
            let run_up = ((self.on_rails() - switches) * inwards).map(|way| way.clamp(nearest, RUN_UP));
            let near =
                Track::line(self.carriage(), self.kinematics.rails.transform_point2(switches + run_up * inwards));
            self.bearings = Bearings::Rough;
            // If it meets a switch early, the search below starts from there.
            self.drive(&near, self.travel_limits(), self.guarding([true; 2]))?;
        }
        self.bearings = Bearings::Lost;
        let mut drift = DVec2::ZERO;
        for axis in 0..2 {
            self.find_end(axis)?;
            let mut at = self.on_rails();
            drift[axis] = at[axis] - switches[axis];
            at[axis] = switches[axis];
            self.position = self.kinematics.steps(self.kinematics.rails.transform_point2(at));
            if self.config.homes_by_stall() {
                self.move_off(axis, BACK_OFF)?;
            }
            self.back_off(axis)?;
        }
        self.bearings = Bearings::Exact;
        self.was_ever_homed = true;
        self.jogged_blindly = DVec2::ZERO;
        // Drift after a halt or a sleep says nothing about the carries before it.
        self.note_drift(if was_sure { drift.length() } else { 0.0 });
        Ok(())
    }

    /// Leaves the carriage where the switch trips, or against the frame.
    fn find_end(&mut self, axis: usize) -> Work {
        let homing = self.homing_limits();
        let farthest = self.config.grid().size()[axis] + self.config.gantry.origin_mm[axis] + SEARCH_SLACK;
        if self.config.homes_by_stall() {
            return self.find_frame(axis, farthest);
        }
        self.back_off(axis)?;
        self.seek(axis, farthest, homing)?;
        self.back_off(axis)?;
        self.seek(axis, 2.0 * BACK_OFF, Limits { speed: CREEP.min(homing.speed), ..homing })
    }

    /// A driver that is too sensitive tells of a stall as soon as it is up to speed, wherever the carriage is.
    fn find_frame(&mut self, axis: usize, farthest: f64) -> Work {
        if self.run_into_frame(axis, farthest)? > BELIEVABLE_RUN {
            return Ok(());
        }
        self.move_off(axis, 2.0 * BELIEVABLE_RUN)?;
        if self.run_into_frame(axis, farthest)? > BELIEVABLE_RUN {
            return Ok(());
        }
        let name = axis_name(axis);
        Err(Failure::Fault(format!(
            "the {name} motor's driver tells of a stall too soon: lower drivers.stall_threshold, and check its DIAG and gantry.reverse_{name}"
        )))
    }

    /// Returns how far the carriage went.
    fn run_into_frame(&mut self, axis: usize, farthest: f64) -> Work<f64> {
        self.wait_at_most(STALL_LINGERS, |_| false)?;
        let start = self.carriage();
        self.seek(axis, farthest, self.homing_limits())?;
        Ok(start.distance(self.carriage()))
    }

    fn homing_limits(&self) -> Limits {
        Limits { speed: self.config.homing().speed, ..self.travel_limits() }
    }

    /// The carriage's place as measured along its rails.
    fn on_rails(&self) -> Point {
        self.kinematics.rails.inverse().transform_point2(self.carriage())
    }

    /// A positive distance leads away from the end stop.
    fn along(&self, axis: usize, distance: f64) -> Track {
        let way = self.kinematics.rails.transform_vector2(DVec2::AXES[axis] * self.config.inwards() * distance);
        Track::line(self.carriage(), self.carriage() + way)
    }

    fn seek(&mut self, axis: usize, at_most: f64, limits: Limits) -> Work {
        match self.drive(&self.along(axis, -at_most), limits, [axis == 0, axis == 1])? {
            Some(Halt::EndStop(_)) => Ok(()),
            Some(halt) => Err(halt.into()),
            None => {
                let name = axis_name(axis);
                let sensing = if self.config.homes_by_stall() { "DIAG, drivers.stall_threshold" } else { "the switch" };
                let advice = self.pace.complaints().into_iter().next().unwrap_or_else(|| format!(
                    "check the motor's supply, {sensing}, and under [gantry] reverse_{name}, home_{name}, kinematics and steps_per_mm"
                ));
                Err(Failure::Fault(format!("the {name} end stop was not found within {at_most:.0} mm: {advice}")))
            }
        }
    }

    /// Gets off a switch that is pressed. The carriage may have been pushed well into it, so there are two tries.
    fn back_off(&mut self, axis: usize) -> Work {
        for tries in 0.. {
            if !self.motors(|motors| motors.end_stops())?[axis] {
                break;
            }
            if tries == 2 {
                return Err(Failure::Fault(format!(
                    "the {0} end stop stays pressed: check its wire (an open one reads as high), gantry.end_stops_pressed and gantry.reverse_{0}",
                    axis_name(axis)
                )));
            }
            self.move_off(axis, BACK_OFF)?;
        }
        Ok(())
    }

    fn move_off(&mut self, axis: usize, distance: f64) -> Work {
        let halt = self.drive(&self.along(axis, distance), self.homing_limits(), [false; 2])?;
        halt.map_or(Ok(()), |halt| Err(halt.into()))
    }
}
