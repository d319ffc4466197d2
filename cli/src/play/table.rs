//! One look at both services, for showing to a person.

use std::collections::BTreeMap;

use anyhow::Result;
use cyberchess_dbus::board;
use cyberchess_dbus::game::{Dialogue, Snapshot};
use cyberchess_table::{Cell, Floor, Scene};
use itertools::Itertools;

use crate::services::Services;

/// The table and the game at one moment.
#[derive(Default)]
pub struct Table {
    pub game: Snapshot,
    pub dialogue: Dialogue,
    pub pieces: BTreeMap<Cell, char>,
    pub gantry: String,
    pub floor: Floor,
    pub lights: Scene,
    /// The cell that the carriage is under, and the one that its piece came from.
    pub carriage: Option<Cell>,
    pub dragging: Option<Cell>,
}

impl Table {
    pub async fn read(Services { game, board, .. }: &Services) -> Result<Self> {
        let (game, dialogue) = game.snapshot_and_dialogue().await?;
        let mut table = Self {
            pieces: game
                .pieces
                .iter()
                .filter_map(|(cell, piece)| Some((cell.parse().ok()?, piece.parse().ok()?)))
                .collect(),
            dragging: board.dragging().await.ok().and_then(|cell| cell.parse().ok()),
            game,
            dialogue,
            gantry: board.state().await.unwrap_or("not running".into()),
            ..Self::default()
        };
        if let (Ok(lights), Ok((x, y, _)), Ok(pitch), Ok(floor)) =
            (board.lights().await, board.carriage().await, board.pitch().await, board.floor().await)
        {
            table.lights = board::parse_scene(&lights)?;
            table.floor = board::parse_floor(&floor)?;
            let known = !matches!(table.gantry.as_str(), "homing" | "unhomed");
            table.carriage = table.floor.cell_at((x / pitch, y / pitch)).filter(|_| known);
        }
        Ok(table)
    }

    /// "White to move", or the result.
    pub fn headline(&self) -> String {
        match (self.game.result.as_str(), self.game.fen.split(' ').nth(1)) {
            _ if self.game.state == "asleep" => "Asleep".into(),
            ("*", _) if self.game.state == "over" => "Game over".into(),
            ("*", Some("w")) => "White to move".into(),
            ("*", _) => "Black to move".into(),
            (result, _) => format!("Game over, {result}"),
        }
    }

    /// A line for each player's clock, if there are clocks.
    pub fn clock_lines(&self) -> Vec<String> {
        let line = |(side, milliseconds): (&str, u64)| {
            let (seconds, mark) =
                (milliseconds.div_ceil(1_000), if side.eq_ignore_ascii_case(&self.game.clocks.2) { " <" } else { "" });
            format!("{side} {}:{:02}{mark}", seconds / 60, seconds % 60)
        };
        let sides = [("White", self.game.clocks.0), ("Black", self.game.clocks.1)];
        sides.into_iter().filter(|_| self.game.time_control != "none").map(line).collect()
    }

    /// The moves as "1. e4 e5", a move number to an entry.
    pub fn numbered_moves(&self) -> Vec<String> {
        let fields = self.game.fen.split(' ').collect_vec();
        let number: usize = fields.last().and_then(|number| number.parse().ok()).unwrap_or(1);
        let plies_to_now = 2 * number.saturating_sub(1) + usize::from(fields.get(1) == Some(&"b"));
        let plies = (plies_to_now.saturating_sub(self.game.history.len())..).zip(&self.game.history);
        let by_number = plies.chunk_by(|(ply, _)| ply / 2 + 1);
        let entries = by_number.into_iter().map(|(number, plies)| {
            let plies = plies.collect_vec();
            let dots = if plies[0].0 % 2 == 1 { "..." } else { "." };
            format!("{number}{dots} {}", plies.iter().map(|(_, san)| san).join(" "))
        });
        entries.collect()
    }

    /// The columns and rows of the table as it is drawn, with no gaps.
    pub fn grid_size(&self) -> (u16, u16) {
        let (columns, rows) = self.floor.closed_up().size();
        (columns as u16, rows as u16)
    }

    /// A cell's column and row there, from the top left.
    pub fn grid_place(&self, cell: Cell) -> (u16, u16) {
        let (x, y) = self.floor.closed_up().centre(cell);
        (x as u16, self.grid_size().1 - 1 - y as u16)
    }

    fn diagram(&self) -> Vec<String> {
        let (columns, rows) = self.grid_size();
        let mut marks = vec![vec![' '; columns.into()]; rows.into()];
        let mut ranks = vec![" ".to_owned(); rows.into()];
        let mut a_file = 0;
        for cell in self.floor.cells().iter() {
            let [column, row] = <[u16; 2]>::from(self.grid_place(cell)).map(usize::from);
            marks[row][column] = self.pieces.get(&cell).copied().unwrap_or(if cell.is_square() { '.' } else { ' ' });
            if cell.file() == Some(0) {
                a_file = column;
                ranks[row] = (cell.row() + 1).to_string();
            }
        }
        let line = |rank: &str, marks: &[char], bar: char| {
            let parts = [0..a_file, a_file..a_file + 8, a_file + 8..marks.len()];
            let [left, squares, right] = parts.map(|columns| marks[columns].iter().join(" "));
            format!("{rank}  {left} {bar} {squares} {bar} {right}").trim_end().to_owned()
        };
        let files = std::iter::repeat_n(' ', a_file).chain('a'..='h').collect_vec();
        let rows = ranks.iter().zip(&marks).map(|(rank, marks)| line(rank, marks, '|'));
        rows.chain([line(" ", &files, ' '), String::new()]).collect()
    }

    /// A diagram with the capture cells, and the state below it.
    pub fn as_text(&self) -> String {
        let mut lines = self.diagram();
        lines.push(format!("{} ({}; gantry {})", self.headline(), self.game.state, self.gantry));
        lines.extend(self.clock_lines());
        lines.push(format!("FEN: {}", self.game.fen));
        lines.extend((!self.game.history.is_empty()).then(|| format!("Moves: {}", self.numbered_moves().join(" "))));
        lines.push(format!("Last said: {}", self.game.last_said));
        lines.extend(self.game.notices.iter().cloned());
        lines.join("\n")
    }
}
