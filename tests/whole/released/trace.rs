//! The trace of a replay. Its routes and times may change, so only its form and its ends are held.

use super::Seen;
use crate::replay::replay;

const PITCH_MM: f64 = 63.5;

#[test]
fn the_trace_keeps_its_columns_and_their_units() {
    let file = tempfile::NamedTempFile::new().unwrap();
    replay("1. e4 d5 *\n\n1. Nf3 *", &["--trace", file.path().to_str().unwrap()]);
    let text = std::fs::read_to_string(file).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
    let plies: Vec<_> = rows[1..].chunk_by(|one, next| one[..2] == next[..2]).collect();
    let column = |index: usize| plies[0].iter().map(|row| row[index].parse().unwrap()).collect::<Vec<f64>>();
    let [seconds, x, y, magnet] = [2, 3, 4, 5].map(column);

    let mut periods: Vec<_> = seconds.array_windows().map(|[one, next]| (1e3 * (next - one)).round()).collect();
    periods.dedup();
    let last = magnet.len() - 1;
    let strongest = magnet.iter().copied().fold(0.0, f64::max);

    let mut seen = Seen::default();
    seen.note("the header", rows[0].join(","));
    seen.note("the games and plies", plies.iter().map(|ply| ply[0][..2].join(",")).collect::<Vec<_>>());
    seen.note("the milliseconds between rows", periods);
    seen.note("the magnet at first, at most and at last", [magnet[0], strongest, magnet[last]]);
    seen.note("the column and row in which e4 ends", [x[last], y[last]].map(|mm| (mm / PITCH_MM).floor()));
    seen.assert_as_released("trace");
}
