//! Draws the table and some routes. The unit is a cell, and y runs down.

use cyberchess_game::logistics::{Bases, Kind, Layout};
use cyberchess_table::{Cell, Floor};
use itertools::Itertools;
use shakmaty::Piece;

use super::Leg;

const ROUTE_COLOURS: [&str; 3] = ["#0b5fa5", "#b3261e", "#1b6e3c"];
/// Drawn in hundredths, as some viewers round the size of a font to whole units.
const SCALE: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Sheet {
    pub floor: Floor,
    pub bases: Bases,
}

impl Sheet {
    fn place(self, (x, y): (f64, f64)) -> (f64, f64) {
        ((x * SCALE).round(), ((self.floor.size().1 - y) * SCALE).round())
    }

    fn centre(self, cell: Cell) -> (f64, f64) {
        self.place(self.floor.centre(cell))
    }

    fn cell(self, cell: Cell) -> String {
        let (x, y) = self.centre(cell);
        let fill = match (cell.is_square(), (cell.column() + cell.row()) % 2) {
            (false, _) => "#e3e4e6",
            (true, 0) => "#cdb08a",
            (true, _) => "#f1e3c8",
        };
        let (left, top) = (x - SCALE / 2.0, y - SCALE / 2.0);
        format!(
            r##"<rect x="{left}" y="{top}" width="100" height="100" fill="{fill}" stroke="#fff"/><text x="{}" y="{}" font-size="14" fill="#555">{cell}</text>"##,
            left + 17.0,
            top + 93.0
        )
    }

    /// Bases and the routes' bands are drawn to scale.
    fn width(self, piece: Piece) -> f64 {
        (self.bases.of(Kind::of_letter(piece.char())) * SCALE).round()
    }

    fn piece(self, (cell, piece): (Cell, Piece)) -> String {
        let ((x, y), letter) = (self.centre(cell), piece.role.upper_char());
        let (fill, ink) = piece.color.fold_wb(("#fff", "#222"), ("#222", "#fff"));
        format!(
            r##"<circle cx="{x}" cy="{y}" r="{}" fill="{fill}" stroke="#222" stroke-width="2"/><text x="{x}" y="{}" font-size="28" fill="{ink}">{letter}</text>"##,
            self.width(piece) / 2.0 - 1.0,
            y + 10.0
        )
    }

    fn route(self, (index, leg): (usize, &Leg)) -> String {
        let points = leg.points.iter().map(|point| self.place(*point)).map(|(x, y)| format!("{x},{y}")).join(" ");
        let (colour, (x, y)) = (ROUTE_COLOURS[index % ROUTE_COLOURS.len()], self.centre(leg.carry.to));
        format!(
            r#"<g fill="none" stroke="{colour}" stroke-linecap="round" stroke-linejoin="round"><polyline points="{points}" stroke-width="{}" opacity="0.2"/><polyline points="{points}" stroke-width="5"/></g><text x="{}" y="{}" font-size="24" font-weight="bold" fill="{colour}">{}</text>"#,
            self.width(leg.piece),
            x + 35.0,
            y - 26.0,
            index + 1
        )
    }

    pub fn draw(self, layout: &Layout, legs: &[Leg], title: &str) -> String {
        let cells = self.floor.cells().iter().map(|cell| self.cell(cell));
        let routes = legs.iter().enumerate().map(|leg| self.route(leg));
        let shapes = cells.chain(routes).chain(layout.pieces().map(|piece| self.piece(piece))).join("\n");
        let (right, bottom) = self.place((self.floor.size().0, 0.0));
        let [width, height] = [right, bottom].map(|length| (0.6 * length).round());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" width="{width}" height="{height}" role="img" font-family="sans-serif" text-anchor="middle">
<title>The routes for {title}</title>
{shapes}
</svg>"#
        )
    }
}
