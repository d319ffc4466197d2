//! The description of a build, and each of the parts that it can name.

use cyberchess_board::Config;
use cyberchess_board::config::Leds;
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
                Leds {
                    speed_hz: Some(config.leds.speed()),
                    longest_bit_us: Some(config.leds.longest_bit(false)),
                    ..config.leds.clone()
                },
                &config.table.captures,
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
        ("[leds]\nchip = 'sk6812'", ["line 2", "`apa102`"]),
        ("[table]\npitch_mm = 50\nclearance_mm = 45", ["line 3: table.clearance_mm is 45", "would do is 40 mm"]),
        ("table.piece_mm = 51", ["line 1: table.piece_mm is 51", "the widest base that would do is 50.8 mm"]),
        ("table.piece_by_kind_mm.king = 60", ["line 1: table.piece_by_kind_mm is 60", "would do is 50.8 mm"]),
        ("table.piece_mm = nan", ["line 1: table.piece_mm is NaN", "between 1 and 50.8"]),
        ("magnet.lag_mm = -1", ["line 1: magnet.lag_mm is -1", "between 0 and 12.7"]),
        ("magnet.tug_mm = 40", ["line 1: magnet.tug_mm", "[simulator.build.magnet]"]),
        ("gantry.scale = [1, 103]", ["line 1: gantry.scale is 103", "between 0.8 and 1.25"]),
        ("[gantry]\ndrag_speed = nan", ["line 2: gantry.drag_speed is NaN", "between"]),
        ("[gantry]\nsteps_per_mm = 106.9\ntravel_speed = 400", ["line 3", "set 374 or less"]),
        ("[pins]\nx_step = 25", ["line 2: pins.y_dir and pins.x_step are both 25", "its own pin"]),
        ("[pins]\nx_step = 5", ["line 2: pins.x_step has GPIO 5", "the reeds' SPI bus"]),
        ("[pins]\ny_dir = 10", ["line 2: pins.y_dir", "the LEDs' SPI bus"]),
        ("pins.not_enable = [12]", ["line 1: pins.not_enable", "the servo's PWM"]),
        ("pins.x_dir = 3\nwhite_glove.fitted = true", ["line 1: pins.x_dir", "the I2C bus"]),
        ("table = { captures = 'bin', bin = 'e4' }", ["line 1: table.bin", "beside the a-file"]),
        ("gantry.steps_per_mm = [80, 0]", ["line 1: gantry.steps_per_mm is 0", "between"]),
        ("gantry.steps_per_mm = [80]", ["line 1", "two as [x, y]"]),
        ("reeds.chip = '74hc4067'", ["pins.reed_selects", "four pins"]),
        ("reeds = { chip = 'mcp23017', addresses = [0x20] }", ["reeds.addresses", "14 inputs for 96 sensors"]),
        ("reeds.order = ['a1', '', 'a1']", ["line 1: reeds.order", "names a1 twice"]),
        ("reeds = { cells = 'squares', order = ['a1'] }", ["line 1: reeds.order", "leaves out b1"]),
        ("leds = { chip = 'ws2812', speed_hz = 8000000 }", ["line 1: leds.speed_hz", "3800000"]),
        ("\n[simulator.build.table]\npitch_mm = 5", ["line 3: simulator.build.table.pitch_mm", "between"]),
        (
            "reeds = { chip = 'mcp23017', cells = 'squares', addresses = [32, 33, 34, 35, 36] }\nclocks.chip = 'icm7211'",
            ["clocks.addresses has 0x20", "reeds.addresses"],
        ),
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
        "leds.chip = 'ws2812'".to_owned(),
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

#[tokio::test]
async fn a_speed_that_is_left_out_is_one_that_the_steps_can_keep_up_with() {
    let mut rig = Rig::homed("gantry = { steps_per_mm = 80, kinematics = 'corexy' }").await;
    assert_eq!((rig.board.travel_limits().await.unwrap().0, rig.carry("e2", "e4").await), (353.0, Outcome::Done));
}

