//! Listens to a microphone. One thread captures and another recognises, so that thinking loses no sound.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use cyberchess_game::words::grammar::Expectation;

use crate::audio::{Microphone, RATE};
use crate::ears::Stream;
use crate::{Ears, Speaking, SpeechConfig, Verdict};

/// The board's own voice rings on in the room and the sound card for about this many samples.
const ECHO: usize = RATE / 4;
/// Ten seconds of periods.
const BACKLOG: usize = 500;
const RETRY: Duration = Duration::from_secs(2);

/// What the listener has to tell.
#[derive(Debug)]
pub enum News {
    /// Someone spoke.
    Heard(Verdict),
    /// The microphone works.
    Listening,
    /// It does not, for this reason. It is tried again every two seconds.
    Deaf(String),
}

enum Sound {
    Live(Vec<i16>),
    /// A gap: the board was speaking, or the microphone has failed.
    Gap,
    Clip(Vec<i16>, Box<dyn FnOnce(Result<Verdict, String>) + Send>),
}

/// The handle on both threads. They end soon after it is dropped.
pub struct Listener {
    expectation: Arc<Mutex<Expectation>>,
    sounds: SyncSender<Sound>,
    /// Tells the capturing thread whether the microphone is lent. Dropping it ends that thread.
    lending: Sender<bool>,
}

impl Listener {
    /// Starts listening. With `live` unset it opens no microphone, and only hears clips.
    pub fn start(
        config: &SpeechConfig,
        live: bool,
        speaking: Speaking,
        tell: impl Fn(News) + Clone + Send + 'static,
    ) -> Self {
        let expectation = Arc::<Mutex<Expectation>>::default();
        let ((sounds, inbox), (lending, orders)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        if live {
            let (device, sounds, tell) = (config.microphone.clone(), sounds.clone(), tell.clone());
            thread::spawn(move || capture(&device, &speaking, &sounds, &orders, tell));
        }
        let (config, shared) = (config.clone(), expectation.clone());
        thread::spawn(move || recognise(&config, &shared, &inbox, tell));
        Self { expectation, sounds, lending }
    }

    /// Says what to listen for from now on.
    pub fn expect(&self, expectation: Expectation) {
        *self.expectation.lock().unwrap_or_else(PoisonError::into_inner) = expectation;
    }

    /// Closes the microphone so that another program can open it, or takes it back.
    pub fn lend_microphone(&self, lent: bool) {
        let _ = self.lending.send(lent);
    }

    /// Hears a clip as if it had been played into the microphone.
    pub fn hear(&self, clip: Vec<i16>, answer: impl FnOnce(Result<Verdict, String>) + Send + 'static) {
        let _ = self.sounds.try_send(Sound::Clip(clip, Box::new(answer)));
    }
}

fn capture(
    device: &str,
    speaking: &Speaking,
    sounds: &SyncSender<Sound>,
    lending: &Receiver<bool>,
    tell: impl Fn(News),
) {
    let mut working = None;
    loop {
        let mut echo_left = 0;
        let listened = Microphone::open(device).and_then(|mut microphone| {
            while matches!(lending.try_recv(), Ok(false) | Err(mpsc::TryRecvError::Empty)) {
                let samples = microphone.read()?;
                if working.replace(true) != Some(true) {
                    tell(News::Listening);
                }
                echo_left = if speaking.now() { ECHO } else { echo_left.saturating_sub(samples.len()) };
                let _ = sounds.send(if echo_left > 0 { Sound::Gap } else { Sound::Live(samples) });
            }
            Ok(())
        });
        let _ = sounds.send(Sound::Gap);
        if let Err(error) = &listened
            && working.replace(false) != Some(false)
        {
            tell(News::Deaf(error.to_string()));
        }
        let is_lent = listened.is_ok()
            || !matches!(lending.recv_timeout(RETRY), Ok(false) | Err(mpsc::RecvTimeoutError::Timeout));
        if is_lent && !lending.iter().any(|lent| !lent) {
            return;
        }
    }
}

fn recognise(config: &SpeechConfig, expectation: &Mutex<Expectation>, sounds: &Receiver<Sound>, tell: impl Fn(News)) {
    // Loaded at the first sound, so that a game by keys never pays for the models.
    let mut ears =
        std::cell::LazyCell::new(|| Ears::load(config).inspect_err(|error| tell(News::Deaf(error.to_string()))));
    let mut stream = Stream::default();
    for sound in sounds {
        let expectation = || expectation.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match (sound, &mut *ears) {
            (Sound::Gap, _) => stream.start_over(),
            (Sound::Live(samples), Ok(ears)) => {
                ears.feed(&mut stream, &samples, &expectation()).into_iter().map(News::Heard).for_each(&tell);
            }
            (Sound::Live(_), Err(_)) => {}
            (Sound::Clip(clip, answer), Ok(ears)) => answer(Ok(ears.hear_clip(&clip, &expectation()))),
            (Sound::Clip(_, answer), Err(error)) => answer(Err(error.to_string())),
        }
    }
}
