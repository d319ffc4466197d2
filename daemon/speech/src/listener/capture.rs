//! The thread that reads one device.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use shakmaty::Color;

use super::messages::{News, Sound};
use crate::Speaking;
use crate::audio::{AudioError, Microphone, RATE};
use crate::ears::Interference;

/// The board's own voice rings on in the room and the sound card for about this many samples.
const ECHO: usize = RATE / 4;
const RETRY: Duration = Duration::from_secs(2);

/// One device, and whose voice each of its channels carries.
pub struct Capture {
    pub device: String,
    pub wearers: Vec<Option<Color>>,
    pub channels: Vec<Option<usize>>,
    pub speaking: Speaking,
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
