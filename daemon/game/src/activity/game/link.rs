//! How far the board and the server agree. The player's own move is made at once, and undone if it is refused.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color, Move, Position};

use super::reminders::Reminders;
use crate::remote::{Offers, Snapshot};
use crate::rules::Game;

/// The clocks start once both sides have moved. Until then a game can be aborted.
const OPENING_PLIES: usize = 2;

/// Where the opponent is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    #[default]
    Here,
    Away,
    /// For so long that the win can be claimed, in the opponent's turn.
    Overdue,
    /// And the player has been asked about that.
    ClaimOffered,
}

/// What has been heard of the game, besides its moves. The server tells it again after a restart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tidings {
    pub offers: ByColor<Offers>,
    pub presence: Presence,
    pub reminders: Reminders,
    /// Whether the player knows that the first move has a deadline.
    pub knows_of_expiry: bool,
    /// When the next move is due, in a game with days for each.
    pub move_due: Option<Duration>,
    /// Whether the server is out of reach.
    pub is_cut_off: bool,
    /// What has come while the board was asleep.
    pub unread: Option<Box<Snapshot>>,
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
    pub tidings: Tidings,
}

impl OnlineGame {
    pub fn new(id: String, side: Color) -> Self {
        Self { id, plays_white: side.is_white(), ..Self::default() }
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

    /// Gives up on a move, if that is the one that was sent, and returns how many plies to undo.
    pub fn recall(&mut self, refused: Move, game: &Game) -> Option<usize> {
        game.played().get(self.confirmed).filter(|sent| self.is_sent && sent.chosen == refused)?;
        self.is_sent = false;
        Some(game.played().len() - self.confirmed)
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

    /// Whether the server would grant a claim against an absent opponent. In the player's turn it does nothing.
    pub fn is_waiting_for_opponent(&self, game: &Game) -> bool {
        Self::has_begun(game) && self.confirmed == game.played().len() && game.position().turn() != self.side()
    }

    pub fn confirmed(&self) -> usize {
        self.confirmed
    }
}
