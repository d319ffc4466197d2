//! The D-Bus face of the library.

use cyberchess_dbus::library::{Entry, LARGEST_IMPORT, Score, Terms};
use cyberchess_dbus::{Error, Result};
use cyberchess_library::Imported;

use crate::library::{Library, number_on_the_board};

pub struct Library1(pub Library);

#[zbus::interface(name = "org.cyberchess.Library1")]
impl Library1 {
    /// Finds the games that fit all the terms. "player" and "opponent" are each a name, "guest" or "engine". "side"
    /// (white or black) and "result" (won, lost, drawn or unfinished) are the player's. "since" and "until" are days,
    /// as in 2026-12-31, and "number" is a game's.
    ///
    /// The score is how many of them the player has won, lost, drawn and not finished, or White if no player, opponent
    /// or side is named. Up to `most` games follow, at most 100,000, the one played last first. Each has its number,
    /// White, Black, date, result and plies, as in PGN. What is not known is empty. Game1's ArchivedGame gives its PGN.
    #[zbus(out_args("score", "games"))]
    async fn search(&self, terms: Terms, most: u32) -> Result<(Score, Vec<Entry>)> {
        self.0.ask(move |games| games.search(&terms, most)).await
    }

    /// Each slot with its saved line, which is described like a game of Search. The number is 0 if it has no move.
    #[zbus(out_args("slots"))]
    async fn slots(&self) -> Result<Vec<(u32, Entry)>> {
        self.0.ask(|games| games.slots()).await
    }

    /// The number of the game on the board, or 0 until it has a move or a result.
    #[zbus(out_args("number"))]
    async fn on_the_board(&self) -> Result<u32> {
        self.0.ask(|games| games.on_the_board()).await
    }

    /// Adds the games in up to 8 MB of PGN. Send a larger collection in parts, each of whole games. It returns how many
    /// are new, how many had been imported before, and for each bad game its place in the text, from 1, and its flaw.
    #[zbus(out_args("added", "known", "refused"))]
    async fn import(&self, pgn: String) -> Result<(u32, u32, Vec<(u32, String)>)> {
        if pgn.len() > LARGEST_IMPORT {
            return Err(Error::invalid("that is over 8 MB of PGN: send it in parts"));
        }
        let Imported { added, known, refused } =
            self.0.change("import".into(), move |games| games.import(&pgn)).await?;
        Ok((added, known, refused))
    }

    /// Deletes a game for good, with all its lines and saves, and asks nobody. The game on the board gives NotNow.
    async fn delete_game(&self, number: u32) -> Result<()> {
        let is_deleted = self.0.change(format!("delete game {number}"), move |games| {
            let is_free = number_on_the_board(games)? != Some(number);
            if is_free { games.delete_game(number).map(|()| true) } else { Ok(false) }
        });
        let refusal = || Error::NotNow(format!("game {number} is on the board: start another game first"));
        is_deleted.await?.then_some(()).ok_or_else(refusal)
    }

    /// Empties a slot, and asks nobody. Its game stays.
    async fn delete_slot(&self, slot: u32) -> Result<()> {
        self.0.change(format!("delete slot {slot}"), move |games| games.delete_slot(slot)).await
    }
}
