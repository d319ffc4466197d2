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

#[tokio::test]
async fn a_long_set_up_is_announced_and_the_first_move_does_not_wait_for_its_end() {
    let mut table = Simulated::ready().await;
    table.game.set_up("8/5k2/8/3p4/3P4/8/2K5/8 w - - 0 1").await.unwrap();
    table.rest().await;
    table.signals.clear();
    table.game.new_game().await.unwrap();
    table.wait(2.0).await;
    assert!(table.said().contains("Setting up takes about 1 minute"), "{}", table.said());
    table.game.play("Nf3").await.unwrap();
    table.wait(12.0).await;
    let pieces = table.game.pieces().await.unwrap();
    assert_eq!(pieces.get("f3").map(String::as_str), Some("N"));
    assert!(pieces.keys().filter(|cell| cell.contains(',')).count() > 20, "{pieces:?}");
    table.game.play("d5").await.unwrap();
    table.rest().await;
    assert!(table.agrees().await && table.sim.collisions().await.unwrap() == 0);
    assert_eq!(table.said().matches("Setting up").count(), 1);
}

#[tokio::test]
async fn the_time_of_a_set_up_does_not_take_the_place_of_the_words_to_repeat() {
    let mut table = Simulated::ready().await;
    table.game.play("e4").await.unwrap();
    table.wait(0.5).await;
    table.game.set_up("8/5k2/8/3p4/3P4/8/2K5/8 w - - 0 1").await.unwrap();
    table.rest().await;
    assert!(table.say("repeat").await.contains("White to move. Setting up takes about"), "{}", table.said());
}
