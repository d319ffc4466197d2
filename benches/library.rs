//! How long the library takes to store a move and to search, when it is empty and when it has 100,000 games.
//!
//! The games are seeded random ones of 80 plies, imported as PGN. A move counts its line and the board's document.

mod spread;

use std::time::{Duration, Instant};

use cyberchess_game::catalogue::{Fortune, Party, Search, Unfiled};
use cyberchess_game::rules::Game;
use cyberchess_game::saved::{GameId, SavedGame};
use cyberchess_library::{BOARD, Library};
use itertools::Itertools;
use shakmaty::{Color, Position};
use spread::report;

const GAMES: usize = 100_000;
const PLIES: usize = 80;

fn random_game(seed: u64) -> Game {
    let (mut game, mut random) = (Game::default(), fastrand::Rng::with_seed(seed));
    while game.played().len() < PLIES
        && let Some(chosen) = random.choice(game.position().legal_moves())
    {
        game.play(chosen, None);
    }
    game
}

/// Sam has a side in nine games of ten, against one of 5,000 others.
fn collection() -> impl Iterator<Item = String> {
    let moves = (0..500).map(|seed| random_game(seed).played().iter().map(|played| played.san).join(" ")).collect_vec();
    let mut random = fastrand::Rng::with_seed(0);
    (0..GAMES).map(move |round| {
        let mut names = [(); 2].map(|()| format!("Player{}, Anna", random.u32(..5_000)));
        if round % 10 > 0 {
            names[round % 2] = "Sam".into();
        }
        let date = format!("{}.{:02}.{:02}", random.u32(1990..2027), random.u32(1..13), random.u32(1..29));
        let ([white, black], result) = (names, ["1-0", "0-1", "1/2-1/2"][random.usize(..3)]);
        let tags = format!("[Round \"{round}\"][Date \"{date}\"][White \"{white}\"][Black \"{black}\"]");
        format!("{tags}\n{} {result}\n", moves[round % moves.len()])
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The libraries take turns, so that the disk is alike for both.
fn store_moves(libraries: [&Library; 2]) -> [Vec<Duration>; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for id in 1..=5 {
        let whole = SavedGame { id: Some(GameId(id)), ..SavedGame::of(&random_game(id), None, Default::default()) };
        for plies in 1..=whole.moves.len() {
            let game = SavedGame { moves: whole.moves[..plies].to_vec(), ..whole.clone() };
            let (json, lines) = (serde_json::to_string(&game).unwrap(), [Unfiled { game, wants_slot: false }]);
            for (library, times) in libraries.iter().zip(&mut times) {
                times.push(timed(|| (library.keep(&lines).unwrap(), library.store(&[(BOARD, &json)]).unwrap())));
            }
        }
    }
    times
}

fn main() {
    let folders = [(); 2].map(|()| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let [empty, full] = folders.each_ref().map(|folder| Library::open(folder.path()).unwrap().0);
    let import = timed(|| {
        let added: u32 =
            collection().chunks(500).into_iter().map(|mut part| full.import(&part.join("")).unwrap().added).sum();
        assert_eq!(added as usize, GAMES);
    });
    let bytes = folders[1].path().join("games.db").metadata().unwrap().len();
    println!("{GAMES} games imported in {import:.0?}, to {} MB", bytes >> 20);

    let [with_none, with_all] = store_moves([&empty, &full]);
    report("moves stored in an empty library", with_none);
    report("moves stored in a full library", with_all);

    let (named, all) = (|name: &str| Some(Party::Named(name.into())), Search::default);
    let sam = || Search { player: named("Sam"), ..all() };
    for (name, search) in [
        ("all games", all()),
        ("a number", Search { number: Some(50_000), ..all() }),
        ("a rare player", Search { player: named("player7"), ..all() }),
        ("a player of most games", sam()),
        ("two players", Search { opponent: named("player7"), ..sam() }),
        ("the engine", Search { opponent: Some(Party::Engine), ..all() }),
        ("losses as Black", Search { side: Some(Color::Black), fortune: Some(Fortune::Lost), ..sam() }),
        ("one day", Search { since: Some("2020.02.02".into()), until: Some("2020.02.02".into()), ..all() }),
        (
            "a player of most games, in all years, but for one game",
            Search {
                since: Some("1990.01.01".into()),
                until: Some("2030.01.01".into()),
                except: Some(GameId(1)),
                ..sam()
            },
        ),
    ] {
        let once = || timed(|| Library::read(folders[1].path()).unwrap().find(&search, 10).unwrap());
        report(&format!("searches for {name}"), std::iter::repeat_with(once).take(20).collect());
    }
}
