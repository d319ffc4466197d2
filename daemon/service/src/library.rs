//! What clients ask of the stored games. It has connections of its own to the library, and never involves the runner.

use std::path::PathBuf;

use cyberchess_dbus::game::UNREADABLE;
use cyberchess_dbus::library::{Entry, MOST_LISTED, Score, Terms};
use cyberchess_dbus::{Error, Result};
use cyberchess_files::versioned;
use cyberchess_game::catalogue::{self, Fortune, Party, Search};
use cyberchess_game::english::says;
use cyberchess_game::saved::SavedGame;
use cyberchess_library::{Error as Cause, Library as Games, Shelf};
use itertools::Itertools;
use tokio::sync::Semaphore;

/// Calls beyond this many wait their turn, so that a crowd of them costs few threads and little memory.
static WORKERS: Semaphore = Semaphore::const_new(2);

/// As PGN writes it.
pub fn day_of(time: jiff::Timestamp) -> String {
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y.%m.%d").to_string()
}

/// The state folder, if there is one.
#[derive(Clone)]
pub struct Library(pub Option<PathBuf>);

/// The library of a state folder, open for reading. It takes no lock and changes nothing.
pub struct Reading(Games);

impl Library {
    pub(crate) fn open(&self) -> cyberchess_library::Result<Games> {
        self.0.as_deref().map_or_else(|| Ok(Games::in_memory()), Games::read)
    }

    pub(crate) fn join(&self) -> cyberchess_library::Result<Games> {
        let no_folder = || Cause::Refused("there is no state folder; name one with --state".into());
        Games::join(self.0.as_deref().ok_or_else(no_folder)?)
    }

    /// Opens it for reading.
    pub fn read(&self) -> Result<Reading> {
        self.open().map(Reading).map_err(unreadable)
    }

    /// Reads on another thread, so that the game goes on meanwhile.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Reading) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let library = self.clone();
        aside(move || question(&library.read()?)).await
    }

    /// Writes on another thread. `task` follows "cannot" in an error.
    pub(crate) async fn change<T: Send + 'static>(
        &self,
        task: String,
        work: impl FnOnce(&Games) -> cyberchess_library::Result<T> + Send + 'static,
    ) -> Result<T> {
        let library = self.clone();
        aside(move || library.join().and_then(|games| work(&games)).map_err(|cause| failure(&task, cause))).await
    }

    /// Puts a saved game's JSON in the first free slot.
    pub(crate) async fn import_save(&self, json: String) -> Result<u32> {
        self.change("import that game".into(), move |games| {
            games.import_save(versioned::decode(json.as_bytes()).map_err(|cause| Cause::Refused(cause.to_string()))?)
        })
        .await
    }
}

async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let _turn = WORKERS.acquire().await;
    tokio::task::spawn_blocking(work).await.map_err(|cause| Error::Unavailable(cause.to_string()))?
}

fn failure(task: &str, cause: Cause) -> Error {
    let sentence = format!("cannot {task}: {cause}");
    match cause {
        Cause::NoSuchGame | Cause::Refused(_) | Cause::BadRecord(_) => Error::InvalidArgument(sentence),
        Cause::Busy => Error::Busy(sentence),
        Cause::Unlisted { .. } => Error::Unavailable(cause.to_string()),
        _ => Error::Unavailable(sentence),
    }
}

fn unreadable(cause: Cause) -> Error {
    failure("read the library", cause)
}

impl Reading {
    /// The slots that are in use, each with a few words on its game.
    pub fn saves(&self) -> Result<Vec<(u32, String)>> {
        let slots = self.0.slots().map_err(unreadable)?.into_iter();
        self.with_unreadable(Shelf::Saves, slots.map(|(slot, summary, _)| (slot, says::summary(summary))))
    }

    /// The slots that can be read, each with its line.
    pub fn slots(&self) -> Result<Vec<(u32, Entry)>> {
        Ok(self.0.slots().map_err(unreadable)?.into_iter().map(|(slot, _, line)| (slot, entry(line))).collect())
    }

    /// A few words on the game that is on the board, or none unless one is under way.
    pub fn unfinished(&self) -> Result<String> {
        let game = self.0.on_the_board().map_err(unreadable)?.and_then(|line| line.game().ok());
        Ok(game.filter(|game| game.is_under_way()).map(|game| says::summary(game.summary())).unwrap_or_default())
    }

    /// The number of the game that is on the board, or 0 if it has none.
    pub fn on_the_board(&self) -> Result<u32> {
        number_on_the_board(&self.0).map(Option::unwrap_or_default).map_err(unreadable)
    }

