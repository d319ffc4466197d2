//! The board's tunes: a few notes of a bell.

use std::f32::consts::TAU;

use cyberchess_game::io::Chime;

use crate::audio::RATE;

const BEAT: usize = RATE / 8;
const RING: usize = RATE * 2 / 5;

pub fn sound(chime: Chime) -> Vec<i16> {
    // In semitones above the C over middle C.
    let notes: &[i8] = match chime {
        Chime::Welcome => &[0, 4, 7, 12],
        Chime::Start => &[7, 12],
        Chime::Farewell => &[12, 7, 4, 0],
    };
    let ringing = |semitones: i8, age: usize| {
        let (pitch, left) = (523.25 * (f32::from(semitones) / 12.0).exp2(), 1.0 - age as f32 / RING as f32);
        // A few milliseconds of attack keep it from clicking.
        (TAU * pitch * age as f32 / RATE as f32).sin() * left.max(0.0).powi(3) * (age as f32 / 64.0).min(1.0)
    };
    let sample = |index: usize| {
        let struck = (0..=index / BEAT).zip(notes);
        (12_000.0 * struck.map(|(beat, note)| ringing(*note, index - beat * BEAT)).sum::<f32>()) as i16
    };
    (0..(notes.len() - 1) * BEAT + RING).map(sample).collect()
}
