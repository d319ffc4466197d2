//! The thread that listens for "stop", so that it never waits behind the reading of an utterance.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::Receiver;

use cyberchess_game::io::Origin;

use super::Shared;
use super::messages::News;
use crate::Verdict;
use crate::moonshine::Spotter;
use crate::sphinx::Sphinx;
use crate::stop::StopWindow;

/// More than the board's own microphones and the remote ones together.
const MOST_WINDOWS: usize = 8;

/// Whether "stop" is in a sound.
type Spots = Box<dyn FnMut(&[i16]) -> bool>;

/// Sound from a time at which something can be stopped.
pub struct Watched {
    /// What tells its microphone from the others.
    pub microphone: String,
    pub origin: Origin,
    pub rate: usize,
    pub samples: Vec<i16>,
}

/// Without a `spotter`, PocketSphinx's model is used. `None` among the sounds tells that nothing can be stopped any more.
pub fn listen(
    spotter: Option<Spotter>,
    sphinx_model: &Path,
    shared: &Shared,
    sounds: &Receiver<Option<Watched>>,
    tell: impl Fn(News),
) {
    let mut spots: Spots = match spotter {
        Some(spotter) => Box::new(move |sound| spotter.spots_stop(sound)),
        None => match Sphinx::for_stop(sphinx_model) {
            Ok(mut sphinx) => Box::new(move |sound| sphinx.spots_stop(sound)),
            Err(error) => return tell(News::Handicapped(format!("I may miss \"stop\" over the motors: {error}."))),
        },
    };
    let mut windows: HashMap<String, StopWindow> = HashMap::new();
    for sound in sounds {
        let Some(Watched { microphone, origin, rate, samples }) = sound.filter(|_| windows.len() <= MOST_WINDOWS)
        else {
            windows.clear();
            continue;
        };
        if windows.entry(microphone).or_default().feed(&samples, rate, &mut spots) {
            let verdict = Verdict::on_words("stop", &shared.expectation());
            shared.news(None, origin, verdict).for_each(&tell);
        }
    }
}
