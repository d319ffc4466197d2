use cyberchess_game::rules::{MoveRequest, Resolution};
use cyberchess_game::session::Heard;
use cyberchess_game::words::Command;
use cyberchess_game::words::grammar::Expectation;

use crate::audio::RATE;
use crate::endpoint::{self, Boundary, Endpointer, FRAME};
use crate::recogniser::Recogniser;
use crate::sphinx::Sphinx;
use crate::{ModelError, SpeechConfig, Verdict, judge};

/// Turns sound into verdicts. Live play and recorded clips both go through here.
pub struct Ears {
    recogniser: Box<dyn Recogniser>,
}

/// The state of listening to one microphone.
#[derive(Default)]
pub struct Stream {
    endpointer: Endpointer,
    part_frame: Vec<i16>,
    /// The verdict at the last pause, which stands unless the speaker goes on.
    provisional: Verdict,
}

impl Stream {
    /// Forgets the utterance that was under way.
    pub fn start_over(&mut self) {
        self.endpointer.start_over();
        self.provisional = Verdict::default();
    }
}

impl Ears {
    /// The seconds of silence after which an utterance is over.
    pub const CLOSING_SILENCE: f64 = (endpoint::END * FRAME) as f64 / RATE as f64;

    /// Loads the models.
    pub fn load(config: &SpeechConfig) -> Result<Self, ModelError> {
        Ok(Self { recogniser: Box::new(Sphinx::load(&config.sphinx_model)?) })
    }

    /// Plays a clip into a microphone of its own. The verdict is that of the first utterance meant for the board.
    pub fn hear_clip(&mut self, clip: &[i16], expectation: &Expectation) -> Verdict {
        let mut stream = Stream { endpointer: Endpointer::for_clip(clip), ..Stream::default() };
        let silence = [0; (endpoint::END + 5) * FRAME];
        let mut verdicts = clip
            .chunks(FRAME)
            .chain(silence.chunks(FRAME))
            .flat_map(|frame| self.feed(&mut stream, frame, expectation));
        verdicts.find(|verdict| verdict.heard.is_some()).unwrap_or_default()
    }

    /// Takes more of a stream, and returns the verdicts on the utterances that this completes.
    pub(crate) fn feed(&mut self, stream: &mut Stream, samples: &[i16], expectation: &Expectation) -> Vec<Verdict> {
        let mut samples = [&std::mem::take(&mut stream.part_frame), samples].concat();
        stream.part_frame = samples.split_off(samples.len() / FRAME * FRAME);
        samples.chunks(FRAME).filter_map(|frame| self.feed_frame(stream, frame, expectation)).collect()
    }

    fn feed_frame(&mut self, stream: &mut Stream, frame: &[i16], expectation: &Expectation) -> Option<Verdict> {
        match stream.endpointer.feed(frame)? {
            Boundary::Pause => {
                stream.provisional = self.recognise(stream.endpointer.utterance(), expectation);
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

    fn recognise(&mut self, utterance: &[i16], expectation: &Expectation) -> Verdict {
        let reading = self.recogniser.read(utterance, expectation);
        judge::judge(&reading, utterance.len() as f32 / RATE as f32, &expectation.position)
    }
}

/// Whether to act at the first pause. Anything doubtful waits, as it may be the first half of a move.
fn is_complete(verdict: &Verdict, expectation: &Expectation) -> bool {
    match verdict.heard {
        Some(Heard::Sure(Command::Move(MoveRequest::Castle(None)))) => false,
        Some(Heard::Sure(Command::Move(request))) => {
            matches!(request.resolve(&expectation.position), Resolution::Legal(_))
        }
        Some(Heard::Sure(_)) => true,
        _ => false,
    }
}
