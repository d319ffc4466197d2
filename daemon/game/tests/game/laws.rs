//! Wins that the Laws turn into draws, and positions that cannot be.

use cyberchess_game::rules::{Game, Reason, parse_fen};
use shakmaty::{Chess, Position};

use crate::harness::{Table, position, random_game};

fn is_dead(position: Chess) -> bool {
    Game::starting_at(position).forced_ending().is_some_and(|ending| ending.reason == Reason::DeadPosition)
}

#[test]
fn resigning_to_someone_who_could_never_mate_is_a_draw() {
    for (fen, result) in [("4k3/8/8/8/8/8/8/Q3K3 w", "1/2-1/2"), ("4k3/7p/8/8/8/8/8/Q3K3 w", "0-1")] {
        let mut table = Table::at(fen);
        table.play("resign yes");
        assert_eq!(table.session.view().result(), result);
    }
}

#[test]
fn a_flag_that_falls_before_a_forced_capture_is_a_draw() {
    for (fen, winner) in [
        ("K7/1q6/8/8/8/8/8/6k1 w", None),
        ("K7/1q6/8/8/8/8/P7/6k1 w", None),
        ("K7/1q6/8/7p/8/8/8/6k1 w", Some(shakmaty::Color::Black)),
    ] {
        assert_eq!(Game::starting_at(position(fen)).lost_by(shakmaty::Color::White, Reason::Timeout).winner, winner);
    }
    let mut table = Table::with("K7/1q6/8/8/8/8/8/6k1 w", "clock = '1+0'");
    assert!(table.after(61.0).ends_with("Time is up, but the opponent cannot mate. The game is a draw."));
}

#[test]
fn a_dead_position_ends_the_game() {
    let mut table = Table::at("4k3/8/8/p1p1p1p1/P1P1P1P1/8/4p3/4K3 w");
    assert_eq!(table.session.view().result(), "*");
    assert!(table.say("Kxe2").ends_with("Neither side can ever mate from here. The game is a draw."));
    assert_eq!(table.restart().session.view().result(), "1/2-1/2");
}

#[test]
fn in_doubt_the_game_goes_on() {
    for (fen, expected, why) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", true, "the kings cannot pass"),
        ("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w", true, "nor can bishops of their own pawns' colour"),
        ("7k/5K2/6PP/8/8/8/8/8 w", false, "a pawn can mate"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w", false, "this bishop takes a pawn"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3 w", false, "a knight jumps"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/R3K3 w", false, "a rook can be given up"),
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w", false, "the kings go round"),
        ("8/8/8/p1p1p1p1/P1P1P1P1/8/6k1/4K3 w", false, "a king is behind the wall"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w", false, "a pawn can move"),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - c6", false, "en passant"),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - -", true, "but only at once"),
    ] {
        assert_eq!(is_dead(position(fen)), expected, "{why}");
    }
}

#[test]
fn no_game_that_goes_on_to_a_mate_was_ever_dead() {
    let games = (0..600).map(|seed| random_game(seed, 400));
    let mates: Vec<_> = games.filter(|game| game.last().is_some_and(|(_, last)| last.is_checkmate())).collect();
    assert!(mates.len() > 20);
    for game in mates {
        let loser = game[game.len() - 1].1.turn();
        assert!(!game.iter().any(|(_, position)| is_dead(position.clone())));
        let is_lost =
            |position: &Chess| Game::starting_at(position.clone()).lost_by(loser, Reason::Timeout).winner.is_some();
        assert!(game.iter().rev().take(10).all(|(_, position)| is_lost(position)));
    }
}

#[test]
fn castling_rights_that_cannot_be_honoured_are_refused() {
    for (fen, fix) in [
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "write Kq there"),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq -", "write kq there"),
    ] {
        let refusal = parse_fen(fen).unwrap_err().to_string();
        assert!(refusal.contains("castling") && refusal.contains(fix), "{refusal}");
    }
}

#[test]
fn a_piece_that_is_done_without_is_mentioned_when_it_moves_or_matters() {
    // With all eight pawns and the other knight on the board, nothing can stand in.
    let mut table = Table::at("4k3/p7/8/8/8/8/PPPPPPPP/1N2K1N1 w");
    table.by_hand("-g1 off 20");
    assert!(table.say("play on").starts_with("We play on without it."));
    assert_eq!(table.say("a3"), "White pawn a2 to a3.");
    table.say("a6");
    assert_eq!(table.say("Nf3"), "White knight g1 to f3. The white knight on f3 is not on the table.");
    table.play("Ke7 Ne5");
    for line in ["Kd7", "what is on e5", "where are the white knights"] {
        assert!(table.say(line).ends_with("The white knight on e5 is not on the table."), "{line}");
    }
    table.play("Ke6 a4");
    assert_eq!(table.say("Kxe5"), "Black king e6 takes knight on e5. What it takes was not on the table.");
    assert_eq!(table.play("Kd1 Kd4"), "Black king e5 to d4.");
}

#[test]
fn a_position_from_chess960_is_read_with_its_castling_in_x_fen() {
    for (fen, castling, after) in [
        ("1r2k1r1/pppppppp/8/8/4P3/8/PPPP1PPP/1R2K1R1 w KQkq - 0 9", "O-O-O", "2KR2R1"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ -", "O-O", "R4RK1"),
        ("rk5r/8/8/8/8/8/8/RK3R2 w Qkq -", "O-O-O", "2KR1R2"),
    ] {
        let mut table = Table::at(fen);
        table.play(castling);
        assert!(table.session.view().fen.contains(&format!("/{after} b")), "{}", table.session.view().fen);
    }
}
