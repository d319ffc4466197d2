//! What is told of the verdicts, which come from several microphones and two threads.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use cyberchess_game::command::Command;
use cyberchess_game::io::Origin;

use super::messages::News;
use crate::remote::FirstToHear;
use crate::{SignalFault, Verdict};

/// One spoilt utterance may be a slammed door or a shout. So many are the room.
const FAULTS_TO_TELL: usize = 2;
/// One "stop" is both spotted and read as an utterance, up to so far apart.
const SAME_STOP: Duration = Duration::from_secs(2);

/// Keeps anything from being told twice.
#[derive(Default)]
pub struct Teller {
    last_stop: Option<Instant>,
    first: FirstToHear,
    /// How many utterances for the board each fault has spoilt.
    faults: HashMap<SignalFault, usize>,
}

impl Teller {
    /// The gantry has begun to move, or the board to read, so the next "stop" is a new one.
    pub fn await_a_stop(&mut self) {
        self.last_stop = None;
    }

    /// What is to be told of a verdict from that remote microphone, or from the board's own.
    pub fn news(
        &mut self,
        source: Option<&str>,
        origin: Origin,
        verdict: Verdict,
    ) -> impl Iterator<Item = News> + use<> {
        let fault = self.new_fault(&verdict).map(News::HardToHear);
        let now = Instant::now();
        let is_news = match verdict.command() {
            Some(Command::Stop) => self.last_stop.replace(now).is_none_or(|last| now - last > SAME_STOP),
            _ => verdict.heard.is_none() || self.first.admits(source, now),
        };
        is_news.then_some(News::Heard(origin, Box::new(verdict))).into_iter().chain(fault)
    }

    fn new_fault(&mut self, verdict: &Verdict) -> Option<SignalFault> {
        let is_for_the_board = verdict.heard.is_some() && !verdict.utterance.is_empty();
        let fault = verdict.signal().fault().filter(|_| is_for_the_board)?;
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
