//! The parts of `cess games` that only read.

use anyhow::{Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Error;
use cyberchess_dbus::game::UNREADABLE;
use cyberchess_dbus::library::{Entry, MOST_LISTED, Score, Terms};
use cyberchess_game::english::says::counted;
use cyberchess_game::rules::Heading;
use serde_json::json;

use crate::{Library, print};

/// The overview shows the games with named players among so many of the latest.
const LATEST: u32 = 10;

/// List the games with their players, the latest first, and the score.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "list", example = "cess games list --player Sam --against Kim --result lost")]
pub struct List {
    /// only the games of this player, or of "guest" or "engine"
    #[argh(option, arg_name = "NAME")]
    player: Option<String>,
    /// only those against this player
    #[argh(option, arg_name = "NAME")]
    against: Option<String>,
    /// the player's side: white or black
    #[argh(option, long = "as", arg_name = "SIDE")]
    side: Option<String>,
    /// how it went for the player: won, lost, drawn or unfinished
    #[argh(option, arg_name = "WORD")]
    result: Option<String>,
    /// the first day, as in 2026-12-31
    #[argh(option, arg_name = "DAY")]
    since: Option<String>,
    /// the last day
    #[argh(option, arg_name = "DAY")]
    until: Option<String>,
    /// print a JSON object for each game, and then one with the score
    #[argh(switch)]
    json: bool,
}

pub enum Query {
    Overview,
    List(List),
    Show(u32),
    Copy(u32),
    Export,
}

impl Query {
    pub async fn answer(self, library: &impl Library) -> Result<()> {
        match self {
            Self::Overview => overview(library).await,
            Self::List(list) => list.run(library).await,
            Self::Show(number) => print(library.archived_game(number).await?),
            Self::Copy(slot) => print(library.export_save(slot).await?),
            Self::Export => export(library).await,
        }
    }
}

/// "Sam - Kim, 2026.12.31".
pub fn describe(game: &Entry) -> String {
    let [white, black] = [&game.white, &game.black].map(|name| if name.is_empty() { "Guest" } else { name });
    format!("{white} - {black}, {}", if game.date.is_empty() { "no date" } else { &game.date })
}

fn line_for(game: &Entry) -> String {
    format!("Game {}: {}, {}", game.number, describe(game), game.result)
}

fn has_named_player(game: &Entry) -> bool {
    [&game.white, &game.black].into_iter().any(|name| !name.is_empty() && !Heading::is_engines_title(name))
}

async fn overview(library: &impl Library) -> Result<()> {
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

    let players = |game: Option<&Entry>| {
        game.filter(|game| has_named_player(game)).map(|game| format!(" ({})", describe(game))).unwrap_or_default()
    };
    let about = library.unfinished_game().await?;
    if !about.is_empty() {
        let terms = Terms::from([("number".into(), library.on_the_board().await?.to_string())]);
        print(format_args!("On the board: {about}{}", players(library.search(&terms, 1).await?.1.first())))?;
    }
    let lines = library.slots().await?;
    for (slot, about) in library.list_saves().await? {
        let line = lines.binary_search_by_key(&slot, |(slot, _)| *slot).ok().map(|place| &lines[place].1);
        print(format_args!("Slot {slot}: {about}{}", players(line)))?;
    }
    for game in library.search(&Terms::new(), LATEST).await?.1 {
        if has_named_player(&game) && games.iter().any(|(number, _)| *number == game.number) {
            print(line_for(&game))?;
        }
    }
    for (number, _) in unreadable {
        read_or_complain(library, number).await?;
    }
    Ok(())
}

impl List {
    async fn run(self, library: &impl Library) -> Result<()> {
        let (score, games) = library.search(&self.terms(), MOST_LISTED).await?;
        for game in &games {
            print(if self.json { as_json(game) } else { line_for(game) })?;
        }
        let Score { won, lost, drawn, unfinished } = score;
        let total = won + lost + drawn + unfinished;
        if total > MOST_LISTED {
            eprintln!("cess: only the latest {MOST_LISTED} are listed. Use --until or --player to see the others");
        }
        if self.json {
            return print(json!({ "score": score }));
        }
        let whose = match (&self.player, &self.side, &self.against) {
            (Some(player), ..) => player.clone(),
            (None, Some(side), _) => if side.eq_ignore_ascii_case("black") { "Black" } else { "White" }.into(),
            (None, None, Some(opponent)) => format!("{opponent}'s opponents"),
            (None, None, None) => "White".into(),
        };
        let total = counted(total.into(), "game");
        print(format_args!("{total}: {whose} won {won} and lost {lost}, {drawn} drawn, {unfinished} unfinished."))
    }

    fn terms(&self) -> Terms {
        let Self { player, against, side, result, since, until, .. } = self;
        let all = [
            ("player", player),
            ("opponent", against),
            ("side", side),
            ("result", result),
            ("since", since),
            ("until", until),
        ];
        all.into_iter().filter_map(|(key, value)| Some((key.into(), value.clone()?))).collect()
    }
}

fn as_json(Entry { number, white, black, date, result, plies }: &Entry) -> String {
    let [white, black, date] = [white, black, date].map(|text| Some(text).filter(|text| !text.is_empty()));
    json!({"number": number, "white": white, "black": black, "date": date, "result": result, "plies": plies})
        .to_string()
}

async fn export(library: &impl Library) -> Result<()> {
    let mut numbers: Vec<u32> = library.list_archive().await?.into_iter().map(|(number, _)| number).collect();
    numbers.extend(Some(library.on_the_board().await?).filter(|number| *number != 0));
    numbers.sort_unstable();
    numbers.dedup();
    let mut left_out = 0;
    for number in numbers {
        match read_or_complain(library, number).await? {
            Some(pgn) => print(pgn)?,
            None => left_out += 1,
        }
    }
    ensure!(left_out == 0, "the export lacks {}", counted(left_out, "file"));
    Ok(())
}

/// A game as PGN. If it cannot be read, this says so and gives `None`, so that the others can still be read.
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
