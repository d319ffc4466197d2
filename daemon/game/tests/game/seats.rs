//! Who may speak for a side.

use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Effect, Input, Origin, Source};
use cyberchess_game::session::Occupant::{self, Engine, Human};
use shakmaty::ByColor;
use shakmaty::Color::{self, Black, White};

use crate::harness::{START, Table};
use crate::origins::{call, hold, label, page, program, typed_by};

impl Table {
    fn say_holding(&mut self, side: Color, line: &str) -> String {
        self.feed(typed_by(Origin { source: page(side.fold_wb("white", "black")), side: Some(side) }, line));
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
    table.feed(hold(page("white"), Some(White)));
    table.feed(hold(page("black"), Some(Black)));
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
    table.feed(hold(page("black"), Some(Black)));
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

impl Table {
    /// Returns the board's words, or else the reason that only the caller is given.
    fn say_from(&mut self, source: Source, line: &str) -> String {
        self.outcome_of(typed_by(source, line))
    }

    fn outcome_of(&mut self, input: Input) -> String {
        self.effects.clear();
        self.feed(input);
        let refusal = self.effects.iter().find_map(|effect| match effect {
            Effect::Refused { reason, .. } => Some(reason.clone()),
            _ => None,
        });
        let said = self.after(0.0);
        refusal.unwrap_or(said)
    }

    fn hand_of(&mut self, source: Source, verbs: &str) {
        assert_eq!(self.outcome_of(Input::From(source.into(), Call::ReachIn)), "");
        self.by_hand(verbs);
    }
}

/// Sam's page has White and Kim's has Black, and they have played 1. e4 e5.
fn between_pages(settings: &str) -> Table {
    let mut table = Table::with(START, settings);
    for (name, side) in [("Sam", White), ("Kim", Black)] {
        table.feed(hold(page(name), Some(side)));
        table.say_from(page(name), &format!("my name is {name}"));
    }
    table.say_from(page("Sam"), "e4");
    table.say_from(page("Kim"), "e5");
    table
}

#[test]
fn nobody_else_acts_for_a_side_that_a_program_holds_and_i_means_the_one_at_the_microphone() {
    let mut table = Table::standard();
    table.feed(hold(program("bot"), Some(Black)));
    table.say("e4");
    let held = "Black is held by a program, and nobody else can play for it.";
    assert_eq!([table.say("e5"), table.speak("e5"), table.say("black resigns")], [held; 3]);
    assert_eq!(table.outcome_of(hold(page("other"), Some(Black))), held);
    assert_eq!(table.tell("draw;yes"), "That is for Black to answer.");
    table.by_hand("-e7 +e5");
    assert_eq!((table.history().as_str(), table.question()), ("e4", "fix"));
    table.by_hand("-e5 +e7");
    assert_eq!(table.speak("I resign"), "White, do you really resign?");
    assert_eq!(table.speak("yes"), "White resigns. Black wins.");
}

#[test]
fn the_side_or_the_player_that_is_named_is_the_one_that_acts() {
    for (lines, result) in
        [("white resigns;yes", "0-1"), ("Sam resigns;yes", "0-1"), ("white offers a draw;white accepts", "*")]
    {
        let mut table = Table::standard();
        table.tell("this is Sam;e4");
        table.tell(lines);
        assert_eq!(table.session.view().result(), result, "{lines}");
    }
}

#[test]
fn a_seat_is_kept_through_a_lost_connection_and_a_restart_until_it_is_freed_on_purpose() {
    let mut table = between_pages("");
    table.feed(Input::Present(vec![label("Kim")]));
    table.wait(200.0);
    let mut table = table.restart();
    table.feed(Input::Present(vec![label("Kim")]));
    table.say_from(page("Kim"), "yes");
    for line in ["resign", "Nf3", "leave my seat"] {
        table.say_from(page("watcher"), line);
        assert_eq!((table.question(), table.history()), ("", "e4 e5".into()), "{line}");
    }
    assert!(table.outcome_of(hold(page("watcher"), Some(White))).starts_with("White is held by a page"));
    table.after(400.0);
    assert!(table.say("Nf3").starts_with("White is held by a page"));
    assert_eq!(table.say("leave my seat"), "White's seat is free.");
    assert_eq!(
        (table.say("Nf3").as_str(), table.session.view().holders.black),
        ("White knight g1 to f3.", Some(page("Kim")))
    );
}

#[test]
fn a_seat_follows_its_player_into_a_rematch_and_through_a_swap() {
    for wish in ["rematch", "swap sides"] {
        let mut table = between_pages("clock = 'none'");
        table.say_from(page("Sam"), wish);
        assert_eq!(table.say_from(page("Sam"), "yes"), "That is for Black to answer.");
        table.say_from(page("Kim"), "yes");
        assert_eq!(table.say_from(page("Kim"), "d4"), "White pawn d2 to d4.");
        table.say_from(page("Sam"), "resign");
        assert_eq!(table.say_from(page("Sam"), "yes"), "Black resigns. White wins.");
        assert_eq!(
            table.say_from(page("Kim"), "my score against Sam").split(',').next(),
            Some("Kim against Sam: 1 won")
        );
    }
}

#[test]
fn a_headset_follows_its_wearer_too() {
    let mut table = Table::with(START, "clock = 'none'");
    table.say_as(White, "e4");
    table.say_as(Black, "rematch");
    table.say_as(White, "yes");
    assert_eq!([table.say_as(White, "d4"), table.say_as(Black, "c4")], ["", "White pawn c2 to c4."]);
}

#[test]
fn a_pages_hand_is_that_pages() {
    let mut table = between_pages("");
    let refusal = table.outcome_of(Input::From(page("Kim").into(), Call::ReachIn));
    assert_eq!(refusal, "It is another player's move, so leave the pieces to them.");
    table.hand_of(page("Sam"), "-g1 +f3");
    assert_eq!(table.history(), "e4 e5 Nf3");

    table.hand_of(page("Kim"), "-f3 +g1");
    assert_eq!(table.say_from(page("Kim"), "yes"), "That is for White to answer.");
    assert_eq!(table.history(), "e4 e5 Nf3");
    table.say_from(page("Sam"), "yes");
    assert_eq!(table.history(), "e4 e5");
}

#[test]
fn a_pages_hand_resigns_for_its_own_side_only() {
    for (kings, result) in [("-e1 +e4 -e8 +d5", "*"), ("-e1 +d4 -e8 +e5", "0-1"), ("-e1 +e4 -e8 +e5", "*")] {
        let mut table = Table::standard();
        table.feed(hold(page("Sam"), Some(White)));
        table.feed(hold(page("Kim"), Some(Black)));
        table.hand_of(page("Sam"), kings);
        table.say_from(page("Sam"), "yes");
        assert_eq!(table.session.view().result(), result, "{kings}");
    }
}

#[test]
fn whatever_takes_the_board_away_needs_the_opponents_consent() {
    for wish in
        ["set up a position", "puzzle fool", "give me a puzzle", "replay game one", "seek a game", "play chess960"]
    {
        let mut table = between_pages("clock = '5+0'");
        table.say_from(page("Kim"), wish);
        assert_eq!(table.say_from(page("Kim"), "yes"), "That is for White to answer.", "{wish}");
        assert_eq!((table.session.view().running, table.session.view().activity), (Some(White), ""), "{wish}");
    }
    let start = shakmaty::Chess::default;
    for wish in [Call::Begin(start()), Call::Assume(start()), Call::Load(1), Call::Show(Box::default())] {
        let mut table = between_pages("clock = '5+0'");
        table.feed(Input::From(page("Kim").into(), wish.clone()));
        table.feed(call(wish));
        assert_eq!((table.session.view().running, table.history()), (Some(White), "e4 e5".into()));
    }
}

#[test]
fn a_watching_page_can_stop_the_gantry_but_not_start_it() {
    let mut table = between_pages("");
    table.say_from(page("watcher"), "stop");
    table.say_from(page("watcher"), "continue");
    assert_eq!(table.state(), "halted");
    table.say("continue");
    assert_eq!(table.state(), "playing");
}

#[test]
fn a_guests_page_moves_over_when_it_gives_its_side_to_the_computer() {
    let mut table = Table::standard();
    table.feed(hold(page("guest"), Some(White)));
    table.say_from(page("guest"), "computer plays white");
    assert_eq!(table.session.view().holders, ByColor { white: None, black: Some(page("guest")) });
}

#[test]
fn a_watcher_cannot_have_one_player_give_away_the_others_side() {
    let mut table = between_pages("");
    assert!(table.say_from(Source::Room, "play the computer").starts_with("White is held by a page"));
    assert_eq!((table.question(), table.players()), ("", [Human, Human]));
}

#[test]
fn what_was_proposed_for_a_free_side_is_void_once_that_is_taken() {
    let mut table = Table::standard();
    table.play("e4 e5 draw");
    table.feed(hold(page("newcomer"), Some(White)));
    table.say("yes");
    assert_eq!(table.session.view().result(), "*");
}

#[test]
fn a_holder_cannot_put_another_name_on_the_opponents_moves_nor_lose_its_side_to_them() {
    let mut table = Table::standard();
    table.play("e4 e5");
    table.feed(hold(page("Kim"), Some(Black)));
    assert!(table.say_from(page("Kim"), "Lee plays white").starts_with("You cannot speak for White"));
    assert!(table.say_from(Source::Room, "play as black").starts_with("Black is held by a page"));
    assert_eq!((table.question(), table.session.view().names), ("", ByColor::default()));
}

#[test]
fn a_players_puzzle_cannot_be_failed_by_their_opponent() {
    let mut table = between_pages("");
    table.say_from(page("Sam"), "give me a puzzle");
    table.say_from(page("Kim"), "yes");
    for line in ["show me", "hint", "a6"] {
        assert!(table.say_from(page("Kim"), line).contains("is held by a page"), "{line}");
    }
    assert!(table.say_from(page("Sam"), "Qh4").contains("Your rating is now 13"));
}

#[test]
fn an_onlooker_may_flip_their_own_screen_which_changes_nothing_in_the_game() {
    let mut table = Table::standard();
    table.feed(hold(page("Sam"), Some(White)));
    table.feed(hold(page("Kim"), Some(Black)));
    table.feed(typed_by(page("Sam"), "e4"));
    table.after(0.0);
    let before = table.session.record();
    let command = Command::from_code("flip").unwrap();
    table.feed(Input::From(page("Lee").into(), Call::Command { command, fen: String::new() }));
    assert!(table.effects.contains(&Effect::Flip(page("Lee"))));
    assert!(table.after(0.0).ends_with("To change colours, say \"swap sides\"."));
    assert_eq!(table.session.record(), before);
}
