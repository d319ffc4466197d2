use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::rules::{MoveRequest, Resolution};
use cyberchess_game::words::listening::wider_patterns;
use cyberchess_game::words::{Expectation, Pattern};

use crate::audio::RATE;
use crate::dictionary::CMUDICT;
use crate::endpoint::{self, Boundary, Endpointer, FRAME};
use crate::fusion::{Accents, CALIBRATION, Evidence};
use crate::language::Language;
use crate::moonshine::Moonshine;
use crate::recogniser::{Recogniser, after_wake_word};
use crate::sphinx::Sphinx;
use crate::{ModelError, Signal, SpeechConfig, Verdict, WhistleDetector, models};

/// While the gantry moves, the last so many samples are searched for "stop", every so many samples.
const STOP_WINDOW: usize = RATE;
const STOP_STRIDE: usize = RATE / 5;

/// Turns sound into verdicts. Live play and recorded clips both go through here.
pub struct Ears {
    sphinx: Sphinx,
    moonshine: Result<Moonshine, ModelError>,
    wake_word: Option<&'static str>,
    /// Only live play teaches these, so that a clip's verdict does not depend on the clips before it.
    pub(crate) accents: Accents,
}

/// What else is in the sound, as far as the board knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interference {
    /// Nothing.
    #[default]
    None,
    /// Its own voice, through which only "stop" is listened for.
    OwnVoice,
    /// Its own voice, saying "stop" among other things.
    OwnStop,
}

/// The state of listening to one microphone.
#[derive(Default)]
pub struct Stream {
    pub endpointer: Endpointer,
    part_frame: Vec<i16>,
    /// The verdict at the last pause, which stands unless the speaker goes on.
    provisional: Verdict,
    stop_window: Vec<i16>,
    /// How many frames have come since sound was last lost.
    since_loss: Option<usize>,
}

impl Stream {
    /// Forgets the utterance that was under way.
    pub fn start_over(&mut self) {
        self.endpointer.start_over();
        self.provisional = Verdict::default();
    }

    /// What was lost may have been the "knight" of "knight f3", so an utterance around it is not acted on.
    pub fn lose_sound(&mut self) {
        self.since_loss = Some(0);
    }

    fn has_a_hole(&self) -> bool {
        self.since_loss.is_some_and(|frames| frames <= self.endpointer.frames_of_utterance())
    }
}

fn frames_of(clip: &[i16]) -> impl Iterator<Item = &[i16]> {
    clip.chunks_exact(FRAME).chain(std::iter::repeat_n(&[0; FRAME][..], endpoint::END + 5))
}

impl Ears {
    /// The seconds of silence after which an utterance is over.
    pub const CLOSING_SILENCE: f64 = (endpoint::END * FRAME) as f64 / RATE as f64;

    /// Loads the models. Only PocketSphinx's must be there.
    pub fn load(config: &SpeechConfig) -> Result<Self, ModelError> {
        // Grammars are made of static words, and a process loads its ears once.
        let wake_word =
            config.wake_word.as_ref().map(|word| word.to_lowercase().leak().trim()).filter(|word| !word.is_empty());
        let wider = after_wake_word(wider_patterns(), wake_word);
        let folder = config
            .moonshine_model
            .clone()
            .or_else(models::installed)
            .ok_or_else(|| ModelError("its model is not installed".into()));
        let language = Language::new(wake_word);
        let sphinx = Sphinx::load(&config.sphinx_model, &wider, &language, wake_word)?;
        let cmudict = config.sphinx_model.join(CMUDICT);
        let moonshine = folder
            .and_then(|folder| Moonshine::load(&folder, &wider, language, &sphinx.dictionary, &cmudict, wake_word));
        Ok(Self { sphinx, moonshine, wake_word, accents: Accents::default() })
    }

    /// A sentence on why hearing is worse than it could be, if it is.
    pub fn handicap(&self) -> Option<String> {
        let cause = self.moonshine.as_ref().err()?;
        Some(format!(
            "I am listening without Moonshine, as {cause}, so I will ask more often. \"cess models fetch\" gets it."
        ))
    }

    /// Plays a clip into a microphone of its own. The verdict is that of a whistle in it, or else of the first
    /// utterance that is meant for the board. As in a game, an answer to no question is passed over if more follows.
    pub fn hear_clip(&mut self, clip: &[i16], expectation: &Expectation) -> Verdict {
        if !WhistleDetector::default().feed(clip, expectation.whistle).is_empty() {
            return Verdict::whistle();
        }
        let mut stream = Stream { endpointer: Endpointer::for_clip(clip), ..Stream::default() };
        let mut last = Verdict::default();
        for verdict in frames_of(clip).flat_map(|frame| self.feed(&mut stream, frame, Interference::None, expectation))
        {
            match verdict.heard {
                _ if verdict.command().is_some_and(|said| said.is_answer() && !expectation.allows(said)) => {
                    last = verdict
                }
                Some(_) => return verdict,
                None if last.heard.is_none() => last = verdict,
                None => {}
            }
        }
        last
    }

