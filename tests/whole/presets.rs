//! The builds in etc/boards, and the tools that a builder uses on them.

use std::path::{Path, PathBuf};

use cyberchess_game::rules::{fen, uci};

use crate::replay::replay;
use crate::simulated::{Simulated, random_game};
use crate::support::{Run, cess, record, script};

pub const PRESETS: [&str; 13] = [
    "analog-hall",
    "auto-chess-backend",
    "creality-427",
    "ghostchess",
    "mega-matrix",
    "nano-and-bin",
    "printer-controller",
    "reference",
    "reference-controller",
    "skr-pico",
    "tournament",
    "uno-cnc-shield",
    "voice-and-bin",
];

pub fn preset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("etc/boards/{name}.toml"))
}

fn on(board: &Path, arguments: &[&str], input: &str) -> Run {
    cess(&[arguments, &["--sim", "--board", board.to_str().unwrap()]].concat(), input)
}

async fn ready(name: &str, state: Option<&Path>) -> Simulated {
    let mut table = Simulated::built(&preset(name), state, "none", "").await;
    table.rest().await;
    table
}

#[test]
fn each_is_tested_fits_a_real_board_and_says_that_it_is_untried() {
    assert_eq!(std::fs::read_dir(preset("").parent().unwrap()).unwrap().count(), PRESETS.len());
    for name in PRESETS {
        let text = std::fs::read_to_string(preset(name)).unwrap();
        cyberchess_board::Config::parse(&text, false).unwrap();
        assert!(text.contains("never run on that board") && text.contains("Assumed:"), "{name}");
    }
}

#[test]
fn each_replays_games_with_captures_and_promotions() {
    let games = [1, 2].map(|seed| random_game(seed, 120));
    assert!(games.iter().all(|(moves, _)| moves.iter().any(|played| played.is_promotion())));
    let pgn =
        games.each_ref().map(|(moves, _)| moves.iter().map(|played| uci(*played) + " ").collect::<String>() + "*\n\n");
    for name in PRESETS {
        let run = replay(pgn.concat(), &["--board", preset(name).to_str().unwrap()]);
        assert!(run.json().iter().all(|game| game["collisions"] == 0), "{name}: {}", run.output);
        let ends: Vec<_> = run.json().iter().map(|game| game["fen"].as_str().unwrap().to_owned()).collect();
        assert_eq!((run.status, ends), (0, games.iter().map(|(_, end)| fen(end)).collect()), "{name}: {}", run.errors);
    }
}

#[test]
fn each_passes_the_builders_tests_and_calibrates() {
    for name in PRESETS {
        for part in ["reeds", "leds", "clocks", "magnet", "motors"] {
            let run = on(&preset(name), &["test", part], &"y\n".repeat(9));
            let is_fitted = match part {
                "reeds" => name != "voice-and-bin",
                "leds" => !std::fs::read_to_string(preset(name)).unwrap().contains("[leds]\nchip = \"none\""),
                "clocks" => ["reference", "reference-controller", "tournament"].contains(&name),
                _ => true,
            };
            let finding = if is_fitted { "Passed." } else { "Skipped: " };
            let last_line = run.output.lines().last().unwrap();
            assert!(run.status == 0 && last_line.starts_with(finding), "{name}: {}{}", run.output, run.errors);
        }
        let run = on(&preset(name), &["calibrate"], "");
        assert!(run.status == 0 && run.output.contains("origin_mm"), "{name}: {}{}", run.output, run.errors);
    }
}

#[test]
fn calibration_learns_any_order_and_level_of_the_sensors() {
    let mut order: Vec<String> = cyberchess_table::CellSet::SQUARES.names();
    order.extend(vec![String::new(); 5]);
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let chips = "chip = 'mcp23017'\ncells = 'squares'\naddresses = [32, 33, 34, 35, 36]";
    let build = format!("[simulator.build.reeds]\n{chips}\nactive = 'high'\norder = {order:?}");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{build}\n[reeds]\n{chips}\nactive = 'high'")).unwrap();
    assert!(on(file.path(), &["test", "reeds"], "").output.contains("run \"cess calibrate sensors\""));

    std::fs::write(&file, format!("{build}\n[reeds]\n{chips}")).unwrap();
    let run = on(file.path(), &["calibrate", "sensors"], "");
    let learnt = run.output.split("\n\n").last().unwrap();
    std::fs::write(&file, format!("{build}\n[reeds]\n{chips}\n{learnt}")).unwrap();
    assert!(on(file.path(), &["test", "reeds"], "").output.ends_with("Passed.\n"), "{learnt}{}", run.errors);
}

