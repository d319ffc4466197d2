//! The back end for a microcontroller, against the simulator's model of its firmware.

use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::board::{Event, Outcome};

use crate::rig::Rig;

const REFERENCE: &str = include_str!("../../../../etc/boards/reference-controller.toml");
pub const NANO: &str = include_str!("../../../../etc/boards/nano-and-bin.toml");
const MEGA: &str = include_str!("../../../../etc/boards/mega-matrix.toml");
pub const PRINTER: &str = include_str!("../../../../etc/boards/printer-controller.toml");
pub const PICO: &str = include_str!("../../../../etc/boards/skr-pico.toml");
pub const HALL: &str = include_str!("../../../../etc/boards/analog-hall.toml");

pub fn simulating(description: &str, quirk: &str) -> String {
    description.replace("[simulator]\n", &format!("[simulator]\n{quirk}\n"))
}

fn losses(rig: &Rig) -> Vec<&str> {
    let reasons = rig.events.iter().filter_map(|event| match event {
        Event::ControllerChanged { connected: false, reason } => Some(reason.as_str()),
        _ => None,
    });
    reasons.collect()
}

/// An ATmega328P's counter wraps thirteen times in it.
#[tokio::test]
async fn an_hour_with_one_block_in_a_hundred_damaged_loses_no_step() {
    for description in [REFERENCE, NANO, HALL] {
        let mut rig = Rig::homed(&simulating(description, "damaged_blocks = 0.01")).await;
        let offset = async |rig: &Rig| {
            let ((x, y, _), truth) = (rig.board.carriage().await.unwrap(), rig.sim.carriage().await.unwrap());
            (truth.0 - x, truth.1 - y)
        };
        let (first, mut random) = (offset(&rig).await, fastrand::Rng::with_seed(1));
        while rig.advance(0.0).await < 3_600.0 {
            let occupied = rig.board.occupied().await.unwrap();
            let free = cyberchess_table::CellSet::SQUARES.names().into_iter().filter(|cell| !occupied.contains(cell));
            let to = random.choice(free.collect::<Vec<_>>()).unwrap();
            assert_eq!(rig.carry(random.choice(&occupied).unwrap(), &to).await, Outcome::Done, "{:?}", losses(&rig));
            let now = offset(&rig).await;
            assert!((now.0 - first.0).hypot(now.1 - first.1) < 1e-3, "{now:?} for {first:?}");
        }
        assert_eq!((losses(&rig), rig.sim.collisions().await.unwrap()), (Vec::new(), 0));
    }
}

#[tokio::test]
async fn a_stop_drops_the_queue_and_reads_the_position_back() {
    for (description, seconds) in [(REFERENCE, 0.3), (REFERENCE, 0.7), (MEGA, 0.5), (HALL, 0.6), (PRINTER, 1.0)] {
        let mut rig = Rig::homed(description).await;
        // At first a motion is sent further ahead, and the piece would not have left its square.
        rig.wait(30.0).await;
        let job = rig.drag_for("e2", "e6", seconds).await;
        let asked = rig.advance(0.0).await;
        rig.board.stop().await.unwrap();
        assert_eq!(rig.finish(job).await.0, Outcome::Stopped);
        let delay = rig.sim.last_step().await.unwrap() as f64 / 1e6 - asked;
        let ((x, y, _), truth) = (rig.board.carriage().await.unwrap(), rig.sim.carriage().await.unwrap());
        assert!(delay.abs() < 0.01 && (truth.0 - x).hypot(truth.1 - y) < 0.05 && truth.2 == 0.0, "{delay} {truth:?}");

        let recovery = rig.board.recover().await.unwrap();
        assert_eq!(rig.finish(recovery).await.0, Outcome::Done);
        let pieces = rig.sim.pieces().await.unwrap();
        let on = |cell: &str| pieces.iter().find(|piece| piece.1 == cell).map(|piece| (piece.2, piece.3)).unwrap();
        let (pawn, king, pitch) = (on("e6"), on("e8"), rig.board.pitch().await.unwrap());
        assert!((pawn.0 - king.0).hypot(pawn.1 + 2.0 * pitch - king.1) < 0.2, "after {seconds} s: {pawn:?}");
    }
}

#[tokio::test]
async fn without_its_cable_the_firmware_switches_the_magnet_and_the_motors_off() {
    let mut rig = Rig::homed(MEGA).await;
    let job = rig.drag_for("e2", "e6", 0.3).await;
    rig.sim.set_cable(false).await.unwrap();
    rig.wait(0.5).await;
    assert!(rig.sim.motors_on().await.unwrap(), "nobody can have told it");
    // The magnet takes a tenth of a second to let go.
    rig.wait(0.55).await;
    assert_eq!((rig.sim.carriage().await.unwrap().2, rig.sim.motors_on().await.unwrap()), (0.0, false));
    assert_eq!(rig.finish(job).await.0, Outcome::Fault);
    assert_eq!(rig.board.troubles().await.unwrap(), ["cannot reach the controller: its cable has come out"]);
    assert!(rig.board.home().await.is_err());

    rig.sim.set_cable(true).await.unwrap();
    rig.wait(60.0).await;
    assert_eq!((rig.board.state().await.unwrap().as_str(), losses(&rig).len()), ("idle", 1));
}

