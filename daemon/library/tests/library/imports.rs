//! PGN comes out as it went in.

use cyberchess_game::catalogue::{Party, Search};
use cyberchess_game::saved::SavedGame;
use cyberchess_library::{Imported, Library};

use crate::support::{ended, keep, line, movetexts, numbers};

const TAGS: &str = "[Event \"A \\\"B\\\"\"]\n[Site \"?\"]\n[Date \"1972.07.??\"]\n[Round \"6\"]\n\
    [White \"Fischer, Robert\"]\n[Black \"Müller\"]\n[Result \"*\"]\n[TimeControl \"300+2\"]\n[Own_tag \"x\"]\n\n";
const MOVES: &str = "{Before} 1. e4 $1 {[%clk 0:04:59.5] [%eval 0.3]} (1. d4 d5 (1... Nf6 {Indian}) 2. c4) \
    1... e5 {[%clk 0:04:00]} *";

#[test]
fn tags_comments_nags_clocks_and_variations_are_kept_also_when_the_game_is_played_on() {
    let library = Library::in_memory();
    library.import(&format!("{TAGS}{MOVES}")).unwrap();
    let pgn = library.pgn(1).unwrap();
    assert!(pgn.starts_with(TAGS), "{pgn}");
    assert_eq!(movetexts(&pgn), [MOVES]);
    assert_eq!(library.import(&pgn).unwrap().known, 1);
    assert_eq!(numbers(&library, &Search { player: Some(Party::Named("fischer".into())), ..Search::default() }), [1]);

    let mut tip = library.tip(1).unwrap();
    assert_eq!(tip.times_ms, [Some(299_500), Some(240_000)]);
    assert_eq!(tip.clock.as_ref().unwrap().face(shakmaty::Color::Black), "4:00");
    tip.moves[1] = "c7c5".into();
    keep(&library, [ended(tip, "1-0")]);
    let pgn = library.pgn(1).unwrap();
    assert!(pgn.starts_with(&TAGS.replace('*', "1-0")), "{pgn}");
    assert_eq!(
        movetexts(&pgn),
        [MOVES.replace("1... e5 {[%clk 0:04:00]} *", "1... c5 {[%clk 0:04:00]} (1... e5 {[%clk 0:04:00]}) 1-0")]
    );
}

#[test]
fn loose_writing_comes_out_as_standard_pgn() {
    let long = "word % [x] ".repeat(200);
    for (loose, standard) in [
        ("1.e2e4!? ; a } b\n1...e5 +- (1...c5 ; c\n) ½-½", "1. e4 $5 {a ) b} 1... e5 $18 (1...c5 {c}) 1/2-1/2"),
        ("1. e4 -- {pass} 2. d4 *", "1. e4 (1. e4 -- {pass} 2. d4) *"),
        (&format!("1. e4 {{{long}}} 1-0"), &format!("1. e4 {{{}}} 1-0", long.trim())),
    ] {
        let library = Library::in_memory();
        library.import(loose).unwrap();
        assert_eq!(movetexts(&library.pgn(1).unwrap()), [standard]);
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_is_taken_once() {
    let library = Library::in_memory();
    keep(&library, [line(1, "c4")]);
    let game = |round| format!("[Round \"{round}\"]\n1. {} 1-0\n", if round == 150 { "e5" } else { "e4" });
    let text: String = (1..=250).map(game).collect();
    let Imported { added, known, refused } = library.import(&text).unwrap();
    assert!((added, known, refused.len(), refused[0].0) == (249, 0, 1, 150) && refused[0].1.contains("1. e5"));
    assert_eq!(library.import(&text).unwrap(), Imported { added: 0, known: 249, refused });
    assert_eq!(numbers(&library, &Search::default())[..2], [1, 250]);
}

#[test]
fn another_boards_save_never_joins_a_game_with_its_id() {
    let library = Library::in_memory();
    keep(&library, [line(1, "e4")]);
    assert_eq!(library.import_save(line(1, "d4")).unwrap(), 1);
    assert_eq!([1, 2].map(|number| library.lines(number).unwrap().len()), [1, 1]);
    let short = SavedGame { start: line(1, "").start.replace(" 0 1", ""), ..line(1, "c4") };
    let id = library.load(library.import_save(short).unwrap()).unwrap().id;
    keep(&library, [SavedGame { id, ..line(1, "c4 c5") }]);
    assert_eq!(library.tip(3).unwrap().moves.len(), 2);
    assert!(library.import_save(SavedGame { moves: vec!["e2e5".into()], ..line(1, "") }).is_err());
}

#[test]
fn a_player_who_is_named_for_both_sides_has_the_result_of_the_one_that_they_ended_on() {
    let library = Library::in_memory();
    library.import("[White \"Sam:Kim\"]\n[Black \"Kim:Sam\"]\n\n1. e4 e5 0-1").unwrap();
    let score = |name: &str| {
        let search = Search { player: Some(Party::Named(name.into())), ..Search::default() };
        let score = library.find(&search, 0).unwrap().score;
        (score.won, score.lost)
    };
    assert_eq!([score("Sam"), score("Kim")], [(1, 0), (0, 1)]);
}

#[test]
fn a_first_position_is_exported_with_both_its_tags() {
    let library = Library::in_memory();
    library.import("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. Rh7 *").unwrap();
    assert!(library.pgn(1).unwrap().contains("[SetUp \"1\"]"));
}
