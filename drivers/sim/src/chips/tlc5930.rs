/// What the datasheet would say. The model is as good as these, and so shows nothing about real chips.
#[derive(Clone, Debug)]
pub struct Tlc5930Codes {
    /// The command that writes grey-scale values.
    pub grey_scale: u8,
    /// Whether output 11 comes first.
    pub last_channel_first: bool,
    /// Whether the lowest bit comes first.
    pub lowest_bit_first: bool,
}

const CHIPS: usize = 24;
const PACKET_BYTES: usize = 17;

/// A chain of TLC5930. It hears bits, and passes over the packets that it does not know.
#[derive(Default)]
pub struct Tlc5930Chain {
    lines: [bool; 2],
    bits: Vec<bool>,
    clock: usize,
    first_id: Option<u8>,
    /// Packets on their way down the chain: when each arrives, at which chip, and its values.
    travelling: Vec<(usize, usize, Vec<u16>)>,
}

impl Tlc5930Chain {
    /// An edge on DATA (0) or STROBE (1) clocks the level of DATA in.
    pub fn set_line(&mut self, line: usize, high: bool, codes: &Tlc5930Codes, leds: &mut [[u16; 3]]) {
        if std::mem::replace(&mut self.lines[line], high) != high {
            self.clock_in(self.lines[0], codes, leds);
        }
    }

    pub fn clock_in(&mut self, bit: bool, codes: &Tlc5930Codes, leds: &mut [[u16; 3]]) {
        self.bits.push(bit);
        self.clock += 1;
        if self.bits.len().is_multiple_of(8) {
            self.read_packet(codes);
        }
        for (_, chip, greys) in self.travelling.extract_if(.., |(arrival, ..)| *arrival <= self.clock) {
            for (place, grey) in greys.into_iter().enumerate() {
                let channel = if codes.last_channel_first { 11 - place } else { place };
                leds[4 * chip + channel / 3][channel % 3] = (u32::from(grey) * 65_535 / 1_023) as u16;
            }
        }
    }

    fn read_packet(&mut self, codes: &Tlc5930Codes) {
        let number = |bits: &[bool]| {
            let weight = |place: usize| if codes.lowest_bit_first { place } else { bits.len() - 1 - place };
            bits.iter().enumerate().map(|(place, bit)| u16::from(*bit) << weight(place)).sum::<u16>()
        };
        let bytes: Vec<u8> = self.bits.chunks(8).map(|byte| number(byte) as u8).collect();
        let chip = self.first_id.map(|first| usize::from(bytes[0].wrapping_sub(first))).filter(|chip| *chip < CHIPS);
        let used = match (&bytes[..], chip) {
            ([_], _) => 0,
            ([0x00, 0x70, ..], _) if bytes.len() < CHIPS + 4 => 0,
            ([0x00, 0x70, first, .., 0x03], _) => {
                self.first_id = Some(*first);
                bytes.len()
            }
            ([_, command, ..], Some(_)) if *command == codes.grey_scale && bytes.len() < PACKET_BYTES => 0,
            ([_, command, ..], Some(chip)) if *command == codes.grey_scale => {
                self.travelling.push((
                    self.clock + 2 * (chip + 1),
                    chip,
                    self.bits[16..].chunks(10).map(number).collect(),
                ));
                bytes.len()
            }
            _ => 1,
        };
        self.bits.drain(..8 * used);
    }
}
