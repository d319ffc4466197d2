//! `cess games`: the saved games and the archive.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::{Condition, GameProxy};
use cyberchess_game::wording::counted;

use crate::services::{Services, usual_state};
use crate::{Host, Simulation, print};

/// More than the service takes, so that it is the one to refuse.
const MOST_READ: u64 = 5 << 20;

/// Show the tally and the saved games of the running board, or else of the simulator.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "games", example = "cess games\ncess games copy 2 > evening.json")]
pub struct Games {
    /// use the simulator's games in this folder
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
    #[argh(subcommand)]
    action: Option<Action>,
}

#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand)]
enum Action {
    Save(Save),
    Load(Load),
    Copy(Copy),
    Import(Import),
    Export(Export),
}

/// Save the game that is on the board.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "save", example = "cess games save 2")]
struct Save {
    /// the slot, whose game is replaced (default the game's own, or the first free one)
    #[argh(positional)]
    slot: Option<u32>,
}

/// Load a saved game, and set its pieces up.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "load", example = "cess games load 2")]
struct Load {
    /// the slot
    #[argh(positional)]
    slot: u32,
}

/// Print a saved game, for another board to import.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "copy", example = "cess games copy 2 > evening.json")]
struct Copy {
    /// the slot
    #[argh(positional)]
    slot: u32,
}

/// Put another board's saved game in the first free slot.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "import", example = "cess games import evening.json")]
struct Import {
    /// a file from "cess games copy", or from that board's saves folder
    #[argh(positional)]
    file: PathBuf,
}

/// Print every game that has been played, as PGN.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "export", example = "cess games export > games.pgn")]
struct Export {
    /// use the simulator's games in this folder
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
}

impl Games {
    pub async fn run(mut self, buses: &[Bus], host: &impl Host) -> Result<()> {
        if let Some(Action::Export(Export { state })) = &mut self.action {
            self.state = state.take().or(self.state);
        }
        let mut services = match Services::join(buses).await {
            Ok(running) if self.state.is_none() => running,
            _ => {
                let simulation =
                    Simulation { fast: true, state: self.state.or_else(usual_state), ..Simulation::default() };
                Services::join_or_simulate(buses, host, true, simulation).await?
            }
        };
        let game = services.game.clone();
        match self.action {
            None => list(&game).await,
            Some(Action::Save(Save { slot })) => report(&mut services, game.save(slot.unwrap_or(0))).await,
            Some(Action::Load(Load { slot })) => {
                report(&mut services, game.load(slot)).await?;
                Ok(services.signals.during(game.wait_until(Condition::AtRest.into())).await?)
            }
            Some(Action::Copy(Copy { slot })) => print(game.export_save(slot).await?),
            Some(Action::Import(Import { file })) => {
                let mut bytes = Vec::new();
                let read = std::fs::File::open(&file).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes));
                read.with_context(|| format!("cannot read {}", file.display()))?;
                let slot = game.import_save(&String::from_utf8_lossy(&bytes).replace('\0', "\u{fffd}")).await?;
                print(format_args!("The game is in slot {slot}."))
            }
            Some(Action::Export(_)) => {
                for (number, _) in game.list_archive().await? {
                    print(game.archived_game(number).await?)?;
                }
                Ok(())
            }
        }
    }
}

/// Makes a call, and prints what the board says to it.
async fn report(services: &mut Services, call: impl Future<Output = cyberchess_dbus::Result<()>>) -> Result<()> {
    services.game.wait(0.0).await?;
    while services.signals.try_next().is_some() {}
    call.await?;
    services.print_replies()
}

async fn list(game: &GameProxy<'_>) -> Result<()> {
    let archive = game.list_archive().await?;
    let [white, black, drawn, unfinished] =
        ["1-0", "0-1", "1/2-1/2", "*"].map(|wanted| archive.iter().filter(|(_, result)| result == wanted).count());
    let total = counted(archive.len() as u64, "game");
    print(format_args!("{total}: White won {white}, Black won {black}, {drawn} drawn, {unfinished} unfinished."))?;
    game.list_saves().await?.into_iter().try_for_each(|(slot, about)| print(format_args!("Slot {slot}: {about}")))
}
