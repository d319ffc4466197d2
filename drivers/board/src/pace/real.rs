use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;

use super::{Pace, step_timer};
use crate::config;

/// Steps real motors from one real-time thread.
pub struct RealPace {
    shared: Arc<Shared>,
    start: Sender<()>,
    epoch: Duration,
    stepping: bool,
}

struct Shared {
    /// The step thread holds this for the whole of a motion.
    gantry: Mutex<Gantry>,
    halt: AtomicBool,
    ended: AtomicBool,
    moved: [AtomicI32; 2],
}

struct Gantry {
    motors: Box<dyn Motors>,
    playback: Option<Playback>,
}

impl Shared {
    fn gantry(&self) -> MutexGuard<'_, Gantry> {
        self.gantry.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, moved: [i32; 2]) {
        self.moved.iter().zip(moved).for_each(|(shared, steps)| shared.store(steps, Relaxed));
    }
}

impl RealPace {
    /// `wake` is called whenever a motion has ended.
    pub fn start(
        motors: Box<dyn Motors>,
        config: config::Steps,
        wake: impl Fn() + Send + 'static,
    ) -> std::io::Result<Self> {
        let gantry = Mutex::new(Gantry { motors, playback: None });
        let shared = Arc::new(Shared { gantry, halt: false.into(), ended: true.into(), moved: Default::default() });
        let epoch = step_timer::monotonic();
        let (start, starts) = mpsc::channel();
        let pace = Self { shared: shared.clone(), start, epoch, stepping: false };
        std::thread::Builder::new().name("steps".into()).spawn(move || {
            if let Err(error) = step_timer::raise_priority(config.priority).and_then(|()| step_timer::lock_memory()) {
                tracing::warn!("steps may be uneven without real-time priority and locked memory ({error}): grant RLIMIT_RTPRIO and RLIMIT_MEMLOCK");
            }
            let timing = (epoch, Duration::from_micros(config.spin_us.into()));
            for () in starts {
                if let Gantry { motors, playback: Some(playback) } = &mut *shared.gantry() {
                    step_timer::play(playback, motors.as_mut(), timing, || shared.halt.load(Relaxed), |playback, _| shared.report(playback.moved()));
                    shared.ended.store(true, Relaxed);
                }
                wake();
            }
        })?;
        Ok(pace)
    }
}

impl<Request> Pace<Request> for RealPace {
    fn now(&self) -> Duration {
        step_timer::monotonic() - self.epoch
    }

    fn wait(&mut self, deadline: Duration, requests: &Receiver<Request>) -> Option<Request> {
        requests.recv_timeout(deadline.saturating_sub(Pace::<Request>::now(self))).ok()
    }

    fn is_stepping(&self) -> bool {
        self.stepping
    }

    fn with_motors(&mut self, action: &mut dyn FnMut(&mut dyn Motors)) {
        action(self.shared.gantry().motors.as_mut());
    }

    fn play(&mut self, playback: Playback) {
        let mut gantry = self.shared.gantry();
        gantry.playback = Some(playback);
        self.shared.halt.store(false, Relaxed);
        self.shared.ended.store(false, Relaxed);
        self.stepping = true;
        let _ = self.start.send(());
    }

    fn moved(&self) -> [i32; 2] {
        self.shared.moved.each_ref().map(|steps| steps.load(Relaxed))
    }

    fn has_ended(&self) -> bool {
        self.shared.ended.load(Relaxed)
    }

    fn take(&mut self) -> Option<Playback> {
        self.shared.halt.store(true, Relaxed);
        let playback = self.shared.gantry().playback.take();
        self.stepping = false;
        self.shared.report([0; 2]);
        playback
    }
}

impl Drop for RealPace {
    /// Even a panic of the machine's thread must not leave the motors running.
    fn drop(&mut self) {
        self.shared.halt.store(true, Relaxed);
        let _ = self.shared.gantry().motors.sleep();
    }
}

#[cfg(test)]
mod tests {
    use cyberchess_chips::playback::{Pulse, SLOT, Schedule};

    use super::*;
    use crate::pace::bench::NoMotors;

    #[test]
    fn a_halt_cuts_a_motion_short_and_the_next_one_runs_to_its_end() {
        let (wake, woken) = mpsc::channel();
        let pace = RealPace::start(Box::new(NoMotors), config::Steps::default(), move || _ = wake.send(())).unwrap();
        let mut pace: Box<dyn Pace<()>> = Box::new(pace);
        let motion = |slots: [u32; 2], start| {
            let pulses = slots.map(|slot| Pulse { slot, steps: [1, -1] }).to_vec();
            Playback::new(Schedule { pulses, duration: SLOT * slots[1] }, [true; 2], start)
        };
        // The second pulse is a day away.
        pace.play(motion([0, 3_456_000_000], pace.now()));
        while pace.moved() == [0, 0] {
            std::thread::yield_now();
        }
        let halted = pace.take().unwrap();
        assert_eq!((halted.moved(), halted.outcome()), ([1, -1], None));

        pace.play(motion([4, 8], pace.now()));
        while !pace.has_ended() {
            pace.wait(Duration::from_secs(3_600), &woken);
        }
        assert_eq!(pace.take().unwrap().outcome(), Some(&Ok(())));
    }
}
