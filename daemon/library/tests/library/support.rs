use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cyberchess_game::catalogue::{Search, Unfiled};
use cyberchess_game::pgn;
use cyberchess_game::rules::Reason;
use cyberchess_game::saved::{GameId, SavedGame};
use cyberchess_game::settings::{Choices, Name};
use cyberchess_library::Library;
use tempfile::TempDir;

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

/// A copy of a folder, as a power cut would leave it.
pub fn copy_of(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for (name, (bytes, _)) in files(folder) {
        std::fs::create_dir_all(copy.path().join(&name).parent().unwrap()).unwrap();
        std::fs::write(copy.path().join(name), bytes).unwrap();
    }
    copy
}

/// A copy of a state folder that a release wrote, named as "26f5cbd/ended".
pub fn released(name: &str) -> TempDir {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    copy_of(&all.join(name.replace('/', "/states/")))
}

/// Each file below a folder, with its content and its last change.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let mut all = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, about) = (PathBuf::from(entry.file_name()), entry.metadata().unwrap());
        if about.is_dir() {
            all.extend(files(&entry.path()).into_iter().map(|(inner, file)| (name.join(inner), file)));
        } else {
            all.insert(name, (std::fs::read(entry.path()).unwrap(), about.modified().unwrap()));
        }
    }
    all
}

/// All that can be fetched from a library.
pub fn contents(library: &Library) -> String {
    let games = numbers(library, &Search::default()).into_iter();
    let games: Vec<_> =
        games.map(|number| (number, library.pgn(number).unwrap(), library.tip(number).unwrap())).collect();
    let slots: Vec<_> =
        library.slots().unwrap().iter().map(|(slot, ..)| (*slot, library.load(*slot).unwrap())).collect();
    format!("{games:?} {slots:?} {:?}", ["board", "players"].map(|name| library.document(name).unwrap()))
}