/// The Nano has no enable whose lapse could shut its firmware down.
#[tokio::test]
async fn without_its_cable_an_empty_carriage_stops_within_a_second() {
    for description in [NANO, REFERENCE] {
        let mut rig = Rig::homed(description).await;
        rig.tools.jog(700.0, -500.0).await.unwrap();
        rig.wait(0.5).await;
        rig.sim.set_cable(false).await.unwrap();
        let pulled = rig.advance(0.0).await;
        rig.wait(3.0).await;
        let ran_on = rig.sim.last_step().await.unwrap() as f64 / 1e6 - pulled;
        assert!((0.1..0.95).contains(&ran_on), "{ran_on}");
    }
}

#[tokio::test]
async fn a_controller_without_its_supply_is_absent_until_it_answers() {
    for description in [MEGA, PRINTER] {
        let mut rig = Rig::start(&simulating(description, "powered_after_s = 60"), None).await;
        rig.wait(30.0).await;
        assert!(rig.board.outage().await.unwrap().contains("it is absent"), "{:?}", rig.board.troubles().await);
        assert_eq!(rig.board.state().await.unwrap(), "fault");
        rig.wait(90.0).await;
        assert_eq!((rig.board.outage().await.unwrap().as_str(), rig.board.occupied().await.unwrap().len()), ("", 32));
        assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
    }
}

#[tokio::test]
async fn an_adapter_is_asked_to_hurry_and_one_that_will_not_gets_a_longer_lead() {
    for (description, adapter, scans) in [(NANO, "ftdi", 0.0..0.1), (NANO, "slow", 0.1..0.5), (HALL, "slow", 0.0..0.1)]
    {
        let mut rig = Rig::homed(&description.replace("\"ftdi\"", &format!("{adapter:?}"))).await;
        // At first a motion is sent far ahead in any case.
        rig.wait(30.0).await;
        for (from, to) in [("g1", "f3"), ("b8", "c6"), ("f1", "h6")] {
            assert_eq!(rig.carry(from, to).await, Outcome::Done, "{adapter}: {:?}", losses(&rig));
        }
        let scan = rig.tools.scan_time().await.unwrap();
        assert!(scans.contains(&scan) && losses(&rig).is_empty(), "{adapter}: {scan}");
    }
}

#[tokio::test]
async fn one_setting_gives_the_step_pulses_their_length_with_a_controller_or_without() {
    for description in [MEGA, "[simulator]\n"] {
        let slow_drivers = simulating(description, "shortest_pulse_us = 4.9");
        for (steps, outcome) in [("", Outcome::Done), ("[steps]\npulse_us = 2", Outcome::Fault)] {
            assert_eq!(Rig::start(&format!("{slow_drivers}\n{steps}"), None).await.finish(1).await.0, outcome);
        }
    }
}

#[tokio::test]
async fn frames_that_an_avrs_interrupts_keep_spoiling_are_reported() {
    let mut rig = Rig::homed(&MEGA.replacen("[leds]", "[leds]\nlongest_bit_us = 4", 1)).await;
    rig.board.set_lights(&[("h8".into(), "#ff0000".into(), "steady".into())]).await.unwrap();
    rig.wait(3.0).await;
    assert!(rig.sim.leds().await.unwrap().iter().all(|led| *led == (0, 0, 0)));
    assert!(rig.board.troubles().await.unwrap().concat().contains("raise leds.longest_bit_us"));
    assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
}

#[tokio::test]
async fn a_pin_that_the_chips_package_lacks_reads_nothing() {
    let mut rig = Rig::homed(&PRINTER.replace("PB9", "PE7")).await;
    rig.wait(1.0).await;
    assert!(rig.board.occupied().await.unwrap().len() < 32);
}

#[tokio::test]
async fn after_a_shutdown_it_is_reset_by_whichever_command_it_has() {
    for lacking in ["reset", "config_reset"] {
        let mut rig = Rig::homed(&simulating(PRINTER, &format!("firmware_lacks = ['{lacking}']"))).await;
        rig.sim.shut_down_controller().await.unwrap();
        rig.wait(60.0).await;
        assert_eq!((rig.board.state().await.unwrap().as_str(), losses(&rig).len()), ("idle", 1), "{:?}", losses(&rig));
    }
}

