//! Handing a game over to the server, and taking it back.

use shakmaty::{Color, Move};

use super::online::Correction;
use super::{Lobby, Mode, OnlineGame, Play, Search, Tidings};
use crate::io::{Effect, Outbox};
use crate::remote::{ServerRequest, Snapshot};
use crate::rules::Game;
use crate::wording::{LobbyMessage, Refusal};

impl Play {
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn lobby_mut(&mut self) -> &mut Lobby {
        &mut self.lobby
    }

    pub fn is_searching(&self) -> bool {
        self.lobby.search != Search::Idle
    }

    /// Whether the game on the board is an online one that can wait for days.
    pub fn is_correspondence(&self) -> bool {
        self.online().is_some() && self.clock().is_none()
    }

    /// Whether it is one that cannot.
    pub fn is_live(&self) -> bool {
        self.online().is_some() && self.clock().is_some()
    }

    /// Refuses what would take the player away from a live game.
    pub fn require_leisure(&self) -> Result<(), Refusal> {
        if self.is_live() { Err(Refusal::Online) } else { Ok(()) }
    }

    /// Hands a game that has just been put on the board over to the server.
    pub fn go_online(&mut self, snapshot: &Snapshot, side: Color) {
        self.mode = Mode::Online(Box::new(OnlineGame::new(snapshot.id.clone(), side)));
        self.game.heading = snapshot.heading.clone();
        self.game.heading.date = snapshot.heading.date.clone().or_else(|| self.today.clone());
    }

    /// Takes a correspondence game off the board. The server keeps it.
    pub fn leave_correspondence(&mut self, out: &mut Outbox) {
        if self.is_correspondence() {
            self.mode = Mode::Local;
            self.game = Game::default();
            out.push(Effect::Request(ServerRequest::Follow(None)));
            out.say(LobbyMessage::GameWaits);
        }
    }

    pub fn tidings_mut(&mut self) -> Option<&mut Tidings> {
        if let Mode::Online(online) = &mut self.mode { Some(&mut online.tidings) } else { None }
    }

    pub fn compare<'a>(&mut self, snapshot: &'a Snapshot) -> Option<Correction<'a>> {
        let Mode::Online(online) = &mut self.mode else { return None };
        online.compare(&self.game, snapshot)
    }

    pub fn take_clocks_from(&mut self, snapshot: &Snapshot) {
        self.timing.set_left(snapshot.left);
    }

    /// How many plies to undo for a move that the server has refused.
    pub fn recall_move(&mut self, refused: Move) -> Option<usize> {
        let Mode::Online(online) = &mut self.mode else { return None };
        online.recall(refused, &self.game)
    }
}
