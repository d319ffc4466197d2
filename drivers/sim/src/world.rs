use std::path::{Path, PathBuf};
use std::time::Duration;

use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

use crate::carriage::Carriage;
use crate::chips::drv8834::Drv8834;
use crate::displays::Displays;
use crate::firmware::Firmware;
use crate::magnet::Magnet;
use crate::pieces::Pieces;
use crate::reeds::Reeds;
use crate::sensors::{self, Low, Sensors};
use crate::stall::Rotor;
use crate::trace::Trace;
use crate::wires::{Input, Link, Output};
use crate::{ControllerFault, Controls, HandError, Piece, SensorWiring, Spec, StorageError, storage};

/// A dragged piece is written to the file at least this often, in millimetres.
const SAVE_EVERY: f64 = 40.0;
/// The reeds' state is worked out once for all the reads that fall this close together.
const REED_RESOLUTION: Duration = Duration::from_micros(100);

/// Something that the simulated board can be told to get wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Fault {
    /// The piece is left behind once it has been dragged `after_mm` more.
    DropPiece { after_mm: f64 },
    /// `motor` (0 or 1) misses `steps` pulses, once a piece has been dragged `after_mm` more.
    LoseSteps { motor: usize, steps: u32, after_mm: f64 },
    /// A reed reads `closed` or open whatever stands there; `None` mends it.
    StickReed { cell: Cell, closed: Option<bool> },
    /// The motor drivers pull nFAULT low and stop, or recover.
    DriverFault(bool),
    /// The chips lose their supply and their registers, or get the supply back.
    PowerLoss(bool),
    /// The computer gets errors from this `link`, or no longer does.
    BusError { link: Link, failing: bool },
    /// One of the sensors' port expanders, counted from 0, forgets its registers.
    ResetExpander(usize),
    /// The computer is held up for so long before its next step pulse.
    LatePulse(Duration),
    /// This happens to the controller, if there is one.
    Controller(ControllerFault),
}

/// Everything that is physically so.
pub struct World {
    /// The gloves and the button.
    pub controls: Controls,
    spec: Spec,
    now: Duration,
    drivers: [Drv8834; 2],
    rotors: [Rotor; 2],
    last_step: Duration,
    /// It is taken out while it acts on the rest.
    firmware: Option<Box<Firmware>>,
    carriage: Carriage,
    magnet: Magnet,
    /// Set once the magnet has lost its piece, until it has been lowered.
    grip_lost: bool,
    pieces: Pieces,
    contacts: u32,
    reeds: Reeds,
    low_inputs: Option<(Duration, Low)>,
    sensors: Sensors,
    displays: Displays,
    dragged: f64,
    /// Faults that are waiting, each for a reading of `dragged`.
    armed: Vec<(f64, Fault)>,
    steps_to_lose: [u32; 2],
    driver_fault: bool,
    power_lost: bool,
    failing: Vec<Link>,
    delay: Duration,
    trace: Option<Trace>,
    file: Option<PathBuf>,
    dragged_at_save: f64,
}

impl World {
    pub(crate) fn new(spec: Spec) -> Self {
        let mut random = fastrand::Rng::with_seed(spec.seed);
        let pieces = Pieces::standard(&spec);
        Self {
            controls: Controls::default(),
            now: Duration::ZERO,
            drivers: Default::default(),
            rotors: Default::default(),
            last_step: Duration::ZERO,
            firmware: spec.controller.clone().map(|controller| Box::new(Firmware::new(controller, spec.seed))),
            carriage: Carriage::new(&spec, DVec2::new(random.f64(), random.f64()) * spec.size()),
            magnet: Magnet::raised(spec.swing),
            grip_lost: false,
            contacts: 0,
            reeds: Reeds::new(random.u64(..), pieces.sensed(&spec)),
            low_inputs: None,
            sensors: Sensors::default(),
            displays: Displays::new(),
            dragged: 0.0,
            armed: Vec::new(),
            steps_to_lose: [0; 2],
            driver_fault: false,
            power_lost: false,
            failing: Vec::new(),
            delay: Duration::ZERO,
            trace: None,
            file: None,
            dragged_at_save: 0.0,
            pieces,
            spec,
        }
    }

