//! Hearing a recording as if it had been played into the microphone.

use std::time::Duration;

use cyberchess_game::command::Command;
use cyberchess_game::words::Expectation;

use crate::echo::Canceller;
use crate::endpoint::{Boundary, Endpointer, FRAME};
use crate::fusion::Evidence;
use crate::stop::StopWindow;
use crate::stream::Stream;
use crate::turns::{self, SAME_UTTERANCE, Span};
use crate::{Ears, Verdict, WhistleDetector, audio};

/// The silence that follows a clip, after which its last utterance is over.
pub const CLOSING_SILENCE: Duration = SAME_UTTERANCE;
/// One clip is taken to come so long after another: in time to repeat it, and too late to be the same conversation.
const BETWEEN_CLIPS: Duration = Duration::from_secs(9);
/// In decibels. Talk that is this much fainter than an answer is someone else's.
const APART: f32 = 8.0;

/// A microphone that gets recordings. It remembers what it has ignored, in case that is said again.
#[derive(Default)]
pub struct Clips(Stream);

fn frames_of(clip: &[i16]) -> impl Iterator<Item = &[i16]> {
    let closing = CLOSING_SILENCE.div_duration_f32(audio::duration(FRAME)) as usize;
    clip.chunks_exact(FRAME).chain(std::iter::repeat_n(&[0; FRAME][..], closing + 5))
}

impl Clips {
    /// The verdict on a whistle in the clip, or else on the first utterance that is meant for the board.
    pub fn hear(&mut self, ears: &mut Ears, clip: &[i16], expectation: &Expectation) -> Verdict {
        if !WhistleDetector::default().feed(clip, expectation.whistle).is_empty() {
            return Verdict::whistle();
        }
        ears.attend_to(expectation);
        let Self(stream) = self;
        stream.turns.finish();
        stream.endpointer = Endpointer::for_clip(clip);
        stream.now += BETWEEN_CLIPS;
        let is_idle_answer =
            |verdict: &Verdict| verdict.command().is_some_and(|said| said.is_answer() && !expectation.allows(said));
        let (mut stop, mut passed) = (StopWindow::default(), Vec::new());
        for frame in frames_of(clip) {
            if expectation.awaits_a_stop() && stop.feed(frame, audio::RATE, |window| ears.spots_stop(window)) {
                return Verdict::on_words("stop", expectation);
            }
            for verdict in stream.feed(ears, frame, expectation) {
                if verdict.heard.is_some() && !is_idle_answer(&verdict) {
                    return verdict;
                }
                passed.push(verdict);
            }
        }
        match stream.turns.finish() {
            Some(verdict) if !is_idle_answer(&verdict) => verdict,
            last => answer_or_talk(passed.into_iter().chain(last).collect()),
        }
    }

    /// As [`Self::hear`], while the board's speaker plays `played` from the same instant.
    pub fn hear_over(&mut self, ears: &mut Ears, clip: &[i16], played: &[i16], expectation: &Expectation) -> Verdict {
        let expectation = Expectation { reciting: true, ..expectation.clone() };
        self.hear(ears, &Canceller::clean_clip(clip, played), &expectation)
    }
}

/// A "yes" to no question stands if it is all that was said near by. Among other words it is part of a conversation.
fn answer_or_talk(mut verdicts: Vec<Verdict>) -> Verdict {
    let level = |verdict: &Verdict| verdict.signal().loudness();
    verdicts.sort_by(|a, b| level(a).total_cmp(&level(b)));
    let loudest = verdicts.pop().unwrap_or_default();
    let is_alone = |other: &Verdict| {
        other.command().is_some_and(Command::is_answer) && other.heard == loudest.heard
            || (!other.utterance.is_empty() && level(other) < level(&loudest) - APART)
    };
    if verdicts.iter().all(is_alone) { loudest } else { Verdict { heard: None, ..loudest } }
}