    /// What the recognisers make of a clip's loudest utterance, for fitting their weights.
    pub fn examine(&mut self, clip: &[i16], expectation: &Expectation) -> Evidence {
        let (mut endpointer, mut utterances) = (Endpointer::for_clip(clip), Vec::new());
        for frame in frames_of(clip) {
            match endpointer.feed(frame) {
                Some(Boundary::Pause) => utterances.push(endpointer.utterance().to_vec()),
                Some(_) => endpointer.start_over(),
                None => {}
            }
        }
        // Of an utterance and its continuation, this takes the later.
        let peak = |utterance: &Vec<i16>| utterance.iter().map(|sample| sample.unsigned_abs()).max();
        let utterance = utterances.into_iter().max_by_key(peak).unwrap_or_else(|| clip.to_vec());
        let expected = after_wake_word(expectation.patterns(), self.wake_word);
        let mut evidence = self.read_phones(&utterance, &expected);
        self.read_further(&mut evidence, &utterance, &expected);
        evidence
    }

    /// Takes more of a stream, and returns the verdicts on the utterances that this completes.
    pub(crate) fn feed(
        &mut self,
        stream: &mut Stream,
        samples: &[i16],
        interference: Interference,
        expectation: &Expectation,
    ) -> Vec<Verdict> {
        // Names are learnt as they change, so that no utterance waits for that.
        if let Ok(moonshine) = &mut self.moonshine {
            moonshine.listen_for(&expectation.names);
        }
        let watching = match interference {
            Interference::None => expectation.moving,
            Interference::OwnVoice => expectation.moving || expectation.reciting,
            Interference::OwnStop => false,
        };
        if self.spots_stop(stream, samples, watching) {
            stream.start_over();
            return vec![Verdict::on_words("stop", expectation)];
        }
        if interference != Interference::None {
            stream.start_over();
            return Vec::new();
        }
        let mut samples = [&std::mem::take(&mut stream.part_frame), samples].concat();
        stream.part_frame = samples.split_off(samples.len() / FRAME * FRAME);
        samples.chunks(FRAME).filter_map(|frame| self.feed_frame(stream, frame, expectation)).collect()
    }

    /// "Stop" cannot wait for a silence, which the motors would not allow anyway.
    fn spots_stop(&mut self, Stream { stop_window, .. }: &mut Stream, samples: &[i16], watching: bool) -> bool {
        let strides_before = stop_window.len() / STOP_STRIDE;
        stop_window.extend(samples);
        let is_due = stop_window.len() / STOP_STRIDE > strides_before.max(1);
        let spotted = watching
            && is_due
            && match &self.moonshine {
                Ok(moonshine) => moonshine.spots_stop(stop_window),
                Err(_) => self.sphinx.spots_stop(stop_window),
            };
        let spent = if spotted || !watching {
            stop_window.len()
        } else {
            STOP_STRIDE * usize::from(stop_window.len() >= STOP_WINDOW)
        };
        stop_window.drain(..spent);
        spotted
    }

    fn feed_frame(&mut self, stream: &mut Stream, frame: &[i16], expectation: &Expectation) -> Option<Verdict> {
        stream.since_loss = stream.since_loss.map(|frames| frames.saturating_add(1));
        match stream.endpointer.feed(frame)? {
            Boundary::Pause => {
                let utterance = stream.endpointer.utterance();
                stream.provisional =
                    Verdict { utterance: utterance.to_vec(), ..self.recognise(utterance, expectation) };
                if stream.has_a_hole() && stream.provisional.heard != Some(Heard::sure(Command::Stop)) {
                    stream.provisional.heard = stream.provisional.heard.take().and(Some(Heard::Unclear));
                }
                if !is_complete(&stream.provisional, expectation) {
                    return None;
                }
            }
            Boundary::Overlong => stream.provisional = Verdict::default(),
            Boundary::End => {}
        }
        let verdict = std::mem::take(&mut stream.provisional);
        stream.start_over();
        Some(verdict)
    }

    fn read_phones(&mut self, utterance: &[i16], expected: &[Pattern]) -> Evidence {
        let moonshine = self.moonshine.as_mut().ok().and_then(|moonshine| moonshine.read(utterance, expected));
        let seconds = utterance.len() as f32 / RATE as f32;
        Evidence { seconds, signal: Signal::of(utterance), moonshine, ..Evidence::default() }
    }

