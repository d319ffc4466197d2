//! Listening in real rooms: motors, headsets, the board's own voice and a wake word.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;

use cyberchess_dbus::game::GameSignal;
use cyberchess_speech::audio::{RATE, read_clip};

use crate::bus::{PrivateBus, patiently};
use crate::spoken_game::{LONGEST_WAIT, PERIOD, Player};
use crate::support::{START, cess, record, script};

/// A stepper's whine, rising from 300 Hz, about 10 dB below the test's voice.
fn whine(length: usize) -> Vec<i16> {
    let mut random = fastrand::Rng::with_seed(1);
    let sample = |index: usize| {
        let seconds = index as f32 / RATE as f32;
        let phase = std::f32::consts::TAU * (300.0 + 100.0 * seconds) * seconds;
        (1_800.0 * (1..5).map(|harmonic| (harmonic as f32 * phase).sin() / harmonic as f32).sum::<f32>()) as i16
            + random.i16(-300..300)
    };
    (0..length).map(sample).collect()
}

/// A second of silence, the words, and silence until the board must have acted, in whole periods.
pub fn spoken(bus: &PrivateBus, text: &str) -> Vec<i16> {
    let mut samples = [vec![0; RATE], read_clip(&record(&bus.path(""), text)).unwrap()].concat();
    samples.resize(samples.len().next_multiple_of(2 * PERIOD) + LONGEST_WAIT, 0);
    samples
}

const HEADSETS: &str =
    "speech.headsets = { white = { device = 'default', channel = 0 }, black = { device = 'default', channel = 1 } }";

/// Each headset also picks up the other player, at an eighth of the level.
fn through_headset(bus: &PrivateBus, side: usize, text: &str) -> Vec<i16> {
    let both = |sample: i16| [0, 1].map(|channel| if channel == side { sample } else { sample / 8 });
    spoken(bus, text).into_iter().flat_map(both).collect()
}

/// Reads the speaker's pipe until the board is silent, and returns how many samples that took.
async fn play_out(speaker: &mut File, player: &Player<'_>) -> usize {
    let mut sound = Vec::new();
    loop {
        let is_last = !player.game.speaking().await.unwrap();
        assert_eq!(speaker.read_to_end(&mut sound).unwrap_err().kind(), ErrorKind::WouldBlock);
        if is_last {
            return sound.len() / 2;
        }
    }
}

async fn next_said(player: &mut Player<'_>) -> String {
    loop {
        if let GameSignal::Said { text } = patiently(player.signals.next()).await.unwrap() {
            return text;
        }
    }
}

#[tokio::test]
async fn stop_is_heard_over_the_motors_without_the_wake_word_and_continue_finishes() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    // The magnet is so slow that the gantry is certain to be at work when "stop" is heard.
    let _board = bus.start_slow_board().await;
    let _game = bus.start_game_with("speech.wake_word = 'computer'").await;
    player.await_quiet().await;
    player.send(&spoken(&bus, "pawn to hotel four"));
    player.send(&spoken(&bus, "computer, knight to foxtrot three"));
    assert_eq!(next_said(&mut player).await, "White knight g1 to f3.");
    assert_eq!(next_said(&mut player).await, "We play with no clock.");

    player.await_silence().await;
    let words = spoken(&bus, "oh no, stop");
    player.send(
        &words.iter().zip(whine(words.len())).map(|(voice, motor)| voice.saturating_add(motor)).collect::<Vec<_>>(),
    );
    assert_eq!(next_said(&mut player).await, "Stopped. Say \"continue\" to go on.");
    player.say("computer, continue").await;
    player.await_quiet().await;
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R");
}

#[tokio::test]
async fn a_voice_counts_for_the_headset_in_which_it_is_louder() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    let _services = (bus.start_board().await, bus.start_game_with(HEADSETS).await);
    let from = |side, text| through_headset(&bus, side, text);
    player.await_quiet().await;
    player.send(&from(1, "pawn to hotel four"));
    player.send(&from(0, "knight to foxtrot three"));
    assert_eq!(next_said(&mut player).await, "White knight g1 to f3.");
    assert_eq!(next_said(&mut player).await, "We play with no clock.");
    for (side, text, reply) in [
        (0, "I offer a draw", "White offers a draw. Black, do you accept?"),
        (0, "yes", "That is for Black to answer."),
        (1, "yes", "The game is drawn by agreement."),
    ] {
        player.await_quiet().await;
        player.send(&from(side, text));
        assert_eq!(next_said(&mut player).await, reply);
    }
}

