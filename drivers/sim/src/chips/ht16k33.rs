/// The segments of 0 to 9, the dash and the blank.
const PATTERNS: [u8; 12] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x40, 0x00];

/// One display. It stays dark until both its oscillator and its display are on.
#[derive(Default)]
pub struct Ht16k33 {
    oscillating: bool,
    lit: bool,
    memory: [u8; 16],
}

impl Ht16k33 {
    pub fn write(&mut self, bytes: &[u8]) {
        let Some((command, data)) = bytes.split_first() else { return };
        match command >> 4 {
            0x0 => (usize::from(*command)..).zip(data).for_each(|(place, byte)| self.memory[place % 16] = *byte),
            0x2 => self.oscillating = command & 1 == 1,
            0x8 => self.lit = command & 1 == 1,
            _ => {}
        }
    }

    pub fn text(&self) -> String {
        let symbol = |place: usize| {
            PATTERNS
                .iter()
                .position(|pattern| *pattern == self.memory[place])
                .map_or('?', |index| b"0123456789- "[index].into())
        };
        let colon = (self.memory[4] & 0x02 != 0).then_some(':');
        let text = [symbol(0), symbol(2)].into_iter().chain(colon).chain([symbol(6), symbol(8)]);
        text.filter(|_| self.oscillating && self.lit).collect()
    }
}
