//! A chain of TLC5930 LED drivers, four RGB LEDs to a chip.
//!
//! Only the link, the form of a packet and the assignment of IDs are known to this project. Everything else comes in
//! [`Codes`], from someone who has the datasheet, SLLS528.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

use crate::ChipError;
use crate::parts::{Leds, Rgb};

const LEDS_PER_CHIP: usize = 4;
const GREY_BITS: usize = 10;
const BITS_DELAYED_PER_CHIP: usize = 2;
const ASSIGN_IDS: [u8; 2] = [0x00, 0x70];
const END_OF_IDS: u8 = 0x03;
/// ID 0 opens the assignment, so no chip is given it.
const FIRST_ID: u8 = 1;

/// What the datasheet must supply.
#[derive(Clone, Debug)]
pub struct Codes {
    /// The command that writes twelve grey-scale values.
    pub grey_scale: u8,
    /// Whether output 11 comes first in that packet.
    pub last_channel_first: bool,
    /// Whether bytes and values go out with their lowest bit first.
    pub lowest_bit_first: bool,
    /// A byte that the chips ignore between packets.
    pub padding: u8,
    /// Whole packets to send once, after the IDs.
    pub set_up: Vec<u8>,
    /// Whole packets to send after each frame.
    pub after_frame: Vec<u8>,
}

/// The way to the first chip.
pub trait Link: Send {
    /// Sends bytes, each with its highest bit first.
    fn send(&mut self, bytes: &[u8]) -> Result<(), ChipError>;
}

/// Data/strobe coding on two pins, both of which start low.
pub struct PinLink<Out, Delay> {
    pins: [Out; 2],
    levels: [bool; 2],
    delay: Delay,
    spacing_ns: u32,
}

impl<Out, Delay> PinLink<Out, Delay> {
    /// Takes DATA and STROBE, and the least time between two edges.
    pub fn new(data: Out, strobe: Out, delay: Delay, spacing_ns: u32) -> Self {
        Self { pins: [data, strobe], levels: [false; 2], delay, spacing_ns }
    }
}

impl<Out: OutputPin + Send, Delay: DelayNs + Send> Link for PinLink<Out, Delay> {
    fn send(&mut self, bytes: &[u8]) -> Result<(), ChipError> {
        for bit in bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1 == 1)) {
            // DATA carries the bit, and STROBE changes whenever DATA does not: one edge to a bit.
            let line = usize::from(bit == self.levels[0]);
            self.pins[line]
                .set_state((!self.levels[line]).into())
                .map_err(ChipError::bus("the LEDs' DATA or STROBE pin"))?;
            self.levels[line] ^= true;
            self.delay.delay_ns(self.spacing_ns);
        }
        Ok(())
    }
}

/// Plain SPI, into flip-flops that do the coding.
pub struct SpiLink<Spi>(pub Spi);

impl<Spi: SpiDevice + Send> Link for SpiLink<Spi> {
    fn send(&mut self, bytes: &[u8]) -> Result<(), ChipError> {
        self.0.write(bytes).map_err(ChipError::bus("the LEDs' SPI bus"))
    }
}

/// The chain.
pub struct Tlc5930<L> {
    link: L,
    codes: Codes,
    has_ids: bool,
}

impl<L: Link> Tlc5930<L> {
    /// The chips get their IDs with the first frame.
    pub fn new(link: L, codes: Codes) -> Self {
        Self { link, codes, has_ids: false }
    }

    /// Sends packets, and enough padding to push their last bit through `chips`.
    fn send(&mut self, mut bytes: Vec<u8>, chips: usize) -> Result<(), ChipError> {
        bytes.extend(std::iter::repeat_n(self.codes.padding, (chips * BITS_DELAYED_PER_CHIP).div_ceil(8)));
        if self.codes.lowest_bit_first {
            bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        self.link.send(&bytes)
    }

    /// Twelve values of ten bits, back to back.
    fn grey_scale(&self, leds: &[Rgb]) -> [u8; 15] {
        let mut greys = [0; 3 * LEDS_PER_CHIP];
        greys
            .iter_mut()
            .zip(leds.as_flattened())
            .for_each(|(grey, level)| *grey = u128::from(level >> (16 - GREY_BITS)));
        if self.codes.last_channel_first != self.codes.lowest_bit_first {
            greys.reverse();
        }
        let packed = greys.into_iter().fold(0, |packed, grey| packed << GREY_BITS | grey);
        let [_, mut bytes @ ..] = packed.to_be_bytes();
        if self.codes.lowest_bit_first {
            bytes.reverse();
        }
        bytes
    }
}

impl<L: Link> Leds for Tlc5930<L> {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        let chips = frame.len().div_ceil(LEDS_PER_CHIP);
        if !std::mem::take(&mut self.has_ids) {
            self.send(
                [&ASSIGN_IDS[..], &[FIRST_ID], &vec![0; chips], &[END_OF_IDS], &self.codes.set_up].concat(),
                chips,
            )?;
        }
        let packets = (FIRST_ID..).zip(frame.chunks(LEDS_PER_CHIP));
        let packets =
            packets.flat_map(|(id, leds)| [id, self.codes.grey_scale].into_iter().chain(self.grey_scale(leds)));
        self.send(packets.chain(self.codes.after_frame.iter().copied()).collect(), chips)?;
        self.has_ids = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::delay::NoopDelay;
    use embedded_hal_mock::eh1::digital::State::{High, Low};
    use embedded_hal_mock::eh1::digital::{Mock, Transaction};

    use super::*;

    impl Link for Vec<u8> {
        fn send(&mut self, bytes: &[u8]) -> Result<(), ChipError> {
            self.extend(bytes);
            Ok(())
        }
    }

    #[test]
    fn each_bit_is_one_edge_on_one_line() {
        let mut data = Mock::new(&[High, Low, High, Low].map(Transaction::set));
        let mut strobe = Mock::new(&[High, Low, High, Low].map(Transaction::set));
        PinLink::new(data.clone(), strobe.clone(), NoopDelay, 0).send(&[0b1100_1000]).unwrap();
        data.done();
        strobe.done();
    }

    #[test]
    fn ids_are_assigned_once_and_every_burst_is_flushed() {
        // These codes are made up for the test.
        let codes = Codes {
            grey_scale: 0xAA,
            last_channel_first: false,
            lowest_bit_first: false,
            padding: 0xEE,
            set_up: vec![0xBB],
            after_frame: vec![0xCC],
        };
        let mut chain = Tlc5930::new(Vec::new(), codes);
        let mut frame = [[0; 3]; 20];
        frame[0] = [0xFFFF, 0x0040, 0];
        chain.show(&frame).unwrap();
        let (ids, first) = chain.link.split_at(12);
        assert_eq!(ids, [0x00, 0x70, 1, 0, 0, 0, 0, 0, 0x03, 0xBB, 0xEE, 0xEE]);
        assert_eq!((&first[..5], &first[17..19]), (&[1, 0xAA, 0xFF, 0xC0, 0x10][..], &[2, 0xAA][..]));
        assert_eq!(first[5 * 17..], [0xCC, 0xEE, 0xEE]);
        let first = first.to_vec();
        chain.show(&frame).unwrap();
        assert_eq!(chain.link[12 + first.len()..], first);
    }
}
