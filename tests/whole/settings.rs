//! Settings files as people type them.

use itertools::Itertools;

/// What these keys take is a name, a path or a secret, whose letter case counts.
const NAMES: &str = "device i2c_device white_name black_name token certificate key command openings url microphone \
    speaker voice voice_model sphinx_model moonshine_model wake_word";

/// A sample with every key that it explains set.
fn uncommented(sample: &str) -> String {
    sample.lines().map(|line| line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line)).join("\n")
}

fn shouted(settings: &str) -> String {
    let is_name = |key: &str| NAMES.split(' ').any(|name| key.trim() == name);
    let shout = |line: &str| match line.split_once('=') {
        // Numbers in hexadecimal, devices and the GPIO chip's label stay as they are.
        Some((key, value)) if is_name(key) || ["0x", "device", "pinctrl"].iter().any(|kept| value.contains(kept)) => {
            format!("{}={value}", key.to_uppercase())
        }
        _ => line.to_uppercase(),
    };
    settings.lines().map(shout).join("\n")
}

#[test]
fn the_games_keys_and_words_ignore_letter_case() {
    let settings = uncommented(include_str!("../../etc/game.toml"));
    let read = |text: &str| format!("{:?}", cyberchess_service::Config::parse(text).unwrap());
    assert!(shouted(&settings).contains("CONFIRM = \"UNSURE\""));
    assert_eq!(read(&shouted(&settings)), read(&settings));
}

#[test]
fn the_boards_keys_and_words_ignore_letter_case() {
    let presets = ["reference", "ghostchess", "voice-and-bin", "auto-chess-backend"];
    let presets = presets.map(|name| std::fs::read_to_string(format!("etc/boards/{name}.toml")).unwrap());
    for settings in presets.into_iter().chain([uncommented(include_str!("../../etc/board.toml"))]) {
        let read = |text: &str| format!("{:?}", cyberchess_board::Config::parse(text, true).unwrap());
        assert_eq!(read(&shouted(&settings)), read(&settings));
    }
}
