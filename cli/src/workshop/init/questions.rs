//! What `cess init` asks about each part of a build.

use anyhow::{Context, Result};
use cyberchess_table::{Captures, Cell, Floor};
use itertools::Itertools;

use super::description::quoted;
use super::interview::{Amount, Interview, number_in};
use super::pin_names::PinOwner;
use crate::print;

const PORTS: &str = "/dev/serial/by-id";

impl Interview {
    pub async fn about_the_table(&mut self) -> Result<()> {
        let pitch =
            self.number("table.pitch_mm", "How wide is a square, in millimetres?", "63.5", 25.0..=200.0).await?;
        let question = "Where do captured pieces go: beside the board, behind the players, on a rim, or in a bin?";
        let captures = self.word("table.captures", question, &["beside", "behind", "rim", "bin"]).await?;
        if captures == "bin" {
            let file = self.choose("Beside which file is the bin?", &["a", "h"]).await?;
            let rank = self.choose("Beside which rank?", &["4", "1", "2", "3", "5", "6", "7", "8"]).await?;
            self.description
                .set("table.bin", format_args!("\"{},{}\"", if file == "a" { 1 } else { 10 }, rank.parse::<u8>()? - 1));
        }
        let gap =
            self.number("table.gap_mm", "How wide is the gap between there and the squares?", "0", 0.0..=400.0).await?;
        let captures = match captures {
            "beside" => Captures::Beside,
            "behind" => Captures::Behind,
            "rim" => Captures::Rim,
            _ => Captures::Bin(Cell::new(1, 0).context("it is on the table")?),
        };
        let (width, depth) = Floor { captures, gap: gap / pitch }.size();
        print(format_args!("The carriage must travel {:.0} by {:.0} mm for that.", width * pitch, depth * pitch))
    }

    pub async fn about_the_controller(&mut self) -> Result<()> {
        let question = "What are the motor drivers wired to? A printer's board most often has an STM32.";
        let (chip, owner) = match self.choose(question, &["pi", "uno", "nano", "mega", "stm32", "rp2040"]).await? {
            "pi" => return Ok(()),
            "uno" | "nano" => ("atmega328p", PinOwner::SmallArduino),
            "mega" => ("atmega2560", PinOwner::OtherController),
            chip => (chip, PinOwner::OtherController),
        };
        self.controller = Some(owner);
        self.owner = owner;
        self.description.set("simulator.chip", quoted(chip));
        self.about_the_port().await
    }

    pub async fn about_the_port(&mut self) -> Result<()> {
        let ports = std::fs::read_dir(PORTS).into_iter().flatten().flatten();
        let plugged_in = ports.map(|port| port.path().display().to_string()).sorted().collect_vec();
        plugged_in.iter().try_for_each(|port| print(format_args!("Plugged in: {port}")))?;
        let read = |answer: &str| answer.starts_with('/').then(|| answer.to_owned());
        let usual = plugged_in.first().map_or("/dev/ttyUSB0", String::as_str);
        let port = self.ask_exactly("Its port?", usual, &format!("a path, best one in {PORTS}"), read).await?;
        self.description.set("controller.device", quoted(&port));
        Ok(())
    }

    /// Returns whether the next part is on the controller.
    async fn is_on_controller(&mut self, part: &str) -> Result<bool> {
        let Some(controller) = self.controller else { return Ok(false) };
        let is_there = self.choose(&format!("Where does the {part} wire go?"), &["controller", "pi"]).await? != "pi";
        self.owner = if is_there { controller } else { PinOwner::Pi };
        Ok(is_there)
    }

