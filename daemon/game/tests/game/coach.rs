//! The coach, with an engine that sees two plies ahead.

use cyberchess_game::coach::{Analysis, Evaluation, Report, Score};
use cyberchess_game::io::{Effect, EngineAnswer, Input};
use cyberchess_game::pgn;
use cyberchess_game::rules::survey::points;
use shakmaty::{ByColor, Chess, Move, Position};

use crate::harness::{START, Table};

fn search(position: &Chess, plies: u8) -> (Score, Vec<Move>) {
    if position.is_checkmate() {
        return (Score::IsMated(0), Vec::new());
    }
    let by_move = position.legal_moves().into_iter().filter(|_| plies > 0).map(|chosen| {
        let (score, line) = search(&position.clone().play(chosen).unwrap(), plies - 1);
        let score = if let Score::IsMated(moves) = score { Score::Mates(moves + 1) } else { score.flipped() };
        (score, [vec![chosen], line].concat())
    });
    let points = points(position.board()).map(u32::cast_signed);
    let lead = 100 * (points[position.turn()] - points[!position.turn()]);
    by_move.max_by_key(|(score, _)| score.lead()).unwrap_or((Score::Lead(lead), Vec::new()))
}

fn evaluate(position: &Chess) -> Evaluation {
    let (score, line) = search(position, 2);
    Evaluation { score: Some(score), line }
}

/// The review of a game in PGN by an engine that is told each position's ply, and the move that was played there.
fn review(text: &str, engine: impl Fn(&Chess, usize, Option<Move>) -> Evaluation) -> (pgn::PgnGame, Report) {
    let source = pgn::games(text.as_bytes()).next().unwrap().unwrap();
    let mut analysis = Analysis::of_game(source.game(), 1);
    while let Some(wanted) = analysis.wanted().pop() {
        let position = analysis.game().position_after(wanted.plies);
        analysis.take(wanted, engine(position, wanted.plies, source.moves.get(wanted.plies).copied()));
    }
    (source, Report::of(&analysis))
}

impl Table {
    /// Answers the last query with that.
    fn answer(&mut self, outcome: impl Fn(&Chess) -> Result<Evaluation, String>) {
        let is_query = |effect: &Effect| if let Effect::AskEngine(query) = effect { Some(query.clone()) } else { None };
        let query = self.effects.iter().rev().find_map(is_query).unwrap();
        let answer = |evaluation: Evaluation| EngineAnswer { chosen: evaluation.line[0], evaluation, name: None };
        self.feed(Input::Engine(query.id, outcome(&query.position).map(answer)));
        self.settle();
    }

    /// Lets the engine answer for as long as it is asked, and returns the board's words.
    fn think(&mut self) -> String {
        while self.session.is_thinking() {
            self.answer(|position| Ok(evaluate(position)));
        }
        self.heard()
    }

    fn ask(&mut self, line: &str) -> String {
        [self.say(line), self.think()].join(" ").trim().to_owned()
    }
}

fn after(moves: &str) -> Table {
    let mut table = Table::standard();
    table.play(moves);
    table
}

#[test]
fn a_review_names_the_moment_and_lets_it_be_tried_again() {
    let mut table = after("f3 e5 g4 Qh4");
    let said = table.ask("review the game");
    assert!(said.contains("At move 2, White played pawn g2 to g4, a blunder. That allows mate in 1."), "{said}");
    assert!(table.ask("next mistake").starts_with("Mistake 1 of 1, at move 2."));
    assert!(table.history() == "e5" && table.shows_game());
    assert!(table.ask("g4").contains("That is a blunder. That allows mate in 1. Try again"));
    assert!(table.history() == "e5" && table.shows_game());
    assert!(table.ask("e3").contains("You have solved it. Say \"next mistake\""));
    assert!(table.ask("next").starts_with("There is no more to go over."));
    assert_eq!(table.archive().len(), 1);
}

#[test]
fn a_mistake_from_a_review_becomes_a_puzzle() {
    let mut table = after("f3 e5 g4 Qh4");
    assert!(table.ask("practice my mistakes").starts_with("I have no mistake of yours"));
    table.say("new game");
    table.say("yes");
    table.ask("review the game");
    let mut table = table.restart();
    table.heard();
    assert!(table.ask("practice my mistakes").starts_with("This is from one of your games."));
    assert_eq!(table.history(), "e5");
}

#[test]
fn a_review_can_be_cancelled_and_ends_with_a_failing_engine() {
    for words in ["cancel", "stop"] {
        let mut table = after("e4 e5");
        assert_eq!(table.say("review the game"), "I am going through the game. Say \"cancel\" to stop.");
        assert!(table.say(words).starts_with("The review is cancelled.") && !table.session.is_thinking());
    }
    let mut table = after("e4 e5");
    table.say("review the game");
    table.answer(|_| Err("it has died".into()));
    assert_eq!((table.heard().as_str(), table.session.view().prompt), ("The engine has failed: it has died.", None));
}

#[test]
fn a_threat_is_named_only_if_there_is_one() {
    assert_eq!(
        after("e4 e5 Bc4 Nc6 Qh5").ask("what is the threat"),
        "White threatens queen h5 takes pawn on f7, with mate in 1."
    );
    assert_eq!(after("e4").ask("what's the threat"), "I see no threat by White to mate or to win material.");
    assert_eq!(after("e4 f6 Qh5").ask("what is the threat"), "Black is in check, and must see to that first.");
    assert_eq!(after("f3 e5 g4").ask("who is winning"), "Black is winning, and can mate in 1.");
}

