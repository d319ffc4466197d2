//! A save changes only when it is told to.

use cyberchess_game::catalogue::Unfiled;
use cyberchess_library::{Library, Saving};

use crate::support::{between, keep, line};

#[test]
fn only_its_own_game_or_a_yes_replaces_a_save() {
    let library = Library::in_memory();
    let saved = between("Sam", "Kim", line(1, "e4 e5 Nf3 Nc6"));
    assert_eq!(library.save(None, None, false, &saved).unwrap(), Saving::Saved(1));
    keep(&library, [line(1, "e4"), line(1, "d4")]);
    let taken = Saving::Taken(1, vec!["Sam".into(), "Kim".into()]);
    assert_eq!(library.save(Some(1), Some(1), false, &line(2, "c4")).unwrap(), taken);
    assert_eq!(library.save(Some(1), None, false, &line(1, "d4")).unwrap(), taken);
    assert_eq!(library.save(None, Some(1), false, &line(2, "c4")).unwrap(), Saving::Saved(2));
    assert_eq!(library.load(1).unwrap(), saved);

    assert_eq!(library.save(None, Some(1), false, &line(1, "d4")).unwrap(), Saving::Saved(1));
    assert_eq!(library.save(Some(1), None, true, &line(3, "")).unwrap(), Saving::Saved(1));
    let listed: Vec<_> = library.slots().unwrap().into_iter().map(|(slot, _, entry)| (slot, entry.number)).collect();
    assert_eq!(listed, [(1, 0), (2, 2)]);
}

#[test]
fn a_line_is_set_aside_once_and_its_slots_go_with_its_game() {
    let library = Library::in_memory();
    let lines = [line(1, "e4"), line(1, "e4"), line(1, "d4"), line(2, "e4")];
    assert_eq!(library.keep(&lines.map(|game| Unfiled { game, wants_slot: true })).unwrap(), [1, 1, 2, 3]);
    library.delete_game(1).unwrap();
    assert_eq!(library.load(2).unwrap_err().to_string(), "there is no such game");
    library.delete_slot(3).unwrap();
    assert!(library.slots().unwrap().is_empty() && library.tip(2).is_ok());
}
