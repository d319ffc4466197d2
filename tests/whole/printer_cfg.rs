//! `cess init` with a configuration of Klipper's.

use std::path::Path;

use crate::replay::replay;
use crate::support::{Run, cess};

const PRINTER: &str = "\
# A made-up board. Compile the firmware for the STM32G0B1 with an \"8KiB bootloader\", and
# set \"GPIO pins to set at micro-controller startup\" to \"!PA14\".

[include parts/*.cfg]
[include mainsail.cfg]

[mcu]
serial = /dev/serial/by-id/usb-Klipper_stm32g0b1xx_0-if00

[printer]
kinematics: corexy  # with two belts

[gcode_macro PARK]
gcode:
  {% set axes = ['x', 'y'] %}
  [stepper_x]
  G1 X0

[extruder]
heater_pin: PC8
[heater_bed]
heater_pin: !PC9
[fan]
pin: FAN0

[board_pins]
aliases:
    FAN0=PC6,  EXP1_1=PB5,
    EXP1_2=<GND>

[static_digital_output usb]
pins: !PA14

#*# <---------------------- SAVE_CONFIG ---------------------->
";

const MOTORS: &str = "\
[stepper_x]
step_pin: PB13
dir_pin: !PB12
enable_pin: !PB14
microsteps: 16
rotation_distance: 40
endstop_pin: ^PC0
position_endstop: 0
position_max: 235

[stepper_y]
step_pin: PB10
dir_pin: PB2
enable_pin: !PB14
microsteps: 8
full_steps_per_rotation: 400
gear_ratio: 30:20
rotation_distance: 80
endstop_pin: ^!PC1 ; normally open
position_endstop: 235
position_max: 235

[tmc2209 stepper_x]
uart_pin: PC11
run_current: 0.6
diag_pin: ^PC2
driver_SGTHRS: 90

[tmc2209 stepper_y]
uart_pin: PC11
uart_address: 2
run_current: 0.7
diag_pin: ^PC3
driver_SGTHRS: 70
";

/// The answers: squares of 40 mm, a rim, an electromagnet on the fan's output, no sensors and no lights.
const PLAIN: &str = "40\nrim\n\n\nfan\nnone\n\n";

/// Makes the same change in both files, and gives what was written.
fn init(folder: &Path, change: impl Fn(&str) -> String, answers: &str) -> (Run, toml::Table) {
    let [source, target] = ["printer.cfg", "board.toml"].map(|name| folder.join(name).display().to_string());
    std::fs::create_dir_all(folder.join("parts")).unwrap();
    std::fs::write(&source, change(PRINTER)).unwrap();
    std::fs::write(folder.join("parts/motors.cfg"), change(MOTORS)).unwrap();
    let run = cess(&["init", &source, &target], answers);
    (run, std::fs::read_to_string(target).unwrap_or_default().parse().unwrap())
}

fn assert_has(written: &toml::Table, expected: &str) {
    for (section, settings) in expected.parse::<toml::Table>().unwrap() {
        let own = section.split('.').fold(&toml::Value::from(written.clone()), |table, key| &table[key]).clone();
        settings.as_table().unwrap().iter().for_each(|(key, value)| assert_eq!(own.get(key), Some(value), "{key}"));
    }
}

fn plays(folder: &Path) -> bool {
    let run = replay("1. e4 d5 2. exd5 *", &["--board", folder.join("board.toml").to_str().unwrap()]);
    run.status == 0 && run.json()[0]["collisions"] == 0
}

#[test]
fn what_the_file_knows_is_taken_and_only_the_rest_is_asked() {
    let as_windows_saves_it = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for change in [&str::to_owned as &dyn Fn(&str) -> String, &as_windows_saves_it] {
        let folder = tempfile::tempdir().unwrap();
        let answers = "40\nrim\n\n\nbed\nfan\nanalog\n\nsquares\nPB5 PB13 PB8\nPB5 PC8 PB8\nPB5 PB9 PB8\nPA0 to PA3\nPA9 PA10\n\n";
        let (run, written) = init(folder.path(), change, answers);
        assert_eq!(run.status, 0, "{}{}", run.output, run.errors);
        assert_has(
            &written,
            "controller.device = '/dev/serial/by-id/usb-Klipper_stm32g0b1xx_0-if00'
            gantry = { kinematics = 'corexy', steps_per_mm = [80, 60], reverse_x = true, reverse_y = false, home_y = 'far', end_stops_pressed = ['high', 'low'] }
            drivers = { chip = 'tmc2209', current_a = [0.6, 0.7], microsteps = [16, 8], addresses = [0, 2], quiet = false }
            'controller.pins' = { not_enable = ['PB14'], driver_uart = ['PC11'], magnet = 'PC6', held_low = ['PA14'], reed_enables = ['PA9', 'PA10'] }",
        );
        for told in [
            "Pin PB13 is taken by controller.pins.x_step",
            "Pin PC8 is taken by the output of [extruder]",
            "includes mainsail.cfg",
            "[heater_bed] is on while its pin is low",
            "must travel 400 by 400 mm",
            "8KiB bootloader",
            "\"!PA14\"",
            "ADC\" and \"Trinamic",
        ] {
            assert!(run.output.contains(told), "{told}: {}", run.output);
        }
        assert!(!run.output.contains("STEP") && plays(folder.path()), "{}", run.output);
    }
}

#[test]
fn virtual_end_stops_become_homing_by_stall() {
    let folder = tempfile::tempdir().unwrap();
    let change = |text: &str| {
        text.replace("^PC0", "tmc2209_stepper_x:virtual_endstop").replace("^!PC1", "tmc2209_stepper_y:virtual_endstop")
    };
    let (run, written) = init(folder.path(), change, PLAIN);
    assert_eq!(run.status, 0, "{}", run.errors);
    assert_has(
        &written,
        "drivers = { stall_threshold = [90, 70], quiet = true }\n'controller.pins'.y_end_stop = 'PC3'",
    );
    assert!(plays(folder.path()));
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_reason_before_any_question() {
    for (old, new, reason) in [
        ("corexy", "delta", "its kinematics are delta"),
        ("tmc2209", "tmc5160", "TMC5160 drivers are set up over SPI"),
        ("[fan]", "[mcp4451 pot]", "current is set through [mcp4451 pot]"),
        ("serial =", "canbus_uuid =", "CAN bus"),
        ("^PC0", "^head:PC0", "is not on the controller that has the x motor"),
        ("^PC0", "tmc2209_stepper_x:virtual_endstop", "both must do the same"),
        ("PB10", "PB13", "Pin PB13 is taken by controller.pins.x_step"),
        ("\nenable_pin", "\n  enable_pin", "is the next line indented?"),
        ("PB10", "EXP1_2", "EXP1_2 is no pin of a chip"),
        ("distance: 40", "distance: forty", "rotation_distance under [stepper_x] is \"forty\""),
        ("distance: 40", "distance: 0", "[stepper_x] makes inf steps"),
        ("parts/*", "gone/*", "includes gone/*.cfg and mainsail.cfg, which is not there"),
        ("mainsail", "printer", "includes itself"),
        ("[printer]", "printer", "line 10 of"),
    ] {
        let (run, written) = init(tempfile::tempdir().unwrap().path(), |text| text.replace(old, new), PLAIN);
        assert!(run.status == 1 && run.errors.contains(reason), "{reason}: {}", run.errors);
        assert!(run.output.is_empty() && written.is_empty(), "{}", run.output);
    }
}