#[tokio::test]
async fn end_stops_may_be_at_either_end_and_of_either_level() {
    let ends = "home_x = 'right', home_y = 'far', end_stops_pressed = ['low', 'high'], origin_mm = [12, 30]";
    let mut rig = Rig::homed(&format!("gantry = {{ {ends}, steps_per_mm = [20, 50] }}")).await;
    for (from, to) in [("e2", "0,0"), ("0,0", "11,7")] {
        assert_eq!((rig.carry(from, to).await, rig.on(to).await), (Outcome::Done, Some("P".into())));
        let home = rig.board.home().await.unwrap();
        assert_eq!((rig.finish(home).await.0, rig.sim.collisions().await.unwrap()), (Outcome::Done, 0));
    }
}

#[tokio::test]
async fn a_chain_of_lights_runs_as_the_cells_lie() {
    let lights = "leds = { order = 'snaking-rows', first_corner = 'near-right' }";
    let rig = Rig::start(&format!("table.captures = 'rim'\n{lights}"), None).await;
    let chain = rig.tools.led_chain().await.unwrap();
    assert_eq!(chain[6..11], ["0,1", "0,0", "1,0", "a1", "b1"]);
}

#[tokio::test]
async fn a_setting_that_differs_from_the_simulated_build_fails() {
    for (wrong, complaint) in [
        ("gantry.reverse_x = true", "x end stop"),
        ("gantry.home_y = 'far'", "y end stop"),
        ("gantry.end_stops_pressed = 'low'", "x end stop stays pressed"),
        ("pins.not_enable = [26]", "x end stop was not found"),
        ("pins.y_step = 14", "y end stop was not found"),
    ] {
        let (outcome, reason) = Rig::start(&format!("{wrong}\n[simulator.build]"), None).await.finish(1).await;
        assert!(outcome == Outcome::Fault && reason.contains(complaint), "{wrong}: {reason}");
    }
    for wrong in ["gantry.steps_per_mm = 20", "table.pitch_mm = 50", "magnet.kind = 'electromagnet'"] {
        let mut rig = Rig::start(&format!("{wrong}\n[simulator.build]"), None).await;
        rig.finish(1).await;
        assert_ne!(rig.carry("e2", "e4").await, Outcome::Done, "{wrong}");
    }
}

#[tokio::test]
async fn motors_stall_past_a_speed_or_an_acceleration() {
    for (limit, arrives) in [
        ("stall_speed = 450", true),
        ("stall_speed = 250", false),
        ("stall_acceleration = 3000", true),
        ("stall_acceleration = 900", false),
    ] {
        let mut rig = Rig::homed(&format!("gantry.homing_speed = 20\nsimulator.{limit}")).await;
        let jog = rig.tools.jog(600.0, 0.0).await.unwrap();
        rig.finish(jog).await;
        let astray = rig.sim.carriage().await.unwrap().0 - rig.board.carriage().await.unwrap().0;
        assert_eq!(astray.abs() < 0.1, arrives, "{limit}: {astray}");
    }
}

#[tokio::test]
async fn without_sensors_a_carry_to_the_bin_is_finished_after_a_stop() {
    let mut rig = Rig::homed("table.captures = 'bin'\nreeds.chip = 'none'").await;
    assert!(matches!(rig.board.carry("h2", "1,3").await, Err(Error::NoPiece(_))));
    let pieces: Vec<String> = rig.sim.pieces().await.unwrap().into_iter().map(|piece| piece.1).collect();
    rig.board.ignore(&pieces, &pieces).await.unwrap();
    assert!(matches!(rig.board.carry("h2", "0,0").await, Err(Error::InvalidArgument(_))));
    let job = rig.drag_for("h2", "1,3", 1.0).await;
    rig.board.stop().await.unwrap();
    rig.finish(job).await;
    assert!(matches!(rig.board.carry("a2", "a3").await, Err(Error::Stranded(_))));
    rig.board.recover().await.unwrap();
    assert_eq!(rig.carry("g2", "1,3").await, Outcome::Done);
    let counts = (rig.sim.pieces().await.unwrap().len(), rig.board.occupied().await.unwrap().len());
    assert_eq!((counts, rig.sim.collisions().await.unwrap()), ((30, 30), 0));
}
