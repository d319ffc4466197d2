//! Refuses values that no board could work with.

use std::ops::RangeInclusive;

use cyberchess_chips::parts::Inputs;
use cyberchess_chips::tmc2209;
use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use toml::de::DeTable;

use super::{ByKind, Captures, ClockChip, Config, ControllerPins, DriverChip, LedChip, Part, ReedChip, Role};

/// The widest base that can be played with, in cells. It leaves a tenth of a cell on each side.
const WIDEST_BASE: f64 = 0.8;

/// The keys at fault, as `section.key`, and what to do about the first.
pub struct Objection(Vec<String>, String);

impl Objection {
    fn new(keys: &[&str], fix: impl ToString) -> Self {
        Self(keys.iter().map(ToString::to_string).collect(), fix.to_string())
    }

    fn under(self, section: &str) -> Self {
        Self(self.0.iter().map(|key| format!("{section}.{key}")).collect(), self.1)
    }

    /// The message, with the key's line if the file sets it.
    pub fn locate_in(&self, text: &str) -> String {
        let Self(paths, fix) = self;
        let line_of = |path: &String| {
            let document = DeTable::parse(text).ok()?;
            let mut keys = path.split('.');
            let section = document.get_ref().get(keys.next()?)?;
            let value = keys.try_fold(section, |value, key| value.get_ref().get(key))?;
            Some(text.get(..value.span().start)?.matches('\n').count() + 1)
        };
        let line = paths.iter().find_map(line_of).map(|line| format!("line {line}: "));
        format!("{}{} {fix}", line.unwrap_or_default(), paths[0])
    }
}

fn require(holds: bool, key: &'static str, fix: impl ToString) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Objection::new(&[key], fix)) }
}

fn within(key: &'static str, value: impl Into<f64>, range: RangeInclusive<f64>) -> Result<(), Objection> {
    let value = value.into();
    require(
        range.contains(&value),
        key,
        format_args!("is {value}: set it between {} and {}", range.start(), range.end()),
    )
}

pub fn check(config: &Config) -> Result<(), Objection> {
    check_build(config)?;
    let magnet = &config.magnet;
    for (key, is_set) in [
        ("magnet.lag_by_kind_mm", magnet.lag_by_kind_mm != ByKind::default()),
        ("magnet.lag_spread_mm", magnet.lag_spread_mm != 0.0),
        ("magnet.tug_mm", magnet.tug_mm != 0.0),
    ] {
        require(!is_set, key, "is only for the simulator: move it to [simulator.build.magnet]")?;
    }
    let Some(build) = &config.simulator.build else { return Ok(()) };
    check_build(build).map_err(|objection| objection.under("simulator.build"))
}

fn check_build(config: &Config) -> Result<(), Objection> {
    check_table(config)?;
    check_gantry(config)?;
    check_parts(config)?;
    check_gloves(config)?;
    check_controller(config)?;
    check_drivers(config)?;
    check_sensors(config).map_err(|objection| {
        match objection.0[0].starts_with("pins.") && config.on_controller(Part::Reeds) {
            true => objection.under("controller"),
            false => objection,
        }
    })?;
    check_wiring(config)?;
    check_addresses(config)?;
    check_pins(config)
}

fn check_pieces(Config { table, magnet, .. }: &Config) -> Result<(), Objection> {
    let share_of_a_cell = |share: f64| (table.pitch_mm * share * 100.0).round() / 100.0;
    let widest = share_of_a_cell(WIDEST_BASE);
    let named = [("table.piece_mm", table.piece_mm), ("table.clearance_mm", table.clearance_mm)];
    let named = named.into_iter().filter_map(|(key, width)| Some((key, width?)));
    for (key, width) in named.chain(table.widths().map(|width| ("table.piece_by_kind_mm", width))) {
        let fix = format_args!(
            "is {width}, and such pieces cannot be played on squares of {} mm: the widest base that would do is {widest} mm",
            table.pitch_mm
        );
        require(width <= widest || width.is_nan(), key, fix)?;
        within(key, width, 1.0..=widest)?;
    }
    // The magnet goes that far beyond a cell at the rim, and must stay clear of the frame.
    let lags = 0.0..=share_of_a_cell(0.2);
    within("magnet.lag_mm", magnet.lag_mm.unwrap_or(0.0), lags.clone())?;
    magnet.lag_by_kind_mm.or(0.0).into_iter().try_for_each(|lag| within("magnet.lag_by_kind_mm", lag, lags.clone()))?;
    within("magnet.lag_spread_mm", magnet.lag_spread_mm, lags)?;
    within("magnet.tug_mm", magnet.tug_mm, 0.0..=table.pitch_mm)
}