    /// Takes the pieces from `file`, if it exists, and keeps them there from now on.
    pub fn keep_in(&mut self, file: &Path) -> Result<(), StorageError> {
        if let Some(stored) = storage::load(file)? {
            self.pieces = stored.pieces;
            self.carriage = Carriage::new(&self.spec, stored.carriage);
        }
        self.file = Some(file.to_owned());
        Ok(())
    }

    fn save(&mut self) {
        self.dragged_at_save = self.dragged;
        if let Some(file) = &self.file
            && let Err(error) = storage::save(file, self.carriage.at, &self.pieces)
        {
            tracing::warn!("cannot keep the simulated pieces in {}: {error}", file.display());
        }
    }

    fn with_firmware<T>(&mut self, act: impl FnOnce(&mut Firmware, &mut Self) -> T) -> Option<T> {
        let mut firmware = self.firmware.take()?;
        let outcome = act(&mut firmware, self);
        self.firmware = Some(firmware);
        Some(outcome)
    }

    pub(crate) fn advance_to(&mut self, time: Duration) {
        self.with_firmware(|firmware, world| firmware.run_until(time, world));
        if time <= self.now {
            return;
        }
        if let Some(trace) = &mut self.trace {
            trace.record_before(time, self.carriage.at, |tick| self.magnet.level(tick));
        }
        let was_holding = self.magnet.is_holding(self.now);
        self.now = time;
        if !was_holding && self.magnet.is_holding(time) {
            self.carriage.come_to_rest(time);
            self.pull(0.0);
        }
    }

    /// What a holding magnet does to the pieces after going `distance`.
    fn pull(&mut self, distance: f64) {
        if self.grip_lost {
            return;
        }
        self.contacts += u32::from(self.pieces.follow(self.carriage.at, distance, &self.spec));
        if !self.pieces.is_dragging() {
            return;
        }
        self.dragged += distance;
        let mut dropped = self.carriage.speed > self.spec.slip_speed;
        for (_, fault) in self.armed.extract_if(.., |(at, _)| *at <= self.dragged) {
            match fault {
                Fault::LoseSteps { motor, steps, .. } => self.steps_to_lose[motor % 2] = steps,
                _ => dropped = true,
            }
        }
        if dropped {
            self.grip_lost = true;
            self.pieces.let_go(&self.spec);
        }
        if dropped || self.dragged - self.dragged_at_save >= SAVE_EVERY {
            self.save();
        }
    }
}

/// The wires.
impl World {
    /// Drives one of the board's inputs.
    pub fn set_pin(&mut self, pin: Output, high: bool) {
        match pin {
            Output::Direction(motor) => self.drivers[motor].forward = high,
            Output::Enable(motor) => {
                let served = if self.spec.shares_enable { 0..2 } else { motor..motor + 1 };
                served.for_each(|motor| self.drivers[motor].set_awake(high == self.spec.runs_when_high, self.now));
            }
            Output::SensorSelect(bit) => self.sensors.set_select(bit, high),
            Output::SensorRow(row) => self.sensors.set_row(row, high),
            Output::Nowhere => {}
            Output::Electromagnet => self.swing_magnet(f64::from(high && !self.power_lost)),
            Output::LedData => self.displays.set_led_line(0, high, &self.spec),
            Output::LedStrobe => self.displays.set_led_line(1, high, &self.spec),
            Output::Step(motor) => {
                if let Some(forward) = self.drivers[motor].set_step(high, self.now) {
                    self.turn(motor, forward);
                }
            }
        }
    }

    fn turn(&mut self, motor: usize, forward: bool) {
        self.last_step = self.now;
        let step = self.spec.steps_per_mm[motor].recip();
        let follows = self.spec.stall.is_none_or(|limits| self.rotors[motor].follows(step, limits, self.now));
        if self.steps_to_lose[motor] > 0 {
            self.steps_to_lose[motor] -= 1;
        } else if follows && !self.driver_fault && !self.power_lost {
            let distance = self.carriage.step(motor, forward, self.now);
            if self.magnet.is_holding(self.now) {
                self.pull(distance);
            }
        }
    }

    /// Whether one of the board's outputs is high.
    pub fn pin(&mut self, pin: Input) -> bool {
        match pin {
            Input::NotFault => !self.driver_fault && !self.power_lost,
            Input::EndStop(axis) => {
                let stop = self.spec.end_stops[axis];
                self.carriage.is_at_end(axis, stop.is_far) == stop.is_high_when_pressed
            }
            Input::Sensors(index) => {
                let low = self.low_inputs();
                self.sensors.line(index, low, &self.spec)
            }
            Input::Nowhere => true,
            Input::Pinch(glove) => !self.controls.is_pinched(glove),
            Input::Button => !self.controls.button,
        }
    }

