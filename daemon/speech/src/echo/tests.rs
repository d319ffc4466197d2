use super::*;
use crate::voice::espeak;

const LINE: &str = "White has a king on g1, a queen on d1, rooks on a1 and f1, and pawns on e4 and d4.";

/// What a microphone gets of `played`: a tenth of a second late and `slip` samples more, twice over from the walls, and
/// by a clock that differs by `drift`.
fn echo(played: &[i16], slip: f64, drift: f64) -> Vec<i16> {
    let at = |time: f64| {
        let sinc = |x: f64| if x == 0.0 { 1.0 } else { (x * std::f64::consts::PI).sin() / (x * std::f64::consts::PI) };
        let near = (time as usize).saturating_sub(8)..(time as usize + 8).min(played.len());
        near.map(|index| f64::from(played[index]) * sinc(time - index as f64) * sinc((time - index as f64) / 8.0))
            .sum::<f64>()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let sample = |index: usize| {
        let time = index as f64 * (1.0 + drift) - 1_600.0 - slip;
        (0.4 * at(time) - 0.15 * at(time - 170.0) + 0.08 * at(time - 900.0)) as i16 + random.i16(-10..=10)
    };
    (0..played.len() + RATE).map(sample).collect()
}

fn level(sound: impl Iterator<Item = i16>) -> f64 {
    10.0 * sound.map(|sample| f64::from(sample).powi(2)).sum::<f64>().log10()
}

fn live(canceller: &mut Canceller, heard: &[i16], number: u64, samples: &[i16]) -> Vec<i16> {
    heard.chunks(320).flat_map(|period| canceller.clean(period, Played { number, samples, position: 0 })).collect()
}

#[test]
fn each_line_is_cancelled_from_its_start_though_it_slips_and_the_clocks_differ() {
    let (played, mut canceller) = (espeak::say(LINE, "en-us", 175).unwrap(), Canceller::default());
    live(&mut canceller, &echo(&played, 0.0, 1e-4), 0, &played);
    for (number, slip) in [(1, 37.4), (2, -150.7), (3, 3.0)] {
        let heard = echo(&played, slip, 1e-4);
        let cleaned = live(&mut canceller, &heard, number, &played);
        let gain = level(cleaned[..RATE].iter().copied()) - level(heard[..RATE].iter().copied());
        assert!(gain < -20.0, "line {number} is at {gain} dB");
    }
}

#[test]
fn a_voice_over_the_echo_comes_through_whole() {
    let played = espeak::say(LINE, "en-us", 175).unwrap();
    let voice = Vec::from_iter(espeak::say("knight to f3", "en+f3", 150).unwrap().iter().map(|sample| sample / 3));
    let mut heard = echo(&played, 0.0, -8e-5);
    heard[2 * RATE..].iter_mut().zip(&voice).for_each(|(heard, voice)| *heard += voice);
    let cleaned = Canceller::clean_clip(&heard, &played);
    let rest = cleaned[2 * RATE..].iter().zip(&voice).map(|(cleaned, voice)| cleaned - voice);
    let clarity = level(voice.iter().copied()) - level(rest);
    assert!(clarity > 12.0, "{clarity} dB");
}

#[test]
fn a_microphone_that_gets_no_echo_is_left_alone() {
    let played = espeak::say(LINE, "en-us", 175).unwrap();
    let heard = espeak::say("knight to f3, if you would be so kind", "en+f3", 150).unwrap();
    assert!(Canceller::clean_clip(&heard, &played).starts_with(&heard));
}
