//! A line of input: a player's words, or one of the simulator's verbs.

use anyhow::{Context, Result, bail, ensure};
use cyberchess_speech::audio;

use crate::input::LONGEST_LINE;
use crate::services::Services;

/// How long a hand takes over each verb.
pub const HAND_SECONDS: f64 = 0.25;

/// Carries out one line.
pub async fn perform(services: &mut Services, line: &str) -> Result<()> {
    let line = line.trim();
    ensure!(line.len() <= LONGEST_LINE, "the line is over {LONGEST_LINE} bytes: give one move or command a line");
    let Some(verb) = line.strip_prefix('/') else {
        return if line.is_empty() { Ok(()) } else { Ok(services.game.say(line).await?) };
    };
    let (verb, argument) = verb.split_once(char::is_whitespace).map_or((verb, ""), |(verb, rest)| (verb, rest.trim()));
    let seconds = match verb {
        "say" => {
            let clip = audio::read_clip(argument.as_ref())?;
            return Ok(services.signals.during(services.game.hear(&clip)).await?);
        }
        "wait" => argument.parse().ok().context("write /wait and a number of seconds")?,
        _ => {
            services.require_simulator(&format!("/{verb:.20}")).await?;
            simulate(services, verb, argument).await?;
            HAND_SECONDS
        }
    };
    wait(services, seconds).await
}

async fn simulate(services: &mut Services, verb: &str, argument: &str) -> Result<()> {
    let sim = services.sim.clone();
    match (verb, &argument.split_whitespace().collect::<Vec<_>>()[..]) {
        ("lift", _) => sim.lift(argument).await?,
        ("place", _) => sim.place(argument).await?,
        ("off", _) => sim.put_off().await?,
        ("take", _) => sim.pick_up(argument).await?,
        ("fetch", _) => services.fetch_wanted().await?,
        ("skip", _) => sim.hurry().await?,
        ("tilt", [glove, right, forward]) if let (Ok(right), Ok(forward)) = (right.parse(), forward.parse()) => {
            sim.tilt(glove, right, forward).await?;
        }
        ("pinch", _) => {
            sim.pinch(argument, true).await?;
            wait(services, HAND_SECONDS).await?;
            sim.pinch(argument, false).await?;
        }
        ("press", _) => {
            sim.press(true).await?;
            wait(services, HAND_SECONDS).await?;
            sim.press(false).await?;
        }
        _ => bail!(
            "the verbs are /say FILE, /wait SECONDS, /lift CELL, /place CELL, /off, /take PIECE, /fetch, \
             /tilt GLOVE RIGHT FORWARD, /pinch GLOVE, /press and /skip"
        ),
    }
    Ok(())
}

async fn wait(services: &mut Services, seconds: f64) -> Result<()> {
    Ok(services.signals.during(services.game.wait(seconds)).await?)
}
