//! The firmware's optional features: LED strips, analogue inputs, and the UART of Trinamic drivers.

use std::time::Duration;

use super::Surroundings;
use super::build::{ControllerWire, Shutdown};
use super::running::{Running, ahead, find};

// An AVR's times, as measured in an emulator. On other chips a bit is taken to be stretched by nothing.
const AVR_LED_BIT: Duration = Duration::from_nanos(1_700);
/// How often its timer's own interrupt comes.
const AVR_TICK: Duration = Duration::from_micros(2_048);
/// How long a bit for the LEDs becomes through that interrupt, and through those of a motion.
const BIT_WITH_TICK: Duration = Duration::from_micros(14);
const BIT_WITH_STEPS: Duration = Duration::from_micros(45);

/// A start bit, eight of data and a stop bit.
const BITS_TO_A_BYTE: usize = 10;

impl Running {
    pub(super) fn command_strip(
        &mut self,
        name: &str,
        numbers: &[u32],
        data: &[u8],
        world: &mut impl Surroundings,
    ) -> Result<(), Shutdown> {
        let strip = find(&mut self.strips, numbers[0])?;
        if name == "neopixel_update" {
            let start = numbers[1] as usize;
            strip.bytes.get_mut(start..start + data.len()).ok_or(Shutdown::Malformed)?.copy_from_slice(data);
            return Ok(());
        }
        let strip = &self.strips[&numbers[0]];
        let is_whole = self.longest_bit(strip.bytes.len(), world.now()) < self.span(strip.longest_bit);
        if is_whole && strip.wire == Some(ControllerWire::Leds) {
            world.show_on_strip(&strip.bytes);
        }
        self.respond("neopixel_result", &[numbers[0], is_whole.into()], &[]);
        Ok(())
    }

    /// Of a frame that begins now.
    fn longest_bit(&self, bytes: usize, now: Duration) -> Duration {
        let ticks_by = |time: Duration| time.as_nanos() / AVR_TICK.as_nanos();
        if !self.spec.chip.is_arduino() {
            Duration::ZERO
        } else if self.end_stops.values().any(|end_stop| end_stop.watch.is_some()) {
            BIT_WITH_STEPS
        } else if ticks_by(now + AVR_LED_BIT * 8 * bytes as u32) > ticks_by(now) {
            BIT_WITH_TICK
        } else {
            AVR_LED_BIT
        }
    }

    pub(super) fn query_analog(&mut self, numbers: &[u32], now: i64) -> Result<(), Shutdown> {
        let &[oid, clock, _, count, rest, ..] = numbers else { return Err(Shutdown::Malformed) };
        let sampling = if count == 0 { None } else { Some((ahead(clock, now)?, i64::from(rest).max(1))) };
        find(&mut self.analog_inputs, oid)?.sampling = sampling;
        Ok(())
    }

    pub(super) fn send_on_uart(
        &mut self,
        numbers: &[u32],
        bits: &[u8],
        now: i64,
        world: &mut impl Surroundings,
    ) -> Result<(), Shutdown> {
        let has_sender = |line| self.spec.wires.iter().any(|(_, wire)| *wire == ControllerWire::UartSender(line));
        let uart = find(&mut self.uarts, numbers[0])?;
        if uart.exchange.is_some() {
            return Ok(());
        }
        let line = match uart.sends_on {
            Some(ControllerWire::UartSender(line)) => Some(line),
            Some(ControllerWire::Uart(line)) if !has_sender(line) => Some(line),
            _ => None,
        };
        let answer = line.and_then(|line| world.talk_to_drivers(line, &unframed(bits)?));
        let answer = answer.filter(|_| uart.listens_on == line.map(ControllerWire::Uart));
        let wanted = numbers[2] as usize;
        let read = answer.map(|answer| framed(&answer).into_iter().take(wanted).collect()).unwrap_or_default();
        uart.exchange = Some((now + uart.bit_time * (8 * (bits.len() + wanted) as i64 + 24), read));
        Ok(())
    }

    pub(super) fn next_report(&self) -> Option<i64> {
        let samples = self.analog_inputs.values().filter_map(|input| Some(input.sampling?.0));
        samples.chain(self.uarts.values().filter_map(|uart| Some(uart.exchange.as_ref()?.0))).min()
    }

    /// Sends one report that is due now.
    pub(super) fn send_report(&mut self, now: i64, world: &mut impl Surroundings) {
        for (&oid, input) in &mut self.analog_inputs {
            let Some((next, every)) = input.sampling.as_mut().filter(|(time, _)| *time == now) else { continue };
            *next += *every;
            let next = *next as u32;
            let voltage = if let Some(ControllerWire::Input(pin)) = input.wire { world.voltage(pin) } else { 0.0 };
            let value = (voltage.clamp(0.0, 1.0) * f64::from(self.spec.chip.full_scale())).round() as u16;
            return self.respond("analog_in_state", &[oid, next, 2], &value.to_le_bytes());
        }
        for (&oid, uart) in &mut self.uarts {
            if let Some((_, read)) = uart.exchange.take_if(|(time, _)| *time == now) {
                return self.respond("tmcuart_response", &[oid, read.len() as u32], &read);
            }
        }
    }
}

/// The bytes in a stream of bits, if each has its start bit and its stop bit.
fn unframed(bits: &[u8]) -> Option<Vec<u8>> {
    let bit = |place: usize| bits[place / 8] >> (place % 8) & 1;
    let byte = |start: usize| {
        (bit(start) == 0 && bit(start + 9) == 1).then(|| (0..8).map(|place| bit(start + 1 + place) << place).sum())
    };
    (0..bits.len() * 8 / BITS_TO_A_BYTE).map(|place| byte(place * BITS_TO_A_BYTE)).collect()
}

fn framed(bytes: &[u8]) -> Vec<u8> {
    let frame = |byte: &u8| [vec![0], (0..8).map(|place| byte >> place & 1).collect(), vec![1]].concat();
    let bits: Vec<u8> = bytes.iter().flat_map(frame).collect();
    bits.chunks(8).map(|eight| eight.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}
