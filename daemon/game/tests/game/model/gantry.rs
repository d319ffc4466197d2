//! The board's service. It takes its time over each order, fails when it is told to, and comes and goes.

use std::time::Duration;

use cyberchess_game::io::{BoardEvent, Effect, Input, Order, OrderFailure};

use super::checks::Verdict;
use super::world::World;
use crate::harness::connected;

/// A carry takes two of these: one to move the piece, and one for the reeds to confirm it.
const STAGE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    #[default]
    Here,
    Gone,
    Lent,
}

#[derive(Clone, Copy, Debug)]
pub enum Setback {
    Fault,
    Unready,
    /// Another client of the board has stopped it.
    OthersStop,
    LostPiece,
}

#[derive(Default)]
pub struct Gantry {
    pub presence: Presence,
    /// When the next stage of the oldest order is over.
    pub due: Option<Duration>,
    /// Whether that order's piece has been let go.
    has_carried: bool,
}

impl World {
    fn report(&mut self, event: BoardEvent) -> Verdict {
        self.feed(Input::Board(event))
    }

    pub fn follow_orders(&mut self, effects: &[Effect]) -> Verdict {
        if effects.contains(&Effect::Stop) {
            // The stop is sent first, so it spares any order that comes with it.
            let spared = effects.iter().filter(|effect| matches!(effect, Effect::Order(_))).count();
            self.end_orders(self.table.orders.len() - spared, OrderFailure::Stopped)?;
        }
        if self.gantry.due.is_none() && !self.table.orders.is_empty() {
            self.gantry.due = Some(self.table.now + STAGE);
        }
        Ok(())
    }

    /// Finishes the stage that is due, if one is.
    pub fn drive_gantry(&mut self) -> Verdict {
        if self.gantry.due.take_if(|due| *due <= self.table.now).is_none() {
            return Ok(());
        }
        match self.table.orders[0] {
            _ if self.gantry.presence != Presence::Here => {
                self.fail_orders(OrderFailure::Failed("it is not there".into()))
            }
            Order::Carry(carry, _) if !self.gantry.has_carried => {
                if self.table.pieces.at(carry.from).is_none() || self.table.pieces.at(carry.to).is_some() {
                    return Err("a carry is impossible");
                }
                self.table.pieces.apply(carry);
                self.gantry.has_carried = true;
                self.report(BoardEvent::Carried(carry))
            }
            _ => {
                self.report(BoardEvent::Sensed(self.table.reeds()))?;
                self.table.orders.pop_front();
                self.gantry.has_carried = false;
                self.gantry.due = None;
                self.report(BoardEvent::OrderEnded(Ok(())))
            }
        }
    }

    pub fn suffer(&mut self, setback: Setback) -> Verdict {
        match (setback, self.table.orders.front().copied()) {
            (Setback::Fault, _) => self.fail_orders(OrderFailure::Failed("a motor has failed".into())),
            (Setback::Unready, _) => self.fail_orders(OrderFailure::Unready),
            (Setback::OthersStop, _) => self.fail_orders(OrderFailure::Stopped),
            (Setback::LostPiece, Some(Order::Carry(carry, _))) => {
                if !self.gantry.has_carried {
                    self.gantry.due = Some(self.table.now);
                    self.drive_gantry()?;
                }
                self.table.pieces.put(carry.to, None);
                self.report(BoardEvent::Sensed(self.table.reeds()))?;
                self.fail_orders(OrderFailure::PieceLost)
            }
            (Setback::LostPiece, _) => Ok(()),
        }
    }

    /// Tells of a change that a hand has made, which halts a gantry that is on its way.
    pub fn report_touch(&mut self) -> Verdict {
        if self.gantry.presence == Presence::Gone {
            return Ok(());
        }
        let is_carrying = self.table.orders.iter().any(|order| matches!(order, Order::Carry(..)));
        let halted = if is_carrying { self.table.orders.len() } else { 0 };
        self.report(BoardEvent::Touched(self.table.reeds()))?;
        self.end_orders(halted, OrderFailure::Interrupted)
    }

    fn fail_orders(&mut self, failure: OrderFailure) -> Verdict {
        self.end_orders(self.table.orders.len(), failure)
    }

    fn end_orders(&mut self, count: usize, failure: OrderFailure) -> Verdict {
        for _ in 0..count {
            self.table.orders.pop_front();
            self.gantry.has_carried = false;
            self.gantry.due = None;
            self.report(BoardEvent::OrderEnded(Err(failure.clone())))?;
        }
        Ok(())
    }

    pub fn change_presence(&mut self, presence: Presence) -> Verdict {
        if presence == self.gantry.presence {
            return Ok(());
        }
        self.cut_gantry_off();
        self.gantry.presence = presence;
        // What hands have done meanwhile is news to the session.
        self.still_for = Duration::ZERO;
        if presence != Presence::Gone {
            self.report(BoardEvent::Sensed(self.table.reeds()))?;
        }
        self.report(match presence {
            Presence::Here => connected(true),
            Presence::Gone => BoardEvent::Gone,
            Presence::Lent => BoardEvent::Lent,
        })
    }

    /// Drops all orders without a word. A piece that was well on its way arrives, and nobody is told.
    pub fn cut_gantry_off(&mut self) {
        let is_nearly_there = self.gantry.due.is_some_and(|due| due < self.table.now + STAGE / 2);
        if let Some(Order::Carry(carry, _)) = self.table.orders.front().filter(|_| is_nearly_there)
            && self.table.pieces.at(carry.to).is_none()
        {
            self.table.pieces.apply(*carry);
        }
        self.table.orders.clear();
        self.gantry = Gantry::default();
    }
}