fn check_gloves(config: &Config) -> Result<(), Objection> {
    let white = &config.white_glove;
    let black = &config.black_glove;
    let addresses = config.glove_addresses();
    within("white_glove.dead_zone_degrees", white.dead_zone_degrees, 3.0..=45.0)?;
    within("black_glove.dead_zone_degrees", black.dead_zone_degrees, 3.0..=45.0)?;
    within("white_glove.sensitivity", white.sensitivity, 0.1..=5.0)?;
    within("black_glove.sensitivity", black.sensitivity, 0.1..=5.0)?;
    for (key, address) in ["white_glove.address", "black_glove.address"].into_iter().zip(addresses) {
        require((0x08..=0x77).contains(&address), key, "must be from 0x08 to 0x77")?;
    }
    Ok(())
}

fn check_table(config: &Config) -> Result<(), Objection> {
    let pitch = config.table.pitch_mm;
    within("table.pitch_mm", pitch, 25.0..=200.0)?;
    check_pieces(config)?;
    within("table.margin_mm", config.table.margin_mm, 0.0..=pitch / 4.0)?;
    within("table.gap_mm", config.table.gap_mm, 0.0..=pitch * 2.0)?;
    let is_beside_a_square = [1, Cell::COLUMNS - 2].contains(&config.table.bin.column());
    require(
        is_beside_a_square || config.table.captures != Captures::Bin,
        "table.bin",
        "must be beside the a-file or the h-file: write \"1,ROW\" or \"10,ROW\", with a row from 0 to 7",
    )?;
    let reachable = -(pitch / 8.0).floor()..=500.0;
    config.gantry.origin_mm.into_iter().try_for_each(|offset| within("gantry.origin_mm", offset, reachable.clone()))?;
    let simulated = config.simulator.origin_mm.into_iter().flatten();
    simulated.into_iter().try_for_each(|offset| within("simulator.origin_mm", offset, reachable.clone()))?;
    within("simulator.stall_speed", config.simulator.stall_speed.unwrap_or(1.0), 1.0..=10_000.0)?;
    within("simulator.stall_acceleration", config.simulator.stall_acceleration.unwrap_or(1.0), 1.0..=1e6)?;
    within("simulator.slip_speed", config.simulator.slip_speed.unwrap_or(1.0), 1.0..=10_000.0)
}

fn check_gantry(config: &Config) -> Result<(), Objection> {
    for steps in config.gantry.steps_per_mm.each() {
        within("gantry.steps_per_mm", steps, 1.0..=1_000.0)?;
    }
    for (scale, backlash) in config.gantry.scale.each().into_iter().zip(config.gantry.backlash_mm.each()) {
        within("gantry.scale", scale, 0.8..=1.25)?;
        within("gantry.backlash_mm", backlash, 0.0..=3.0)?;
    }
    within("gantry.skew_degrees", config.gantry.skew_degrees, -5.0..=5.0)?;
    within("gantry.turn_degrees", config.gantry.turn_degrees, -5.0..=5.0)?;
    let fastest = config.top_speed();
    for (key, speed) in [
        ("gantry.drag_speed", config.drag().speed),
        ("gantry.travel_speed", config.travel().speed),
        ("gantry.homing_speed", config.homing().speed),
    ] {
        within(key, speed, 1.0..=10_000.0)?;
        let fix = format_args!(
            "is {speed}, which needs over 40,000 steps a second: set {fastest} or less, or use coarser microsteps"
        );
        require(speed <= fastest, key, fix)?;
    }
    within("gantry.drag_acceleration", config.drag().acceleration, 10.0..=100_000.0)?;
    within("gantry.travel_acceleration", config.travel().acceleration, 10.0..=100_000.0)
}

