//! What the engine is asked, and what is made of its answers. Running it is someone else's business.

use std::time::Duration;

use shakmaty::{Chess, Color, Move, Position};

use super::questions::Question;
use super::{Answer, Effect, Importance, Refusal, Session};
use crate::rules::{Ending, Reason, ends};
use crate::settings::LEVELS;

const USUAL_TIME: Duration = Duration::from_millis(400);
const TIME_AT_FULL_STRENGTH: Duration = Duration::from_secs(3);
/// On a clock it spends this share of what is left, at most.
const MOVES_TO_GO: u32 = 30;
const MOST_FAILURES: u8 = 3;
// In hundredths of a pawn.
/// It takes a draw when it stands this badly, or when the game is long and it stands no better than that.
const WORSE: i32 = -80;
const LEVEL: i32 = 25;
const LONG_GAME_MOVES: u32 = 30;

/// A position for the engine to think about.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Query {
    /// What [`super::Input::Thought`] must quote.
    pub id: u64,
    pub start: Chess,
    pub moves: Vec<Move>,
    /// Where they lead.
    pub position: Chess,
    pub level: u16,
    pub time: Duration,
}

/// What it makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thought {
    /// A legal move.
    pub chosen: Move,
    /// How well the mover stands, in hundredths of a pawn.
    pub score: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Move,
    Hint,
    /// An answer to the offer of a draw.
    Verdict,
}

#[derive(Default)]
pub struct Engine {
    last_id: u64,
    /// What the last query is for and about, until it is answered.
    asked: Option<(Wanted, Chess)>,
    failures: u8,
}

impl Engine {
    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    /// Whether it has failed so often that it is left alone until someone says so.
    pub fn is_given_up(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    pub fn forgive(&mut self) {
        self.failures = 0;
    }
}

impl Session {
    pub(super) fn request_hint(&mut self) -> Answer {
        if self.online.game.is_some() {
            return Err(Refusal::not_now("Hints are off in online games."));
        }
        self.require_turn().map(|()| self.consult(Wanted::Hint))
    }

    pub(super) fn offer_engine_a_draw(&mut self) {
        self.consult(Wanted::Verdict);
    }

    fn consult(&mut self, wanted: Wanted) {
        let position = self.game.position().clone();
        let level = if wanted == Wanted::Move { self.settings.level() } else { *LEVELS.end() };
        let usual = if wanted == Wanted::Move && level == *LEVELS.end() { TIME_AT_FULL_STRENGTH } else { USUAL_TIME };
        let affordable = self.timing.clock.as_ref().map_or(usual, |clock| clock.left(position.turn()) / MOVES_TO_GO);
        self.engine.last_id += 1;
        self.engine.asked = Some((wanted, position.clone()));
        self.effects.push(Effect::Think(Box::new(Query {
            id: self.engine.last_id,
            start: self.game.start().clone(),
            moves: self.game.played().iter().map(|played| played.chosen).collect(),
            position,
            level,
            time: usual.min(affordable),
        })));
    }

    /// Runs after every input. The engine holds its move while a question is open, which may be about a takeback.
    pub(super) fn keep_engine_busy(&mut self) {
        let is_unattended = Color::ALL.into_iter().all(|side| self.is_engine(side));
        if let Some(&Question::Claim(reason)) = self.question().filter(|_| is_unattended) {
            self.end(Ending::without_winner(reason));
        }
        let (position, is_on) = (self.game.position(), self.require_game().is_ok() && !self.asleep);
        let is_table_set = self.table_is_ready() || (!is_unattended && self.gantry_is_making_a_move());
        let is_due =
            is_on && self.is_engine(position.turn()) && self.open.is_none() && is_table_set && !self.watch.feeling;
        self.engine
            .asked
            .take_if(|(wanted, about)| !is_on || about != position || (*wanted == Wanted::Move && !is_due));
        if is_due && !self.engine.is_thinking() && !self.engine.is_given_up() {
            self.consult(Wanted::Move);
        }
    }

    /// `outcome` may be a cause, such as "it has crashed".
    pub(super) fn follow_thought(&mut self, id: u64, outcome: Result<Thought, String>) {
        let is_current = id == self.engine.last_id && self.require_game().is_ok();
        let Some((wanted, _)) = self.engine.asked.take_if(|(_, about)| is_current && about == self.game.position())
        else {
            return;
        };
        match (outcome.inspect(|_| self.engine.forgive()), wanted) {
            (Ok(Thought { chosen, .. }), Wanted::Move) => self.carry_out(chosen),
            (Ok(Thought { chosen, .. }), Wanted::Hint) => {
                self.flash_squares([ends(chosen).0], [ends(chosen).1]);
                self.reply(format!("You could play {}.", self.spelling().chess_move(chosen)));
            }
            (Ok(Thought { score, .. }), Wanted::Verdict) => self.weigh_draw(score),
            (Err(cause), Wanted::Move) => {
                self.engine.failures += 1;
                let remedy = match self.engine.is_given_up() {
                    true => "The game is kept. Say \"continue\" to try again, or \"two players\".",
                    false => "I am restarting it.",
                };
                self.say(Importance::Essential, format!("The engine has failed: {cause}. {remedy}"));
            }
            (Err(cause), _) => self.reply(format!("The engine has failed: {cause}.")),
        }
    }

    fn weigh_draw(&mut self, movers_score: i32) {
        let own = if self.is_engine(self.game.position().turn()) { movers_score } else { -movers_score };
        let is_long = self.game.position().fullmoves().get() > LONG_GAME_MOVES;
        if own <= if is_long { LEVEL } else { WORSE } {
            self.reply("The computer accepts.");
            self.end(Ending::without_winner(Reason::Agreement));
        } else {
            self.reply("The computer declines the draw.");
        }
    }
}