    /// Sets the width of the servo's pulses. Without pulses it stays where it is.
    pub fn set_servo_pulse(&mut self, micros: u16) {
        let [lowered, raised] = self.spec.servo_us.map(f64::from);
        let level = match micros {
            0 => self.magnet.level(self.now),
            _ => (f64::from(micros) - lowered) / (raised - lowered),
        };
        if !self.power_lost {
            self.swing_magnet(level);
        }
    }

    fn swing_magnet(&mut self, level: f64) {
        self.magnet.swing_towards(level, self.now);
        if level < 1.0 {
            self.grip_lost = false;
            self.pieces.let_go(&self.spec);
            self.save();
        }
    }

    pub(crate) fn is_failing(&self, link: Link) -> bool {
        self.failing.contains(&link)
    }

    fn low_inputs(&mut self) -> Low {
        match self.low_inputs {
            Some((at, low)) if self.now - at < REED_RESOLUTION => low,
            _ => {
                let magnet = (self.magnet.level(self.now) > 0.0).then_some(self.carriage.at);
                let closed = self.reeds.closed(self.pieces.sensed(&self.spec), magnet, &self.spec, self.now);
                self.low_inputs.insert((self.now, sensors::pulled_low(closed, &self.spec))).1
            }
        }
    }

    /// One exchange on the reeds' SPI bus.
    pub fn exchange_with_reeds(&mut self, frame: &mut [u8]) {
        if self.power_lost || self.spec.sensors != SensorWiring::Mcp23s17 {
            return frame.fill(0);
        }
        let low = self.low_inputs();
        self.sensors.exchange(frame, low);
    }

    /// One transfer on the LEDs' SPI bus.
    pub fn write_to_leds(&mut self, bytes: &[u8], hertz: u32) {
        if !self.power_lost {
            self.displays.write_to_leds(bytes, hertz, &self.spec);
        }
    }

    /// Green, red and blue for each LED of a strip on the controller.
    pub(crate) fn show_on_strip(&mut self, bytes: &[u8]) {
        for (led, [green, red, blue]) in self.displays.leds.iter_mut().zip(bytes.as_chunks().0) {
            *led = [red, green, blue].map(|level| u16::from(*level) * 257);
        }
    }

    /// Opens the controller's serial port. Like the next two, it gives `None` if there is no such port now.
    pub fn open_serial(&mut self) -> Option<()> {
        self.with_firmware(Firmware::open)?
    }

    /// Sends bytes to the controller.
    pub fn write_serial(&mut self, bytes: &[u8]) -> Option<()> {
        self.firmware.as_mut()?.write(bytes, self.now)
    }

    /// Lets time pass until bytes have come from it, or until `deadline`.
    pub fn read_serial(&mut self, deadline: Duration) -> Option<Vec<u8>> {
        self.with_firmware(|firmware, world| firmware.read(deadline, world))?
    }

    /// One write on the I2C bus. Returns whether a chip acknowledged it.
    pub fn write_i2c(&mut self, address: u8, bytes: &[u8]) -> bool {
        let Self { displays, controls, sensors, spec, .. } = self;
        !self.power_lost
            && (sensors.write_i2c(address, bytes, spec)
                || displays.write_i2c(address, bytes, spec)
                || controls.write_i2c(address, bytes, spec))
    }

    /// One read from it.
    pub fn read_i2c(&mut self, address: u8, bytes: &mut [u8]) -> bool {
        let low = self.low_inputs();
        let Self { controls, sensors, spec, .. } = self;
        !self.power_lost && (sensors.read_i2c(address, bytes, low, spec) || controls.read_i2c(address, bytes, spec))
    }
}

/// Hands and faults.
impl World {
    fn by_hand(&mut self, action: impl FnOnce(&mut Pieces, &Spec) -> Result<(), HandError>) -> Result<(), HandError> {
        action(&mut self.pieces, &self.spec)?;
        self.save();
        Ok(())
    }

    /// A hand lifts the piece on `cell`.
    pub fn lift(&mut self, cell: Cell) -> Result<(), HandError> {
        self.by_hand(|pieces, spec| pieces.lift(cell, spec))
    }

