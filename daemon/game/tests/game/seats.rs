//! Who may speak for a side.

use cyberchess_game::io::{Effect, Input};
use cyberchess_game::session::Occupant::{self, Engine, Human};
use shakmaty::ByColor;
use shakmaty::Color::{self, Black, White};

use crate::harness::Table;

impl Table {
    fn say_holding(&mut self, side: Color, line: &str) -> String {
        self.feed(Input::TypedAt { fen: String::new(), side: Some(side), line: line.into() });
        self.after(0.0)
    }

    /// The reason, which goes to that page alone and is not said aloud.
    fn refusal_holding(&mut self, side: Color, line: &str) -> String {
        self.effects.clear();
        assert_eq!(self.say_holding(side, line), "");
        let reason = |effect: &Effect| match effect {
            Effect::Refused { reason, .. } => Some(reason.clone()),
            _ => None,
        };
        self.effects.iter().find_map(reason).unwrap()
    }

    fn players(&self) -> [Occupant; 2] {
        let players = self.session.view().players;
        [players.white, players.black]
    }
}

#[test]
fn whoever_holds_the_computers_side_can_only_watch_and_ask() {
    let mut table = Table::standard();
    table.say_holding(White, "e4");
    table.say("e5");
    table.say("computer plays black");
    let before = table.session.record();
    for line in ["resign", "take back", "draw", "new game", "end game", "pause game", "d4"] {
        assert_eq!(table.refusal_holding(Black, line), "You have no side in this game, so you can only watch and ask.");
    }
    assert_eq!(table.say_holding(Black, "what is on e4"), "There is a white pawn on e4.");
    table.say_holding(White, "resign");
    table.say_holding(Black, "yes");
    assert_eq!((table.session.record(), table.question()), (before, "resign"));
}

#[test]
fn a_side_that_a_page_holds_is_asked_before_the_computer_takes_it() {
    let mut table = Table::standard();
    table.feed(Input::Held(ByColor { white: true, black: true }));
    let asked = table.say_holding(White, "play the computer");
    assert_eq!(asked, "White asks for the computer to play Black. Black, do you agree?");
    assert_eq!(table.refusal_holding(White, "yes"), "That is for Black to answer.");
    assert_eq!(table.players(), [Human, Human]);
    table.say_holding(Black, "yes");
    assert_eq!(table.players(), [Human, Engine]);
}

#[test]
fn so_is_one_that_a_headset_plays_but_not_one_that_is_free() {
    let mut table = Table::standard();
    table.say_as(White, "e4");
    table.say_as(Black, "play the computer");
    assert_eq!((table.question(), table.players()), ("players", [Human, Human]));

    let mut table = Table::standard();
    table.feed(Input::Held(ByColor { white: false, black: true }));
    table.say_holding(Black, "play the computer");
    assert_eq!(table.players(), [Engine, Human]);
}

#[test]
fn a_hand_cannot_resign_for_the_computer() {
    for (kings, question) in [("-e1 +e4 -e8 +d5", "fix"), ("-e1 +d4 -e8 +e5", "result")] {
        let mut table = Table::standard();
        table.say("computer plays black");
        table.by_hand(kings);
        assert_eq!(table.question(), question);
    }
}

#[test]
fn an_onlooker_cannot_give_the_players_side_away_unasked() {
    let mut table = Table::standard();
    table.say("computer plays black");
    table.say_holding(Black, "computer plays white");
    assert_eq!((table.question(), table.players()), ("players", [Human, Engine]));
}

#[test]
fn a_side_is_held_against_the_computer_too() {
    let mut table = Table::standard();
    table.say("computer plays black");
    table.say_as(White, "e4");
    table.say("computer plays white");
    assert_eq!((table.question(), table.players()), ("players", [Human, Engine]));
}

#[test]
fn a_side_stays_held_through_a_restart() {
    let mut table = Table::standard();
    table.say_as(White, "e4");
    let mut table = table.restart();
    table.say("yes");
    table.say("computer plays white");
    assert_eq!((table.question(), table.players()), ("players", [Human, Human]));
}
