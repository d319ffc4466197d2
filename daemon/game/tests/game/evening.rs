//! Switching on and off.

use cyberchess_game::io::{Chime, Effect, Input, Order};
use cyberchess_game::logistics::Layout;
use cyberchess_game::session::Session;
use shakmaty::Color::White;

use crate::harness::{START, Table};

fn switched_on() -> Table {
    Table::switch_on(Session::default(), Layout::standard())
}

#[test]
fn a_welcome_and_the_questions_about_the_clock_start_the_game() {
    let mut table = switched_on();
    assert_eq!(
        table.heard(),
        "Welcome to CyberChess. Do you want a clock? Say no, per player, per move or whole game. \
         If you are alone, say \"play the computer\"."
    );
    assert_eq!((table.light("0,0"), table.chimes()), ("#00e6e6 ripple".into(), vec![Chime::Welcome]));
    assert_eq!(table.say("white team green"), "White's colour is green.");
    assert_eq!(table.say("speak louder"), "Louder: volume 85 per cent.");
    assert_eq!(table.say("per player"), "How many minutes for each player?");
    assert_eq!(table.say("five"), "Extra time with each move? Say no, increment or delay.");
    assert_eq!(table.say("increment"), "How many seconds?");
    assert_eq!(table.say("three"), "New game, with 5 minutes each, plus 3 seconds a move. White to move.");
    assert_eq!([table.light("a1"), table.light("a8")], ["#00ff00 ripple", "#0000ff ripple"]);
    assert_eq!((table.chimes().last(), table.session.delivery().volume), (Some(&Chime::Start), 85));
    assert!(table.shows_game());
}

#[test]
fn every_kind_of_clock_can_be_chosen_by_voice() {
    for (answers, control) in [
        ("no", "none"),
        ("five plus three", "5+3"),
        ("per move, thirty", "30/move"),
        ("per move, two minutes", "120/move"),
        ("whole game, forty five", "45/game"),
        ("yes, ten, no", "10+0"),
        ("per player, ten, delay, five", "10d5"),
    ] {
        let mut table = switched_on();
        answers.split(',').for_each(|answer| drop(table.say(answer)));
        assert_eq!((table.time_control().as_str(), table.question()), (control, ""), "{answers}");
    }
}

#[test]
fn an_unfinished_game_is_offered_and_is_kept_if_it_is_declined() {
    let mut table = Table::standard();
    table.play("e4 d5 exd5");
    let mut table = table.restart();
    let offer = "Welcome to CyberChess. There is an unfinished game: move 2, Black to play. Shall we resume it?";
    assert_eq!(table.heard(), offer);
    assert_eq!((table.say("yes"), table.history()), ("The game goes on. Black to move.".into(), "e4 d5 exd5".into()));

    let mut table = table.restart();
    table.after(100.0);
    assert!(table.say("no").starts_with("The old game is saved in slot 1."));
    table.say("no clock");
    assert!(table.session.view().fen == START && table.shows_game() && table.saves().len() == 1);
}

#[test]
fn a_pause_puts_out_the_lights_the_motors_and_the_clocks() {
    let mut table = Table::with(START, "clock = '5+0'");
    table.say("e4");
    assert_eq!(table.say("pause game"), "Black asks for a pause. White, do you agree?");
    assert_eq!(table.say("yes"), "The game is saved and paused. Say \"wake up\" to go on.");
    assert_eq!((table.light("e4"), table.chimes().pop()), ("#a028ff fade".into(), Some(Chime::Farewell)));
    table.wait(1_000.0);
    assert!(table.session.scene().is_empty() && table.effects.contains(&Effect::Order(Order::Sleep)));
    assert_eq!(table.session.clock_faces(), ["", ""]);
    assert_eq!((table.say_as(White, "help"), table.state()), (String::new(), "asleep"));
    assert_eq!(table.say_as(White, "wake up"), "I am awake. Black to move.");
    assert_eq!((table.session.clock_faces()[1].as_str(), table.light("e4")), ("5:00", "#ffffff steady".into()));
}

