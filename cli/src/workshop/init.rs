//! `cess init`: a first board.toml, from a builder's answers.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use itertools::Itertools;

use super::Builder;
use super::pin_names::PinOwner;
use crate::{Host, print};

const PORTS: &str = "/dev/serial/by-id";

/// Answer a few questions about your build, and get its description.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "init", example = "cess init\nsudo cess init /etc/cyberchess/board.toml --replace")]
pub struct Init {
    /// the file to write (default board.toml)
    #[argh(positional, default = "\"board.toml\".into()")]
    file: PathBuf,
    /// overwrite the file if it is there
    #[argh(switch)]
    replace: bool,
}

impl Init {
    pub async fn run(self, host: &impl Host) -> Result<()> {
        let name = self.file.display();
        ensure!(self.replace || !self.file.exists(), "{name} is there already: name another file, or add --replace");
        let folder = self.file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        // Better to learn this before the questions than after them.
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {name}: choose another place"))?;
        print("Press Enter to take the answer in brackets. A Pi's pins are GPIO numbers, not the header's.")?;
        let mut interview =
            Interview { builder: Builder::new(), settings: Vec::new(), controller: None, owner: PinOwner::Pi };
        interview.about_the_table().await?;
        interview.about_the_controller().await?;
        interview.about_the_gantry().await?;
        interview.about_the_panel().await?;
        let text = interview.text();
        std::fs::write(&self.file, &text).with_context(|| format!("cannot write {name}"))?;
        host.check_board(&text, false).with_context(|| format!("your answers are in {name}, which needs mending"))?;
        print(format_args!("Wrote {name}. Try it with \"cess play --sim --board {name}\"."))?;
        if interview.controller.is_some() {
            print("The controller needs Klipper's firmware: see \"A controller\" in building.md.")?;
        }
        if let Some(line) = interview.overlay_line() {
            print(format_args!("On a Pi 4, config.txt needs: {line}"))?;
        }
        print("The board reads /etc/cyberchess/board.toml. \"cess doctor\" comes first after that.")
    }
}

struct Interview {
    builder: Builder,
    /// Each key as `section.key`, with its value in TOML.
    settings: Vec<(String, String)>,
    controller: Option<PinOwner>,
    /// What the part that is being asked about is wired to.
    owner: PinOwner,
}

impl Interview {
    async fn about_the_table(&mut self) -> Result<()> {
        self.number("table.pitch_mm", "How wide is a square, in millimetres?", "63.5", 25.0..=200.0).await?;
        let question = "Where do captured pieces go: beside the board, behind the players, on a rim, or in a bin?";
        if self.word("table.captures", question, &["beside", "behind", "rim", "bin"]).await? == "bin" {
            let file = self.choose("Beside which file is the bin?", &["a", "h"]).await?;
            let rank = self.choose("Beside which rank?", &["4", "1", "2", "3", "5", "6", "7", "8"]).await?;
            self.set("table.bin", format_args!("\"{},{}\"", if file == "a" { 1 } else { 10 }, rank.parse::<u8>()? - 1));
        }
        self.number("table.gap_mm", "How wide is the gap between there and the squares?", "0", 0.0..=400.0).await
    }

    async fn about_the_controller(&mut self) -> Result<()> {
        let question = "What are the motor drivers wired to? A printer's board most often has an STM32.";
        let (chip, owner) = match self.choose(question, &["pi", "uno", "nano", "mega", "stm32", "rp2040"]).await? {
            "pi" => return Ok(()),
            "uno" | "nano" => ("atmega328p", PinOwner::SmallArduino),
            "mega" => ("atmega2560", PinOwner::OtherController),
            chip => (chip, PinOwner::OtherController),
        };
        self.controller = Some(owner);
        self.owner = owner;
        let ports = std::fs::read_dir(PORTS).into_iter().flatten().flatten();
        let plugged_in = ports.map(|port| port.path().display().to_string()).sorted().collect_vec();
        plugged_in.iter().try_for_each(|port| print(format_args!("Plugged in: {port}")))?;
        let read = |answer: &str| answer.starts_with('/').then(|| answer.to_owned());
        let usual = plugged_in.first().map_or("/dev/ttyUSB0", String::as_str);
        let port = self.ask_exactly("Its port?", usual, &format!("a path, best one in {PORTS}"), read).await?;
        self.set("controller.device", format_args!("{port:?}"));
        self.set("simulator.chip", format_args!("{chip:?}"));
        Ok(())
    }

    /// Returns whether the next part is on the controller.
    async fn is_on_controller(&mut self, part: &str) -> Result<bool> {
        let Some(controller) = self.controller else { return Ok(false) };
        let is_there = self.choose(&format!("Where does the {part} wire go?"), &["controller", "pi"]).await? != "pi";
        self.owner = if is_there { controller } else { PinOwner::Pi };
        Ok(is_there)
    }

