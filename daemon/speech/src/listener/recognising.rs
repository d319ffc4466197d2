//! The thread that turns the sound of every microphone into verdicts.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;

use cyberchess_game::io::Source;

use super::Shared;
use super::messages::{News, Sound};
use super::stopping::{self, Watched};
use crate::clips::Clips;
use crate::remote::Remotes;
use crate::room::Room;
use crate::{Ears, SpeechConfig, Verdict};

pub fn recognise(
    config: &SpeechConfig,
    shared: &Arc<Shared>,
    sounds: &Receiver<Sound>,
    watched: Receiver<Option<Watched>>,
    tell: impl Fn(News) + Clone + Send + 'static,
) {
    // Loaded at the first sound, so that a game by keys never pays for the models.
    let mut ears = LazyCell::new(|| {
        let ears = load(config, &tell)?;
        let (spotter, model, shared, tell) =
            (ears.spotter(), config.sphinx_model.clone(), shared.clone(), tell.clone());
        thread::spawn(move || stopping::listen(spotter, &model, &shared, &watched, tell));
        Ok::<_, String>(ears)
    });
    let (mut room, mut remotes, mut clips) = (Room::default(), Remotes::default(), Clips::default());
    for sound in sounds {
        let expectation = shared.expectation();
        match sound {
            Sound::Gap(wearer) => room.forget(wearer),
            Sound::Overrun(wearer) => room.lose_sound(wearer),
            Sound::Live(wearer, samples) => {
                let origin = wearer.map_or(Source::Room, Source::worn).into();
                if room.begins_whistle(wearer, &samples, expectation.whistle) {
                    shared.news(None, origin, Verdict::whistle()).for_each(&tell);
                }
                let Ok(ears) = ears.as_mut() else { continue };
                ears.attend_to(&expectation);
                let verdicts = room.feed(ears, wearer, &samples, &expectation);
                shared.floor.give_to_a_player(room.player_has_the_floor() || remotes.player_has_the_floor());
                verdicts.into_iter().for_each(|verdict| shared.news(None, origin, verdict).for_each(&tell));
            }
            Sound::Remote(piece, came) => {
                let Ok(ears) = ears.as_mut() else { continue };
                let (source, origin) = (piece.microphone.clone(), piece.origin);
                ears.attend_to(&expectation);
                let verdicts = remotes.feed(ears, piece, &expectation, came);
                shared.floor.give_to_a_player(room.player_has_the_floor() || remotes.player_has_the_floor());
                verdicts.into_iter().for_each(|verdict| shared.news(Some(&source), origin, verdict).for_each(&tell));
            }
            Sound::Clip(clip, answer) => {
                answer(
                    ears.as_mut().map(|ears| clips.hear(ears, &clip, &expectation)).map_err(|reason| reason.clone()),
                );
            }
        }
    }
}

fn load(config: &SpeechConfig, tell: impl Fn(News)) -> Result<Ears, String> {
    let ears = Ears::load(config).map_err(|error| error.to_string());
    let handicap = ears.as_ref().map_or_else(|reason| Some(format!("I cannot hear: {reason}.")), Ears::handicap);
    handicap.into_iter().for_each(|text| tell(News::Handicapped(text)));
    ears
}
