//! No line that was kept is lost or changed.

use cyberchess_game::catalogue::Search;
use cyberchess_game::rules;
use cyberchess_game::saved::{Credit, SavedGame};
use cyberchess_library::Library;
use shakmaty::Position;

use crate::support::{between, ended, keep, line, movetexts, numbers};

#[test]
fn a_mate_that_is_taken_back_stays_as_a_game_of_its_own() {
    let library = Library::in_memory();
    keep(&library, [ended(line(7, "f3 e5 g4 Qh4"), "0-1"), line(7, "f3 e5 g4")]);
    assert_eq!((library.tip(1).unwrap().moves.len(), library.main_line(1).unwrap().moves.len()), (3, 4));
    keep(&library, [ended(line(7, "f3 e5 g4 d5 e3"), "1-0")]);
    let games = ["1. f3 e5 2. g4 d5 (2... Qh4#) 3. e3 1-0", "1. f3 e5 2. g4 Qh4# 0-1"];
    assert_eq!(movetexts(&library.pgn(1).unwrap()), games);
}

#[test]
fn moves_beyond_the_end_of_the_main_line_are_exported() {
    let library = Library::in_memory();
    keep(&library, [line(1, "e4 e5 Nf3"), line(1, "e4 c5"), ended(line(1, "e4"), "1-0")]);
    assert_eq!(movetexts(&library.pgn(1).unwrap()), ["1. e4 (1. e4 e5 (1... c5) 2. Nf3) 1-0"]);
    keep(&library, [line(2, "d4"), line(2, "c4"), ended(line(2, ""), "0-1")]);
    assert_eq!(movetexts(&library.pgn(2).unwrap()), ["0-1", "1. c4 (1. d4) *"]);
}

#[test]
fn a_game_of_one_line_exports_as_that_line_does() {
    let library = Library::in_memory();
    let timed = SavedGame { times_ms: vec![Some(61_000), Some(59_500)], ..between("Sam", "Kim", line(1, "e4 e5")) };
    keep(&library, [timed.clone()]);
    assert_eq!(library.pgn(1).unwrap(), timed.pgn("").unwrap());
}

#[test]
fn a_move_that_is_made_again_changes_neither_the_credit_nor_the_time_of_the_old_line() {
    let library = Library::in_memory();
    let at = |time, line| SavedGame { times_ms: vec![Some(time)], ..line };
    let first = at(5, ended(between("Sam", "Kim", line(1, "e4")), "1-0"));
    keep(
        &library,
        [first, line(1, ""), at(6, between("Bo", "Kim", line(1, "e4"))), at(7, between("Sam", "Bo", line(1, "e4")))],
    );
    let old = &library.lines(1).unwrap()[0];
    assert_eq!((&old.by[..], &old.times_ms[..]), (&[Credit::Player("Sam".into())][..], &[Some(5)][..]));
    assert_eq!(old.titles().black.unwrap(), "Kim");
    assert_eq!(library.tip(1).unwrap().times_ms, [Some(7)]);
}

#[test]
fn numbers_come_with_the_first_move_or_result_and_are_never_used_again() {
    let library = Library::in_memory();
    keep(&library, [line(1, ""), ended(line(2, ""), "*"), ended(line(3, ""), "1-0"), line(1, "e4")]);
    library.delete_game(2).unwrap();
    keep(&library, [line(4, "d4")]);
    assert_eq!(numbers(&library, &Search::default()), [3, 1]);
    assert_eq!(library.tip(2).unwrap_err().to_string(), "there is no such game");
}

#[test]
fn every_line_of_a_wandering_game_can_be_fetched_and_keeping_it_again_adds_nothing() {
    for seed in 0..20 {
        let (library, mut random) = (Library::in_memory(), fastrand::Rng::with_seed(seed));
        let (mut now, mut all) = (line(1, "e4"), Vec::new());
        for _ in 0..60 {
            all.push(now.clone());
            let legal = now.game().unwrap().position().legal_moves();
            match random.u8(..8) {
                _ if now.ending.take().is_some() => drop(now.moves.pop()),
                0 => now = ended(now, ["1-0", "0-1", "*"][random.usize(..3)]),
                1 => now.moves.truncate(random.usize(..=now.moves.len())),
                _ => now.moves.push(rules::uci(legal[random.usize(..legal.len().min(3))])),
            }
        }
        keep(&library, all.clone());
        let (lines, pgn) = (library.lines(1).unwrap(), library.pgn(1).unwrap());
        for kept in &all {
            let holds = |line: &SavedGame| match kept.ending {
                Some(_) => (&line.moves, &line.ending) == (&kept.moves, &kept.ending),
                None => line.moves.starts_with(&kept.moves),
            };
            assert!(lines.iter().any(holds), "seed {seed}");
        }
        assert!(!movetexts(&pgn).is_empty());
        keep(&library, all);
        assert_eq!((library.lines(1).unwrap(), library.pgn(1).unwrap()), (lines, pgn));
    }
}
