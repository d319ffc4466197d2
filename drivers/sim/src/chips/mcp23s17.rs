use cyberchess_table::{Cell, CellSet};

const IODIRA: usize = 0x00;
const IOCON: [usize; 2] = [0x0A, 0x0B];
const GPIOA: usize = 0x12;
const GPIOB: usize = 0x13;
const OLATA: usize = 0x14;
const REGISTERS: usize = 0x16;
const HAEN: u8 = 0x08;

/// The two expanders of the reed matrix: address 0 on the rows, address 1 on the columns.
pub struct ReedExpanders([[u8; REGISTERS]; 2]);

impl Default for ReedExpanders {
    fn default() -> Self {
        let mut registers = [0; REGISTERS];
        registers[IODIRA..=IODIRA + 1].fill(0xFF);
        Self([registers; 2])
    }
}

impl ReedExpanders {
    /// One exchange under chip select. `closed` is asked only when the columns are read.
    pub fn exchange(&mut self, frame: &mut [u8], closed: impl Fn() -> CellSet) {
        let [opcode, first, data @ ..] = frame else { return };
        let opcode = std::mem::take(opcode);
        let first = usize::from(std::mem::take(first));
        let addressed = [0, 1].map(|chip| {
            let address = if self.0[chip][IOCON[0]] & HAEN == 0 { 0 } else { chip as u8 };
            opcode & !1 == 0x40 | address << 1
        });
        for (offset, byte) in data.iter_mut().enumerate() {
            let register = (first + offset) % REGISTERS;
            let sent = std::mem::take(byte);
            for chip in (0..2).filter(|chip| addressed[*chip]) {
                match (opcode & 1 == 1, chip, register) {
                    (true, 1, GPIOA | GPIOB) => *byte = self.columns(closed()).to_le_bytes()[register - GPIOA],
                    (true, ..) => *byte = self.0[chip][register],
                    (false, ..) if IOCON.contains(&register) => self.0[chip][IOCON[0]..=IOCON[1]].fill(sent),
                    (false, ..) => self.0[chip][register] = sent,
                }
            }
        }
    }

    /// A column is pulled up, unless a closed reed joins it to a row that is driven low.
    fn columns(&self, closed: CellSet) -> u16 {
        let sinking = !self.0[0][IODIRA] & !self.0[0][OLATA];
        let rows = (0..Cell::ROWS).filter(|row| sinking >> row & 1 == 1);
        rows.flat_map(|row| (0..Cell::COLUMNS).filter_map(move |column| Cell::new(column, row)))
            .filter(|cell| closed.contains(*cell))
            .fold(u16::MAX, |levels, cell| levels & !(1 << cell.column()))
    }
}
