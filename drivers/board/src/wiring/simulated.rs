//! The simulator's wires. They go where the simulated build has them, whatever the drivers' settings say.

use std::path::Path;
use std::time::Duration;

use cyberchess_chips::tlc5930::Codes;
use cyberchess_sim::wires::{self, Elapse, I2cBus, Instantly, ServoSignal, Wire};
use cyberchess_sim::{
    ByKind, ClockChip, ControllerFault, ControllerSpec, ControllerWire, EndStop, Fault, HallSpec, Hold, LedChip,
    SensorWiring, Simulator, Spec, StallLimits, Tlc5930Codes, TrinamicSpec,
};
use embedded_hal::digital::PinState;

use super::{Bus, Output, Wiring, WiringError};
use crate::config::{self, Config, DriverChip, Level, MagnetKind, Part, ReedChip, Role};

/// A simulated board, wired to the computer.
pub struct Bench<'a> {
    pub simulator: Simulator,
    settings: &'a Config,
    build: &'a Config,
}

impl<'a> Bench<'a> {
    /// Without a description of its own, the board is built as the settings say.
    pub fn new(settings: &'a Config) -> Self {
        let build = settings.simulator.build.as_deref().unwrap_or(settings);
        let simulator = Simulator::new(spec(build, &settings.simulator));
        simulator.world().inject(Fault::Controller(ControllerFault::Noise(settings.simulator.damaged_blocks)));
        Self { simulator, settings, build }
    }

    fn wire(&self, pin: u32) -> Option<ControllerWire> {
        self.build.lines().iter().find(|line| line.pin == pin).map(|line| wire(line.role))
    }
}

fn wire(role: Role) -> ControllerWire {
    use ControllerWire::{Input, Leds, Output, Servo, Uart, UartSender};
    match role {
        Role::Step(motor) => Output(wires::Output::Step(motor)),
        Role::Direction(motor) => Output(wires::Output::Direction(motor)),
        Role::Enable(motor) => Output(wires::Output::Enable(motor)),
        Role::Electromagnet => Output(wires::Output::Electromagnet),
        Role::LedData => Output(wires::Output::LedData),
        Role::LedStrobe => Output(wires::Output::LedStrobe),
        Role::ReedSelect(bit) => Output(wires::Output::SensorSelect(bit)),
        Role::ReedEnable(chip) => Output(wires::Output::SensorEnable(chip)),
        Role::ReedRow(row) => Output(wires::Output::SensorRow(row)),
        Role::EndStop(axis) => Input(wires::Input::EndStop(axis)),
        Role::NotFault => Input(wires::Input::NotFault),
        Role::Pinch(seat) => Input(wires::Input::Pinch(seat)),
        Role::Button => Input(wires::Input::Button),
        Role::ReedInput(number) => Input(wires::Input::Sensors(number)),
        Role::Servo => Servo,
        Role::Strip => Leds,
        Role::Uart(line) => Uart(line),
        Role::UartSender(line) => UartSender(line),
        Role::Held(_) => Output(wires::Output::Nowhere),
    }
}

