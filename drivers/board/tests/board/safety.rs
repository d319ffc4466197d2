use cyberchess_dbus::Error;
use cyberchess_dbus::board::Outcome;

use crate::rig::Rig;

#[tokio::test]
async fn stop_halts_at_once_and_recover_finishes_the_carry() {
    for seconds in [0.0, 0.05, 0.3, 0.41, 0.6, 1.0, 1.3] {
        let mut rig = Rig::homed("").await;
        let job = rig.drag_for("e2", "e6", seconds).await;
        let queued = rig.board.carry("a2", "a3").await.unwrap();
        rig.board.stop().await.unwrap();
        let (x, y, _) = rig.sim.carriage().await.unwrap();
        assert_eq!((rig.finish(job).await.0, rig.finish(queued).await.0), (Outcome::Stopped, Outcome::Cancelled));
        assert_eq!(rig.sim.carriage().await.unwrap(), (x, y, 0.0));

        let recovery = rig.board.recover().await.unwrap();
        assert_eq!(rig.finish(recovery).await.0, Outcome::Done, "after {seconds} s");
        let expected = if seconds < 0.1 { "e2" } else { "e6" };
        assert_eq!(
            (rig.on(expected).await, rig.sim.collisions().await.unwrap()),
            (Some("P".into()), 0),
            "after {seconds} s"
        );
        assert_eq!(rig.board.occupied().await.unwrap().len(), 32);
    }
}

#[tokio::test]
async fn nothing_is_carried_until_it_has_homed_or_past_a_stranded_piece() {
    let mut rig = Rig::start("", None).await;
    rig.board.stop().await.unwrap();
    assert_eq!(rig.finish(1).await.0, Outcome::Stopped);
    assert!(matches!(rig.board.carry("e2", "e4").await, Err(Error::NotHomed(_))));

    let home = rig.board.home().await.unwrap();
    rig.finish(home).await;
    let job = rig.drag_for("e2", "e6", 0.6).await;
    rig.board.stop().await.unwrap();
    rig.finish(job).await;
    rig.board.home().await.unwrap();
    assert!(matches!(rig.board.carry("d2", "d4").await, Err(Error::Stranded(_))));
}

#[tokio::test]
async fn a_driver_fault_releases_the_magnet() {
    let mut rig = Rig::homed("").await;
    let job = rig.drag_for("e2", "e6", 0.6).await;
    rig.sim.set_driver_fault(true).await.unwrap();
    let (outcome, reason) = rig.finish(job).await;
    assert!(outcome == Outcome::Fault && reason.contains("motor driver"), "{reason}");
    assert_eq!((rig.sim.carriage().await.unwrap().2, rig.board.state().await.unwrap()), (0.0, "unhomed".into()));
}

#[tokio::test]
async fn the_search_for_an_end_stop_is_bounded() {
    let mut rig = Rig::start("simulator.origin_mm = [500, 500]\nsimulator.seed = 3", None).await;
    let (outcome, reason) = rig.finish(1).await;
    assert!(outcome == Outcome::Fault && reason.starts_with("the x end stop was not found within 802 mm"), "{reason}");
}

#[tokio::test]
async fn a_silent_chip_is_named_and_the_board_comes_back_with_it() {
    let mut rig = Rig::homed("").await;
    rig.sim.set_power(false).await.unwrap();
    rig.wait(1.0).await;
    let refusal = rig.board.home().await.unwrap_err();
    assert!(matches!(&refusal, Error::Unavailable(reason) if reason.contains("MCP23S17")), "{refusal}");
    assert_eq!(rig.board.state().await.unwrap(), "fault");
    rig.sim.set_power(true).await.unwrap();
    rig.wait(1.0).await;
    rig.board.recover().await.unwrap();
    assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
}

#[tokio::test]
async fn pieces_are_centred_after_lost_steps_unless_a_hand_comes() {
    for (with_hand, centred) in [(false, 2), (true, 1)] {
        let mut rig = Rig::homed("gantry.check_after_carries = 2").await;
        rig.sim.lose_steps(1, 100, 5.0).await.unwrap();
        assert_eq!([rig.carry("e2", "e4").await, rig.carry("d7", "d5").await], [Outcome::Done; 2]);
        rig.board.park("g1").await.unwrap();
        while rig.board.state().await.unwrap() != "mending" {
            rig.wait(0.05).await;
        }
        if with_hand {
            rig.sim.lift("h8").await.unwrap();
        }
        rig.wait(20.0).await;
        assert_eq!([rig.on("e4").await, rig.on("d5").await].iter().flatten().count(), centred);
    }
}

