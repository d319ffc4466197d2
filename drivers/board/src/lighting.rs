//! Animates a scene on the LEDs.

use std::f32::consts::TAU;
use std::time::Duration;

use cyberchess_chips::parts::{Leds, Rgb};
use cyberchess_table::{Cell, Colour, Effect, Floor, Light, Scene};

use crate::config;
use crate::hardware::Optional;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const CROSS_FADE: Duration = Duration::from_millis(150);
const FADE_SECONDS: f32 = 2.0;
/// A still picture is sent again this often, in case the chips have lost it.
const REFRESH: Duration = Duration::from_secs(1);
const GAMMA: f32 = 2.2;

/// What one cell shows, and what it showed when that began.
#[derive(Clone, Copy, Default)]
struct Lamp {
    light: Option<Light>,
    since: Duration,
    before: Colour,
}

impl Lamp {
    fn colour(&self, cell: Cell, now: Duration) -> Colour {
        let age = now.saturating_sub(self.since);
        let lit = |light: Light| light.colour.dimmed(brightness(light.effect, cell, age.as_secs_f32()));
        let target = self.light.map_or(Colour::OFF, lit);
        let share = age.div_duration_f32(CROSS_FADE).min(1.0);
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Colour(mix(self.before.0, target.0), mix(self.before.1, target.1), mix(self.before.2, target.2))
    }

    fn is_changing(&self, now: Duration) -> bool {
        let age = now.saturating_sub(self.since);
        match self.light.map_or(Effect::Steady, |light| light.effect) {
            Effect::Steady => age < CROSS_FADE,
            Effect::Fade => age.as_secs_f32() < FADE_SECONDS,
            Effect::Pulse | Effect::Blink | Effect::Ripple => true,
        }
    }
}

/// From 0 to 1. Nothing flashes more than twice a second, which keeps clear of the rates that bring on seizures.
fn brightness(effect: Effect, cell: Cell, seconds: f32) -> f32 {
    let wave = |turns: f32| 0.5 + 0.5 * (TAU * turns).cos();
    match effect {
        Effect::Steady => 1.0,
        Effect::Pulse => 0.3 + 0.7 * wave(seconds / 1.2),
        Effect::Blink => f32::from((seconds * 2.0).fract() < 0.5),
        Effect::Ripple => wave(seconds - (f32::from(cell.column()) - 5.5).hypot(f32::from(cell.row()) - 3.5) / 6.0),
        Effect::Fade => (1.0 - seconds / FADE_SECONDS).max(0.0),
    }
}

pub struct Lighting {
    pub leds: Optional<dyn Leds>,
    config: config::Leds,
    chain: Vec<Cell>,
    lamps: [Lamp; Cell::COUNT],
    linear: [u16; 256],
    next_frame: Duration,
}

impl Lighting {
    pub fn new(leds: Optional<dyn Leds>, config: config::Leds, floor: Floor) -> Self {
        let chain = config.chain(floor);
        let linear = std::array::from_fn(|level| ((level as f32 / 255.0).powf(GAMMA) * f32::from(u16::MAX)) as u16);
        Self { leds, config, chain, lamps: [Lamp::default(); Cell::COUNT], linear, next_frame: Duration::ZERO }
    }

    /// Cross-fades to `scene`. A light that stays the same keeps its rhythm.
    pub fn set(&mut self, scene: &Scene, now: Duration) {
        for (cell, lamp) in Cell::all().zip(&mut self.lamps) {
            let light = scene.get(&cell).copied();
            if light != lamp.light {
                *lamp = Lamp { light, since: now, before: lamp.colour(cell, now) };
            }
        }
        self.next_frame = self.next_frame.min(now + FRAME);
    }

    pub fn scene(&self) -> Scene {
        Cell::all().zip(&self.lamps).filter_map(|(cell, lamp)| Some((cell, lamp.light?))).collect()
    }

    pub fn next_frame(&self) -> Duration {
        self.next_frame
    }

    /// Sends a frame.
    pub fn draw(&mut self, now: Duration) {
        let mut frame = [Rgb::default(); Cell::COUNT];
        for (led, cell) in frame.iter_mut().zip(&self.chain) {
            let colour = self.lamps[cell.index()].colour(*cell, now);
            *led = self.config.colours.arrange(colour.channels()).map(|level| self.linear[usize::from(level)]);
        }
        let channels = frame.as_flattened_mut();
        let drawn_ma =
            channels.iter().copied().map(f64::from).sum::<f64>() / f64::from(u16::MAX) * self.config.channel_ma;
        if drawn_ma > self.config.current_cap_ma {
            let share = self.config.current_cap_ma / drawn_ma;
            channels.iter_mut().for_each(|level| *level = (f64::from(*level) * share) as u16);
        }
        self.leds.attempt(|leds| leds.show(&frame));
        self.next_frame = now + if self.lamps.iter().any(|lamp| lamp.is_changing(now)) { FRAME } else { REFRESH };
    }

    /// Puts every light out at once.
    pub fn black_out(&mut self, now: Duration) {
        self.lamps.fill(Lamp::default());
        self.draw(now);
    }
}
