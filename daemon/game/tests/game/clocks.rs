use cyberchess_game::clock::TimeControl;
use shakmaty::Color::{Black, White};

use crate::harness::{START, Table};
use crate::origins::typed;

/// White has used two seconds by the time that this returns.
fn timed(control: &str) -> Table {
    Table::with(START, &format!("clock = '{control}'"))
}

#[test]
fn each_kind_of_clock_charges_the_thinking_and_not_the_gantry() {
    for (control, faces) in [
        ("5+0", ["4:50", "4:40"]),
        ("5+3", ["4:53", "4:43"]),
        ("5d3", ["4:53", "4:43"]),
        ("5d15", ["5:00", "4:55"]),
        ("30/move", ["0:30", "0:30"]),
        ("60/game", ["59:30", "59:30"]),
        ("5+3 vs 2+1", ["4:53", "1:41"]),
        ("2/5+3,10", ["4:53", "4:43"]),
        ("1/5+3,10+7", ["14:53", "14:43"]),
    ] {
        let mut table = timed(control);
        table.wait(8.0);
        table.say("e4");
        table.wait(20.0);
        table.say("e5");
        assert_eq!(table.session.clock_faces(), faces, "{control}");
    }
}

#[test]
fn each_period_brings_its_time_and_its_increment_and_says_so() {
    let mut table = timed("2/5,1/10+2,20+7");
    let mut play = |line: &str| (table.say(line).contains("time control"), table.session.clock_faces().join(" "));
    assert_eq!(play("e4"), (false, "4:58 5:00".into()));
    assert_eq!(play("e5"), (false, "4:58 5:00".into()));
    assert_eq!(play("Nf3"), (true, "14:58 5:00".into()));
    assert_eq!(play("Nc6"), (true, "14:58 15:00".into()));
    assert_eq!(play("Bc4"), (true, "35:00 15:00".into()));
    assert_eq!(play("Bc5"), (true, "35:00 35:02".into()));
    assert_eq!(play("c3"), (false, "35:07 35:02".into()));
}

#[test]
fn a_takeback_into_an_earlier_period_gives_its_time_only_once() {
    let mut table = timed("2/5,10");
    for line in ["e4", "e5", "Nf3", "take back", "yes"] {
        table.say(line);
    }
    assert_eq!(table.session.clock_faces(), ["4:58", "5:00"]);
    assert!(table.say("Nc3").ends_with("White has reached the time control, and has 14 minutes 58 seconds."));
}

#[test]
fn an_unequal_clock_is_read_back_and_follows_its_players_into_a_rematch() {
    let mut table = timed("none");
    let said = table.say("ten minutes for white and five for black");
    assert!(said.contains("10 minutes for White, and 5 minutes for Black"), "{said}");
    for line in ["e4", "resign", "yes", "rematch", "yes"] {
        table.say(line);
    }
    assert_eq!(table.time_control(), "5+0 vs 10+0");
}

#[test]
fn times_for_me_and_you_go_with_a_change_of_sides_and_those_for_white_and_black_do_not() {
    for change in ["play as black", "swap sides"] {
        for (times, control) in [
            ("five minutes for me and ten for you", "10+0 vs 5+0"),
            ("five minutes for white and ten for black", "5+0 vs 10+0"),
        ] {
            let mut table = timed("none");
            table.say(times);
            table.say(change);
            assert_eq!(table.time_control(), control, "{times}, {change}");
        }
    }
}

#[test]
fn a_move_may_be_called_while_the_gantry_makes_the_last() {
    let mut table = timed("5+0");
    table.feed(typed("e4"));
    table.wait(5.0);
    table.say("e5");
    assert_eq!(table.say("time left"), "White has 4 minutes 58 seconds. Black has 5 minutes.");
    assert!(table.shows_game());
}

#[test]
fn a_fixed_deduction_takes_the_place_of_the_measured_one() {
    let mut table = Table::with(START, "clock = '5+0'\nmachine_seconds = 4");
    table.say("e4");
    table.wait(9.0);
    assert_eq!(table.session.clock_faces(), ["4:58", "4:54"]);
}

#[test]
fn a_warning_and_a_countdown_lead_to_one_fall_of_the_flag() {
    let mut table = timed("2+0");
    assert_eq!(table.after(112.0), "White has 30 seconds left.");
    for seconds in (1..=5).rev() {
        assert_eq!(table.after(1.0), format!("{seconds}."));
        assert_eq!(table.lit("#ff0000 steady").split(' ').count(), 8 * seconds);
    }
    assert_eq!(table.after(1.0), "White is out of time. Black wins.");
    assert_eq!([table.light("a1"), table.light("a8")], ["#ff0000 blink", "#0000ff ripple"]);
    assert_eq!((table.after(60.0), table.session.view().result()), (String::new(), "0-1"));
    assert!(table.say("e4").starts_with("The game is over."));
}

