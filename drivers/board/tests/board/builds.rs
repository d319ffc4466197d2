//! The description of a build, and each of the parts that it can name.

use cyberchess_board::Config;
use cyberchess_dbus::Error;
use cyberchess_dbus::board::Outcome;

use crate::rig::Rig;

/// Made up for the test, and told to both the driver and the model.
const TLC5930: &str = "leds.chip = 'tlc5930'
    tlc5930 = { grey_scale_command = 0xA5, padding_byte = 0xFF, set_up = [0xFE], after_frame = [], ";

#[test]
fn the_sample_file_is_all_defaults_even_with_every_key_set() {
    let sample = include_str!("../../../../etc/board.toml");
    let is_key = |line: &&str| line.starts_with('#') && !line.starts_with("# ");
    let uncommented: Vec<&str> =
        sample.lines().map(|line| Some(line).filter(is_key).map_or(line, |key| &key[1..])).collect();
    let set = Config::parse(&uncommented.join("\n"), false).unwrap();
    let unset = Config::parse(sample, false).unwrap();
    let summary = |config: &Config| {
        format!(
            "{:?}",
            (
                config.router(),
                config.travel(),
                config.homing(),
                config.swing(),
                &config.reeds,
                &config.leds,
                &config.steps
            )
        )
    };
    assert_eq!(summary(&set), summary(&unset));
    assert!(Config::parse(&format!("\u{feff}{}", uncommented.join("\r\n")), false).is_ok());
}

#[test]
fn a_bad_description_is_refused_with_its_line_and_the_fix() {
    for (text, expected) in [
        ("[gantry]\n\nstep_per_mm = 3", ["line 3", "expected one of `kinematics`, `steps_per_mm`"]),
        ("[leds]\nchip = 'ws2812'", ["line 2", "`apa102`"]),
        ("[table]\npitch_mm = 50\nclearance_mm = 30", ["line 3: table.clearance_mm is 30", "between 1 and 25"]),
        ("[gantry]\ndrag_speed = nan", ["line 2: gantry.drag_speed is NaN", "between"]),
        ("[gantry]\nsteps_per_mm = 106.9\ntravel_speed = 400", ["line 3", "set 374 or less"]),
        ("[pins]\nx_step = 25", ["line 2: pins.y_dir and pins.x_step are both 25", "its own pin"]),
        ("[clocks]\nchip = 'ht16k33'\naddresses = [0x71]", ["line 3", "must differ"]),
        ("\n[leds]\nchip = 'tlc5930'", ["line 3", "tlc5930.grey_scale_command from the datasheet, TI's SLLS528"]),
    ] {
        let error = Config::parse(text, false).unwrap_err();
        assert!(expected.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[tokio::test]
async fn every_led_chip_lights_both_ends_of_its_chain() {
    for build in [
        "leds.chip = 'apa102'".to_owned(),
        format!("{TLC5930} last_channel_first = false, lowest_bit_first = false }}"),
        format!("{TLC5930} last_channel_first = true, lowest_bit_first = true }}"),
        format!("{TLC5930} last_channel_first = true, lowest_bit_first = false, link = 'spi' }}"),
    ] {
        let mut rig = Rig::homed(&build).await;
        let lights =
            [("0,0", "#ff8000"), ("11,7", "blue")].map(|(cell, colour)| (cell.into(), colour.into(), String::new()));
        rig.board.set_lights(&lights).await.unwrap();
        rig.wait(0.2).await;
        let leds = rig.sim.leds().await.unwrap();
        assert!(leds[0].0 == 65_535 && leds[0].1.abs_diff(14_386) < 260 && leds[0].2 == 0, "{build}: {:?}", leds[0]);
        assert_eq!((leds[95], &leds[1..95]), ((0, 0, 65_535), &[(0, 0, 0); 94][..]), "{build}");
    }
}

#[tokio::test]
async fn both_kinds_of_clock_show_the_time_and_are_named_when_silent() {
    for (chip, name) in [("ht16k33", "HT16K33 at address 0x70"), ("icm7211", "PCF8574 at address 0x20")] {
        let rig = Rig::homed(&format!("clocks.chip = '{chip}'")).await;
        rig.board.set_clocks("5:09", "--:--").await.unwrap();
        assert!(matches!(rig.board.set_clocks("123:45", "").await, Err(Error::InvalidArgument(_))));
        assert_eq!(rig.sim.clocks().await.unwrap(), ("5:09".into(), "--:--".into()));
        rig.sim.set_power(false).await.unwrap();
        assert!(rig.board.set_clocks("", "").await.unwrap_err().to_string().contains(name));
    }
}

#[tokio::test]
async fn pieces_move_on_a_build_without_lights_or_clocks() {
    let mut rig = Rig::homed("leds.chip = 'none'\nclocks.chip = 'none'").await;
    assert!(matches!(rig.board.set_clocks("", "").await, Err(Error::Unavailable(_))));
    assert_eq!(rig.carry("e2", "e4").await, Outcome::Done);
}

#[tokio::test]
async fn an_electromagnet_carries_but_never_stays_on_past_its_limit() {
    let mut rig = Rig::homed("magnet = { kind = 'electromagnet', swing_s = 0.05, longest_on_s = 1.5 }").await;
    assert_eq!((rig.carry("e2", "e4").await, rig.on("e4").await), (Outcome::Done, Some("P".into())));
    let job = rig.drag_for("a2", "11,7", 1.55).await;
    assert_eq!(rig.sim.carriage().await.unwrap().2, 0.0);
    assert!(rig.finish(job).await.1.contains("magnet.longest_on_s"));
}

#[tokio::test]
async fn the_board_tells_how_fast_its_settings_let_it_move() {
    let description = "
        gantry = { drag_speed = 90, drag_acceleration = 350, travel_speed = 210, travel_acceleration = 900 }
        magnet.swing_s = 0.5
    ";
    let rig = Rig::start(description, None).await;
    assert_eq!(rig.board.drag_limits().await.unwrap(), (90.0, 350.0));
    assert_eq!(rig.board.travel_limits().await.unwrap(), (210.0, 900.0));
    assert_eq!(rig.board.swing_seconds().await.unwrap(), 0.5);
}
