//! The builder's tools, on a simulated board.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use cyberchess_dbus::{Error, board, game, sim};

use crate::bus::{PrivateBus, Process, patiently};

#[tokio::test]
async fn the_board_is_driven_by_hand_without_a_game() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    assert_eq!(bus.cess(&["home"]).status, 0);
    assert_eq!(bus.cess(&["carry", "e2", "e4"]).output, "The carriage is at 412.8, 222.3 mm.\n");
    assert_eq!(bus.cess(&["jog", "-12.8", "9000"]).output, "The carriage is at 400.0, 492.1 mm.\n");
    assert_eq!(bus.cess(&["carry", "e2", "e5"]).errors, "cess: there is no piece on e2\n");
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
    for arguments in [["led", "all", "red"], ["led", "all", "off"], ["led", "e4", "green"]] {
        assert_eq!(bus.cess(&arguments).status, 0);
    }
    let lights = board::connect(&bus.connection).await.unwrap().lights().await.unwrap();
    assert_eq!(lights, [("e4".into(), "#00ff00".into(), "steady".into())]);
}

#[tokio::test]
async fn a_test_passes_on_yes_and_names_the_setting_on_no() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    for part in ["leds", "clocks", "magnet", "motors"] {
        let run = bus.cess_answering(&["test", part], &"y\n".repeat(9));
        assert!(run.status == 0 && run.output.ends_with("Passed.\n"), "{}", run.output);
    }
    let run = bus.cess_answering(&["test", "motors"], "\ny\ny\ny\nn\n");
    assert!(
        run.status == 1 && run.output.contains("FAILED: if it went the opposite way, change gantry.reverse_y"),
        "{}",
        run.output
    );
    let run = bus.cess_answering(&["test", "reeds"], "\n");
    assert!(run.status == 1 && run.output.contains("these read as occupied"), "{}", run.output);
}

#[tokio::test]
async fn a_tool_has_the_board_until_it_dies_and_then_the_game_catches_up() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    let (board, game) = (board::connect(&bus.connection).await.unwrap(), game::connect(&bus.connection).await.unwrap());
    let mut tool = bus.command(env!("CARGO_BIN_EXE_cess"));
    let mut tool = Process(tool.args(["test", "magnet"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut output = BufReader::new(tool.0.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();

    assert!(matches!(board.carry("a2", "a4").await, Err(Error::Busy(_))));
    game.play("e4").await.unwrap();
    assert_eq!(game.state().await.unwrap(), "no-board");
    drop(tool);
    patiently(async {
        while game.state().await.unwrap() == "no-board" {
            game.wait(0.01).await.unwrap();
        }
        game.wait_until("at-rest").await.unwrap();
    })
    .await;
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

#[tokio::test]
async fn calibration_finds_the_true_origin_and_a_speed_that_holds() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board_with("simulator.origin_mm = [6.0, -4.0]\nsimulator.slip_speed = 95").await;
    let pieces = [("b4".to_owned(), "K".to_owned())].into();
    sim::connect(&bus.connection).await.unwrap().arrange(&pieces).await.unwrap();
    let run = bus.cess_answering(&["calibrate"], "\n");
    let settings: toml::Table = run.output.split("\n\n").last().unwrap().parse().expect(&run.errors);
    let origin = settings["origin_mm"].as_array().unwrap().iter().map(|mm| mm.as_float().unwrap());
    assert!(origin.zip([6.0, -4.0]).all(|(found, truth)| (found - truth).abs() <= 0.3), "{settings}");
    assert_eq!(settings["drag_speed"].as_integer(), Some(64));
}

#[tokio::test]
async fn the_doctor_says_what_is_amiss() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    let run = bus.cess(&["doctor"]);
    for line in
        ["ok    chips", "FAIL  cessd: it is not running", "FAIL  microphone: set speech.microphone", "ok    voice"]
    {
        assert!(run.status == 1 && run.output.contains(line), "{}", run.output);
    }
}
