//! Inputs of a controller that measure a voltage.

use cyberchess_dbus::board::{Event, Outcome};

use crate::controller::{HALL, NANO};
use crate::rig::Rig;

async fn sees_a_hand_and_carries(rig: &mut Rig) {
    rig.sim.lift("a7").await.unwrap();
    rig.sim.place("a5").await.unwrap();
    rig.wait(0.5).await;
    let occupied = rig.board.occupied().await.unwrap();
    assert!(
        occupied.len() == 32 && occupied.contains(&"a5".into()) && !occupied.contains(&"a7".into()),
        "{occupied:?}"
    );
    assert_eq!(rig.carry("g1", "f3").await, Outcome::Done);
}

#[tokio::test]
async fn sensors_are_read_through_either_multiplexer_with_enables_or_in_a_matrix() {
    let mega = "controller.pins = { x_step = 'PA0', x_dir = 'PA1', y_step = 'PA2', y_dir = 'PA3', x_end_stop = 'PA4', \
        y_end_stop = 'PA5', magnet = 'PA6', WIRES }\nsimulator.chip = 'atmega2560'\nmagnet.kind = 'electromagnet'\n\
        reeds = { analog = true, cells = 'squares', chip = CHIP }";
    let port =
        |letter: char, count| format!("{:?}", (0..count).map(|bit| format!("P{letter}{bit}")).collect::<Vec<_>>());
    for (chip, wires) in [
        ("'74hc4067'", format!("reed_selects = {}, reed_signals = {}", port('C', 4), port('F', 4))),
        (
            "'74hc4051'",
            format!(
                "reed_selects = {}, reed_enables = {}, reed_signals = {}",
                port('C', 3),
                port('L', 4),
                port('F', 2)
            ),
        ),
        ("'gpio'", format!("reed_rows = {}, reed_columns = {}", port('C', 8), port('K', 8))),
    ] {
        let mut rig = Rig::homed(&mega.replace("WIRES", &wires).replace("CHIP", chip)).await;
        sees_a_hand_and_carries(&mut rig).await;
        assert!(rig.tools.scan_time().await.unwrap() < 0.1, "{chip}");
    }
}

/// In the hour the levels rise by four thresholds, and the firmware's counter wraps thirteen times.
#[tokio::test]
async fn drift_and_noise_move_no_piece() {
    let mut rig = Rig::homed(&HALL.replace("level_drift_per_hour = 20.0", "level_drift_per_hour = 140.0")).await;
    rig.events.clear();
    rig.wait(3_600.0).await;
    assert!(!rig.events.iter().any(|event| matches!(event, Event::OccupancyChanged { .. })), "{:?}", rig.events);
    sees_a_hand_and_carries(&mut rig).await;
}

#[tokio::test]
async fn an_end_stop_works_on_a_nanos_a6() {
    let mut rig = Rig::homed(&NANO.replace("y_end_stop = \"PB2\"", "y_end_stop = 'PE2'")).await;
    sees_a_hand_and_carries(&mut rig).await;
    assert!(rig.near("f3", 0.7).await.as_deref() == Some("N") && rig.sim.collisions().await.unwrap() == 0);
}

#[tokio::test]
async fn multiplexers_with_one_signal_are_read_on_the_computers_pins_too() {
    let pins = "pins = { reed_selects = [4, 5, 6], reed_enables = [7, 9, 13, 14], reed_signals = [15, 18] }";
    let mut rig = Rig::homed(&format!("reeds = {{ chip = '74hc4051', cells = 'squares' }}\n{pins}")).await;
    sees_a_hand_and_carries(&mut rig).await;
}
