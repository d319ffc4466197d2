//! A stop holds until motion is asked for again.

use std::path::Path;

use cyberchess_dbus::board::Outcome;

use crate::rig::Rig;

async fn homed(state: &Path) -> Rig {
    let mut rig = Rig::start("", Some(state)).await;
    assert_eq!(rig.finish(1).await.0, Outcome::Done);
    rig
}

async fn moves_by_itself(rig: &mut Rig) -> bool {
    let (x, y, _) = rig.sim.carriage().await.unwrap();
    rig.wait(30.0).await;
    rig.sim.carriage().await.unwrap() != (x, y, 0.0)
}

async fn homes_after_restart(rig: Rig, state: &Path) -> bool {
    drop(rig);
    let mut rig = Rig::start("", Some(state)).await;
    rig.wait(30.0).await;
    rig.board.state().await.unwrap() == "idle"
}

#[tokio::test]
async fn a_stopped_carry_waits_through_restarts_for_recover() {
    let state = tempfile::tempdir().unwrap();
    let mut rig = homed(state.path()).await;
    let job = rig.drag_for("e2", "e6", 0.6).await;
    rig.board.stop().await.unwrap();
    assert!(state.path().join("stopped").exists(), "it is stored before Stop returns");
    rig.finish(job).await;
    for _ in 0..2 {
        drop(rig);
        rig = Rig::start("", Some(state.path())).await;
        assert!(!moves_by_itself(&mut rig).await);
    }

    let recovery = rig.board.recover().await.unwrap();
    assert_eq!(rig.finish(recovery).await.0, Outcome::Done);
    assert_eq!(rig.on("e6").await, Some("P".into()));
    assert!(homes_after_restart(rig, state.path()).await);
}

#[tokio::test]
async fn neither_sleep_nor_a_refused_job_ends_a_stop() {
    let state = tempfile::tempdir().unwrap();
    let mut rig = homed(state.path()).await;
    rig.board.stop().await.unwrap();
    rig.board.carry("e4", "e5").await.unwrap_err();
    let sleep = rig.board.sleep().await.unwrap();
    rig.finish(sleep).await;
    assert!(!homes_after_restart(rig, state.path()).await);
}

#[tokio::test]
async fn park_ends_a_stop() {
    let state = tempfile::tempdir().unwrap();
    let mut rig = homed(state.path()).await;
    rig.board.stop().await.unwrap();
    rig.board.park("e2").await.unwrap();
    assert!(moves_by_itself(&mut rig).await);
    assert!(homes_after_restart(rig, state.path()).await);
}

#[tokio::test]
async fn giving_the_board_back_is_no_stop() {
    let state = tempfile::tempdir().unwrap();
    let mut rig = homed(state.path()).await;
    rig.tools.claim().await.unwrap();
    let jog = rig.tools.jog(300.0, 0.0).await.unwrap();
    rig.tools.release().await.unwrap();
    assert_eq!(rig.finish(jog).await.0, Outcome::Stopped);
    assert!(homes_after_restart(rig, state.path()).await);
}

#[tokio::test]
async fn a_stop_that_cannot_be_stored_still_stops() {
    let state = tempfile::tempdir().unwrap();
    let mut rig = homed(state.path()).await;
    let job = rig.drag_for("e2", "e6", 0.6).await;
    std::fs::remove_dir_all(state.path()).unwrap();
    rig.board.stop().await.unwrap();
    assert!(!moves_by_itself(&mut rig).await);
    assert_eq!(rig.finish(job).await.0, Outcome::Stopped);
}

#[tokio::test]
async fn a_second_stop_ends_a_job_that_came_while_the_magnet_was_sinking() {
    let mut rig = Rig::homed("").await;
    rig.drag_for("e2", "e6", 0.6).await;
    rig.board.stop().await.unwrap();
    let recovery = rig.board.recover().await.unwrap();
    rig.board.stop().await.unwrap();
    assert!(!moves_by_itself(&mut rig).await);
    assert_eq!(rig.finish(recovery).await.0, Outcome::Stopped);
}
