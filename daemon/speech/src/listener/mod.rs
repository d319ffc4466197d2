//! Listens to the microphones. Each device has a thread that captures, so that thinking loses no sound. One more thread
//! recognises, and another listens for "stop".

mod capture;
mod messages;
mod recognising;
mod stopping;
mod telling;

use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use capture::Capture;
use cyberchess_game::io::Origin;
use cyberchess_game::words::Expectation;
use itertools::Itertools;
pub use messages::News;
use messages::Sound;
use recognising::recognise;
use shakmaty::Color;
use stopping::Watched;
use telling::Teller;

use crate::remote::{Interference, Remote};
use crate::{Floor, SpeechConfig, Verdict};

/// Ten seconds of periods.
const BACKLOG: usize = 500;

/// What all the threads use.
struct Shared {
    expectation: Mutex<Expectation>,
    teller: Mutex<Teller>,
    floor: Floor,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn expectation(&self) -> Expectation {
        locked(&self.expectation).clone()
    }

    /// A long answer can be stopped only while it sounds.
    fn awaits_a_stop(&self) -> bool {
        let Expectation { moving, reciting, .. } = *locked(&self.expectation);
        moving || (reciting && self.floor.is_the_boards())
    }

    fn news(&self, source: Option<&str>, origin: Origin, verdict: Verdict) -> impl Iterator<Item = News> + use<> {
        locked(&self.teller).news(source, origin, verdict)
    }
}

/// The handle on the threads. They end soon after it is dropped.
pub struct Listener {
    shared: Arc<Shared>,
    sounds: SyncSender<Sound>,
    watched: SyncSender<Option<Watched>>,
    /// Tell the capturing threads whether the microphones are lent. Dropping one ends its thread.
    lending: Vec<Sender<bool>>,
}

impl Listener {
    /// Starts listening. With `live` unset it opens no microphone, and only hears clips.
    pub fn start(
        config: &SpeechConfig,
        live: bool,
        floor: Floor,
        tell: impl Fn(News) + Clone + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Shared { expectation: Mutex::default(), teller: Mutex::default(), floor });
        let ((sounds, inbox), (watched, to_watch)) = (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(BACKLOG));
        let by_device =
            config.inputs().into_iter().filter(|_| live).into_group_map_by(|(_, input)| input.device.clone());
        let start_capture = |(device, inputs): (String, Vec<(Option<Color>, crate::Input)>)| {
            let (wearers, channels) = inputs.into_iter().map(|(wearer, input)| (wearer, input.channel)).unzip();
            let (lending, orders) = mpsc::channel();
            let capture = Capture {
                device,
                wearers,
                channels,
                shared: shared.clone(),
                watched: watched.clone(),
                sounds: sounds.clone(),
                orders,
            };
            let tell = tell.clone();
            thread::spawn(move || capture.run(tell));
            lending
        };
        let lending = by_device.into_iter().map(start_capture).collect();
        let (config, for_thread) = (config.clone(), shared.clone());
        thread::spawn(move || recognise(&config, &for_thread, &inbox, to_watch, tell));
        Self { shared, sounds, watched, lending }
    }

    /// Says what to listen for from now on.
    pub fn expect(&self, expectation: Expectation) {
        let awaits_a_stop = expectation.awaits_a_stop();
        let before = std::mem::replace(&mut *locked(&self.shared.expectation), expectation);
        match (before.awaits_a_stop(), awaits_a_stop) {
            (false, true) => locked(&self.shared.teller).await_a_stop(),
            (true, false) => drop(self.watched.try_send(None)),
            _ => {}
        }
    }

    /// Closes the microphones so that another program can open them, or takes them back.
    pub fn lend_microphone(&self, lent: bool) {
        self.lending.iter().for_each(|thread| _ = thread.send(lent));
    }

    /// Takes more sound from a microphone elsewhere, which may be near the board's speaker too. Returns whether there
    /// was room for it.
    pub fn hear_remote(&self, mut piece: Remote) -> bool {
        piece.interference = piece.interference.max(Interference::of(self.shared.floor.line()));
        let is_watched = match piece.interference {
            Interference::None => self.shared.awaits_a_stop(),
            Interference::OwnVoice => locked(&self.shared.expectation).awaits_a_stop(),
            Interference::OwnStop => false,
        };
        if is_watched {
            let Remote { ref microphone, origin, rate, ref samples, .. } = piece;
            let microphone = format!("remote {microphone}");
            let _ = self.watched.try_send(Some(Watched { microphone, origin, rate, samples: samples.clone() }));
        }
        self.sounds.try_send(Sound::Remote(piece, Instant::now())).is_ok()
    }

    /// Hears a clip as if it had been played into the microphone.
    pub fn hear(&self, clip: Vec<i16>, answer: impl FnOnce(Result<Verdict, String>) + Send + 'static) {
        let _ = self.sounds.try_send(Sound::Clip(clip, Box::new(answer)));
    }
}
