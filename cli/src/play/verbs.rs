//! A line of input: a player's words, or one of the simulator's verbs.

use anyhow::{Context, Result, bail};
use cyberchess_speech::audio;

use crate::services::Services;

/// How long a hand takes over each verb.
pub const HAND_SECONDS: f64 = 0.25;

/// Carries out one line.
pub async fn perform(services: &mut Services, line: &str) -> Result<()> {
    let line = line.trim();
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
        "lift" | "place" | "off" | "take" => {
            services.require_simulator("A simulated hand").await?;
            match verb {
                "lift" => services.sim.lift(argument).await?,
                "place" => services.sim.place(argument).await?,
                "off" => services.sim.put_off().await?,
                _ => services.sim.pick_up(argument).await?,
            }
            HAND_SECONDS
        }
        _ => bail!("the verbs are /say FILE, /lift CELL, /place CELL, /off, /take PIECE and /wait SECONDS"),
    };
    Ok(services.signals.during(services.game.wait(seconds)).await?)
}