    fn read_further(&mut self, evidence: &mut Evidence, utterance: &[i16], expected: &[Pattern]) {
        evidence.sphinx = self.sphinx.read(utterance, expected);
        if let (Ok(moonshine), Some(readings)) = (&mut self.moonshine, &mut evidence.moonshine) {
            moonshine.transcribe(readings);
        }
    }

    fn recognise(&mut self, utterance: &[i16], expectation: &Expectation) -> Verdict {
        let expected = after_wake_word(expectation.patterns(), self.wake_word);
        let accent = self.accents.of_mover(&expectation.position);
        let mut evidence = self.read_phones(utterance, &expected);
        // The phones were never trained on a wake word.
        let may_settle_early = self.wake_word.is_none() && evidence.moonshine.is_some();
        let early = may_settle_early.then(|| CALIBRATION.decide(&evidence, expectation, accent));
        if let Some(verdict) = early.filter(Verdict::is_beyond_doubt) {
            return verdict;
        }
        self.read_further(&mut evidence, utterance, &expected);
        let was_woken = self.wake_word.is_none_or(|word| take_wake_word(&mut evidence, word));
        let mut verdict = CALIBRATION.decide(&evidence, expectation, accent);
        verdict.heard = verdict.heard.filter(|heard| match heard.command() {
            Some(Command::Stop) => true,
            Some(command) if command.is_answer() && !expectation.answers.is_empty() => true,
            _ => was_woken,
        });
        verdict
    }
}

/// Takes the wake word off every guess, and returns whether the better recogniser's best guess had it.
fn take_wake_word(evidence: &mut Evidence, word: &str) -> bool {
    let reading = evidence.moonshine.as_ref().and_then(|readings| readings.text.as_ref()).unwrap_or(&evidence.sphinx);
    let best = reading.expected.iter().chain(&reading.wider).max_by(|a, b| a.score.total_cmp(&b.score));
    let prefix = format!("{word} ");
    let was_said = best.is_some_and(|guess| guess.words.starts_with(&prefix));
    let take_off = |words: &mut String| *words = words.strip_prefix(&prefix).unwrap_or(words).to_owned();
    let neural =
        evidence.moonshine.iter_mut().flat_map(|readings| readings.text.iter_mut().chain([&mut readings.phones]));
    for reading in neural.chain([&mut evidence.sphinx]) {
        for guess in reading.expected.iter_mut().chain(&mut reading.wider) {
            take_off(&mut guess.words);
        }
    }
    let sentences =
        evidence.moonshine.iter_mut().flat_map(|readings| readings.sentences.iter_mut().chain(&mut readings.retold));
    sentences.for_each(|sentence| take_off(&mut sentence.words));
    was_said
}

/// Whether to act at the first pause. Anything doubtful waits, as it may be the first half of a move.
fn is_complete(verdict: &Verdict, expectation: &Expectation) -> bool {
    match verdict.command() {
        Some(
            Command::Move(MoveRequest::Castle(None)) | Command::Piece(_) | Command::Number(_, None) | Command::Save(_),
        ) => false,
        // More letters may follow, or "against Kim".
        Some(Command::Name(..) | Command::Games(..)) => false,
        Some(Command::Move(request)) => {
            verdict.is_beyond_doubt() && matches!(request.resolve(&expectation.position), Resolution::Legal(_))
        }
        Some(_) => true,
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use cyberchess_game::command::Whose;
    use cyberchess_game::settings::Name;
    use shakmaty::Color;

    use super::*;
    use crate::synthesise;

    #[test]
    fn a_move_with_a_hole_in_it_is_not_played_and_the_next_one_is() {
        let mut ears = Ears::load(&SpeechConfig::default()).unwrap();
        let (mut stream, expectation) = (Stream::default(), Expectation::default());
        let mut hear = |stream: &mut Stream, sound: &[i16]| {
            let verdicts = ears.feed(stream, sound, Interference::None, &expectation);
            Vec::from_iter(verdicts.iter().map(|verdict| verdict.label(&expectation.position)))
        };
        let rest = [synthesise("foxtrot three", "en-us", 150).unwrap(), vec![0; 2 * RATE]].concat();
        hear(&mut stream, &[0; RATE]);
        stream.lose_sound();
        assert_eq!(hear(&mut stream, &rest), ["again"]);
        assert_eq!(hear(&mut stream, &rest), ["f2f3"]);
    }

    fn hear(ears: &mut Ears, text: &str, names: &[&str]) -> Option<Heard> {
        let names = names.iter().map(|name| Name::new(name).unwrap()).collect();
        let clip = [vec![0; RATE / 3], synthesise(text, "en-us", 150).unwrap()].concat();
        ears.hear_clip(&clip, &Expectation { names, ..Expectation::default() }).heard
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
