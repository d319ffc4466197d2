//! Keeps step pulses on time under Linux.

use std::time::Duration;

use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;
use nix::errno::Errno;
use nix::libc;
use nix::sys::mman::{MlockAllFlags, mlockall};
use nix::time::{ClockId, ClockNanosleepFlags, clock_gettime, clock_nanosleep};

/// A halt is noticed within this time, however far apart the steps are.
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

pub fn monotonic() -> Duration {
    clock_gettime(ClockId::CLOCK_MONOTONIC).expect("Linux has a monotonic clock").into()
}

/// Puts the calling thread ahead of all ordinary ones.
pub fn raise_priority(priority: u8) -> Result<(), Errno> {
    let _ = nix::sys::prctl::set_timerslack(1);
    let parameters = libc::sched_param { sched_priority: priority.into() };
    // SAFETY: the call only reads `parameters`, which outlives it.
    Errno::result(unsafe { libc::sched_setscheduler(0, libc::SCHED_FIFO, &raw const parameters) }).map(drop)
}

/// Keeps the process's pages in memory once they have been used, so that no step waits for the disk.
pub fn lock_memory() -> Result<(), Errno> {
    mlockall(MlockAllFlags::from_bits_retain(libc::MCL_CURRENT | libc::MCL_FUTURE | libc::MCL_ONFAULT))
}

/// Plays until the motion ends or `halted`. Its times count from `epoch`. `fired` learns how late each pulse was.
///
/// Nothing here allocates, logs or takes a lock.
pub fn play(
    playback: &mut Playback,
    motors: &mut dyn Motors,
    (epoch, spin): (Duration, Duration),
    halted: impl Fn() -> bool,
    mut fired: impl FnMut(&Playback, Duration),
) {
    while let Some(due) = playback.due().map(|due| epoch + due).filter(|_| !halted()) {
        let now = monotonic();
        let gap = due.saturating_sub(now);
        // Waking takes a varying time, so it wakes early and spins. It sleeps for half of every gap at least, as the
        // kernel stops a real-time thread that never does.
        let wake = due - spin.min(gap / 2);
        if !gap.is_zero() {
            let until = wake.min(now + LONGEST_SLEEP).into();
            let slept = clock_nanosleep(ClockId::CLOCK_MONOTONIC, ClockNanosleepFlags::TIMER_ABSTIME, &until);
            if slept.is_err() || wake > now + LONGEST_SLEEP {
                continue;
            }
        }
        let now = std::iter::repeat_with(monotonic).find(|now| *now >= due).unwrap_or(due);
        playback.fire(motors, now - epoch);
        fired(playback, now - due);
    }
}
