//! A controller that is gone, and comes back. It is as after a power cut: the magnet may be up, and the carriage anywhere.

use cyberchess_dbus::board::{Event, State};
use cyberchess_table::CellSet;

use super::gantry::{Bearings, Grip};
use super::{Failure, Machine, Work};

impl Machine {
    pub(super) fn watch_controller(&mut self) {
        let Some(error) = self.pace.trouble() else { return };
        let cause = Some(error.to_string());
        if cause != self.outage {
            self.outage = cause;
            tracing::error!("{error}");
            self.bearings = Bearings::Lost;
            self.emit(Event::ControllerChanged { connected: false, reason: error.to_string() });
            self.set_state(State::Fault);
            self.interrupt(error.into());
        }
    }

    /// Returns at once unless the controller has been lost.
    pub(super) fn sit_out_outage(&mut self) -> Work {
        if self.outage.is_none() {
            return Ok(());
        }
        self.wait_until(|machine| machine.pace.trouble().is_none() && machine.reed_fault.is_none())?;
        if self.grip != Grip::Untouched {
            self.grip = Grip::Unknown;
            self.swing(false)?;
        }
        self.outage = None;
        // Whatever has changed meanwhile is for the client to judge, as when it first connects.
        self.wake = CellSet::ALL;
        self.take_stock();
        if let Some(cause) = &self.outage {
            return Err(Failure::Fault(cause.clone()));
        }
        tracing::info!("the controller is back");
        self.set_state(State::Unhomed);
        self.home_unless_stopped();
        self.emit(Event::ControllerChanged { connected: true, reason: String::new() });
        Ok(())
    }
}
