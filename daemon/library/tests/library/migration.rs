//! The folders of the releases open whole.

use std::fs;

use cyberchess_game::saved::SavedGame;
use cyberchess_library::{Error, Library, Shelf};
use serde_json::{Value, json};

use crate::support::{contents, copy_of, files, movetexts, released};

/// Slots, each with the number of the game that it marks.
type Marks = &'static [(u32, u32)];

/// Each folder, with the results of its games and its slots.
const FOLDERS: [(&str, &str, Marks); 6] = [
    ("26f5cbd/cut-short", "0-1 * *", &[(1, 3), (3, 2)]),
    ("26f5cbd/ended", "1-0", &[]),
    ("26f5cbd/online", "*", &[]),
    ("6b2ea12/players", "0-1 0-1 * *", &[(1, 4), (2, 2), (5, 3)]),
    ("6b2ea12/puzzle", "*", &[(1, 1)]),
    ("6b2ea12/unfiled", "0-1 * *", &[(1, 3)]),
];

fn results(library: &Library) -> String {
    library.results(None).unwrap().into_iter().map(|(_, result)| result).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_game_save_and_document_comes_over_and_the_old_files_stay() {
    for (name, expected, slots) in FOLDERS {
        let folder = released(name);
        let (old, in_memory) = (files(folder.path()), contents(&Library::read(folder.path()).unwrap()));
        let (library, damaged) = Library::open(folder.path()).unwrap();
        assert_eq!((results(&library).as_str(), contents(&library), damaged), (expected, in_memory, vec![]), "{name}");
        let marked: Vec<_> = library.slots().unwrap().iter().map(|(slot, _, entry)| (*slot, entry.number)).collect();
        assert_eq!(marked, slots, "{name}");

        let document = |name| serde_json::from_str::<Value>(&library.document(name).unwrap().unwrap()).unwrap();
        for (path, (bytes, _)) in old {
            let number = || path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
            let content = || serde_json::from_slice::<Value>(&bytes).unwrap();
            let mut kept = path.clone();
            match path.iter().next().unwrap().to_str().unwrap() {
                "archive" => assert_eq!(library.pgn(number()).unwrap().as_bytes(), bytes),
                "saves" => {
                    let loaded = SavedGame { id: None, ..library.load(number()).unwrap() };
                    assert_eq!(loaded, serde_json::from_value(content()).unwrap());
                }
                "coach.json" => assert_eq!(document("players"), json!({"guest": content()})),
                "game.json" => {
                    let mut board = document("board");
                    assert!(board.as_object_mut().unwrap().remove("id").unwrap().is_u64());
                    assert_eq!(board, content());
                    kept.set_extension("json.format-1");
                }
                _ => {}
            }
            assert_eq!(fs::read(folder.path().join(kept)).unwrap(), bytes);
        }
        assert_eq!(fs::read_to_string(folder.path().join("game.json")).unwrap(), "{\"format\": 2}\n");
        if let Some(line) = library.on_the_board().unwrap() {
            let tip = library.tip(library.number_of(line.id.unwrap()).unwrap().unwrap()).unwrap();
            assert_eq!((tip.moves, tip.times_ms, tip.clock), (line.moves, line.times_ms, line.clock));
        }
    }
}

#[test]
fn a_kill_at_any_step_loses_nothing_even_if_the_next_try_is_killed_too() {
    for (name, ..) in FOLDERS {
        let (folder, mut cuts) = (released(name), Vec::new());
        let (library, _) = Library::open_in_steps(folder.path(), &mut || cuts.push(copy_of(folder.path()))).unwrap();
        assert_eq!(cuts.len(), 5);
        for cut in cuts {
            let mut again = vec![copy_of(cut.path())];
            Library::open_in_steps(cut.path(), &mut || again.push(copy_of(cut.path()))).unwrap();
            for left in again {
                assert_eq!(contents(&Library::read(left.path()).unwrap()), contents(&library), "{name}");
                assert_eq!(contents(&Library::open(left.path()).unwrap().0), contents(&library), "{name}");
            }
        }
    }
}

#[test]
fn what_an_earlier_release_plays_after_a_kill_comes_over_too() {
    let (folder, mut cuts) = (released("26f5cbd/cut-short"), Vec::new());
    Library::open_in_steps(folder.path(), &mut || cuts.push(copy_of(folder.path()))).unwrap();
    let is_unsealed =
        |cut: &tempfile::TempDir| fs::read_to_string(cut.path().join("game.json")).unwrap().contains("e2e4");
    cuts.retain(is_unsealed);
    assert_eq!(cuts.len(), 4);
    for cut in cuts {
        fs::write(cut.path().join("archive/3.pgn"), "1. c4 1/2-1/2").unwrap();
        assert_eq!(results(&Library::open(cut.path()).unwrap().0), "0-1 * 1/2-1/2 *");
    }
}

#[test]
fn what_people_added_to_the_archive_is_kept() {
    let folder = released("26f5cbd/cut-short");
    let file = folder.path().join("archive/1.pgn");
    let edited = fs::read_to_string(&file).unwrap().replace("2. g4", "2. g4?? {Oh no} (2. e4 {better})");
    fs::write(
        file,
        format!("\u{feff}[Annotator \"Me\"]\n{edited}{{Never again}}\n\n[Event \"b\"]\n\n1. c4 *")
            .replace('\n', "\r\n"),
    )
    .unwrap();
    let (library, _) = Library::open(folder.path()).unwrap();
    let pgn = library.pgn(1).unwrap();
    let moves = &movetexts(&pgn)[0];
    assert!(pgn.starts_with("[Annotator \"Me\"]\n") && moves.contains("2. g4 $4 {Oh no} (2. e4 {better})"), "{pgn}");
    assert!(moves.ends_with("{Never again} 0-1"), "{pgn}");
    assert_eq!(movetexts(&library.pgn(4).unwrap()), ["1. c4 *"]);
}

#[test]
fn an_unreadable_file_keeps_its_number_and_comes_in_once_it_is_mended() {
    let folder = released("26f5cbd/cut-short");
    let [game, save] = ["archive/7.pgn", "saves/2.json"].map(|name| folder.path().join(name));
    fs::write(&game, "1. e5 *").unwrap();
    fs::write(&save, "torn").unwrap();
    let (library, _) = Library::open(folder.path()).unwrap();
    assert!(
        matches!(library.pgn(7), Err(Error::Unreadable { path, cause }) if path == game && cause.contains("1. e5"))
    );
    assert!(matches!(library.load(2), Err(Error::Unreadable { path, .. }) if path == save));
    assert_eq!(library.import_save(library.load(1).unwrap()).unwrap(), 4);
    assert_eq!(library.tip(8).unwrap().moves.len(), 4);
    drop(library);

    fs::write(&game, "1. e4 *").unwrap();
    fs::copy(folder.path().join("saves/3.json"), &save).unwrap();
    let (library, _) = Library::open(folder.path()).unwrap();
    assert_eq!((library.tip(7).unwrap().moves.len(), library.load(2).unwrap().moves.len()), (1, 2));
    assert!([Shelf::Archive, Shelf::Saves].iter().all(|shelf| library.unreadable(*shelf).unwrap().is_empty()));
}
