mod library;
mod players;

use cyberchess_game::command::Command;
use cyberchess_game::english::guide;
use cyberchess_game::rules::{self, Resolution};
use cyberchess_game::settings::Spelling;
use cyberchess_game::words::{self, Understanding};
use cyberchess_game::words::{Awaited, Expectation};
use itertools::Itertools;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

use crate::harness::{START, position, random_game};

pub const OPEN: &str = "r3k2r/1P3ppp/2n5/3pP3/2p5/1P1B1N2/5PPP/RN2K2R w KQkq d6 0 1";

/// The move in UCI, the moves that it could be, or why it is illegal.
fn meaning(line: &str, position: &Chess) -> String {
    let request = match words::understand(line, &Expectation { position: position.clone(), ..Expectation::default() }) {
        Understanding::Sure(Command::Move(request)) => request,
        Understanding::Either(moves) => return moves.into_iter().map(rules::uci).sorted().join(" "),
        other => return format!("{other:?}"),
    };
    match request.resolve(position) {
        Resolution::Legal(chosen) => rules::uci(chosen),
        Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => moves.into_iter().map(rules::uci).join(" "),
        Resolution::Illegal(reason) => Spelling::Letters.illegal(reason),
    }
}

#[test]
fn every_way_of_putting_a_move_is_read() {
    for (expected, lines) in [
        (
            "b1c3",
            "N B1 to C3|knight b1 to c3|b1 to c3|knight c3|night c three|knight bravo one to charlie three|Nc3|b1c3",
        ),
        ("b1c3", "B1C3|nc3|Nb1-c3|1. Nc3!?|move the knight from b1 to c3 please|  Nc3\r"),
        ("a1a3", "R A1 to A3|rook alpha 3|Ra3"),
        ("e1g1", "K E1 to G1|castle kingside|castles king side|short castle|O-O|0-0|o-o|e1g1|e1h1|king g1"),
        ("e1g1", "castle"),
        ("e5d6", "e takes d6|exd6|pawn takes d6 en passant|e5 d6|takes d6"),
        ("d3c4", "bishop takes c4|Bxc4|B D3 takes C4|bishop c4"),
        ("b3c4", "bxc4|pawn takes c4|bravo takes charlie four|b3 takes c4"),
        ("b3c4 d3c4", "b takes c four|takes c4"),
        ("b1d2 f3d2", "knight d2|Nd2"),
        ("f3d2", "Nfd2|knight f to d2|N3d2"),
        ("b7b8q b7b8r b7b8b b7b8n", "b8|b7 to b8|b7b8"),
        ("b7a8n", "bxa8=N|b7a8n|b takes a8 promote to knight|pawn takes a eight knight"),
        ("b7b8b", "b eight bishop|b7 to b8 b"),
        ("a1a8", "rook takes rook|Rxa8+"),
    ] {
        for line in lines.split('|') {
            assert_eq!(meaning(line, &position(OPEN)), expected, "{line}");
        }
    }
}

#[test]
fn an_illegal_move_is_explained() {
    const PINNED: &str = "4k3/8/8/b7/8/8/3N3P/4K2R w K - 0 1";
    const CHECKED: &str = "4k3/4r3/8/8/8/8/7P/4K2R w K - 0 1";
    const WATCHED: &str = "4kr2/8/8/8/8/8/7P/4K2R w K - 0 1";
    for (fen, line, expected) in [
        (OPEN, "e4 to e5", "There is no piece on e4."),
        (OPEN, "c6 to d4", "The piece on c6 is Black's, and it is White's turn."),
        (OPEN, "R B1 to C3", "The piece on b1 is a knight."),
        (OPEN, "queen d4", "White has no such queen."),
        (OPEN, "knight e4", "The knight cannot reach e4. It jumps in an L shape."),
        (
            START,
            "pawn to e5",
            "White's pawn on e2 cannot reach e5. A pawn goes two squares at most, and only one once it has moved.",
        ),
        (OPEN, "e3", "White's pawn on e5 cannot reach e3. A pawn never goes backwards."),
        ("4k3/8/8/8/8/8/8/rR2K3 w B - 0 1", "castle long", "Your king would be in check on c1 from a1."),
        ("4k3/8/8/8/8/8/8/qRK5 w B - 0 1", "castle long", "Your king would be in check on c1 from a1."),
        (OPEN, "knight a5", "It is White's turn, and White's knight cannot reach a5. It jumps in an L shape."),
        (OPEN, "knight takes c3", "There is no such piece to take on c3."),
        (OPEN, "knight takes queen", "There is no such capture."),
        (OPEN, "knight h2", "Your own pawn is on h2."),
        (OPEN, "rook h1 to h5", "The way is blocked by the pawn on h2."),
        (OPEN, "f4", "The way is blocked by the knight on f3."),
        (OPEN, "d6", "A pawn can only get there by a capture: say \"pawn takes d6\"."),
        (OPEN, "b8 king", "Only a pawn on the last rank is promoted, to a queen, rook, bishop or knight."),
        (OPEN, "castle long", "The way is blocked by the knight on b1."),
        (PINNED, "Nf3", "The knight on d2 is pinned to your king from a5."),
        (PINNED, "O-O-O", "You cannot castle there, as the king or that rook has moved."),
        (CHECKED, "h3", "Your king is in check from e7."),
        (CHECKED, "Ke2", "Your king would be in check on e2 from e7."),
        (CHECKED, "castle", "You cannot castle while in check."),
        (WATCHED, "e1g1", "Your king would be in check on f1 from f8."),
    ] {
        assert_eq!(meaning(line, &position(fen)), expected, "{line}");
    }
}

