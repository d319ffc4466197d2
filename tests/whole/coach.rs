//! The coach by spoken words, with Stockfish and the simulated board, and its commands.

use std::path::Path;

use cyberchess_game::pgn;
use cyberchess_speech::audio::read_clip;
use serde_json::Value;

use crate::simulated::Simulated;
use crate::support::{cess, record, script};

const FOOLS_MATE: &str = "[White \"Zoë \\\"Z\\\"\"]\n[Black \"Kim\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

impl Simulated {
    /// Has flite say the words, agrees if it is asked whether it meant a move, and returns the board's words.
    async fn speak(&mut self, words: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        self.rest().await;
        self.signals.clear();
        for words in [words, "yes"] {
            self.game.hear(&read_clip(&record(folder.path(), words)).unwrap()).await.unwrap();
            self.rest().await;
            if self.game.question().await.unwrap() != "move" {
                break;
            }
        }
        assert!(self.agrees().await, "after \"{words}\"");
        self.said()
    }

    /// Speaks each line, and checks that the reply has those words.
    async fn talk(&mut self, lines: &[(&str, &str)]) {
        for (words, reply) in lines {
            let said = self.speak(words).await;
            assert!(said.contains(reply), "\"{words}\" got: {said}");
        }
    }

    async fn play_all(&mut self, moves: &str) {
        for written in moves.split(' ') {
            self.game.play(written).await.unwrap();
            self.rest().await;
        }
    }
}

#[tokio::test]
async fn a_game_is_reviewed_and_its_mistake_is_tried_shown_and_practised() {
    let mut table = Simulated::ready().await;
    table.play_all("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7").await;
    let before = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
    table
        .talk(&[
            ("review the game", "Black played knight g8 to f6, a blunder. That allows mate in 1."),
            ("next mistake", "Find the best move for Black."),
            ("pawn to hotel six", "That is a blunder. That allows mate in 1."),
            ("show me the answer", "That was the line"),
        ])
        .await;
    assert_eq!(table.game.fen().await.unwrap(), before);
    let analysis: Value = serde_json::from_str(&table.game.analysis().await.unwrap()).unwrap();
    assert!(
        analysis["moments"] == serde_json::json!([6]) && analysis["plies"][5]["verdict"] == "blunder",
        "{analysis}"
    );
    table
        .talk(&[("practice my mistakes", "from one of your games"), ("pawn to golf six", "You have solved it.")])
        .await;
}

#[tokio::test]
async fn help_is_given_during_play() {
    let mut table = Simulated::ready().await;
    table.play_all("e4 e5 Bc4 Nc6 Qh5").await;
    table
        .talk(&[
            ("who is winning", "The position is about level."),
            ("what is the threat", "White threatens queen h5 takes pawn on f7, with mate in 1."),
            ("give me a hint", "Look at your"),
            ("another hint", "You could play"),
            ("turn the coach on", "The coach is on."),
            ("knight to foxtrot six", "Are you sure?"),
            ("no", "What is your move?"),
            ("pawn to golf six", "Black pawn g7 to g6."),
            ("match my level", "will go up when you beat it"),
        ])
        .await;
}

#[tokio::test]
async fn a_built_in_puzzle_is_there_at_once() {
    let mut table = Simulated::ready().await;
    table.talk(&[("give me a puzzle", "has just played"), ("give me a hint", "")]).await;
    while table.game.state().await.unwrap() == "playing" {
        let mut hint = table.say("hint").await;
        if hint.starts_with("Look") {
            hint = table.say("hint").await;
        }
        let words = hint.trim_start_matches("You could play ").replace(", promoting to a", "");
        assert!(table.say(&words).await.contains("That is right."), "{}", table.said());
    }
    table.talk(&[("what is my rating", "from 1 puzzle"), ("next puzzle", "has just played")]).await;
}

#[tokio::test]
async fn openings_are_named_tagged_and_shown() {
    let mut table = Simulated::ready().await;
    table.play_all("c4 e6 d4 d5").await;
    table.talk(&[("what opening is this", "Queen's gambit declined, code D30")]).await;
    assert!(table.game.pgn().await.unwrap().contains("[ECO \"D30\"]\n[Opening \"Queen's gambit declined\"]"));
    table
        .talk(&[("show me the Sicilian", "do you agree?"), ("yes", "Black pawn c7 to c5. That is Sicilian defence.")])
        .await;

    let mut table = Simulated::configured(None, "none", "coach.openings = '/nonexistent'").await;
    assert!(table.say("what opening is this").await.contains("Install pgn-extract"));
}

