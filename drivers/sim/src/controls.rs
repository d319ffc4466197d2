//! The two gloves and the button.

use cyberchess_table::Seat;
use glam::DVec3;

use crate::Spec;
use crate::chips::adxl345::Adxl345;

/// What the players do with them.
#[derive(Default)]
pub struct Controls {
    /// For each glove, the degrees by which its right edge and its fingers point below the level.
    pub tilts: [(f64, f64); 2],
    /// Whether each glove's finger and thumb meet.
    pub pinches: [bool; 2],
    /// Whether the button is down.
    pub button: bool,
    chips: [Adxl345; 2],
}

impl Controls {
    fn glove_at(address: u8, spec: &Spec) -> Option<usize> {
        spec.glove_addresses.iter().position(|own| *own == address)
    }

    pub(crate) fn is_pinched(&self, glove: Seat) -> bool {
        self.pinches[glove as usize]
    }

    /// Returns whether a chip acknowledged.
    pub(crate) fn write_i2c(&mut self, address: u8, bytes: &[u8], spec: &Spec) -> bool {
        Self::glove_at(address, spec).map(|glove| self.chips[glove].write(bytes)).is_some()
    }

    pub(crate) fn read_i2c(&mut self, address: u8, bytes: &mut [u8], spec: &Spec) -> bool {
        let Some(glove) = Self::glove_at(address, spec) else { return false };
        let [right, forward] = <[f64; 2]>::from(self.tilts[glove]).map(f64::to_radians);
        // The chip lies on the back of the hand, with x to the right and y along the fingers.
        let up = DVec3::new(-right.sin() * forward.cos(), -forward.sin(), right.cos() * forward.cos());
        self.chips[glove].read(bytes, up);
        true
    }

    pub(crate) fn lose_power(&mut self) {
        self.chips = Default::default();
    }
}
