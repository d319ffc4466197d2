//! Games are imported, found, fetched and deleted from the command line.

use cyberchess_dbus::library::{self, Terms};
use cyberchess_dbus::{Error, game};
use serde_json::json;

use crate::bus::PrivateBus;
use crate::migration::{copy_released, games, released};
use crate::support::{cess, script};

#[test]
fn a_collection_is_imported_once_but_for_its_bad_games() {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("club.pgn");
    let game = |round| {
        let moves = if round == 2 { "1. e5" } else { "1. e4 $1 {schön} (1. d4) 1... e5" };
        format!("[Round \"{round}\"]\n[White \"Réti, Richard\"]\n[Note \"{}\"]\n\n{moves} 1-0\n\n", "x".repeat(400))
    };
    let text = format!("{{Our club}}\n{}", (1..=1_000).map(game).collect::<String>());
    let latin1: Vec<u8> = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    for (bytes, report) in [(latin1, "999 games added.\n"), (text.into(), "0 games added, 999 there already.\n")] {
        std::fs::write(&file, bytes).unwrap();
        let run = games(state.path(), &["import", file.to_str().unwrap()]);
        assert_eq!((run.status, run.output.as_str()), (1, report), "{}", run.errors);
        assert!(
            run.errors.contains("game 2 (Réti, Richard - ?) is left out: it stops at move 1. e5"),
            "{}",
            run.errors
        );
    }
    assert!(games(state.path(), &["show", "999"]).output.contains("\n1. e4 $1 {schön} (1. d4) 1... e5 1-0\n"));
    let list = games(state.path(), &["list", "--player", "réti"]).output;
    assert!(list.ends_with("\n999 games: réti won 999 and lost 0, 0 drawn, 0 unfinished.\n"), "{list}");

    std::fs::write(&file, "Buy milk.\n").unwrap();
    assert!(games(state.path(), &["import", file.to_str().unwrap()]).errors.contains("there is no game in"));
}

#[test]
fn a_boards_own_export_adds_only_what_it_has_lost_or_what_was_edited() {
    let state = released("6b2ea12/players");
    let lines = "yes\ne6\nnew game\nyes\nf3\ne5\ng4\n/wait 3\nQh4\ntake back\nyes\nd5\nresign\nyes\n";
    script(state.path(), &["--clock", "5+3"], lines);
    let (file, export) = (state.path().join("all.pgn"), games(state.path(), &["export"]).output);
    let import = |text: &str| {
        std::fs::write(&file, text).unwrap();
        games(state.path(), &["import", file.to_str().unwrap()]).output
    };
    assert_eq!(import(&export), "0 games added, 6 there already.\n");
    assert_eq!(games(state.path(), &["delete", "4", "--yes"]).status, 0);
    assert_eq!(import(&export), "1 game added, 5 there already.\n");
    assert_eq!(import(&export.replacen("1. f3", "1. f3 $2", 1)), "1 game added, 5 there already.\n");
}

#[test]
fn a_list_is_narrowed_and_a_bad_filter_is_named() {
    let state = released("6b2ea12/players");
    let list = |filters: &str| games(state.path(), &[&["list"], &filters.split(' ').collect::<Vec<_>>()[..]].concat());
    assert_eq!(
        list("--player kim --against Sam --as Black --result won --since 2027-01-02 --until 2027.01.02").output,
        "Game 1: Sam - Kim, 2027.01.02, 0-1\n1 game: kim won 1 and lost 0, 0 drawn, 0 unfinished.\n"
    );
    let black = "Stockfish 15.1 (level 2)";
    assert_eq!(
        list("--against engine --json").json(),
        [
            json!({"number": 2, "white": "Sam", "black": black, "date": "2027.01.02", "result": "0-1", "plies": 4}),
            json!({"score": {"won": 0, "lost": 1, "drawn": 0, "unfinished": 0}})
        ]
    );
    for (filter, fix) in
        [("--as red", "white or black"), ("--result 1-0", "won, lost"), ("--since 2027-02-30", "no day")]
    {
        let run = list(filter);
        assert!(run.status == 1 && run.errors.contains(fix), "{}", run.errors);
    }
}

#[test]
fn nothing_is_deleted_without_a_yes() {
    let state = released("6b2ea12/players");
    let delete = |what: &[&str], answer| {
        cess(&[&["games", "delete"], what, &["--state", state.path().to_str().unwrap()]].concat(), answer)
    };
    let before = games(state.path(), &[]).output;
    for (what, answer) in
        [(&["2"][..], ""), (&["2"], "no\n"), (&["--slot", "5"], "\n"), (&["4", "--yes"], ""), (&[], "y\n")]
    {
        assert_eq!(delete(what, answer).status, 1, "{what:?}");
    }
    assert_eq!(games(state.path(), &[]).output, before);

    assert_eq!(delete(&["2"], "yes\n").output, "Game 2 is deleted.\n");
    assert_eq!(delete(&["--slot", "5", "--yes"], "").output, "Slot 5 is empty.\n");
    let statuses =
        [["show", "2"], ["copy", "2"], ["copy", "5"], ["show", "3"]].map(|read| games(state.path(), &read).status);
    assert_eq!(statuses, [1, 1, 1, 0]);
}

#[test]
fn an_unfinished_game_is_resumed_and_a_finished_one_is_replayed() {
    let state = released("6b2ea12/players");
    assert_eq!(games(state.path(), &["resume", "3"]).output, "That game is loaded. White to move.\n");
    script(state.path(), &[], "yes\nd3\n");
    assert!(games(state.path(), &["show", "3"]).output.contains("1. e4 e5 2. d3 *"));
    let export = games(state.path(), &["export"]).output;
    let replay = games(state.path(), &["replay", "1"]);
    assert!(replay.status == 0 && replay.errors.contains("say \"continue\""), "{}", replay.errors);
    let fens = script(state.path(), &[], "continue\n/wait 60\nback to the game\n").fields("ready", "fen");
    assert!(fens[2].contains("/6Pq/") && fens[3].starts_with("qbnnrkbr/pppp1ppp/8/4p3/4P3/3P4/"), "{fens:?}");
    assert_eq!(games(state.path(), &["export"]).output, export);
    assert!(games(state.path(), &["resume", "9"]).errors.contains("I found no such game"));
}

#[tokio::test]
async fn library1_names_what_it_refuses() {
    let bus = PrivateBus::start().await;
    copy_released("6b2ea12/players", &bus.path("game"));
    let _services = (bus.start_board().await, bus.start_game().await);
    let library = library::connect(&bus.connection).await.unwrap();
    assert_eq!(library.on_the_board().await.unwrap(), 4);
    assert!(matches!(library.delete_game(4).await, Err(Error::NotNow(_))));
    for refused in [
        library.delete_game(9).await,
        library.delete_slot(9).await,
        library.search(&Terms::from([("colour".into(), "white".into())]), 1).await.map(drop),
        library.search(&Terms::new(), u32::MAX).await.map(drop),
        library.import(&" ".repeat(library::LARGEST_IMPORT + 1)).await.map(drop),
    ] {
        assert!(matches!(refused, Err(Error::InvalidArgument(_))), "{refused:?}");
    }
    let (added, known, refused) = library.import("1. e4 1-0 1. e5 * 1. e4 1-0").await.unwrap();
    assert_eq!((added, known, refused[0].0), (1, 1, 2));
    let archive = game::connect(&bus.connection).await.unwrap().list_archive().await.unwrap();
    assert_eq!(archive.into_iter().map(|(number, _)| number).collect::<Vec<_>>(), [1, 2, 3, 5]);
}
