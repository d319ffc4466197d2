use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;

use super::test_panel::Finding;
use super::{Builder, Workbench, test_motion, test_panel, test_sound};
use crate::{Host, print};

/// In the order in which a build is best brought up: nothing moves until the rest is known to work.
const PARTS: [&str; 7] = ["reeds", "leds", "clocks", "magnet", "motors", "speaker", "mic"];

/// Try one part of a build at a time, and learn which wire or setting to look at.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "test", example = "cess test reeds\ncess test all\ncess test reeds --sim --board board.toml")]
pub struct Test {
    /// reeds, leds, clocks, magnet, motors, speaker, mic or all
    #[argh(positional)]
    part: String,
    /// try the test itself on a simulated board
    #[argh(switch)]
    sim: bool,
    /// the description of the board to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
    /// the game's settings, for the speaker and the microphone
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

impl Test {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let parts: Vec<&str> = PARTS.into_iter().filter(|part| self.part == *part || self.part == "all").collect();
        if parts.is_empty() {
            bail!("the parts are {} and all", PARTS.join(", "));
        }
        let mut bench = match Workbench::join_or_simulate(buses, host, self.sim, self.board.clone()).await {
            Err(error) if self.board.is_some() => return Err(error),
            // The speaker and the microphone can be tried without a board.
            bench => bench,
        };
        if let Ok(bench) = &mut bench {
            bench.claim().await?;
        }
        let _loan = if parts.contains(&"mic") { test_sound::borrow_microphone(buses).await? } else { None };
        let mut failed = Vec::new();
        for part in &parts {
            print(format_args!("== {part}"))?;
            match self.test(part, &mut bench, host).await {
                Ok(Finding::Passed) => print("Passed.")?,
                Ok(Finding::Skipped(reason)) => print(format_args!("Skipped: {reason}."))?,
                Err(error) => {
                    print(format_args!("FAILED: {error:#}"))?;
                    failed.push(*part);
                }
            }
        }
        failed.is_empty().then_some(()).with_context(|| format!("look at: {}", failed.join(", ")))
    }

    async fn test(&self, part: &str, bench: &mut Result<Workbench>, host: &impl Host) -> Result<Finding> {
        let speech = || host.speech_config(self.config.as_deref());
        match (part, bench) {
            ("mic", _) => test_sound::microphone(&speech()?)?,
            ("speaker", Ok(bench)) => test_sound::speaker(&speech()?, &mut bench.builder).await?,
            ("speaker", Err(_)) => test_sound::speaker(&speech()?, &mut Builder::new()).await?,
            (_, Err(absent)) => bail!("{absent}"),
            ("reeds", Ok(bench)) => return test_panel::reeds(bench).await,
            ("leds", Ok(bench)) => return test_panel::leds(bench).await,
            ("clocks", Ok(bench)) => return test_panel::clocks(bench).await,
            ("magnet", Ok(bench)) => test_motion::magnet(bench).await?,
            (_, Ok(bench)) => test_motion::motors(bench).await?,
        }
        Ok(Finding::Passed)
    }
}
