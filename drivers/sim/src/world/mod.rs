//! The true state of the table, and how time and the magnet change it.

mod meddling;
mod signals;

use std::path::{Path, PathBuf};
use std::time::Duration;

use cyberchess_table::Cell;
use glam::DVec2;

use crate::carriage::Carriage;
use crate::chips::drv8834::Drv8834;
use crate::chips::tmc2209::Tmc2209;
use crate::displays::Displays;
use crate::firmware::Firmware;
use crate::halls::Halls;
use crate::magnet::Magnet;
use crate::pieces::Pieces;
use crate::pins::Link;
use crate::reeds::Reeds;
use crate::sensors::{Low, Sensors};
use crate::stall::Rotor;
use crate::trace::Trace;
use crate::{Controls, Fault, Piece, Spec, StorageError, storage};

/// A dragged piece is written to the file at least this often, in millimetres.
const SAVE_EVERY: f64 = 40.0;

/// Everything that is physically so.
pub struct World {
    /// The gloves and the button.
    pub controls: Controls,
    spec: Spec,
    now: Duration,
    drivers: [Drv8834; 2],
    trinamic: Option<[Tmc2209; 2]>,
    rotors: [Rotor; 2],
    last_step: Duration,
    /// It is taken out while it acts on the rest.
    firmware: Option<Box<Firmware>>,
    carriage: Carriage,
    magnet: Magnet,
    /// Set once the magnet has lost its piece, until it has been lowered.
    grip_lost: bool,
    pieces: Pieces,
    /// Draws each carry's lag.
    chance: fastrand::Rng,
    contacts: u32,
    reeds: Reeds,
    halls: Option<Halls>,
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

fn fresh_drivers(spec: &Spec) -> Option<[Tmc2209; 2]> {
    spec.trinamic.as_ref().map(|drivers| drivers.places.map(|(_, address)| Tmc2209::new(address)))
}

impl World {
    pub(crate) fn new(spec: Spec) -> Self {
        let mut random = fastrand::Rng::with_seed(spec.seed);
        let pieces = Pieces::standard(&spec);
        let mut drivers: [Drv8834; 2] = Default::default();
        drivers.iter_mut().for_each(|driver| driver.set_awake(spec.enables == 0, Duration::ZERO));
        Self {
            controls: Controls::default(),
            now: Duration::ZERO,
            drivers,
            trinamic: fresh_drivers(&spec),
            rotors: Default::default(),
            last_step: Duration::ZERO,
            firmware: spec.controller.clone().map(|controller| Box::new(Firmware::new(controller, spec.seed))),
            carriage: Carriage::new(&spec, DVec2::new(random.f64(), random.f64()) * spec.size()),
            magnet: Magnet::raised(spec.swing),
            grip_lost: false,
            contacts: 0,
            reeds: Reeds::new(random.u64(..), pieces.sensed(&spec)),
            halls: spec.halls.as_ref().map(|halls| Halls::new(halls, spec.seed)),
            chance: random,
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
        self.contacts += u32::from(self.pieces.follow(self.carriage.at, distance, &self.spec, &mut self.chance));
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

    /// Each Trinamic driver's microsteps, its current in amperes, and whether it is in quiet mode.
    pub fn drivers(&self) -> Vec<(u32, f64, bool)> {
        let ohms = self.spec.trinamic.as_ref().map_or(0.0, |drivers| drivers.sense_ohms);
        self.trinamic
            .iter()
            .flatten()
            .map(|driver| (driver.microsteps(), driver.amperes(ohms), driver.is_quiet()))
            .collect()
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