#[tokio::test]
async fn a_stop_outlasts_a_reconnection() {
    let mut rig = Rig::homed(PRINTER).await;
    rig.board.stop().await.unwrap();
    let last_step = rig.sim.last_step().await.unwrap();
    rig.sim.shut_down_controller().await.unwrap();
    rig.wait(60.0).await;
    assert_eq!((rig.board.state().await.unwrap(), rig.sim.last_step().await.unwrap()), ("unhomed".into(), last_step));
}

#[tokio::test]
async fn the_firmware_halts_for_a_driver_fault() {
    let mut rig = Rig::homed(REFERENCE).await;
    let job = rig.drag_for("e2", "e6", 0.6).await;
    rig.sim.set_driver_fault(true).await.unwrap();
    let (outcome, reason) = rig.finish(job).await;
    assert!(outcome == Outcome::Fault && reason.contains("motor driver"), "{reason}");
}

#[tokio::test]
async fn sensors_follow_a_hand_and_lights_catch_up_after_a_motion() {
    for description in [MEGA, PRINTER] {
        let mut rig = Rig::homed(description).await;
        let job = rig.drag_for("e2", "e4", 0.1).await;
        rig.board.set_lights(&[("h8".into(), "#ff0000".into(), "steady".into())]).await.unwrap();
        rig.finish(job).await;
        rig.sim.lift("a7").await.unwrap();
        rig.wait(0.5).await;
        let occupied = rig.board.occupied().await.unwrap();
        assert!(occupied.len() == 31 && !occupied.contains(&"a7".into()));
        let chain = rig.tools.led_chain().await.unwrap().into_iter().zip(rig.sim.leds().await.unwrap());
        assert_eq!(chain.filter(|(_, led)| *led != (0, 0, 0)).collect::<Vec<_>>(), [("h8".into(), (65535, 0, 0))]);
    }
}

#[tokio::test]
async fn what_the_firmware_or_the_description_lacks_is_named() {
    let no_lights = simulating(MEGA, "firmware_lacks = ['config_neopixel']");
    for (text, expected) in [
        (
            no_lights,
            "lacks config_neopixel, which controller.pins.leds needs. In Klipper's \"make menuconfig\", enable",
        ),
        (simulating(NANO, "firmware_lacks = ['trsync_start']"), "lacks trsync_start"),
        (NANO.replacen("PD5", "D5", 1), "controller.pins.x_step is D5, and its atmega328p has no such pin"),
        (NANO.replacen("PD2", "PD1", 1), "PD1, which its firmware keeps for serial"),
        (NANO.replacen("PD5", "PD4", 1), "controller.pins.x_dir and controller.pins.x_step are both PD4"),
        (NANO.replacen("y_dir = \"PD2\"", "", 1), "controller.pins.y_dir needs the name of a pin"),
        (NANO.replacen(", \"PC0\"", "", 1), "controller.pins.reed_selects needs four pins"),
        (MEGA.replacen("\"ws2812\"", "\"apa102\"", 1), "leds.chip must be \"ws2812\""),
        (NANO.replacen("\"PB5\", ", "", 1), "controller.pins.reed_signals gives 48 inputs for 64 sensors"),
        (NANO.replacen("PB4", "PE2", 1), "reed_signals is PE2, which only measures a voltage"),
        (HALL.replacen("PC0", "PE5", 1), "refuses PE5 for controller.pins.reed_signals: Not a valid ADC pin"),
        (simulating(HALL, "firmware_lacks = ['config_analog_in']"), "enable \"ADC\""),
        (HALL.replacen("thresholds = 35", "thresholds = [35]", 1), "reeds.thresholds has too few numbers"),
        ("reeds.analog = true".into(), "reeds.analog needs the sensors on a controller's pins"),
        (simulating(PRINTER, "firmware_lacks = ['tmcuart_send']"), "enable \"Trinamic"),
        (PRINTER.replacen("[0, 2]", "2", 1), "drivers.addresses must differ"),
        (PRINTER.replacen("0.58", "2.5", 1), "drivers.current_a is 2.5: set it between 0.05 and 1.74"),
        (PRINTER.replacen("microsteps = 16", "microsteps = 0", 1), "drivers.microsteps must be 1, 2, 4"),
        (PICO.replacen("[drivers]", "[drivers]\nquiet = false", 1), "drivers.stall_threshold needs"),
        ("drivers.chip = 'tmc2209'".into(), "drivers.chip is set up through a controller"),
    ] {
        let start = |config| {
            BoardService::start(Launch { config, state: None, virtual_time: true }).map_err(|error| error.to_string())
        };
        let error = Config::parse(&text, true).and_then(start).err().unwrap_or_default();
        assert!(error.contains(expected), "{error}");
    }
}
