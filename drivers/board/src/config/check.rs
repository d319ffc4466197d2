//! Refuses values that no board could work with.

use std::ops::RangeInclusive;

use cyberchess_table::Seat;
use toml::de::DeTable;

use super::{ClockChip, Config, LedChip, MagnetKind, Tlc5930Link};

/// The keys at fault, as `section.key`, and what to do about the first.
pub struct Objection(Vec<&'static str>, String);

impl Objection {
    /// The message, with the key's line if the file sets it.
    pub fn locate_in(&self, text: &str) -> String {
        let Self(paths, fix) = self;
        let line_of = |path: &&str| {
            let document = DeTable::parse(text).ok()?;
            let (section, key) = path.split_once('.')?;
            let start = document.get_ref().get(section)?.get_ref().get(key)?.span().start;
            Some(text.get(..start)?.matches('\n').count() + 1)
        };
        let line = paths.iter().find_map(line_of).map(|line| format!("line {line}: "));
        format!("{}{} {fix}", line.unwrap_or_default(), paths[0])
    }
}

fn require(holds: bool, key: &'static str, fix: impl ToString) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Objection(vec![key], fix.to_string())) }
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
    check_table(config)?;
    check_gantry(config)?;
    check_parts(config)?;
    check_gloves(config)?;
    check_wiring(config)?;
    check_pins(config)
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
    let share_a_bus = Seat::BOTH.iter().all(|seat| config.glove(*seat).is_some()) && white.device == black.device;
    let fix = "is the white glove's too: tie one chip's SDO high, and the other's low";
    require(!share_a_bus || addresses[0] != addresses[1], "black_glove.address", fix)
}

fn check_table(config: &Config) -> Result<(), Objection> {
    let pitch = config.table.pitch_mm;
    within("table.pitch_mm", pitch, 25.0..=200.0)?;
    // With more than half a cell, no piece could pass between two others.
    within("table.clearance_mm", config.router().clearance, 1.0..=pitch / 2.0)?;
    within("table.margin_mm", config.table.margin_mm, 0.0..=pitch / 4.0)?;
    let reachable = -(pitch / 8.0).floor()..=500.0;
    config.gantry.origin_mm.into_iter().try_for_each(|offset| within("gantry.origin_mm", offset, reachable.clone()))?;
    let simulated = config.simulator.origin_mm.into_iter().flatten();
    simulated.into_iter().try_for_each(|offset| within("simulator.origin_mm", offset, reachable.clone()))?;
    within("simulator.slip_speed", config.simulator.slip_speed.unwrap_or(1.0), 1.0..=10_000.0)
}

fn check_gantry(config: &Config) -> Result<(), Objection> {
    within("gantry.steps_per_mm", config.gantry.steps_per_mm, 1.0..=1_000.0)?;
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
    within("leds.speed_hz", config.leds.speed_hz, 10_000.0..=20_000_000.0)?;
    within("steps.priority", config.steps.priority, 1.0..=99.0)?;
    within("steps.spin_us", config.steps.spin_us, 0.0..=500.0)?;
    within("tlc5930.edge_spacing_ns", config.tlc5930.edge_spacing_ns, 0.0..=5_000.0)?;
    if let (LedChip::Tlc5930, Err(key)) = (config.leds.chip, config.tlc5930.codes()) {
        let fix = format!(
            "is tlc5930, whose command codes this project does not know: set tlc5930.{key} from the datasheet, TI's SLLS528"
        );
        return Err(Objection(vec!["leds.chip"], fix));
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

fn check_pins(config: &Config) -> Result<(), Objection> {
    let pins = &config.pins;
    let mut used = vec![
        ("pins.x_step", pins.x_step),
        ("pins.x_dir", pins.x_dir),
        ("pins.y_step", pins.y_step),
        ("pins.y_dir", pins.y_dir),
        ("pins.not_sleep", pins.not_sleep),
        ("pins.not_fault", pins.not_fault),
        ("pins.x_end_stop", pins.x_end_stop),
        ("pins.y_end_stop", pins.y_end_stop),
    ];
    if config.magnet.kind == MagnetKind::Electromagnet {
        used.push(("pins.electromagnet", pins.electromagnet));
    }
    if config.leds.chip == LedChip::Tlc5930 && config.tlc5930.link == Tlc5930Link::Gpio {
        used.extend([("pins.led_data", pins.led_data), ("pins.led_strobe", pins.led_strobe)]);
    }
    used.extend(config.glove(Seat::White).map(|_| ("pins.white_pinch", pins.white_pinch)));
    used.extend(config.glove(Seat::Black).map(|_| ("pins.black_pinch", pins.black_pinch)));
    used.extend(config.has_button().then_some(("pins.button", pins.button)));
    for (index, (key, pin)) in used.iter().enumerate() {
        if let Some((other, _)) = used[..index].iter().find(|(_, taken)| taken == pin) {
            return Err(Objection(vec![key, other], format!("and {other} are both {pin}: give each its own pin")));
        }
    }
    Ok(())
}
