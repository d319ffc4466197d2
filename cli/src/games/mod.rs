//! `cess games`: the library.

mod import;
mod reading;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::{self, Condition};
use cyberchess_dbus::library::Terms;
use reading::{List, Query, describe};

use crate::library::Served;
use crate::services::{self, Services, usual_state};
use crate::{Host, Library, Simulation, input, print};

/// Show the tally, the unfinished game and the saved games of the running board, or else of the simulator.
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
    List(List),
    Show(Show),
    Replay(Replay),
    Resume(Resume),
    Save(Save),
    Load(Load),
    Copy(Copy),
    Import(Import),
    Export(Export),
    Delete(Delete),
}

/// Print a game as PGN, with all its lines.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "show", example = "cess games show 12")]
struct Show {
    /// the game's number
    #[argh(positional)]
    number: u32,
}

/// Play a game through on the board.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "replay", example = "cess games replay 12")]
struct Replay {
    /// the game's number
    #[argh(positional)]
    number: u32,
}

/// Put a game back on the board, to play on.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "resume", example = "cess games resume 12")]
struct Resume {
    /// the game's number
    #[argh(positional)]
    number: u32,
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

/// Add the games of a PGN file, or put another board's saved game in the first free slot.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "import", example = "cess games import masters.pgn\ncess games import evening.json")]
struct Import {
    /// a PGN file, or one from "cess games copy"
    #[argh(positional)]
    file: PathBuf,
}

/// Print every game that has been played, as PGN.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "export", example = "cess games export > games.pgn\ncess games export --state DIR")]
struct Export {}

/// Delete a game with all its lines and saves, or one save.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "delete", example = "cess games delete 12\ncess games delete --slot 2")]
struct Delete {
    /// the game's number
    #[argh(positional)]
    number: Option<u32>,
    /// empty this slot, and keep its game
    #[argh(option, arg_name = "N")]
    slot: Option<u32>,
    /// do not ask first
    #[argh(switch)]
    yes: bool,
}

impl Games {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let Self { state, action } = self;
        match action {
            None => read(Query::Overview, buses, host, state).await,
            Some(Action::List(list)) => read(Query::List(list), buses, host, state).await,
            Some(Action::Show(Show { number })) => read(Query::Show(number), buses, host, state).await,
            Some(Action::Copy(Copy { slot })) => read(Query::Copy(slot), buses, host, state).await,
            Some(Action::Export(_)) => read(Query::Export, buses, host, state).await,
            Some(Action::Save(Save { slot })) => save(open_game(buses, host, state).await?, slot).await,
            Some(Action::Load(Load { slot })) => load(open_game(buses, host, state).await?, slot).await,
            Some(Action::Replay(Replay { number })) => replay(open_game(buses, host, state).await?, number).await,
            Some(Action::Resume(Resume { number })) => {
                fetch(open_game(buses, host, state).await?, "resume", number).await
            }
            Some(Action::Import(Import { file })) => import::import(open_game(buses, host, state).await?, &file).await,
            Some(Action::Delete(delete)) => delete.run(open_game(buses, host, state).await?).await,
        }
    }
}

/// Asks the running game, unless there is none or a folder is named: then that is read, with no simulator.
async fn read(query: Query, buses: &[Bus], host: &impl Host, state: Option<PathBuf>) -> Result<()> {
    if state.is_none()
        && let Some(bus) = services::find(buses, game::NAME).await
    {
        return query.answer(&Served::on(&bus).await?).await;
    }
    query.answer(&host.library(state.or_else(usual_state))?).await
}

/// The running game, unless there is none or a folder is named: then the simulator's.
async fn open_game(buses: &[Bus], host: &impl Host, state: Option<PathBuf>) -> Result<Services> {
    if state.is_none()
        && let Ok(running) = Services::join(buses).await
    {
        return Ok(running);
    }
    let simulation = Simulation { fast: true, state: state.or_else(usual_state), ..Simulation::default() };
    Services::join_or_simulate(buses, host, true, simulation).await
}

async fn save(mut services: Services, slot: Option<u32>) -> Result<()> {
    let game = services.game.clone();
    report(&mut services, game.save(slot.unwrap_or(0))).await
}

async fn load(mut services: Services, slot: u32) -> Result<()> {
    let game = services.game.clone();
    report(&mut services, game.load(slot)).await?;
    Ok(services.signals.during(game.wait_until(Condition::AtRest.into())).await?)
}

async fn replay(services: Services, number: u32) -> Result<()> {
    let ends_with_this_process = services.farewell.is_some();
    fetch(services, "replay", number).await?;
    if ends_with_this_process {
        eprintln!("It waits on the simulator. To watch it, start \"cess play --sim\" and say \"continue\".");
    }
    Ok(())
}

/// Has the board replay or resume a game. Like `load`, it asks nothing, and fails where another player has a say.
async fn fetch(mut services: Services, verb: &str, number: u32) -> Result<()> {
    let game = services.game.clone();
    let fen = game.fen().await?;
    forget_replies(&mut services).await?;
    game.command(&fen, "", &format!("{verb}:{number}")).await?;
    if ["load", "set-aside"].contains(&game.question().await?.as_str()) {
        let agreed = report(&mut services, game.command(&fen, "", "yes")).await;
        agreed.context("the other player must agree, and has been asked")?;
    }
    services.print_replies()?;
    Ok(services.signals.during(game.wait_until(Condition::AtRest.into())).await?)
}

impl Delete {
    async fn run(self, services: Services) -> Result<()> {
        let served = Served::on(services.game.inner().connection()).await?;
        match (self.number, self.slot) {
            (Some(number), None) => {
                let terms = Terms::from([("number".into(), number.to_string())]);
                let game = served.search(&terms, 1).await?.1.pop();
                let game = game.with_context(|| format!("cannot delete game {number}: there is no such game"))?;
                self.confirm(&format!("game {number} ({}, {}) with all its saves", describe(&game), game.result))?;
                served.library.delete_game(number).await?;
                print(format_args!("Game {number} is deleted."))
            }
            (None, Some(slot)) => {
                let save = served.list_saves().await?.into_iter().find(|(used, _)| *used == slot);
                let (_, about) = save.with_context(|| format!("cannot delete slot {slot}: there is no such game"))?;
                self.confirm(&format!("the save in slot {slot} ({about})"))?;
                served.library.delete_slot(slot).await?;
                print(format_args!("Slot {slot} is empty."))
            }
            _ => bail!("name either a game, as in \"cess games delete 12\", or a slot, with --slot"),
        }
    }

    fn confirm(&self, what: &str) -> Result<()> {
        if !self.yes {
            eprintln!("Delete {what}? It cannot be undone. [y/N]");
            let answer = input::next_line()?.unwrap_or_default().trim().to_lowercase();
            ensure!(["y", "yes"].contains(&answer.as_str()), "nothing is deleted. Answer yes, or add --yes");
        }
        Ok(())
    }
}

/// Makes a call, and prints what the board says to it.
async fn report(services: &mut Services, call: impl Future<Output = cyberchess_dbus::Result<()>>) -> Result<()> {
    forget_replies(services).await?;
    call.await?;
    services.print_replies()
}

async fn forget_replies(services: &mut Services) -> Result<()> {
    services.game.wait(0.0).await?;
    while services.signals.try_next().is_some() {}
    Ok(())
}