    /// The hand puts the piece that it lifted last on `cell`.
    pub fn place(&mut self, cell: Cell) -> Result<(), HandError> {
        self.by_hand(|pieces, spec| pieces.place(cell, spec))
    }

    /// The hand puts the piece that it lifted last beside the table.
    pub fn put_off(&mut self) -> Result<(), HandError> {
        self.by_hand(|pieces, _| pieces.put_off())
    }

    /// The hand takes a piece from beside the table.
    pub fn pick_up(&mut self, label: char) -> Result<(), HandError> {
        self.by_hand(|pieces, _| pieces.pick_up(label))
    }

    /// Replaces all the pieces at once.
    pub fn arrange(&mut self, cells: impl IntoIterator<Item = (Cell, char)>) {
        self.pieces = Pieces::on_cells(cells, &self.spec);
        self.save();
    }

    /// How long the computer is to be held up now. Whatever times the pulses asks before it sends some.
    pub fn take_delay(&mut self) -> Duration {
        std::mem::take(&mut self.delay)
    }

    /// Makes something go wrong.
    pub fn inject(&mut self, fault: Fault) {
        match fault {
            Fault::DropPiece { after_mm } | Fault::LoseSteps { after_mm, .. } => {
                // One of each kind waits at a time, so a client cannot pile them up.
                self.armed.retain(|(_, armed)| std::mem::discriminant(armed) != std::mem::discriminant(&fault));
                self.armed.push((self.dragged + after_mm, fault));
            }
            Fault::StickReed { cell, closed } => {
                let mark = |set: CellSet, state| if closed == Some(state) { set.with(cell) } else { set.without(cell) };
                self.reeds.stuck_closed = mark(self.reeds.stuck_closed, true);
                self.reeds.stuck_open = mark(self.reeds.stuck_open, false);
            }
            Fault::DriverFault(raised) => self.driver_fault = raised,
            Fault::BusError { link, failing } => {
                self.failing.retain(|other| *other != link);
                self.failing.extend(failing.then_some(link));
            }
            Fault::ResetExpander(chip) => self.sensors.expanders[chip % 8] = Default::default(),
            Fault::Controller(fault) => _ = self.with_firmware(|firmware, world| firmware.suffer(fault, world)),
            Fault::LatePulse(delay) => self.delay = delay,
            Fault::PowerLoss(lost) => {
                self.power_lost = lost;
                if lost {
                    self.sensors = Sensors::default();
                    self.displays = Displays::new();
                    self.controls.lose_power();
                }
            }
        }
    }
}

/// What an onlooker sees.
impl World {
    /// The simulated time.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The pieces on the table.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces.standing
    }

    /// The letters of the pieces in the hand, the one lifted last at the end.
    pub fn in_hand(&self) -> &[char] {
        &self.pieces.in_hand
    }

    /// The cell that a point lies in.
    pub fn cell_under(&self, point: DVec2) -> Option<Cell> {
        self.spec.cell_under(point)
    }

    /// Where the carriage really is, in millimetres.
    pub fn carriage(&self) -> DVec2 {
        self.carriage.at
    }

    /// From 0 (released) to 1 (holding).
    pub fn magnet(&self) -> f64 {
        self.magnet.level(self.now)
    }

    /// When a motor last got a pulse.
    pub fn last_step(&self) -> Duration {
        self.last_step
    }

    /// Whether the motors' coils carry current.
    pub fn motors_awake(&self) -> bool {
        self.drivers.iter().any(Drv8834::is_awake)
    }

    /// The steps so far at which a dragged piece pushed another, or the carriage hit the frame.
    pub fn collisions(&self) -> u32 {
        self.contacts + self.carriage.crashes
    }

    /// Each LED's red, green and blue, in the order of the chain.
    pub fn leds(&self) -> &[[u16; 3]] {
        &self.displays.leds
    }

    /// What White's clock and Black's show.
    pub fn clocks(&self) -> [String; 2] {
        self.displays.clocks(&self.spec)
    }

    /// Starts recording the carriage under the given labels.
    pub fn begin_trace(&mut self, game: u32, ply: &str) {
        self.trace = Some(Trace::begin(game, ply, self.now));
    }

    /// The rows since [`World::begin_trace`].
    pub fn end_trace(&mut self) -> String {
        let ended =
            self.trace.take().map(|trace| trace.end(self.now, self.carriage.at, |tick| self.magnet.level(tick)));
        ended.unwrap_or_default()
    }
}
