//! How far the board and the server agree. The player's own move is made at once, and undone if it is refused.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move};

use crate::remote::{Pairing, Snapshot};
use crate::rules::Game;

/// The clocks start once both sides have moved. Until then a game can be aborted.
const OPENING_PLIES: usize = 2;

/// The search for a game.
#[derive(Default)]
pub enum Lobby {
    #[default]
    Idle,
    /// The player has asked for a game, so the next one starts unasked.
    Looking,
    /// This game's first snapshot is awaited.
    Joining(Pairing),
}

/// What the opponent is offering.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offers {
    pub draw: bool,
    pub take_back: bool,
}

/// What must be done to the board's game, to make it the server's.
pub struct Correction<'a> {
    pub surplus_plies: usize,
    pub missing: &'a [Move],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OnlineGame {
    id: String,
    plays_white: bool,
    /// How many plies the server is known to have.
    confirmed: usize,
    /// Whether the ply after those has been sent.
    #[serde(skip)]
    is_sent: bool,
    #[serde(skip)]
    offers: Offers,
    /// When the win can be claimed, while the opponent is away.
    #[serde(skip)]
    claimable_at: Option<Duration>,
}

impl OnlineGame {
    pub fn new(pairing: &Pairing) -> Self {
        Self { id: pairing.id.clone(), plays_white: pairing.side.is_white(), ..Self::default() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The side that is played at the board.
    pub fn side(&self) -> Color {
        Color::from_white(self.plays_white)
    }

    pub fn has_begun(game: &Game) -> bool {
        game.played().len() >= OPENING_PLIES
    }

    /// The move that the server has yet to be told of. It counts as sent from now on.
    pub fn take_unsent(&mut self, game: &Game) -> Option<Move> {
        let unsent = game.played().get(self.confirmed).filter(|_| !self.is_sent)?;
        self.is_sent = true;
        Some(unsent.chosen)
    }

    /// Gives up on the move that was sent, if one was, and returns how many plies to undo.
    pub fn recall(&mut self, game: &Game) -> Option<usize> {
        std::mem::take(&mut self.is_sent).then(|| game.played().len().saturating_sub(self.confirmed))
    }

    /// `None` while the server has yet to get the player's move, as it then says nothing of that move or the clocks.
    pub fn compare<'a>(&mut self, game: &Game, snapshot: &'a Snapshot) -> Option<Correction<'a>> {
        let pairs = game.played().iter().zip(&snapshot.moves);
        let common = pairs.take_while(|(ours, theirs)| ours.chosen == **theirs).count();
        let surplus_plies = game.played().len() - common;
        let has_no_news = common == self.confirmed && common == snapshot.moves.len() && snapshot.ending.is_none();
        if has_no_news && surplus_plies > 0 {
            return None;
        }
        self.confirmed = snapshot.moves.len();
        self.is_sent = false;
        Some(Correction { surplus_plies, missing: &snapshot.moves[common..] })
    }

    /// Returns the offers before and after the snapshot.
    pub fn note_offers(&mut self, snapshot: &Snapshot) -> (Offers, Offers) {
        let opponent = Some(!self.side());
        let now =
            Offers { draw: snapshot.draw_offered_by == opponent, take_back: snapshot.takeback_asked_by == opponent };
        (std::mem::replace(&mut self.offers, now), now)
    }

    pub fn claimable_at(&self) -> Option<Duration> {
        self.claimable_at
    }

    pub fn set_claimable_at(&mut self, time: Option<Duration>) {
        self.claimable_at = time;
    }
}
