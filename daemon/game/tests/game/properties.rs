//! What holds for every input of each parser. The cases are seeded.

use cyberchess_game::clock::{Period, Share, TimeControl};
use cyberchess_game::command::Command;
use cyberchess_game::rules::{self, Game, Resolution};
use cyberchess_game::session::Session;
use cyberchess_game::words;
use cyberchess_game::{pgn, saved};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use shakmaty::{Color, Position};

use crate::harness::{START, Table, position, random_game};
use crate::origins::typed;
use crate::phrases::OPEN;

const MOVE_LIKE: &str = "([a-hKQRBNPxO0-9=+.é -]|knight |takes |castle |show ){0,9}|\\PC{0,20}";
const SENTENCE: &str =
    "((knight|pawn|b1|c3|echo|four|to|takes|castle|long|show|new|game|level|slot|ten|minutes) ){1,4}";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn time_controls() -> impl Strategy<Value = TimeControl> {
    let share = || (1..=36_000_u32, 0..=36_000_u32).prop_map(|(time, increment)| Share { time, increment });
    let period = || (1..=200_u32, share()).prop_map(|(moves, share)| Period { moves, share });
    (0..6, share(), period(), proptest::option::of(period())).prop_map(|(kind, share, first, second)| match kind {
        0 => TimeControl::Fischer { each: share.time, increment: share.increment },
        1 => TimeControl::Delay { each: share.time, delay: share.increment },
        2 => TimeControl::PerMove(share.time),
        3 => TimeControl::WholeGame(share.time),
        4 => TimeControl::Unequal { white: share, black: first.share },
        _ => TimeControl::Periods { first, second, rest: share },
    })
}

/// A session with a clock, some way into a game.
fn played(seed: u64, plies: usize) -> Table {
    let mut table = Table::with(START, "clock = '90d5'");
    for (chosen, _) in random_game(seed, plies) {
        table.feed(typed(rules::uci(chosen)));
        table.after(1.5);
    }
    table
}

/// The JSON pointer of every value within `value`.
fn places(value: &Value, path: &str) -> Vec<String> {
    let keys: Vec<String> = match value {
        Value::Object(fields) => fields.keys().take(9).chain(fields.keys().rev().take(9)).cloned().collect(),
        Value::Array(items) => (0..items.len().min(2)).map(|index| index.to_string()).collect(),
        _ => Vec::new(),
    };
    let within = |key| places(value.pointer(&format!("/{key}")).unwrap(), &format!("{path}/{key}"));
    keys.iter().flat_map(within).chain([path.into()]).collect()
}

fn odd_values() -> impl Strategy<Value = Value> {
    let odd = json!([null, true, -1, 0, u32::MAX, u64::MAX, 0.5, "", "?", "k", "e2e5", "1/move", [], ["e4"], {},
        {"from": "e4", "to": "e4"}, {"from": "a1", "to": "a8"}, {"e4": "K"},
        "4k3/8/8/8/8/8/8/4K3 w - - 4294967295 4294967295"]);
    proptest::sample::select(odd.as_array().unwrap().clone())
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn a_line_is_refused_or_means_a_legal_move(line in MOVE_LIKE) {
        let position = position(OPEN);
        if let Some(Command::Move(request)) = words::parse(&line)
            && let Resolution::Legal(chosen) = request.resolve(&position)
        {
            prop_assert!(position.is_legal(chosen));
        }
    }

    #[test]
    fn capitals_spaces_and_a_full_stop_change_no_sentence(line in SENTENCE) {
        let untidy = format!(" {}.\r", line.trim().to_uppercase().replace(' ', " \t"));
        prop_assert_eq!(words::parse(&untidy), words::parse(&line));
    }

    #[test]
    fn a_clock_reads_back_as_it_is_written(control in time_controls()) {
        prop_assert_eq!(control.to_string().parse(), Ok(control));
    }

    #[test]
    fn a_text_is_refused_or_is_a_clock_that_can_be_stored(text in "([0-9.,+|d/ eé-]|move|game|nan|inf|vs){0,6}") {
        if let Ok(control) = text.parse::<TimeControl>() {
            prop_assert!((1..=36_000).contains(&control.allowance(Color::Black).as_secs()));
            prop_assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn a_pgn_gives_only_legal_moves(text in r#"([\[\]{}();"\\$*\n .é]|e4 |e5 |Nf3 |O-O |1-0|FEN |1\. ){0,30}"#) {
        for game in pgn::games(text.as_bytes()).flatten() {
            prop_assert!(game.moves.iter().try_fold(game.start, |before, chosen| before.play(*chosen).ok()).is_some());
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_game_reads_back_from_its_pgn(seed: u64, plies in 0..200_usize, control in time_controls()) {
        let moves: Vec<_> = random_game(seed, plies).into_iter().map(|(chosen, _)| chosen).collect();
        let mut game = Game::default();
        moves.iter().for_each(|chosen| _ = game.play(*chosen, Some(control.allowance(Color::White))));
        let text = pgn::write(&game, control, Default::default(), "2026.01.01");
        let read = pgn::games(text.as_bytes()).next().unwrap().unwrap();
        if let TimeControl::Fischer { .. } | TimeControl::Periods { .. } | TimeControl::Unequal { .. } = control {
            prop_assert_eq!(pgn::time_control(&read), Some(control));
        }
        prop_assert_eq!(read.moves, moves);
    }

    #[test]
    fn a_stored_game_reads_back_whole(seed: u64, plies in 0..30_usize) {
        let session = played(seed, plies).session;
        let text = serde_json::to_string(&session.record()).unwrap();
        let restored = Session::restore(serde_json::from_str(&text).unwrap()).unwrap();
        prop_assert_eq!(&serde_json::to_string(&restored.record()).unwrap(), &text);
        let game = serde_json::to_value(session.record()).unwrap()["game"].take();
        let game = serde_json::from_value::<saved::SavedGame>(game).unwrap().game().unwrap();
        prop_assert_eq!(rules::fen(game.position()), session.view().fen);
    }

    #[test]
    fn a_damaged_game_is_refused_or_can_be_played_on(plies in 0..4_usize, place: Index, odd in odd_values()) {
        let table = played(1, plies);
        let mut json = serde_json::to_value(table.session.record()).unwrap();
        let place = place.get(&places(&json, "")).clone();
        *json.pointer_mut(&place).unwrap() = odd;
        if let Ok(Ok(session)) = serde_json::from_value(json).map(Session::restore) {
            let mut table = Table::switch_on(session, table.pieces);
            for line in ["yes", "a3", "save game", "take back", "yes", "new game", "yes"] {
                table.say(line);
            }
            prop_assert!(rules::parse_fen(&table.session.view().fen).is_ok());
        }
    }
}
