//! A stop holds until "continue", and "play on" until "fix it".

use cyberchess_game::io::{BoardEvent, Effect, Input, Order, OrderFailure};

use crate::harness::{START, Table, connected};
use crate::origins::typed;

impl Table {
    fn has_moved(&self) -> bool {
        let moves =
            |effect: &Effect| matches!(effect, Effect::Park(_) | Effect::Order(Order::Carry(..) | Order::Recover));
        self.effects.iter().any(moves)
    }

    /// Goes through all that might be taken for leave to move, and checks that nothing does.
    fn disturb(mut self, lines: &str) -> Self {
        self.effects.clear();
        for event in [BoardEvent::Gone, connected(true), BoardEvent::Lent, connected(true)] {
            self.feed(Input::Board(event));
        }
        lines.split(',').for_each(|line| _ = self.say(line));
        self.after(400.0);
        self.say("wake up");
        assert!(!self.has_moved());
        let restarted = self.restart();
        assert!(!restarted.has_moved() && restarted.effects.contains(&Effect::Stop));
        restarted
    }
}

#[test]
fn a_stop_holds_after_a_hand_has_interrupted_a_carry() {
    let mut table = Table::standard();
    table.feed(typed("e4"));
    table.hand("-a8");
    table.fail(OrderFailure::Interrupted);
    table.heard();
    assert_eq!(table.say("stop"), "Stopped. Say \"continue\" to go on.");
    table.effects.clear();
    table.by_hand("+a8");
    assert!(!table.has_moved());
    table.say("continue");
    assert!(table.history() == "e4" && table.shows_game());
}

#[test]
fn a_stop_at_rest_holds_whatever_happens_and_each_move_tells_of_it() {
    let mut table = Table::standard();
    table.say("e4");
    table.say("stop");
    assert_eq!(table.say("e5"), "Black pawn e7 to e5. Stopped. Say \"continue\" to go on.");
    let mut table = table.disturb("yes,fix it,let me feel,done,take back,yes,new game,yes,no clock,d4");
    assert_eq!(table.state(), "halted");
    table.play("yes continue");
    assert!(table.history() == "d4" && table.shows_game());
}

#[test]
fn play_on_holds_in_the_same_way() {
    let mut table = Table::standard();
    table.feed(typed("e4"));
    table.fail(OrderFailure::Failed("a motor driver reports a fault".into()));
    table.say("play on");
    let mut table = table.disturb("e5,stop,Nf3");
    table.say("yes");
    table.say("fix it");
    assert!(table.history() == "e4 e5 Nf3" && table.shows_game());
}

#[test]
fn wake_up_and_done_lift_no_stop_and_continue_lifts_what_was_asked_about() {
    let mut table = Table::with(START, "clock = '5+0'");
    for line in ["e4", "let me feel", "stop", "e5", "done", "done", "wake up"] {
        table.say(line);
    }
    assert_eq!(table.on("e5"), None);
    table.say("let me feel");
    table.say("continue");
    assert_eq!(table.question(), "continue");
    for line in ["play on", "pause", "yes", "time left", "continue"] {
        table.say(line);
    }
    assert_eq!((table.on("e5"), table.session.view().running), (None, Some(shakmaty::Color::White)));
}
