use crate::support::{Run, cess};

pub fn replay(pgn: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pgn).unwrap();
    cess(&[&["replay", file.path().to_str().unwrap(), "--sim", "--fast", "--json"], options].concat(), "")
}

#[test]
fn the_trace_has_a_row_every_ten_milliseconds_for_each_ply_and_reset() {
    check_trace(&[]);
    check_trace(&["--board", crate::presets::preset("reference-controller").to_str().unwrap()]);
}

fn check_trace(board: &[&str]) {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let run = replay("1. e4 d5 2. exd5 *\n\n1. Nf3 *", &[&["--trace", trace.path().to_str().unwrap()], board].concat());
    assert_eq!(run.json().iter().map(|game| game["plies"].as_u64().unwrap()).collect::<Vec<_>>(), [3, 1]);
    assert_eq!(run.json()[1]["fen"], "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1");

    let text = std::fs::read_to_string(trace).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0], ["game", "ply", "t_s", "x_mm", "y_mm", "magnet"]);
    let plies: Vec<_> = rows[1..].chunk_by(|a, b| a[..2] == b[..2]).collect();
    assert_eq!(
        plies.iter().map(|ply| ply[0][..2].join(":")).collect::<Vec<_>>(),
        ["1:1", "1:2", "1:3", "1:reset", "2:1", "2:reset"]
    );
    for ply in plies {
        let millis: Vec<u64> = ply.iter().map(|row| row[2].replace('.', "").parse().unwrap()).collect();
        assert!(millis.array_windows().all(|[a, b]| b - a == 10));
        assert!(ply[0][5] == "0.000" && ply[ply.len() - 1][5] == "0.000" && ply.iter().any(|row| row[5] == "1.000"));
    }
}

#[test]
fn a_bad_move_is_named_and_the_other_games_still_play() {
    let run = replay("[White \"A\"]\n1. e4 e5 2. Ke3 *\n\n[White \"B\"]\n1. d4 *", &[]);
    assert_eq!((run.status, run.json().len()), (1, 2));
    assert_eq!(
        run.errors,
        "cess: game 1 (A - ?): it stops at move 2. Ke3: The king cannot reach e3. It goes one square at a time.\n"
    );
}

#[test]
fn a_file_without_games_is_refused() {
    for nonsense in [&b""[..], b"Dear Sir, thank you for your letter.", &[0, 159, 146, 150]] {
        let run = replay(nonsense, &[]);
        assert!(run.status == 1 && run.output.is_empty() && run.errors.contains("holds no game"), "{}", run.errors);
    }
}