    async fn about_the_gantry(&mut self) -> Result<()> {
        self.word("gantry.kinematics", "How do the motors drive the carriage?", &["cartesian", "corexy"]).await?;
        let read = |answer: &str| {
            let steps: Vec<f64> =
                answer.split_whitespace().map(|steps| number_in(steps, &(1.0..=1e3))).collect::<Option<_>>()?;
            (steps.len() <= 2).then(|| if let [both] = steps[..] { format!("{both:?}") } else { format!("{steps:?}") })
        };
        let question = "How many steps make a millimetre? If the motors differ, give x's and y's.";
        let steps = self.ask(question, "26.7347", "one or two numbers from 1 to 1000", read).await?;
        self.set("gantry.steps_per_mm", steps);
        let motor_pins = ["pins.x_step", "pins.x_dir", "pins.y_step", "pins.y_dir"];
        self.pins(&motor_pins, "The pins for x STEP, x DIR, y STEP and y DIR?", ["22 23 24 25", "D2 D5 D3 D6"]).await?;
        if self
            .choose(
                "Which motor drivers? Other is any that runs with ENABLE low.",
                &["drv8834", "a4988", "drv8825", "other"],
            )
            .await?
            == "drv8834"
        {
            self.pins(&["pins.not_sleep", "pins.not_fault"], "The pins for nSLEEP and nFAULT?", ["26 27", ""]).await?;
        } else {
            self.set("gantry.fault_line", false);
            self.list("pins.not_enable", "The pin for ENABLE, or one for each motor?", ["26", "D8"]).await?;
        }
        self.pins(&["pins.x_end_stop", "pins.y_end_stop"], "The pins of the x and y end stops?", ["16 17", "D9 D10"])
            .await?;
        self.word("gantry.home_x", "On which of White's sides is the x end stop?", &["left", "right"]).await?;
        self.word("gantry.home_y", "Is the y end stop near White, or far?", &["near", "far"]).await?;
        let kind = self.choose("Wired to ground, are they normally closed or open?", &["closed", "open"]).await?;
        self.set("gantry.end_stops_pressed", if kind == "closed" { "\"high\"" } else { "\"low\"" });
        let kind = self.word("magnet.kind", "What holds a piece?", &["servo", "electromagnet"]).await?;
        if self.is_on_controller(&format!("{kind}'s")).await? {
            self.pins(&["pins.magnet"], "Its pin?", ["", "D11"]).await?;
        } else if kind == "electromagnet" {
            self.pins(&["pins.electromagnet"], "Its pin?", ["12", ""]).await?;
        }
        Ok(())
    }

    async fn about_the_panel(&mut self) -> Result<()> {
        let chips = ["mcp23s17", "74hc4067", "gpio", "mcp23017", "none"];
        let chip = self.word("reeds.chip", "How are the sensors read?", &chips).await?;
        if chip != "none" {
            self.word("reeds.cells", "Which cells have a sensor?", &["all", "squares"]).await?;
        }
        if matches!(chip, "74hc4067" | "gpio") {
            self.is_on_controller("sensors'").await?;
        }
        match chip {
            "74hc4067" => {
                self.list("pins.reed_selects", "The four pins for S0 to S3?", [""; 2]).await?;
                self.list("pins.reed_signals", "Each chip's signal pin? A chip reads 16 cells.", [""; 2]).await?;
            }
            "gpio" => {
                self.list("pins.reed_rows", "The rows' pins? Rows times columns must cover the cells.", [""; 2])
                    .await?;
                self.list("pins.reed_columns", "The columns' pins?", [""; 2]).await?;
            }
            "mcp23017" => {
                let counts = ["5", "6", "7", "8"];
                let count: u8 = self.choose("How many chips, from address 0x20 up?", &counts).await?.parse()?;
                self.set(
                    "reeds.addresses",
                    format_args!("[{}]", (0..count).map(|chip| format!("0x2{chip}")).join(", ")),
                );
            }
            _ => {}
        }
        self.set("clocks.chip", "\"none\"");
        let lights = self.word("leds.chip", "Which lights?", &["none", "ws2812", "apa102", "tlc59711"]).await?;
        if lights != "none" {
            self.word("leds.cells", "Which cells have a light?", &["all", "squares"]).await?;
        }
        if lights == "ws2812" && self.is_on_controller("lights'").await? {
            self.pins(&["pins.leds"], "Its pin?", ["", "D12"]).await?;
        }
        Ok(())
    }

    /// Asks until `read` can make sense of the answer, in lower case.
    async fn ask<T>(&mut self, question: &str, usual: &str, hint: &str, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.ask_exactly(question, usual, hint, |answer| read(&answer.to_lowercase())).await
    }