    pub async fn about_the_gantry(&mut self) -> Result<()> {
        self.word("gantry.kinematics", "How do the motors drive the carriage?", &["cartesian", "corexy"]).await?;
        let read = |answer: &str| {
            let steps: Vec<f64> =
                answer.split_whitespace().map(|steps| number_in(steps, &(1.0..=1e3))).collect::<Option<_>>()?;
            (steps.len() <= 2).then(|| if let [both] = steps[..] { format!("{both:?}") } else { format!("{steps:?}") })
        };
        let question = "How many steps make a millimetre? If the motors differ, give x's and y's.";
        let steps = self.ask(question, "26.7347", "one or two numbers from 1 to 1000", read).await?;
        self.description.set("gantry.steps_per_mm", steps);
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
            self.description.set("gantry.fault_line", false);
            let question = "The pin for ENABLE, or one for each motor? Write none if they are always on.";
            self.list("pins.not_enable", question, ["26", "D8"], Amount::Optional(2)).await?;
        }
        self.pins(&["pins.x_end_stop", "pins.y_end_stop"], "The pins of the x and y end stops?", ["16 17", "D9 D10"])
            .await?;
        self.word("gantry.home_x", "On which of White's sides is the x end stop?", &["left", "right"]).await?;
        self.word("gantry.home_y", "Is the y end stop near White, or far?", &["near", "far"]).await?;
        let kind = self.choose("Wired to ground, are they normally closed or open?", &["closed", "open"]).await?;
        self.description.set("gantry.end_stops_pressed", if kind == "closed" { "\"high\"" } else { "\"low\"" });
        Ok(())
    }

    /// `outputs` are a printer's heaters and fans, each with its pin.
    pub async fn about_the_magnet(&mut self, outputs: &[(String, String)]) -> Result<()> {
        let kinds = if outputs.is_empty() { ["servo", "electromagnet"] } else { ["electromagnet", "servo"] };
        let kind = self.word("magnet.kind", "What holds a piece?", &kinds).await?;
        if let Some((first, _)) = outputs.first().filter(|_| kind == "electromagnet") {
            print(
                "These outputs can switch it. They give the board's own voltage, and the coil needs a flyback diode.",
            )?;
            outputs.iter().try_for_each(|(name, pin)| print(format_args!("    {name} ({pin})")))?;
            let read = |answer: &str| {
                let answer = if answer.replace(' ', "") == "hotend" { "extruder" } else { answer };
                let exact = outputs.iter().find(|(name, pin)| name == answer || pin.eq_ignore_ascii_case(answer));
                exact
                    .or_else(|| outputs.iter().filter(|(name, _)| name.split('_').contains(&answer)).exactly_one().ok())
            };
            let (_, pin) = self.ask("Which one is it wired to?", first, "one of those names", read).await?;
            self.description.set_pin("controller.pins.magnet", quoted(pin));
            return Ok(());
        }
        if self.is_on_controller(&format!("{kind}'s")).await? {
            self.pins(&["pins.magnet"], "Its pin?", ["", "D11"]).await?;
        } else if kind == "electromagnet" {
            self.pins(&["pins.electromagnet"], "Its pin?", ["12", ""]).await?;
        }
        Ok(())
    }

    pub async fn about_the_sensors(&mut self) -> Result<()> {
        let chips = ["mcp23s17", "74hc4067", "74hc4051", "gpio", "mcp23017", "none", "analog"];
        let (question, chips) = match self.controller {
            Some(_) => ("How are the sensors read? Analog is for Hall sensors that give a voltage.", &chips[..]),
            None => ("How are the sensors read?", &chips[..chips.len() - 1]),
        };
        let mut chip = self.choose(question, chips).await?;
        let is_analog = chip == "analog";
        if is_analog {
            chip =
                self.choose("Through which multiplexers? Gpio is a matrix.", &["74hc4051", "74hc4067", "gpio"]).await?;
            self.description.set("reeds.analog", true);
            self.owner = self.controller.unwrap_or(PinOwner::Pi);
        }
        self.description.set("reeds.chip", quoted(chip));
        if chip == "none" {
            return Ok(());
        }
        let coverage = self.word("reeds.cells", "Which cells have a sensor?", &["all", "squares"]).await?;
        if matches!(chip, "74hc4067" | "74hc4051" | "gpio") && !is_analog {
            self.is_on_controller("sensors'").await?;
        }
        let has_more_than_squares = coverage == "all" && !self.description.is("table.captures", "bin");
        let cells = if has_more_than_squares { 96 } else { 64 };
        match chip {
            "74hc4067" => self.about_multiplexers(4, cells).await?,
            "74hc4051" => self.about_multiplexers(3, cells).await?,
            "gpio" => {
                let question = "The rows' pins? Rows times columns must cover the cells.";
                self.list("pins.reed_rows", question, [""; 2], Amount::UpTo(32)).await?;
                self.list("pins.reed_columns", "The columns' pins?", [""; 2], Amount::UpTo(32)).await?;
            }
            "mcp23017" => {
                let counts = ["5", "6", "7", "8"];
                let count: u8 = self.choose("How many chips, from address 0x20 up?", &counts).await?.parse()?;
                let addresses = (0..count).map(|chip| format!("0x2{chip}")).join(", ");
                self.description.set("reeds.addresses", format_args!("[{addresses}]"));
            }
            _ => {}
        }
        Ok(())
    }

    async fn about_multiplexers(&mut self, selects: usize, cells: usize) -> Result<()> {
        let channels = 1 << selects;
        let question = format!("The {selects} pins for S0 to S{}?", selects - 1);
        self.list("pins.reed_selects", &question, [""; 2], Amount::Exactly(selects)).await?;
        let question = format!("Each chip's signal pin, or the one that they share? A chip reads {channels} cells.");
        let signals = self.list("pins.reed_signals", &question, [""; 2], Amount::UpTo(128 / channels)).await?;
        let banks = cells.div_ceil(signals * channels);
        if banks > 1 {
            let question = format!("So chips share a signal. The {banks} pins for their enables?");
            self.list("pins.reed_enables", &question, [""; 2], Amount::Exactly(banks)).await?;
        }
        Ok(())
    }

    pub async fn about_the_lights(&mut self) -> Result<()> {
        self.description.set("clocks.chip", "\"none\"");
        let lights = self.word("leds.chip", "Which lights?", &["none", "ws2812", "apa102", "tlc59711"]).await?;
        if lights != "none" {
            self.word("leds.cells", "Which cells have a light?", &["all", "squares"]).await?;
        }
        if lights == "ws2812" && self.is_on_controller("lights'").await? {
            self.pins(&["pins.leds"], "Its pin?", ["", "D12"]).await?;
        }
        Ok(())
    }
}
