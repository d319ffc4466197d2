use cyberchess_table::Cell;

use crate::chips::ht16k33::Ht16k33;
use crate::chips::icm7211::Icm7211Pair;
use crate::chips::tlc5930::Tlc5930Chain;
use crate::chips::{apa102, tlc59711, ws2812};
use crate::{ClockChip, LedChip, Spec};

/// The LEDs and the clocks, as they are just after power-on.
pub struct Displays {
    pub leds: [[u16; 3]; Cell::COUNT],
    tlc5930: Tlc5930Chain,
    ht16k33: [Ht16k33; 2],
    icm7211: Icm7211Pair,
}

impl Displays {
    pub fn new() -> Self {
        Self {
            leds: [[0; 3]; Cell::COUNT],
            tlc5930: Default::default(),
            ht16k33: Default::default(),
            icm7211: Default::default(),
        }
    }

    pub fn write_to_leds(&mut self, bytes: &[u8], hertz: u32, spec: &Spec) {
        match &spec.leds {
            LedChip::Ws2812 => ws2812::latch(bytes, hertz, &mut self.leds),
            LedChip::Tlc59711 => tlc59711::latch(bytes, &mut self.leds),
            LedChip::Apa102 => apa102::latch(bytes, &mut self.leds),
            LedChip::Tlc5930(codes) => {
                let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1 == 1));
                bits.for_each(|bit| self.tlc5930.clock_in(bit, codes, &mut self.leds));
            }
        }
    }

    pub fn set_led_line(&mut self, line: usize, high: bool, spec: &Spec) {
        if let LedChip::Tlc5930(codes) = &spec.leds {
            self.tlc5930.set_line(line, high, codes, &mut self.leds);
        }
    }

    /// Returns whether a chip acknowledged.
    pub fn write_i2c(&mut self, address: u8, bytes: &[u8], spec: &Spec) -> bool {
        match (spec.clocks, spec.clock_addresses.iter().position(|own| *own == address)) {
            (ClockChip::Ht16k33, Some(side)) => self.ht16k33[side].write(bytes),
            (ClockChip::Icm7211, Some(0)) => self.icm7211.write(bytes),
            _ => return false,
        }
        true
    }

    pub fn clocks(&self, spec: &Spec) -> [String; 2] {
        let text = |side: usize| {
            if spec.clocks == ClockChip::Icm7211 { self.icm7211.text(side) } else { self.ht16k33[side].text() }
        };
        [0, 1].map(|side| text(side).trim_matches([' ', ':']).to_owned())
    }
}
