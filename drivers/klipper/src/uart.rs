//! The firmware sends and reads a Trinamic driver's UART bit by bit, so the start and stop bits are the host's to add.

const BITS_TO_A_BYTE: usize = 10;
const STOP_BIT: u128 = 1 << 9;

/// How many bytes so many take with their start and stop bits.
pub fn framed_length(bytes: usize) -> usize {
    (bytes * BITS_TO_A_BYTE).div_ceil(8)
}

/// Up to eight bytes, as `tmcuart_send` wants them.
pub fn frame(bytes: &[u8]) -> Vec<u8> {
    let bits = bytes.iter().rev().fold(0, |bits, byte| bits << BITS_TO_A_BYTE | STOP_BIT | u128::from(*byte) << 1);
    bits.to_le_bytes()[..framed_length(bytes.len())].to_vec()
}

/// The bytes in what `tmcuart_response` has read, eight at most.
pub fn unframe(read: &[u8]) -> Vec<u8> {
    let read = &read[..read.len().min(framed_length(8))];
    let bits = read.iter().rev().fold(0, |bits: u128, byte| bits << 8 | u128::from(*byte));
    (0..read.len() * 8 / BITS_TO_A_BYTE).map(|place| (bits >> (place * BITS_TO_A_BYTE + 1)) as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_gets_a_low_start_bit_and_a_high_stop_bit() {
        assert_eq!(frame(&[0xF5, 0, 0, 0xFF]), [0xEA, 0x03, 0x08, 0xA0, 0xFF]);
        assert_eq!(unframe(&frame(b"datagram")), b"datagram");
    }
}
