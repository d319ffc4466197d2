//! The board's ears and voice: ALSA in and out, finding utterances, recognising them, and speaking.
//!
//! It learns from the game's crate what can be said and what that means. It knows nothing of D-Bus or the table.

pub mod audio;
mod chimes;
mod config;
mod dictionary;
mod ears;
mod endpoint;
pub mod fusion;
mod language;
mod listener;
pub mod models;
mod moonshine;
mod pronouncing;
mod recogniser;
mod remote;
mod room;
mod signal;
mod sphinx;
mod verdict;
mod voice;
mod whistle;

pub use config::{Headsets, Input, SpeechConfig};
pub use ears::{Ears, Interference};
pub use listener::{Listener, News};
pub use recogniser::ModelError;
pub use remote::Remote;
pub use signal::{Signal, SignalFault};
pub use verdict::Verdict;
pub use voice::{Speaking, Utterance, Voice, VoiceError, synthesise};
pub use whistle::{WhistleDetector, band_around};
