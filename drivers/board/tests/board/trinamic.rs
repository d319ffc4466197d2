//! Motor drivers that are set up over their UART.

use cyberchess_dbus::board::Outcome;

use crate::controller::{PICO, PRINTER};
use crate::rig::Rig;

async fn homing_fault(description: &str) -> String {
    let (outcome, reason) = Rig::start(description, None).await.finish(1).await;
    assert_eq!(outcome, Outcome::Fault);
    reason
}

#[tokio::test]
async fn current_microsteps_and_mode_reach_each_driver() {
    let own_wires = PRINTER
        .replace("driver_uart = \"PC11\"\ndriver_tx = \"PC10\"", "driver_uart = ['PC11', 'PC10']")
        .replace("addresses = [0, 2]", "addresses = 0")
        .replace("tmc2209", "tmc2208")
        .replace("microsteps = 16", "microsteps = [4, 64]")
        .replacen("current_a = 0.58", "current_a = [0.3, 1.4]\nquiet = false", 1);
    for (description, expected) in [(PRINTER, [(16, 0.58, true); 2]), (&own_wires, [(4, 0.3, false), (64, 1.4, false)])]
    {
        let mut rig = Rig::homed(description).await;
        for (found, wanted) in rig.sim.drivers().await.unwrap().into_iter().zip(expected) {
            assert!(
                (found.0, found.2) == (wanted.0, wanted.2) && (found.1 / wanted.1 - 1.0_f64).abs() < 0.05,
                "{found:?}"
            );
        }
        assert_eq!(rig.carry("g1", "f3").await, Outcome::Done);
        assert_eq!(rig.on("f3").await.as_deref(), Some("N"));
    }
}

#[tokio::test]
async fn drivers_that_are_not_set_up_or_do_not_answer_move_no_piece() {
    let mut rig = Rig::start(&PRINTER.replacen("\"tmc2209\"", "\"plain\"", 1), None).await;
    assert!(rig.finish(1).await.0 == Outcome::Fault || rig.carry("e2", "e4").await != Outcome::Done);
    assert!(
        homing_fault(&PRINTER.replacen("[0, 2]", "[0, 1]", 1))
            .await
            .starts_with("the y motor's driver does not answer")
    );
    assert!(
        homing_fault(&PRINTER.replacen("PC10", "PC12", 1)).await.starts_with("the x motor's driver does not answer")
    );
}

#[tokio::test]
async fn a_driver_that_switches_off_halts_the_carry_in_words_until_it_is_well() {
    for (motor, health, words) in [
        (0, "overheated", "the x motor's driver has overheated"),
        (1, "shorted", "the y motor's driver has found a short"),
    ] {
        let mut rig = Rig::homed(PRINTER).await;
        let job = rig.drag_for("e2", "e6", 0.8).await;
        rig.sim.set_driver_health(motor, health).await.unwrap();
        let (outcome, reason) = rig.finish(job).await;
        assert!(outcome == Outcome::Fault && reason.starts_with(words), "{reason}");
        let too_soon = rig.board.recover().await.unwrap();
        assert!(rig.finish(too_soon).await.1.starts_with(words) && !rig.sim.motors_on().await.unwrap());

        rig.sim.set_driver_health(motor, "well").await.unwrap();
        let recovery = rig.board.recover().await.unwrap();
        assert_eq!((rig.finish(recovery).await.0, rig.board.troubles().await.unwrap()), (Outcome::Done, Vec::new()));
        assert_eq!(rig.on("e6").await.as_deref(), Some("P"));
    }
}

#[tokio::test]
async fn heat_and_an_open_coil_are_warned_of() {
    let mut rig = Rig::homed(PRINTER).await;
    rig.sim.set_driver_health(0, "warm").await.unwrap();
    assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
    assert!(rig.board.troubles().await.unwrap().concat().starts_with("the x motor's driver is close to overheating"));

    rig.sim.set_driver_health(0, "open-coil").await.unwrap();
    let homing = rig.board.home().await.unwrap();
    assert!(rig.finish(homing).await.1.contains("the x motor's driver finds a coil open"));
}

#[tokio::test]
async fn after_a_dip_in_their_supply_nothing_moves_until_they_are_set_up_again() {
    let mut rig = Rig::homed(PRINTER).await;
    for is_on in [false, true] {
        rig.sim.set_power(is_on).await.unwrap();
    }
    rig.wait(1.0).await;
    let last_step = rig.sim.last_step().await.unwrap();
    let job = rig.board.carry("e2", "e4").await.unwrap();
    assert!(rig.finish(job).await.1.contains("has lost its supply") && rig.sim.last_step().await.unwrap() == last_step);
    let homing = rig.board.home().await.unwrap();
    assert_eq!((rig.finish(homing).await.0, rig.carry("e2", "e4").await), (Outcome::Done, Outcome::Done));
    assert_eq!(rig.on("e4").await.as_deref(), Some("P"));
}

#[tokio::test]
async fn a_build_without_end_stops_homes_by_stall() {
    let cartesian = PICO.replace("kinematics = \"corexy\"", "home_x = 'right'");
    for description in [PICO, &cartesian] {
        let mut rig = Rig::homed(description).await;
        let homing = rig.board.home().await.unwrap();
        assert_eq!((rig.finish(homing).await.0, rig.carry("b1", "c3").await), (Outcome::Done, Outcome::Done));
        assert!(rig.tools.drift().await.unwrap() < 0.5 && rig.sim.collisions().await.unwrap() == 0);
        assert_eq!(rig.on("c3").await.as_deref(), Some("N"));
    }
    for (old, new, advice) in [
        ("stall_threshold = 80", "stall_threshold = 10", "check the motor's supply, DIAG, drivers.stall_threshold"),
        ("stall_threshold = 80", "stall_threshold = 255", "tells of a stall too soon: lower drivers.stall_threshold"),
        ("homing_speed = 50.0", "homing_speed = 5.0", "was not found"),
    ] {
        let reason = homing_fault(&PICO.replacen(old, new, 1)).await;
        assert!(reason.contains(advice), "{reason}");
    }
}