fn check_parts(Config { magnet, reeds, leds, .. }: &Config) -> Result<(), Objection> {
    within("magnet.swing_s", magnet.swing_s.unwrap_or(1.0), 0.01..=5.0)?;
    within("magnet.longest_on_s", magnet.longest_on_s, 1.0..=120.0)?;
    within("magnet.lowered_us", magnet.lowered_us, 400.0..=2_600.0)?;
    within("magnet.raised_us", magnet.raised_us, 400.0..=2_600.0)?;
    require(
        magnet.raised_us != magnet.lowered_us,
        "magnet.raised_us",
        "equals lowered_us: set the two positions apart",
    )?;
    within("reeds.scan_hz", reeds.scan_hz, 10.0..=1_000.0)?;
    within("reeds.idle_scan_hz", reeds.idle_scan_hz, 10.0..=1_000.0)?;
    within("reeds.equal_scans", reeds.equal_scans, 1.0..=20.0)?;
    within("reeds.raised_mask_cells", reeds.raised_mask_cells, 0.0..=4.0)?;
    within("reeds.lowered_mask_cells", reeds.lowered_mask_cells, 0.0..=2.0)?;
    within("reeds.mask_after_s", reeds.mask_after_s, 0.0..=2.0)?;
    within("leds.channel_ma", leds.channel_ma, 0.1..=100.0)?;
    within("leds.current_cap_ma", leds.current_cap_ma, 1.0..=30_000.0)
}

fn check_wiring(config: &Config) -> Result<(), Objection> {
    within("reeds.speed_hz", config.reeds.speed_hz, 10_000.0..=10_000_000.0)?;
    let led_speeds = if config.leds.chip == LedChip::Ws2812 { 2e6..=3.8e6 } else { 1e4..=2e7 };
    within("leds.speed_hz", config.leds.speed(), led_speeds)?;
    within("steps.late_limit_ms", config.steps.late_limit_ms, 1.0..=60_000.0)?;
    within("leds.longest_bit_us", config.leds.longest_bit(false), 4.0..=250.0)?;
    within("steps.pulse_us", config.steps.pulse_us, 1.0..=10.0)?;
    within("steps.priority", config.steps.priority, 1.0..=99.0)?;
    within("steps.spin_us", config.steps.spin_us, 0.0..=500.0)?;
    within("tlc5930.edge_spacing_ns", config.tlc5930.edge_spacing_ns, 0.0..=5_000.0)?;
    if let (LedChip::Tlc5930, Err(key)) = (config.leds.chip, config.tlc5930.codes()) {
        let fix = format!(
            "is tlc5930, whose command codes this project does not know: set tlc5930.{key} from the datasheet, TI's SLLS528"
        );
        return Err(Objection::new(&["leds.chip"], fix));
    }

    within("clocks.brightness", config.clocks.brightness, 0.0..=15.0)?;
    let [white, black] = config.clock_addresses();
    let usable = [white, black].iter().all(|address| (0x08..=0x77).contains(address));
    require(
        usable && config.clocks.addresses.iter().flatten().count() <= 2,
        "clocks.addresses",
        "must be one or two addresses from 0x08 to 0x77",
    )?;
    require(
        white != black || config.clock_chip() != ClockChip::Ht16k33,
        "clocks.addresses",
        "must differ: bridge an address pad on one display",
    )
}