/// What the recognisers make of a clip's loudest utterance, or of all of them, for fitting their weights.
pub fn examine(ears: &mut Ears, clip: &[i16], only_loudest: bool, expectation: &Expectation) -> Vec<Evidence> {
    let (mut endpointer, mut now) = (Endpointer::for_clip(clip), Duration::ZERO);
    let (mut utterances, mut latest): (Vec<(Span, Vec<i16>)>, _) = (Vec::new(), None);
    for frame in frames_of(clip) {
        now += audio::duration(FRAME);
        let boundary = endpointer.feed(frame);
        let Some(span) = endpointer.span(now) else { continue };
        match boundary {
            Some(Boundary::Pause) => latest = Some((span, endpointer.utterance().to_vec())),
            Some(Boundary::Overlong) => latest = Some((span, Vec::new())),
            None => {}
        }
        if now >= span.end + SAME_UTTERANCE || boundary == Some(Boundary::Overlong) {
            utterances.extend(latest.take());
            endpointer.start_over();
        }
    }
    let loudest = utterances.iter().map(|(span, _)| span.level).fold(f32::MIN, f32::max);
    let wanted = utterances.iter().enumerate().filter(|(_, (span, _))| !only_loudest || span.level == loudest);
    let examine = |(place, (span, sound)): (usize, &(Span, Vec<i16>))| {
        let company = turns::company(utterances[..place].iter().map(|(span, _)| *span), *span);
        ears.examine(sound, company, expectation)
    };
    wanted.filter(|(_, (_, sound))| !sound.is_empty()).map(examine).collect()
}

#[cfg(test)]
mod tests {
    use cyberchess_game::command::Whose;
    use cyberchess_game::io::Heard;
    use cyberchess_game::settings::Name;
    use shakmaty::Color;

    use super::*;
    use crate::SpeechConfig;
    use crate::audio::RATE;
    use crate::voice::espeak;

    fn hear(ears: &mut Ears, text: &str, names: &[&str]) -> Option<Heard> {
        let names = names.iter().map(|name| Name::new(name).unwrap()).collect();
        let clip = [vec![0; RATE / 3], espeak::say(text, "en-us", 150).unwrap()].concat();
        Clips::default().hear(ears, &clip, &Expectation { names, ..Expectation::default() }).heard
    }

    #[test]
    fn a_player_is_heard_by_the_known_name_from_when_it_is_known() {
        let mut ears = Ears::load(&SpeechConfig::default()).unwrap();
        let seated = |name| Some(Heard::sure(Command::Name(Whose::Side(Color::Black), Name::new(name).unwrap())));
        assert_ne!(hear(&mut ears, "McAllister plays black", &["Sam"]), seated("MCALLISTER"));
        assert_eq!(hear(&mut ears, "McAllister plays black", &["Sam", "MCALLISTER"]), seated("MCALLISTER"));
        assert_eq!(hear(&mut ears, "Kim plays black", &["Sam", "Kym"]), seated("Kym"));
    }

    #[test]
    fn a_call_gets_an_answer_and_a_stop_that_is_meant_for_someone_else_gets_none() {
        let mut ears = Ears::load(&SpeechConfig::default()).unwrap();
        assert!(hear(&mut ears, "hey board, what is the weather like", &[]).is_some());
        assert_eq!(hear(&mut ears, "stop kicking the table", &[]), None);
    }

    #[test]
    fn names_are_spelt_and_asked_after_and_talk_makes_no_player() {
        let mut ears = Ears::load(&SpeechConfig::default()).unwrap();
        for line in ["my name is spelt juliet oscar", "my score against Kim", "white resigns", "cancel"] {
            assert_eq!(
                hear(&mut ears, line, &["Sam", "Kim"]),
                Verdict::on_words(line, &Expectation::default()).heard,
                "{line}"
            );
        }
        for line in ["this is great", "this is hard", "this is check"] {
            let heard = hear(&mut ears, line, &["Sam", "Kim"]);
            assert!(!matches!(heard.as_ref().and_then(Heard::command), Some(Command::Name(..))), "{line}: {heard:?}");
        }
    }
}
