//! A board that measures itself.

use std::path::Path;

use cyberchess_dbus::{builder, sim};

use crate::bus::PrivateBus;
use crate::real_pieces::{contacts_in_a_game, described};
use crate::simulated::is_endurance;
use crate::support::{Run, cess};

fn calibrate(board: &Path, options: &[&str], answer: &str) -> Run {
    let run = cess(&[&["calibrate", "--sim", "--board", board.to_str().unwrap()], options].concat(), answer);
    assert_eq!(run.status, 0, "{}{}", run.output, run.errors);
    run
}

fn setting(board: &Path, section: &str, key: &str) -> Vec<f64> {
    let settings: toml::Table = std::fs::read_to_string(board).unwrap().parse().unwrap();
    let values = settings[section][key].as_array().cloned().unwrap_or_else(|| vec![settings[section][key].clone()]);
    values.into_iter().map(|value| value.try_into().unwrap()).collect()
}

fn assert_near(board: &Path, section: &str, key: &str, truth: &[f64], tolerance: f64) {
    let found = setting(board, section, key);
    assert!(found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() <= tolerance), "{key}: {found:?}");
}

#[test]
fn a_loose_build_plays_without_contact_once_it_is_calibrated() {
    for seed in 0..if is_endurance() { 200 } else { 2 } {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |least: f64, most: f64| least + (most - least) * random.f64();
        let layout = ["", "kinematics = 'corexy'", "home_x = 'right'", "kinematics = 'corexy'\nhome_y = 'far'"]
            [seed as usize % 4];
        let text = format!(
            "[gantry]\n{layout}\n[simulator.build.gantry]\n{layout}\nscale = {:?}\nskew_degrees = {:?}\nturn_degrees = {:?}\n\
             backlash_mm = {:?}\norigin_mm = {:?}\n[simulator.build.magnet]\nlag_mm = {:?}\n",
            [between(0.97, 1.03), between(0.97, 1.03)],
            between(-1.0, 1.0),
            between(-0.3, 0.3),
            [between(0.0, 1.0), between(0.0, 1.0)],
            [between(0.0, 30.0), between(0.0, 30.0)],
            between(0.0, 6.0),
        );
        let board = described(&text);
        calibrate(board.path(), &["--yes"], "");
        let settings = std::fs::read_to_string(&board).unwrap();
        assert_eq!(contacts_in_a_game(board.path(), seed, 60), 0, "seed {seed}: {settings}");
    }
}

#[test]
fn wrong_settings_are_corrected_and_written_only_on_a_yes() {
    let text = "# Mine\n[gantry]\nhome_y = 'far'\nscale = 1.02\nskew_degrees = -0.5\nbacklash_mm = [0.8, 0]\norigin_mm = [5, 0]\n\
        [magnet]\nlag_mm = 1\n[simulator.build]\nmagnet.lag_mm = 4.5\n\
        gantry = { home_y = 'far', scale = [0.99, 1.01], skew_degrees = 0.7, backlash_mm = [0.3, 0.9], origin_mm = [55, -4] }\n";
    let board = described(text);
    let run = calibrate(board.path(), &["grid"], "perhaps\nn\n");
    assert!(run.output.contains("lag_mm = 4.") && std::fs::read_to_string(&board).unwrap() == text);

    calibrate(board.path(), &["grid"], "y\n");
    assert!(std::fs::read_to_string(&board).unwrap().starts_with("# Mine\n"));
    assert_near(board.path(), "magnet", "lag_mm", &[4.5], 0.2);
    assert_near(board.path(), "gantry", "origin_mm", &[55.0, -4.0], 0.3);
    assert_near(board.path(), "gantry", "scale", &[0.99, 1.01], 0.001);
    assert_near(board.path(), "gantry", "skew_degrees", &[0.7], 0.05);
    assert_near(board.path(), "gantry", "backlash_mm", &[0.3, 0.9], 0.2);
}

#[test]
fn a_long_lag_and_end_stops_far_from_the_cells_are_found_too() {
    let board = described("[simulator.build]\nmagnet.lag_mm = 12\ngantry.origin_mm = [70, 80]");
    calibrate(board.path(), &["--yes"], "");
    assert_near(board.path(), "magnet", "lag_mm", &[12.0], 0.25);
    assert_near(board.path(), "gantry", "origin_mm", &[70.0, 80.0], 0.3);
    assert!(setting(board.path(), "gantry", "drag_speed")[0] > 200.0);
}

#[test]
fn speeds_are_set_below_those_at_which_steps_or_the_piece_are_lost() {
    let board = described("[simulator]\nstall_speed = 270\nstall_acceleration = 1700\nslip_speed = 150");
    calibrate(board.path(), &["speed", "--yes"], "");
    let found =
        ["travel_speed", "travel_acceleration", "drag_speed"].map(|key| setting(board.path(), "gantry", key)[0]);
    assert_eq!(found, [0.8 * 250.0, 0.8 * 1_500.0, 0.8 * 140.0]);
    assert_eq!(contacts_in_a_game(board.path(), 1, 20), 0);
}

#[test]
fn a_build_without_sensors_says_what_it_cannot_measure() {
    let board = described("reeds.chip = 'none'\ntable.piece_mm = 50\nsimulator.stall_speed = 180");
    let run = calibrate(board.path(), &["--yes"], "");
    assert!(run.output.contains("Not measured: origin_mm") && run.output.contains("no sensors"), "{}", run.output);
    assert_eq!(setting(board.path(), "gantry", "travel_speed"), [0.8 * 170.0]);
}

#[tokio::test]
async fn the_doctor_calls_for_a_calibration_after_three_dropped_pieces_and_remembers_them() {
    let bus = PrivateBus::start().await;
    let service = bus.start_board().await;
    let sim = sim::connect(&bus.connection).await.unwrap();
    assert_eq!(bus.cess(&["home"]).status, 0);
    for [from, to] in [["a2", "a3"], ["b2", "b3"], ["c2", "c3"]] {
        assert!(bus.cess(&["doctor"]).output.contains("ok    calibration"));
        sim.drop_piece(20.0).await.unwrap();
        sim.hurry().await.unwrap();
        assert_eq!(bus.cess(&["carry", from, to]).status, 0);
    }
    drop(service);
    let _service = bus.start_board().await;
    let told = bus.cess(&["doctor"]).output;
    assert!(told.contains("0 lost steps and 3 dropped their piece: run \"cess calibrate\" again"), "{told}");
    builder::connect(&bus.connection).await.unwrap().forget_mishaps().await.unwrap();
    assert!(bus.cess(&["doctor"]).output.contains("ok    calibration"));
}
