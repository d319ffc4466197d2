//! Keeps the gantry fed with carries, and copes with its halts.

use cyberchess_table::Cell;
use shakmaty::Position;

use super::questions::Question;
use super::{Answer, BoardEvent, Effect, Importance, Mishap, Order, Refusal, Session};
use crate::logistics::{Carry, waiting_place};
use crate::words::Command;

/// How often in a row an order is tried again when no hand explains its failure.
const MOST_SETBACKS: u8 = 3;

/// The gantry as the game sees it.
#[derive(Default)]
pub struct Gantry {
    phase: Phase,
    open_orders: usize,
    pub setbacks: u8,
    last_carry: Option<Carry>,
    has_parked: bool,
    motors_off: bool,
    is_lent: bool,
    /// Whether the game goes on without it, and without the reeds.
    pub given_up: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// Its service is not there.
    #[default]
    Absent,
    /// It must recover before it carries anything.
    Unready,
    Recovering,
    Ready,
    /// It waits for the table to be in order.
    Held,
    /// It waits for "continue".
    Halted,
}

impl Gantry {
    pub fn is_halted(&self) -> bool {
        self.phase == Phase::Halted && !self.given_up
    }

    pub fn is_absent(&self) -> bool {
        self.phase == Phase::Absent
    }

    /// Whether another program has the board.
    pub fn is_lent(&self) -> bool {
        self.is_lent
    }

    pub fn needs_help(&self) -> bool {
        self.given_up || self.is_halted() || self.is_absent()
    }

    pub fn is_working(&self) -> bool {
        self.open_orders > 0
    }

    /// Whether what the reeds show is settled, as far as the gantry is concerned.
    pub fn lets_reeds_be_read(&self) -> bool {
        !self.is_working() && !matches!(self.phase, Phase::Absent | Phase::Unready) && !self.given_up
    }

    /// Lifts a halt.
    pub fn resume(&mut self) {
        if self.is_halted() {
            (self.phase, self.setbacks) = (Phase::Unready, 0);
        }
    }

    /// Goes on, now that the table is in order.
    pub fn release(&mut self) {
        if self.phase == Phase::Held {
            self.phase = Phase::Unready;
        }
    }

    pub fn hold(&mut self) {
        if matches!(self.phase, Phase::Ready | Phase::Recovering) {
            self.phase = Phase::Held;
        }
    }

    /// Has it find its place again, whatever state it was in.
    pub fn restart(&mut self) {
        (self.given_up, self.setbacks) = (false, 0);
        if !self.is_absent() {
            self.phase = Phase::Unready;
        }
    }

    pub fn wake(&mut self) {
        if std::mem::take(&mut self.motors_off) && self.phase == Phase::Ready {
            self.phase = Phase::Unready;
        }
    }
}

impl Session {
    pub(super) fn follow_board(&mut self, event: BoardEvent) {
        match event {
            BoardEvent::Connected { simulated } => {
                self.gantry = Gantry { phase: Phase::Unready, ..Gantry::default() };
                self.meet_table(simulated);
            }
            BoardEvent::Lent => {
                (self.gantry.phase, self.gantry.open_orders, self.gantry.is_lent) = (Phase::Absent, 0, true);
                self.menu = None;
            }
            BoardEvent::Gone => {
                (self.gantry.phase, self.gantry.open_orders, self.gantry.is_lent) = (Phase::Absent, 0, false);
                let lost = "I have lost the board. The game is safe, and goes on when it is back.";
                self.say(Importance::Essential, lost);
            }
            BoardEvent::Sensed(cells) => self.sense(cells),
            BoardEvent::Touched(cells) => self.feel_touch(cells),
            BoardEvent::Carried(carry) => {
                self.porter.carried(carry);
                self.sense_carry(carry);
                (self.gantry.last_carry, self.gantry.setbacks, self.gantry.has_parked) = (Some(carry), 0, false);
            }
            BoardEvent::OrderEnded(outcome) => {
                self.gantry.open_orders = self.gantry.open_orders.saturating_sub(1);
                match (outcome, self.gantry.phase) {
                    (Ok(()), Phase::Recovering) => {
                        self.porter.catch_up(self.sensed());
                        self.gantry.phase = Phase::Ready;
                        self.examine_after_recovery();
                    }
                    (Err(mishap), Phase::Ready | Phase::Recovering) => self.cope_with(mishap),
                    _ => {}
                }
            }
        }
    }

