//! Finds where utterances begin and end, by their loudness over the room's own.

use std::collections::VecDeque;
use std::time::Duration;

use crate::audio::{self, RATE};
use crate::turns::Span;

/// All other lengths here count these frames of 10 ms.
pub const FRAME: usize = RATE / 100;
const ROOM_MEMORY: usize = 400;
/// Levels are kept for as long as a verdict can wait, to tell which headset it was louder in.
const MEMORY: usize = 1_600;
const LEAD_IN: usize = 30;
const ONSET: usize = 3;
/// After this much quiet, an utterance is worth a look.
const PAUSE: usize = 20;
/// An utterance that is longer than this is mostly talk, and costly to read at every breath. It needs a longer pause.
const LONG: usize = 300;
const PAUSE_IF_LONG: usize = 60;
/// So much quiet is left between two parts of a sentence, of each one's own.
const BETWEEN_PARTS: usize = 10;
/// No command takes longer, so anything that does is talk.
const LONGEST: usize = 800;

// In decibels.
const START_ABOVE_ROOM: f32 = 9.0;
const GO_ON_ABOVE_ROOM: f32 = 6.0;
/// Breath and echo trail a loud voice, far above the level of a quiet room.
const GO_ON_BELOW_PEAK: f32 = 32.0;
const QUIETEST_ROOM: f32 = -72.0;
/// A voice that is so much louder than the talk before it is nearer, and speaks over that.
const NEARER: f32 = 7.0;
/// What stays this far below an utterance's peak, and yet goes on, is someone else's talk. A voice sinks nearly as far.
const FAINT: f32 = 13.0;

/// It must go on for so long, which is longer than any word that a speaker lets drop.
const TALK_AFTER: usize = 70;
/// Talk is so many loud frames among those that the room is remembered for, up to the lead-in.
const LEAST_TALK: usize = 60;

/// A point at which an utterance may be complete.
#[derive(Debug, PartialEq, Eq)]
pub enum Boundary {
    /// The speaker has paused, and may go on.
    Pause,
    /// It has gone on for too long to be a command.
    Overlong,
}

struct Utterance {
    /// How long ago it began.
    age: usize,
    quiet_for: usize,
    peak: f32,
    /// The peak of the talk that it is spoken over.
    over_talk: Option<f32>,
    /// How long it has been well below its peak.
    faint_for: usize,
}

impl Utterance {
    fn new(peak: f32, over_talk: Option<f32>) -> Self {
        Self { age: ONSET, quiet_for: 0, peak, over_talk, faint_for: 0 }
    }

    /// The quiet after which it is worth a look.
    fn pause(&self) -> usize {
        if self.age - self.quiet_for > LONG { PAUSE_IF_LONG } else { PAUSE }
    }

    /// Whether the speaker has just turned out to have finished, with others talking on.
    fn gives_way_to_talk(&self) -> bool {
        self.over_talk.is_none() && self.faint_for == TALK_AFTER && self.quiet_for < PAUSE / 2
    }
}

#[derive(Default)]
pub struct Endpointer {
    meter: Meter,
    levels: VecDeque<f32>,
    /// The lead-in, and the utterance if there is one.
    samples: Vec<i16>,
    loud_for: usize,
    utterance: Option<Utterance>,
}

/// Measures loudness without the hum and rumble below some 250 Hz.
#[derive(Default)]
pub struct Meter {
    last_input: f32,
    last_output: f32,
}

impl Meter {
    pub fn decibels(&mut self, frame: &[i16]) -> f32 {
        let mut energy = 1e-12;
        for input in frame.iter().map(|sample| f32::from(*sample) / 32_768.0) {
            self.last_output = 0.91 * (self.last_output + input - std::mem::replace(&mut self.last_input, input));
            energy += self.last_output.powi(2);
        }
        // Decaying through the denormal numbers in digital silence would be slow.
        self.last_output *= f32::from(self.last_output.abs() > 1e-9);
        10.0 * (energy / frame.len() as f32).log10()
    }
}

impl Endpointer {
    /// How much sound from before its start an utterance has.
    pub const LEAD_IN: Duration = audio::duration(LEAD_IN * FRAME);

    /// One that has heard the room in which `clip` was recorded, as a live one would have.
    pub fn for_clip(clip: &[i16]) -> Self {
        let mut meter = Meter::default();
        let mut levels: Vec<f32> = clip.chunks_exact(FRAME).map(|frame| meter.decibels(frame)).collect();
        levels.sort_by(f32::total_cmp);
        let room = levels.get(levels.len() / 10).copied().unwrap_or(QUIETEST_ROOM);
        Self { levels: vec![room; ROOM_MEMORY].into(), ..Self::default() }
    }

