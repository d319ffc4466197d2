//! What clients are told: the properties' values and changes, and the signals.

use cyberchess_dbus::game::{CHIME, GameSignal, NAME};
use cyberchess_speech::Utterance;
use tokio::sync::watch;
use zbus::object_server::SignalEmitter;

use crate::game1::Game1;
use crate::status::Status;

/// The runner's way to the clients. Failures are ignored: a connection that has closed has nobody left to tell.
pub struct Outlet {
    pub emitter: SignalEmitter<'static>,
    pub publish: watch::Sender<Status>,
}

impl Outlet {
    pub async fn publish(&self, status: Status) {
        let changes = status.changes_since(&self.publish.borrow());
        if !changes.is_empty() {
            self.publish.send_replace(status);
            let body = (NAME, changes, Vec::<&str>::new());
            let _ = self.emitter.emit("org.freedesktop.DBus.Properties", "PropertiesChanged", &body).await;
        }
    }

    pub async fn utter(&self, utterances: &[Utterance]) {
        let named = utterances.iter().map(|utterance| match utterance {
            Utterance::Line(line) => (line.importance.into(), line.text.as_str()),
            Utterance::Chime(chime) => (CHIME, chime.into()),
        });
        if !utterances.is_empty() {
            let _ = Game1::uttered(&self.emitter, named.collect()).await;
        }
    }

    pub async fn emit(&self, signal: GameSignal) {
        let emitter = &self.emitter;
        let _ = match signal {
            GameSignal::Said { text } => Game1::said(emitter, &text).await,
            GameSignal::Heard { words } => Game1::heard(emitter, &words).await,
            GameSignal::Whistled => Game1::whistled(emitter).await,
            GameSignal::Moved { uci, san, fen } => Game1::moved(emitter, &uci, &san, &fen).await,
            GameSignal::Refused { reason } => Game1::refused(emitter, &reason).await,
            GameSignal::Asked { question, offers } => Game1::asked(emitter, &question, offers).await,
            GameSignal::Chat { from, text } => Game1::chat(emitter, &from, &text).await,
            GameSignal::Over { result, reason } => Game1::over(emitter, &result, &reason).await,
        };
    }
}
