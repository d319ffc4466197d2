use cyberchess_dbus::Error;
use cyberchess_dbus::board::{Cause, Event, Outcome};

use crate::rig::Rig;

#[tokio::test]
async fn it_homes_from_anywhere_without_disturbing_a_piece() {
    for seed in 0..25 {
        let mut rig = Rig::start(&format!("simulator.seed = {seed}"), None).await;
        let before = rig.sim.pieces().await.unwrap();
        assert_eq!(rig.finish(1).await.0, Outcome::Done);
        let believed = rig.board.carriage().await.unwrap();
        let real = rig.sim.carriage().await.unwrap();
        assert!((believed.0 - real.0).hypot(believed.1 - real.1) < 0.1, "seed {seed}");
        assert_eq!((rig.sim.pieces().await.unwrap(), rig.sim.collisions().await.unwrap()), (before, 0));
    }
}

#[tokio::test]
async fn a_knight_gets_out_between_its_pawns_on_every_kind_of_build() {
    for build in [
        "",
        "gantry = { kinematics = 'corexy', reverse_x = true }",
        "gantry = { steps_per_mm = 53.469, reverse_y = true, origin_mm = [12.0, -3.0] }",
        "table = { pitch_mm = 50, clearance_mm = 22, margin_mm = 2 }",
        "magnet = { lowered_us = 2100, raised_us = 900, swing_s = 0.6 }",
        "reeds.lowered_mask_cells = 1",
    ] {
        let mut rig = Rig::homed(build).await;
        assert_eq!(rig.carry("b1", "c3").await, Outcome::Done, "{build}");
        assert_eq!(rig.carry("e8", "11,0").await, Outcome::Done, "{build}");
        assert_eq!((rig.on("c3").await, rig.on("11,0").await), (Some("N".into()), Some("k".into())), "{build}");
        assert_eq!(rig.sim.collisions().await.unwrap(), 0, "{build}");
    }
}

#[tokio::test]
async fn carries_are_judged_by_the_table_that_the_queue_will_leave() {
    let mut rig = Rig::homed("").await;
    assert!(matches!(rig.board.carry("e4", "e5").await, Err(Error::NoPiece(_))));
    assert!(matches!(rig.board.carry("d1", "e2").await, Err(Error::CellTaken(_))));
    assert!(matches!(rig.board.carry("e2", "e9").await, Err(Error::InvalidArgument(_))));
    rig.board.carry("e2", "e4").await.unwrap();
    let second = rig.board.carry("d1", "e2").await.unwrap();
    let withdrawn = rig.board.carry("e4", "e5").await.unwrap();
    rig.board.cancel(withdrawn).await.unwrap();
    assert_eq!((rig.finish(withdrawn).await.0, rig.finish(second).await.0), (Outcome::Cancelled, Outcome::Done));
    assert_eq!((rig.on("e2").await, rig.on("e4").await), (Some("Q".into()), Some("P".into())));
}

#[tokio::test]
async fn a_hand_is_reported_once_and_the_magnet_never() {
    let mut rig = Rig::homed("").await;
    rig.events.clear();
    rig.carry("a2", "h5").await;
    rig.sim.lift("g8").await.unwrap();
    rig.wait(1.0).await;
    let changes = rig.events.iter().filter_map(|event| match event {
        Event::OccupancyChanged { occupied, cause } => Some((occupied.len(), *cause)),
        _ => None,
    });
    assert_eq!(changes.collect::<Vec<_>>(), [(32, Cause::Gantry), (31, Cause::Hand)]);
    assert!(!rig.board.occupied().await.unwrap().contains(&"g8".into()));
}