#[test]
fn calibration_learns_the_levels_of_analogue_sensors_and_the_magnets_pull() {
    let mut order: Vec<String> = cyberchess_table::CellSet::SQUARES.names();
    fastrand::Rng::with_seed(2).shuffle(&mut order);
    // Other sensors than those that the preset was calibrated for, and a permanent magnet.
    let text = std::fs::read_to_string(preset("analog-hall")).unwrap();
    let text =
        text.replace("levels = 690, thresholds = 35", &format!("levels = 400, thresholds = 25, order = {order:?}"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text.replace("\"electromagnet\"", "\"servo\"")).unwrap();
    assert!(on(file.path(), &["test", "reeds"], "").output.contains("run \"cess calibrate sensors\""));

    let run = on(file.path(), &["calibrate", "sensors", "--yes"], "");
    let learnt = cyberchess_board::Config::parse(&std::fs::read_to_string(&file).unwrap(), true).unwrap().reeds;
    assert!(
        (0..64).all(|input| (learnt.thresholds.of(input).unwrap() - 25.0).abs() < 4.0),
        "{}{}",
        run.output,
        run.errors
    );
    assert!(
        (0.5..1.2).contains(&learnt.lowered_mask_cells) && (1.3..2.0).contains(&learnt.raised_mask_cells),
        "{}",
        run.output
    );
    let run = replay("1. e4 d5 2. exd5 Nf6 *", &["--board", file.path().to_str().unwrap()]);
    assert!(run.status == 0 && run.json()[0]["collisions"] == 0, "{}", run.errors);
}

#[test]
fn calibration_finds_an_origin_at_the_far_end() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "gantry = { home_x = 'right', home_y = 'far' }\nsimulator.origin_mm = [6, -4]").unwrap();
    let run = on(file.path(), &["calibrate", "grid"], "");
    let settings: toml::Table = run.output.split("\n\n").last().unwrap().parse().expect(&run.errors);
    let origin = settings["origin_mm"].as_array().unwrap().iter().map(|mm| mm.as_float().unwrap());
    assert!(origin.zip([6.0, -4.0]).all(|(found, truth)| (found - truth).abs() <= 0.3), "{settings}");
}

#[test]
fn init_writes_a_description_that_plays_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.toml");
    let init = |options: &[&str], answers: &str| cess(&[&["init", file.to_str().unwrap()], options].concat(), answers);
    let answers = "wide\n37,5 mm\nIn a bin\nh\n2\n\n\ncore xy\n1,600\n80 40\n\na4988\nGPIO5, GPIO6\n\n\nfar\nnormally open\nelectromagnet\n\nnone\n\n";
    let run = init(&[], answers);
    assert!(run.status == 0 && run.output.contains("Please write a number from 25"), "{}{}", run.output, run.errors);
    assert!(run.output.contains("cyberchess-pi4,reed_spi=off,led_spi=off,servo=off,i2c=off"), "{}", run.output);
    assert_eq!(replay("1. e4 d5 2. exd5 *", &["--board", file.to_str().unwrap()]).status, 0);
    assert!(init(&[], answers).errors.contains("is there already"));

    let run = init(&["--replace"], &answers.replace("GPIO5, GPIO6", "5 22\n6 6\n5 6"));
    assert!(run.output.contains("Pin 22 is taken by pins.x_step.") && run.output.contains("Pin 6 is named twice."));
    assert_eq!(run.status, 0, "{}", run.errors);
    assert!(std::fs::read_to_string(&file).unwrap().contains("bin = \"10,1\""));
}

#[test]
fn a_bin_without_sensors_gets_through_a_spoken_promotion_and_takeback() {
    let folder = tempfile::tempdir().unwrap();
    let say = |words: &str| format!("/say {}\n", record(folder.path(), words).display());
    let lines = [
        say("pawn bravo seven takes alpha eight promote to queen"),
        "/fetch\n".into(),
        say("done"),
        say("take back"),
        say("yes"),
        "/fetch\n".into(),
        say("done"),
        say("king echo one to echo two"),
    ];
    let board = preset("voice-and-bin");
    let options = ["--board", board.to_str().unwrap(), "--clock", "none", "--fen", "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1"];
    let run = script(&folder.path().join("state"), &options, lines.concat());
    let said = run.fields("say", "text").join(" ");
    assert!(said.contains("swap the pawn on a8 for a white queen from the bin"), "{said}");
    assert!(said.contains("from the bin: a white pawn on b7; a black rook on a8."), "{said}");
    assert_eq!(run.fields("move", "uci"), ["b7a8q", "e1e2"], "{said}");
    assert_eq!(run.fields("ready", "question"), ["", "fetch", "fetch", "", "take-back", "fetch", "fetch", "", ""]);
}

