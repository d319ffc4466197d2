//! Microphones that are elsewhere, such as in a browser, and whose sound comes in pieces.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use cyberchess_game::io::Origin;
use cyberchess_game::words::Expectation;
use shakmaty::Color;

use crate::audio::{RATE, Resampler, to_f32, to_i16};
use crate::room::Room;
use crate::{Ears, Verdict};

/// Each costs a recogniser's time.
const MOST_MICROPHONES: usize = 4;
/// One that has sent nothing for so long has been switched off.
const GONE: Duration = Duration::from_secs(2);

/// What a speaker beside such a microphone is playing. Its echo cannot be cancelled here, as its timing is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interference {
    /// Nothing.
    #[default]
    None,
    /// The board's voice, through which only "stop" is listened for.
    OwnVoice,
    /// The board's voice, saying "stop" among other things.
    OwnStop,
}

impl Interference {
    pub(crate) fn of(line: Option<String>) -> Self {
        line.map_or(
            Self::None,
            |line| if line.to_lowercase().contains("stop") { Self::OwnStop } else { Self::OwnVoice },
        )
    }
}

/// A piece of such a microphone's sound.
pub struct Remote {
    /// What tells it from the others.
    pub microphone: String,
    /// The player whose headset it is, if anyone's.
    pub wearer: Option<Color>,
    /// Whom its words count as coming from.
    pub origin: Origin,
    /// What a speaker beside it is playing.
    pub interference: Interference,
    /// Samples a second.
    pub rate: usize,
    /// The sound.
    pub samples: Vec<i16>,
}

struct Microphone {
    wearer: Option<Color>,
    rate: usize,
    resampler: Resampler,
    last_heard: Instant,
    /// Where it is alone, unless it is a headset.
    room: Room,
}

/// All of them. Two headsets share a room, so that the nearer one tells who has spoken.
#[derive(Default)]
pub struct Remotes {
    microphones: HashMap<String, Microphone>,
    headsets: Room,
}

impl Remotes {
    pub fn player_has_the_floor(&self) -> bool {
        let mut live = self.microphones.values().filter(|microphone| microphone.last_heard.elapsed() < GONE);
        live.any(|it| if it.wearer.is_some() { &self.headsets } else { &it.room }.player_has_the_floor())
    }

    pub fn feed(&mut self, ears: &mut Ears, piece: Remote, expectation: &Expectation, now: Instant) -> Vec<Verdict> {
        let Remote { microphone: name, wearer, interference, rate, samples, .. } = piece;
        let is_outdated = |known: &String, microphone: &mut Microphone| {
            now - microphone.last_heard > GONE
                || (*known == name && (microphone.wearer, microphone.rate) != (wearer, rate))
        };
        for (_, gone) in self.microphones.extract_if(is_outdated) {
            gone.wearer.into_iter().for_each(|side| self.headsets.forget(Some(side)));
        }
        if !self.microphones.contains_key(&name)
            && self.microphones.len() < MOST_MICROPHONES
            && let Ok(resampler) = Resampler::new(rate, RATE)
        {
            let microphone = Microphone { wearer, rate, resampler, last_heard: now, room: Room::default() };
            self.microphones.insert(name.clone(), microphone);
        }
        let Some(microphone) = self.microphones.get_mut(&name) else { return Vec::new() };
        microphone.last_heard = now;
        let samples: Vec<i16> =
            microphone.resampler.feed(samples.into_iter().map(to_f32)).into_iter().map(to_i16).collect();
        let room = if wearer.is_some() { &mut self.headsets } else { &mut microphone.room };
        let whistle = room.begins_whistle(wearer, &samples, expectation.whistle).then(Verdict::whistle);
        if interference != Interference::None {
            room.start_over(wearer);
            return Vec::from_iter(whistle);
        }
        whistle.into_iter().chain(room.feed(ears, wearer, &samples, expectation)).collect()
    }
}

/// Several microphones may catch the same words. Only the first to make them out counts.
#[derive(Default)]
pub struct FirstToHear(Option<(Option<String>, Instant)>);

impl FirstToHear {
    /// How far apart two microphones' verdicts on the same words can be.
    const SPREAD: Duration = Duration::from_millis(1_500);

    /// Takes a verdict from that remote microphone, or from the board's own. Returns whether it is news.
    pub fn admits(&mut self, source: Option<&str>, now: Instant) -> bool {
        let is_echo = self.0.as_ref().is_some_and(|(first, at)| first.as_deref() != source && now - *at < Self::SPREAD);
        if !is_echo {
            self.0 = Some((source.map(String::from), now));
        }
        !is_echo
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SpeechConfig;
    use crate::voice::espeak;

    #[test]
    fn of_two_phones_the_nearer_hears_a_move_and_neither_obeys_its_own_speaker() {
        let (mut ears, expectation) = (Ears::load(&SpeechConfig::default()).unwrap(), Expectation::default());
        let sound =
            [vec![0; RATE], espeak::say("knight foxtrot three", "en-us", 150).unwrap(), vec![0; 2 * RATE]].concat();
        let mut hear = |interference| {
            let (mut remotes, mut heard, now) = (Remotes::default(), Vec::new(), Instant::now());
            for (piece, (side, damping)) in
                itertools::iproduct!(sound.chunks(RATE / 10), [(Color::Black, 8), (Color::White, 1)])
            {
                let samples = piece.iter().map(|sample| sample / damping).collect();
                let piece = Remote {
                    microphone: side.to_string(),
                    wearer: Some(side),
                    origin: Origin::default(),
                    interference,
                    rate: RATE,
                    samples,
                };
                let verdicts = remotes.feed(&mut ears, piece, &expectation, now);
                heard.extend(verdicts.iter().map(|verdict| format!("{side} {}", verdict.label(&expectation.position))));
            }
            heard
        };
        assert_eq!(hear(Interference::None), ["white g1f3"]);
        assert!(hear(Interference::OwnVoice).is_empty());
    }

    #[test]
    fn words_that_reach_two_microphones_count_once() {
        let (mut first, start) = (FirstToHear::default(), Instant::now());
        let heard = [(None, 0), (Some("phone"), 400), (None, 900), (Some("phone"), 3_000)];
        let admitted = heard.map(|(source, millis)| first.admits(source, start + Duration::from_millis(millis)));
        assert_eq!(admitted, [true, false, true, true]);
    }
}
