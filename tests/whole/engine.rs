//! Real Stockfish, and engines that misbehave.

use crate::simulated::Simulated;
use crate::support::script;

#[tokio::test]
async fn a_whole_game_against_stockfish_after_one_answer() {
    let (mut table, mut random) = (Simulated::start(None, "").await, fastrand::Rng::with_seed(1));
    let said = table.say("play the computer, level eight").await;
    let no_clock = "We play with no clock, unless you name one before the first move, such as \"ten plus five\".";
    assert_eq!(
        said,
        format!("The computer plays Black, at level 8. New game, with no clock. White to move. {no_clock}")
    );
    while table.game.state().await.unwrap() == "playing" {
        table.call_move(&mut random).await;
        table.rest().await;
        assert!(table.agrees().await);
    }
    assert!(table.said().ends_with("Checkmate. Black wins."), "{}", table.said());
}

#[test]
fn ready_comes_after_the_engines_reply_and_two_engines_finish_a_game() {
    let state = tempfile::tempdir().unwrap();
    let run = script(state.path(), &["--clock", "none", "--black", "engine"], "e4\n");
    assert!(run.fields("move", "uci").len() == 2 && run.fields("ready", "fen")[1].contains(" w "), "{}", run.output);
    let both = [
        "--fen",
        "7k/8/5K2/8/8/8/8/R7 w - - 0 1",
        "--white",
        "engine",
        "--black",
        "engine",
        "--level",
        "10",
        "--clock",
        "5/move",
    ];
    let run = script(tempfile::tempdir().unwrap().path(), &both, "");
    assert_eq!(run.fields("over", "reason"), ["checkmate"]);
}

#[tokio::test]
async fn it_gives_hints_grants_wishes_and_weighs_a_draw() {
    let mut table = Simulated::ready().await;
    table.game.set_up("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1").await.unwrap();
    table.say("computer plays black").await;
    assert_eq!(table.say("hint").await, "Look at your rook on a1. Say \"hint\" again for the move.");
    assert_eq!(table.say("hint").await, "You could play rook a1 to a8.");
    assert!(table.board.lights().await.unwrap().iter().any(|light| (&*light.0, &*light.1) == ("a8", "#00e6e6")));
    table.say("h3").await;
    assert_eq!(table.say("take back").await, "Do you want to take back a move?");
    let said = table.say("yes").await;
    assert!(
        said.starts_with("Taken back: black") && said.ends_with("and white pawn h2 to h3. White to move."),
        "{said}"
    );
    assert!(table.game.history().await.unwrap().is_empty() && table.agrees().await);
    assert_eq!(table.say("draw").await, "The computer accepts. The game is drawn by agreement.");

    table.game.set_up("r5k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 1").await.unwrap();
    assert_eq!(table.say("draw").await, "The computer declines the draw.");
}

/// An engine that is this shell script, for which `$line` is each command after `uci`.
async fn against(behaviour: &str) -> Simulated {
    let script =
        format!("while read line; do case $line in uci) echo uciok;; {behaviour} isready) echo readyok;; esac; done");
    let settings =
        format!("game.black = 'engine'\nengine = {{ command = ['sh', '-c', '{script}'], patience_seconds = 2 }}");
    let mut table = Simulated::configured(None, "none", &settings).await;
    table.rest().await;
    table
}

#[tokio::test]
async fn wishes_are_granted_while_it_thinks() {
    for (lines, state, plies) in
        [(&["pause"][..], "asleep", 1), (&["take back", "yes"], "playing", 0), (&["new game", "yes"], "playing", 0)]
    {
        let mut table = against("").await;
        table.game.play("e4").await.unwrap();
        assert!(table.game.play("e5").await.is_err());
        for line in lines {
            table.game.say(line).await.unwrap();
        }
        table.rest().await;
        assert_eq!((&*table.game.state().await.unwrap(), table.game.history().await.unwrap().len()), (state, plies));
        assert!(table.agrees().await);
    }
}

