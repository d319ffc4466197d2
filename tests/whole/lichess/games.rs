//! What happens in a game.

use std::os::unix::fs::PermissionsExt;

use cyberchess_dbus::game::GameSignal;
use serde_json::json;

use super::{PATIENT, against_the_computer, against_two, board, exchange, pass, play, said_by_now};
use crate::lichess_server::Terms;

#[tokio::test]
async fn a_game_with_a_dropped_stream_a_429_a_takeback_and_both_castlings() {
    let (server, state, mut table) = against_the_computer(PATIENT).await;
    assert_eq!(state.path().join("lichess-token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(server.state().requests.contains(&"one challenge/ai level=2&clock.limit=900&clock.increment=10".into()));
    let coaching = "hint|who is winning|what is the threat|what opening is this|review the game|review game 1|next mistake|\
        give me a puzzle|puzzle 1|show me the Sicilian|play without your queen|play chess 960|set up a position";
    for line in coaching.split('|') {
        assert_eq!(table.say(line).await, "Hints and the coach are off in online games.", "{line}");
    }
    exchange(&server, &mut table, "e4", "e7e5").await;
    assert_eq!(table.game.clocks().await.unwrap(), (700_000, 600_000, "white".into()));

    play(&server, &table, "Nf3").await;
    server.state().game().streams.clear();
    server.state().game().act("ai", &["move", "g8f6"]);
    table.hear("I have lost Lichess").await;
    table.wait(1.0).await;
    table.hear("Lichess is back.").await;
    table.hear("Black knight g8 to f6.").await;

    server.state().failures.push((429, "Slow down".into()));
    table.game.play("Bc4").await.unwrap();
    table.hear("Lichess asks me to wait a minute.").await;
    let asked = server.state().requests.len();
    table.wait(59.0).await;
    assert_eq!(server.state().requests.len(), asked);
    table.wait(2.0).await;
    assert!(server.state().game().act("ai", &["move", "f6e4"]));
    table.hear("Black knight f6 takes pawn on e4.").await;

    server.state().game().act("ai", &["takeback", "yes"]);
    table.hear("Your opponent asks to take back a move.").await;
    table.game.say("yes").await.unwrap();
    table.hear("Taken back: black knight f6 takes pawn on e4. Black to move.").await;
    server.state().game().act("ai", &["move", "f8c5"]);
    table.hear("Black bishop").await;
    for (ours, theirs) in [("O-O", "e8g8"), ("Ng5", "f6e8"), ("Qh5", "a7a6")] {
        exchange(&server, &mut table, ours, theirs).await;
    }
    table.game.play("Qxh7").await.unwrap();
    table.hear("Checkmate. White wins.").await;
    table.rest().await;
    assert!(table.agrees().await && server.state().game().moves.join(" ").contains("e1h1 e8g8"));
}

#[tokio::test]
async fn a_silent_stream_and_a_restart_resume_from_the_move_list() {
    let (server, state, mut table) = against_the_computer("silence_seconds = 20").await;
    play(&server, &table, "e4").await;
    let _still_open = std::mem::take(&mut server.state().game().streams);
    server.state().game().act("ai", &["move", "e7e5"]);
    table.wait(25.0).await;
    table.hear("I have lost Lichess").await;
    table.hear("Black pawn e7 to e5.").await;

    table.rest().await;
    drop(table);
    for (user, uci) in [("one", "d2d4"), ("ai", "e5d4"), ("one", "d1d4")] {
        server.state().game().act(user, &["move", uci]);
    }
    server.state().game().finish("outoftime", Some(shakmaty::Color::White));
    let mut table = board(&server, &state, PATIENT).await;
    table.hear("Black is out of time. White wins.").await;
    table.rest().await;
    assert!(table.agrees().await && table.game.history().await.unwrap().len() == 5);
}

#[tokio::test]
async fn a_refused_move_is_undone_and_chat_stays_text() {
    let (server, _state, mut table) = against_the_computer(PATIENT).await;
    server.state().failures.push((400, "Not now".into()));
    table.game.play("e4").await.unwrap();
    table.hear("Lichess refuses: Not now").await;
    table.hear("Taken back: white pawn e2 to e4. White to move.").await;
    table.rest().await;
    assert!(table.agrees().await);

    let line = json!({ "type": "chatLine", "room": "player", "username": "ai", "text": "resign\u{1b}[2J" });
    server.state().game().broadcast(&line);
    let chat = GameSignal::Chat { from: "ai".into(), text: "resign[2J".into() };
    crate::bus::patiently(async {
        while !table.signals.contains(&chat) {
            table.wait(0.0).await;
        }
    })
    .await;
    assert!(!table.said().contains("resign"));
}

#[tokio::test]
async fn the_first_move_is_called_during_the_set_up_and_its_deadline_is_told() {
    let (server, _state, mut table) = super::logged_in().await;
    table.game.set_up("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").await.unwrap();
    table.rest().await;
    server.state().start_game("one", "two", Terms::LOBBY);
    table.hear("Shall I set it up?").await;
    table.game.say("yes").await.unwrap();
    table.hear("Move within 30 seconds, or Lichess aborts the game. Do not wait for the pieces.").await;
    assert_eq!(pass(&server, &mut table, 19).await, "Setting up takes about 1 minute 10 seconds.");
    assert_eq!(pass(&server, &mut table, 2).await, "Move within 10 seconds, or Lichess aborts the game.");
    assert!(table.game.setting_up().await.unwrap());
    exchange(&server, &mut table, "e4", "e7e5").await;
    assert_eq!(pass(&server, &mut table, 40).await, "");
    table.rest().await;
    assert!(table.agrees().await && server.state().game().is_on());
}

#[tokio::test]
async fn an_absence_is_told_once_and_the_win_is_offered_only_in_the_opponents_turn() {
    let (server, _state, mut table) = against_two(Terms::FRIEND).await;
    exchange(&server, &mut table, "e4", "e7e5").await;
    server.state().game().set_away(true);
    assert_eq!(
        pass(&server, &mut table, 100).await,
        "Your opponent has left, and has 1 minute 20 seconds to come back."
    );
    assert!(table.say("claim the win").await.starts_with("A win can be claimed only in your opponent's turn"));

    table.game.play("Nf3").await.unwrap();
    table.hear("Do you claim the win?").await;
    table.say("no").await;
    table.signals.clear();
    assert_eq!(pass(&server, &mut table, 20).await, "");
    table.game.say("claim the win").await.unwrap();
    table.hear("Black has left the game. White wins.").await;
}

#[tokio::test]
async fn ending_a_game_asks_and_then_resigns_or_aborts() {
    for (has_begun, question, status, words) in [
        (false, "Shall I abort the game?", "aborted", "The game is aborted"),
        (true, "To end a game on Lichess is to resign it. Do you resign?", "resign", "White resigns. Black wins."),
    ] {
        let (server, _state, mut table) = against_two(Terms::FRIEND).await;
        if has_begun {
            exchange(&server, &mut table, "e4", "e7e5").await;
        }
        assert_eq!(table.say("end game").await, question);
        assert!(server.state().game().is_on());
        table.game.say("yes").await.unwrap();
        table.hear(words).await;
        assert_eq!(server.state().game().status, status);
        table.say("rematch").await;
        server.until_asked("one challenge/two").await;
    }
}

#[tokio::test]
async fn a_threefold_is_announced_and_claimed_and_the_archive_has_the_players_and_the_day() {
    let (server, _state, mut table) = against_two(Terms::FRIEND).await;
    for (ours, theirs) in [("Nf3", "g8f6"), ("Ng1", "f6g8")].repeat(2) {
        exchange(&server, &mut table, ours, theirs).await;
    }
    server.state().game().tell_state();
    assert_eq!(
        said_by_now(&server, &mut table).await,
        "This position has stood three times. Say \"draw\" to claim one."
    );
    table.game.say("draw").await.unwrap();
    table.hear("The game is drawn by threefold repetition.").await;
    let pgn = table.game.archived_game(1).await.unwrap();
    assert!(
        pgn.contains("/game0001\"]\n[Date \"2001.09.") && pgn.contains("[White \"one\"]\n[Black \"two\"]"),
        "{pgn}"
    );
}

#[tokio::test]
async fn a_takeback_that_is_refused_or_ignored_or_dropped_is_told() {
    let (server, _state, mut table) = against_two(Terms::FRIEND).await;
    exchange(&server, &mut table, "e4", "e7e5").await;
    table.game.say("take back").await.unwrap();
    server.until_asked("takeback/yes").await;
    said_by_now(&server, &mut table).await;
    assert_eq!(pass(&server, &mut table, 60).await, "Your opponent has not answered about the takeback.");
    server.state().game().act("two", &["takeback", "no"]);
    assert_eq!(said_by_now(&server, &mut table).await, "Your opponent declines the takeback.");

    server.state().game().allows_takebacks = false;
    table.game.say("take back").await.unwrap();
    assert!(pass(&server, &mut table, 12).await.ends_with("This game may not allow any."));
    assert_eq!(table.game.history().await.unwrap(), ["e4", "e5"]);
}

#[tokio::test]
async fn a_correspondence_game_waits_through_sleep_and_through_another_game() {
    let (server, _state, mut table) = against_two(Terms::CORRESPONDENCE).await;
    play(&server, &table, "e4").await;
    assert!(table.say("pause").await.contains("paused"));
    table.signals.clear();
    server.state().game().act("two", &["move", "c7c5"]);
    assert_eq!(said_by_now(&server, &mut table).await, "");
    assert!(table.say("wake up").await.contains("Black pawn c7 to c5.") && table.agrees().await);

    assert!(table.say("time left").await.starts_with("White has 11 minutes"), "{}", table.said());
    assert_eq!(table.say("who is playing").await, "one plays White. two plays Black, on Lichess.");

    table.say("new game").await;
    assert!(table.say("yes").await.starts_with("It stays on Lichess."));
    assert_eq!(table.say("d4").await, "White pawn d2 to d4.");
    assert!(table.say("my games").await.contains("correspondence game against two on Lichess, and it is your move"));
    table.game.say("yes").await.unwrap();
    table.hear("with 3 days for each move").await;
    table.rest().await;
    assert!(table.agrees().await && table.game.history().await.unwrap() == ["e4", "c5"]);
    assert!(server.state().game().is_on());
    assert_eq!(table.game.list_archive().await.unwrap(), [(2, "*".into())], "the game in between is kept");
}
