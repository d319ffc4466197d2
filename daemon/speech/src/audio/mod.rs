//! Sound in and out. Inside this crate all of it is mono, 16 bits, at [`RATE`].

mod card;
mod clip;
mod resample;

use std::time::Duration;

pub use card::{Microphone, Speaker};
pub use clip::{decode, read_clip, write_clip};
pub use resample::RATES;
pub(crate) use resample::Resampler;

/// Samples a second.
pub const RATE: usize = 16_000;

/// How long so many samples last.
pub const fn duration(samples: usize) -> Duration {
    Duration::from_nanos(samples as u64 * (1_000_000_000 / RATE as u64))
}

/// Sound cannot be read or played.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum AudioError {
    #[error("cannot read {name} as WAV or FLAC: {cause}")]
    Clip { name: String, cause: String },
    #[error("cannot write {name}: {cause}")]
    Unwritten { name: String, cause: String },
    #[error("cannot use the ALSA device \"{device}\": {cause}")]
    Card { device: String, cause: String },
}

pub(crate) fn to_i16(sample: f32) -> i16 {
    (sample * 32_768.0).round() as i16
}

pub(crate) fn to_f32(sample: i16) -> f32 {
    f32::from(sample) / 32_768.0
}
