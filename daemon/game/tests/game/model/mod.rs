//! Every kind of input in any order, with the board's promises checked after each.
//!
//! A seed draws `steps`, the `world` takes them and answers the session, and the `checks` watch. A failure is cut down
//! to the steps that it needs, and shown with what the board said.

mod checks;
mod gantry;
mod hands;
mod lichess;
mod steps;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

use checks::Broken;
use steps::{Dice, Step};
use world::World;

const CASES: u64 = 1_500;
const STEPS: usize = 100;

/// Lines for the settings file. The short clocks run out within a case.
const SETTINGS: &[&str] = &[
    "",
    "clock = 'none'",
    "clock = '10+0'",
    "clock = '0.5+1'",
    "clock = '1/game'",
    "clock = '2d3'\nmachine_seconds = 2\nconfirm = 'always'",
];

struct Failure {
    broken: Broken,
    steps: Vec<Step>,
    transcript: String,
}

/// Takes steps until `next` has no more, or a promise is broken.
fn run(settings: &'static str, mut next: impl FnMut(&World) -> Option<Step>) -> Option<Failure> {
    let mut world = World::new(settings);
    let mut steps = Vec::new();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        world.switch_on()?;
        while let Some(step) = next(&world) {
            steps.push(step);
            world.take(step)?;
        }
        world.come_to_rest()
    }));
    let broken = outcome.unwrap_or(Err("something panicked")).err()?;
    Some(Failure { broken, steps, transcript: world.transcript })
}

/// Makes the steps fewer and plainer, for as long as the same promise is still broken.
fn shrink(settings: &'static str, mut failure: Failure) -> Failure {
    let broken = failure.broken;
    let replay = |steps: Vec<Step>| {
        let mut steps = steps.into_iter();
        run(settings, |_| steps.next()).filter(|failure| failure.broken == broken)
    };
    let mut before = usize::MAX;
    while failure.steps.len() < before {
        before = failure.steps.len();
        for length in [16, 4, 3, 2, 1] {
            let mut start = 0;
            while start + length <= failure.steps.len() {
                match replay([&failure.steps[..start], &failure.steps[start + length..]].concat()) {
                    Some(shorter) => failure = shorter,
                    None => start += 1,
                }
            }
        }
        let plainer = failure.steps.iter().map(|step| step.typed()).collect();
        failure = replay(plainer).unwrap_or(failure);
    }
    failure
}

#[test]
fn whatever_happens_the_board_keeps_its_promises() {
    let cases = if std::env::var_os("ENDURANCE").is_some() { 10 * CASES } else { CASES };
    for seed in 0..cases {
        let settings = SETTINGS[seed as usize % SETTINGS.len()];
        let mut dice = Dice::new(seed);
        let mut left = 0..STEPS;
        if let Some(failure) = run(settings, |world| left.next().map(|_| dice.draw(world))) {
            let Failure { broken, transcript, .. } = shrink(settings, failure);
            panic!("{broken}, with seed {seed} and the settings {settings:?}:\n{transcript}");
        }
    }
}
