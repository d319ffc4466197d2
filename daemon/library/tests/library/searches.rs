//! Games are found by who played them, how they went and when.

use cyberchess_game::catalogue::{Fortune, Party, Score, Search};
use cyberchess_game::saved::{Credit, GameId, SavedGame};
use cyberchess_library::Library;
use shakmaty::Color;

use crate::support::{between, ended, keep, line, numbers};

fn named(name: &str) -> Option<Party> {
    Some(Party::Named(name.into()))
}

#[test]
fn each_part_of_a_search_narrows_it() {
    let library = Library::in_memory();
    let games = [("Zoë", "Kim", "1-0"), ("Kim", "Zoë", "1-0"), ("Zoë", "", "1/2-1/2"), ("Carlsen, Magnus", "", "*")];
    for (id, (white, black, result)) in (1..).zip(games) {
        let mut game = ended(between(white, black, line(id, "e4 e5")), result);
        game.heading.date = Some(format!("2026.01.0{id}"));
        game.heading.black = (id == 4).then(|| "Stockfish (level 3)".into());
        keep(&library, [game]);
    }
    let zoe = || Search { player: named("ZOË"), ..Search::default() };
    assert_eq!(library.find(&zoe(), 0).unwrap().score, Score { won: 1, lost: 1, drawn: 1, unfinished: 0 });
    for (search, found) in [
        (Search { opponent: named("kim"), ..zoe() }, &[2, 1][..]),
        (Search { opponent: Some(Party::Guest), ..zoe() }, &[3]),
        (Search { side: Some(Color::Black), fortune: Some(Fortune::Lost), ..zoe() }, &[2]),
        (Search { since: Some("2026.01.02".into()), until: Some("2026.01.02".into()), ..zoe() }, &[2]),
        (Search { except: Some(GameId(3)), ..zoe() }, &[2, 1]),
        (Search { number: Some(4), ..zoe() }, &[]),
        (Search { opponent: Some(Party::Engine), ..Search::default() }, &[4]),
        (Search { player: named("carlsen"), ..zoe() }, &[4]),
        (Search { player: named("Magnus Carlsen"), ..zoe() }, &[4]),
        (Search { player: named("Zo"), ..zoe() }, &[]),
    ] {
        assert_eq!(numbers(&library, &search), found, "{search:?}");
    }
    keep(&library, [between("Zoë", "Kim", line(1, "d4"))]);
    assert_eq!(numbers(&library, &zoe()), [1, 3, 2]);
}

#[test]
fn a_result_counts_for_whoever_sat_there_when_it_was_reached() {
    let library = Library::in_memory();
    let by = ["Sam", "Kim"].map(|name| Credit::Player(name.into())).to_vec();
    let won = SavedGame { by, ..ended(line(1, "e4 e5"), "1-0") };
    keep(&library, [between("Bo", "Kim", won.clone()), between("Kim", "Bo", won)]);
    let score = |name| library.find(&Search { player: named(name), ..Search::default() }, 0).unwrap().score;
    assert_eq!((score("Sam").unfinished, score("Bo").won, score("Kim").lost), (1, 1, 1));
    assert_eq!(library.lines(1).unwrap().len(), 1);
}
