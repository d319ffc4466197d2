//! A picture of the table.

use cyberchess_dbus::Result;
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::game::Snapshot;
use cyberchess_dbus::sim::SimProxy;
use cyberchess_table::Floor;
use serde::Serialize;

/// Places are in cells from the table's corner.
#[derive(Default, Serialize)]
pub struct Table {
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

impl Table {
    /// What the game believes, while the board's service does not answer.
    pub fn recorded_by(game: &Snapshot) -> Self {
        Self { pieces: recorded(game, "", Floor::default()), ..Self::default() }
    }

    pub fn is_moving(&self) -> bool {
        matches!(&*self.gantry, "moving" | "homing" | "mending")
    }

    /// The simulator shows where things really are. Of a real board there is only what the services believe.
    pub async fn look_at(board: &BoardProxy<'_>, sim: &SimProxy<'_>, game: &Snapshot) -> Result<Self> {
        let (gantry, simulated, pitch, lights, floor) =
            tokio::try_join!(board.state(), board.simulated(), board.pitch(), board.lights(), board.floor())?;
        let floor = board::parse_floor(&floor)?;
        let cells = |millimetres: f64| (1_000.0 * millimetres / pitch).round() / 1_000.0;
        let mut table = Self { gantry, simulated, lights, floor: floor.into(), ..Self::default() };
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
