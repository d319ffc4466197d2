//! ALSA devices, in whatever rate, format and number of channels the card offers.

use std::time::{Duration, Instant};

use alsa::pcm::{Access, Format, HwParams, PCM, State};
use alsa::{Direction, ValueOr};

use super::resample::Resampler;
use super::{AudioError, RATE, to_f32, to_i16};

const PERIOD_US: u32 = 20_000;
const BUFFER_US: u32 = 500_000;

/// A sample format, and the way between its bytes and a number from -1 to 1.
#[derive(Clone, Copy)]
struct Coding {
    format: Format,
    width: usize,
    read: fn(&[u8]) -> f32,
    write: fn(f32) -> [u8; 4],
}

const FULL_SCALE: f32 = 2_147_483_648.0;

fn from_top_bytes(bytes: &[u8]) -> f32 {
    let mut word = [0; 4];
    word[4 - bytes.len()..].copy_from_slice(bytes);
    i32::from_le_bytes(word) as f32 / FULL_SCALE
}

fn to_low_bytes<const BITS: u32>(sample: f32) -> [u8; 4] {
    (((sample * FULL_SCALE) as i32) >> (32 - BITS)).to_le_bytes()
}

/// In order of preference.
const CODINGS: [Coding; 8] = [
    Coding { format: Format::S16LE, width: 2, read: from_top_bytes, write: to_low_bytes::<16> },
    Coding { format: Format::S32LE, width: 4, read: from_top_bytes, write: to_low_bytes::<32> },
    Coding { format: Format::S243LE, width: 3, read: from_top_bytes, write: to_low_bytes::<24> },
    Coding { format: Format::S24LE, width: 4, read: |bytes| from_top_bytes(&bytes[..3]), write: to_low_bytes::<24> },
    Coding {
        format: Format::FloatLE,
        width: 4,
        read: |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]),
        write: f32::to_le_bytes,
    },
    Coding {
        format: Format::S16BE,
        width: 2,
        read: |bytes| from_top_bytes(&[bytes[1], bytes[0]]),
        write: |sample| ((sample * FULL_SCALE) as i32).to_be_bytes(),
    },
    Coding { format: Format::S8, width: 1, read: from_top_bytes, write: to_low_bytes::<8> },
    Coding {
        format: Format::U8,
        width: 1,
        read: |bytes| from_top_bytes(&[bytes[0] ^ 0x80]),
        write: |sample| to_low_bytes::<8>(sample).map(|byte| byte ^ 0x80),
    },
];

struct Card {
    device: String,
    pcm: PCM,
    coding: Coding,
    channels: usize,
    rate: usize,
}

fn failed(device: &str) -> impl Fn(String) -> AudioError {
    move |cause| AudioError::Card { device: device.to_owned(), cause }
}

fn describe(error: alsa::Error) -> String {
    std::io::Error::from_raw_os_error(error.errno()).to_string()
}

impl Card {
    fn open(device: &str, direction: Direction, channels: u32) -> Result<Self, AudioError> {
        // ALSA would print pages about a missing card. Its error code says enough.
        let _ = alsa::Output::local_error_handler();
        let open = || {
            if device.contains('\0') {
                return Err(alsa::Error::unsupported("a name with a NUL"));
            }
            let pcm = PCM::new(device, direction, false)?;
            let params = HwParams::any(&pcm)?;
            params.set_access(Access::RWInterleaved)?;
            let coding = CODINGS.into_iter().find(|coding| params.set_format(coding.format).is_ok());
            let channels = params.set_channels_near(channels)? as usize;
            // ALSA's own converter is linear unless a plug-in is installed, which folds hiss down onto the speech.
            params.set_rate_resample(false)?;
            let rate = params.set_rate_near(RATE as u32, ValueOr::Nearest)? as usize;
            params.set_period_time_near(PERIOD_US, ValueOr::Nearest)?;
            params.set_buffer_time_near(BUFFER_US, ValueOr::Nearest)?;
            pcm.hw_params(&params)?;
            drop(params);
            let coding = coding.ok_or(alsa::Error::unsupported("its sample formats"))?;
            Ok(Self { device: device.to_owned(), pcm, coding, channels, rate })
        };
        open().map_err(describe).map_err(failed(device))
    }

    /// The samples, at the usual rate, that are on their way between the program and the air.
    fn delay(&self) -> usize {
        let frames = self.pcm.delay().ok().filter(|_| self.pcm.state() == State::Running);
        frames.and_then(|frames| usize::try_from(frames).ok()).unwrap_or(0) * RATE / self.rate
    }

    /// Transfers once, and returns the bytes. An overrun or an underrun gives none, and costs a little sound.
    fn transfer(
        &self,
        mut transfer: impl FnMut(&alsa::pcm::IO<'_, u8>) -> alsa::Result<usize>,
    ) -> Result<usize, AudioError> {
        let frames = transfer(&self.pcm.io_bytes()).or_else(|error| {
            tracing::debug!("{}: {error}", self.device);
            self.pcm.try_recover(error, true).map(|()| 0)
        });
        frames.map(|frames| frames * self.channels * self.coding.width).map_err(describe).map_err(failed(&self.device))
    }
}

/// A capture device.
pub struct Microphone {
    card: Card,
    /// The channels that each track mixes.
    tracks: Vec<(std::ops::Range<usize>, Resampler)>,
    bytes: Vec<u8>,
}

impl Microphone {
    /// Opens an ALSA device by name. Each of `tracks` is one of its channels, counted from 0, or else all of them.
    pub fn open(device: &str, tracks: &[Option<usize>]) -> Result<Self, AudioError> {
        let needed = tracks.iter().flatten().max().map_or(1, |last| last.saturating_add(1));
        let card = Card::open(device, Direction::Capture, needed.min(256) as u32)?;
        if card.channels < needed {
            return Err(failed(device)(format!("it has no channel {}; they are counted from 0", needed - 1)));
        }
        let track = |channel: &Option<usize>| {
            Ok((channel.map_or(0..card.channels, |only| only..only + 1), Resampler::new(card.rate, RATE)?))
        };
        let tracks = tracks.iter().map(track).collect::<Result<_, String>>().map_err(failed(device))?;
        Ok(Self { bytes: vec![0; card.rate / 50 * card.channels * card.coding.width], card, tracks })
    }

