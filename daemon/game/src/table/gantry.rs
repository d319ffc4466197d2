//! The gantry as the game sees it: what it is doing, and what keeps it from doing more.
//!
//! The two are apart so that nothing that happens to the machine can undo what a player has said.

use crate::io::{Effect, Order, Outbox};
use crate::logistics::Carry;
use crate::prompt::Halt;

/// How often in a row an order is tried again when no hand explains its failure.
const MOST_SETBACKS: u8 = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    /// Its service is not there.
    #[default]
    Absent,
    /// Another program has the board.
    Lent,
    /// It must recover before it carries anything.
    Unready,
    Recovering,
    Ready,
    /// It is ready, and has been sent to wait for the next move.
    Parked,
    /// It has been cut short or woken, and waits until the table is seen to be in order.
    Waiting,
    /// Its motors are off.
    Off,
}

#[derive(Clone, PartialEq)]
pub enum Hold {
    /// Until "continue".
    Halt(Halt),
    /// The game goes on without it and without the reeds, until "fix it".
    DoneWithout,
}

#[derive(Clone, Default)]
pub struct Gantry {
    state: State,
    hold: Option<Hold>,
    open_orders: usize,
    setbacks: u8,
    /// The last carry since it recovered.
    last_carry: Option<Carry>,
}

impl Gantry {
    pub fn held(hold: Option<Hold>) -> Self {
        Self { hold, ..Self::default() }
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn hold(&self) -> Option<&Hold> {
        self.hold.as_ref()
    }

    pub fn last_carry(&self) -> Option<Carry> {
        self.last_carry
    }

    pub fn is_away(&self) -> bool {
        matches!(self.state, State::Absent | State::Lent)
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready | State::Parked)
    }

    pub fn is_working(&self) -> bool {
        self.open_orders > 0
    }

    pub fn is_done_without(&self) -> bool {
        self.hold == Some(Hold::DoneWithout)
    }

    /// Whether what the reeds show is settled, as far as the gantry is concerned.
    pub fn lets_reeds_be_read(&self) -> bool {
        !self.is_working() && !self.is_away() && self.state != State::Unready && !self.is_done_without()
    }

    /// Its service has come, or has been given back. That may have mended a fault.
    pub fn arrive(&mut self) {
        self.forgive();
        *self = Self { state: State::Unready, hold: self.hold.take(), ..Self::default() };
    }

    /// `state` says why. Its orders have gone with it.
    pub fn leave(&mut self, state: State) {
        self.state = state;
        self.open_orders = 0;
    }

    pub fn impose(&mut self, hold: Hold) {
        self.hold = Some(hold);
        self.wait_for_table();
    }

    pub fn lift_hold(&mut self) {
        self.hold = None;
        self.setbacks = 0;
    }

    /// Lifts a halt that came from a fault, and no other. Returns whether there was one.
    pub fn forgive(&mut self) -> bool {
        let had_failed = matches!(self.hold, Some(Hold::Halt(Halt::Failed(_))));
        if had_failed {
            self.lift_hold();
        }
        had_failed
    }

    pub fn wait_for_table(&mut self) {
        if self.is_ready() || self.state == State::Recovering {
            self.state = State::Waiting;
        }
    }

    /// Goes on, now that the table is in order.
    pub fn release(&mut self) {
        if self.state == State::Waiting && self.hold.is_none() {
            self.state = State::Unready;
        }
    }

    pub fn lose_its_place(&mut self) {
        self.state = State::Unready;
    }

    pub fn wake(&mut self) {
        if self.state == State::Off {
            self.state = State::Waiting;
        }
    }

    pub fn order(&mut self, order: Order, out: &mut Outbox) {
        self.state = match order {
            Order::Carry(..) => State::Ready,
            Order::Recover => State::Recovering,
            Order::Sleep => State::Off,
        };
        if order == Order::Recover {
            self.last_carry = None;
        }
        self.open_orders += 1;
        out.push(Effect::Order(order));
    }

    pub fn note_order_ended(&mut self) {
        self.open_orders = self.open_orders.saturating_sub(1);
    }

    pub fn note_recovered(&mut self) {
        self.state = State::Ready;
    }

    pub fn note_parked(&mut self) {
        self.state = State::Parked;
    }

    pub fn note_carry(&mut self, carry: Carry) {
        self.last_carry = Some(carry);
        self.forget_setbacks();
    }

    /// Returns whether it has now failed too often.
    pub fn note_setback(&mut self) -> bool {
        self.setbacks += 1;
        self.setbacks > MOST_SETBACKS
    }

    pub fn forget_setbacks(&mut self) {
        self.setbacks = 0;
    }
}