    /// The levels that the room is judged by, the latest first.
    fn latest(levels: &VecDeque<f32>) -> impl Iterator<Item = f32> + Clone {
        levels.iter().rev().take(ROOM_MEMORY).copied()
    }

    /// The level that the room stays above for four fifths of the time.
    fn room(&self) -> f32 {
        let mut levels = Vec::from_iter(Self::latest(&self.levels));
        let fifth = levels.len() / 5;
        levels.select_nth_unstable_by(fifth, f32::total_cmp).1.max(QUIETEST_ROOM)
    }

    /// Takes one frame.
    pub fn feed(&mut self, frame: &[i16]) -> Option<Boundary> {
        let level = self.meter.decibels(frame);
        if self.levels.len() == MEMORY {
            self.levels.pop_front();
        }
        self.levels.push_back(level);
        self.samples.extend(frame);
        let room = if level > QUIETEST_ROOM { self.room() } else { QUIETEST_ROOM };
        self.notice_nearer_voice(level, room);
        let threshold = match &self.utterance {
            Some(Utterance { peak, over_talk, .. }) => {
                let others = over_talk.map_or(f32::MIN, |talk| talk.min(peak - FAINT));
                (room + GO_ON_ABOVE_ROOM).max(peak - GO_ON_BELOW_PEAK).max(others)
            }
            None => room + START_ABOVE_ROOM,
        };
        self.loud_for = if level > threshold { self.loud_for + 1 } else { 0 };

        let Some(utterance) = &mut self.utterance else {
            self.samples.drain(..self.samples.len().saturating_sub((LEAD_IN + ONSET) * FRAME));
            self.utterance = (self.loud_for >= ONSET).then(|| Utterance::new(level, None));
            return None;
        };
        utterance.age += 1;
        utterance.peak = utterance.peak.max(level);
        utterance.quiet_for = if self.loud_for >= ONSET { 0 } else { utterance.quiet_for + 1 };
        utterance.faint_for = if level > utterance.peak - FAINT { 0 } else { utterance.faint_for + 1 };
        if utterance.gives_way_to_talk() && self.samples.len() < LONGEST * FRAME {
            utterance.over_talk = Some(utterance.peak - FAINT);
            utterance.quiet_for = PAUSE;
        }
        self.samples.truncate(LONGEST * FRAME);
        let boundary = if self.samples.len() == LONGEST * FRAME { Boundary::Overlong } else { Boundary::Pause };
        (utterance.quiet_for == utterance.pause()).then_some(boundary)
    }

    /// Others may talk before, through and after a command. It then begins with the nearer voice, and ends with it.
    fn notice_nearer_voice(&mut self, level: f32, room: f32) {
        let Some(utterance) = self.utterance.as_mut().filter(|utterance| utterance.over_talk.is_none()) else { return };
        let earlier = Self::latest(&self.levels).skip(LEAD_IN).filter(|earlier| *earlier > room + START_ABOVE_ROOM);
        let talk = earlier.clone().fold(f32::MIN, f32::max);
        if earlier.count() >= LEAST_TALK && level > talk + NEARER {
            *utterance = Utterance::new(level, Some(talk));
            self.samples.drain(..self.samples.len().saturating_sub(2 * LEAD_IN * FRAME));
        }
    }

    /// The utterance so far, with a little quiet at both ends. Fainter talk that has run into it is left out.
    ///
    /// The end is not trimmed so: a voice sinks towards it, and half a move can sound like another.
    pub fn utterance(&self) -> &[i16] {
        let mut meter = Meter::default();
        let levels: Vec<f32> = self.samples.chunks_exact(FRAME).map(|frame| meter.decibels(frame)).collect();
        let peak = levels.iter().copied().fold(f32::MIN, f32::max);
        let first_near = levels.iter().position(|level| *level > peak - FAINT).unwrap_or(0);
        let needless_quiet = self.utterance.as_ref().map_or(0, |it| it.quiet_for.saturating_sub(PAUSE));
        let frames = first_near.saturating_sub(LEAD_IN)..levels.len().saturating_sub(needless_quiet);
        self.samples.get(frames.start * FRAME..frames.end * FRAME).unwrap_or_default()
    }

    /// When the utterance's voice was heard, if the last frame ended at `now`. `None` between utterances.
    pub fn span(&self, now: Duration) -> Option<Span> {
        let Utterance { age, quiet_for, peak, .. } = *self.utterance.as_ref()?;
        let [start, end] = [age, quiet_for].map(|frames| now.saturating_sub(audio::duration(frames * FRAME)));
        Some(Span { start, end, level: peak })
    }

    /// Whether there is an utterance that has not come to a pause.
    pub fn is_sounding(&self) -> bool {
        self.utterance.as_ref().is_some_and(|utterance| utterance.quiet_for < utterance.pause())
    }

