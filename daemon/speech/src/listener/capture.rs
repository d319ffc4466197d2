//! The thread that reads one device.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use cyberchess_game::io::Source;
use shakmaty::Color;

use super::Shared;
use super::messages::{News, Sound};
use super::stopping::Watched;
use crate::audio::{self, AudioError, Microphone, RATE};
use crate::echo::Canceller;

const RETRY: Duration = Duration::from_secs(2);

/// One device, and whose voice each of its channels carries.
pub struct Capture {
    pub device: String,
    pub wearers: Vec<Option<Color>>,
    pub channels: Vec<Option<usize>>,
    pub shared: Arc<Shared>,
    pub watched: SyncSender<Option<Watched>>,
    pub sounds: SyncSender<Sound>,
    pub orders: Receiver<bool>,
}

impl Capture {
    pub fn run(self, tell: impl Fn(News)) {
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
    fn listen(&self, mut works: impl FnMut()) -> Result<(), AudioError> {
        let mut microphone = Microphone::open(&self.device, &self.channels)?;
        let mut cancellers = Vec::from_iter(self.wearers.iter().map(|_| Canceller::default()));
        while matches!(self.orders.try_recv(), Ok(false) | Err(mpsc::TryRecvError::Empty)) {
            let Some(channels) = microphone.read()? else {
                self.wearers.iter().for_each(|wearer| _ = self.sounds.send(Sound::Overrun(*wearer)));
                cancellers.iter_mut().for_each(Canceller::lose_sound);
                continue;
            };
            works();
            let captured = microphone.last_captured() - audio::duration(channels[0].len());
            for ((wearer, heard), canceller) in self.wearers.iter().copied().zip(channels).zip(&mut cancellers) {
                let samples = canceller.clean(&heard, self.shared.floor.state().played(captured));
                if self.shared.awaits_a_stop() {
                    let origin = wearer.map_or(Source::Room, Source::worn).into();
                    let microphone = format!("own {wearer:?}");
                    let _ = self.watched.try_send(Some(Watched {
                        microphone,
                        origin,
                        rate: RATE,
                        samples: samples.clone(),
                    }));
                }
                let _ = self.sounds.send(Sound::Live(wearer, samples));
            }
        }
        Ok(())
    }
}
