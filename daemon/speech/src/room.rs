//! Tells whose voice a sound is, and keeps whistles from being taken for words.

use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::settings::Band;
use cyberchess_game::words::Expectation;
use shakmaty::Color;

use crate::ears::{Interference, Stream};
use crate::{Ears, Verdict, WhistleDetector};

/// How much louder, in decibels, a voice must be in its own headset than in the other while the board speaks. The
/// loudspeaker reaches both about equally.
const LEAD_OVER_OWN_VOICE: f32 = 10.0;

/// The shared microphone, or the two headsets.
#[derive(Default)]
pub struct Room {
    streams: [Stream; 2],
    whistles: [WhistleDetector; 2],
    /// Whether the board has spoken during each headset's present utterance.
    overlapped: [bool; 2],
}

impl Room {
    fn place(wearer: Option<Color>) -> usize {
        usize::from(wearer == Some(Color::Black))
    }

    /// After a gap in the sound.
    pub fn forget(&mut self, wearer: Option<Color>) {
        self.streams[Self::place(wearer)] = Stream::default();
        self.whistles[Self::place(wearer)] = WhistleDetector::default();
    }

    /// After a few lost samples.
    pub fn lose_sound(&mut self, wearer: Option<Color>) {
        self.streams[Self::place(wearer)].lose_sound();
    }

    /// Whistles are heard through the board's own voice. One that reaches both headsets counts once.
    pub fn begins_whistle(&mut self, wearer: Option<Color>, samples: &[i16], band: Band) -> bool {
        let own = Self::place(wearer);
        !self.whistles[own].feed(samples, band).is_empty() && !self.whistles[1 - own].is_whistling()
    }

    /// Listens to one microphone without regard to the other.
    pub fn feed_as_shared(
        &mut self,
        ears: &mut Ears,
        wearer: Option<Color>,
        samples: &[i16],
        interference: Interference,
        expectation: &Expectation,
    ) -> Vec<Verdict> {
        let own = Self::place(wearer);
        if self.whistles[own].is_whistling() {
            self.streams[own].start_over();
        }
        ears.feed(&mut self.streams[own], samples, interference, expectation)
    }

    pub fn feed(
        &mut self,
        ears: &mut Ears,
        wearer: Option<Color>,
        samples: &[i16],
        interference: Interference,
        expectation: &Expectation,
    ) -> Vec<Verdict> {
        if wearer.is_none() {
            return self.feed_as_shared(ears, wearer, samples, interference, expectation);
        }
        let own = Self::place(wearer);
        // A headset is listened to through the board's voice. Its level against the other's tells who is speaking.
        let frames = self.streams[own].endpointer.frames_of_utterance();
        self.overlapped[own] = interference != Interference::None || (self.overlapped[own] && frames > 0);
        let unless_stop =
            if interference == Interference::OwnStop && expectation.moving { interference } else { Interference::None };
        let mut verdicts = self.feed_as_shared(ears, wearer, samples, unless_stop, expectation);
        verdicts.retain(|verdict| {
            let [here, there] = [own, 1 - own].map(|place| self.streams[place].endpointer.loudness(frames));
            let is_stop = verdict.heard == Some(Heard::sure(Command::Stop)) && expectation.moving;
            is_stop || here - there > if self.overlapped[own] { LEAD_OVER_OWN_VOICE } else { 0.0 }
        });
        verdicts
    }
}
