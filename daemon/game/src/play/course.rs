//! The course of a game: its start, its moves and its end.

use std::time::Duration;

use shakmaty::{ByColor, Color, Move, Position};

use super::timing::Timing;
use super::{Mode, Play, Review};
use crate::clock::{Clock, TimeControl};
use crate::io::{Effect, Outbox};
use crate::remote::ServerRequest;
use crate::rules::{Ending, Game, Reason};
use crate::saved::SavedGame;
use crate::settings::{Choices, Player};
use crate::wording::{GameMessage, Refusal, Report, TakenBack};

/// Who moves the piece.
#[derive(Clone, Copy)]
pub enum Maker {
    Gantry,
    /// It was put down so long ago.
    Hand(Duration),
}

/// What a position, or a clock that has run out, brings about.
pub enum Consequence {
    Ending(Ending),
    /// Either player may have a draw.
    Claim(Reason),
    /// The time that the players share is used up.
    Adjournment,
}

impl Play {
    /// Puts another game on the board, with no clock. Play that this cuts short goes into the archive.
    pub fn replace(&mut self, game: Game) {
        if self.is_under_way() {
            self.shelf.archive(self.saved());
        }
        self.leave_exercise();
        self.has_ended = game.ending.is_some();
        self.game = game;
        self.mode = Mode::Local;
        self.coach.hinted = None;
        self.coach.dictation = None;
        self.engine.call_off();
        self.timing = Timing::default();
        self.shelf.start_game();
        self.holds.start_game();
        self.engine.start_game();
    }

    /// Takes the game off the board, and keeps it in a slot.
    pub fn set_aside(&mut self) {
        self.shelf.set_aside(self.saved());
        self.game = Game::default();
    }

    /// Gives a game that has just been put on the board what it was saved with.
    pub fn adopt(&mut self, slot: u32, saved: SavedGame) {
        self.timing = Timing::new(saved.clock);
        // These belong to whoever sits here now.
        let Choices { whistle_hz, coach, follow_results, .. } = self.settings.spoken;
        self.settings.spoken = Choices { whistle_hz, coach, follow_results, ..saved.settings };
        self.coach.lesson = None;
        self.shelf.set_slot(slot);
        self.is_starting = self.game.ending.is_none();
    }

    /// What is played from here must not replace, in the files, a game that was taken back to its first position.
    pub fn count_as_new(&mut self) {
        self.shelf.start_game();
    }

    pub fn start(&mut self, control: TimeControl) {
        self.count_as_new();
        self.coach.lesson = None;
        self.set_clock(control);
        self.is_starting = true;
    }

    pub fn set_clock(&mut self, control: TimeControl) {
        self.timing = Timing::new(Clock::new(control));
    }

    pub fn pause(&mut self) {
        self.timing.pause();
    }

    pub fn resume(&mut self) {
        self.timing.resume();
    }

    /// Makes a move, which must be legal, and tells of it.
    pub fn make_move(&mut self, chosen: Move, maker: Maker, out: &mut Outbox) {
        let mover = self.mover();
        let time = match maker {
            Maker::Gantry => self.timing.press(mover, Duration::ZERO, self.settings.machine_time().unwrap_or_default()),
            Maker::Hand(ago) => self.timing.press(mover, ago, Duration::ZERO),
        };
        self.is_starting = false;
        if matches!(self.mode, Mode::Local) {
            self.fill_in_heading();
        }
        out.push(Effect::Moved(Box::new(self.game.play(chosen, time).clone())));
        out.say(GameMessage::Moved(mover, chosen));
    }

    pub fn set_today(&mut self, today: String) {
        self.today = Some(today);
    }

    /// The players of a game are those who had the sides at its last move.
    fn fill_in_heading(&mut self) {
        let is_engine = |side| self.settings.players()[side] == Player::Engine;
        let engines = ByColor::new_with(|side| is_engine(side).then(|| self.engine.title(self.settings.level())));
        let heading = &mut self.game.heading;
        heading.date = heading.date.take().or_else(|| self.today.clone());
        if heading.site.is_none() {
            heading.white = engines.white;
            heading.black = engines.black;
        }
    }

    /// Makes many moves without a word.
    pub fn skip_ahead(&mut self, moves: &[Move]) {
        for chosen in moves {
            self.game.play(*chosen, None);
        }
    }

