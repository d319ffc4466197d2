//! What an onlooker sees, in words that a shell script can compare.

use cyberchess_sim::{Piece, World};
use cyberchess_table::Cell;

use crate::board::Board;

/// A piece this far from a cell's centre, in millimetres, is not on that cell.
const OFF_CENTRE: f64 = 2.0;

/// Each aspect's name and look.
pub fn of(board: &Board) -> [(&'static str, String); 8] {
    let world = board.simulator.world();
    let pieces: Vec<_> = world.pieces().iter().map(|piece| place(piece, &world, board.spec.pitch)).collect();
    let lit: Vec<_> = Cell::all().zip(world.leds()).filter_map(|(cell, colour)| light(cell, *colour)).collect();
    let magnet = match world.magnet() {
        0.0 => "released",
        1.0 => "holding",
        _ => "swinging",
    };
    [
        ("pieces", pieces.join(" ")),
        ("leds", lit.join(" ")),
        ("clocks", world.clocks().join("/")),
        ("magnet", magnet.into()),
        ("motors", if world.motors_awake() { "awake" } else { "asleep" }.into()),
        ("carriage", format!("{:.0} {:.0}", world.carriage().x, world.carriage().y)),
        ("collisions", world.collisions().to_string()),
        ("stirrings", board.stirrings.to_string()),
    ]
}

/// Such as `N@f3`, or `N@between`.
fn place(piece: &Piece, world: &World, pitch: f64) -> String {
    let is_centred = (piece.at % pitch - pitch / 2.0).length() < OFF_CENTRE;
    let cell = world.cell_under(piece.at).filter(|_| is_centred);
    format!("{}@{}", piece.label, cell.map_or("between".into(), |cell| cell.to_string()))
}

/// Such as `e4=r`, with a letter for each channel that is on.
fn light(cell: Cell, colour: [u16; 3]) -> Option<String> {
    let channels: String = "rgb".chars().zip(colour).filter(|(_, level)| *level > 0).map(|(name, _)| name).collect();
    (!channels.is_empty()).then(|| format!("{cell}={channels}"))
}
