//! The board's ears and voice: ALSA in and out, finding utterances, recognising them, and speaking.
//!
//! It learns from the game's crate what can be said and what that means. It knows nothing of D-Bus or the table.

pub mod audio;
mod chimes;
pub mod clips;
mod config;
mod dictionary;
mod ears;
mod echo;
mod endpoint;
mod floor;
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
mod stop;
mod stream;
mod turns;
mod verdict;
mod voice;
mod whistle;

pub use config::{Headsets, Input, SpeechConfig};
pub use ears::Ears;
pub use floor::Floor;
pub use listener::{Listener, News};
pub use recogniser::ModelError;
pub use remote::{Interference, Remote};
pub use signal::{Signal, SignalFault};
pub use verdict::Verdict;
pub use voice::{Synthesiser, Utterance, Voice, VoiceError};
pub use whistle::{WhistleDetector, band_around};