    async fn ask_exactly<T>(
        &mut self,
        question: &str,
        usual: &str,
        hint: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        loop {
            print(if usual.is_empty() { question.to_owned() } else { format!("{question} [{usual}]") })?;
            let line = self.builder.line().await?.trim().to_owned();
            match read(if line.is_empty() { usual } else { &line }) {
                Some(answer) => return Ok(answer),
                None => print(format_args!("Please write {hint}."))?,
            }
        }
    }

    async fn choose(&mut self, question: &str, options: &[&'static str]) -> Result<&'static str> {
        let listed = options.iter().sorted().join(", ");
        // "In a bin" and "core xy" will do.
        let read = |answer: &str| {
            let is_named = |option: &&str| answer.split(' ').contains(option) || answer.replace(' ', "") == *option;
            options.iter().copied().filter(is_named).exactly_one().ok()
        };
        self.ask(&format!("{question} ({listed})"), options[0], &format!("one of {listed}"), read).await
    }

    async fn word(&mut self, key: &'static str, question: &str, options: &[&'static str]) -> Result<&'static str> {
        let word = self.choose(question, options).await?;
        self.set(key, format_args!("\"{word}\""));
        Ok(word)
    }

    async fn number(
        &mut self,
        key: &'static str,
        question: &str,
        usual: &str,
        range: RangeInclusive<f64>,
    ) -> Result<()> {
        let hint = format!("a number from {} to {}", range.start(), range.end());
        let number = self.ask(question, usual, &hint, |answer| number_in(answer, &range)).await?;
        self.set(key, format_args!("{number:?}"));
        Ok(())
    }

    /// The usual answers are a Pi's and those of an Uno with a CNC shield.
    async fn ask_for_pins(&mut self, question: &str, usual: [&str; 2], count: Option<usize>) -> Result<Vec<String>> {
        let owner = self.owner;
        let usual = usual.get(owner as usize).unwrap_or(&"");
        let amount = count.map_or("with spaces between them".into(), |count| format!("{count} in all"));
        let read = |answer: &str| owner.read(answer).filter(|pins| count.is_none_or(|count| pins.len() == count));
        self.ask(question, usual, &format!("{}, {amount}", owner.hint()), read).await
    }

    /// One pin for each key.
    async fn pins(&mut self, keys: &[&str], question: &str, usual: [&str; 2]) -> Result<()> {
        let pins = self.ask_for_pins(question, usual, Some(keys.len())).await?;
        keys.iter().zip(pins).for_each(|(key, pin)| self.set_pins(key, pin));
        Ok(())
    }

    async fn list(&mut self, key: &str, question: &str, usual: [&str; 2]) -> Result<()> {
        let pins = self.ask_for_pins(question, usual, None).await?;
        self.set_pins(key, format_args!("[{}]", pins.join(", ")));
        Ok(())
    }

    fn set_pins(&mut self, key: &str, value: impl Display) {
        self.set(&if self.owner == PinOwner::Pi { key.into() } else { format!("controller.{key}") }, value);
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.settings.push((key.into(), value.to_string()));
    }

    /// It turns off the buses that this build does not use, which frees their pins. `None` if nothing is on the Pi.
    fn overlay_line(&self) -> Option<String> {
        let is = |key: &str, word: &str| {
            self.settings.iter().any(|(own, value)| *own == key && value.trim_matches('"') == word)
        };
        let has = |prefix: &str| self.settings.iter().any(|(key, _)| key.starts_with(prefix));
        let buses = [
            ("reed_spi", is("reeds.chip", "mcp23s17")),
            ("led_spi", !is("leds.chip", "none") && !has("controller.pins.leds")),
            ("servo", is("magnet.kind", "servo") && !has("controller.pins.magnet")),
            ("i2c", is("reeds.chip", "mcp23017")),
        ];
        let unused = buses.iter().filter(|(_, is_used)| !is_used).map(|(bus, _)| format!(",{bus}=off")).join("");
        (has("pins.") || buses.iter().any(|(_, is_used)| *is_used)).then(|| format!("dtoverlay=cyberchess-pi4{unused}"))
    }

    fn text(&self) -> String {
        let settings =
            self.settings.iter().filter_map(|(key, value)| Some((key.rsplit_once('.')?, value))).collect_vec();
        let mut text =
            "# One build of CyberChess. The sample board.toml explains every key, and has many more.\n".to_owned();
        for section in settings.iter().map(|((section, _), _)| section).unique() {
            let own = settings.iter().filter(|((own, _), _)| own == section);
            text += &format!("\n[{section}]\n{}\n", own.map(|((_, key), value)| format!("{key} = {value}")).join("\n"));
        }
        text
    }
}

/// A comma is a decimal point, unless it could part the thousands.
fn number_in(answer: &str, range: &RangeInclusive<f64>) -> Option<f64> {
    let digits = answer.trim_end_matches("mm").trim().trim_end_matches(',');
    if digits.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
        return None;
    }
    digits.replace(',', ".").parse().ok().filter(|number| range.contains(number))
}