    /// A slot's game, as a file of format 1. Its id means nothing to another board.
    pub fn export(&self, slot: u32) -> Result<String> {
        let line = self.0.load(slot).map_err(|cause| match cause {
            Cause::Unreadable { path, cause } => {
                Error::invalid(format!("cannot read slot {slot} in {}: {cause}", path.display()))
            }
            cause => failure(&format!("read slot {slot}"), cause),
        })?;
        let plain = SavedGame { id: None, by: Vec::new(), ..line.clone() };
        let by = if plain.credits().eq(line.credits()) { Vec::new() } else { line.by };
        versioned::encode(&SavedGame { by, ..plain }).map_err(Error::invalid)
    }

    /// The number and the result of each game, but for the one on the board while it has never had a result.
    pub fn results(&self) -> Result<Vec<(u32, String)>> {
        let under_way = self.0.on_the_board().map_err(unreadable)?.filter(|line| line.ending.is_none());
        let results = self.0.results(under_way.and_then(|line| line.id)).map_err(unreadable)?;
        self.with_unreadable(Shelf::Archive, results.into_iter())
    }

    /// A game as PGN.
    pub fn archived(&self, number: u32) -> Result<String> {
        self.0.pgn(number).map_err(|cause| match cause {
            Cause::Unreadable { path, cause } => {
                Error::invalid(format!("cannot read {}: {cause}, or move it out of the archive", path.display()))
            }
            // The other games may still be whole.
            Cause::Damaged => Error::invalid(format!("cannot read game {number}: {cause}")),
            cause => failure(&format!("read game {number}"), cause),
        })
    }

    /// The score of the games that fit, and the latest of them.
    pub fn search(&self, terms: &Terms, most: u32) -> Result<(Score, Vec<Entry>)> {
        if most > MOST_LISTED {
            return Err(Error::invalid(format!("a search lists up to {MOST_LISTED} games")));
        }
        let found = self.0.find(&search_for(terms)?, most as usize).map_err(unreadable)?;
        let catalogue::Score { won, lost, drawn, unfinished } = found.score;
        Ok((Score { won, lost, drawn, unfinished }, found.latest.into_iter().map(entry).collect()))
    }

    fn with_unreadable(&self, shelf: Shelf, whole: impl Iterator<Item = (u32, String)>) -> Result<Vec<(u32, String)>> {
        let numbers = self.0.unreadable(shelf).map_err(unreadable)?;
        Ok(whole.merge(numbers.into_iter().map(|number| (number, UNREADABLE.into()))).collect())
    }
}

pub fn number_on_the_board(games: &Games) -> cyberchess_library::Result<Option<u32>> {
    games.on_the_board()?.and_then(|line| line.id).map_or(Ok(None), |id| games.number_of(id))
}

fn entry(catalogue::Entry { number, titles, date, result, plies }: catalogue::Entry) -> Entry {
    // Another board's save may hold anything, and D-Bus cannot carry a NUL.
    let plain = |text: Option<String>| text.unwrap_or_default().replace(char::is_control, " ");
    Entry { number, white: plain(titles.white), black: plain(titles.black), date: plain(date), result, plies }
}

fn search_for(terms: &Terms) -> Result<Search> {
    let mut search = Search::default();
    for (key, value) in terms {
        let bad = |fix: &str| Error::invalid(format!("\"{value:.40}\" is no {key:.40}: {fix}"));
        let day = || day(value).ok_or_else(|| Error::invalid(format!("\"{value:.40}\" is no day: write 2026-12-31")));
        match key.as_str() {
            "number" => search.number = Some(value.parse().map_err(|_| bad("write it in digits"))?),
            "player" => search.player = Some(party(value)),
            "opponent" => search.opponent = Some(party(value)),
            "side" => search.side = Some(value.to_lowercase().parse().map_err(|_| bad("write white or black"))?),
            "result" => {
                search.fortune = Some(fortune(value).ok_or_else(|| bad("write won, lost, drawn or unfinished"))?)
            }
            "since" => search.since = Some(day()?),
            "until" => search.until = Some(day()?),
            _ => {
                let keys = "number, player, opponent, side, result, since and until";
                return Err(Error::invalid(format!("\"{key:.40}\" is no term of a search, which has {keys}")));
            }
        }
    }
    Ok(search)
}

fn party(name: &str) -> Party {
    match name.to_lowercase().as_str() {
        "guest" => Party::Guest,
        "engine" | "computer" => Party::Engine,
        _ => Party::Named(name.into()),
    }
}

fn fortune(word: &str) -> Option<Fortune> {
    match word.to_lowercase().as_str() {
        "won" => Some(Fortune::Won),
        "lost" => Some(Fortune::Lost),
        "drawn" => Some(Fortune::Drawn),
        "unfinished" => Some(Fortune::Unfinished),
        _ => None,
    }
}

fn day(text: &str) -> Option<String> {
    let date: jiff::civil::Date = text.replace('.', "-").parse().ok()?;
    Some(date.strftime("%Y.%m.%d").to_string())
}
