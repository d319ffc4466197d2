//! Games without voice or hands: by glove, by whistle and by button, each from the wire or the sound up.

use std::f64::consts::TAU;

use cyberchess_dbus::game::GameSignal;
use cyberchess_speech::audio::RATE;
use shakmaty::{Color, Square};

use crate::bus::{PrivateBus, Process, patiently};
use crate::simulated::Simulated;
use crate::spoken_game::{PERIOD, Player};
use crate::support::script;

/// 0.4 seconds of a breathy note with a little vibrato, between two silences.
pub fn whistle(hertz: f64) -> Vec<i16> {
    let mut breath = fastrand::Rng::with_seed(1);
    let note = (0..20 * PERIOD).map(|index| index as f64 / RATE as f64).map(|time| {
        let phase = TAU * hertz * time + 3.0 * (TAU * 5.0 * time).sin();
        (6_000.0 * phase.sin() + 300.0 * (2.0 * phase).sin()) as i16 + breath.i16(-500..500)
    });
    [vec![0; 2 * PERIOD], note.collect(), vec![0; 10 * PERIOD]].concat()
}

/// The verbs that take a glove's cursor to a square, one tilt for each step, and pinch there.
fn point(side: Color, cursor: &mut Square, to: Square) -> String {
    let (from, sign) = (std::mem::replace(cursor, to), side.fold_wb(1, -1));
    let (right, forward) = (sign * (to.file() - from.file()), sign * (to.rank() - from.rank()));
    let steps = |count: i32, right: i32, forward: i32| {
        format!("/tilt {side} {right} {forward}\n/tilt {side} 0 0\n").repeat(count.unsigned_abs() as usize)
    };
    steps(right, 20 * right.signum(), 0) + &steps(forward, 0, 20 * forward.signum()) + &format!("/pinch {side}\n")
}

#[test]
fn a_game_by_gloves_with_a_refusal_and_mate() {
    let (mut cursors, mut verbs) = ([Square::E7, Square::E2], String::from("/wait 2\n"));
    for uci in ["We2e4", "Be7e5", "Wd1h5", "Bf7f6", "Bb8c6", "Wf1c4", "Bg8f6", "Wh5f7"] {
        let side = Color::from_white(uci.starts_with('W'));
        for square in [&uci[1..3], &uci[3..]] {
            verbs += &point(side, &mut cursors[side as usize], square.parse().unwrap());
        }
    }
    let run = script(tempfile::tempdir().unwrap().path(), &["--clock", "none"], verbs);
    assert_eq!(run.fields("move", "san"), ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]);
    assert_eq!(run.fields("refused", "reason"), ["Illegal move. The pawn on f7 is pinned to your king from h5."]);
    assert_eq!(run.fields("over", "result"), ["1-0"]);
}

impl Simulated {
    /// Listens to a scan until it offers `entry`, and takes as long as a person to react.
    async fn await_offer(&mut self, entry: &str) {
        for _ in 0..1_000 {
            self.wait(0.1).await;
            if self.said().ends_with(entry) {
                return self.wait(0.4).await;
            }
        }
        panic!("\"{entry}\" is never offered: {}", self.said());
    }
}

#[tokio::test]
async fn a_game_by_whistles_alone_from_the_first_question_to_the_next_game() {
    let mut table = Simulated::start(None, "ask").await;
    for entries in [
        "No clock?",
        "Pawn f2?,To f3?",
        "Pawn e7?,To e5?",
        "Pawn g2?,To g4?",
        "Queen d8?,To h4?",
        "New game?,Yes?,No clock?",
    ] {
        table.rest().await;
        table.game.hear(&whistle(1_600.0)).await.unwrap();
        for entry in entries.split(',') {
            table.await_offer(entry).await;
            table.game.hear(&whistle(1_700.0)).await.unwrap();
        }
    }
    table.rest().await;
    assert!(table.signals.contains(&GameSignal::Over { result: "0-1".into(), reason: "checkmate".into() }));
    assert!(table.game.history().await.unwrap().is_empty() && table.agrees().await);
}

#[test]
fn the_button_makes_a_move() {
    let run = script(tempfile::tempdir().unwrap().path(), &["--clock", "none"], "/press\n/wait 0.5\n".repeat(3));
    assert_eq!(run.fields("move", "san"), ["a3"]);
}

#[tokio::test]
async fn calibration_borrows_the_microphone_and_the_game_takes_its_pitch() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    let _board = bus.start_board().await;
    // The game keeps off the pipe, where its read would block until a sound came.
    let _game = bus.start_game_with("speech.microphone = 'absent'\ngame.clock = 'none'").await;
    let (_tool, mut lines) = Process::printing(bus.command(env!("CARGO_BIN_EXE_cess")).args(["calibrate", "whistle"]));
    assert!(lines.next().unwrap().starts_with("Whistle 3 times"));
    player.send(&[2_380.0, 2_400.0, 2_430.0].map(whistle).concat());
    assert!(lines.last().unwrap().starts_with("The board now listens for whistles from 2"));

    for (hertz, counts) in [(1_650.0, false), (2_400.0, true)] {
        player.await_quiet().await;
        patiently(player.game.hear(&whistle(hertz))).await.unwrap();
        assert_eq!(std::iter::from_fn(|| player.signals.try_next()).any(|heard| heard == GameSignal::Whistled), counts);
    }
}
