const IODIRA: usize = 0x00;
const IOCON: [usize; 2] = [0x0A, 0x0B];
const GPPUA: usize = 0x0C;
const GPIOA: usize = 0x12;
const GPIOB: usize = 0x13;
const OLATA: usize = 0x14;
const REGISTERS: usize = 0x16;
const HAEN: u8 = 0x08;

/// An MCP23S17 or an MCP23017. Its sixteen pins are the bits of a word, with port A in the low byte.
#[derive(Clone)]
pub struct Expander {
    registers: [u8; REGISTERS],
    next: usize,
}

impl Default for Expander {
    /// As after a reset.
    fn default() -> Self {
        let mut registers = [0; REGISTERS];
        registers[IODIRA..=IODIRA + 1].fill(0xFF);
        Self { registers, next: 0 }
    }
}

impl Expander {
    fn both(&self, register: usize) -> u16 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]])
    }

    /// Whether an MCP23S17 goes by its address pins. Otherwise it answers to address 0.
    pub fn heeds_address(&self) -> bool {
        self.registers[IOCON[0]] & HAEN != 0
    }

    /// The pins that it drives low.
    pub fn sinking(&self) -> u16 {
        !self.both(IODIRA) & !self.both(OLATA)
    }

    /// The pins that it pulls up.
    pub fn pulled_up(&self) -> u16 {
        self.both(GPPUA)
    }

    /// Names the register that the next byte is for.
    pub fn point_at(&mut self, register: u8) {
        self.next = usize::from(register) % REGISTERS;
    }

    fn advance(&mut self) -> usize {
        let register = self.next;
        self.next = (register + 1) % REGISTERS;
        register
    }

    pub fn write(&mut self, byte: u8) {
        match self.advance() {
            register if IOCON.contains(&register) => self.registers[IOCON[0]..=IOCON[1]].fill(byte),
            register => self.registers[register] = byte,
        }
    }

    /// `outside` is what the circuit would make of the pins. An output reads as it is driven.
    pub fn read(&mut self, outside: u16) -> u8 {
        let inputs = self.both(IODIRA);
        let levels = (outside & inputs) | (self.both(OLATA) & !inputs);
        match self.advance() {
            register @ (GPIOA | GPIOB) => levels.to_le_bytes()[register - GPIOA],
            register => self.registers[register],
        }
    }
}