#[test]
fn nonsense_is_not_a_move() {
    for line in
        ["", "knight to", "e9", "i2 to i4", "e2 e4 e5", "what if knight f3", "castle in the air", "--", "Q@e4", "♞"]
    {
        assert_eq!(words::parse(line), None, "{line}");
    }
}

#[test]
fn notation_and_the_boards_own_words_read_back_as_the_same_move() {
    for seed in 0..30 {
        let mut before = Chess::default();
        for (chosen, after) in random_game(seed, 150) {
            let spoken = [Spelling::Letters, Spelling::Nato]
                .map(|spelling| spelling.chess_move(chosen).replace(", promoting to a", ""));
            for line in
                [SanPlus::from_move(before.clone(), chosen).to_string(), rules::uci(chosen)].iter().chain(&spoken)
            {
                assert_eq!(meaning(line, &before), rules::uci(chosen), "{line} in {}", rules::fen(&before));
            }
            before = after;
        }
    }
}

#[test]
fn whatever_a_recogniser_is_told_to_expect_is_understood_and_legal() {
    let games = (0..6).filter_map(|seed| random_game(seed, 20 * seed as usize + 10).pop());
    for position in games.map(|(_, position)| position).chain([position(OPEN)]) {
        let states = Expectation::all_in(position.clone());
        // While a slot is asked for or a position is named, a square is no move.
        let patterns = states
            .filter(|state| state.answers != [Awaited::Slot] && !state.dictating)
            .flat_map(|state| state.patterns());
        let phrases = patterns.unique().flat_map(|pattern| pattern.into_iter().multi_cartesian_product());
        let mut reached = Vec::new();
        for phrase in phrases.map(|choices| choices.join(" ")) {
            let asked =
                Expectation { position: position.clone(), answers: vec![Awaited::Offer], ..Expectation::default() };
            match words::understand(&phrase, &asked) {
                Understanding::Sure(Command::Move(request)) => match request.resolve(&position) {
                    Resolution::Legal(chosen) => reached.push(chosen),
                    Resolution::Illegal(reason) => panic!("{phrase} in {}: {reason:?}", rules::fen(&position)),
                    _ => {}
                },
                Understanding::Sure(_) | Understanding::Either(_) => {}
                other => panic!("{phrase}: {other:?}"),
            }
        }
        assert!(position.legal_moves().iter().all(|legal| reached.contains(legal)));
    }
}

#[test]
fn the_manual_has_the_grammars_table() {
    let row = |(topic, phrases): (&str, Vec<&str>)| {
        format!("| {topic} | {} |\n", phrases.iter().map(|phrase| format!("\"{phrase}\"")).join(", "))
    };
    let table: String = guide::table().into_iter().map(row).collect();
    assert!(include_str!("../../../../docs/speech.md").contains(&table), "docs/speech.md should have:\n{table}");
}

#[test]
fn a_short_form_that_is_typed_means_the_long_one() {
    for (short, long) in [
        ("time", "time left"),
        ("computer", "play the computer"),
        ("seek", "seek a game"),
        ("fix", "fix it"),
        ("R", "rook"),
        ("a q", "queen"),
        ("promote to n", "promote to knight"),
        ("where is my q", "where is my queen"),
        ("where are my Ns", "where are my knights"),
    ] {
        assert_eq!(words::parse(short), Some(words::parse(long).unwrap()), "{short}");
    }
}

#[test]
fn whatever_is_expected_in_a_dictation_is_understood_and_is_no_move() {
    let dictating = Expectation { dictating: true, ..Expectation::default() };
    for phrase in dictating.patterns().into_iter().flat_map(|pattern| pattern.into_iter().multi_cartesian_product()) {
        let understood = words::understand(&phrase.join(" "), &dictating);
        assert!(
            matches!(understood, Understanding::Sure(command) if command.name() != "move"),
            "{phrase:?}: {understood:?}"
        );
    }
}