fn spec(build: &Config, quirks: &config::Simulator) -> Spec {
    let end_stop = |axis: usize| EndStop {
        is_far: build.gantry.homes_far()[axis],
        beyond: quirks.origin_mm.unwrap_or(build.gantry.origin_mm)[axis],
        is_high_when_pressed: build.gantry.end_stops_pressed.each()[axis] == Level::High,
    };
    let count = |role| build.pin_names(role).len();
    Spec {
        pitch: build.table.pitch_mm,
        floor: build.floor(),
        bases: ByKind(build.table.widths()),
        hold: Hold {
            lag: ByKind(build.magnet.lag_by_kind_mm.or(build.lag())),
            spread: build.magnet.lag_spread_mm,
            tug: build.magnet.tug_mm,
        },
        steps_per_mm: build.gantry.steps_per_mm.each(),
        scale: build.gantry.scale.each(),
        rail_angles: build.gantry.rail_angles(),
        backlash: build.gantry.backlash_mm.each(),
        core_xy: build.gantry.kinematics == config::Drive::Corexy,
        reversed: [build.gantry.reverse_x, build.gantry.reverse_y],
        runs_when_high: build.motors_run_at() == Level::High,
        enables: count(Role::Enable),
        shortest_pulse: Duration::from_secs_f64(quirks.shortest_pulse_us / 1e6),
        trinamic: (build.drivers.chip != DriverChip::Plain).then(|| TrinamicSpec {
            places: [0, 1].map(|motor| build.driver_place(motor)),
            microsteps: build.drivers.microsteps.each(),
            sense_ohms: build.drivers.sense_ohms,
            homes_by_stall: build.homes_by_stall(),
        }),
        stall: quirks.stall_speed.or(quirks.stall_acceleration).map(|_| StallLimits {
            speed: quirks.stall_speed.unwrap_or(f64::INFINITY),
            acceleration: quirks.stall_acceleration.unwrap_or(f64::INFINITY),
        }),
        end_stops: [0, 1].map(end_stop),
        sensors: match build.reeds.chip {
            ReedChip::Mcp23s17 => SensorWiring::Mcp23s17,
            ReedChip::Hc4067 | ReedChip::Hc4051 => SensorWiring::Multiplexers {
                channels: build.reeds.chip.channels(),
                signals: count(Role::ReedInput),
                enables: count(Role::ReedEnable),
            },
            ReedChip::Gpio => SensorWiring::GpioMatrix(count(Role::ReedInput)),
            ReedChip::Mcp23017 => SensorWiring::Mcp23017(build.reeds.addresses.clone()),
            ReedChip::None => SensorWiring::None,
        },
        sensor_cells: build.sensor_order(),
        senses_high: build.reeds.active == Level::High,
        // On the computer's own pins, a scan takes no simulated time.
        settling: Duration::from_micros(if build.on_controller(Part::Reeds) {
            build.reeds.settle_us.into()
        } else {
            0
        }),
        halls: build.reeds.analog.then(|| HallSpec {
            // A threshold lies halfway to a piece's level.
            levels: build.sensor_levels().into_iter().map(|(level, threshold)| (level, 2.0 * threshold)).collect(),
            spread: quirks.level_spread,
            drift: quirks.level_drift_per_hour,
            is_always_magnetic: build.magnet.kind == MagnetKind::Servo,
        }),
        servo_us: [build.magnet.lowered_us, build.magnet.raised_us],
        swing: build.swing(),
        slip_speed: quirks.slip_speed.unwrap_or(f64::INFINITY),
        leds: match (build.leds.chip, build.tlc5930.codes()) {
            (config::LedChip::Apa102, _) => LedChip::Apa102,
            (config::LedChip::Ws2812, _) => LedChip::Ws2812,
            (config::LedChip::Tlc5930, Ok(Codes { grey_scale, last_channel_first, lowest_bit_first, .. })) => {
                LedChip::Tlc5930(Tlc5930Codes { grey_scale, last_channel_first, lowest_bit_first })
            }
            _ => LedChip::Tlc59711,
        },
        clocks: match build.clock_chip() {
            config::ClockChip::Ht16k33 => ClockChip::Ht16k33,
            config::ClockChip::Icm7211 => ClockChip::Icm7211,
            config::ClockChip::None => ClockChip::None,
        },
        clock_addresses: build.clock_addresses(),
        glove_addresses: build.glove_addresses(),
        controller: build.controller.as_ref().map(|_| ControllerSpec {
            chip: quirks.chip,
            wires: build.controller_lines().into_iter().map(|line| (line.pin, wire(line.role))).collect(),
            lacks: quirks.firmware_lacks.clone(),
            adapter: quirks.adapter,
            powered_at: Duration::from_secs_f64(quirks.powered_after_s),
        }),
        seed: quirks.seed,
    }
}

impl Wiring for Bench<'_> {
    type Output = Wire<wires::Output>;
    type Input = Wire<wires::Input>;
    type Pwm = Wire<ServoSignal>;
    type Spi = Wire<wires::Bus>;
    type I2c = Wire<I2cBus>;
    type StepDelay = Wire<Elapse>;
    type ScanDelay = Instantly;

    fn output(&self, pin: u32, kind: Output) -> Result<Self::Output, WiringError> {
        let wire = if let Some(ControllerWire::Output(wire)) = self.wire(pin) { wire } else { wires::Output::Nowhere };
        self.simulator.world().set_pin(wire, kind != Output::Driven(PinState::Low));
        Ok(Wire(self.simulator.clone(), wire))
    }

    fn input(&self, pin: u32) -> Result<Self::Input, WiringError> {
        let wire = if let Some(ControllerWire::Input(wire)) = self.wire(pin) { wire } else { wires::Input::Nowhere };
        Ok(Wire(self.simulator.clone(), wire))
    }

    fn servo(&self) -> Result<Self::Pwm, WiringError> {
        Ok(Wire(self.simulator.clone(), ServoSignal { is_wired: self.build.has_servo_on_pwm() }))
    }

    fn spi(&self, bus: Bus) -> Result<Self::Spi, WiringError> {
        let bus = match bus {
            Bus::Reeds => wires::Bus::Reeds,
            Bus::Leds => wires::Bus::Leds(self.settings.leds.speed()),
        };
        Ok(Wire(self.simulator.clone(), bus))
    }

    fn i2c(&self, _: &Path, _: &str) -> Result<Self::I2c, WiringError> {
        Ok(Wire(self.simulator.clone(), I2cBus))
    }

    fn step_delay(&self) -> Self::StepDelay {
        Wire(self.simulator.clone(), Elapse)
    }

    fn scan_delay(&self) -> Self::ScanDelay {
        Instantly
    }
}
