//! The coach, with an engine that sees two plies ahead.

use cyberchess_game::coach::{Evaluation, Score};
use cyberchess_game::io::{Effect, EngineAnswer, Input};
use cyberchess_game::rules::survey::points;
use shakmaty::{Chess, Position};

use crate::harness::{START, Table};

fn search(position: &Chess, plies: u8) -> Evaluation {
    if position.is_checkmate() {
        return Evaluation { score: Score::IsMated(0), line: Vec::new() };
    }
    let by_move = position.legal_moves().into_iter().filter(|_| plies > 0).map(|chosen| {
        let Evaluation { score, line } = search(&position.clone().play(chosen).unwrap(), plies - 1);
        let score = if let Score::IsMated(moves) = score { Score::Mates(moves + 1) } else { score.flipped() };
        Evaluation { score, line: [vec![chosen], line].concat() }
    });
    let points = points(position.board()).map(u32::cast_signed);
    let lead = 100 * (points[position.turn()] - points[!position.turn()]);
    by_move.max_by_key(|found| found.score.lead()).unwrap_or(Evaluation { score: Score::Lead(lead), line: Vec::new() })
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
            self.answer(|position| Ok(search(position, 2)));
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
