use cyberchess_game::catalogue::{Search, Unfiled};
use cyberchess_game::pgn;
use cyberchess_game::rules::Reason;
use cyberchess_game::saved::{GameId, SavedGame};
use cyberchess_game::settings::{Choices, Name};
use cyberchess_library::Library;

/// A line of the game with that id, from moves in SAN.
pub fn line(id: u64, moves: &str) -> SavedGame {
    let game = pgn::games(format!("1. {moves} *").as_bytes()).next().unwrap().unwrap();
    assert_eq!(game.flaw, None);
    SavedGame { id: Some(GameId(id)), ..SavedGame::of(&game.game(), None, Choices::default()) }
}

pub fn ended(line: SavedGame, result: &str) -> SavedGame {
    let reason = match result {
        "*" => Reason::Abandoned,
        "1/2-1/2" => Reason::Agreement,
        _ => Reason::Resignation,
    };
    SavedGame { ending: Some((result.into(), reason)), ..line }
}

pub fn between(white: &str, black: &str, mut line: SavedGame) -> SavedGame {
    (line.settings.white_name, line.settings.black_name) = (Name::new(white), Name::new(black));
    line
}

pub fn keep(library: &Library, lines: impl IntoIterator<Item = SavedGame>) {
    let lines: Vec<_> = lines.into_iter().map(|game| Unfiled { game, wants_slot: false }).collect();
    assert!(library.keep(&lines).unwrap().is_empty());
}

pub fn numbers(library: &Library, search: &Search) -> Vec<u32> {
    library.find(search, usize::MAX).unwrap().latest.iter().map(|entry| entry.number).collect()
}

/// The moves of each game in an export, which pgn-extract must accept.
pub fn movetexts(pgn: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pgn).unwrap();
    let mut extract = std::process::Command::new("/usr/games/pgn-extract");
    let checked = extract.args(["-r", "--quiet"]).arg(file.path()).output().unwrap();
    assert_eq!((checked.status.code(), &*String::from_utf8_lossy(&checked.stderr)), (Some(0), ""), "{pgn}");
    pgn.split("\n\n").skip(1).step_by(2).map(|moves| moves.trim().replace('\n', " ")).collect()
}
