/// Shifts one transfer into a strip of APA102. An LED that gets too few clocks keeps its colour.
pub fn latch(bytes: &[u8], leds: &mut [[u16; 3]]) {
    let Some(frames) = bytes.strip_prefix(&[0; 4]) else { return };
    for (index, (led, frame)) in leds.iter_mut().zip(frames.chunks_exact(4)).enumerate() {
        let clocks_after = 8 * (frames.len() - 4 * (index + 1));
        if frame[0] >> 5 != 0b111 || clocks_after < index / 2 {
            return;
        }
        *led = [3, 2, 1].map(|byte| (u32::from(frame[byte]) * 257 * u32::from(frame[0] & 31) / 31) as u16);
    }
}
