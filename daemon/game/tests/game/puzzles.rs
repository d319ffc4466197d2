use crate::harness::Table;

const RETRY: &str = "Try again, or say \"hint\" or \"show me\".";

fn solving(id: &str) -> Table {
    let mut table = Table::standard();
    table.say(&format!("puzzle {id}"));
    table
}

#[test]
fn a_puzzle_is_read_out_answered_and_rated() {
    let mut table = Table::standard();
    assert_eq!(
        table.say("puzzle R2"),
        "Puzzle R2, rated 1200. White has a king on g1; rooks on e1 and e2; pawns on f2, g2 and h2. \
         Black has a king on g8; a rook on d8; pawns on a6, f7, g7 and h7. \
         Black has just played pawn a7 to a6. White mates in 2 moves. Setting up takes about 1 minute."
    );
    assert!(table.shows_game());
    assert_eq!(table.say("Re8"), "White rook e2 to e8. Check. That is right. Black rook d8 takes rook on e8.");
    assert!(
        table
            .say("takes back")
            .contains("Checkmate. White wins. That is right. You have solved it. Your rating is now 1300.")
    );
    assert!(table.shows_game() && table.archive().is_empty());
}

#[test]
fn any_mate_will_do() {
    for mate in ["Rd8", "Rb8"] {
        assert!(solving("E1").say(mate).contains("You have solved it."), "{mate}");
    }
}

#[test]
fn a_wrong_move_moves_nothing_and_one_by_hand_is_put_back() {
    let mut table = solving("R2");
    let orders = table.effects.len();
    assert_eq!(table.say("h3"), format!("Pawn h2 to h3 is not it. {RETRY}"));
    assert!(!table.effects[orders..].iter().any(|effect| matches!(effect, cyberchess_game::io::Effect::Order(_))));
    assert_eq!(table.by_hand("-g2 +g3"), format!("White pawn g2 to g3. That is not it. {RETRY}"));
    assert!(table.shows_game() && table.on("g2") == Some('P'));
    table.by_hand("-e2 +e8");
    assert!(table.say("Rxe8").contains("It will come back later. Your rating is now 1100."));
}

#[test]
fn a_move_that_was_misheard_costs_nothing() {
    let mut table = solving("M1");
    table.speak("rook d7");
    assert_eq!(table.speak("wrong"), "I will not count that. What is your move?");
    table.speak("rook d6");
    assert!(table.speak("no, rook d8").contains("You have solved it. Your rating is now 1248."));
}

#[test]
fn a_hint_comes_in_steps_and_the_solution_is_shown_and_taken_back() {
    let mut table = solving("R2");
    let start = table.session.view().fen;
    assert_eq!(table.say("hint"), "Look at your rook on e2. Say \"hint\" again for the move.");
    assert_eq!(table.say("hint"), "You could play rook e2 to e8.");
    assert!(table.say("I give up").starts_with("I will show you. It will come back later."));
    let shown = [(); 5].map(|()| table.after(2.0)).join(" ");
    assert!(shown.contains("White rook e1 takes rook on e8. Checkmate. That was the line"), "{shown}");
    assert!(table.session.view().fen == start && table.shows_game());
    assert!(
        table
            .play("Re8 Rxe8")
            .ends_with("You have solved it. Say \"next puzzle\", \"play from here\" or \"back to the game\".")
    );
}

#[test]
fn of_two_that_fit_the_quicker_is_set_up_and_a_failed_one_comes_back() {
    let mut table = Table::standard();
    assert!(table.say("give me a puzzle").starts_with("Puzzle fool, rated 1250."));
    table.say("a6");
    let titles = [(); 4].map(|()| table.say("next").split('.').take(2).collect::<String>());
    assert!(titles[3].starts_with("Puzzle fool, rated 1250 You have met it before"), "{titles:?}");
    assert!(table.say("Qh4").contains("You have solved it. Say"));
    assert!(!table.say("next").contains("fool"));
}

#[test]
fn puzzles_are_gone_on_with_and_left_in_plain_words() {
    for more in ["another one", "give me one more", "the next one please"] {
        let mut table = solving("fool");
        table.say("Qh4");
        assert!(table.say(more).starts_with("Puzzle "), "{more}");
    }
    for enough in ["no more puzzles", "I want to quit the puzzle", "that is enough puzzles"] {
        let mut table = solving("fool");
        assert_eq!(table.say(enough), "New game, with no clock. White to move.", "{enough}");
        assert_eq!(table.say("e4"), "White pawn e2 to e4.", "{enough}");
    }
}

#[test]
fn a_puzzle_and_the_rating_last_through_a_restart() {
    let mut table = solving("fool");
    table.say("Qh4");
    table.say("puzzle R2");
    table.say("Re8");
    let mut table = table.restart();
    assert!(table.heard().contains("A puzzle is on the board."));
    assert_eq!(table.say("what is my rating"), "Your puzzle rating is 1314, from 1 puzzle.");
    assert!(table.say("Rxe8").contains("You have solved it."));
}

#[test]
fn a_game_makes_way_only_with_consent_and_is_kept() {
    let mut table = Table::standard();
    table.play("e4 e5");
    assert_eq!(table.say("give me a puzzle"), "White asks to have this game wait, for a puzzle. Black, do you agree?");
    table.say("no");
    assert_eq!(table.history(), "e4 e5");
    table.say("give me a puzzle");
    assert!(table.say("yes").starts_with("Puzzle fool"));
    assert!(table.archive()[0].contains("1. e4 e5 *") && table.saves().is_empty());
    table.say("back to the game");
    assert!(table.history() == "e4 e5" && table.shows_game());
}

#[test]
fn a_solved_puzzle_can_be_played_on() {
    let mut table = solving("Q1");
    table.say("Nxg5");
    assert!(table.say("h6").starts_with("You have solved this."));
    table.say("play from here");
    assert_eq!(table.say("h6"), "Black pawn h7 to h6.");
}

#[test]
fn a_page_that_holds_the_other_side_may_solve_it() {
    let mut table = solving("fool");
    table.feed(crate::origins::typed_at("", Some(shakmaty::Color::White), "Qh4"));
    assert!(table.heard().contains("You have solved it."));
}

#[test]
fn cancel_tells_the_way_out() {
    let mut table = Table::standard();
    table.say("give me a puzzle");
    assert_eq!(table.say("cancel"), "To leave this, say \"back to the game\" or \"new game\".");
}
