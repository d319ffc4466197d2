//! The controller as the parts that the machine knows.
//!
//! One that cannot be reached switches everything off by itself, so telling it to switch off never fails.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::{Inputs, Leds, Magnet, Motors, Reeds, Rgb, Steps};

use super::Controller;
use super::connection::reported;
use super::scanner::query;
use crate::config::{Level, MagnetKind, Role};

/// A driver takes steps within this time of being switched on.
const WAKE_TIME: Duration = Duration::from_millis(2);
/// The estimate of the firmware's clock may be this far ahead, as the line's own delay is not known.
const CLOCK_ERROR: Duration = Duration::from_millis(2);

impl Controller {
    /// `None` if the build has no such pin.
    fn level(&self, role: Role) -> Result<Option<Level>, ChipError> {
        self.with(|_, connection, layout| {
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
                Some(true) => connection.listen(takes_effect.saturating_sub(connection.least_lead)),
                Some(false) => connection.listen(takes_effect + CLOCK_ERROR),
                None => Ok(()),
            }
        })
    }
}

impl Motors for Controller {
    fn wake(&mut self) -> Result<(), ChipError> {
        self.with(|running, connection, layout| {
            connection.send(&running.outputs.switch_motors(layout, true))?;
            connection.listen(connection.now() + WAKE_TIME)
        })
    }

    fn sleep(&mut self) -> Result<(), ChipError> {
        let _ = self.with(|running, connection, layout| connection.send(&running.outputs.switch_motors(layout, false)));
        Ok(())
    }

    fn step(&mut self, _: Steps) -> Result<(), ChipError> {
        Err(ChipError::Bus { part: "a STEP pin", cause: "the controller times its own steps".into() })
    }

    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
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

impl Reeds for Controller {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        loop {
            if let Some(low) = self.scan_on()? {
                return Ok(low);
            }
        }
    }

    fn scan_on(&mut self) -> Result<Option<Inputs>, ChipError> {
        self.with(|running, connection, _| running.scanner.advance(connection))
    }
}

impl Leds for Controller {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        self.with(|running, _, _| {
            running.strip.iter_mut().for_each(|strip| strip.want(frame));
            Ok(())
        })
    }
}
