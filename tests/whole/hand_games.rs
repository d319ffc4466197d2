//! Whole games by a careless hand, read through the simulated reeds with their bounce.

use cyberchess_game::pgn;
use cyberchess_game::rules::uci;
use fastrand::Rng;
use shakmaty::Move;

use crate::hand::Hand;
use crate::simulated::{Simulated, random_game, trials};

/// `GAMES=FILE.pgn` has it play those games in the place of random ones.
#[tokio::test]
async fn every_move_is_read_exactly() {
    let games: Vec<Vec<Move>> = match std::env::var_os("GAMES") {
        Some(file) => pgn::games(std::fs::File::open(file).unwrap()).map(|game| game.unwrap().moves).collect(),
        None => (0..trials(30)).map(|seed| random_game(seed, 160).0).collect(),
    };
    let mut hand = Hand { table: Simulated::ready().await, random: Rng::with_seed(1) };
    for (number, moves) in games.iter().enumerate() {
        for (ply, chosen) in moves.iter().enumerate() {
            hand.table.signals.clear();
            hand.make(*chosen).await.unwrap();
            let read = hand.table.signals.iter().filter_map(|signal| match signal {
                cyberchess_dbus::game::GameSignal::Moved { uci, .. } => Some(uci.clone()),
                _ => None,
            });
            let context = format!("game {number}, ply {ply}: {:?}", hand.table.signals);
            assert_eq!(read.collect::<Vec<_>>(), [uci(*chosen)], "{context}");
            assert!(hand.table.agrees().await, "{context}");
        }
        hand.table.game.new_game().await.unwrap();
        hand.table.rest().await;
        assert!(hand.table.agrees().await, "after game {number}");
    }
    println!("{} plies of {} games were read", games.iter().map(Vec::len).sum::<usize>(), games.len());
}
