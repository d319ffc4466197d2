//! `cess calibrate`: finds a board's settings by experiment.

mod findings;
mod fit;
mod grid;
mod levels;
mod probe;
mod sensors;
mod speeds;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_files::{Megabytes, Readers};
use cyberchess_table::CellSet;
use findings::Findings;
use probe::{Probe, square};

use super::{Workbench, whistle};
use crate::{Host, print};

/// Measure the gantry, the pieces' lag and the highest safe speeds with one piece, and offer to write them to the
/// board's description. Or learn the sensors' wiring and levels, or a player's whistle.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "calibrate", example = "cess calibrate\ncess calibrate sensors\ncess calibrate whistle")]
pub struct Calibrate {
    /// grid, speed, sensors or whistle (default the first two)
    #[argh(positional)]
    subject: Option<String>,
    /// the game's settings, for the microphone
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// try it on a simulated board
    #[argh(switch)]
    sim: bool,
    /// the board's description, to write to and with --sim to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
    /// write what is found without asking
    #[argh(switch)]
    yes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Grid,
    Speed,
    Sensors,
}

impl Calibrate {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let subjects: &[Subject] = match self.subject.as_deref() {
            None => &[Subject::Grid, Subject::Speed],
            Some("grid") => &[Subject::Grid],
            Some("speed") => &[Subject::Speed],
            Some("sensors") => &[Subject::Sensors],
            Some("whistle") => return whistle::learn(buses, &host.speech_config(self.config.as_deref())?).await,
            Some(_) => bail!("calibrate \"grid\", \"speed\", \"sensors\" or \"whistle\""),
        };
        let mut bench =
            Workbench::join_or_simulate(buses, host, self.sim, self.board.clone().filter(|_| self.sim)).await?;
        let is_simulated = bench.board.simulated().await?;
        // What a simulator shows must never end up in a real board's description.
        let file = self.board.clone().or_else(|| host.board_file().filter(|_| !is_simulated));
        if let Some(file) = &file {
            read(file)?;
            if file.canonicalize()?.parent().is_none_or(|folder| tempfile::tempfile_in(folder).is_err()) {
                eprintln!("{} cannot be written. Start again with sudo, or copy the settings by hand.", file.display());
            }
        }
        let (findings, mut bench) = if subjects == [Subject::Sensors] {
            bench.claim().await?;
            (sensors::learn(&mut bench).await?, bench)
        } else {
            ensure!(bench.tools.commissioned().await?, "run \"cess test motors\" first");
            bench.claim().await?;
            let mut probe = Probe::new(bench).await?;
            (measure(&mut probe, subjects).await?, probe.bench)
        };
        print(&findings)?;
        if findings.is_empty() {
            return Ok(());
        }
        let Some(file) = file else {
            eprintln!("Nothing has been written. To have that done, name the board's description with --board.");
            return Ok(());
        };
        // The end of the input is a no.
        let question = format!("Write these to {}?", file.display());
        if !self.yes && !bench.builder.agrees(|| eprintln!("{question} [y/n]")).await.unwrap_or(false) {
            eprintln!("Nothing has been written.");
            return Ok(());
        }
        let unwritten = || format!("{} is unchanged, so copy the settings above into it by hand", file.display());
        let text = findings.put_into(&read(&file)?).with_context(unwritten)?;
        let unusable = || format!("{} is unchanged, as the machine is too far out for these settings", file.display());
        host.check_board(&text, is_simulated).with_context(unusable)?;
        cyberchess_files::write(&file.canonicalize()?, text.as_bytes(), Readers::Usual).with_context(unwritten)?;
        bench.tools.forget_mishaps().await?;
        eprintln!("Written to {}.{}", file.display(), if self.sim { "" } else { " Restart cess-hwd to use them." });
        Ok(())
    }
}

async fn measure(probe: &mut Probe, subjects: &[Subject]) -> Result<Findings> {
    let mut findings = Findings::default();
    let has_sensors = !probe.bench.sensors().await?.is_empty();
    if has_sensors {
        let instruction = "Clear the table, and put your heaviest piece in the middle of b4.";
        probe.bench.ask_for_alone(Some(square("b4")), instruction).await?;
        let is_alone =
            probe.bench.occupied().await? & probe.bench.sensors().await? == CellSet::EMPTY.with(square("b4"));
        ensure!(is_alone, "the sensors do not show one piece alone, on b4: take all the others off the table");
    } else {
        findings.leave_out(
            "origin_mm, scale, skew, backlash, lag and the speed of a drag",
            "this build has no sensors to show where a piece is. Set them with a ruler, and by trial",
        );
        probe.bench.ask_for_alone(None, "Clear the table.").await?;
    }
    // Of cells without a sensor the board knows only what it is told.
    let unsensed = probe.floor.cells() - probe.bench.sensors().await?;
    probe.bench.board.ignore(&unsensed.names(), &[]).await?;
    probe.home().await?;
    let guess = if has_sensors { Some(probe.take_hold(square("b4")).await?) } else { None };
    if let Some(near_b4) = guess.filter(|_| subjects.contains(&Subject::Grid)) {
        probe.expect_at(square("b4"), near_b4);
        grid::measure(probe, &mut findings).await?;
    }
    if subjects.contains(&Subject::Speed) {
        speeds::measure(probe, has_sensors, &mut findings).await?;
    }
    Ok(findings)
}

fn read(file: &Path) -> Result<String> {
    cyberchess_files::read_text(file, Megabytes(1)).with_context(|| format!("cannot read {}", file.display()))
}
