//! What is asked while something else is open.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::io::{Effect, Input};
use cyberchess_game::logistics::Layout;
use cyberchess_game::remote::{Challenge, News, Opponent, Pace, Pairing, ServerRequest, Snapshot, Wish};
use cyberchess_game::session::Session;
use shakmaty::Color::White;

use crate::harness::Table;

fn asking_about_the_clock() -> Table {
    let mut table = Table::switch_on(Session::default(), Layout::standard());
    table.heard();
    table
}

fn online(moves: &str) -> Table {
    let mut table = Table::standard();
    table.say("seek a game");
    table.feed(Input::News(News::Found(Pairing { id: "g".into(), side: Some(White), ..Pairing::default() })));
    let text = format!("{moves} *");
    let moves = cyberchess_game::pgn::games(text.as_bytes()).next().unwrap().unwrap().moves;
    let (pace, left) =
        (Pace::Clock(TimeControl::Fischer { each: 900, increment: 0 }), [std::time::Duration::from_mins(15); 2]);
    table.feed(Input::News(News::Game(Box::new(Snapshot {
        id: "g".into(),
        moves,
        pace,
        left,
        ..Snapshot::default()
    }))));
    table.after(3.0);
    table
}

#[test]
fn a_challenge_waits_behind_the_open_question() {
    let mut table = Table::standard();
    table.play("e4 draw");
    let opponent = Opponent::User("ann".into());
    let challenge = Challenge { id: "c".into(), opponent, is_rated: false, pace: Pace::Unlimited, obstacle: None };
    table.feed(Input::News(News::Challenged(challenge)));
    assert_eq!((table.heard(), table.question()), (String::new(), "draw"));
    assert_eq!(table.say("no"), "The game goes on. ann challenges you to a casual game with no clock. Do you accept?");
    table.say("yes");
    assert!(table.effects.contains(&Effect::Request(ServerRequest::Check(Wish::Accept("c".into())))));
}

#[test]
fn done_is_listened_for_in_front_of_a_question_which_is_then_asked_again() {
    let mut table = Table::standard();
    table.play("e4 draw");
    assert!(table.say("let me feel").starts_with("Go ahead.") && table.question() == "done");
    assert!(table.session.expectation().patterns().concat().concat().contains(&"done"));
    assert_eq!(table.say_as(White, "done"), "Going on. Black offers a draw. White, do you accept?");
}

#[test]
fn a_move_during_the_clock_questions_keeps_what_was_chosen_and_says_so() {
    for (answers, control, words) in [("", "none", "no clock"), ("yes five", "5+0", "5 minutes each")] {
        let mut table = asking_about_the_clock();
        table.play(answers);
        assert_eq!(table.say("e4"), format!("White pawn e2 to e4. We play with {words}."));
        assert_eq!(table.time_control(), control);
    }
}

#[test]
fn a_clock_can_still_be_chosen_after_asking_for_the_computer() {
    for (answers, control) in [("ten plus five", "10+5"), ("per move,thirty", "30/move")] {
        let mut table = asking_about_the_clock();
        assert!(table.say("play the computer").contains("no clock"));
        answers.split(',').for_each(|answer| _ = table.say_as(White, answer));
        assert_eq!(table.time_control(), control);
    }
}

#[test]
fn the_clock_questions_come_back_after_a_detour() {
    for lines in ["save game as,cancel", "seek a game,cancel", "switch off,wake up"] {
        let mut table = asking_about_the_clock();
        let said = lines.split(',').map(|line| table.say(line)).last().unwrap();
        assert!(said.contains("Do you want a clock?") && table.question() == "clock", "{lines}: {said}");
    }
}

#[test]
fn kings_in_the_centre_do_not_end_an_online_game() {
    let mut table = online("a3 a6");
    table.by_hand("-e1 +e4 -e8 +d5");
    assert_eq!(table.question(), "fix");
}

#[test]
fn pieces_that_are_set_up_afresh_go_back_to_an_online_game() {
    let mut table = online("e4 e5 d4 d5");
    table.by_hand("-e4 +e2 -e5 +e7 -d4 +d2 -d5 +d7");
    assert_eq!(table.say("yes"), "I will put the pieces right.");
    assert!(table.history() == "e4 e5 d4 d5" && table.shows_game() && table.question().is_empty());
}

#[test]
fn one_question_about_the_pieces_leads_to_the_next_before_any_other() {
    let mut pieces = Layout::standard();
    pieces.shift([(shakmaty::Square::E2, shakmaty::Square::E4)].into_iter());
    let mut table = Table::switch_on(Session::without_record(), pieces);
    table.heard();
    assert_eq!(table.say("yes"), "Is the piece on b1 a white knight?");
}

#[test]
fn the_caption_keeps_the_open_question() {
    let mut table = Table::standard();
    table.play("e4 draw");
    table.say("time left");
    let view = table.session.view();
    assert_eq!(view.last_said, "There is no clock in this game.");
    assert_eq!(view.caption, "There is no clock in this game. Black offers a draw. White, do you accept?");
}
