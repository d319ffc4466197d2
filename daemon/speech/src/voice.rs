//! Speaks lines one after another, with espeak-ng, and plays the chimes between them.

use std::collections::VecDeque;
use std::io::{Cursor, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cyberchess_game::io::{Chime, Line};
use cyberchess_game::message::Importance;
use cyberchess_game::settings::Delivery;

use crate::SpeechConfig;
use crate::audio::{self, AudioError, Speaker};
use crate::chimes;
use crate::ears::Interference;

/// The board cannot speak.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum VoiceError {
    #[error("espeak-ng failed: {0}. Install espeak-ng, and check speech.voice")]
    Synthesiser(String),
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
    /// How it sounds in one of espeak-ng's voices.
    pub fn sound(&self, voice: &str, Delivery { rate, volume }: Delivery) -> Result<Vec<i16>, VoiceError> {
        let samples = match self {
            Self::Chime(chime) => chimes::sound(*chime),
            Self::Line(line) => synthesise(&line.text, voice, rate)?,
        };
        Ok(samples.into_iter().map(|sample| (f32::from(sample) * f32::from(volume) / 100.0) as i16).collect())
    }

    fn importance(&self) -> Importance {
        if let Self::Line(line) = self { line.importance } else { Importance::Reply }
    }
}

/// All that one event led to.
type Batch = (Vec<Utterance>, Delivery);

/// What the board's voice is doing.
#[derive(Clone, Default)]
pub struct Speaking(Arc<Activity>);

#[derive(Default)]
struct Activity {
    /// The batches of lines that are not yet through.
    pending: AtomicUsize,
    /// The line that is sounding, or that sounded last.
    line: Mutex<String>,
    is_essential: AtomicBool,
    interrupted: AtomicBool,
}

impl Activity {
    fn line(&self) -> MutexGuard<'_, String> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Speaking {
    /// The line that is sounding.
    pub fn line(&self) -> Option<String> {
        self.now().then(|| self.0.line().clone())
    }

    /// Whether it is sounding, or about to.
    pub fn now(&self) -> bool {
        self.0.pending.load(Ordering::Relaxed) > 0
    }

    pub(crate) fn interference(&self) -> Interference {
        match (self.now(), self.0.line().to_lowercase().contains("stop")) {
            (false, _) => Interference::None,
            (true, false) => Interference::OwnVoice,
            (true, true) => Interference::OwnStop,
        }
    }
}

/// The sound of `text` in one of espeak-ng's voices, at `rate` words a minute.
pub fn synthesise(text: &str, voice: &str, rate: u16) -> Result<Vec<i16>, VoiceError> {
    let run = || {
        let mut espeak = Command::new("espeak-ng");
        espeak.args(["--stdin", "--stdout", "-b", "1", "-v", voice, "-s", &rate.to_string()]);
        let mut child = espeak.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // Brackets would be read as phoneme codes.
        let text: String = text.chars().filter(|letter| !matches!(letter, '[' | ']')).take(4_000).collect();
        child.stdin.take().map(|mut stdin| stdin.write_all(text.as_bytes()));
        child.wait_with_output()
    };
    let output = run().map_err(|error| VoiceError::Synthesiser(error.to_string()))?;
    if !output.status.success() {
        return Err(VoiceError::Synthesiser(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    audio::decode(Box::new(Cursor::new(output.stdout))).map_err(VoiceError::Synthesiser)
}

/// The handle on the thread that speaks.
pub struct Voice {
    batches: Sender<Batch>,
    speaking: Speaking,
}

impl Voice {
    /// `tell` learns each time that the voice falls silent, and why if it failed.
    pub fn start(
        config: &SpeechConfig,
        speaking: Speaking,
        tell: impl Fn(Result<(), VoiceError>) + Send + 'static,
    ) -> Self {
        let (config, activity, (batches, inbox)) = (config.clone(), speaking.0.clone(), mpsc::channel());
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let mut taken = 1;
                let outcome = speak_all(&config, &activity, first, || inbox.try_recv().ok().inspect(|_| taken += 1));
                activity.pending.fetch_sub(taken, Ordering::Relaxed);
                tell(outcome);
            }
        });
        Self { batches, speaking }
    }

    /// Cuts the present line short, and drops those that wait, unless they are essential.
    pub fn interrupt(&self) {
        self.speaking.0.interrupted.store(true, Ordering::Relaxed);
    }

    /// Queues all that one event led to. The countdown cuts in, unless that would cut a move short.
    pub fn say(&self, utterances: Vec<Utterance>, delivery: Delivery) {
        let activity = &self.speaking.0;
        let is_urgent = utterances.iter().any(|utterance| utterance.importance() == Importance::Urgent);
        if is_urgent && !activity.is_essential.load(Ordering::Relaxed) {
            self.interrupt();
        }
        activity.pending.fetch_add(1, Ordering::Relaxed);
        let _ = self.batches.send((utterances, delivery));
    }
}

fn speak_all(
    config: &SpeechConfig,
    activity: &Activity,
    (first, mut delivery): Batch,
    mut more: impl FnMut() -> Option<Batch>,
) -> Result<(), VoiceError> {
    // Opened afresh each time, so that a speaker can be plugged in later, and others can use it meanwhile.
    let mut speaker = Speaker::open(&config.speaker)?;
    let mut queue = VecDeque::from(first);
    while let Some(next) = queue.pop_front() {
        activity.interrupted.store(false, Ordering::Relaxed);
        activity.is_essential.store(next.importance() == Importance::Essential, Ordering::Relaxed);
        if let Utterance::Line(line) = &next {
            activity.line().clone_from(&line.text);
        }
        let samples = next.sound(&config.voice, delivery)?;
        speaker.play(&samples, || activity.interrupted.load(Ordering::Relaxed))?;
        if activity.interrupted.load(Ordering::Relaxed) {
            enqueue(&mut queue, Vec::new());
        }
        while let Some((newer, latest)) = more() {
            enqueue(&mut queue, newer);
            delivery = latest;
        }
    }
    Ok(())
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
