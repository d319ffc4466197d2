const SYMBOLS: &[u8; 16] = b"0123456789-EHLP ";

/// A PCF8574 with two ICM7211AM on its port, whose colons are wired on.
pub struct Icm7211Pair {
    port: u8,
    /// Each display's codes, from D4 to D1.
    digits: [[u8; 4]; 2],
}

impl Default for Icm7211Pair {
    fn default() -> Self {
        Self { port: 0xFF, digits: [[15; 4]; 2] }
    }
}

impl Icm7211Pair {
    pub fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            let before = std::mem::replace(&mut self.port, *byte);
            // A rising select commits the digit, provided that the other lines hold still meanwhile.
            for display in
                (0..2).filter(|display| (!before & byte) >> (6 + display) & 1 == 1 && (before ^ byte) & 0x3F == 0)
            {
                self.digits[display][usize::from(byte >> 4 & 3)] = byte & 15;
            }
        }
    }

    pub fn text(&self, display: usize) -> String {
        let [a, b, c, d] = self.digits[display].map(|code| char::from(SYMBOLS[usize::from(code)]));
        format!("{a}{b}:{c}{d}")
    }
}