#[tokio::test]
async fn a_failing_engine_is_named_and_restarted_and_the_game_is_kept() {
    let missing =
        Simulated::configured(None, "none", "game.black = 'engine'\nengine.command = ['no-such-engine']").await;
    for (mut table, cause) in [
        (missing, "no-such-engine is not installed"),
        (against("go*) exit;;").await, "it has died"),
        (against("go*) echo bestmove e7e4;;").await, "it has played e7e4, which is illegal"),
        (against("").await, "it does not answer"),
    ] {
        let said = table.say("e4").await;
        assert!(said.matches(cause).count() == 3 && said.ends_with("or \"two players\"."), "{said}");
        table.say("two players").await;
        assert_eq!(table.say("e5").await, "Black pawn e7 to e5.");
    }

    let folder = tempfile::tempdir().unwrap();
    let mut table =
        against(&format!("go*) mkdir {}/once && exit; echo bestmove e7e5;;", folder.path().display())).await;
    assert!(table.say("e4").await.ends_with("it has died. I am restarting it. Black pawn e7 to e5."));
}

#[tokio::test]
async fn a_slow_engine_is_waited_for_and_told_of_each_game_and_of_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let script = format!(
        "while read line; do echo ${{line%% *}} >> {}; case $line in uci) echo id name Slow 2; echo uciok;; \
         ucinewgame) [ $loaded ] || sleep 2; loaded=1;; isready) echo readyok;; go*) echo bestmove e7e5;; quit) exit;; esac; done",
        log.display()
    );
    let settings =
        format!("game.black = 'engine'\nengine = {{ command = ['sh', '-c', '{script}'], patience_seconds = 1 }}");
    let mut table = Simulated::configured(None, "none", &settings).await;
    assert!(table.say("e4").await.ends_with("Black pawn e7 to e5."), "{}", table.said());
    assert!(table.game.pgn().await.unwrap().contains("[White \"?\"]\n[Black \"Slow 2 (level 3)\"]"));
    table.say("take back").await;
    table.say("yes").await;
    table.say("d4").await;
    table.game.new_game().await.unwrap();
    table.say("c4").await;
    drop(table);

    let heard = || std::fs::read_to_string(&log).unwrap().replace('\n', " ");
    crate::bus::patiently(async {
        while !heard().contains("quit") {
            tokio::time::sleep(std::time::Duration::from_millis(1)).await;
        }
    })
    .await;
    assert_eq!(heard(), "uci ucinewgame isready position go isready position go ucinewgame isready position go quit ");
}

#[tokio::test]
async fn cess_say_prints_the_boards_help_and_answers_that_need_the_engine() {
    let bus = crate::bus::PrivateBus::start().await;
    let (_board, _game) = (bus.start_board().await, bus.start_game().await);
    assert_eq!(bus.cess(&["setup", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]).status, 0);
    let hint = bus.cess(&["say", "hint"]).output;
    assert!(hint.contains("rook"), "{hint}");
    let help = bus.cess(&["say", "help"]).output;
    assert!(help.contains("\"more help\""), "{help}");
    assert_eq!(bus.cess(&["say", "rook to"]).output, "Rook to where?\n");
    assert_eq!(bus.cess(&["say", "a8"]).status, 0);
    let review = bus.cess(&["say", "review the game"]).output;
    assert!(review.contains("accuracy"), "{review}");
}

#[test]
fn the_engine_may_be_called_the_computer() {
    let state = tempfile::tempdir().unwrap();
    let run = script(state.path(), &["--clock", "none", "--black", "Computer"], "e4\n");
    assert_eq!(run.fields("move", "uci").len(), 2);
}

#[tokio::test]
async fn cess_say_prints_every_move_of_a_line_that_is_shown() {
    let bus = crate::bus::PrivateBus::start().await;
    let (_board, _game) = (bus.start_board().await, bus.start_game().await);
    assert_eq!(bus.cess(&["setup", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]).status, 0);
    for line in ["rook a2", "review the game", "next mistake", "yes"] {
        bus.cess(&["say", line]);
    }
    let shown = bus.cess(&["say", "show me"]).output;
    assert!(shown.contains("rook a1 to a8") && shown.contains("That was the line"), "{shown}");
}
