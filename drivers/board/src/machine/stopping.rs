//! A stop, which holds until a client asks for motion again, even through a restart.

use super::{Failure, Machine};
use crate::store::Store;

/// Whether the gantry may move of its own accord.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stillness {
    Free,
    /// It stays still, and the game knows why.
    Halted,
    /// It stays still after a stop that the game has yet to learn of.
    StopPending,
}

impl Stillness {
    pub fn stored_in(store: &Store) -> Self {
        if store.is_stop_pending() {
            Self::StopPending
        } else if store.is_stopped() {
            Self::Halted
        } else {
            Self::Free
        }
    }
}

impl Machine {
    pub fn stop(&mut self) {
        self.stillness = Stillness::StopPending;
        self.halt_for_game();
    }

    /// A stop that is pending stays so, and this makes none.
    pub fn halt_for_game(&mut self) {
        self.end_all_work();
        if self.stillness == Stillness::Free {
            self.stillness = Stillness::Halted;
        }
        // The disk comes after the halt, and before the reply.
        self.between_motions(|machine| {
            if let Err(error) = machine.store_stillness() {
                tracing::warn!("cannot store the stop, so a restart now would home the carriage: {error}");
            }
        });
    }

    fn store_stillness(&self) -> std::io::Result<()> {
        if self.is_stop_pending() {
            self.store.mark_stop_pending()?;
        }
        self.store.mark_stopped()
    }

    pub fn is_stop_pending(&self) -> bool {
        self.stillness == Stillness::StopPending
    }

    /// Takes note that the game keeps the stop from now on.
    pub fn acknowledge_stop(&mut self) {
        if self.is_stop_pending() {
            self.stillness = Stillness::Halted;
            self.store.forget_pending_stop();
        }
    }

    /// Takes note that a client wants motion.
    pub(super) fn lift_stop(&mut self) {
        self.acknowledge_stop();
        if self.stillness == Stillness::Halted {
            self.stillness = Stillness::Free;
            self.store.forget_stop();
        }
    }

    /// Ends the jobs and the parking.
    pub(super) fn end_all_work(&mut self) {
        self.parking.call_off();
        if self.jobs.any_begun() || self.parking.under_way {
            self.interrupt(Failure::Stopped);
        } else {
            // Jobs can be waiting for an earlier failure to be wound up, which no interruption cuts short.
            self.end_waiting_jobs(&Failure::Stopped);
        }
    }
}