#[test]
fn the_coach_asks_before_a_blunder_and_before_nothing_else() {
    let mut table = Table::with(START, "coach = true");
    assert_eq!(table.ask("f3"), "White pawn f2 to f3.");
    table.ask("e5");
    assert_eq!(table.ask("g4"), "Are you sure? I think that pawn g2 to g4 is a blunder. Say yes to play it.");
    assert_eq!((table.ask("no").as_str(), table.history().as_str()), ("What is your move?", "f3 e5"));
    table.ask("g4");
    assert_eq!(table.ask("yes"), "White pawn g2 to g4.");
}

#[test]
fn with_the_coach_on_a_move_can_still_be_put_right_and_survives_a_failing_engine() {
    let mut table = Table::with(START, "coach = true");
    table.speak("e4");
    table.think();
    table.speak("no");
    assert_eq!(table.history(), "");
    table.say("d4");
    table.answer(|_| Err("it has died".into()));
    assert_eq!(table.history(), "d4");
}

#[test]
fn the_level_follows_each_result_once_until_one_is_chosen() {
    let mut table = Table::with("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "black = 'engine'");
    table.say("match my level");
    assert!(table.say("Ra8").ends_with("Next time the computer plays at level 4."));
    table.play("undo yes Ra8");
    assert_eq!(table.session.view().level, 4);
    table.say("new game");
    table.say("yes");
    table.ask("e4");
    assert!(table.play("resign yes").ends_with("at level 3."));
    table.say("level 6");
    table.say("new game");
    table.say("yes");
    table.ask("e4");
    assert!(table.play("resign yes").ends_with("Black wins.") && table.session.view().level == 6);
}

#[test]
fn the_best_move_costs_nothing_however_the_evaluation_swings() {
    let swinging = |position: &Chess, ply, played: Option<Move>| Evaluation {
        score: Some(Score::Lead([30, 300, 300, -500][ply % 4])),
        line: vec![played.unwrap_or(position.legal_moves()[0])],
    };
    let (_, report) = review("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *", swinging);
    assert_eq!(report.accuracy(), ByColor { white: Some(100), black: Some(100) });
}

#[test]
fn a_move_from_the_engines_book_is_not_judged() {
    // Without their scores, the moves into and out of the book would look like blunders.
    let with_a_book = |position: &Chess, ply, _| Evaluation {
        score: (ply != 2).then_some(Score::Lead(position.turn().fold_wb(800, -800))),
        line: vec![position.legal_moves()[0]],
    };
    let (source, report) = review("1. e4 e5 2. Nf3 Nc6 3. Bb5 *", with_a_book);
    assert!(report.moves.len() == 5 && report.moves.iter().all(|judged| judged.verdict.is_none()));
    assert_eq!(report.accuracy(), ByColor { white: Some(100), black: Some(100) });
    assert!(report.lines(|_| None)[1].chances.is_none() && !pgn::annotated(&source, &report).contains("0.00"));

    let mut table = after("e4");
    table.say("who is winning");
    table.answer(|position| Ok(with_a_book(position, 2, None)));
    assert!(table.heard().starts_with("I cannot tell"));
}

#[test]
fn nobody_is_better_by_more_than_their_material_could_achieve() {
    for (fen, lead, expected) in [
        ("4k3/4p3/8/8/8/8/8/4K3 w - - 0 1", 200, "The position is about level."),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", -200, "The position is about level."),
        ("4k3/4p3/8/8/8/8/8/2B1K3 w - - 0 1", 250, "The position is about level."),
        ("4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1", 600, "The position is about level."),
        ("7k/8/8/7P/8/8/8/4KB2 w - - 0 1", 500, "The position is about level."),
        ("7k/8/8/7P/8/8/8/2B1K3 w - - 0 1", 500, "White is winning."),
        ("4k3/4p3/8/8/8/8/8/2B1K3 w - - 0 1", -450, "Black is winning."),
        ("4k3/8/8/8/8/8/8/1NB1K3 w - - 0 1", 600, "White is winning."),
    ] {
        let mut table = Table::at(fen);
        table.say("who is winning");
        table.answer(|position| {
            Ok(Evaluation { score: Some(Score::Lead(lead)), line: vec![position.legal_moves()[0]] })
        });
        assert_eq!(table.heard(), expected, "{fen}");
    }
}

#[test]
fn a_review_adds_to_the_notes_that_a_game_has_and_only_once() {
    let text = "[Annotator \"Me\"]\n\n{Rapid.} 1. f3 {[%clk 0:09:58] Odd.} e5! (1... d5 {Also good.} 2. d4) \
        2. g4 $19 {Oh no.} (2. e4) Qh4# {[%eval #0]} 0-1";
    let annotate = |text: &str| {
        let (source, report) = review(text, |position, _, _| evaluate(position));
        pgn::annotated(&source, &report)
    };
    let once = annotate(text);
    let flat = once.split_whitespace().collect::<Vec<_>>().join(" ");
    for kept in [
        "[Annotator \"Me, CyberChess\"]",
        "{Rapid.} {White's accuracy",
        "1. f3 {[%clk 0:09:58] Odd.} {[%eval 0.00]} 1... e5 $1 {[%eval 0.00]} (1... d5 {Also good.} 2. d4)",
        "2. g4 $4 $19 {Oh no.} {[%eval #-1]} {That allows mate in 1.} (2. e4) (2. ",
        "Qh4# {[%eval #0]} 0-1",
    ] {
        assert!(flat.contains(kept), "{kept}: {flat}");
    }
    assert_eq!(annotate(&once), once);
}
