//! The search for a game on the server, and the games that are on there.

use itertools::Itertools;

use crate::io::{Effect, Outbox};
use crate::remote::{Opponent, Pairing, ServerRequest, Wish};

/// More than anyone could pick from by ear.
const MOST_GAMES: usize = 50;

#[derive(Clone, Default, PartialEq)]
pub enum Search {
    #[default]
    Idle,
    /// The table is not cleared for a game that cannot be had.
    Checking(Wish),
    /// The server allows less time for a first move than a set-up takes.
    SettingUp(Wish),
    Looking,
    /// This game's first snapshot is awaited.
    Joining(Pairing),
}

#[derive(Clone, Default)]
pub struct Lobby {
    pub search: Search,
    pub last_opponent: Option<Opponent>,
    /// The id of the game that is on the board.
    pub followed: Option<String>,
    games: Vec<Pairing>,
    /// The games and the challenges that the player knows of.
    mentioned: Vec<String>,
}

impl Lobby {
    pub fn is_searching(&self) -> bool {
        self.search != Search::Idle
    }

    pub fn forget_games(&mut self) {
        self.games.clear();
    }

    pub fn add(&mut self, game: Pairing) {
        self.remove(&game.id);
        self.games.push(game);
    }

    pub fn remove(&mut self, id: &str) {
        self.games.retain(|game| game.id != id);
    }

    /// Takes note of whose move it is in a game that is being followed.
    pub fn set_has_the_move(&mut self, id: &str, has_the_move: bool) {
        self.games.iter_mut().filter(|game| game.id == id).for_each(|game| game.has_the_move = has_the_move);
    }

    /// Returns whether it is the first time.
    pub fn mention(&mut self, id: &str) -> bool {
        let is_news = !self.is_mentioned(id);
        if is_news {
            self.mentioned.push(id.to_owned());
        }
        is_news
    }

    pub fn mention_all(&mut self, games: &[Pairing]) {
        for game in games {
            self.mention(&game.id);
        }
    }

    pub fn is_mentioned(&self, id: &str) -> bool {
        self.mentioned.iter().any(|known| known == id)
    }

    /// The games that a board can play, the most pressing first.
    pub fn playable(&self) -> impl Iterator<Item = &Pairing> {
        let playable = self.games.iter().filter(|game| game.obstacle.is_none());
        playable.sorted_by_key(|game| (game.is_correspondence, !game.has_the_move)).take(MOST_GAMES)
    }

    pub fn unplayable(&self) -> impl Iterator<Item = &Pairing> {
        self.games.iter().filter(|game| game.obstacle.is_some())
    }

    /// Starts to look for the game that was waiting for the table, if one was.
    pub fn send_wish(&mut self, out: &mut Outbox) {
        if let Search::SettingUp(wish) = &self.search {
            out.push(Effect::Request(ServerRequest::Find(wish.clone())));
            self.search = Search::Looking;
        }
    }
}
