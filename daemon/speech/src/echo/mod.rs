//! Takes the board's own voice out of what a microphone gets, with WebRTC's echo canceller.
//!
//! That has two outputs. One has the echo subtracted, which leaves a player's voice whole and some of the echo too. In
//! the other the rest is suppressed, which spoils the voice. So the second tells when someone speaks, and the first is
//! then passed on. At other times only hiss is, as a recogniser makes words of the faintest echo.

mod alignment;

use std::collections::VecDeque;

use alignment::Alignment;
use sonora_aec3::block::Block;
use sonora_aec3::block_processor::BlockProcessor;
use sonora_aec3::common::BLOCK_SIZE;
use sonora_aec3::config::EchoCanceller3Config;

use crate::audio::RATE;

/// In samples. The echo may come so long after the speaker has finished.
const TAIL: isize = RATE as isize / 2;
/// In blocks of 4 ms: how much of the room's ringing is subtracted, and how long it takes to learn.
const RINGING: usize = 30;
const LEARNING: usize = 500;
/// At the start of a line the canceller may be out of step for so long, and the echo would then pass for a voice.
const SETTLING: usize = 125;
/// A voice is taken to begin so much earlier and to end so much later than it seems to, as soft sounds get suppressed.
const BEGINNING: usize = 40;
const GOING_ON: usize = 75;
// In decibels.
/// What is left after suppression is a voice if it is so near the microphone's recent peak, and so far above the room.
const BELOW_PEAK: f32 = 12.0;
const ABOVE_ROOM: f32 = 12.0;
/// How far the peak sinks and the room's level rises with each block.
const SINKING: f32 = 0.04;
const RISING: f32 = 0.004;
/// How much of each block's power goes into the levels, which are smoothed.
const SMOOTHING: f32 = 0.2;
/// A clip is gone through so often first, as a live canceller would know the room already.
const REHEARSALS: usize = 3;

/// One unbroken stretch of the speaker's sound, as far as it is known.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    /// What tells it from the stretch before.
    pub number: u64,
    pub samples: &'a [i16],
    /// The place in it at which the speaker was, to a few hundredths of a second, when the microphone's sound began.
    pub position: isize,
}

#[derive(Default)]
pub struct Canceller {
    /// It is made when an echo is first found. With a headset or a silent speaker, the sound passes as it is.
    remover: Option<Remover>,
    alignment: Alignment,
    /// The number of the stretch that is followed, and the place in it that the microphone has come to.
    following: Option<(u64, isize)>,
    waiting: Vec<i16>,
}

impl Canceller {
    /// Takes more of the microphone's sound. The first half second of each stretch is held back, to align the two by.
    pub fn clean(&mut self, heard: &[i16], played: Played<'_>) -> Vec<i16> {
        let position = match self.following {
            Some((number, position)) if number == played.number => position,
            _ => {
                self.alignment.start_over();
                self.remover.iter_mut().for_each(|remover| remover.unsettled = remover.unsettled.max(SETTLING));
                played.position
            }
        };
        self.following = Some((played.number, position + heard.len() as isize));
        let start = position - self.waiting.len() as isize;
        self.waiting.extend(heard);
        if start > played.samples.len() as isize + TAIL || played.samples.is_empty() {
            let held = self.remover.iter_mut().flat_map(|remover| remover.give_out(0));
            return held.chain(self.waiting.drain(..)).collect();
        }
        self.alignment.study(heard, played.samples, position);
        let ready = if self.alignment.is_known() { self.waiting.len() / BLOCK_SIZE * BLOCK_SIZE } else { 0 };
        let sound = Vec::from_iter(self.waiting.drain(..ready));
        if !self.alignment.has_found_an_echo() {
            return sound;
        }
        let remover = self.remover.get_or_insert_with(Remover::new);
        let blocks = sound.chunks_exact(BLOCK_SIZE).zip((start..).step_by(BLOCK_SIZE));
        let clean = |(block, start)| {
            remover.take_in(block, self.alignment.block(played.samples, start));
            remover.give_out(BEGINNING)
        };
        blocks.flat_map(clean).collect()
    }

