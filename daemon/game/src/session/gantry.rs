//! Keeps the gantry fed with carries, and copes with its halts.

use cyberchess_table::CellSet;
use shakmaty::Position;

use super::{Answer, BoardEvent, Effect, Importance, Mishap, Order, Refusal, Session};

/// The gantry as the game sees it.
#[derive(Default)]
pub struct Gantry {
    phase: Phase,
    open_orders: usize,
    sensed: CellSet,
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
    /// It waits for "continue".
    Halted,
}

impl Gantry {
    pub fn is_halted(&self) -> bool {
        self.phase == Phase::Halted
    }

    pub fn is_absent(&self) -> bool {
        self.phase == Phase::Absent
    }

    pub fn is_working(&self) -> bool {
        self.open_orders > 0
    }

    /// Lifts a halt.
    pub fn resume(&mut self) {
        if self.is_halted() {
            self.phase = Phase::Unready;
        }
    }
}

impl Session {
    pub(super) fn follow_board(&mut self, event: BoardEvent) {
        match event {
            BoardEvent::Connected => (self.gantry.phase, self.gantry.open_orders) = (Phase::Unready, 0),
            BoardEvent::Lent => (self.gantry.phase, self.gantry.open_orders) = (Phase::Absent, 0),
            BoardEvent::Gone => {
                (self.gantry.phase, self.gantry.open_orders) = (Phase::Absent, 0);
                self.say(
                    Importance::Essential,
                    "I have lost the board. The game is safe, and goes on when it is back.",
                );
            }
            BoardEvent::Sensed(cells) => self.gantry.sensed = cells,
            BoardEvent::Carried(carry) => self.porter.carried(carry),
            BoardEvent::OrderEnded(outcome) => {
                self.gantry.open_orders = self.gantry.open_orders.saturating_sub(1);
                match (outcome, self.gantry.phase) {
                    (Ok(()), Phase::Recovering) => {
                        self.porter.catch_up(self.gantry.sensed);
                        self.gantry.phase = Phase::Ready;
                    }
                    (Err(Mishap::Stopped), Phase::Ready | Phase::Recovering) => self.halt("Stopped."),
                    (Err(Mishap::Failed(reason)), Phase::Ready | Phase::Recovering) => {
                        self.halt(&format!("I cannot go on: {reason}."));
                    }
                    _ => {}
                }
            }
        }
    }

    fn halt(&mut self, why: &str) {
        self.gantry.phase = Phase::Halted;
        self.say(Importance::Essential, format!("{why} Say \"continue\" to go on."));
        self.effects.push(Effect::Asked { question: "continue", offers: Vec::new() });
    }

    pub(super) fn stop(&mut self) {
        self.effects.push(Effect::Stop);
        if self.gantry.is_halted() {
            // "Stop, stop!" needs only one answer.
        } else if self.gantry.is_working() {
            self.halt("Stopped.");
        } else {
            self.say(Importance::Reply, "Nothing is moving.");
        }
    }

    pub(super) fn go_on(&mut self) -> Answer {
        if !(std::mem::take(&mut self.paused) | self.gantry.is_halted()) {
            return Err(Refusal::not_now(format!("Nothing is halted. {}", self.whose_move())));
        }
        self.gantry.resume();
        self.say(Importance::Reply, format!("Going on. {}", self.whose_move()));
        Ok(())
    }

    fn order(&mut self, order: Order) {
        self.gantry.open_orders += 1;
        self.effects.push(Effect::Order(order));
    }

    /// Runs after every input, so the next carry is ordered at the instant that it becomes possible.
    pub(super) fn keep_gantry_busy(&mut self) {
        if self.gantry.phase == Phase::Unready && !self.gantry.is_working() {
            self.gantry.phase = Phase::Recovering;
            self.order(Order::Recover);
        }
        while self.gantry.phase == Phase::Ready {
            match self.porter.next_carry() {
                Ok(Some(carry)) => self.order(Order::Carry(carry)),
                Err(shortage) => self.halt(&format!("I cannot go on: {shortage}.")),
                // A recorded game leaves no pause, so there the exchange waits for a ply with time to spare.
                Ok(None) if self.review.is_none() && self.porter.exchange_stand_in(self.game.position().board()) => {}
                Ok(None) => break,
            }
        }
    }
}
