//! Finding a game, and picking one.

use serde_json::json;

use super::{PATIENT, board, log_in, logged_in};
use crate::lichess_server::{Server, Terms};

#[tokio::test]
async fn two_boards_play_each_other_after_a_challenge_or_a_seek() {
    for by_challenge in [true, false] {
        let (server, states) = (Server::start(), ["lip_one", "lip_two"].map(log_in));
        let (mut white, mut black) =
            (board(&server, &states[0], PATIENT).await, board(&server, &states[1], PATIENT).await);
        white.say(if by_challenge { "challenge my friend" } else { "seek a game" }).await;
        white.wait(1.0).await;
        if by_challenge {
            black.hear("one challenges you to a casual game with 15 minutes each").await;
        }
        black.game.say(if by_challenge { "accept" } else { "seek a game" }).await.unwrap();
        white.hear("You play White against two").await;
        black.hear("You play Black against one").await;
        for (first, second) in [("e4", "d5"), ("exd5", "Qxd5")] {
            assert!(black.game.play(second).await.is_err());
            white.game.play(first).await.unwrap();
            black.hear("White pawn").await;
            black.game.play(second).await.unwrap();
            white.hear("Black ").await;
        }
        white.game.say(if by_challenge { "draw" } else { "resign" }).await.unwrap();
        let asked = if by_challenge { &mut black } else { &mut white };
        asked.hear("?").await;
        asked.game.say("yes").await.unwrap();
        for table in [&mut white, &mut black] {
            table.hear(if by_challenge { "drawn by agreement" } else { "White resigns." }).await;
            table.rest().await;
            assert!(table.agrees().await && table.game.history().await.unwrap().len() == 4);
        }
    }
}

#[tokio::test]
async fn a_missing_or_wrong_token_is_named() {
    for (state, words) in
        [(tempfile::tempdir().unwrap(), "Nobody is logged in"), (log_in("stale"), "token is not accepted")]
    {
        let mut table = board(&Server::start(), &state, PATIENT).await;
        table.wait(1.0).await;
        table.game.say("seek a game").await.unwrap();
        table.hear(words).await;
    }
}

#[tokio::test]
async fn the_pieces_are_set_up_before_a_seek_or_an_acceptance() {
    for (line, request) in [("seek a game", "board/seek"), ("accept", "/accept")] {
        let (server, _state, mut table) = logged_in().await;
        table.game.set_up("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").await.unwrap();
        table.say("Ra2").await;
        if line == "accept" {
            server.state().challenge("two", "one", Terms::FRIEND);
            table.hear("Do you accept?").await;
        }
        table.game.say(line).await.unwrap();
        table.wait(30.0).await;
        assert!(table.game.setting_up().await.unwrap() && !server.state().was_asked(request), "{}", table.said());
        assert_eq!(table.game.list_saves().await.unwrap().len(), 1);
        table.rest().await;
        server.until_asked(request).await;
        server.state().answer_seek("two");
        table.hear("You play ").await;
        assert!(table.agrees().await);
    }
}

#[tokio::test]
async fn only_the_game_that_was_asked_for_is_joined_and_the_others_are_offered() {
    let (server, _state, mut table) = logged_in().await;
    table.game.say("seek a game").await.unwrap();
    server.until(|state| state.is_seeking()).await;
    server.state().event_streams.clear();
    server.state().start_game("one", "ann", Terms::CORRESPONDENCE);
    server.state().start_game("bob", "one", Terms::FRIEND);
    server.state().start_game("one", "cat", Terms::LOBBY).act("one", &["move", "e2e4"]);
    server.state().start_game("one", "dan", Terms { clock: Some((60, 0)), ..Terms::FRIEND });
    crate::bus::patiently(async {
        while table.game.question().await.unwrap() != "join" {
            table.wait(0.1).await;
        }
    })
    .await;
    table.hear("You have a correspondence game against ann").await;
    table.game.say("no").await.unwrap();
    table.hear("I am still looking").await;
    table.hear("against bob").await;
    assert!(!server.state().was_asked("game/stream") && server.state().answer_seek("two"));
    table.hear("You play White against two").await;

    server.state().game().finish("aborted", None);
    table.hear("without a result").await;
    let list = table.say("which games do I have").await;
    assert!(list.starts_with("I cannot play your game against dan: it is too fast"), "{list}");
    assert!(list.contains("Number 2 is a game against cat. Number 3 is a correspondence game against ann"), "{list}");
    table.game.say("number two").await.unwrap();
    table.hear("You play White against cat").await;
}

