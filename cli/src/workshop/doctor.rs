use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::{Bus, game};
use cyberchess_game::settings::Delivery;
use cyberchess_speech::audio::{Microphone, Speaker};
use cyberchess_speech::{Ears, SpeechConfig, Synthesiser};
use nix::unistd::{Group, getgid, getgroups, getuid};

use super::Workbench;
use crate::{Device, Host, print, services};

const GROUP: &str = "cyberchess";
const GROUP_MAY_WRITE: u32 = 0o020;
/// A bumped table or a sleeve explains so many lost steps and dropped pieces in some games.
const BEARABLE_MISHAPS: u32 = 2;

/// Check the overlay, permissions, bus, calibration, audio and models, and say how to mend what is amiss.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "doctor", example = "cess doctor")]
pub struct Doctor {
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// the board's description
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

#[derive(Default)]
struct Report {
    failures: usize,
}

impl Report {
    /// Prints a check, and hands on its value.
    fn check<T>(&mut self, subject: &str, outcome: Result<T>) -> Option<T> {
        self.failures += usize::from(outcome.is_err());
        let _ = print(
            outcome.as_ref().map_or_else(|error| format!("FAIL  {subject}: {error:#}"), |_| format!("ok    {subject}")),
        );
        outcome.ok()
    }
}

impl Doctor {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let mut report = Report::default();
        let bench = Workbench::join(buses).await;
        let simulated = match &bench {
            Ok(bench) => bench.board.simulated().await?,
            Err(_) => false,
        };
        if !simulated {
            let group = report.check("group", own_group());
            for Device { purpose, node } in
                report.check("board.toml", host.devices(self.board.as_deref())).unwrap_or_default()
            {
                report.check(purpose, node.and_then(|node| is_granted(&node, group.as_ref(), purpose)));
            }
            report.check("released pins", lets_go_of_pins("/sys/module".as_ref()));
        }
        if let Some(bench) = report
            .check("cess-hwd", bench.map_err(|_| anyhow::anyhow!("it is not running: see \"journalctl -u cess-hwd\"")))
        {
            report.check("chips", none_of(bench.board.troubles().await?));
            report.check("motors", bench.tools.commissioned().await?.then_some(()).context("run \"cess test motors\""));
            report.check("calibration", still_fits(bench.tools.mishaps().await?));
        }
        let running = report.check(
            "cessd",
            services::find(buses, game::NAME).await.context("it is not running: see \"journalctl -u cessd\""),
        );
        if let Some(config) = report.check("game.toml", host.speech_config(self.config.as_deref())) {
            match running {
                // It has the sound card, and knows best how that fares.
                Some(bus) => drop(report.check("audio", none_of(game::connect(&bus).await?.notices().await?))),
                None => check_audio(&mut report, &config),
            }
            let synthesiser = Synthesiser::new(&config);
            report.check("voice", synthesiser.say("check", Delivery::default()).map_err(Into::into));
            report.check(
                "speech models",
                Ears::load(&config)
                    .map_err(Into::into)
                    .and_then(|ears| none_of(ears.handicap().into_iter().chain(synthesiser.handicap()).collect())),
            );
        }
        ensure!(report.failures == 0, "{} of the checks failed", report.failures);
        Ok(())
    }
}

fn check_audio(report: &mut Report, config: &SpeechConfig) {
    for (_, input) in config.inputs() {
        let opened = Microphone::open(&input.device, &[input.channel]);
        report.check("microphone", opened.context("set speech.microphone to a name from \"arecord -L\""));
    }
    report.check("speaker", Speaker::open(&config.speaker).context("set speech.speaker to a name from \"aplay -L\""));
}

fn none_of(troubles: Vec<String>) -> Result<()> {
    ensure!(troubles.is_empty(), "{}", troubles.join("; "));
    Ok(())
}

fn still_fits((carries, lost_steps, dropped): (u32, u32, u32)) -> Result<()> {
    ensure!(
        lost_steps + dropped <= BEARABLE_MISHAPS,
        "of the last {carries} carries, {lost_steps} lost steps and {dropped} dropped their piece: run \"cess calibrate\" again"
    );
    Ok(())
}

fn own_group() -> Result<Group> {
    let group = Group::from_name(GROUP)?.with_context(|| format!("there is no group {GROUP}: install the package"))?;
    let is_member = getuid().is_root() || getgid() == group.gid || getgroups()?.contains(&group.gid);
    ensure!(is_member, "you may not move the board: run \"sudo adduser $USER {GROUP}\", and log in again");
    Ok(group)
}

/// A Pi's kernel goes on driving the pins of a program that has died, unless it is told not to.
fn lets_go_of_pins(modules: &Path) -> Result<()> {
    for driver in ["pinctrl_bcm2835", "pinctrl_rp1"] {
        let persists = std::fs::read_to_string(modules.join(driver).join("parameters/persist_gpio_outputs"));
        ensure!(
            !persists.is_ok_and(|value| value.trim() == "Y"),
            "a crash could leave the magnet on: add dtparam=strict_gpiod to /boot/firmware/config.txt, and reboot"
        );
    }
    Ok(())
}

fn is_granted(node: &Path, group: Option<&Group>, purpose: &str) -> Result<()> {
    let fix = match purpose {
        "controller" => "plug it in, and set controller.device to its name in /dev/serial/by-id",
        _ => "load the overlay with dtoverlay= in /boot/firmware/config.txt, and reboot",
    };
    let Ok(found) = node.metadata() else { bail!("{} is missing: {fix}", node.display()) };
    let granted = group.is_none_or(|group| found.gid() == group.gid.as_raw() && found.mode() & GROUP_MAY_WRITE != 0);
    ensure!(granted, "{} is not open to the group {GROUP}: run \"sudo udevadm trigger\"", node.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_that_keeps_released_pins_driven_is_noticed() {
        let modules = tempfile::tempdir().unwrap();
        let parameters = modules.path().join("pinctrl_rp1/parameters");
        std::fs::create_dir_all(&parameters).unwrap();
        for (value, is_safe) in [("Y\n", false), ("N\n", true)] {
            std::fs::write(parameters.join("persist_gpio_outputs"), value).unwrap();
            assert_eq!(lets_go_of_pins(modules.path()).is_ok(), is_safe);
        }
    }
}