    /// Says "check", unless the position ends the game.
    pub fn judge(&self, out: &mut Outbox) -> Option<Consequence> {
        let position = self.position();
        let ending = match self.mode {
            Mode::Local => self.game.forced_ending(),
            Mode::Online(_) => None,
            // Only the solver's own mate ends a puzzle.
            Mode::Exercise(ref exercise) => {
                let is_solvers = exercise.judge_last(&self.game).is_some();
                self.game.forced_ending().filter(|_| is_solvers && position.is_checkmate())
            }
            // A recorded game is shown as it was played, even where its players overlooked a draw.
            Mode::Review(_) => self.game.forced_ending().filter(|_| position.legal_moves().is_empty()),
        };
        if let Some(ending) = ending {
            return Some(Consequence::Ending(ending));
        }
        if position.is_check() && !position.is_checkmate() {
            out.say(GameMessage::Check);
        } else if position.is_check() && self.exercise().is_some() {
            out.say(GameMessage::Mate);
        }
        let reason = self.game.claimable_draw().filter(|_| matches!(self.mode, Mode::Local))?;
        // The fifty moves are mentioned once, not at each of the next fifty.
        let is_news = reason != Reason::FiftyMoves || position.halfmoves() == 100;
        if self.seats().are_unattended() {
            Some(Consequence::Ending(Ending::without_winner(reason)))
        } else {
            is_news.then_some(Consequence::Claim(reason))
        }
    }

    /// Lets time pass, and returns the side whose time that uses up. Online, that is for the server to say.
    pub fn spend(&mut self, span: Duration, out: &mut Outbox) -> Option<Color> {
        self.timing.spend(span, self.settings.counts_down(), out).filter(|_| self.online().is_none())
    }

    /// What follows when that side's time is up, unless it has moved after all.
    pub fn let_flag_fall(&mut self, side: Color) -> Option<Consequence> {
        let clock = self.clock().filter(|_| self.game.ending.is_none())?;
        if clock.is_shared() && clock.left(side).is_zero() {
            // The saved game gets as long again.
            self.set_clock(clock.control);
            return Some(Consequence::Adjournment);
        }
        (self.mover() == side).then(|| Consequence::Ending(self.game.lost_by(side, Reason::Timeout)))
    }

    pub fn take_back(&mut self, plies: usize, out: &mut Outbox) {
        let had_flagged = self.game.ending.is_some_and(|ending| ending.reason == Reason::Timeout);
        let undone = self.game.plies().rev().take(plies).collect();
        self.game.take_back(plies);
        out.say(TakenBack { undone, turn: self.game.turn() });
        if had_flagged {
            self.timing.rewind(&self.game);
            out.say(Report::TimeLeft(self.clock()));
        }
    }

    pub fn end(&mut self, ending: Ending, out: &mut Outbox) {
        self.game.ending = Some(ending);
        self.is_starting = false;
        out.say(GameMessage::Ended(ending));
        out.push(Effect::Over(ending));
        if !std::mem::replace(&mut self.has_ended, true) {
            self.follow_result(ending, out);
        }
        if let Mode::Online(game) = &self.mode {
            self.lobby.remove(game.id());
            self.mode = Mode::Local;
            out.push(Effect::Request(ServerRequest::Follow(None)));
        }
        if self.is_game() && !self.game.played().is_empty() {
            self.shelf.archive(self.saved());
        }
    }

    /// Makes a game that has just been put on the board a recorded one.
    pub fn begin_review(&mut self, review: Review) {
        self.mode = Mode::Review(review);
        self.coach.lesson = None;
        self.is_starting = false;
    }

    pub fn review(&mut self) -> Result<&mut Review, Refusal> {
        if let Mode::Review(review) = &mut self.mode { Ok(review) } else { Err(Refusal::NotReviewing) }
    }

    /// Makes a real game of what is being shown or solved. The engine, if it plays, leaves the solver their side.
    pub fn take_over(&mut self) -> Result<(), Refusal> {
        if self.is_game() {
            return Err(Refusal::NotReviewing);
        }
        let players = self.settings.players();
        if self.exercise().is_some_and(|exercise| players[exercise.puzzle.solver()] == Player::Engine) {
            self.settings.spoken.white = Some(players.black);
            self.settings.spoken.black = Some(players.white);
        }
        self.leave_exercise();
        // A result from a position that was chosen says nothing of the player's strength.
        self.has_ended = true;
        self.mode = Mode::Local;
        Ok(())
    }
}
