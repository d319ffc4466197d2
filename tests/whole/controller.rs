//! Whole games on builds with a microcontroller.

use crate::presets::preset;
use crate::replay::replay;
use crate::simulated::Simulated;
use crate::support::cess;

#[tokio::test]
async fn a_lost_controller_is_announced_and_the_move_is_finished_when_it_is_back() {
    for name in ["nano-and-bin", "reference-controller", "printer-controller"] {
        let mut table = Simulated::built(&preset(name), None, "none", "").await;
        table.rest().await;
        for (line, reason) in [("e4", "its cable has come out"), ("d5", "been reset"), ("exd5", "Timer too close")] {
            table.game.say(line).await.unwrap();
            while table.sim.carriage().await.unwrap().2 < 1.0 {
                table.wait(0.05).await;
            }
            table.wait(0.5).await;
            match line {
                "e4" => table.sim.set_cable(false).await.unwrap(),
                "d5" => table.sim.reset_controller().await.unwrap(),
                _ => table.sim.shut_down_controller().await.unwrap(),
            }
            table.wait(4.0).await;
            table.sim.set_cable(true).await.unwrap();
            table.wait(120.0).await;
            let said = table.said();
            assert!(said.contains(reason) && !said.contains("I cannot go on"), "{name}: {said}");
            assert!(table.agrees().await && table.sim.collisions().await.unwrap() == 0, "{name}, {line}: {said}");
        }
        assert_eq!(table.game.history().await.unwrap(), ["e4", "d5", "exd5"]);
    }
}

#[tokio::test]
async fn a_controller_that_is_absent_at_the_start_is_announced_and_played_on_once_it_answers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = std::fs::read_to_string(preset("creality-427")).unwrap();
    std::fs::write(&file, text.replace("[simulator]\n", "[simulator]\npowered_after_s = 40\n")).unwrap();
    let mut table = Simulated::built(file.path(), None, "none", "").await;
    table.wait(10.0).await;
    assert!(table.said().contains("it is absent"), "{}", table.said());
    table.wait(120.0).await;
    table.say("e4").await;
    assert!(table.game.history().await.unwrap() == ["e4"] && table.agrees().await, "{}", table.said());
}

#[test]
fn init_takes_an_arduinos_pins_as_they_are_printed_and_udev_knows_its_port() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.toml");
    let answers = "40\n\n\nNano\n/dev/serial/by-id/usb-My_Nano\n\n40\n\na4988\n\n\n\n\n\nelectromagnet\n\nD1\nD4\n\
        74hc4067\nsquares\n\nA0 A1 A2 A3\nA4 A5 D7 D11\nws2812\nsquares\n\n\n";
    let run = cess(&["init", file.to_str().unwrap()], answers);
    assert!(run.status == 0 && !run.output.contains("config.txt"), "{}{}", run.output, run.errors);
    assert!(std::fs::read_to_string(&file).unwrap().contains("magnet = \"PD4\""));
    assert_eq!(replay("1. e4 d5 2. exd5 *", &["--board", file.to_str().unwrap()]).status, 0);

    for (paths, is_named) in [("/dev/ttyUSB1 /dev/serial/by-id/usb-My_Nano", true), ("/dev/ttyUSB0 ", false)] {
        let mut daemon = std::process::Command::new(env!("CARGO_BIN_EXE_cess-hwd"));
        assert_eq!(
            daemon.arg("--config").arg(&file).args(["--is-controller", paths]).status().unwrap().success(),
            is_named
        );
    }
}