fn check_controller(config: &Config) -> Result<(), Objection> {
    within("simulator.damaged_blocks", config.simulator.damaged_blocks, 0.0..=1.0)?;
    within("simulator.powered_after_s", config.simulator.powered_after_s, 0.0..=3_600.0)?;
    within("simulator.shortest_pulse_us", config.simulator.shortest_pulse_us, 0.0..=100.0)?;
    within("simulator.level_spread", config.simulator.level_spread, 0.0..=500.0)?;
    within("simulator.level_drift_per_hour", config.simulator.level_drift_per_hour, -1_000.0..=1_000.0)?;
    let Some(controller) = &config.controller else { return Ok(()) };
    let is_named = config.simulated || controller.device.is_absolute();
    require(is_named, "controller.device", "must name its port: see \"ls /dev/serial/by-id/*\", or run \"cess init\"")?;
    within("controller.baud", controller.baud, 115_200.0..=4_000_000.0)?;
    within("controller.lead_ms", controller.lead_ms.unwrap_or(10.0), 10.0..=500.0)?;
    let ControllerPins { not_enable, not_sleep, .. } = &controller.pins;
    require(not_enable.len() <= 2, "controller.pins.not_enable", "takes one pin for both motors, or one for each")?;
    require(not_sleep.len() <= 2, "controller.pins.not_sleep", "takes one pin for both motors, or one for each")?;
    let lines = config.controller_lines();
    lines
        .iter()
        .try_for_each(|line| require(!line.pin.is_empty(), line.key, "needs the name of a pin, such as \"PB5\""))?;
    if let Some((other, line)) = lines.iter().tuple_combinations().find(|(a, b)| a.pin.eq_ignore_ascii_case(&b.pin)) {
        let fix = format!("and {} are both {}: give each its own pin", other.key, line.pin);
        return Err(Objection::new(&[line.key, other.key], fix));
    }
    let can_scan = matches!(config.reeds.chip, ReedChip::Hc4067 | ReedChip::Hc4051 | ReedChip::Gpio)
        || !config.on_controller(Part::Reeds);
    require(can_scan, "reeds.chip", "must be \"74hc4067\", \"74hc4051\" or \"gpio\" for sensors on the controller")?;
    let can_light = config.leds.chip == LedChip::Ws2812 || !config.on_controller(Part::Leds);
    require(can_light, "leds.chip", "must be \"ws2812\" for LEDs on the controller")
}

fn check_drivers(config: &Config) -> Result<(), Objection> {
    let drivers = &config.drivers;
    let can_sense_stall = drivers.chip == DriverChip::Tmc2209 && drivers.quiet;
    let fix = "needs drivers.chip = \"tmc2209\" in quiet mode: set those, or use end stops";
    require(can_sense_stall || !config.homes_by_stall(), "drivers.stall_threshold", fix)?;
    if drivers.chip == DriverChip::Plain {
        return Ok(());
    }
    let fix = "is set up through a controller: without one, leave it out and set the drivers by their jumpers";
    require(config.controller.is_some(), "drivers.chip", fix)?;
    let [uarts, senders] = [Role::Uart, Role::UartSender].map(|role| config.pin_names(role).len());
    require(
        (1..=2).contains(&uarts),
        "controller.pins.driver_uart",
        "needs one pin for both drivers, or one for each",
    )?;
    require([0, uarts].contains(&senders), "controller.pins.driver_tx", "takes no pin, or as many as driver_uart")?;
    let fix = "must be 0 for TMC2208s, each of which needs a UART of its own";
    require(drivers.chip == DriverChip::Tmc2209 || drivers.addresses.each() == [0; 2], "drivers.addresses", fix)?;
    let thresholds = drivers.stall_threshold.into_iter().flat_map(|threshold| threshold.each());
    thresholds.into_iter().try_for_each(|threshold| within("drivers.stall_threshold", threshold, 0.0..=255.0))?;
    within("drivers.sense_ohms", drivers.sense_ohms, 0.03..=1.0)?;
    let most_amperes = (tmc2209::most_amperes(drivers.sense_ohms).min(2.0) * 100.0).floor() / 100.0;
    for motor in 0..2 {
        let tmc2209::SetUp { amperes, microsteps, .. } = config.driver_set_up(motor);
        within("drivers.addresses", config.driver_place(motor).1, 0.0..=3.0)?;
        within("drivers.current_a", amperes, 0.05..=most_amperes)?;
        let is_possible = microsteps.is_power_of_two() && microsteps <= 256;
        require(is_possible, "drivers.microsteps", "must be 1, 2, 4, 8, 16, 32, 64, 128 or 256")?;
    }
    let fix = "must differ for two drivers on one UART: write them as [x, y]";
    require(config.driver_place(0) != config.driver_place(1), "drivers.addresses", fix)
}