    /// After samples were lost, the microphone's place in the speaker's sound must be found again.
    pub fn lose_sound(&mut self) {
        self.following = None;
    }

    /// Cleans a recording. Both sounds start at the same instant.
    pub fn clean_clip(heard: &[i16], played: &[i16]) -> Vec<i16> {
        let (mut canceller, mut cleaned) = (Self::default(), Vec::<i16>::new());
        for number in 0..=REHEARSALS as u64 {
            let played = Played { number, samples: played, position: 0 };
            cleaned = heard.chunks(RATE / 50).flat_map(|period| canceller.clean(period, played)).collect();
            cleaned.extend(canceller.clean(&[], Played { samples: &[], ..played }));
        }
        cleaned
    }
}

struct Remover {
    processor: BlockProcessor,
    /// For how many more blocks no voice is taken to begin.
    unsettled: usize,
    /// The smoothed power of the microphone's sound, and of what suppression leaves of it.
    heard: f32,
    left: f32,
    /// The microphone's recent peak and its lowest level, in decibels.
    peak: f32,
    room: f32,
    /// For how many more blocks a voice is taken to go on.
    voice_left: usize,
    /// The blocks that wait in case a voice begins, with the echo subtracted.
    held: VecDeque<Block>,
    hiss: fastrand::Rng,
}

impl Remover {
    fn new() -> Self {
        let mut config = EchoCanceller3Config::default();
        config.filter.refined.length_blocks = RINGING;
        // The filter follows a changing room more readily than by default.
        config.filter.refined.leakage_converged = 0.001;
        // The coarse filter learns faster, by taking a part of the player's voice for echo.
        config.filter.enable_coarse_filter_output_usage = false;
        let processor = BlockProcessor::new(&config, RATE, 1, 1);
        let (held, hiss) = (VecDeque::new(), fastrand::Rng::with_seed(0));
        Self {
            processor,
            unsettled: LEARNING,
            heard: 0.0,
            left: 0.0,
            peak: 0.0,
            room: f32::MAX,
            voice_left: 0,
            held,
            hiss,
        }
    }

    fn take_in(&mut self, sound: &[i16], played: [f32; BLOCK_SIZE]) {
        let [mut render, mut capture, mut subtracted] = [(); 3].map(|()| Block::new(1, 1));
        render.view_mut(0, 0).copy_from_slice(&played);
        capture.view_mut(0, 0).iter_mut().zip(sound).for_each(|(sample, heard)| *sample = f32::from(*heard));
        let level = follow(&mut self.heard, &capture);
        (self.peak, self.room) = (level.max(self.peak - SINKING), level.min(self.room + RISING));

        self.processor.buffer_render(&render);
        self.processor.process_capture(false, false, Some(&mut subtracted), &mut capture);
        self.held.push_back(subtracted);
        self.unsettled = self.unsettled.saturating_sub(1);
        let is_a_voice = follow(&mut self.left, &capture) > (self.peak - BELOW_PEAK).max(self.room + ABOVE_ROOM);
        let is_trusted = self.unsettled == 0 || self.voice_left > 0;
        self.voice_left =
            if is_a_voice && is_trusted { BEGINNING + GOING_ON } else { self.voice_left.saturating_sub(1) };
    }

    /// Gives out all but the last `kept` blocks.
    fn give_out(&mut self, kept: usize) -> Vec<i16> {
        let ready = self.held.drain(..self.held.len().saturating_sub(kept));
        let subtracted = ready.flat_map(|block| block.view(0, 0).to_vec());
        let hiss = 10f32.powf(self.room / 20.0) as i16;
        subtracted.map(|sample| if self.voice_left > 0 { sample as i16 } else { self.hiss.i16(-hiss..=hiss) }).collect()
    }
}

/// Moves a smoothed power towards that of a block, and returns it in decibels.
fn follow(smoothed: &mut f32, block: &Block) -> f32 {
    let power = 1.0 + block.view(0, 0).iter().map(|sample| sample * sample).sum::<f32>() / BLOCK_SIZE as f32;
    *smoothed += SMOOTHING * (power - *smoothed);
    10.0 * smoothed.log10()
}

#[cfg(test)]
mod tests;