#[test]
fn a_flag_is_a_draw_where_the_opponent_cannot_mate() {
    let mut table = Table::with("7k/8/8/8/8/8/8/KQ6 w - - 0 1", "clock = '10/move'\ncountdown = false");
    assert_eq!(table.after(20.0), "Time is up, but the opponent cannot mate. The game is a draw.");
    assert_eq!(table.session.view().result(), "1/2-1/2");
}

#[test]
fn a_whole_game_clock_offers_to_save() {
    let mut table = timed("1/game");
    table.say("e4");
    assert!(table.after(60.0).ends_with("1. The time for this game is up. Shall I save it for another day?"));
    assert!(table.say("yes").starts_with("The game is saved in slot 1. The game is paused."));
    assert_eq!((table.saves().len(), table.session.view().result()), (1, "*"));
}

#[test]
fn the_clocks_come_back_after_a_power_cut_and_wait_for_the_players() {
    let mut table = timed("5+0");
    table.say("e4");
    table.wait(62.0);
    let mut table = table.restart();
    table.wait(30.0);
    assert_eq!(table.session.clock_faces(), ["4:58", "4:00"]);
}

#[test]
fn controls_are_read_as_people_write_them() {
    for (written, meant) in [("5 + 3", "5+3"), ("10", "10+0"), ("0,5|1", "0.5+1"), ("5D3", "5d3"), ("Off", "none")] {
        assert_eq!(written.parse::<TimeControl>().unwrap().to_string(), meant);
    }
    for bad in ["", "0+0", "-5+3", "5+", "nan+1", "1e9/move", "5/week", "é+é"] {
        assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
    }
}

#[test]
fn a_touch_or_a_question_wakes_a_paused_game_but_only_a_word_or_a_move_starts_its_clocks() {
    for (going_on, running) in [("continue", White), ("Nf3", Black)] {
        let mut table = timed("10+0");
        table.play("e4 e5 pause yes");
        assert_eq!(table.by_hand("-a2 +a2"), "I am awake. The clocks stand until you move or say \"continue\".");
        table.after(700.0);
        assert!(table.say("time left").starts_with("White has 9 minutes 58 seconds. Black has 10 minutes."));
        assert_eq!(table.session.view().running, None);
        table.say(going_on);
        assert_eq!(table.session.view().running, Some(running));
    }
}

#[test]
fn a_takeback_after_a_flag_puts_the_clocks_back_too() {
    let mut table = timed("1+0");
    table.say("e4");
    table.wait(10.0);
    table.play("e5 Nf3");
    assert!(table.after(60.0).ends_with("Black is out of time. White wins."));
    table.say("take back");
    assert_eq!(
        table.say("yes"),
        "Taken back: white knight g1 to f3. White to move. White has 58 seconds. Black has 50 seconds."
    );
    assert_eq!(table.session.view().running, Some(White));
}

#[test]
fn a_pause_does_not_hide_what_is_wrong_with_the_table() {
    let mut table = timed("10+0");
    table.by_hand("-b1 +b5");
    table.after(400.0);
    table.by_hand("-a2 +a2");
    assert_eq!(table.question(), "fix");
}

#[test]
fn nobody_gains_time_by_a_stop() {
    let mut table = timed("5+3");
    assert!(table.tell("e4;stop").starts_with("The clocks run on"));
    table.wait(30.0);
    table.say("e5");
    table.wait(20.0);
    assert_eq!(table.session.clock_faces(), ["4:41", "4:33"]);
}

#[test]
fn nor_by_holding_a_piece_or_feeling_them() {
    for (verbs, line) in [("-g1", "time left"), ("-g1", "fix it"), ("-g8", "time left"), ("", "let me feel")] {
        let mut table = timed("5+0");
        table.hand(verbs);
        table.wait(10.0);
        table.feed(typed(line));
        table.wait(48.0);
        assert_eq!(table.session.clock_faces()[0], "4:00", "{verbs} {line}");
    }
}

#[test]
fn a_takeback_returns_its_increment() {
    let mut table = timed("5+30");
    table.tell("e4;e5;take back two moves;yes");
    assert_eq!(table.session.clock_faces(), ["4:58", "5:00"]);
}