#[tokio::test]
async fn a_game_starts_with_odds_from_a_dictated_position_or_as_chess960() {
    let mut table = Simulated::ready().await;
    table
        .talk(&[
            ("play without your queen", "Black plays without the queen."),
            ("set up a position", "Name each piece"),
            ("white king on echo one", "A white king on e1."),
            ("white rook on hotel one", "A white rook on h1."),
            ("black king on delta five", "A black king on d5."),
            ("white to move", "New game"),
        ])
        .await;
    assert_eq!(table.game.fen().await.unwrap(), "8/8/8/3k4/8/8/8/4K2R w K - 0 1");
    table.talk(&[("play chess nine sixty", "Chess 960, position")]).await;
    table.game.set_up("bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w GEge - 0 1").await.unwrap();
    table.talk(&[("castle kingside", "White castles kingside. Black")]).await;
    assert_eq!(table.sim.collisions().await.unwrap(), 0);
}

#[test]
fn the_engine_castles_in_chess960() {
    let state = tempfile::tempdir().unwrap();
    let only_castling_mates = ["--fen", "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", "--white", "engine", "--level", "10"];
    let run = script(state.path(), &[&only_castling_mates[..], &["--clock", "3/move"]].concat(), "");
    assert_eq!(run.fields("move", "san"), ["O-O-O#"], "{}", run.output);
}

#[test]
fn a_file_is_reviewed_for_people_for_programs_and_as_pgn() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{FOOLS_MATE}\n1. e4 e4 *\n")).unwrap();
    let review = |flags: &[&str]| cess(&[&["review", file.path().to_str().unwrap()], flags].concat(), "");

    let plain = review(&["--game", "1"]);
    assert!(plain.output.contains("2. g4 is a blunder. That allows mate in 1. Better was "), "{}", plain.output);
    let run = review(&["--json"]);
    let lines = run
        .json()
        .into_iter()
        .map(|line| format!("{} {} {} {}", line["game"], line["ply"], line["san"], line["verdict"]));
    assert_eq!(Vec::from_iter(lines)[2..], ["1 3 \"g4\" \"blunder\"", "1 4 \"Qh4#\" null", "2 1 \"e4\" null"]);
    assert!(run.json()[3]["best"] == "d8h4" && run.status == 1 && run.errors.contains("game 2"), "{}", run.errors);

    let notes = review(&["--pgn", "--game", "1"]).output;
    let [before, after] = [FOOLS_MATE, &notes].map(|text| pgn::games(text.as_bytes()).next().unwrap().unwrap());
    assert!((before.moves, before.title) == (after.moves, after.title) && notes.contains("g4 $4"), "{notes}");
    assert!(review(&["--game", "3"]).errors.contains("holds no game 3"));
}

#[test]
fn bad_rows_are_named_and_the_rest_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let (file, fen) =
        (folder.path().join("puzzles.csv"), "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");
    std::fs::write(&file, format!("00bad,{fen},g2g5 d8h4,900\n00Fol,{fen},g2g4 d8h4,900\n")).unwrap();
    let run = cess(&["puzzles", "import", file.to_str().unwrap(), "--state", folder.path().to_str().unwrap()], "");
    assert!(
        run.output.starts_with("Imported 1 puzzle, and left out 1 bad row.") && run.errors.contains("line 1 (00bad)")
    );
    let run = script(folder.path(), &[], "puzzle 00fol\npuzzle 00Fol\nQh4\n");
    assert_eq!(run.fields("refused", "reason"), ["I cannot get the puzzle: none is called 00fol, and capitals count."]);
    assert_eq!(run.fields("over", "reason"), ["checkmate"]);
    assert!(script(folder.path(), &[], "what is my rating\n").output.contains("from 1 puzzle"));
}

/// Setting all the positions up takes minutes, so only `make endurance` does.
#[test]
fn every_puzzle_of_the_sample_is_solved_by_its_own_solution() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puzzles.csv");
    let Ok(text) = std::fs::read_to_string(&file) else { return println!("Skipped: {} is absent.", file.display()) };
    let state = tempfile::tempdir().unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    let run = cess(&["puzzles", "import", file.to_str().unwrap(), "--state", state.path().to_str().unwrap()], "");
    assert!(run.output.starts_with(&format!("Imported {} puzzles.", rows.len())), "{}", run.errors);

    let lines = rows.iter().map(|row| {
        let own_moves = row[2].split(' ').skip(1).step_by(2);
        format!("puzzle {}\n{}\n", row[0], Vec::from_iter(own_moves).join("\n"))
    });
    let tried = if crate::simulated::is_endurance() { rows.len() } else { 20 };
    let run = script(state.path(), &[], lines.take(tried).collect::<String>());
    assert_eq!(run.output.matches("You have solved it. Your rating").count(), tried);
}

#[test]
fn a_games_review_is_the_same_each_time() {
    let state = tempfile::tempdir().unwrap();
    let lines = "e4\ne5\nQh5\nNc6\nBc4\nNf6\nQxf7\n".to_owned() + &"review the game\ngo over the game\n".repeat(2);
    let said = script(state.path(), &["--clock", "none"], lines).fields("say", "text");
    let accuracies = Vec::from_iter(said.iter().filter(|line| line.starts_with("White's accuracy")));
    assert_eq!(accuracies, [accuracies[0]; 4]);
}
