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
        "magnet.lag_mm = 6",
        "table.piece_mm = 50.8\nmagnet.lag_mm = 4",
        "gantry = { scale = [1.03, 0.97], skew_degrees = 1, turn_degrees = -0.5, backlash_mm = 1 }\nmagnet.lag_mm = 3",
        "gantry = { kinematics = 'corexy', home_y = 'far', skew_degrees = -1, backlash_mm = [1, 0.5] }",
    ] {
        let mut rig = Rig::homed(build).await;
        assert_eq!(rig.carry("b1", "c3").await, Outcome::Done, "{build}");
        assert_eq!(rig.carry("e8", "11,0").await, Outcome::Done, "{build}");
        assert_eq!((rig.on("c3").await, rig.on("11,0").await), (Some("N".into()), Some("k".into())), "{build}");
        assert_eq!(rig.sim.collisions().await.unwrap(), 0, "{build}");
    }
}

#[tokio::test]
async fn wide_pieces_step_aside_for_a_carry_unless_their_kinds_show_that_it_fits() {
    let mut rig = Rig::homed("table = { piece_mm = 40, piece_by_kind_mm = { pawn = 27, knight = 34 } }").await;
    let carries = |rig: &mut Rig| rig.events.drain(..).filter(|event| matches!(event, Event::Carried { .. })).count();
    let standing = rig.sim.pieces().await.unwrap();
    assert!(matches!(
        rig.board.plan_route("b1", "c3", &rig.board.occupied().await.unwrap()).await,
        Err(Error::CellTaken(_))
    ));
    let letters = standing.iter().map(|(letter, cell, ..)| (cell.clone(), letter.clone())).collect();
    let job = rig.board.carry_among("g1", "f3", &letters).await.unwrap();
    assert_eq!((rig.finish(job).await.0, carries(&mut rig)), (Outcome::Done, 1));
    assert_eq!((rig.carry("b1", "c3").await, carries(&mut rig)), (Outcome::Done, 3));
    for (cell, letter) in [("c3", "N"), ("b2", "P"), ("c2", "P")] {
        assert_eq!(rig.on(cell).await.as_deref(), Some(letter));
    }
    assert_eq!(rig.sim.collisions().await.unwrap(), 0);
}

#[tokio::test]
async fn a_trailing_piece_that_is_dropped_or_stopped_still_ends_on_its_centre() {
    let mut rig = Rig::homed("magnet.lag_mm = 5").await;
    rig.sim.drop_piece(60.0).await.unwrap();
    assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
    // It has hardly left, so it is centred where it was.
    let job = rig.drag_for("d2", "a5", 0.15).await;
    rig.board.stop().await.unwrap();
    rig.finish(job).await;
    assert_eq!(rig.near("d2", 3.0).await, None);
    let recovery = rig.board.recover().await.unwrap();
    assert_eq!(rig.finish(recovery).await.0, Outcome::Done);
    assert!(rig.near("e4", 0.5).await.is_some() && rig.near("d2", 0.5).await.is_some());
    assert_eq!(rig.tools.mishaps().await.unwrap(), (2, 0, 1));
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