    /// The mean power of the last so much sound, in decibels.
    pub fn loudness(&self, last: Duration) -> f32 {
        let frames = last.div_duration_f32(audio::duration(FRAME)) as usize;
        let powers = self.levels.iter().rev().take(frames).map(|level| 10f32.powf(level / 10.0));
        10.0 * (powers.sum::<f32>() / frames.max(1) as f32).max(1e-12).log10()
    }

    /// Forgets the utterance, and waits for the next.
    pub fn start_over(&mut self) {
        self.utterance = None;
        self.loud_for = 0;
        self.samples.clear();
    }
}

/// Two utterances as one, without the pause between them. `None` if that would be too long for a command.
pub fn join(first: &[i16], second: &[i16]) -> Option<Vec<i16>> {
    let first = first.get(..first.len().checked_sub((PAUSE - BETWEEN_PARTS) * FRAME)?)?;
    let second = second.get((LEAD_IN - 2 * BETWEEN_PARTS) * FRAME..)?;
    (first.len() + second.len() < LONGEST * FRAME).then(|| [first, second].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Noise at the given amplitudes for the given numbers of frames; the frames at which boundaries fall.
    fn boundaries(script: &[(i16, usize)]) -> Vec<(usize, Boundary)> {
        let (mut random, mut endpointer) = (fastrand::Rng::with_seed(1), Endpointer::default());
        let amplitudes = script.iter().flat_map(|(amplitude, frames)| std::iter::repeat_n(*amplitude, *frames));
        let found = amplitudes.enumerate().filter_map(|(index, amplitude)| {
            let boundary = endpointer.feed(&[0; FRAME].map(|_| random.i16(-amplitude..=amplitude)))?;
            if boundary != Boundary::Pause {
                endpointer.start_over();
            }
            Some((index + 1, boundary))
        });
        found.collect()
    }

    #[test]
    fn a_command_ends_though_others_talk_on_but_not_at_a_word_that_is_let_drop() {
        let with_talk = boundaries(&[(30, 400), (10_000, 100), (1_500, 300)]);
        assert_eq!(with_talk[..1], [(570, Boundary::Pause)]);
        let with_a_soft_word = boundaries(&[(30, 400), (10_000, 100), (1_500, 50), (30, 100)]);
        assert!(matches!(with_a_soft_word[0], (570..580, Boundary::Pause)), "{with_a_soft_word:?}");
        let with_a_sinking_voice = boundaries(&[(30, 400), (10_000, 50), (2_800, 100), (30, 100)]);
        assert!(matches!(with_a_sinking_voice[0], (570..580, Boundary::Pause)), "{with_a_sinking_voice:?}");
    }

    #[test]
    fn a_slow_speaker_makes_one_utterance_in_a_quiet_room_and_a_loud_one() {
        for room in [0, 800] {
            let found = boundaries(&[(room, 100), (8_000, 40), (room, 60), (8_000, 40), (room, 200)]);
            assert_eq!(found, [(160, Boundary::Pause), (260, Boundary::Pause)]);
        }
    }

    #[test]
    fn a_command_ends_while_others_talk_on() {
        let talk = [(1_400, 20), (50, 10)].repeat(5);
        let found = boundaries(&[&[(50, 100)], &talk[..], &[(8_000, 100)], &talk[..]].concat());
        assert_eq!(found[..1], [(370, Boundary::Pause)]);
    }

    #[test]
    fn talk_that_runs_into_a_command_is_left_out_of_it() {
        let (mut random, mut endpointer) = (fastrand::Rng::with_seed(1), Endpointer::default());
        for (amplitude, frames) in [(30, 400), (1_500, 70), (10_000, 100), (30, PAUSE)] {
            (0..frames).for_each(|_| _ = endpointer.feed(&[0; FRAME].map(|_| random.i16(-amplitude..=amplitude))));
        }
        assert_eq!(endpointer.utterance().len() / FRAME, LEAD_IN + 100 + PAUSE);
    }

    #[test]
    fn a_click_is_no_utterance_and_a_speech_is_too_long() {
        assert_eq!(boundaries(&[(50, 100), (20_000, 1), (50, 200)]), []);
        let speech = [(8_000, 20), (50, 10)].repeat(30);
        assert_eq!(boundaries(&[&[(50, 100)], &speech[..], &[(50, 100)]].concat()), [(1050, Boundary::Overlong)]);
    }

    #[test]
    fn a_long_sentence_is_not_read_at_every_breath() {
        let sentence = [(8_000, 90), (50, 30)].repeat(5);
        let found = boundaries(&[&[(50, 100)], &sentence[..], &[(50, 100)]].concat());
        let ends = Vec::from_iter(found.iter().map(|(frame, _)| *frame));
        assert!(matches!(ends[..], [210, 330, 730..735]), "{found:?}");
    }
}
