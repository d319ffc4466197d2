//! What follows by itself from how things stand: whose clock runs, and what the engine and the server are sent.
//! None of these depends on another.

use std::time::Duration;

use super::engine::Errand;
use super::{Mode, OnlineGame, Play, Speaker, Study, Topic};
use crate::coach::Analysis;
use crate::io::{Effect, Outbox};
use crate::logistics::Progress;
use crate::prompt::Waiting;
use crate::remote::{Act, ServerRequest};

impl Play {
    pub fn advance(&mut self, table: Progress, waiting: Waiting, out: &mut Outbox) {
        self.keep_engine_busy(table, waiting, out);
        self.keep_server_posted(table, out);
        self.timing.switch_to(self.clock_runs(table, waiting).then(|| self.mover()), out.now);
    }

    /// When the clock or the disk next needs a step.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let next_second = self.timing.until_next_second().map(|span| now + span);
        next_second.into_iter().chain(self.shelf.deadline()).min()
    }

    /// Whether the pieces have just come to stand for a game that is starting.
    pub fn take_start(&mut self, table: Progress, waiting: Waiting) -> bool {
        table == Progress::AtRest && waiting != Waiting::ToWake && std::mem::take(&mut self.is_starting)
    }

    /// Forgets what the engine was asked, if that was about another position or there is nobody to tell.
    pub fn drop_stale_query(&mut self, is_asleep: bool) {
        if is_asleep || self.online().is_some() || !self.engine.is_about(self.game.position()) {
            self.engine.call_off();
        }
    }

    fn keep_engine_busy(&mut self, table: Progress, waiting: Waiting, out: &mut Outbox) {
        let table_can_follow = match table {
            Progress::AtRest | Progress::Confirming => true,
            // Playing itself, it would run far ahead of the pieces.
            Progress::Moving => !self.seats().are_unattended(),
            Progress::Behind => false,
        };
        let is_kept_for_the_server = self.is_searching() && self.is_before_first_move();
        let has_the_move = self.require_turn(Speaker::Engine).is_ok() && !is_kept_for_the_server;
        let is_due = has_the_move && waiting == Waiting::ForAMove && table_can_follow;
        let is_wanted = match self.engine.errand() {
            Some(Errand::Move) => is_due,
            Some(Errand::Study(..)) => true,
            _ => self.is_on(),
        };
        if !is_wanted {
            self.engine.call_off();
        }
        if !is_due || self.is_thinking() {
            return;
        }
        if self.exercise().is_some() {
            let analysis = Analysis::of_last_move(self.game.clone());
            self.pursue(Box::new(Study { topic: Topic::Attempt, analysis }), out);
        } else if !self.engine.is_given_up() {
            self.consult(Errand::Move, out);
        }
    }

    fn keep_server_posted(&mut self, table: Progress, out: &mut Outbox) {
        if table == Progress::AtRest
            && let Some(wish) = self.lobby.take_wish()
        {
            out.push(Effect::Request(ServerRequest::Find(wish)));
        }
        if let Mode::Online(online) = &mut self.mode
            && let Some(chosen) = online.take_unsent(&self.game)
        {
            out.push(Effect::Request(ServerRequest::Act(Act::Move(chosen))));
        }
    }

    /// At the board, the gantry's time and any spent on putting things right is charged to nobody.
    fn clock_runs(&self, table: Progress, waiting: Waiting) -> bool {
        if self.online().is_some() {
            let has_time = self.clock().is_some_and(|clock| !clock.left(self.mover()).is_zero());
            return has_time && OnlineGame::has_begun(&self.game);
        }
        let machine_is_done = match table {
            Progress::AtRest => true,
            Progress::Confirming | Progress::Moving => self.settings.machine_time().is_some(),
            Progress::Behind => false,
        };
        let waits_for_engine = self.engine.is_given_up() && self.require_turn(Speaker::Engine).is_ok();
        let is_held = matches!(waiting, Waiting::ToStart | Waiting::ToWake) || waits_for_engine;
        self.is_on() && machine_is_done && !is_held
    }
}