#[tokio::test]
async fn a_pawn_stands_in_for_one_who_cannot_reach_the_bin() {
    let mut table = ready("voice-and-bin", None).await;
    table.game.assume("4k3/1P6/8/8/8/8/8/4K3 w - - 0 1").await.unwrap();
    table.sim.arrange(&table.game.pieces().await.unwrap()).await.unwrap();
    for line in ["b8=Q", "play on", "Kd7", "Qb5"] {
        table.say(line).await;
    }
    assert!(table.game.history().await.unwrap().len() == 3 && table.agrees().await, "{}", table.said());
    assert_eq!(table.game.pieces().await.unwrap()["b5"], "P");
}

#[tokio::test]
async fn without_sensors_fix_it_starts_from_an_empty_table() {
    let mut table = ready("voice-and-bin", None).await;
    assert!(
        table.say("fix it").await.contains("32 pieces are off the table. Please put them in the starting position")
    );
    assert!(table.say("done").await.starts_with("Thank you."));
    table.say("e4").await;
    assert!(table.game.history().await.unwrap() == ["e4"] && table.agrees().await, "{}", table.said());
}

#[tokio::test]
async fn sensors_on_the_squares_see_a_piece_come_back_and_doubt_a_false_done() {
    let mut table = ready("ghostchess", None).await;
    for line in ["e4", "d5"] {
        table.say(line).await;
    }
    table.signals.clear();
    let mut hand = crate::hand::Hand { table, random: fastrand::Rng::with_seed(1) };
    let position = cyberchess_game::rules::parse_fen(&hand.table.game.fen().await.unwrap()).unwrap();
    hand.make(shakmaty::Position::capture_moves(&position)[0]).await.unwrap();
    let mut table = hand.table;
    assert!(table.said().contains("please put it away from the table"), "{}", table.said());
    table.say("take back").await;
    assert!(table.say("yes").await.contains("Please put a black pawn on d5"));
    table.say("done").await;
    assert_eq!(table.game.snapshot().await.unwrap().question, "fetch");
    table.fetch().await;
    table.wait(3.0).await;
    assert!(table.game.state().await.unwrap() == "playing" && table.agrees().await, "{}", table.said());
}

#[test]
fn a_replay_tells_of_contact_that_no_sensor_shows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = std::fs::read_to_string(preset("voice-and-bin")).unwrap();
    std::fs::write(&file, text.replacen("steps_per_mm = 80.0", "steps_per_mm = 78.0", 1)).unwrap();
    let run = replay("1. Nf3 Nf6 *", &["--board", file.path().to_str().unwrap()]);
    assert!(run.json()[0]["collisions"].as_u64() > Some(0) && run.errors.contains("pieces touched"), "{}", run.output);
}

/// The questions that are open after each line of a typed game.
fn questions(board: &Path, state: &Path, options: &[&str], lines: &str) -> Vec<String> {
    let options = [&["--board", board.to_str().unwrap()], options].concat();
    script(state, &options, lines.replace(';', "\n")).fields("ready", "question")
}

#[test]
fn playing_on_excuses_one_piece_and_not_its_kind() {
    let state = tempfile::tempdir().unwrap();
    let lines = "e4;d5;exd5;take back;yes;play on;exd5;e6;dxe6;take back;yes";
    let asked = questions(&preset("voice-and-bin"), state.path(), &["--clock", "none"], lines);
    assert_eq!([&asked[5], &asked[6], &asked[11]], ["fetch", "", "fetch"]);
}

#[test]
fn after_a_restart_yes_resumes_the_game_and_fetches_nothing() {
    let (state, board) = (tempfile::tempdir().unwrap(), preset("voice-and-bin"));
    questions(&board, state.path(), &["--clock", "none"], "e4;d5;exd5;take back;yes");
    assert_eq!(
        questions(&board, state.path(), &[], "yes;stop;/fetch;done;continue"),
        ["resume", "fetch", "continue", "continue", "continue", ""]
    );
}

#[tokio::test]
async fn a_piece_that_is_fetched_to_the_wrong_square_is_carried_to_the_right_one() {
    let mut table = ready("ghostchess", None).await;
    table.say("e4").await;
    table.sim.lift("e4").await.unwrap();
    table.sim.put_off().await.unwrap();
    table.wait(9.0).await;
    assert!(table.say("fix it").await.contains("Please put a white pawn on e4"));
    table.sim.pick_up("P").await.unwrap();
    table.sim.place("e3").await.unwrap();
    table.wait(30.0).await;
    assert!(table.game.pieces().await.unwrap()["e4"] == "P" && table.agrees().await, "{}", table.said());
}

#[test]
fn a_failed_homing_is_told_with_its_cause() {
    let (file, state) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(&file, "gantry.reverse_x = true\n[simulator.build]").unwrap();
    let run = script(state.path(), &["--board", file.path().to_str().unwrap(), "--clock", "none"], "");
    assert!(run.output.contains("I cannot go on: the x end stop"), "{}", run.output);
}
