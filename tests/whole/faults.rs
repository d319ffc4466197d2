//! Dropped pieces, lost steps and hands in the way.

use cyberchess_table::Cell;

use crate::simulated::{Simulated, trials};

const STEPS_IN_10_MM: u32 = 267;
/// Lost steps may do their harm some carries later, so a fault counts as mended only after this many more plies.
const PLIES_AFTER: usize = 8;
const THINKING_SECONDS: f64 = 3.0;

#[tokio::test]
async fn faults_are_mended_unaided_or_announced() {
    let (mut table, mut mended, all) = (Simulated::ready().await, 0, trials(1_000));
    for seed in 0..all {
        let mut random = fastrand::Rng::with_seed(seed);
        let uci = table.call_move(&mut random).await;
        let [from, to] = [&uci[..2], &uci[2..4]].map(|name| name.parse::<Cell>().unwrap());
        let after_mm = random.f64() * from.distance(to) * 63.5;
        match random.bool() {
            true => table.sim.drop_piece(after_mm).await.unwrap(),
            false => table.sim.lose_steps(random.u32(0..2), random.u32(1..=STEPS_IN_10_MM), after_mm).await.unwrap(),
        }
        if plays_on(&mut table, &mut random, seed).await {
            mended += 1;
        } else {
            println!("seed {seed}: {}", table.game.last_said().await.unwrap());
            table = Simulated::ready().await;
        }
    }
    println!("{mended} of {all} faults were mended unaided");
    assert!(mended * 100 >= all * 95);
}

async fn plays_on(table: &mut Simulated, random: &mut fastrand::Rng, seed: u64) -> bool {
    for ply in 0..=PLIES_AFTER {
        if ply > 0 {
            table.call_move(random).await;
        }
        table.rest().await;
        table.wait(THINKING_SECONDS).await;
        if table.game.state().await.unwrap() == "halted" {
            return false;
        }
        assert!(table.agrees().await, "seed {seed}: the table and the game have parted in silence");
    }
    true
}

#[tokio::test]
async fn a_piece_that_cannot_be_found_is_asked_for() {
    let mut table = Simulated::ready().await;
    table.game.play("e4").await.unwrap();
    while table.sim.carriage().await.unwrap().2 < 1.0 {
        table.wait(0.05).await;
    }
    table.sim.lift("e2").await.unwrap();
    table.rest().await;
    let said = table.game.last_said().await.unwrap();
    assert!(said.contains("The white pawn is missing from e4."), "{said}");
    assert!(table.board.lights().await.unwrap().iter().any(|light| (&*light.0, &*light.1) == ("e4", "#ff0000")));
    table.sim.place("e4").await.unwrap();
    table.wait(3.0).await;
    assert!(table.agrees().await && table.game.state().await.unwrap() == "playing");
}

#[tokio::test]
async fn a_hand_stops_a_carry_which_is_finished_once_the_table_is_in_order() {
    let mut table = Simulated::ready().await;
    table.game.play("Nf3").await.unwrap();
    while table.sim.carriage().await.unwrap().2 < 1.0 {
        table.wait(0.05).await;
    }
    table.wait(0.2).await;
    table.sim.lift("a8").await.unwrap();
    table.wait(5.0).await;
    assert_eq!((table.sim.carriage().await.unwrap().2, &*table.game.state().await.unwrap()), (0.0, "halted"));
    assert!(!table.agrees().await);
    table.sim.place("a8").await.unwrap();
    table.wait(3.0).await;
    table.rest().await;
    assert!(table.agrees().await && table.sim.collisions().await.unwrap() == 0);
}

#[tokio::test]
async fn one_fix_it_is_enough_whenever_a_hand_has_moved_a_piece_during_a_carry() {
    for (tenths, patience) in (1..18).step_by(2).zip([5.0, 0.5, 2.0].into_iter().cycle()) {
        let mut table = Simulated::ready().await;
        table.game.play("Nc3").await.unwrap();
        table.wait(f64::from(tenths) / 10.0).await;
        table.sim.lift("h7").await.unwrap();
        table.wait(0.25).await;
        table.sim.place("h4").await.unwrap();
        table.wait(patience).await;
        let answer = table.game.say("fix it").await;
        table.rest().await;
        assert!(answer.is_ok() && table.agrees().await, "after {tenths} tenths and {patience} s: {}", table.said());
        assert_eq!((&*table.game.state().await.unwrap(), table.sim.collisions().await.unwrap()), ("playing", 0));
    }
}

#[tokio::test]
async fn fix_it_brings_back_a_piece_that_another_program_has_carried() {
    let mut table = Simulated::ready().await;
    table.board.carry("b8", "c6").await.unwrap();
    table.wait(6.0).await;
    assert!(!table.agrees().await);
    table.say("fix it").await;
    assert!(table.agrees().await, "{}", table.said());
}
