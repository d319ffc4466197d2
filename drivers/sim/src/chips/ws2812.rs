use std::ops::Range;

// How long the line is high for each kind of bit, in nanoseconds. The model is lenient, as reports of the parts differ.
const ZERO: Range<u64> = 200..550;
const ONE: Range<u64> = 550..1_600;

/// Takes one transfer on MOSI at `hertz` as pulses. From one that is neither bit on, the LEDs keep their colours.
pub fn latch(bytes: &[u8], hertz: u32, leds: &mut [[u16; 3]]) {
    let levels: Vec<bool> = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1)).collect();
    let pulses = levels.split(|is_high| !is_high).filter(|pulse| !pulse.is_empty());
    let nanos = pulses.map(|pulse| pulse.len() as u64 * 1_000_000_000 / u64::from(hertz));
    let bits: Vec<u16> = nanos
        .take_while(|high| ZERO.contains(high) || ONE.contains(high))
        .map(|high| ONE.contains(&high).into())
        .collect();
    for (led, bits) in leds.iter_mut().zip(bits.chunks_exact(24)) {
        let [green, red, blue] =
            [0, 8, 16].map(|first| bits[first..first + 8].iter().fold(0, |byte, bit| byte << 1 | bit));
        *led = [red, green, blue].map(|level| level * 257);
    }
}
