//! The game's side of the ears and the voice, either of which may be missing.

use cyberchess_game::session::Line;
use cyberchess_speech::{Listener, News, Speaking, SpeechConfig, Voice};
use tokio::sync::mpsc::UnboundedSender;

use crate::runner::Message;

pub struct Sound {
    pub listener: Listener,
    voice: Option<Voice>,
    speaking: Speaking,
    has_listened: bool,
    deaf: Option<String>,
    mute: Option<String>,
}

impl Sound {
    /// With `audio` unset no device is opened, but clips can still be heard.
    pub fn start(config: &SpeechConfig, audio: bool, messages: &UnboundedSender<Message>) -> Self {
        let speaking = Speaking::default();
        let (for_ears, for_voice) = (messages.clone(), messages.clone());
        let heard = move |news| drop(for_ears.send(Message::Listener(news)));
        let spoken = move |outcome: Result<(), _>| drop(for_voice.send(Message::Spoken(outcome.err())));
        Self {
            listener: Listener::start(config, audio, speaking.clone(), heard),
            voice: audio.then(|| Voice::start(config, speaking.clone(), spoken)),
            speaking,
            has_listened: false,
            deaf: None,
            mute: None,
        }
    }

    pub fn speaking(&self) -> Speaking {
        self.speaking.clone()
    }

    pub fn say(&self, lines: Vec<Line>) {
        if let Some(voice) = self.voice.as_ref().filter(|_| !lines.is_empty()) {
            voice.say(lines);
        }
    }

    /// Takes note of how the microphone fares, and returns what to announce. One that never worked is no news.
    pub fn microphone_changed(&mut self, news: News) -> Option<&'static str> {
        let was_deaf = self.deaf.take().is_some();
        if let News::Deaf(reason) = news {
            tracing::warn!("no microphone: {reason}");
            self.deaf = Some(reason);
            return self.has_listened.then_some("I have lost the microphone, and will keep trying it.");
        }
        self.has_listened = true;
        was_deaf.then_some("The microphone works again.")
    }

    pub fn speaker_changed(&mut self, trouble: Option<String>) {
        if let Some(reason) = trouble.as_ref().filter(|_| trouble != self.mute) {
            tracing::warn!("no speaker: {reason}");
        }
        self.mute = trouble;
    }

    /// One line on what is missing.
    pub fn notice(&self) -> Option<String> {
        match (&self.deaf, &self.mute) {
            (Some(_), Some(_)) => Some("No microphone or speaker was found, so play is by keys and text.".into()),
            (Some(reason), None) => Some(format!("No microphone, so type your moves ({reason}).")),
            (None, Some(reason)) => Some(format!("No speaker, so replies are text only ({reason}).")),
            (None, None) => None,
        }
    }
}
