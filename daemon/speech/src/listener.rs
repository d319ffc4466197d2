//! Listens to the microphones. Each device has a thread that captures, and one more thread recognises, so that thinking
//! loses no sound.

use std::cell::LazyCell;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cyberchess_game::io::Heard;
use cyberchess_game::words::Command;
use cyberchess_game::words::grammar::Expectation;
use itertools::Itertools;
use shakmaty::Color;

use crate::audio::{Microphone, RATE};
use crate::ears::Interference;
use crate::fusion::Accents;
use crate::remote::{FirstToHear, Remote, Remotes};
use crate::room::Room;
use crate::{Ears, SignalFault, Speaking, SpeechConfig, Verdict};

/// The board's own voice rings on in the room and the sound card for about this many samples.
const ECHO: usize = RATE / 4;
/// Ten seconds of periods.
const BACKLOG: usize = 500;
const RETRY: Duration = Duration::from_secs(2);

/// What the listener has to tell.
#[derive(Debug)]
pub enum News {
    /// Someone spoke: that player, if they wear headsets.
    Heard(Option<Color>, Verdict),
    /// This device works.
    Listening(String),
    /// This device does not, for this reason. It is tried again every two seconds.
    Deaf(String, String),
    /// Hearing is worse than it could be, or impossible, for want of a model.
    Handicapped(String),
    /// Players are hard to hear. Each fault is told once.
    HardToHear(SignalFault),
}

enum Sound {
    Live {
        wearer: Option<Color>,
        samples: Vec<i16>,
        interference: Interference,
    },
    /// With when it came.
    Remote(Remote, Instant),
    Gap(Option<Color>),
    Overrun(Option<Color>),
    Forget,
    Clip(Vec<i16>, Box<dyn FnOnce(Result<Verdict, String>) + Send>),
}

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

/// One device, and whose voice each of its channels carries.
struct Capture {
    device: String,
    wearers: Vec<Option<Color>>,
    channels: Vec<Option<usize>>,
    speaking: Speaking,
    sounds: SyncSender<Sound>,
    orders: Receiver<bool>,
}

impl Capture {
    fn run(self, tell: impl Fn(News)) {
        let mut working = None;
        loop {
            let listened = self.listen(|| {
                if working.replace(true) != Some(true) {
                    tell(News::Listening(self.device.clone()));
                }
            });
            self.wearers.iter().for_each(|wearer| _ = self.sounds.send(Sound::Gap(*wearer)));
            if let Err(error) = &listened
                && working.replace(false) != Some(false)
            {
                tell(News::Deaf(self.device.clone(), error.to_string()));
            }
            let is_lent = listened.is_ok()
                || !matches!(self.orders.recv_timeout(RETRY), Ok(false) | Err(mpsc::RecvTimeoutError::Timeout));
            if is_lent && !self.orders.iter().any(|lent| !lent) {
                return;
            }
        }
    }

    /// Captures until the device fails, is lent, or is no longer wanted.
    fn listen(&self, mut works: impl FnMut()) -> Result<(), crate::audio::AudioError> {
        let mut microphone = Microphone::open(&self.device, &self.channels)?;
        let (mut interference, mut echo_left) = (Interference::None, 0);
        while matches!(self.orders.try_recv(), Ok(false) | Err(mpsc::TryRecvError::Empty)) {
            let Some(channels) = microphone.read()? else {
                self.wearers.iter().for_each(|wearer| _ = self.sounds.send(Sound::Overrun(*wearer)));
                continue;
            };
            works();
            let now = self.speaking.interference();
            if now >= interference || echo_left == 0 {
                interference = now;
                echo_left = ECHO;
            } else {
                echo_left = echo_left.saturating_sub(channels[0].len());
            }
            for (wearer, samples) in self.wearers.iter().copied().zip(channels) {
                let _ = self.sounds.send(Sound::Live { wearer, samples, interference });
            }
        }
        Ok(())
    }
}

fn recognise(config: &SpeechConfig, expectation: &Mutex<Expectation>, sounds: &Receiver<Sound>, tell: impl Fn(News)) {
    // Loaded at the first sound, so that a game by keys never pays for the models.
    let mut ears = LazyCell::new(|| {
        let ears = Ears::load(config);
        ears.as_ref()
            .map_or_else(|error| Some(format!("I cannot hear: {error}.")), Ears::handicap)
            .into_iter()
            .for_each(|text| tell(News::Handicapped(text)));
        ears
    });
    let (mut room, mut remotes, mut first) = (Room::default(), Remotes::default(), FirstToHear::default());
    let mut pass_on = |source: Option<&str>, wearer, verdict: Verdict| {
        let is_exempt = matches!(verdict.heard, None | Some(Heard::Sure(Command::Stop)));
        if is_exempt || first.admits(source, Instant::now()) {
            tell(News::Heard(wearer, verdict));
        }
    };
    for sound in sounds {
        let expectation = || expectation.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match sound {
            Sound::Gap(wearer) => room.forget(wearer),
            Sound::Overrun(wearer) => room.lose_sound(wearer),
            Sound::Forget => {
                if let Some(Ok(ears)) = LazyCell::get_mut(&mut ears) {
                    ears.accents = Accents::default();
                }
            }
            Sound::Live { wearer, samples, interference } => {
                let expectation = expectation();
                if room.begins_whistle(wearer, &samples, expectation.whistle) {
                    pass_on(None, wearer, Verdict::whistle());
                }
                let Ok(ears) = ears.as_mut() else { continue };
                ears.accents.follow(&expectation.position);
                for verdict in room.feed(ears, wearer, &samples, interference, &expectation) {
                    ears.accents.hear(&expectation.position, &verdict.rivals);
                    let fault = room.new_fault(&verdict);
                    pass_on(None, wearer, verdict);
                    fault.into_iter().for_each(|fault| tell(News::HardToHear(fault)));
                }
            }
            Sound::Remote(piece, came) => {
                let Ok(ears) = ears.as_mut() else { continue };
                let (expectation, source, wearer) = (expectation(), piece.microphone.clone(), piece.wearer);
                ears.accents.follow(&expectation.position);
                for verdict in remotes.feed(ears, piece, &expectation, came) {
                    ears.accents.hear(&expectation.position, &verdict.rivals);
                    pass_on(Some(&source), wearer, verdict);
                }
            }
            Sound::Clip(clip, answer) => answer(
                ears.as_mut().map(|ears| ears.hear_clip(&clip, &expectation())).map_err(|error| error.to_string()),
            ),
        }
    }
}
