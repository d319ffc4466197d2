//! Opening a folder, to read it and to write it.

use std::fs;

use cyberchess_library::{Damaged, Error, Library};

use crate::support::{contents, copy_of, files, keep, line, released};

#[test]
fn reading_changes_nothing_whether_the_library_was_closed_or_cut_off() {
    let folder = tempfile::Builder::new().prefix("a ?%#é").tempdir().unwrap();
    let (library, _) = Library::open(folder.path()).unwrap();
    keep(&library, [line(1, "e4")]);
    library.store(&[("board", "{}")]).unwrap();
    let (expected, cut_off, without_index) = (contents(&library), copy_of(folder.path()), copy_of(folder.path()));
    fs::remove_file(without_index.path().join("games.db-shm")).unwrap();
    drop(library);
    for folder in [folder.path(), cut_off.path(), without_index.path()] {
        let state = || (files(folder), folder.metadata().unwrap().modified().unwrap());
        let before = state();
        assert_eq!(contents(&Library::read(folder).unwrap()), expected);
        assert!(state() == before, "{folder:?}");
        assert_eq!(contents(&Library::open(folder).unwrap().0), expected);
    }
    let missing = folder.path().join("missing");
    assert!(Library::read(&missing).unwrap().slots().unwrap().is_empty() && !missing.exists());
}

#[test]
fn a_reader_sees_each_move_of_a_running_game() {
    let folder = tempfile::tempdir().unwrap();
    let (library, _) = Library::open(folder.path()).unwrap();
    let reader = Library::read(folder.path()).unwrap();
    for (plies, moves) in [(1, "e4"), (2, "e4 e5")] {
        keep(&library, [line(1, moves)]);
        assert_eq!(reader.tip(1).unwrap().moves.len(), plies);
    }
}

#[test]
fn a_later_format_is_refused_and_left_alone() {
    let (game, coach, database) = (released("6b2ea12/players"), released("6b2ea12/players"), released("26f5cbd/ended"));
    fs::write(game.path().join("game.json"), r#"{"format": 3}"#).unwrap();
    fs::write(coach.path().join("coach.json"), r#"{"format": 2, "rating": 1}"#).unwrap();
    drop(Library::open(database.path()).unwrap());
    let mut bytes = fs::read(database.path().join("games.db")).unwrap();
    // The last byte of user_version in SQLite's header.
    bytes[63] = 3;
    fs::write(database.path().join("games.db"), bytes).unwrap();
    for folder in [game.path(), coach.path(), database.path()] {
        let before = files(folder);
        assert!(matches!(Library::open(folder), Err(Error::TooNew { .. })));
        assert!(matches!(Library::read(folder), Err(Error::TooNew { .. })));
        assert!(files(folder) == before);
    }
}

#[test]
fn a_damaged_file_is_kept_and_told_of_and_the_rest_opens() {
    for (file, lost) in [("game.json", "board"), ("coach.json", "players"), ("games.db", "board")] {
        let folder = released("6b2ea12/players");
        if file == "games.db" {
            drop(Library::open(folder.path()).unwrap());
        }
        fs::write(folder.path().join(file), "torn".repeat(100)).unwrap();
        let (library, damaged) = Library::open(folder.path()).unwrap();
        assert_eq!(damaged, [Damaged { file, kept_as: format!("{file}.damaged-1") }]);
        assert_eq!(fs::read_to_string(folder.path().join(&damaged[0].kept_as)).unwrap(), "torn".repeat(100));
        assert_eq!((library.document(lost).unwrap(), library.slots().unwrap().len()), (None, 3));
        drop(library);
        assert_eq!(Library::open(folder.path()).unwrap().1, []);
    }
}
