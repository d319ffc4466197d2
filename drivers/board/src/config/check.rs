//! Refuses values that no board could work with.

use std::ops::RangeInclusive;

use cyberchess_chips::playback::SLOT;
use toml::de::DeTable;

use super::{Config, Drive};

/// A key, as `section.key`, and what to do about it.
pub struct Objection(&'static str, String);

impl Objection {
    /// The message, with the key's line if the file sets it.
    pub fn locate_in(&self, text: &str) -> String {
        let Self(path, fix) = self;
        let line = || {
            let (document, (section, key)) = (DeTable::parse(text).ok()?, path.split_once('.')?);
            let start = document.get_ref().get(section)?.get_ref().get(key)?.span().start;
            Some(text.get(..start)?.matches('\n').count() + 1)
        };
        line().map_or_else(|| format!("{path} {fix}"), |line| format!("line {line}: {path} {fix}"))
    }
}

fn require(holds: bool, key: &'static str, fix: impl ToString) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Objection(key, fix.to_string())) }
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
    check_parts(config)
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
    let diagonal = if config.gantry.kinematics == Drive::Corexy { std::f64::consts::SQRT_2 } else { 1.0 };
    let fastest = (SLOT.as_secs_f64().recip() / config.gantry.steps_per_mm / diagonal).floor();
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
    within("magnet.lowered_us", magnet.lowered_us, 400.0..=2_600.0)?;
    within("magnet.raised_us", magnet.raised_us, 400.0..=2_600.0)?;
    require(
        magnet.raised_us != magnet.lowered_us,
        "magnet.raised_us",
        "equals lowered_us: set the two positions apart",
    )?;
    within("reeds.scan_hz", reeds.scan_hz, 10.0..=1_000.0)?;
    within("reeds.equal_scans", reeds.equal_scans, 1.0..=20.0)?;
    within("reeds.raised_mask_cells", reeds.raised_mask_cells, 0.0..=4.0)?;
    within("reeds.lowered_mask_cells", reeds.lowered_mask_cells, 0.0..=2.0)?;
    within("reeds.mask_after_s", reeds.mask_after_s, 0.0..=2.0)?;
    within("leds.channel_ma", leds.channel_ma, 0.1..=100.0)?;
    within("leds.current_cap_ma", leds.current_cap_ma, 1.0..=30_000.0)
}