#[tokio::test]
async fn a_headset_interrupts_a_long_answer_and_continue_takes_it_up() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    // The voice gets no further than this pipe is read.
    nix::unistd::mkfifo(&bus.path("speaker.raw"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let open = File::options().read(true).write(true).custom_flags(nix::libc::O_NONBLOCK).open(bus.path("speaker.raw"));
    let mut speaker = open.unwrap();
    let _services = (bus.start_board().await, bus.start_game_with(&format!("{HEADSETS}\ngame.clock = 'none'")).await);
    patiently(player.game.wait_until("at-rest")).await.unwrap();
    play_out(&mut speaker, &player).await;
    player.game.say("read the board").await.unwrap();
    let whole = play_out(&mut speaker, &player).await;
    player.await_quiet().await;

    player.game.say("read the board").await.unwrap();
    let first_part = next_said(&mut player).await;
    player.send(&through_headset(&bus, 0, "stop"));
    while !next_said(&mut player).await.starts_with("Stopped") {}
    let cut_short = play_out(&mut speaker, &player).await;
    assert!(cut_short < whole / 2, "{cut_short} samples of {whole} were spoken");

    player.send(&through_headset(&bus, 0, "continue"));
    while next_said(&mut player).await != first_part {}
}

#[tokio::test]
async fn a_microphone_that_clips_is_told_of_once() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    let _services = (bus.start_board().await, bus.start_game().await);
    let overloaded = |text| spoken(&bus, text).into_iter().map(|sample| sample.saturating_mul(5)).collect::<Vec<_>>();
    let mut said = Vec::new();
    for (question, square) in [("what is on alpha one", "a1"), ("what is on hotel two", "h2")].repeat(2) {
        player.await_silence().await;
        player.send(&overloaded(question));
        said.push(next_said(&mut player).await);
        while !said[said.len() - 1].contains(square) {
            said.push(next_said(&mut player).await);
        }
        player.game.wait(0.0).await.unwrap();
    }
    assert_eq!(said.iter().filter(|line| line.starts_with("You are too loud for the microphone")).count(), 1);
}

#[tokio::test]
async fn a_microphone_that_is_plugged_in_late_is_announced_and_used() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    std::fs::rename(bus.path("microphone"), bus.path("unplugged")).unwrap();
    let _services = (bus.start_board().await, bus.start_game().await);
    while !player.game.notices().await.unwrap().iter().any(|notice| notice.starts_with("No microphone")) {
        player.game.wait(0.01).await.unwrap();
    }
    player.await_quiet().await;
    std::fs::rename(bus.path("unplugged"), bus.path("microphone")).unwrap();
    player.send(&[0; 2 * PERIOD]);
    assert_eq!(next_said(&mut player).await, "The microphone is working.");
    player.play("knight to foxtrot three", "g1f3").await;
}

#[test]
fn motors_alone_are_no_command() {
    let folder = tempfile::tempdir().unwrap();
    let write = |length: usize| {
        let file = folder.path().join(format!("{length}.wav"));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(&file, spec).unwrap();
        [vec![0; RATE], whine(length)].concat().into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
        format!("{}\t{START}\n", file.display())
    };
    assert_eq!(cess(&["hear"], [RATE / 3, RATE, 2 * RATE].map(write).concat()).output, "none\n".repeat(3));
}

#[test]
fn a_promotion_is_settled_by_voice_alone() {
    let folder = tempfile::tempdir().unwrap();
    let lines = ["pawn to alpha eight", "promote to rook"]
        .map(|text| format!("/say {}\n", record(folder.path(), text).display()));
    let run = script(folder.path(), &["--fen", "8/P6k/8/8/8/8/8/K7 w - - 0 1"], lines.concat());
    assert_eq!(
        (run.fields("ready", "question")[1].as_str(), run.fields("move", "uci")),
        ("promotion", vec!["a7a8r".into()])
    );
}
