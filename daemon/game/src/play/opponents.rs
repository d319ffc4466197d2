//! Who is seated, and what is made of the engine's answers.

use shakmaty::{ByColor, Color, Move, Position};

use super::engine::Errand;
use super::{Mode, Play, Speaker, Study, Topic};
use crate::io::{Effect, EngineAnswer, Outbox};
use crate::rules::Ending;
use crate::settings::{LEVELS, Player};
use crate::wording::EngineMessage;
use crate::words::Seating;

// In hundredths of a pawn.
/// The engine takes a draw when it stands this badly, or when the game is long and it stands no better than that.
const WORSE: i32 = -80;
const LEVEL: i32 = 25;
const LONG_GAME_MOVES: u32 = 30;

/// What an answer of the engine's comes to.
pub enum EngineDecision {
    Play(Move),
    AcceptDraw,
    /// This study is done.
    Report(Box<Study>),
    /// The study of this topic has failed.
    DoWithout(Topic),
}

/// The seats.
impl Play {
    pub fn set_held_by_pages(&mut self, held: ByColor<bool>) {
        self.holds.set_pages(held);
    }

    /// Takes note that a side has a player of its own. Someone who is alone may use either side's headset.
    pub fn note_speaker(&mut self, speaker: Speaker) {
        if let Some(side) =
            self.seats().side_of(speaker).filter(|_| speaker != Speaker::Anyone && self.exercise().is_none())
        {
            self.holds.note(side);
        }
    }

    /// Who would play each side, if `speaker` had that seating.
    pub fn players_for(&self, seating: Seating, speaker: Speaker) -> ByColor<Player> {
        let present = self.settings.players();
        let next_to_move = if self.game.ending.is_some() { Color::White } else { self.mover() };
        let own = match self.exercise() {
            Some(_) => speaker.side().unwrap_or(Color::White),
            None => self.seats().side_of(speaker).unwrap_or(next_to_move),
        };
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
        level.into_iter().for_each(|level| self.set_level(level));
        self.engine.forgive();
        out.say(EngineMessage::Seated { players, level: self.settings.level() });
    }

    /// Moves the level a step after a person's game against the engine, if it is to follow the results.
    pub(super) fn follow_result(&mut self, ending: Ending, out: &mut Outbox) {
        let is_followed = self.settings.follows_results() && matches!(self.mode, Mode::Local);
        let person = self.seats().side_of(Speaker::Anyone).filter(|_| is_followed);
        let Some((person, winner)) = person.zip(ending.winner) else { return };
        let step = if winner == person { 1 } else { -1 };
        let level = self.settings.level().saturating_add_signed(step).clamp(*LEVELS.start(), *LEVELS.end());
        self.settings.spoken.level = Some(level);
        out.say(EngineMessage::NextLevel(level));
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

    /// Has the engine make a study's next search. If it needs none, it is handed back.
    pub fn pursue(&mut self, study: Box<Study>, out: &mut Outbox) -> Option<Box<Study>> {
        let Some(&wanted) = study.analysis.wanted().first() else { return Some(study) };
        self.consult(Errand::Study(wanted, study), out);
        None
    }

    /// Has the engine forget its searches, which would colour the next ones.
    pub fn refresh_engine(&mut self) {
        self.engine.start_game();
    }

    /// The study that the engine is working on.
    pub fn study(&self) -> Option<&Study> {
        if let Some(Errand::Study(_, study)) = self.engine.errand() { Some(study) } else { None }
    }

    /// Drops it, if it is such a one. Returns whether it was.
    pub fn drop_study(&mut self, is_it: impl Fn(&Study) -> bool) -> bool {
        let is_dropped = self.study().is_some_and(is_it);
        if is_dropped {
            self.engine.call_off();
        }
        is_dropped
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
        let errand = self.engine.collect(id, self.game.position());
        let errand = errand.filter(|errand| self.is_on() || matches!(errand, Errand::Study(..)))?;
        let answer = match outcome {
            Ok(answer) => answer,
            Err(cause) => {
                self.note_engine_failure(&errand, cause, out);
                return if let Errand::Study(_, study) = errand {
                    Some(EngineDecision::DoWithout(study.topic))
                } else {
                    None
                };
            }
        };
        self.engine.forgive();
        self.engine.set_name(answer.name);
        match errand {
            Errand::Move => self.require_turn(Speaker::Engine).ok().map(|()| EngineDecision::Play(answer.chosen)),
            Errand::Study(wanted, mut study) => {
                study.analysis.take(wanted, answer.evaluation);
                self.pursue(study, out).map(EngineDecision::Report)
            }
            Errand::DrawOffer if self.engine_takes_draw(answer.evaluation.score.lead()) => {
                Some(EngineDecision::AcceptDraw)
            }
            Errand::DrawOffer => {
                out.say(EngineMessage::DeclinesDraw);
                None
            }
        }
    }

    fn note_engine_failure(&mut self, errand: &Errand, cause: String, out: &mut Outbox) {
        if !matches!(errand, Errand::Move) {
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
