//! No collision, and the right piece on every square, by the simulator's own account.

use cyberchess_game::rules::fen;

use crate::simulated::{Simulated, random_game, trials};
use crate::support::{START, cess};

#[tokio::test]
async fn random_games() {
    let (mut table, mut random) = (Simulated::ready().await, fastrand::Rng::with_seed(1));
    for ply in 0..trials(5_000) {
        table.call_move(&mut random).await;
        // Sometimes the carriage has parked, sometimes it is on its way there.
        table.rest().await;
        table.wait(random.f64() * 2.0).await;
        assert!(table.agrees().await, "ply {ply}");
    }
    assert_eq!(table.sim.collisions().await.unwrap(), 0);
}

#[tokio::test]
async fn random_pairs_of_positions() {
    let mut table = Simulated::ready().await;
    for seed in 0..trials(200) {
        let position = fen(&random_game(seed, (seed * 37 % 150) as usize).1);
        table.game.set_up(&position).await.unwrap();
        table.rest().await;
        assert!(table.game.fen().await.unwrap() == position && table.agrees().await, "{position}");
    }
    assert_eq!(table.sim.collisions().await.unwrap(), 0);
}

#[tokio::test]
async fn the_carriage_waits_among_the_movers_pieces_and_the_reeds_do_not_notice() {
    let mut table = Simulated::ready().await;
    table.game.play("a3").await.unwrap();
    table.rest().await;
    table.signals.clear();
    table.wait(5.0).await;
    let (_, y, magnet) = table.sim.carriage().await.unwrap();
    assert!(y > 6.0 * 63.5 && magnet == 0.0 && table.signals.is_empty(), "{y}");
}

#[test]
fn a_plan_is_told_or_drawn() {
    let told = cess(&["plan", START, "Nc3"], "").output;
    assert!(told.starts_with("white knight from b1 to c3: ") && told.lines().count() == 1, "{told}");
    let drawing = cess(&["plan", START, "Nc3", "--svg"], "").output;
    assert!(drawing.starts_with("<svg") && drawing.contains("<polyline"), "{drawing}");
    assert!(cess(&["plan", START, "Nc4"], "").errors.starts_with("cess: that move is illegal."));
}