#[test]
fn it_sleeps_when_idle_and_a_touch_or_a_client_wakes_it() {
    let mut table = Table::standard();
    assert_eq!(table.after(290.0), "");
    assert!(table.after(10.0).starts_with("Nothing has happened for a while, so I am going to sleep."));
    table.hand("-e2");
    table.settle();
    assert_eq!(table.by_hand("+e4"), "I am awake. White to move. White pawn e2 to e4.");
    table.after(300.0);
    assert_eq!(table.say("e5"), "Black pawn e7 to e5.");
    assert!(table.shows_game());
}

#[test]
fn it_stays_awake_with_a_clock_running_or_when_told_to() {
    for settings in ["clock = '60+0'", "idle_minutes = 0", "idle_minutes = 30"] {
        let mut table = Table::with(START, settings);
        assert_eq!((table.after(1_000.0), table.state()), (String::new(), "playing"), "{settings}");
    }
}

#[test]
fn powering_off_is_opt_in_and_every_shutdown_has_a_farewell() {
    let mut table = Table::standard();
    assert_eq!(table.say("switch off"), "I am going to sleep. Say \"wake up\" to go on.");
    assert!(!table.effects.contains(&Effect::PowerOff));
    table.session.configure(Default::default(), true);
    assert_eq!(table.say("switch off"), "Only a hand can switch me on again. Shall I power off?");
    assert_eq!(table.say("yes"), "The game is saved. Goodbye.");
    assert!(table.effects.contains(&Effect::PowerOff));

    let mut table = Table::standard();
    table.feed(Input::ShutDown);
    assert_eq!((table.heard(), table.light("a1")), ("Goodbye.".into(), "#a028ff fade".into()));
    assert_eq!(table.chimes().pop(), Some(Chime::Farewell));
}

#[test]
fn a_clock_can_be_set_at_any_time_before_the_first_move() {
    let mut table = Table::with(START, "clock = 'none'");
    assert_eq!(table.speak("let's have ten minutes each"), "New game, with 10 minutes each. White to move.");
    assert_eq!(table.speak("we'll play without a clock"), "New game, with no clock. White to move.");
    table.say("e4");
    table.speak("five plus three");
    assert_eq!(table.time_control(), "none");
}

#[test]
fn the_computers_side_and_strength_are_changed_in_plain_words() {
    let mut table = Table::with(START, "clock = 'none'\nlevel = 3");
    for (line, reply) in [
        ("I'd like to play black", "The computer plays White, at level 3."),
        ("make it harder", "The computer plays White, at level 4."),
        ("go easy on me", "The computer plays White, at level 3."),
        ("let's swap sides", "The computer plays Black, at level 3."),
    ] {
        assert_eq!(table.say(line), reply);
    }
}

#[test]
fn names_follow_the_players_into_a_rematch_and_the_archive() {
    let mut table = Table::with(START, "clock = '5+3'\nblack_name = 'Kim'");
    assert_eq!(table.say("my name is Sam"), "Sam plays White.");
    table.play("f3 e5 g4 Qh4");
    assert!(table.archive()[0].contains("[White \"Sam\"]\n[Black \"Kim\"]"), "{}", table.archive()[0]);
    table.say("rematch");
    assert_eq!(
        table.say("yes"),
        "White and Black swap sides. Kim plays White. Sam plays Black. New game, with 5 minutes each, plus 3 seconds a move. White to move."
    );
    assert_eq!(table.say("whose turn is it"), "White to move. That is Kim.");
}

#[test]
fn files_can_be_spoken_by_the_names_that_blind_players_use() {
    let mut table = Table::with(START, "clock = 'none'\nspelling = 'names'");
    assert_eq!(table.say("Nf3"), "White knight Gustav 1 to Felix 3.");
}

#[test]
fn the_computer_takes_a_named_players_side_only_if_they_agree() {
    let mut table = Table::with(START, "clock = 'none'\nwhite_name = 'Sam'");
    table.say("I'll play black");
    assert_eq!(table.question(), "players");
}
