//! What the signals on the wires do to the world, and what they read of it.

use std::time::Duration;

use super::World;
use crate::SensorWiring;
use crate::firmware::{Firmware, Surroundings};
use crate::halls::{FULL_SCALE, Field};
use crate::pins::{Input, Link, Output};
use crate::sensors::{self, Low};

/// The reeds' state is worked out once for all the reads that fall this close together.
const REED_RESOLUTION: Duration = Duration::from_micros(100);

impl World {
    /// Drives one of the board's inputs.
    pub fn set_pin(&mut self, pin: Output, high: bool) {
        match pin {
            Output::Direction(motor) => self.drivers[motor].forward = high,
            Output::Enable(motor) => {
                let served = if self.spec.enables == 1 { 0..2 } else { motor..motor + 1 };
                served.for_each(|motor| self.drivers[motor].set_awake(high == self.spec.runs_when_high, self.now));
            }
            Output::SensorSelect(_) | Output::SensorEnable(_) | Output::SensorRow(_) => {
                self.sensors.set_pin(pin, high, &self.spec, self.now);
            }
            Output::Nowhere => {}
            Output::Electromagnet => self.swing_magnet(f64::from(high && !self.power_lost)),
            Output::LedData => self.displays.set_led_line(0, high, &self.spec),
            Output::LedStrobe => self.displays.set_led_line(1, high, &self.spec),
            Output::Step(motor) => {
                if let Some(forward) = self.drivers[motor].set_step(high, self.spec.shortest_pulse, self.now) {
                    self.turn(motor, forward);
                }
            }
        }
    }

    fn turn(&mut self, motor: usize, forward: bool) {
        self.last_step = self.now;
        let driver = self.trinamic.as_mut().map(|drivers| &mut drivers[motor]);
        // A driver with other microsteps than the build's makes longer or shorter steps.
        let steps = match (&driver, &self.spec.trinamic) {
            (Some(driver), _) if !driver.turns_its_motor() => return,
            (Some(driver), Some(built)) => f64::from(built.microsteps[motor]) / f64::from(driver.microsteps()),
            _ => 1.0,
        };
        let step = steps / self.spec.steps_per_mm[motor];
        let follows = self.spec.stall.is_none_or(|limits| self.rotors[motor].follows(step, limits, self.now));
        if self.steps_to_lose[motor] > 0 {
            self.steps_to_lose[motor] -= 1;
        } else if follows && !self.driver_fault && !self.power_lost {
            let distance = self.carriage.step(motor, if forward { steps } else { -steps }, self.now);
            driver.into_iter().for_each(|driver| driver.feel_step(self.carriage.is_blocked, self.now));
            if self.magnet.is_holding(self.now) {
                self.pull(distance);
            }
        }
    }

    /// Whether one of the board's outputs is high.
    pub fn pin(&mut self, pin: Input) -> bool {
        match pin {
            Input::NotFault => !self.driver_fault && !self.power_lost,
            Input::EndStop(motor) if self.spec.homes_by_stall() => {
                self.trinamic.iter().any(|drivers| drivers[motor].is_diag_high(self.now))
            }
            Input::EndStop(axis) => {
                let stop = self.spec.end_stops[axis];
                self.carriage.is_at_end(axis, stop.is_far) == stop.is_high_when_pressed
            }
            Input::Sensors(_) if self.halls.is_some() => self.voltage(pin) > 0.5,
            Input::Sensors(signal) => self.low_inputs() & self.sensors.joined_to(signal, &self.spec, self.now) == 0,
            Input::Nowhere => true,
            Input::Pinch(glove) => !self.controls.is_pinched(glove),
            Input::Button => !self.controls.button,
        }
    }

    /// A switch is taken to have a resistor that pulls it up.
    fn voltage(&mut self, pin: Input) -> f64 {
        let (Input::Sensors(signal), Some(halls)) = (pin, &mut self.halls) else { return self.pin(pin).into() };
        let joined = self.sensors.joined_to(signal, &self.spec, self.now);
        let input = joined.trailing_zeros() as usize;
        let Some(&Some(cell)) = self.spec.sensor_cells.get(input).filter(|_| joined.count_ones() == 1) else {
            return 0.0;
        };
        let centre = self.spec.centre(cell);
        let nearest = self.pieces.standing.iter().map(|piece| piece.at.distance_squared(centre));
        let piece = match (self.reeds.stuck_closed.contains(cell), self.reeds.stuck_open.contains(cell)) {
            (true, _) => 0.0,
            (_, true) => f64::INFINITY,
            _ => nearest.fold(f64::INFINITY, f64::min).sqrt(),
        };
        let field = Field { piece, carriage: self.carriage.at.distance(centre), magnet: self.magnet.level(self.now) };
        halls.level(input, &field, &self.spec, self.now) / FULL_SCALE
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

    /// Opens the controller's serial port. Like a write or a read, it gives `None` if there is no such port now.
    pub fn open_serial(&mut self) -> Option<()> {
        self.with_firmware(Firmware::open)?
    }

    /// Sets the speed of that port. The firmware understands any, but a boot loader only its own.
    pub fn set_baud(&mut self, baud: u32) {
        self.firmware.iter_mut().for_each(|firmware| firmware.set_baud(baud));
    }

    /// Asks its USB adapter to pass answers on at once.
    pub fn ask_for_low_latency(&mut self) {
        self.firmware.iter_mut().for_each(|firmware| firmware.ask_for_low_latency());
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

impl Surroundings for World {
    fn now(&self) -> Duration {
        self.now
    }

    fn advance_to(&mut self, time: Duration) {
        World::advance_to(self, time);
    }

    fn set_pin(&mut self, pin: Output, high: bool) {
        World::set_pin(self, pin, high);
    }

    fn pin(&mut self, pin: Input) -> bool {
        World::pin(self, pin)
    }

    fn voltage(&mut self, pin: Input) -> f64 {
        World::voltage(self, pin)
    }

    fn talk_to_drivers(&mut self, uart: usize, datagram: &[u8]) -> Option<[u8; 8]> {
        let places = self.spec.trinamic.as_ref().filter(|_| !self.power_lost)?.places;
        let mut listeners = self.trinamic.iter_mut().flatten().zip(places).filter(|(_, (own, _))| *own == uart);
        listeners.find_map(|(driver, _)| driver.hear(datagram))
    }

    fn set_servo_pulse(&mut self, micros: u16) {
        World::set_servo_pulse(self, micros);
    }

    fn show_on_strip(&mut self, bytes: &[u8]) {
        for (led, [green, red, blue]) in self.displays.leds.iter_mut().zip(bytes.as_chunks().0) {
            *led = [red, green, blue].map(|level| u16::from(*level) * 257);
        }
    }
}
