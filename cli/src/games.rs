//! `cess games`: the saved games and the archive.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::game::{self, Condition, UNREADABLE};
use cyberchess_dbus::{Bus, Error};
use cyberchess_files::versioned::LARGEST_SAVE;
use cyberchess_game::wording::counted;

use crate::services::{self, Services, usual_state};
use crate::{Host, Library, Simulation, print};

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
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let Self { state, action } = self;
        match action {
            None => Query::List.run(buses, host, state).await,
            Some(Action::Copy(Copy { slot })) => Query::Copy(slot).run(buses, host, state).await,
            Some(Action::Export(export)) => Query::Export.run(buses, host, export.state.or(state)).await,
            Some(Action::Save(Save { slot })) => save(open_game(buses, host, state).await?, slot).await,
            Some(Action::Load(Load { slot })) => load(open_game(buses, host, state).await?, slot).await,
            Some(Action::Import(Import { file })) => import(open_game(buses, host, state).await?, &file).await,
        }
    }
}

/// What only reads, and so needs no simulator.
enum Query {
    List,
    Copy(u32),
    Export,
}

impl Query {
    async fn run(self, buses: &[Bus], host: &impl Host, state: Option<PathBuf>) -> Result<()> {
        if state.is_none()
            && let Some(bus) = services::find(buses, game::NAME).await
        {
            return self.answer(&game::connect(&bus).await?).await;
        }
        self.answer(&host.library(state.or_else(usual_state))).await
    }

    async fn answer(self, library: &impl Library) -> Result<()> {
        match self {
            Self::List => list(library).await,
            Self::Copy(slot) => print(library.export_save(slot).await?),
            Self::Export => export(library).await,
        }
    }
}

async fn list(library: &impl Library) -> Result<()> {
    let (unreadable, games): (Vec<_>, Vec<_>) =
        library.list_archive().await?.into_iter().partition(|(_, result)| result == UNREADABLE);
    let [white, black, drawn, unfinished] =
        ["1-0", "0-1", "1/2-1/2", "*"].map(|wanted| games.iter().filter(|(_, result)| result == wanted).count());
    let total = counted(games.len() as u64, "game");
    let mut tally = format!("{total}: White won {white}, Black won {black}, {drawn} drawn, {unfinished} unfinished.");
    if !unreadable.is_empty() {
        tally += &format!(" {} more cannot be read.", unreadable.len());
    }
    print(tally)?;
    let on_the_board = library.unfinished_game().await?;
    if !on_the_board.is_empty() {
        print(format_args!("On the board: {on_the_board}"))?;
    }
    for (slot, about) in library.list_saves().await? {
        print(format_args!("Slot {slot}: {about}"))?;
    }
    for (number, _) in unreadable {
        read_or_complain(library, number).await?;
    }
    Ok(())
}

async fn export(library: &impl Library) -> Result<()> {
    let mut left_out = 0;
    for (number, _) in library.list_archive().await? {
        match read_or_complain(library, number).await? {
            Some(pgn) => print(pgn)?,
            None => left_out += 1,
        }
    }
    ensure!(left_out == 0, "the export lacks {}", counted(left_out, "file"));
    Ok(())
}

/// A game of the archive. If its file is at fault, this says so and gives `None`, so that the others can still be read.
async fn read_or_complain(library: &impl Library, number: u32) -> Result<Option<String>> {
    match library.archived_game(number).await {
        Ok(pgn) => Ok(Some(pgn)),
        Err(Error::InvalidArgument(complaint)) => {
            eprintln!("cess: {complaint}");
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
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

async fn import(services: Services, file: &Path) -> Result<()> {
    let text = cyberchess_files::read_text(file, LARGEST_SAVE)
        .with_context(|| format!("cannot read a saved game in {}", file.display()))?;
    let slot = services.game.import_save(&text.replace('\0', "\u{fffd}")).await?;
    print(format_args!("The game is in slot {slot}."))
}

/// Makes a call, and prints what the board says to it.
async fn report(services: &mut Services, call: impl Future<Output = cyberchess_dbus::Result<()>>) -> Result<()> {
    services.game.wait(0.0).await?;
    while services.signals.try_next().is_some() {}
    call.await?;
    services.print_replies()
}
