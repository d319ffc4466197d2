const PACKET_BYTES: usize = 28;
const WRITE_COMMAND: u32 = 0x25;
const BLANK: u32 = 1 << 21;

/// Latches one transfer into a chain of TLC59711. `leds` starts with the LED nearest to the computer.
pub fn latch(bytes: &[u8], leds: &mut [[u16; 3]]) {
    for (packet, chip) in bytes.rchunks_exact(PACKET_BYTES).zip(leds.chunks_mut(4)) {
        let header = u32::from_be_bytes([packet[0], packet[1], packet[2], packet[3]]);
        if header >> 26 != WRITE_COMMAND {
            continue;
        }
        for (channel, grey) in packet[4..].rchunks_exact(2).enumerate() {
            let brightness = if header & BLANK == 0 { header >> (7 * (channel % 3)) & 0x7F } else { 0 };
            let grey = u32::from(u16::from_be_bytes([grey[0], grey[1]]));
            chip[channel / 3][channel % 3] = (grey * brightness / 0x7F) as u16;
        }
    }
}
