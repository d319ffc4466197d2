//! The thread that turns the sound of every microphone into verdicts.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use cyberchess_game::command::Command;
use cyberchess_game::io::{Origin, Source};
use cyberchess_game::words::Expectation;

use super::messages::{News, Sound};
use crate::fusion::Accents;
use crate::remote::{FirstToHear, Remotes};
use crate::room::Room;
use crate::{Ears, Signal, SignalFault, SpeechConfig, Verdict};

/// One spoilt utterance may be a slammed door or a shout. So many are the room.
const FAULTS_TO_TELL: usize = 2;

pub fn recognise(
    config: &SpeechConfig,
    expectation: &Mutex<Expectation>,
    sounds: &Receiver<Sound>,
    tell: impl Fn(News),
) {
    // Loaded at the first sound, so that a game by keys never pays for the models.
    let mut ears = LazyCell::new(|| load(config, &tell));
    let (mut room, mut remotes, mut teller) = (Room::default(), Remotes::default(), Teller::default());
    for sound in sounds {
        let expectation = expectation.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match sound {
            Sound::Gap(wearer) => room.forget(wearer),
            Sound::Overrun(wearer) => room.lose_sound(wearer),
            Sound::Forget => {
                if let Some(Ok(ears)) = LazyCell::get_mut(&mut ears) {
                    ears.accents = Accents::default();
                }
            }
            Sound::Live { wearer, samples, interference } => {
                let origin = wearer.map_or(Source::Room, Source::worn).into();
                if room.begins_whistle(wearer, &samples, expectation.whistle) {
                    teller.news(None, origin, Verdict::whistle()).for_each(&tell);
                }
                let Ok(ears) = ears.as_mut() else { continue };
                let verdicts =
                    learning(ears, &expectation, |ears| room.feed(ears, wearer, &samples, interference, &expectation));
                verdicts.into_iter().for_each(|verdict| teller.news(None, origin, verdict).for_each(&tell));
            }
            Sound::Remote(piece, came) => {
                let Ok(ears) = ears.as_mut() else { continue };
                let (source, origin) = (piece.microphone.clone(), piece.origin);
                let verdicts = learning(ears, &expectation, |ears| remotes.feed(ears, piece, &expectation, came));
                verdicts.into_iter().for_each(|verdict| teller.news(Some(&source), origin, verdict).for_each(&tell));
            }
            Sound::Clip(clip, answer) => {
                answer(ears.as_mut().map(|ears| ears.hear_clip(&clip, &expectation)).map_err(|reason| reason.clone()));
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

/// Listens, and learns from what is heard and then played which letters the players' voices confuse.
fn learning(
    ears: &mut Ears,
    expectation: &Expectation,
    listen: impl FnOnce(&mut Ears) -> Vec<Verdict>,
) -> Vec<Verdict> {
    ears.accents.follow(&expectation.position);
    let verdicts = listen(ears);
    for verdict in &verdicts {
        ears.accents.hear(&expectation.position, &verdict.rivals);
    }
    verdicts
}

/// Keeps anything from being told twice.
#[derive(Default)]
struct Teller {
    first: FirstToHear,
    /// How many utterances for the board each fault has spoilt.
    faults: HashMap<SignalFault, usize>,
}

impl Teller {
    /// What is to be told of a verdict from that remote microphone, or from the board's own.
    fn news(&mut self, source: Option<&str>, origin: Origin, verdict: Verdict) -> impl Iterator<Item = News> {
        let fault = self.new_fault(&verdict).map(News::HardToHear);
        let is_exempt = verdict.heard.is_none() || verdict.command() == Some(Command::Stop);
        let is_news = is_exempt || self.first.admits(source, Instant::now());
        is_news.then_some(News::Heard(origin, Box::new(verdict))).into_iter().chain(fault)
    }

    fn new_fault(&mut self, verdict: &Verdict) -> Option<SignalFault> {
        let is_for_the_board = verdict.heard.is_some() && !verdict.utterance.is_empty();
        let fault = Signal::of(&verdict.utterance).fault().filter(|_| is_for_the_board)?;
        let count = self.faults.entry(fault).or_default();
        *count += 1;
        (*count == FAULTS_TO_TELL).then_some(fault)
    }
}

#[cfg(test)]
mod tests {
    use cyberchess_game::io::Heard;

    use super::*;

    #[test]
    fn a_phone_that_is_overloaded_is_told_of_once() {
        let mut teller = Teller::default();
        let told = [(); 4].map(|()| {
            let utterance = [vec![3; 8_000], [i16::MAX, i16::MIN].repeat(4_000)].concat();
            let shout = Verdict { heard: Some(Heard::sure(Command::Stop)), utterance, ..Verdict::whistle() };
            teller
                .news(Some("phone"), Origin::default(), shout)
                .any(|news| matches!(news, News::HardToHear(SignalFault::Clipping)))
        });
        assert_eq!(told, [false, true, false, false]);
    }
}
