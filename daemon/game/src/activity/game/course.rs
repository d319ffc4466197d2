//! The course of a game: its start, its moves, its clocks and its end.

use std::time::Duration;

use shakmaty::{Color, Move, Position};

use super::timing::Timing;
use super::{OnlineGame, Playing};
use crate::activity::{Context, Maker};
use crate::clock::{Clock, TimeControl};
use crate::io::Outbox;
use crate::logistics::Progress;
use crate::message::{EngineMessage, GameMessage, Report, TakenBack};
use crate::people::Sitter;
use crate::prompt::{Prompt, Question, Waiting};
use crate::rules::{Ending, Reason};

impl Playing {
    /// Announces a game that has no move yet. If it has had some, what is played from here is another game.
    pub fn start(&mut self, control: TimeControl, cx: &mut Context<'_>) {
        self.begin(control, cx);
        cx.start_talk_afresh();
        cx.say(GameMessage::NewGame(control, self.game.turn()));
        self.judge(cx);
    }

    pub(super) fn begin(&mut self, control: TimeControl, cx: &mut Context<'_>) {
        if self.id.take().is_some() {
            self.slot = None;
            self.is_practice = false;
            self.game.heading.date = None;
        }
        *cx.report() = None;
        self.set_clock(control);
        self.is_starting = true;
    }

    /// Goes on with a game from the library. Until it is played on, the library's latest line stays the latest.
    pub fn take_up(&mut self, cx: &mut Context<'_>) {
        self.is_starting = self.game.ending.is_none();
        self.is_only_loaded = true;
        *cx.report() = None;
    }

    /// The clocks stand, and the library has them, until the game is on the board again.
    pub fn step_aside(&mut self, wants_slot: bool, cx: &mut Context<'_>) {
        self.timing.switch_to(None, cx.now());
        if self.is_under_way() && (wants_slot || !self.is_only_loaded) {
            self.keep_whole(wants_slot, cx);
        }
    }

    pub(super) fn set_clock(&mut self, control: TimeControl) {
        self.timing = Timing::new(Clock::new(control));
        self.times_chosen_as = None;
    }

    /// A server's clocks cannot be paused.
    pub fn pause(&mut self) {
        if self.link.is_none() {
            self.timing.pause();
        }
    }

    pub fn resume(&mut self) {
        self.timing.resume();
    }

    /// Makes a move, which must be legal, and does what follows from it.
    pub(super) fn make_move(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) {
        // A game that begins while the board looks for another has not been announced.
        let is_searching = self.link.is_none() && cx.prompts().all().any(|it| *it == Prompt::Searching);
        let is_unannounced = is_searching && self.is_before_first_move();
        let unfinished_choice = cx.prompts().close_clock_questions().or(is_unannounced.then(|| self.time_control()));
        unfinished_choice.into_iter().for_each(|control| self.begin(control, cx));
        let (mover, machine_time) = (self.mover(), cx.people().settings().machine_time());
        let time = match maker {
            Maker::Gantry => self.timing.press(&self.game, Duration::ZERO, machine_time.unwrap_or_default()),
            Maker::Hand(ago) => self.timing.press(&self.game, ago, Duration::ZERO),
        };
        self.note_mover(cx);
        // A move is news to the player who must answer it. A guest has no wishes for how it is said.
        cx.address(if cx.people().names()[!mover].is_some() { !mover } else { mover });
        cx.show_move(&mut self.game, chosen, maker, time);
        unfinished_choice.into_iter().for_each(|control| cx.say(GameMessage::ClockSettled(control)));
        self.keep(cx);
        self.judge(cx);
        if let Some(time) = time.filter(|_| self.game.ending.is_none() && self.timing.period_begins_in(&self.game, 1)) {
            cx.say(GameMessage::NewPeriod(mover, time));
        }
    }

    /// Records who is about to move.
    pub(super) fn note_mover(&mut self, cx: &mut Context<'_>) {
        cx.people_mut().settle_cast();
        self.is_starting = false;
        self.by.push(self.credit(self.mover(), cx.people()));
        self.game.heading = self.heading(cx.people());
        self.game.heading.date = self.game.heading.date.take().or_else(|| cx.today());
    }

    /// Says and does what the position brings about. Where a server rules, only "check" is for the board to say.
    pub(super) fn judge(&mut self, cx: &mut Context<'_>) {
        let (position, is_referee) = (self.game.position(), self.link.is_none());
        if let Some(ending) = self.game.forced_ending().filter(|_| is_referee) {
            return self.end(ending, cx);
        }
        if position.is_check() && !position.is_checkmate() {
            cx.say(GameMessage::Check);
        }
        let Some(reason) = self.game.claimable_draw().filter(|_| is_referee) else { return };
        // The fifty moves are mentioned once, not at each of the next fifty.
        let is_news = reason != Reason::FiftyMoves || position.halfmoves() == 100;
        if cx.people().seats().are_unattended() {
            self.end(Ending::without_winner(reason), cx);
        } else if is_news {
            cx.ask(Question::Claim(reason));
        }
    }