    fn cope_with(&mut self, mishap: Mishap) {
        self.gantry.setbacks += 1;
        match mishap {
            Mishap::Stopped => self.halt("Stopped."),
            Mishap::Failed(reason) => self.fail(&reason),
            _ if self.gantry.setbacks > MOST_SETBACKS => self.fail("the gantry keeps finding the table changed"),
            Mishap::Unready => self.gantry.phase = Phase::Unready,
            Mishap::Interrupted => {
                self.gantry.hold();
                self.reply("I have stopped, as a hand is on the board.");
                self.examine_when_quiet();
            }
            Mishap::PieceLost => {
                self.gantry.hold();
                // A carry is confirmed before the next piece is taken hold of, so that one has not begun.
                let unfinished = self.porter.under_way().filter(|_| self.gantry.last_carry.is_none());
                unfinished.into_iter().for_each(|carry| self.porter.carried(carry));
                self.porter.plan_afresh();
                self.say(Importance::Essential, "I have dropped a piece, and cannot find it.");
                self.insist_on(unfinished.or(self.gantry.last_carry).map(|carry| carry.to));
            }
        }
    }

    fn fail(&mut self, reason: &str) {
        self.halt(&format!("I cannot go on: {reason}. Say \"play on\" to do without the gantry."));
    }

    fn halt(&mut self, why: &str) {
        self.gantry.phase = Phase::Halted;
        self.say(Importance::Essential, format!("{why} Say \"continue\" to go on."));
        self.effects.push(Effect::Asked { question: "continue", offers: Vec::new() });
    }

    pub(super) fn stop(&mut self) {
        self.effects.push(Effect::Stop);
        self.review.iter_mut().for_each(|review| review.is_running = false);
        if self.gantry.is_halted() || self.asleep {
            // "Stop, stop!" needs only one answer.
        } else if self.gantry.is_working() {
            self.halt("Stopped.");
        } else {
            self.reply("Nothing is moving.");
        }
    }

    pub(super) fn go_on(&mut self) -> Answer {
        if self.watch.feeling {
            self.stop_feeling();
        } else if self.gantry.given_up {
            return self.fix_table();
        } else if self.gantry.is_halted() {
            self.gantry.resume();
        } else if let Some(trouble) = &self.trouble {
            return Err(Refusal::not_now(self.describe(trouble)));
        } else if self.review.is_some() {
            return self.run_review(true);
        } else if self.engine.is_given_up() {
            self.engine.forgive();
        } else if self.question() == Some(&Question::Resume) {
            return self.answer(Command::Yes);
        } else {
            return Err(Refusal::not_now(format!("Nothing is halted. {}", self.whose_move())));
        }
        self.reply(format!("Going on. {}", self.whose_move()));
        Ok(())
    }

    /// Whether the table shows the game, or the game goes on without it.
    pub(super) fn table_is_ready(&self) -> bool {
        self.gantry.given_up || (self.gantry.phase == Phase::Ready && self.porter.is_done() && self.trouble.is_none())
    }

    pub(super) fn gantry_is_making_a_move(&self) -> bool {
        let is_set_up = self.porter.goal().is_some_and(|goal| goal.by.is_none());
        self.gantry.phase == Phase::Ready && self.trouble.is_none() && !is_set_up
    }

    fn order(&mut self, order: Order) {
        self.gantry.open_orders += 1;
        self.effects.push(Effect::Order(order));
    }

    pub(super) fn park(&mut self, place: Option<Cell>) {
        if let Some(cell) = place.filter(|_| self.table_is_ready() && !self.gantry.given_up && !self.watch.feeling) {
            self.porter.parked_at(cell);
            self.effects.push(Effect::Park(cell));
        }
    }

    /// Runs after every input, so the next carry is ordered at the instant that it becomes possible.
    pub(super) fn keep_gantry_busy(&mut self) {
        if !self.gantry.given_up && !self.watch.feeling && !self.gantry.motors_off {
            if self.gantry.phase == Phase::Unready && !self.gantry.is_working() {
                (self.gantry.phase, self.gantry.last_carry) = (Phase::Recovering, None);
                self.order(Order::Recover);
            }
            self.order_carries();
        }
        if self.gantry.is_working() || self.gantry.is_absent() {
            return;
        }
        if self.asleep {
            if !std::mem::replace(&mut self.gantry.motors_off, true) {
                self.order(Order::Sleep);
            }
        } else if self.table_is_ready()
            && self.require_game().is_ok()
            && !std::mem::replace(&mut self.gantry.has_parked, true)
        {
            let last = self.game.played().last().map(|played| played.chosen);
            self.park(waiting_place(&self.game.position().legal_moves(), last));
        }
    }

    fn order_carries(&mut self) {
        let is_preparing = self.question().is_some_and(Question::is_preparation);
        while self.gantry.phase == Phase::Ready && self.table_allows_carry() && !is_preparing {
            let board = self.game.position().board();
            match self.porter.next_carry() {
                Some(carry) => self.order(Order::Carry(carry)),
                // A recorded game leaves no pause, so there the exchange waits for a ply with time to spare.
                None if self.review.is_none()
                    && self.porter.layout.shows(board)
                    && self.porter.exchange_stand_in(board) => {}
                None => break,
            }
        }
    }
}
