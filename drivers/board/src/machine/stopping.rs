//! A stop, which holds until a client asks for motion again, even through a restart.

use super::{Failure, Machine};

impl Machine {
    pub fn stop(&mut self) {
        self.end_all_work();
        self.stopped = true;
        // The disk comes after the halt, and before the reply.
        self.between_motions(|machine| {
            if let Err(error) = machine.store.mark_stopped() {
                tracing::warn!("cannot store the stop, so a restart now would home the carriage: {error}");
            }
        });
    }

    /// Takes note that a client wants motion.
    pub(super) fn lift_stop(&mut self) {
        if self.stopped {
            self.stopped = false;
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
