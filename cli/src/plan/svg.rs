//! Draws the table and some routes. The unit is a cell, and y runs down.

use cyberchess_game::logistics::Layout;
use cyberchess_table::Cell;
use itertools::Itertools;
use shakmaty::Piece;

use super::Leg;

const ROUTE_COLOURS: [&str; 3] = ["#0b5fa5", "#b3261e", "#1b6e3c"];
/// Drawn in hundredths, as some viewers round the size of a font to whole units.
const SCALE: f64 = 100.0;

fn place((x, y): (f64, f64)) -> (f64, f64) {
    ((x * SCALE).round(), ((f64::from(Cell::ROWS) - y) * SCALE).round())
}

fn centre(cell: Cell) -> (f64, f64) {
    place((f64::from(cell.column()) + 0.5, f64::from(cell.row()) + 0.5))
}

fn cell(cell: Cell) -> String {
    let (x, y) = centre(cell);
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

/// A piece's base is half a cell across, so a route's band may touch it and no more.
fn piece((cell, piece): (Cell, Piece)) -> String {
    let ((x, y), letter) = (centre(cell), piece.role.upper_char());
    let (fill, ink) = piece.color.fold_wb(("#fff", "#222"), ("#222", "#fff"));
    format!(
        r##"<circle cx="{x}" cy="{y}" r="24" fill="{fill}" stroke="#222" stroke-width="2"/><text x="{x}" y="{}" font-size="28" fill="{ink}">{letter}</text>"##,
        y + 10.0
    )
}

fn route((index, leg): (usize, &Leg)) -> String {
    let points = leg.points.iter().map(|point| place(*point)).map(|(x, y)| format!("{x},{y}")).join(" ");
    let (colour, (x, y)) = (ROUTE_COLOURS[index % ROUTE_COLOURS.len()], centre(leg.carry.to));
    format!(
        r#"<g fill="none" stroke="{colour}" stroke-linecap="round" stroke-linejoin="round"><polyline points="{points}" stroke-width="50" opacity="0.2"/><polyline points="{points}" stroke-width="5"/></g><text x="{}" y="{}" font-size="24" font-weight="bold" fill="{colour}">{}</text>"#,
        x + 35.0,
        y - 26.0,
        index + 1
    )
}

pub fn draw(layout: &Layout, legs: &[Leg], title: &str) -> String {
    let shapes =
        Cell::all().map(cell).chain(legs.iter().enumerate().map(route)).chain(layout.pieces().map(piece)).join("\n");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 800" width="720" height="480" role="img" font-family="sans-serif" text-anchor="middle">
<title>The routes for {title}</title>
{shapes}
</svg>"#
    )
}
