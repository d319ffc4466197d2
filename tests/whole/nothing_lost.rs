//! No line, save, activity or rating is lost to a takeback, another game or a kill.

use std::path::Path;

use cyberchess_dbus::game;
use serde_json::{Value, json};

use crate::bus::{PrivateBus, patiently};
use crate::conversation::Conversation;
use crate::migration::{games, movetexts, released};
use crate::support::START;

fn new_board() -> (Conversation, tempfile::TempDir) {
    let state = tempfile::tempdir().unwrap();
    (Conversation::start(state.path()), state)
}

fn after_a_kill(table: Conversation, state: &Path) -> Conversation {
    drop(table);
    Conversation::start(state)
}

fn saved_moves(state: &Path, slot: &str) -> Value {
    serde_json::from_str::<Value>(&games(state, &["copy", slot]).output).unwrap()["moves"].take()
}

#[test]
fn a_save_outlasts_takebacks_and_a_puzzle() {
    let (mut table, state) = new_board();
    table.say("e4, e5, Nf3, Nc6, save game, take back, yes, take back, yes, take back, yes");
    table.expect("give me a puzzle, yes", "has just played");
    assert_eq!(saved_moves(state.path(), "1"), json!(["e2e4", "e7e5", "g1f3", "b8c6"]));
}

#[test]
fn a_game_that_is_not_resumed_replaces_no_save() {
    let (mut table, state) = new_board();
    table.say("e4, save game, take back, yes, d4");
    after_a_kill(table, state.path()).expect("no", "The old game is saved in slot 2.");
    assert_eq!(["1", "2"].map(|slot| saved_moves(state.path(), slot)), [json!(["e2e4"]), json!(["d2d4"])]);
}

#[test]
fn a_line_that_was_all_taken_back_is_kept() {
    let (mut table, state) = new_board();
    table.say(&format!("e4, e5, Nf3, Nc6, Bb5, {}new game, yes", "take back, yes, ".repeat(5)));
    assert_eq!(table.fen, START);
    assert_eq!(movetexts(state.path()), ["1. e4 e5 2. Nf3 Nc6 3. Bb5 *"]);
}

#[test]
fn a_game_that_is_loaded_again_is_still_one_game() {
    let (mut table, state) = new_board();
    table.say("e4, e5, save game, new game, yes");
    for _ in 0..2 {
        table.expect("load game 1", "Slot 1 is loaded.");
        table.say("new game, yes");
    }
    assert_eq!(movetexts(state.path()), ["1. e4 e5 *"]);
}

#[tokio::test]
async fn whatever_displaces_a_game_leaves_it_to_be_resumed() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let game = game::connect(&bus.connection).await.unwrap();
    let cess = |arguments: &[&str]| {
        let run = bus.cess_answering(arguments, "");
        assert_eq!(run.status, 0, "{arguments:?}: {}", run.errors);
    };
    std::fs::write(bus.path("short.pgn"), "1. e4 1-0").unwrap();
    game.play("d4").await.unwrap();
    game.save(1).await.unwrap();
    game.say("resign").await.unwrap();
    game.say("yes").await.unwrap();
    game.new_game().await.unwrap();
    game.play("e4").await.unwrap();

    let displacers: [&[&str]; 5] = [
        &[],
        &["setup", "rnbqkbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBQKBNR b KQkq - 0 1"],
        &["play", "--json", "--fen", START],
        &["replay", "short.pgn"],
        &["games", "load", "1"],
    ];
    for displacer in displacers {
        // The game that was loaded is the player's last one now.
        let by_voice = (displacer.first() != Some(&"games")).then_some(&["say", "resume my last game"][..]);
        for way_back in [&["games", "resume", "2"][..]].into_iter().chain(by_voice) {
            patiently(game.wait_until("at-rest")).await.unwrap();
            if displacer.is_empty() {
                game.new_game().await.unwrap()
            } else {
                cess(displacer)
            }
            assert_ne!(game.history().await.unwrap(), ["e4"], "{displacer:?}");
            cess(way_back);
            assert_eq!(game.history().await.unwrap(), ["e4"], "{displacer:?}, {way_back:?}");
            assert_eq!([game.result().await.unwrap(), game.activity().await.unwrap()], ["*", ""]);
        }
    }

    game.review_pgn("1. e4 e5 1-0", 1).await.unwrap();
    assert_eq!(game.activity().await.unwrap(), "recorded");
    cess(&["say", "back to the game"]);
    game.play("c5").await.unwrap();
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR");
    assert_eq!(movetexts(&bus.path("game"))[1..], ["1. e4 c5 *"]);
}