    /// The line that is left stays in the library, and the next move starts a branch.
    pub fn take_back(&mut self, plies: usize, cx: &mut Context<'_>) {
        let had_flagged = self.game.ending.is_some_and(|ending| ending.reason == Reason::Timeout);
        let undone: Vec<_> = self.game.plies().rev().take(plies).collect();
        // The time of a period that is left may have been spent, so it cannot simply be taken off.
        let leaves_a_period = self.timing.period_begins_in(&self.game, plies);
        self.timing.take_increments_back(&self.game, plies);
        self.game.take_back(plies);
        self.by.truncate(self.game.played().len());
        cx.say(TakenBack { undone, turn: self.game.turn() });
        if had_flagged || leaves_a_period {
            self.timing.rewind(&self.game);
            cx.say(Report::TimeLeft(self.time_left()));
        }
        cx.show_position(&self.game);
        self.keep(cx);
    }

    pub fn end(&mut self, ending: Ending, cx: &mut Context<'_>) {
        self.is_starting = false;
        cx.show_ending(&mut self.game, ending);
        if !self.game.played().is_empty() || (self.id.is_some() && self.link.is_none()) {
            self.keep_whole(false, cx);
        }
        if !std::mem::replace(&mut self.is_practice, true) {
            follow_result(ending, cx);
        }
        self.hang_up(cx);
    }

    /// Lets time pass, and returns the side whose time that uses up. Online, that is for the server to say.
    pub fn spend(&mut self, span: Duration, counts_down: bool, out: &mut Outbox) -> Option<Color> {
        self.timing.spend(span, counts_down, out).filter(|_| self.link.is_none())
    }

    /// Does what follows when that side's time is up, unless it has moved after all.
    pub fn let_flag_fall(&mut self, side: Color, cx: &mut Context<'_>) {
        let Some(clock) = self.time_left().filter(|_| self.game.ending.is_none()) else { return };
        if clock.is_shared() && clock.left(side).is_zero() {
            // The saved game gets as long again.
            self.set_clock(clock.control);
            cx.ask(Question::Save);
        } else if self.mover() == side {
            self.end(self.game.lost_by(side, Reason::Timeout), cx);
        }
    }

    /// When a clock or a reminder next needs a step.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let reminder = self.link.as_ref().and_then(|link| link.tidings.reminders.deadline());
        self.timing.until_next_second().map(|span| now + span).into_iter().chain(reminder).min()
    }

    pub(super) fn run_clocks(&mut self, waiting: Waiting, cx: &mut Context<'_>) {
        self.timing.switch_to(self.clock_runs(waiting, cx).then(|| self.mover()), cx.now());
        let is_set_up = cx.progress_of_table() == Progress::AtRest && waiting != Waiting::ToWake;
        if is_set_up && std::mem::take(&mut self.is_starting) {
            cx.mark_start();
        }
    }

    /// The gantry's time and its faults are charged to nobody. What a person holds up is charged to the mover, or
    /// anyone could stop their own clock.
    fn clock_runs(&self, waiting: Waiting, cx: &mut Context<'_>) -> bool {
        if self.link.is_some() {
            let has_time = self.time_left().is_some_and(|clock| !clock.left(self.mover()).is_zero());
            return has_time && OnlineGame::has_begun(&self.game);
        }
        let is_engines_move = cx.people().seats().sitters[self.mover()] == Sitter::Engine;
        let mover_can_think = match cx.progress_of_table() {
            Progress::AtRest => true,
            Progress::Confirming | Progress::Moving => cx.people().settings().machine_time().is_some(),
            Progress::Behind => !self.is_starting && !is_engines_move && cx.is_table_held_up(self.running().is_some()),
        };
        let is_held =
            matches!(waiting, Waiting::ToStart | Waiting::ToWake) || (is_engines_move && cx.engine().is_given_up());
        self.game.ending.is_none() && mover_can_think && !is_held
    }
}

/// Moves the level a step after a person's game against the engine, if it is to follow the results.
fn follow_result(ending: Ending, cx: &mut Context<'_>) {
    let seats = cx.people().seats();
    let is_followed = cx.people().settings().follows_results() && seats.has(Sitter::Engine);
    let Some((person, winner)) = seats.lone_person().filter(|_| is_followed).zip(ending.winner) else { return };
    let level = cx.people().level_after(if winner == person { 1 } else { -1 });
    cx.people_mut().keep_level(level);
    cx.say(EngineMessage::NextLevel(level));
}
