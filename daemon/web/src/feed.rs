//! Looks at the game and the table while anyone is watching, and keeps the latest of each for them.
//!
//! A viewer that reads slowly, or never, only misses pictures.

use std::sync::Arc;
use std::time::Duration;

use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::game::{GameProxy, GameSignal, Snapshot};
use cyberchess_dbus::sim::SimProxy;
use cyberchess_dbus::{Inbox, Result};
use cyberchess_table::Floor;
use serde::Serialize;
use serde_json::json;
use tokio::sync::{Mutex, Notify, watch};

use crate::transcript::Transcript;
use crate::viewers::{Side, Viewers};

const WHILE_MOVING: Duration = Duration::from_millis(33);
const WHILE_STILL: Duration = Duration::from_millis(200);

pub struct Feed {
    pub game: GameProxy<'static>,
    pub board: BoardProxy<'static>,
    pub sim: SimProxy<'static>,
    pub viewers: watch::Sender<Viewers>,
    /// Both as JSON. They are empty while nobody is watching.
    pub game_picture: watch::Sender<String>,
    pub table_picture: watch::Sender<String>,
    /// Asks for a look at once.
    pub nudge: Notify,
    reported: Mutex<Vec<Side>>,
}

/// Places are in cells from the table's corner.
#[derive(Default, Serialize)]
struct Table {
    gantry: String,
    simulated: bool,
    pieces: Vec<(String, f64, f64)>,
    carriage: Option<(f64, f64, bool)>,
    lights: Vec<board::WireLight>,
    hand: String,
    floor: FloorPlan,
}

#[derive(Serialize)]
struct FloorPlan {
    size: (f64, f64),
    cells: Vec<(String, f64, f64)>,
    bin: Option<String>,
}

impl From<Floor> for FloorPlan {
    fn from(floor: Floor) -> Self {
        let cells = floor.cells().iter().map(|cell| (cell.to_string(), floor.centre(cell).0, floor.centre(cell).1));
        Self { size: floor.size(), cells: cells.collect(), bin: floor.bin().map(|bin| bin.to_string()) }
    }
}

impl Default for FloorPlan {
    fn default() -> Self {
        Floor::default().into()
    }
}

impl Feed {
    pub fn new(game: GameProxy<'static>, board: BoardProxy<'static>, sim: SimProxy<'static>) -> Self {
        let (viewers, game_picture, table_picture, nudge, reported) = Default::default();
        Self { game, board, sim, viewers, game_picture, table_picture, nudge, reported }
    }

    /// Tells the game which sides the pages hold, if it has yet to know.
    pub async fn report_holds(&self) {
        let mut reported = self.reported.lock().await;
        let taken = self.viewers.borrow().taken();
        let names: Vec<&str> = taken.iter().map(Into::into).collect();
        if *reported != taken && self.game.hold_sides(&names).await.is_ok() {
            *reported = taken;
        }
    }

    pub async fn run(self: Arc<Self>, mut signals: Inbox<GameSignal>) {
        let mut viewers = self.viewers.subscribe();
        let mut lines = Transcript::starting_with(self.game.last_said().await.unwrap_or_default());
        loop {
            while let Some(signal) = signals.try_next() {
                lines.note(signal);
            }
            let is_watched = !viewers.borrow_and_update().is_empty();
            signals.during(self.report_holds()).await;
            let pause = if is_watched { signals.during(self.look(&lines)).await } else { self.look_away() };
            tokio::select! {
                signal = signals.next() => match signal {
                    Some(signal) => lines.note(signal),
                    None => return,
                },
                _ = viewers.changed() => {}
                () = self.nudge.notified() => {}
                () = tokio::time::sleep(pause), if is_watched => {}
            }
        }
    }

    /// Returns how long the pictures will do.
    async fn look(&self, lines: &Transcript) -> Duration {
        let Ok((game, dialogue)) = self.game.snapshot_and_dialogue().await else { return WHILE_STILL };
        let table = self
            .look_at_table(&game)
            .await
            .unwrap_or_else(|_| Table { pieces: recorded(&game, "", Floor::default()), ..Table::default() });
        replace(
            &self.game_picture,
            json!({"game": game, "dialogue": dialogue, "lines": lines, "taken": self.viewers.borrow().taken()})
                .to_string(),
        );
        replace(&self.table_picture, json!(table).to_string());
        if matches!(&*table.gantry, "moving" | "homing" | "mending") { WHILE_MOVING } else { WHILE_STILL }
    }

    fn look_away(&self) -> Duration {
        [&self.game_picture, &self.table_picture].into_iter().for_each(|picture| replace(picture, String::new()));
        Duration::ZERO
    }

    /// The simulator shows where things really are. Of a real board there is only what the services believe.
    async fn look_at_table(&self, game: &Snapshot) -> Result<Table> {
        let Self { board, sim, .. } = self;
        let (gantry, simulated, pitch, lights, floor) =
            tokio::try_join!(board.state(), board.simulated(), board.pitch(), board.lights(), board.floor())?;
        let floor = board::parse_floor(&floor)?;
        let cells = |millimetres: f64| (1_000.0 * millimetres / pitch).round() / 1_000.0;
        let mut table = Table { gantry, simulated, lights, floor: floor.into(), ..Table::default() };
        if simulated {
            let (pieces, (x, y, magnet), hand) = tokio::try_join!(sim.pieces(), sim.carriage(), sim.in_hand())?;
            table.pieces = pieces.into_iter().map(|(letter, _, x, y)| (letter, cells(x), cells(y))).collect();
            table.carriage = Some((cells(x), cells(y), magnet > 0.5));
            table.hand = hand;
        } else {
            let ((x, y, holding), from) = tokio::try_join!(board.carriage(), board.dragging())?;
            table.pieces = recorded(game, &from, floor);
            table.pieces.extend(game.pieces.get(&from).map(|letter| (letter.clone(), cells(x), cells(y))));
            table.carriage =
                Some((cells(x), cells(y), holding)).filter(|_| !matches!(&*table.gantry, "homing" | "unhomed"));
        }
        Ok(table)
    }
}

/// The pieces at the centres of their cells, apart from the one on `except`.
fn recorded(game: &Snapshot, except: &str, floor: Floor) -> Vec<(String, f64, f64)> {
    let standing = game.pieces.iter().filter(|(cell, _)| *cell != except);
    let mut cells: Vec<_> =
        standing.filter_map(|(cell, letter)| Some((board::parse_cell(cell).ok()?, letter))).collect();
    cells.sort();
    cells.into_iter().map(|(cell, letter)| (letter.clone(), floor.centre(cell).0, floor.centre(cell).1)).collect()
}

fn replace(picture: &watch::Sender<String>, new: String) {
    picture.send_if_modified(|old| std::mem::replace(old, new) != *old);
}
