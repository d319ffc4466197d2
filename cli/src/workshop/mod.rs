//! A builder's tools. They talk to the board itself, and need no game.

mod bench;
mod calibrate;
mod doctor;
mod init;
mod manual;
mod test;
mod test_motion;
mod test_panel;
mod test_sound;
mod whistle;

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use bench::Bench;
pub use calibrate::Calibrate;
use cyberchess_dbus::board::{self, BoardProxy, BoardSignal, Event, JobId, Outcome};
use cyberchess_dbus::builder::{self, WorkshopProxy};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Bus, Inbox};
use cyberchess_table::{Cell, CellSet};
pub use doctor::Doctor;
pub use init::Init;
pub use manual::{Carry, Home, Jog, Led, Stop};
pub use test::Test;

use crate::input::Input;
use crate::{Host, Simulation, print, services};

/// The board, and the builder at the keyboard.
struct Workbench {
    board: BoardProxy<'static>,
    tools: WorkshopProxy<'static>,
    signals: Inbox<BoardSignal>,
    builder: Builder,
    /// With --sim, this tool lends the hand, and lets the time pass.
    sim: Option<SimProxy<'static>>,
    _keep_alive: Box<dyn Any>,
}

impl Workbench {
    async fn over(connection: zbus::Connection, keep_alive: Box<dyn Any>) -> Result<Self> {
        Ok(Self {
            board: board::connect(&connection).await?,
            tools: builder::connect(&connection).await?,
            signals: Inbox::open(&connection).await?,
            builder: Builder::new(),
            sim: None,
            _keep_alive: keep_alive,
        })
    }

    async fn join(buses: &[Bus]) -> Result<Self> {
        let connection = services::find(buses, board::NAME).await;
        Self::over(connection.context("cess-hwd is not running: \"cess doctor\" tells why")?, Box::new(())).await
    }

    async fn join_or_simulate(buses: &[Bus], host: &impl Host, simulate: bool, board: Option<PathBuf>) -> Result<Self> {
        if !simulate {
            ensure!(board.is_none(), "--board needs --sim: a running board has read its description already");
            return Self::join(buses).await;
        }
        let connections = host.simulate(Simulation { fast: true, board, ..Simulation::default() }).await?;
        let sim = Some(sim::connect(&connections.board).await?);
        Ok(Self { sim, ..Self::over(connections.board, Box::new(connections.farewell)).await? })
    }

    async fn next_event(&mut self) -> Result<Event> {
        while let Some(sim) = &self.sim {
            match self.signals.try_next() {
                Some(signal) => return Ok(signal.event),
                None => sim.advance(1.0).await?,
            };
        }
        Ok(self.signals.next().await.context("cess-hwd has gone")?.event)
    }

    /// Lets time pass, and keeps the signals that come meanwhile.
    async fn pause(&mut self, seconds: f64) -> Result<()> {
        let Some(sim) = &self.sim else {
            self.signals.during(tokio::time::sleep(Duration::from_secs_f64(seconds))).await;
            return Ok(());
        };
        let mut now = self.signals.during(sim.advance(0.0)).await?;
        let end = now + (seconds * 1e6) as u64;
        // Each signal ends an advance.
        while now + 1 < end {
            now = self.signals.during(sim.advance((end - now) as f64 / 1e6)).await?;
        }
        Ok(())
    }

    /// Has the simulator's hand leave one piece on the table, or none, and lets the sensors see it.
    async fn stand_alone(&mut self, cell: Option<Cell>) -> Result<()> {
        let sim = self.sim.as_ref().context("only the simulator has a hand")?;
        sim.arrange(&cell.iter().map(|cell| (cell.to_string(), "K".to_owned())).collect()).await?;
        self.pause(1.0).await?;
        while self.signals.try_next().is_some() {}
        Ok(())
    }

    /// Asks for that of the builder, or else of the simulator.
    async fn ask_for_alone(&mut self, cell: Option<Cell>, instruction: &str) -> Result<()> {
        if self.sim.is_none() {
            return self.builder.instruct(instruction).await;
        }
        print(format_args!("{instruction} The simulator's hand does that."))?;
        self.stand_alone(cell).await
    }

    async fn sensors(&self) -> Result<CellSet> {
        Ok(board::parse_cells(&self.board.sensors().await?)?)
    }

    /// Takes the board from the game until this process ends, and lets the game's last job finish.
    async fn claim(&mut self) -> Result<()> {
        self.tools.claim().await?;
        while matches!(self.board.state().await?.as_str(), "homing" | "moving" | "mending") {
            self.next_event().await?;
        }
        Ok(())
    }

    /// Waits for a job, and fails with the board's reason if the job does.
    async fn finish(&mut self, id: JobId) -> Result<()> {
        let (outcome, reason) = self.outcome_of(id).await?;
        ensure!(outcome == Outcome::Done, reason);
        Ok(())
    }

    async fn outcome_of(&mut self, id: JobId) -> Result<(Outcome, String)> {
        loop {
            if let Event::JobEnded { job, outcome, reason } = self.next_event().await?
                && job == id
            {
                return Ok((outcome, reason));
            }
        }
    }

    async fn home(&mut self) -> Result<()> {
        self.finish(self.board.home().await?).await
    }

    async fn occupied(&self) -> Result<CellSet> {
        Ok(board::parse_cells(&self.board.occupied().await?)?)
    }

    async fn light(&self, cells: CellSet, colour: &str) -> Result<()> {
        let lights: Vec<_> = cells.iter().map(|cell| (cell.to_string(), colour.to_owned(), String::new())).collect();
        Ok(self.board.set_lights(&lights).await?)
    }
}

/// The person who answers.
struct Builder(Input);

impl Builder {
    fn new() -> Self {
        Self(Input::new())
    }

    async fn line(&mut self) -> Result<String> {
        self.0.next_line().await?.context("the input ended before the last answer")
    }

    async fn instruct(&mut self, instruction: &str) -> Result<()> {
        print(format_args!("{instruction} Then press Enter."))?;
        self.line().await.map(drop)
    }

    /// Asks until the answer is yes or no.
    async fn agrees(&mut self, ask: impl Fn()) -> Result<bool> {
        loop {
            ask();
            match self.line().await?.trim().to_lowercase().as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => {}
            }
        }
    }

    /// Fails with `advice` unless the answer is yes.
    async fn confirm(&mut self, question: &str, advice: &str) -> Result<()> {
        ensure!(self.agrees(|| _ = print(format_args!("{question} [y/n]"))).await?, "{advice}");
        Ok(())
    }
}
