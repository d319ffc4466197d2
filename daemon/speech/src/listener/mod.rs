//! Listens to the microphones. Each device has a thread that captures, and one more thread recognises, so that thinking
//! loses no sound.

mod capture;
mod messages;
mod recognising;

use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use capture::Capture;
use cyberchess_game::words::Expectation;
use itertools::Itertools;
pub use messages::News;
use messages::Sound;
use recognising::recognise;
use shakmaty::Color;

use crate::remote::Remote;
use crate::{Speaking, SpeechConfig, Verdict};

/// Ten seconds of periods.
const BACKLOG: usize = 500;

/// The handle on the threads. They end soon after it is dropped.
pub struct Listener {
    expectation: Arc<Mutex<Expectation>>,
    sounds: SyncSender<Sound>,
    speaking: Speaking,
    /// Tell the capturing threads whether the microphones are lent. Dropping one ends its thread.
    lending: Vec<Sender<bool>>,
}

impl Listener {
    /// Starts listening. With `live` unset it opens no microphone, and only hears clips.
    pub fn start(
        config: &SpeechConfig,
        live: bool,
        speaking: Speaking,
        tell: impl Fn(News) + Clone + Send + 'static,
    ) -> Self {
        let (expectation, (sounds, inbox)) = (Arc::<Mutex<Expectation>>::default(), mpsc::sync_channel(BACKLOG));
        let by_device =
            config.inputs().into_iter().filter(|_| live).into_group_map_by(|(_, input)| input.device.clone());
        let start_capture = |(device, inputs): (String, Vec<(Option<Color>, crate::Input)>)| {
            let (wearers, channels) = inputs.into_iter().map(|(wearer, input)| (wearer, input.channel)).unzip();
            let (lending, orders) = mpsc::channel();
            let capture =
                Capture { device, wearers, channels, speaking: speaking.clone(), sounds: sounds.clone(), orders };
            let tell = tell.clone();
            thread::spawn(move || capture.run(tell));
            lending
        };
        let lending = by_device.into_iter().map(start_capture).collect();
        let (config, shared) = (config.clone(), expectation.clone());
        thread::spawn(move || recognise(&config, &shared, &inbox, tell));
        Self { expectation, sounds, speaking, lending }
    }

    /// Says what to listen for from now on.
    pub fn expect(&self, expectation: Expectation) {
        *self.expectation.lock().unwrap_or_else(PoisonError::into_inner) = expectation;
    }

    /// Closes the microphones so that another program can open them, or takes them back.
    pub fn lend_microphone(&self, lent: bool) {
        self.lending.iter().for_each(|thread| _ = thread.send(lent));
    }

    /// Erases what has been learnt about the players' voices.
    pub fn forget_voices(&self) {
        let _ = self.sounds.send(Sound::Forget);
    }

    /// Takes more sound from a microphone elsewhere, which may be near the board's speaker too. Returns whether there
    /// was room for it.
    pub fn hear_remote(&self, mut piece: Remote) -> bool {
        piece.interference = piece.interference.max(self.speaking.interference());
        self.sounds.try_send(Sound::Remote(piece, Instant::now())).is_ok()
    }

    /// Hears a clip as if it had been played into the microphone.
    pub fn hear(&self, clip: Vec<i16>, answer: impl FnOnce(Result<Verdict, String>) + Send + 'static) {
        let _ = self.sounds.try_send(Sound::Clip(clip, Box::new(answer)));
    }
}