fn check_levels(config: &Config) -> Result<(), Objection> {
    let fix = "needs the sensors on a controller's pins, as a Pi has no analogue inputs";
    require(config.on_controller(Part::Reeds), "reeds.analog", fix)?;
    let inputs = config.sensor_order().len();
    for (key, levels) in [("reeds.levels", &config.reeds.levels), ("reeds.thresholds", &config.reeds.thresholds)] {
        let fix = format_args!("has too few numbers for {inputs} inputs: run \"cess calibrate sensors\" without it");
        require((0..inputs).all(|input| levels.of(input).is_some()), key, fix)?;
    }
    config.sensor_levels().into_iter().try_for_each(|(level, threshold)| {
        within("reeds.levels", level, 0.0..=1_023.0)?;
        within("reeds.thresholds", threshold, 1.0..=1_023.0)
    })
}

fn check_sensors(config: &Config) -> Result<(), Objection> {
    let reeds = &config.reeds;
    let [selects, rows] = [Role::ReedSelect, Role::ReedRow].map(|role| config.pin_names(role).len());
    within("reeds.settle_us", reeds.settle_us, 0.0..=2_000.0)?;
    match reeds.chip {
        ReedChip::None => return Ok(()),
        ReedChip::Mcp23s17 => {}
        ReedChip::Hc4067 => require(selects == 4, "pins.reed_selects", "needs four pins: S0 to S3")?,
        ReedChip::Hc4051 => require(selects == 3, "pins.reed_selects", "needs three pins: S0 to S2")?,
        ReedChip::Gpio => require((1..=32).contains(&rows), "pins.reed_rows", "needs a pin for each row")?,
        ReedChip::Mcp23017 => {
            let are_usable = reeds.addresses.iter().all(|address| (0x20..=0x27).contains(address));
            require(are_usable, "reeds.addresses", "must be from 0x20 to 0x27")?;
        }
    }
    let sensed = config.sensed_cells();
    let (inputs, key) = config.sensor_inputs();
    let enables = if reeds.chip.selects().is_some() { ", or reed_enables for chips that share a signal" } else { "" };
    let fix =
        format_args!("gives {inputs} inputs for {} sensors: list more{enables}, or change reeds.cells", sensed.len());
    require(inputs >= sensed.len(), key, fix)?;
    require(
        inputs <= Inputs::BITS as usize,
        key,
        format_args!("gives {inputs} inputs: list only enough for {}", Inputs::BITS),
    )?;

    if reeds.analog {
        check_levels(config)?;
    }

    let order = config.sensor_order();
    let refuse = |fault: String| {
        Err(Objection::new(&["reeds.order"], format!("{fault}: run \"cess calibrate sensors\" without it")))
    };
    let named: CellSet = order.iter().flatten().copied().collect();
    if order.len() > inputs {
        return refuse(format!("has {} entries for {inputs} inputs", order.len()));
    }
    if let Some(cell) = order.iter().flatten().duplicates().next() {
        return refuse(format!("names {cell} twice"));
    }
    match (named ^ sensed).iter().next() {
        Some(cell) if sensed.contains(cell) => refuse(format!("leaves out {cell}")),
        Some(cell) => refuse(format!("names {cell}, which reeds.cells gives no sensor")),
        None => Ok(()),
    }
}

fn check_addresses(config: &Config) -> Result<(), Objection> {
    let chips = config.i2c_chips();
    let Some(((other, _, _), (key, _, address))) =
        chips.iter().tuple_combinations().find(|(a, b)| (a.1, a.2) == (b.1, b.2))
    else {
        return Ok(());
    };
    let fix = format!("has {address:#04x}, and so has {other}: set one chip's address pins differently");
    Err(Objection::new(&[key, other], fix))
}

fn check_pins(config: &Config) -> Result<(), Objection> {
    require(config.pins.not_enable.len() <= 2, "pins.not_enable", "takes one pin for both motors, or one for each")?;
    let lines = config.lines();
    if let Some((other, line)) = lines.iter().tuple_combinations().find(|(a, b)| a.pin == b.pin) {
        let fix = format!("and {} are both {}: give each its own pin", other.key, line.pin);
        return Err(Objection::new(&[line.key, other.key], fix));
    }
    for (line, (bus, pins)) in lines.iter().cartesian_product(config.buses()) {
        let fix = format_args!("has GPIO {}, which belongs to {bus}: choose a pin outside {pins:?}", line.pin);
        require(!pins.contains(&line.pin), line.key, fix)?;
    }
    Ok(())
}
