//! What clients are told: the properties' values and changes, the signals and the names of refusals.

use cyberchess_dbus::Error;
use cyberchess_dbus::game::{CHIME, GameSignal, NAME};
use cyberchess_game::io::{Effect, Source};
use cyberchess_game::message::RefusalKind;
use cyberchess_game::rules;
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
            GameSignal::Flipped { by } => Game1::flipped(emitter, &by).await,
            GameSignal::Over { result, reason } => Game1::over(emitter, &result, &reason).await,
        };
    }
}

pub fn named_error(kind: RefusalKind, reason: &str) -> Error {
    let name = match kind {
        RefusalKind::NotUnderstood => Error::NotUnderstood,
        RefusalKind::Illegal => Error::IllegalMove,
        RefusalKind::Ambiguous => Error::AmbiguousMove,
        RefusalKind::Stale => Error::Stale,
        RefusalKind::GameOver => Error::GameOver,
        RefusalKind::NotYours => Error::NotYours,
        RefusalKind::NotNow => Error::NotNow,
    };
    name(reason.to_owned())
}

pub fn signal_for(effect: Effect) -> Option<GameSignal> {
    Some(match effect {
        Effect::Say(line) => GameSignal::Said { text: line.text },
        Effect::Moved(played) => GameSignal::Moved {
            uci: rules::uci(played.chosen),
            san: played.san.to_string(),
            fen: rules::fen(&played.after),
        },
        Effect::Refused { reason, .. } => GameSignal::Refused { reason },
        Effect::Asked(prompt) => {
            let offers = prompt.offers().iter().copied().map(rules::uci).collect();
            GameSignal::Asked { question: prompt.name()?.into(), offers }
        }
        Effect::Chat { from, text } => GameSignal::Chat { from, text },
        Effect::Flip(Source::Page(label) | Source::Program(label)) => GameSignal::Flipped { by: label.into() },
        Effect::Flip(_) => GameSignal::Flipped { by: String::new() },
        Effect::Over(ending) => GameSignal::Over { result: ending.result().into(), reason: ending.reason.to_string() },
        _ => return None,
    })
}