    /// When the last sample that was read was in the air.
    pub(crate) fn last_captured(&self) -> Instant {
        Instant::now() - super::duration(self.card.delay())
    }

    /// Waits for the next few hundredths of a second of each track. `None` tells that sound has been lost.
    pub fn read(&mut self) -> Result<Option<Vec<Vec<i16>>>, AudioError> {
        let length = self.card.transfer(|io| io.readi(&mut self.bytes))?;
        let (Coding { width, read, .. }, frames) = (self.card.coding, &self.bytes[..length]);
        let track = |(channels, resampler): &mut (std::ops::Range<usize>, Resampler)| {
            let mix = |frame: &[u8]| {
                channels.clone().map(|channel| read(&frame[channel * width..][..width])).sum::<f32>()
                    / channels.len() as f32
            };
            resampler.feed(frames.chunks_exact(self.card.channels * width).map(mix)).into_iter().map(to_i16).collect()
        };
        Ok((length > 0).then(|| self.tracks.iter_mut().map(track).collect()))
    }
}

/// A playback device.
pub struct Speaker {
    card: Card,
    resampler: Resampler,
}

impl Speaker {
    /// Opens an ALSA device by name.
    pub fn open(device: &str) -> Result<Self, AudioError> {
        let card = Card::open(device, Direction::Playback, 1)?;
        Ok(Self { resampler: Resampler::new(RATE, card.rate).map_err(failed(device))?, card })
    }

    /// Plays a clip to its end.
    pub fn play(&mut self, samples: &[i16]) -> Result<(), AudioError> {
        self.queue(samples, || false)?;
        self.finish(|| false).map(drop)
    }

    /// Whether what is queued now would follow the sound before it without a gap.
    pub(crate) fn is_sounding(&self) -> bool {
        self.card.pcm.state() == State::Running
    }

    /// Hands a clip to the card, which still has the end of it to play. Returns the samples left out when `interrupted`.
    pub(crate) fn queue(&mut self, samples: &[i16], interrupted: impl Fn() -> bool) -> Result<usize, AudioError> {
        let Card { coding, channels, ref device, ref pcm, .. } = self.card;
        if !self.is_sounding() {
            pcm.prepare().map_err(describe).map_err(failed(device))?;
        }
        let encode = |sample| {
            std::iter::repeat_n((coding.write)(sample), channels).flat_map(|bytes| bytes.into_iter().take(coding.width))
        };
        let mut left = samples.len();
        for period in samples.chunks(RATE / 50).take_while(|_| !interrupted()) {
            let bytes =
                Vec::from_iter(self.resampler.feed(period.iter().copied().map(to_f32)).into_iter().flat_map(encode));
            let mut rest = &bytes[..];
            while !rest.is_empty() {
                rest = &rest[self.card.transfer(|io| io.writei(rest))?..];
            }
            left -= period.len();
        }
        Ok(left)
    }

    /// Waits until all has been played. Returns the samples that are dropped when `interrupted`.
    pub(crate) fn finish(&mut self, interrupted: impl Fn() -> bool) -> Result<usize, AudioError> {
        // This silence pushes the last of the sound out of the resampler.
        self.queue(&[0; RATE / 20], &interrupted)?;
        while self.card.delay() > RATE / 20 && !interrupted() {
            std::thread::sleep(Duration::from_micros(PERIOD_US.into()));
        }
        let Card { device, pcm, .. } = &self.card;
        let (unplayed, ended) = if interrupted() { (self.card.delay(), pcm.drop()) } else { (0, pcm.drain()) };
        ended.map(|()| unplayed).map_err(describe).map_err(failed(device))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overrun_is_recovered_from_and_an_unplugged_card_is_not() {
        const EPIPE: i32 = 32;
        const ENODEV: i32 = 19;
        let mut microphone = Microphone::open("null", &[None]).unwrap();
        let fail = |errno: i32| microphone.card.transfer(|_| Err(alsa::Error::new("snd_pcm_readi", errno)));
        assert!(matches!((fail(EPIPE), fail(ENODEV)), (Ok(0), Err(AudioError::Card { .. }))));
        assert!(microphone.read().unwrap().is_some());
    }

    #[test]
    fn every_format_has_the_bytes_that_alsa_documents() {
        let minus_half: [&[u8]; 8] = [
            &[0, 0xC0],
            &[0, 0, 0, 0xC0],
            &[0, 0, 0xC0],
            &[0, 0, 0xC0, 0xFF],
            &[0, 0, 0, 0xBF],
            &[0xC0, 0],
            &[0xC0],
            &[0x40],
        ];
        for (coding, bytes) in CODINGS.into_iter().zip(minus_half) {
            assert_eq!(
                (&(coding.write)(-0.5)[..coding.width], (coding.read)(bytes)),
                (bytes, -0.5),
                "{}",
                coding.format
            );
        }
    }
}
