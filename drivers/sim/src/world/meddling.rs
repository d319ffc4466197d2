//! Hands and faults.

use std::time::Duration;

use cyberchess_table::{Cell, CellSet};

use super::{World, fresh_drivers};
use crate::displays::Displays;
use crate::pieces::Pieces;
use crate::sensors::Sensors;
use crate::{Fault, HandError, Spec};

impl World {
    fn by_hand(&mut self, action: impl FnOnce(&mut Pieces, &Spec) -> Result<(), HandError>) -> Result<(), HandError> {
        action(&mut self.pieces, &self.spec)?;
        self.save();
        Ok(())
    }

    /// A hand lifts the piece on `cell`.
    pub fn lift(&mut self, cell: Cell) -> Result<(), HandError> {
        self.by_hand(|pieces, spec| pieces.lift(cell, spec))
    }

    /// The hand puts the piece that it lifted last on `cell`.
    pub fn place(&mut self, cell: Cell) -> Result<(), HandError> {
        self.by_hand(|pieces, spec| pieces.place(cell, spec))
    }

    /// The hand puts the piece that it lifted last beside the table.
    pub fn put_off(&mut self) -> Result<(), HandError> {
        self.by_hand(|pieces, _| pieces.put_off())
    }

    /// The hand takes a piece from beside the table.
    pub fn pick_up(&mut self, label: char) -> Result<(), HandError> {
        self.by_hand(|pieces, _| pieces.pick_up(label))
    }

    /// Replaces all the pieces at once.
    pub fn arrange(&mut self, cells: impl IntoIterator<Item = (Cell, char)>) {
        self.pieces = Pieces::on_cells(cells, &self.spec);
        self.save();
    }

    /// How long the computer is to be held up now. Whatever times the pulses asks before it sends some.
    pub fn take_delay(&mut self) -> Duration {
        std::mem::take(&mut self.delay)
    }

    /// Makes something go wrong.
    pub fn inject(&mut self, fault: Fault) {
        match fault {
            Fault::DropPiece { after_mm } | Fault::LoseSteps { after_mm, .. } => {
                // One of each kind waits at a time, so a client cannot pile them up.
                self.armed.retain(|(_, armed)| std::mem::discriminant(armed) != std::mem::discriminant(&fault));
                self.armed.push((self.dragged + after_mm, fault));
            }
            Fault::StickReed { cell, closed } => {
                let mark = |set: CellSet, state| if closed == Some(state) { set.with(cell) } else { set.without(cell) };
                self.reeds.stuck_closed = mark(self.reeds.stuck_closed, true);
                self.reeds.stuck_open = mark(self.reeds.stuck_open, false);
            }
            Fault::DriverFault(raised) => self.driver_fault = raised,
            Fault::DriverHealth { motor, health } => {
                self.trinamic.iter_mut().for_each(|drivers| drivers[motor % 2].health = health);
            }
            Fault::BusError { link, failing } => {
                self.failing.retain(|other| *other != link);
                self.failing.extend(failing.then_some(link));
            }
            Fault::ResetExpander(chip) => self.sensors.expanders[chip % 8] = Default::default(),
            Fault::Controller(fault) => _ = self.with_firmware(|firmware, world| firmware.suffer(fault, world)),
            Fault::LatePulse(delay) => self.delay = delay,
            Fault::PowerLoss(lost) => {
                self.power_lost = lost;
                if lost {
                    self.trinamic = fresh_drivers(&self.spec);
                    self.sensors = Sensors::default();
                    self.displays = Displays::new();
                    self.controls.lose_power();
                }
            }
        }
    }
}