#[test]
fn an_opening_comes_back_from_a_kill_as_an_opening_with_the_game_beneath() {
    let (mut table, state) = new_board();
    table.say("d4");
    let own = table.fen.clone();
    table.expect("show me the Sicilian, yes", "That is Sicilian defence.");
    let shown = table.fen.clone();
    let mut table = after_a_kill(table, state.path());
    assert!(table.fen == shown && table.question != "resume" && table.said.contains("Sicilian"), "{}", table.said);
    table.say("back to the game");
    assert_eq!((table.fen, movetexts(state.path())), (own, vec!["1. d4 *".into()]));
}

#[test]
fn a_dictated_position_outlasts_a_no_and_a_kill() {
    let (mut table, state) = new_board();
    table.say("set up a position, white king on e1, white rook on h2, no");
    let mut table = after_a_kill(table, state.path());
    assert!(table.said.contains("h2"), "{}", table.said);
    table.say("black king on d5, white to move");
    assert_eq!(table.fen, "8/8/8/3k4/8/8/7R/4K3 w - - 0 1");
}

#[test]
fn a_puzzle_comes_back_from_a_kill_and_then_the_game_with_its_clocks() {
    let state = released("6b2ea12/players");
    let mut table = Conversation::start(state.path());
    table.say("yes, /wait 20");
    let (own, clocks) = (table.fen.clone(), table.say("time left").to_owned());
    table.say("puzzle Ab003, yes, Re8, /wait 100");
    let puzzle = table.fen.clone();
    let mut table = after_a_kill(table, state.path());
    assert_eq!(table.fen, puzzle);
    table.expect("Rxe8", "You have solved it.");
    table.say("back to the game");
    assert_eq!(table.fen, own);
    table.expect("time left", &clocks);
}

#[test]
fn a_rematch_is_the_same_kind_of_game() {
    let dictated = "set up a position, white king on e1, white rook on h1, black king on d5, black to move, Kd6";
    for (first_game, start) in [
        ("chess960 position 12, e4", "qbnnrkbr/pppppppp/8/8/8/8/PPPPPPPP/QBNNRKBR w HEhe - 0 1"),
        // The sides are swapped, and the same player gives the odds.
        ("play without my queen, two players, e4", "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        (dictated, "8/8/8/3k4/8/8/8/4K2R b K - 0 1"),
    ] {
        let (mut table, _state) = new_board();
        table.say(&format!("{first_game}, resign, yes, rematch, yes"));
        assert_eq!(table.fen, start);
    }
}

#[test]
fn a_hint_counts_even_after_wrong() {
    for (help, rating) in [("", 1219), ("hint, ", 1086), ("hint, wrong, ", 1086)] {
        let state = released("6b2ea12/players");
        let lines = format!("no, puzzle Ab003, {help}Re8, Rxe8");
        Conversation::start(state.path()).expect(&lines, &format!("Your rating is now {rating}."));
    }
}

#[test]
fn a_releases_rating_goes_to_the_first_player_who_gives_a_name() {
    let state = tempfile::tempdir().unwrap();
    std::fs::copy(released("6b2ea12/players").path().join("coach.json"), state.path().join("coach.json")).unwrap();
    let mut table = Conversation::start(state.path());
    table.expect("what is my rating", "1121");
    table.expect("this is Anna, what is my rating", "1121");
    for other in ["this is Kim", "I am a guest"] {
        table.expect(&format!("{other}, what is my rating"), "1200, from 0 puzzles");
    }
    after_a_kill(table, state.path()).expect("this is Anna, what is my rating", "1121");
}
