//! Speaks lines one after another, with espeak-ng.

use std::collections::VecDeque;
use std::io::{Cursor, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};

use cyberchess_game::session::{Importance, Line};

use crate::SpeechConfig;
use crate::audio::{self, AudioError, Speaker};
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

/// What the board's voice is doing.
#[derive(Clone, Default)]
pub struct Speaking(Arc<Activity>);

#[derive(Default)]
struct Activity {
    /// The batches of lines that are not yet through.
    pending: AtomicUsize,
    says_stop: AtomicBool,
    interrupted: AtomicBool,
}

impl Speaking {
    /// Whether it is sounding, or about to.
    pub fn now(&self) -> bool {
        self.0.pending.load(Ordering::Relaxed) > 0
    }

    pub(crate) fn interference(&self) -> Interference {
        match (self.now(), self.0.says_stop.load(Ordering::Relaxed)) {
            (false, _) => Interference::None,
            (true, false) => Interference::OwnVoice,
            (true, true) => Interference::OwnStop,
        }
    }
}

/// The sound of `text` in one of espeak-ng's voices.
pub fn synthesise(text: &str, voice: &str) -> Result<Vec<i16>, VoiceError> {
    let run = || {
        let mut espeak = Command::new("espeak-ng");
        espeak.args(["--stdin", "--stdout", "-b", "1", "-v", voice]);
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
    batches: Sender<Vec<Line>>,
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

    /// Cuts the present line short.
    pub fn interrupt(&self) {
        self.speaking.0.interrupted.store(true, Ordering::Relaxed);
    }

    /// Queues the lines that one event led to.
    pub fn say(&self, lines: Vec<Line>) {
        self.speaking.0.pending.fetch_add(1, Ordering::Relaxed);
        let _ = self.batches.send(lines);
    }
}

fn speak_all(
    config: &SpeechConfig,
    activity: &Activity,
    first: Vec<Line>,
    mut more: impl FnMut() -> Option<Vec<Line>>,
) -> Result<(), VoiceError> {
    // Opened afresh each time, so that a speaker can be plugged in later, and others can use it meanwhile.
    let mut speaker = Speaker::open(&config.speaker)?;
    let mut queue = VecDeque::from(first);
    while let Some(line) = queue.pop_front() {
        activity.interrupted.store(false, Ordering::Relaxed);
        activity.says_stop.store(line.text.to_lowercase().contains("stop"), Ordering::Relaxed);
        speaker.play(&synthesise(&line.text, &config.voice)?, || activity.interrupted.load(Ordering::Relaxed))?;
        while let Some(newer) = more() {
            queue.retain(|waiting| waiting.importance == Importance::Essential);
            queue.extend(newer);
        }
    }
    Ok(())
}
