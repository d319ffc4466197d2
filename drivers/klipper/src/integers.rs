//! Integers of one to five bytes, with seven bits to a byte and the highest first.

const MORE: u8 = 0x80;
/// A first byte with both of these bits begins a negative number.
const NEGATIVE: u8 = 0x60;

/// Signed or not, the firmware sees the same 32 bits.
pub fn write(value: i64, bytes: &mut Vec<u8>) {
    let value = value as i32;
    // A byte holds -32 to 95, and each further one multiplies that by 128.
    let more_bytes = (0..4).find(|more| (-32..96).contains(&(value >> (7 * more)))).unwrap_or(4);
    bytes.extend((1..=more_bytes).rev().map(|place| (value >> (7 * place)) as u8 | MORE));
    bytes.push(value as u8 & !MORE);
}

/// Takes one off the front.
pub fn read(bytes: &mut &[u8]) -> Option<i32> {
    let mut value = if bytes.first()? & NEGATIVE == NEGATIVE { -1 } else { 0 };
    loop {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | i32::from(byte & !MORE);
        if byte & MORE == 0 {
            return Some(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_length_covers_the_documented_range() {
        let ranges = [(-32, 95), (-4_096, 12_287), (-524_288, 1_572_863), (-67_108_864, 201_326_591)];
        for (length, (least, most)) in (1..).zip(ranges) {
            for (value, expected) in [(least, length), (most, length), (least - 1, length + 1), (most + 1, length + 1)]
            {
                let mut bytes = Vec::new();
                write(value, &mut bytes);
                assert_eq!((bytes.len(), read(&mut &bytes[..])), (expected, Some(value as i32)));
            }
        }
    }
}
