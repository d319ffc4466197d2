//! udev may still be naming devices and granting them when it starts this service.

use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);

/// Tries again for as long as udev may need.
pub(super) fn patiently<T, E>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
}
