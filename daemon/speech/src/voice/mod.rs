//! Speaks lines one after another, and plays the chimes between them.

pub mod espeak;
mod piper;
mod synthesiser;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cyberchess_game::io::{Chime, Line};
use cyberchess_game::message::Importance;
use cyberchess_game::settings::Delivery;
pub use synthesiser::{NEURAL, Synthesiser};

use crate::Floor;
use crate::audio::{AudioError, Speaker};

/// A player is not waited for longer than this, lest the board be silenced.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The board cannot speak.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum VoiceError {
    #[error("espeak-ng failed: {0}. Check speech.voice, and that espeak-ng is installed")]
    Espeak(String),
    #[error("the neural voice failed: {0}")]
    Neural(String),
    #[error(transparent)]
    Audio(#[from] AudioError),
}

/// Something for the speaker.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Utterance {
    Line(Line),
    Chime(Chime),
}

impl Utterance {
    fn importance(&self) -> Importance {
        if let Self::Line(line) = self { line.importance } else { Importance::Reply }
    }
}

/// All that one event led to.
type Batch = (Vec<Utterance>, Delivery);

/// What the thread that speaks shares with its handle.
struct Mouth {
    synthesiser: Arc<Synthesiser>,
    floor: Floor,
    is_essential: AtomicBool,
    interrupted: AtomicBool,
}

/// The handle on the thread that speaks.
pub struct Voice {
    batches: Sender<Batch>,
    mouth: Arc<Mouth>,
}

impl Voice {
    /// Speaks through that ALSA device. `tell` learns each time that the voice falls silent, and why if it failed.
    pub fn start(
        device: &str,
        synthesiser: Arc<Synthesiser>,
        floor: Floor,
        tell: impl Fn(Result<(), VoiceError>) + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Mouth { synthesiser, floor, is_essential: false.into(), interrupted: false.into() });
        let (device, mouth, (batches, inbox)) = (device.to_owned(), shared.clone(), mpsc::channel());
        thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let mut taken = 1;
                let outcome = mouth.speak_all(&device, first, || inbox.try_recv().ok().inspect(|_| taken += 1));
                mouth.floor.state().pending -= taken;
                tell(outcome);
            }
        });
        Self { batches, mouth: shared }
    }

    /// Cuts the present line short, and drops those that wait, unless they are essential.
    pub fn interrupt(&self) {
        self.mouth.interrupted.store(true, Ordering::Relaxed);
    }

    /// As [`Self::interrupt`], unless that would cut a move short.
    pub fn give_way(&self) {
        if !self.mouth.is_essential.load(Ordering::Relaxed) {
            self.interrupt();
        }
    }

    /// Queues all that one event led to. The countdown cuts in.
    pub fn say(&self, utterances: Vec<Utterance>, delivery: Delivery) {
        if utterances.iter().any(|utterance| utterance.importance() == Importance::Urgent) {
            self.give_way();
        }
        self.mouth.floor.state().pending += 1;
        let _ = self.batches.send((utterances, delivery));
    }
}

impl Mouth {
    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    fn speak_all(
        &self,
        device: &str,
        (first, mut delivery): Batch,
        mut more: impl FnMut() -> Option<Batch>,
    ) -> Result<(), VoiceError> {
        // Opened afresh each time, so that a speaker can be plugged in later, and others can use it meanwhile.
        let mut speaker = Speaker::open(device)?;
        let mut queue = VecDeque::from(first);
        while let Some(next) = queue.pop_front() {
            self.interrupted.store(false, Ordering::Relaxed);
            self.is_essential.store(next.importance() == Importance::Essential, Ordering::Relaxed);
            if let Utterance::Line(line) = &next {
                self.floor.state().line.clone_from(&line.text);
            }
            self.speak(&mut speaker, &next, delivery)?;
            if self.is_interrupted() {
                enqueue(&mut queue, Vec::new());
            }
            while let Some((newer, latest)) = more() {
                enqueue(&mut queue, newer);
                delivery = latest;
            }
        }
        Ok(())
    }

    /// Each phrase is made while the one before it sounds.
    fn speak(&self, speaker: &mut Speaker, utterance: &Utterance, delivery: Delivery) -> Result<(), VoiceError> {
        thread::scope(|scope| {
            let (made, pieces) = mpsc::sync_channel(0);
            scope.spawn(move || {
                self.synthesiser.pieces(utterance, delivery).try_for_each(|piece| made.send(piece).ok())
            });
            // The seconds of a clock cannot wait.
            if utterance.importance() != Importance::Urgent {
                self.let_a_player_finish();
            }
            for piece in pieces.into_iter().take_while(|_| !self.is_interrupted()) {
                let piece = piece?;
                if !speaker.is_sounding() {
                    self.floor.state().begin_stretch(Instant::now());
                }
                self.floor.state().will_play(&piece);
                let unplayed = speaker.queue(&piece, || self.is_interrupted())?;
                self.floor.state().cut_short(unplayed);
                if self.is_interrupted() {
                    break;
                }
            }
            let unplayed = speaker.finish(|| self.is_interrupted())?;
            self.floor.state().cut_short(unplayed);
            Ok(())
        })
    }

    fn let_a_player_finish(&self) {
        let start = Instant::now();
        while self.floor.is_a_players() && !self.is_interrupted() && start.elapsed() < LONGEST_WAIT {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// What still waits has gone stale, unless it is essential.
fn enqueue(queue: &mut VecDeque<Utterance>, newer: Vec<Utterance>) {
    queue.retain(|waiting| waiting.importance() == Importance::Essential);
    for utterance in newer {
        match utterance.importance() {
            Importance::Urgent => queue.push_front(utterance),
            _ => queue.push_back(utterance),
        }
    }
}

#[cfg(test)]
mod tests {
    use Importance::{Essential, Reply, Urgent};

    use super::*;

    #[test]
    fn stale_lines_are_dropped_moves_never_and_the_countdown_goes_first() {
        let line = |text: &str, importance| Utterance::Line(Line { text: text.into(), importance });
        let mut queue = VecDeque::from([line("help", Reply), line("e4", Essential)]);
        enqueue(&mut queue, vec![line("e5", Essential), line("5", Urgent)]);
        enqueue(&mut queue, vec![line("4", Urgent), line("draw?", Reply)]);
        assert_eq!(queue, [line("4", Urgent), line("e4", Essential), line("e5", Essential), line("draw?", Reply)]);
    }
}
