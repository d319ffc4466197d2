//! Listening to one microphone: its sound goes through the endpointer and the ears, and the turns decide when to act.

use std::time::Duration;

use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::words::Expectation;

use crate::endpoint::{Boundary, Endpointer, FRAME, join};
use crate::turns::{Outlook, Reading, Said, Span, Turns, sequel};
use crate::{Ears, Verdict, audio};

#[derive(Default)]
pub struct Stream {
    pub endpointer: Endpointer,
    pub turns: Turns,
    part_frame: Vec<i16>,
    /// How much sound it has had.
    pub now: Duration,
    last_loss: Option<Duration>,
}

impl Stream {
    /// Forgets what has not been acted on.
    pub fn start_over(&mut self) {
        self.endpointer.start_over();
        self.turns.start_over();
    }

    /// What was lost may have been the "knight" of "knight f3", so an utterance around it is not acted on.
    pub fn lose_sound(&mut self) {
        self.last_loss = Some(self.now);
    }

    /// Takes more sound, and returns the verdicts that this makes final.
    pub fn feed(&mut self, ears: &mut Ears, samples: &[i16], expectation: &Expectation) -> Vec<Verdict> {
        let mut samples = [&std::mem::take(&mut self.part_frame), samples].concat();
        self.part_frame = samples.split_off(samples.len() / FRAME * FRAME);
        samples.chunks(FRAME).flat_map(|frame| self.feed_frame(ears, frame, expectation)).collect()
    }

    fn feed_frame(&mut self, ears: &mut Ears, frame: &[i16], expectation: &Expectation) -> Vec<Verdict> {
        self.now += audio::duration(FRAME);
        let boundary = self.endpointer.feed(frame);
        if let Some(span) = self.endpointer.span(self.now) {
            match boundary {
                Some(Boundary::Pause) => self.turns.pause(self.read(ears, span, expectation)),
                Some(Boundary::Overlong) => self.turns.pause(Reading::Fresh(Said {
                    verdict: Verdict::default(),
                    outlook: Outlook::Finished,
                    span,
                })),
                None if self.endpointer.is_sounding() => self.turns.sound(span),
                None => {}
            }
        }
        let was_under_way = !self.turns.is_quiet();
        let verdicts = self.turns.advance(self.now, expectation.pace);
        if was_under_way && self.turns.is_quiet() {
            self.endpointer.start_over();
        }
        verdicts
    }

    fn read(&self, ears: &mut Ears, span: Span, expectation: &Expectation) -> Reading {
        let needs_wake_word = ears.has_wake_word();
        let mut read = |utterance: Vec<i16>, span: Span| {
            let mut verdict = ears.recognise(utterance, self.turns.company(span), expectation);
            let has_a_hole = self.last_loss.is_some_and(|loss| loss >= span.start.saturating_sub(Endpointer::LEAD_IN));
            if has_a_hole && verdict.command() != Some(Command::Stop) {
                verdict.heard = verdict.heard.and(Some(Heard::Unclear));
            }
            Said { outlook: verdict.outlook(expectation), verdict: Verdict { began: span.start, ..verdict }, span }
        };
        let alone = read(self.endpointer.utterance().to_vec(), span);
        let Some(Said { verdict: earlier, span: earlier_span, .. }) = self.turns.before(span) else {
            return Reading::Fresh(alone);
        };
        let is_all_talk = earlier.heard.is_none() && !earlier.may_be_a_beginning() && alone.verdict.heard.is_none();
        match join(&earlier.utterance, &alone.verdict.utterance).filter(|_| needs_wake_word || !is_all_talk) {
            Some(both) => sequel::choose(earlier, alone, read(both, Span { start: earlier_span.start, ..span })),
            None => Reading::Fresh(alone),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SpeechConfig;
    use crate::audio::RATE;
    use crate::voice::espeak;

    #[test]
    fn a_move_with_a_hole_in_it_is_not_played_and_the_next_one_is() {
        let mut ears = Ears::load(&SpeechConfig::default()).unwrap();
        let (mut stream, expectation) = (Stream::default(), Expectation::default());
        let mut hear = |stream: &mut Stream, sound: &[i16]| {
            let verdicts = stream.feed(&mut ears, sound, &expectation);
            Vec::from_iter(verdicts.iter().map(|verdict| verdict.label(&expectation.position)))
        };
        let rest = [espeak::say("foxtrot three", "en-us", 150).unwrap(), vec![0; 4 * RATE]].concat();
        hear(&mut stream, &[0; RATE]);
        stream.lose_sound();
        assert_eq!(hear(&mut stream, &rest), ["again"]);
        assert_eq!(hear(&mut stream, &rest), ["f2f3"]);
    }
}
