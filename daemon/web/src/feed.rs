//! Looks at the game and the table while anyone is watching, and keeps the latest of each for them.
//!
//! A viewer that reads slowly, or never, only misses pictures.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use cyberchess_dbus::Inbox;
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::game::{self, GameProxy, GameSignal, Uttered};
use cyberchess_dbus::library::{self, LibraryProxy};
use cyberchess_dbus::seats::{self, SeatsProxy};
use cyberchess_dbus::sim::{self, SimProxy};
use serde_json::json;
use tokio::sync::{Mutex, Notify, broadcast, watch};
use zbus::Connection;

use crate::script::Script;
use crate::seats::Holders;
use crate::table::Table;
use crate::transcript::Transcript;
use crate::viewers::Viewers;

const WHILE_MOVING: Duration = Duration::from_millis(33);
const WHILE_STILL: Duration = Duration::from_millis(200);
const FLIPS_KEPT: usize = 16;

pub struct Feed {
    pub game: GameProxy<'static>,
    pub seats: SeatsProxy<'static>,
    pub library: LibraryProxy<'static>,
    pub board: BoardProxy<'static>,
    pub sim: SimProxy<'static>,
    pub viewers: watch::Sender<Viewers>,
    pub holders: watch::Sender<Holders>,
    /// Keeps an older answer of the game from replacing a newer one.
    pub reading_holders: Mutex<()>,
    /// Keeps one caller's touch from following another's reaching in.
    pub hand: Mutex<()>,
    pub pictures: Pictures,
    /// Who has just asked for their screen to be turned round.
    pub flips: broadcast::Sender<String>,
    pub script: Mutex<Script>,
    /// Asks for a look at once.
    pub nudge: Notify,
    /// Tells this run from the last, which numbered its lines from 1 too.
    run: u64,
}

/// Each is JSON, or empty while there is none.
#[derive(Default)]
pub struct Pictures {
    game: watch::Sender<String>,
    table: watch::Sender<String>,
    analysis: watch::Sender<String>,
    voice: watch::Sender<String>,
}

impl Pictures {
    /// With the names of their events.
    pub fn named(&self) -> [(&'static str, &watch::Sender<String>); 4] {
        [("game", &self.game), ("table", &self.table), ("analysis", &self.analysis), ("voice", &self.voice)]
    }
}

impl Feed {
    pub async fn connect(game: &Connection, board: &Connection) -> zbus::Result<Self> {
        Ok(Self {
            game: game::connect(game).await?,
            seats: seats::connect(game).await?,
            library: library::connect(game).await?,
            board: board::connect(board).await?,
            sim: sim::connect(board).await?,
            viewers: watch::Sender::default(),
            holders: watch::Sender::default(),
            reading_holders: Mutex::default(),
            hand: Mutex::default(),
            pictures: Pictures { voice: watch::Sender::new("[]".into()), ..Pictures::default() },
            flips: broadcast::Sender::new(FLIPS_KEPT),
            script: Mutex::default(),
            nudge: Notify::new(),
            run: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
        })
    }

    pub async fn follow_voice(self: Arc<Self>, mut signals: Inbox<Uttered>) {
        while let Some(Uttered(utterances)) = signals.next().await {
            let mut script = self.script.lock().await;
            script.add(utterances);
            replace(&self.pictures.voice, script.as_json());
        }
    }

    pub async fn run(self: Arc<Self>, mut signals: Inbox<GameSignal>) {
        let mut viewers = self.viewers.subscribe();
        let mut lines = Transcript::starting_with(self.game.last_said().await.unwrap_or_default());
        loop {
            while let Some(signal) = signals.try_next() {
                self.note(signal, &mut lines);
            }
            self.viewers.send_if_modified(|viewers| viewers.dismiss_silent(Instant::now()));
            let is_watched = !viewers.borrow_and_update().is_empty();
            let pause = if is_watched { signals.during(self.look(&lines)).await } else { self.look_away() };
            tokio::select! {
                signal = signals.next() => match signal {
                    Some(signal) => self.note(signal, &mut lines),
                    None => return,
                },
                _ = viewers.changed() => {}
                () = self.nudge.notified() => {}
                () = tokio::time::sleep(pause), if is_watched => {}
            }
        }
    }

    fn note(&self, signal: GameSignal, lines: &mut Transcript) {
        match signal {
            GameSignal::Flipped { by } => _ = self.flips.send(by),
            other => lines.note(other),
        }
    }

    /// Returns how long the pictures will do.
    async fn look(&self, lines: &Transcript) -> Duration {
        let Ok((game, dialogue)) = self.game.snapshot_and_dialogue().await else { return WHILE_STILL };
        let table = Table::look_at(&self.board, &self.sim, &game).await.unwrap_or_else(|_| Table::recorded_by(&game));
        let holders = Holders(dialogue.holders.clone());
        if holders != *self.holders.borrow() {
            let _ = self.read_holders().await;
        }
        let taken = holders.taken();
        let picture = json!({ "game": game, "dialogue": dialogue, "lines": lines, "taken": taken, "run": self.run });
        replace(&self.pictures.game, picture.to_string());
        replace(&self.pictures.table, json!(table).to_string());
        replace(&self.pictures.analysis, if dialogue.analysis.is_empty() { "null".into() } else { dialogue.analysis });
        if table.is_moving() { WHILE_MOVING } else { WHILE_STILL }
    }

    fn look_away(&self) -> Duration {
        let Pictures { game, table, analysis, .. } = &self.pictures;
        [game, table, analysis].into_iter().for_each(|picture| replace(picture, String::new()));
        Duration::ZERO
    }
}

fn replace(picture: &watch::Sender<String>, new: String) {
    picture.send_if_modified(|old| std::mem::replace(old, new) != *old);
}
