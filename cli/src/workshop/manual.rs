//! Driving the board by hand.

use anyhow::Result;
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::board::JobId;
use cyberchess_table::{Cell, Colour};

use super::Workbench;
use crate::print;
use crate::services::Services;

/// Halt the motors and release the magnet, at once.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "stop", example = "cess stop")]
pub struct Stop {}

/// Find the end stops.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "home", example = "cess home")]
pub struct Home {}

/// Move the empty carriage.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "jog", example = "cess jog 20 -5")]
pub struct Jog {
    /// millimetres towards the h-file
    #[argh(positional)]
    x: f64,
    /// millimetres towards Black
    #[argh(positional)]
    y: f64,
}

/// Drag a piece to a free cell, whatever the rules say.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "carry", example = "cess carry e2 e4\ncess carry e4 0,3")]
pub struct Carry {
    /// a square, or COLUMN,ROW
    #[argh(positional)]
    from: Cell,
    /// a square, or COLUMN,ROW
    #[argh(positional)]
    to: Cell,
}

/// Light a cell, or all of them.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "led", example = "cess led e4 red --effect pulse\ncess led all off")]
pub struct Led {
    /// a square, COLUMN,ROW or "all"
    #[argh(positional)]
    cell: String,
    /// a name, or #rrggbb
    #[argh(positional)]
    colour: Colour,
    /// steady, pulse, blink, ripple or fade
    #[argh(option, default = "String::new()")]
    effect: String,
}

/// Waits for a job. Ctrl-C must not leave the gantry running with nobody watching.
async fn watch(mut bench: Workbench, job: JobId) -> Result<()> {
    tokio::select! {
        outcome = bench.finish(job) => outcome?,
        _ = tokio::signal::ctrl_c() => {
            bench.board.stop().await?;
            bench.finish(job).await?;
        }
    }
    let (x, y, _) = bench.board.carriage().await?;
    match bench.board.state().await?.as_str() {
        "unhomed" => print("Done. The carriage has not homed, so its place is not known."),
        _ => print(format_args!("The carriage is at {x:.1}, {y:.1} mm.")),
    }
}

impl Stop {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        Workbench::join(buses).await?.board.stop().await?;
        // A game that knew nothing of it would soon have the gantry move again.
        if let Ok(mut services) = Services::join(buses).await {
            services.game.tell("stop").await?;
            services.print_replies()?;
        }
        Ok(())
    }
}

impl Home {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let bench = Workbench::join(buses).await?;
        let job = bench.board.home().await?;
        watch(bench, job).await
    }
}

impl Jog {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let bench = Workbench::join(buses).await?;
        let job = bench.tools.jog(self.x, self.y).await?;
        watch(bench, job).await
    }
}

impl Carry {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let bench = Workbench::join(buses).await?;
        if bench.board.state().await? == "unhomed" {
            bench.board.home().await?;
        }
        let job = bench.board.carry(&self.from.to_string(), &self.to.to_string()).await?;
        watch(bench, job).await
    }
}

impl Led {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let cells: Vec<Cell> = if self.cell == "all" { Cell::all().collect() } else { vec![self.cell.parse()?] };
        let names: Vec<String> = cells.iter().map(ToString::to_string).collect();
        let board = Workbench::join(buses).await?.board;
        let mut lights = board.lights().await?;
        lights.retain(|(cell, ..)| !names.contains(cell));
        let lit = names.into_iter().filter(|_| self.colour != Colour::OFF);
        lights.extend(lit.map(|cell| (cell, self.colour.to_string(), self.effect.clone())));
        Ok(board.set_lights(&lights).await?)
    }
}
