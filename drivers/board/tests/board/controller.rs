//! The back end for a microcontroller, against the simulator's model of its firmware.

use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::board::{Event, Outcome};

use crate::rig::Rig;

const REFERENCE: &str = include_str!("../../../../etc/boards/reference-controller.toml");
const NANO: &str = include_str!("../../../../etc/boards/nano-and-bin.toml");
const MEGA: &str = include_str!("../../../../etc/boards/mega-matrix.toml");
const PRINTER: &str = include_str!("../../../../etc/boards/printer-controller.toml");

fn simulating(description: &str, quirk: &str) -> String {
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
    for description in [REFERENCE, NANO] {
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
    for (description, seconds) in [(REFERENCE, 0.3), (REFERENCE, 0.7), (NANO, 0.5), (PRINTER, 1.0)] {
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
    let mut rig = Rig::homed(NANO).await;
    let job = rig.drag_for("e2", "e6", 0.3).await;
    rig.sim.set_cable(false).await.unwrap();
    rig.wait(1.0).await;
    assert!(rig.sim.motors_on().await.unwrap(), "nobody can have told it");
    rig.wait(1.2).await;
    assert_eq!((rig.sim.carriage().await.unwrap().2, rig.sim.motors_on().await.unwrap()), (0.0, false));
    assert_eq!(rig.finish(job).await.0, Outcome::Fault);
    assert_eq!(rig.board.troubles().await.unwrap(), ["cannot reach the controller: its cable has come out"]);
    assert!(rig.board.home().await.is_err());

    rig.sim.set_cable(true).await.unwrap();
    rig.wait(60.0).await;
    assert_eq!((rig.board.state().await.unwrap().as_str(), losses(&rig).len()), ("idle", 1));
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
        (NANO.replacen("PD2", "D2", 1), "controller.pins.x_step is D2, and its atmega328p has no such pin"),
        (NANO.replacen("PD2", "PD1", 1), "PD1, which its firmware keeps for serial"),
        (NANO.replacen("PD2", "PD3", 1), "controller.pins.x_dir and controller.pins.x_step are both PD3"),
        (NANO.replacen("y_dir = \"PD5\"", "", 1), "controller.pins.y_dir needs the name of a pin"),
        (NANO.replacen(", \"PC3\"", "", 1), "controller.pins.reed_selects needs four pins"),
        (MEGA.replacen("\"ws2812\"", "\"apa102\"", 1), "leds.chip must be \"ws2812\""),
        (simulating(NANO, "damaged_blocks = 1.0"), "nothing answers on its port"),
    ] {
        let start = |config| {
            BoardService::start(Launch { config, state: None, virtual_time: true }).map_err(|error| error.to_string())
        };
        let error = Config::parse(&text, true).and_then(start).err().unwrap_or_default();
        assert!(error.contains(expected), "{error}");
    }
}
