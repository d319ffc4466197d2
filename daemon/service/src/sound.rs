//! The game's side of the ears and the voice, either of which may be missing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cyberchess_dbus::Error;
use cyberchess_game::io::Input;
use cyberchess_game::message::Notice;
use cyberchess_game::settings::Delivery;
use cyberchess_speech::{Floor, Listener, News, SignalFault, SpeechConfig, Synthesiser, Utterance, Voice};
use tokio::sync::mpsc::UnboundedSender;

use crate::message::{Message, Reply};

/// A farewell is not waited for longer than this.
const LONGEST_FAREWELL: Duration = Duration::from_secs(5);

pub async fn await_silence(floor: &Floor) {
    let silence = async {
        while floor.is_the_boards() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    let _ = tokio::time::timeout(LONGEST_FAREWELL, silence).await;
}

pub struct Sound {
    pub listener: Listener,
    voice: Option<Voice>,
    synthesiser: Arc<Synthesiser>,
    floor: Floor,
    /// The devices that have worked at some time.
    have_listened: BTreeSet<String>,
    /// Those that do not work now, and why.
    deaf: BTreeMap<String, String>,
    handicap: Option<Notice>,
    mute: Option<String>,
    messages: UnboundedSender<Message>,
}

impl Sound {
    /// With `audio` unset no device is opened, but clips can still be heard.
    pub fn start(config: &SpeechConfig, audio: bool, messages: &UnboundedSender<Message>) -> Self {
        let (floor, synthesiser) = (Floor::default(), Arc::new(Synthesiser::new(config)));
        let (for_ears, for_voice) = (messages.clone(), messages.clone());
        let heard = move |news| drop(for_ears.send(Message::Listener(news)));
        let spoken = move |outcome: Result<(), _>| drop(for_voice.send(Message::Spoken(outcome.err())));
        Self {
            listener: Listener::start(config, audio, floor.clone(), heard),
            voice: audio.then(|| Voice::start(&config.speaker, synthesiser.clone(), floor.clone(), spoken)),
            synthesiser,
            floor,
            have_listened: BTreeSet::new(),
            deaf: BTreeMap::new(),
            handicap: None,
            mute: None,
            messages: messages.clone(),
        }
    }

    pub fn floor(&self) -> Floor {
        self.floor.clone()
    }

    pub fn say(&self, utterances: Vec<Utterance>, delivery: Delivery) {
        if let Some(voice) = self.voice.as_ref().filter(|_| !utterances.is_empty()) {
            voice.say(utterances, delivery);
        }
    }

    /// Makes an utterance's sound for someone else to play.
    pub fn pronounce(&self, utterance: Utterance, delivery: Delivery, reply: Reply<Vec<i16>>) {
        let synthesiser = self.synthesiser.clone();
        let sound =
            move || synthesiser.sound(&utterance, delivery).map_err(|error| Error::Unavailable(error.to_string()));
        tokio::task::spawn_blocking(move || reply.send(sound()));
    }

    /// Runs the command that powers off, once the voice is silent. A failure is announced.
    pub fn power_off(&self, command: Vec<String>) {
        let (floor, messages) = (self.floor(), self.messages.clone());
        tokio::spawn(async move {
            await_silence(&floor).await;
            let Some((program, arguments)) = command.split_first() else { return };
            let status = tokio::process::Command::new(program).args(arguments).status().await;
            let failure = status
                .map_or_else(|error| Some(error.to_string()), |status| (!status.success()).then(|| status.to_string()));
            if let Some(cause) = failure {
                let notice = Notice::CannotPowerOff { program: program.clone(), cause };
                let _ = messages.send(Message::Event(Input::Notice(notice)));
            }
        });
    }

    pub fn interrupt(&self) {
        self.voice.iter().for_each(Voice::interrupt);
    }

    /// Breaks off what is being said, unless that is a move.
    pub fn give_way(&self) {
        self.voice.iter().for_each(Voice::give_way);
    }

    /// Takes note of how hearing fares, and returns what to announce. A microphone that never worked is no news.
    pub fn microphone_changed(&mut self, news: News) -> Option<Notice> {
        match news {
            News::Deaf(device, reason) => {
                tracing::warn!("no microphone: {reason}");
                let is_news = self.have_listened.contains(&device);
                self.deaf.insert(device, reason);
                is_news.then_some(Notice::MicrophoneLost)
            }
            News::Listening(device) => {
                let was_deaf = self.deaf.remove(&device).is_some();
                self.have_listened.insert(device);
                was_deaf.then_some(Notice::MicrophoneBack)
            }
            News::Handicapped(sentence) => Some(self.handicap.insert(Notice::PoorHearing(sentence)).clone()),
            News::HardToHear(SignalFault::Noise) => Some(Notice::NoisyRoom),
            News::HardToHear(SignalFault::Clipping) => Some(Notice::MicrophoneClips),
            News::Heard(..) => None,
        }
    }

    pub fn speaker_changed(&mut self, trouble: Option<String>) {
        if let Some(reason) = trouble.as_ref().filter(|_| trouble != self.mute) {
            tracing::warn!("no speaker: {reason}");
        }
        self.mute = trouble;
    }

    /// A line on the devices that are missing, and one on the models.
    pub fn notices(&self) -> Vec<Notice> {
        let devices = match (self.deaf.values().next(), &self.mute) {
            (Some(_), Some(_)) => Some(Notice::NoSound),
            (Some(reason), None) => Some(Notice::NoMicrophone(reason.clone())),
            (None, Some(reason)) => Some(Notice::NoSpeaker(reason.clone())),
            (None, None) => None,
        };
        devices.into_iter().chain(self.handicap.clone()).collect()
    }
}
