//! Who is seated, and what is made of the engine's answers and the server's.

use std::time::Duration;

use shakmaty::{ByColor, Color, Move, Position};

use super::engine::Errand;
use super::online::Correction;
use super::{Lobby, Mode, Offers, OnlineGame, Play, Speaker};
use crate::io::{Effect, EngineAnswer, Outbox};
use crate::remote::{Pairing, Snapshot};
use crate::settings::Player;
use crate::wording::{EngineMessage, Refusal};
use crate::words::Seating;

// In hundredths of a pawn.
/// The engine takes a draw when it stands this badly, or when the game is long and it stands no better than that.
const WORSE: i32 = -80;
const LEVEL: i32 = 25;
const LONG_GAME_MOVES: u32 = 30;

/// What an answer of the engine's comes to.
pub enum EngineDecision {
    Play(Move),
    Suggest(Move),
    AcceptDraw,
}

/// The seats.
impl Play {
    pub fn set_held_by_pages(&mut self, held: ByColor<bool>) {
        self.holds.set_pages(held);
    }

    /// Takes note that a side has a player of its own. Someone who is alone may use either side's headset.
    pub fn note_speaker(&mut self, speaker: Speaker) {
        if let Some(side) = self.seats().side_of(speaker).filter(|_| speaker != Speaker::Anyone) {
            self.holds.note(side);
        }
    }

    /// Who would play each side, if `speaker` had that seating.
    pub fn players_for(&self, seating: Seating, speaker: Speaker) -> ByColor<Player> {
        let present = self.settings.players();
        let next_to_move = if self.game.ending.is_some() { Color::White } else { self.mover() };
        let own = self.seats().side_of(speaker).unwrap_or(next_to_move);
        let is_engine = |side| match seating {
            Seating::Opponent if present.iter().any(|player| *player == Player::Engine) => {
                present[side] == Player::Engine
            }
            Seating::Opponent => side != own,
            Seating::Only(only) => side == only,
            Seating::Both => true,
            Seating::Neither => false,
        };
        ByColor::new_with(|side| if is_engine(side) { Player::Engine } else { Player::Human })
    }

    pub fn seat(&mut self, players: ByColor<Player>, level: Option<u16>, out: &mut Outbox) {
        let spoken = &mut self.settings.spoken;
        spoken.white = Some(players.white);
        spoken.black = Some(players.black);
        spoken.level = level.or(spoken.level);
        self.engine.forgive();
        out.say(EngineMessage::Seated { players, level: self.settings.level() });
    }
}

/// The engine.
impl Play {
    pub fn is_thinking(&self) -> bool {
        self.engine.errand().is_some()
    }

    pub(super) fn consult(&mut self, errand: Errand, out: &mut Outbox) {
        let query = self.engine.ask(errand, &self.game, self.settings.level(), self.timing.clock());
        out.push(Effect::AskEngine(Box::new(query)));
    }

    pub fn ask_for_hint(&mut self, out: &mut Outbox) -> Result<(), Refusal> {
        if self.online().is_some() {
            return Err(Refusal::NoHintsOnline);
        }
        self.require_turn(Speaker::Anyone)?;
        self.consult(Errand::Hint, out);
        Ok(())
    }

    pub fn offer_engine_a_draw(&mut self, out: &mut Outbox) {
        self.consult(Errand::DrawOffer, out);
    }

    /// Gives an engine that has kept failing another try. Returns whether it had been given up.
    pub fn retry_engine(&mut self) -> bool {
        let was_given_up = self.engine.is_given_up();
        self.engine.forgive();
        was_given_up
    }

    pub fn hear_engine(
        &mut self,
        id: u64,
        outcome: Result<EngineAnswer, String>,
        out: &mut Outbox,
    ) -> Option<EngineDecision> {
        let errand = self.engine.collect(id, self.game.position()).filter(|_| self.is_on())?;
        let answer = match outcome {
            Ok(answer) => answer,
            Err(cause) => {
                self.note_engine_failure(errand, cause, out);
                return None;
            }
        };
        self.engine.forgive();
        match errand {
            Errand::Move => self.require_turn(Speaker::Engine).ok().map(|()| EngineDecision::Play(answer.chosen)),
            Errand::Hint => Some(EngineDecision::Suggest(answer.chosen)),
            Errand::DrawOffer if self.engine_takes_draw(answer.score) => Some(EngineDecision::AcceptDraw),
            Errand::DrawOffer => {
                out.say(EngineMessage::DeclinesDraw);
                None
            }
        }
    }

    fn note_engine_failure(&mut self, errand: Errand, cause: String, out: &mut Outbox) {
        if errand != Errand::Move {
            return out.say(EngineMessage::Failed(cause));
        }
        self.engine.note_failure();
        out.say(if self.engine.is_given_up() {
            EngineMessage::GivenUp(cause)
        } else {
            EngineMessage::Restarting(cause)
        });
    }

    fn engine_takes_draw(&self, movers_score: i32) -> bool {
        let has_the_move = self.seats().may_speak_for(Speaker::Engine, self.mover());
        let own_score = if has_the_move { movers_score } else { -movers_score };
        let is_long = self.position().fullmoves().get() > LONG_GAME_MOVES;
        own_score <= if is_long { LEVEL } else { WORSE }
    }
}

/// The server.
impl Play {
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn is_searching(&self) -> bool {
        !matches!(self.lobby, Lobby::Idle)
    }

    /// Returns how the search stood.
    pub fn set_lobby(&mut self, lobby: Lobby) -> Lobby {
        std::mem::replace(&mut self.lobby, lobby)
    }

    /// Returns whether this is the first news of that game.
    pub fn mention(&mut self, pairing: &Pairing) -> bool {
        let is_news = !self.mentioned.contains(&pairing.id);
        if is_news {
            self.mentioned.push(pairing.id.clone());
        }
        is_news
    }

    /// Hands a game that has just been put on the board over to the server.
    pub fn go_online(&mut self, pairing: &Pairing) {
        self.mode = Mode::Online(OnlineGame::new(pairing));
    }

    pub fn compare<'a>(&mut self, snapshot: &'a Snapshot) -> Option<Correction<'a>> {
        let Mode::Online(online) = &mut self.mode else { return None };
        online.compare(&self.game, snapshot)
    }

    pub fn take_clocks_from(&mut self, snapshot: &Snapshot) {
        self.timing.set_left(snapshot.left);
    }

    /// Returns the opponent's offers before and after the snapshot.
    pub fn note_offers(&mut self, snapshot: &Snapshot) -> (Offers, Offers) {
        let Mode::Online(online) = &mut self.mode else { return Default::default() };
        online.note_offers(snapshot)
    }

    /// How many plies to undo, if the server's refusal was that of a move.
    pub fn recall_move(&mut self) -> Option<usize> {
        let Mode::Online(online) = &mut self.mode else { return None };
        online.recall(&self.game)
    }

    /// When the win can be claimed, while the opponent is away.
    pub fn claimable_at(&self) -> Option<Duration> {
        self.online()?.claimable_at()
    }

    pub fn set_claimable_at(&mut self, time: Option<Duration>) {
        if let Mode::Online(online) = &mut self.mode {
            online.set_claimable_at(time);
        }
    }
}