#[tokio::test]
async fn a_live_game_wakes_the_board_and_one_by_correspondence_waits() {
    for terms in [Terms::LOBBY, Terms::CORRESPONDENCE] {
        let (server, _state, mut table) = logged_in().await;
        table.say("pause").await;
        server.state().start_game("one", "two", terms);
        if terms.clock.is_none() {
            server.state().challenge("ann", "one", terms);
            crate::bus::patiently(async { while table.game.question().await.unwrap().is_empty() {} }).await;
            assert_eq!(table.game.state().await.unwrap(), "asleep");
            assert!(
                table.say("wake up").await.contains("ann challenges you to a casual game with 3 days for each move")
            );
            table.game.say("decline").await.unwrap();
        }
        table.hear("against two on Lichess, and it is your move. Shall I set it up?").await;
    }
}

#[tokio::test]
async fn a_clock_that_is_too_fast_is_named_before_anything_is_sent_or_moved() {
    for (clock, line, words) in [
        ("5+3", "seek a game", "Set lichess.clock to 8+0 or slower"),
        ("2+1", "challenge my friend", "Set lichess.clock to 3+0 or slower"),
        ("2+1", "challenge the computer", "Set lichess.clock to 3+0 or slower"),
    ] {
        let (server, state) = (Server::start(), log_in("lip_one"));
        let mut table = board(&server, &state, &format!("{PATIENT}, clock = '{clock}'")).await;
        table.say("e4").await;
        assert!(table.say(line).await.contains(words), "{}", table.said());
        assert!(!server.state().was_asked("seek") && !server.state().was_asked("challenge"));
        assert_eq!(table.game.history().await.unwrap(), ["e4"]);
    }

    // A challenge that was made before the stream opened does not say whether it suits a board.
    let (server, state) = (Server::start(), log_in("lip_one"));
    server.state().challenge("ann", "one", Terms { clock: Some((120, 1)), ..Terms::FRIEND });
    let mut table = board(&server, &state, PATIENT).await;
    table.hear("ann challenges you, but I cannot accept: it is too fast for a board").await;
    server.state().challenge("bob", "one", Terms { variant: "atomic", ..Terms::FRIEND });
    table.hear("bob challenges you, but I cannot accept: it is not standard chess.").await;
    assert_eq!(table.game.question().await.unwrap(), "");
}

#[tokio::test]
async fn a_search_never_ends_in_silence() {
    let (server, _state, mut table) = logged_in().await;
    server.state().failures.push((400, json!({ "ratingRange": ["Too narrow"] })));
    table.game.say("seek a game").await.unwrap();
    table.hear("Lichess refuses: ratingRange: Too narrow").await;

    table.game.say("seek a game").await.unwrap();
    server.until(|state| state.is_seeking()).await;
    server.state().seeks.clear();
    crate::bus::patiently(async {
        while !table.said().contains("Nobody has taken the game up") {
            table.wait(1.0).await;
        }
    })
    .await;

    table.game.say("challenge my friend").await.unwrap();
    server.until(|state| state.challenges.len() == 1).await;
    server.state().answer("game0001", "decline");
    table.hear("The challenge is declined.").await;

    table.game.say("seek a correspondence game").await.unwrap();
    table.hear("I have asked for a game with 3 days for each move.").await;
    assert!(server.state().was_asked("board/seek rated=false&days=3"));
}

#[tokio::test]
async fn cancel_withdraws_a_challenge_and_a_decline_leaves_a_seek_open() {
    let (server, _state, mut table) = logged_in().await;
    table.game.say("challenge my friend").await.unwrap();
    server.until(|state| state.challenges.len() == 1).await;
    table.game.say("cancel").await.unwrap();
    server.until(|state| state.challenges.is_empty()).await;

    table.game.say("seek a game").await.unwrap();
    server.until(|state| state.is_seeking()).await;
    server.state().challenge("ann", "one", Terms::FRIEND);
    table.hear("Do you accept?").await;
    // Even if the challenge has gone by the time that the answer comes.
    server.state().challenges.clear();
    assert!(table.say("decline").await.starts_with("I have declined the challenge. I am still looking"));
    server.until_asked("/decline").await;
    table.wait(1.0).await;
    assert!(server.state().answer_seek("two"));
    table.hear("You play White against two").await;
}

#[tokio::test]
async fn a_clock_can_be_named_and_a_search_called_off_in_plain_words() {
    let (server, _state, mut table) = logged_in().await;
    for (line, request, way_out) in [
        ("seek a game, ten plus five", "board/seek rated=false&time=10&increment=5", "stop looking"),
        ("find me a 20 minute game online", "time=20&increment=0", "cancel the seek"),
        (
            "challenge my friend five plus three",
            "challenge/two rated=false&clock.limit=300&clock.increment=3",
            "withdraw my challenge",
        ),
        ("challenge the computer level 4, 3 plus 2", "level=4&clock.limit=180&clock.increment=2", ""),
    ] {
        table.game.say(line).await.unwrap();
        server.until_asked(request).await;
        assert!(
            way_out.is_empty() || table.say(way_out).await.ends_with("I have stopped looking for a game."),
            "{way_out}"
        );
    }
}