#[tokio::test]
async fn a_magnet_that_cannot_be_released_has_the_motors_off_until_it_can() {
    for kind in ["servo", "electromagnet"] {
        let mut rig = Rig::homed(&format!("magnet.kind = '{kind}'")).await;
        let job = rig.drag_for("e2", "e6", 0.3).await;
        rig.sim.set_bus_error("magnet", true).await.unwrap();
        assert_eq!(rig.finish(job).await.0, Outcome::Fault);
        // Virtual time passes only while the hardware's loop takes its turns.
        rig.wait(60.0).await;
        assert_eq!((rig.sim.motors_on().await.unwrap(), rig.board.state().await.unwrap()), (false, "fault".into()));
        assert!(rig.board.home().await.unwrap_err().to_string().contains("cannot release the magnet"));

        rig.sim.set_bus_error("magnet", false).await.unwrap();
        rig.wait(1.0).await;
        assert_eq!((rig.sim.carriage().await.unwrap().2, rig.board.state().await.unwrap()), (0.0, "unhomed".into()));
        rig.board.recover().await.unwrap();
        assert_eq!((rig.carry("d2", "d4").await, rig.on("e6").await), (Outcome::Done, Some("P".into())));
    }
}

#[tokio::test]
async fn a_pulse_past_the_limit_has_the_carriage_home_and_go_on() {
    for (milliseconds, homes) in [(9, false), (50, true)] {
        let mut rig = Rig::homed("").await;
        let job = rig.drag_for("g1", "f3", 0.4).await;
        rig.sim.delay_pulse(milliseconds).await.unwrap();
        let mut least_x = f64::MAX;
        for _ in 0..100 {
            rig.wait(0.1).await;
            least_x = least_x.min(rig.sim.carriage().await.unwrap().0);
        }
        assert_eq!((rig.finish(job).await.0, least_x < 5.0), (Outcome::Done, homes));
        assert_eq!((rig.on("f3").await, rig.sim.collisions().await.unwrap()), (Some("N".into()), 0));
    }
}

#[tokio::test]
async fn pulses_that_keep_coming_late_fail_the_job() {
    let mut rig = Rig::homed("").await;
    let job = rig.drag_for("e2", "e6", 0.3).await;
    for _ in 0..200 {
        rig.sim.delay_pulse(20).await.unwrap();
        rig.wait(0.1).await;
    }
    assert!(rig.finish(job).await.1.contains("steps.late_limit_ms"));
    assert_eq!(rig.sim.carriage().await.unwrap().2, 0.0);
}

#[tokio::test]
async fn an_expander_that_resets_is_set_up_again() {
    for build in ["", "reeds = { chip = 'mcp23017', addresses = [32, 33, 34, 35, 36, 37, 38] }"] {
        for chip in 0..2 {
            let mut rig = Rig::homed(build).await;
            rig.wait(1.0).await;
            let (before, events) = (rig.board.occupied().await.unwrap(), rig.events.len());
            rig.sim.reset_expander(chip).await.unwrap();
            rig.wait(1.0).await;
            assert_eq!((rig.board.occupied().await.unwrap(), rig.events.len()), (before, events), "{build} {chip}");
            assert_eq!(rig.carry("f2", "f4").await, Outcome::Done);
        }
    }
}

#[tokio::test]
async fn a_bus_error_stops_a_carry_only_if_that_bus_is_needed() {
    for (link, outcome) in
        [("motors", Outcome::Fault), ("reeds", Outcome::Fault), ("leds", Outcome::Done), ("i2c", Outcome::Done)]
    {
        let mut rig = Rig::homed("").await;
        let job = rig.drag_for("e2", "e6", 0.3).await;
        rig.sim.set_bus_error(link, true).await.unwrap();
        assert_eq!((rig.finish(job).await.0, rig.sim.carriage().await.unwrap().2), (outcome, 0.0), "{link}");
    }
}
