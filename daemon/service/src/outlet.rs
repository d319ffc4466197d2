//! What clients are told: the properties' values and changes, and the signals.

use std::collections::HashMap;

use cyberchess_dbus::game::{GameSignal, NAME};
use cyberchess_game::session::View;
use tokio::sync::watch;
use zbus::Variant;
use zbus::object_server::SignalEmitter;

use crate::game1::Game1;

/// The values behind the properties.
#[derive(Clone, Default)]
pub struct Status {
    pub view: View,
    pub notices: Vec<String>,
}

impl Status {
    pub fn pieces(&self) -> HashMap<String, String> {
        self.view.pieces.iter().map(|(cell, piece)| (cell.to_string(), piece.to_string())).collect()
    }

    /// The properties that differ from `old`.
    fn changes_since(&self, old: &Self) -> HashMap<&'static str, Variant<'static>> {
        let mut changes = HashMap::new();
        macro_rules! compare {
            ($($name:literal => $($field:ident).+),*) => {$(
                if self.$($field).+ != old.$($field).+ {
                    changes.insert($name, self.$($field).+.to_owned().into());
                }
            )*};
        }
        compare!("Fen" => view.fen, "LegalMoves" => view.legal_moves, "History" => view.history);
        compare!("Result" => view.result, "State" => view.state, "Question" => view.question, "Offers" => view.offers);
        compare!("Level" => view.level, "Answers" => view.answers, "SettingUp" => view.setting_up);
        compare!("TimeControl" => view.time_control, "Clocks" => view.clocks, "Players" => view.players);
        compare!("LastSaid" => view.last_said, "Notices" => notices);
        if self.view.pieces != old.view.pieces {
            changes.insert("Pieces", self.pieces().into());
        }
        changes
    }
}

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
