use cyberchess_game::pgn;
use cyberchess_game::rules::{self, steps};
use shakmaty::{Move, Position};

use crate::harness::{Table, position};

/// Every way in which a king and a rook can stand to castle, with nothing else on their rank.
fn castlings() -> impl Iterator<Item = (String, Move)> {
    let pairs = itertools::iproduct!(1..7, 0..8).filter(|(king, rook)| king != rook);
    pairs.map(|(king, rook): (u8, u8)| {
        let rank: String = (0..8)
            .map(|file| {
                if file == king {
                    'K'
                } else if file == rook {
                    'R'
                } else {
                    '1'
                }
            })
            .collect();
        let fen = format!("4k3/pppppppp/8/8/8/8/PPPPPPPP/{rank} w {} - 0 1", char::from(b'A' + rook));
        let castling = position(&fen).legal_moves().into_iter().find(|legal| legal.is_castle()).unwrap();
        (fen, castling)
    })
}

#[test]
fn the_gantry_makes_every_castling_of_chess960_and_it_is_stored() {
    for (fen, castling) in castlings() {
        for words in ["castle".to_owned(), rules::uci(castling)] {
            let mut table = Table::at(&fen);
            assert!(table.say(&words).starts_with("White castles"), "{words} in {fen}");
            assert!(table.shows_game() && table.history().starts_with("O-O"), "{words} in {fen}");
            let written = table.session.pgn("2000.01.01");
            assert_eq!(pgn::games(written.as_bytes()).next().unwrap().unwrap().moves, [castling], "{written}");
            assert!(table.restart().history().starts_with("O-O"), "{fen}");
        }
    }
}

#[test]
fn a_hand_makes_every_castling_of_chess960_with_either_piece_first() {
    for (fen, castling) in castlings() {
        let shifts = Vec::from_iter(steps(castling));
        let mut ways = vec![match shifts[..] {
            [(king, king_to), (rook, rook_to)] => format!("-{king} -{rook} +{rook_to} +{king_to}"),
            _ => format!("-{} +{}", shifts[0].0, shifts[0].1),
        }];
        for order in [shifts.clone(), shifts.iter().rev().copied().collect()] {
            if let [(first, first_to), (second, second_to)] = order[..] {
                ways.extend((first_to != second).then(|| format!("-{first} +{first_to} 2 -{second} +{second_to}")));
            }
        }
        for verbs in ways {
            let mut table = Table::at(&fen);
            let said = table.by_hand(&verbs);
            assert!(said.starts_with("White castles") && table.shows_game(), "{verbs} in {fen}: {said}");
        }
    }
}

#[test]
fn a_king_and_a_rook_that_are_only_adjusted_do_not_castle() {
    let mut table = Table::at("4k3/pppppppp/8/8/8/8/PPPPPPPP/5KR1 w G - 0 1");
    assert_eq!(table.by_hand("-f1 +f1 -g1 +g1"), "");
}

#[test]
fn chess960_is_announced_and_has_its_tags() {
    let mut table = Table::standard();
    let said = table.say("play chess960 position 0");
    assert!(
        said.starts_with("Chess 960, position 0. From the a file, both sides have bishop, bishop, queen,"),
        "{said}"
    );
    let tags =
        "[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]";
    assert!(table.shows_game() && table.session.pgn("2000.01.01").contains(tags));
    assert_eq!(table.say("chess 960 position 960"), "The positions of Chess 960 are numbered from 0 to 959.");
}

#[test]
fn odds_are_given_by_whoever_is_named() {
    for (words, rank, engine) in [
        ("play without your queen", "rnb1kbnr/", true),
        ("give me rook odds", "1nbqkbnr/", true),
        ("I will play without my knight", "/R1BQKBNR", false),
        ("black plays without a bishop", "rn1qkbnr/", false),
    ] {
        let mut table = Table::standard();
        let said = table.say(words);
        assert!(table.session.view().fen.contains(rank) && table.shows_game(), "{words}: {said}");
        assert_eq!(said.contains("The computer plays Black"), engine, "{words}");
    }
    assert_eq!(
        Table::standard().say("play without your king"),
        "The f pawn and any of the other pieces can be given as odds, but not the king."
    );
}

#[test]
fn a_position_is_dictated_checked_and_set_up() {
    let mut table = Table::standard();
    table.say("e4");
    table.say("set up a position");
    table.say("yes");
    for (line, reply) in [
        ("white king on e1", "A white king on e1."),
        ("rook h1", "A white rook on h1."),
        ("black to move", "Black needs a king. Say where it stands."),
        ("black king h8", "A black king on h8."),
        ("white to move", "Black is in check, so it must be Black's move."),
        ("a black pawn on a1", "A black pawn on a1."),
        ("black to move", "A pawn cannot stand on a1. Say \"remove a1\"."),
        ("undo", "The black pawn is off a1."),
    ] {
        assert_eq!(table.say(line), reply, "{line}");
    }
    assert_eq!(table.history(), "e4");
    table.say("black to move");
    assert_eq!(table.session.view().fen, "7k/8/8/8/8/8/8/4K2R b K - 0 1");
    assert!(table.shows_game() && table.saves().len() == 1);
}

#[test]
fn a_dictation_that_is_cancelled_leaves_the_game_as_it_was() {
    let mut table = Table::standard();
    table.say("e4");
    table.say("set up a position");
    table.say("yes");
    table.say("e5");
    assert_eq!(table.say("cancel"), "I have dropped that position. The game goes on. Black to move.");
    table.say("e5");
    assert_eq!(table.history(), "e4 e5");
}

#[test]
fn a_clock_that_has_just_been_chosen_goes_along_to_another_start() {
    for start in ["play without my queen", "play chess nine sixty"] {
        let mut table = Table::standard();
        table.say("ten plus five");
        assert!(table.say(start).contains("New game, with 10 minutes each, plus 5 seconds"), "{start}");
    }
}
