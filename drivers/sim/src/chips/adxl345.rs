use glam::DVec3;

const POWER_CONTROL: usize = 0x2D;
const MEASURE: u8 = 0x08;
const FIRST_DATA: usize = 0x32;
const COUNTS_PER_G: f64 = 256.0;

/// One accelerometer. It reads zero until it has been told to measure.
pub struct Adxl345 {
    registers: [u8; 64],
    pointer: usize,
}

impl Default for Adxl345 {
    fn default() -> Self {
        Self { registers: std::array::from_fn(|register| if register == 0 { 0xE5 } else { 0 }), pointer: 0 }
    }
}

impl Adxl345 {
    pub fn write(&mut self, bytes: &[u8]) {
        let Some((register, data)) = bytes.split_first() else { return };
        self.pointer = usize::from(*register);
        data.iter().for_each(|byte| *self.next_register() = *byte);
    }

    /// `up` is the direction away from the ground, along the chip's axes.
    pub fn read(&mut self, bytes: &mut [u8], up: DVec3) {
        if self.registers[POWER_CONTROL] & MEASURE != 0 {
            let counts = up.to_array().map(|g| ((g * COUNTS_PER_G) as i16).to_le_bytes());
            self.registers[FIRST_DATA..][..6].copy_from_slice(counts.as_flattened());
        }
        bytes.fill_with(|| *self.next_register());
    }

    fn next_register(&mut self) -> &mut u8 {
        self.pointer += 1;
        &mut self.registers[(self.pointer - 1) % 64]
    }
}
