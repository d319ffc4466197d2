//! `cess init`: a first board.toml, from a builder's answers and from what Klipper knew of the machine.

mod description;
mod interview;
mod pin_names;
mod printer;
mod printer_cfg;
mod questions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use description::Description;
use interview::Interview;
use itertools::Itertools;
use printer::Printer;
use printer_cfg::PrinterCfg;

use crate::{Host, print};

/// Answer a few questions about your build, and get its description.
#[derive(ArgsInfo, FromArgs)]
#[argh(
    subcommand,
    name = "init",
    example = "cess init\ncess init printer.cfg\nsudo cess init /etc/cyberchess/board.toml --replace"
)]
pub struct Init {
    /// a configuration of Klipper's to start from, which ends in .cfg, and the file to write (default board.toml)
    #[argh(positional, arg_name = "file")]
    files: Vec<PathBuf>,
    /// overwrite the file if it is there
    #[argh(switch)]
    replace: bool,
}

impl Init {
    pub async fn run(self, host: &impl Host) -> Result<()> {
        let is_klippers = |file: &&PathBuf| file.to_string_lossy().to_lowercase().ends_with(".cfg");
        let (sources, targets): (Vec<_>, Vec<_>) = self.files.iter().partition(is_klippers);
        let (Ok(source), Ok(target)) = (sources.into_iter().at_most_one(), targets.into_iter().at_most_one()) else {
            bail!("name one file of Klipper's at most, which ends in .cfg, and one file to write");
        };
        let file = target.map_or(Path::new("board.toml"), PathBuf::as_path);
        let name = file.display();
        ensure!(self.replace || !file.exists(), "{name} is there already: name another file, or add --replace");
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        // Better to learn this before the questions than after them.
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {name}: choose another place"))?;
        let mut description = Description::default();
        let read = |source: &PathBuf| {
            let printer = PrinterCfg::read(source).and_then(|cfg| Printer::describe(cfg, &mut description));
            printer.with_context(|| format!("cannot use {}", source.display()))
        };
        let printer = source.map(read).transpose()?;

        let description = ask(Interview::new(description), printer.as_ref()).await?;
        let text = description.text();
        std::fs::write(file, &text).with_context(|| format!("cannot write {name}"))?;
        host.check_board(&text, false).with_context(|| format!("your answers are in {name}, which needs mending"))?;
        print(format_args!("Wrote {name}. Try it with \"cess play --sim --board {name}\"."))?;
        if description.has("controller.") {
            explain_the_firmware(&description, printer.as_ref())?;
        }
        if let Some(line) = description.overlay_line() {
            print(format_args!("On a Pi 4, config.txt needs: {line}"))?;
        }
        print("The board reads /etc/cyberchess/board.toml. \"cess doctor\" comes first after that.")
    }
}

async fn ask(mut interview: Interview, printer: Option<&Printer>) -> Result<Description> {
    printer.iter().flat_map(|printer| &printer.remarks).try_for_each(print)?;
    print("Press Enter to take the answer in brackets. A Pi's pins are GPIO numbers, not the header's.")?;
    interview.about_the_table().await?;
    match printer {
        Some(printer) => {
            interview.controller = Some(printer.pin_owner);
            if !interview.description.has("controller.device") {
                interview.about_the_port().await?;
            }
        }
        None => {
            interview.about_the_controller().await?;
            interview.about_the_gantry().await?;
        }
    }
    interview.about_the_magnet(printer.map_or(&[], |printer| &printer.outputs)).await?;
    interview.about_the_sensors().await?;
    interview.about_the_lights().await?;
    Ok(interview.description)
}

fn explain_the_firmware(description: &Description, printer: Option<&Printer>) -> Result<()> {
    print("\nThe controller needs Klipper's firmware, but not its service. In \"make menuconfig\":")?;
    match printer.map(|printer| &printer.building_notes).filter(|notes| !notes.is_empty()) {
        Some(notes) => print(format_args!("- The file's header says:\n    {}", notes.join("\n    ")))?,
        None => print(format_args!("- {}", description.processor_advice()))?,
    }
    let features = description.firmware_features().into_iter().map(|feature| format!("\"{feature}\"")).join(" and ");
    let features = if features.is_empty() { "none is needed".into() } else { format!("keep {features}") };
    print(format_args!("- If it offers optional features, {features}.\n"))
}
