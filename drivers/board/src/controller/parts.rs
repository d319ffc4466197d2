//! The controller as the parts that the machine knows.
//!
//! One that cannot be reached switches everything off by itself, so telling it to switch off never fails.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::{Leds, Magnet, Motors, Rgb, Steps};

use super::Controller;
use super::connection::reported;
use super::scanner::query;
use super::strip::Strip;
use crate::config::{Level, MagnetKind, Role};
use crate::sensing::{Scan, Sensors};

/// A driver takes steps within this time of being switched on.
const WAKE_TIME: Duration = Duration::from_millis(2);
/// The estimate of the firmware's clock may be this far ahead, as the line's own delay is not known.
const CLOCK_ERROR: Duration = Duration::from_millis(2);

impl Controller {
    /// `None` if the build has no such pin.
    fn level(&self, role: Role) -> Result<Option<Level>, ChipError> {
        self.with(|running, connection, layout| {
            if let (Role::EndStop(axis), Some(analog)) = (role, &mut running.analog)
                && let Some(level) = analog.fresh_level(connection, axis)?
            {
                return Ok(Some(level));
            }
            let Some(oid) = layout.find(role) else { return Ok(None) };
            let value =
                connection.ask(&[query(oid)], |responses| reported(responses, "endstop_state", oid, "pin_value"))?;
            Ok(Some(if value == 0 { Level::Low } else { Level::High }))
        })
    }

    /// `None` gives the servo no pulses.
    fn drive_magnet(&self, is_holding: Option<bool>) -> Result<(), ChipError> {
        self.with(|running, connection, layout| {
            let magnet = &layout.config.magnet;
            if magnet.kind == MagnetKind::Electromagnet {
                return connection.send(&running.outputs.switch_coil(layout, is_holding == Some(true))).map(drop);
            }
            let pulse_us =
                is_holding.map_or(0, |is_holding| if is_holding { magnet.raised_us } else { magnet.lowered_us });
            let takes_effect = running.outputs.pulse(connection, layout, pulse_us)?;
            // The caller times the swing from now. The motion that follows a hold has a lead of its own.
            match is_holding {
                Some(true) => connection.listen(takes_effect.saturating_sub(connection.lead())),
                Some(false) => connection.listen(takes_effect + CLOCK_ERROR),
                None => Ok(()),
            }
        })
    }
}

impl Motors for Controller {
    fn wake(&mut self) -> Result<(), ChipError> {
        let failure = self.with(|running, connection, layout| {
            // A driver that is not set up may run at its highest current, so that comes first.
            running.drivers.wake(connection, layout)?;
            let failure = running.drivers.failure().cloned();
            connection.send(&running.outputs.switch_motors(layout, failure.is_none()))?;
            connection.listen(connection.now() + WAKE_TIME)?;
            Ok(failure)
        });
        failure?.map_or(Ok(()), |complaint| Err(ChipError::Reported(complaint)))
    }

    fn sleep(&mut self) -> Result<(), ChipError> {
        let _ = self.with(|running, connection, layout| {
            running.drivers.sleep();
            connection.send(&running.outputs.switch_motors(layout, false))
        });
        Ok(())
    }

    fn step(&mut self, _: Steps) -> Result<(), ChipError> {
        Err(ChipError::Bus { part: "a STEP pin", cause: "the controller times its own steps".into() })
    }

    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        if self.shared().layout.config.homes_by_stall() {
            return Ok([false; 2]);
        }
        let [x, y] = self.shared().layout.config.gantry.end_stops_pressed.each();
        Ok([self.level(Role::EndStop(0))? == Some(x), self.level(Role::EndStop(1))? == Some(y)])
    }

    fn faulted(&mut self) -> Result<bool, ChipError> {
        Ok(self.level(Role::NotFault)? == Some(Level::Low))
    }
}

impl Magnet for Controller {
    fn hold(&mut self, holding: bool) -> Result<(), ChipError> {
        self.drive_magnet(Some(holding)).or_else(|error| if holding { Err(error) } else { Ok(()) })
    }

    fn rest(&mut self) -> Result<(), ChipError> {
        self.drive_magnet(None)
    }
}

impl Sensors for Controller {
    fn scan_on(&mut self) -> Result<Option<Scan>, ChipError> {
        self.with(|running, connection, layout| match &mut running.analog {
            Some(analog) if layout.config.reeds.analog => Ok(analog.advance(connection)?.map(Scan::Levels)),
            _ => Ok(running.scanner.advance(connection)?.map(Scan::Low)),
        })
    }
}

impl Leds for Controller {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        let keeps_failing = self.with(|running, _, _| {
            running.strip.iter_mut().for_each(|strip| strip.want(frame));
            Ok(running.strip.as_ref().is_some_and(Strip::keeps_failing))
        });
        let complaint = "the controller's interrupts spoil every frame for the LEDs: raise leds.longest_bit_us";
        if keeps_failing? { Err(ChipError::Reported(complaint.into())) } else { Ok(()) }
    }
}
