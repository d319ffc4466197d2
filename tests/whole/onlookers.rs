//! Programs that follow the board: the examples of the manual, and `cess watch`.

use std::path::Path;

use cyberchess_dbus::{board, game};

use crate::bus::{PrivateBus, Process, patiently};
use crate::pointing::whistle;
use crate::support::START;

#[tokio::test]
async fn the_python_example_and_cess_watch_follow_a_game() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/dbus/examples/follow.py");
    let (_python, mut followed) = Process::printing(bus.command("/usr/bin/python3").args([example, "--session"]));
    let (_cess, mut watched) = Process::printing(bus.command(env!("CARGO_BIN_EXE_cess")).arg("watch"));
    assert_eq!(followed.next().unwrap(), format!("Following from {START}"));
    watched.next().unwrap();

    let game = game::connect(&bus.connection).await.unwrap();
    for san in ["f3", "e5", "g4", "Qh4"] {
        game.play(san).await.unwrap();
    }
    assert_eq!(followed.collect::<Vec<_>>(), ["1. f3", "1... e5", "2. g4", "2... Qh4#", "0-1, checkmate"]);
    assert!(watched.any(|line| line.starts_with("Black queen d8 to h4.")));
}

#[tokio::test]
async fn the_rust_example_jumps_at_a_whistle_and_gives_the_board_back() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let (board, game) = (board::connect(&bus.connection).await.unwrap(), game::connect(&bus.connection).await.unwrap());
    let example = Path::new(env!("CARGO_BIN_EXE_cess")).with_file_name("examples/runner");
    assert!(example.exists(), "the example is not built: run make test");
    let is_lit = async |cell: &str, colour: &str| {
        board.lights().await.unwrap().iter().any(|light| light.0 == cell && light.1 == colour)
    };

    // With an hour to a step, nothing but the whistle moves the runner.
    let (runner, _lines) = Process::printing(bus.command(&example).args(["--session", "3600"]));
    patiently(async { while !is_lit("a2", "#00ff00").await {} }).await;
    game.hear(&whistle(1_650.0)).await.unwrap();
    patiently(async { while !is_lit("a3", "#00ff00").await {} }).await;
    drop(runner);
    patiently(async { while board.claimed().await.unwrap() {} }).await;

    let (_runner, lines) = Process::printing(bus.command(&example).args(["--session", "0.01"]));
    assert_eq!(lines.collect::<Vec<_>>(), ["Whistle to jump.", "Crashed with a score of 0."]);
}
