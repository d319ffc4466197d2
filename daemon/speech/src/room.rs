//! Tells whose voice a sound is, and keeps whistles from being taken for words.

use cyberchess_game::command::Command;
use cyberchess_game::settings::Band;
use cyberchess_game::words::Expectation;
use shakmaty::Color;

use crate::stream::Stream;
use crate::{Ears, Verdict, WhistleDetector};

/// The shared microphone, or the two headsets.
#[derive(Default)]
pub struct Room {
    streams: [Stream; 2],
    whistles: [WhistleDetector; 2],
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

    /// Drops what has not been acted on.
    pub fn start_over(&mut self, wearer: Option<Color>) {
        self.streams[Self::place(wearer)].start_over();
    }

    pub fn player_has_the_floor(&self) -> bool {
        self.streams.iter().any(|stream| stream.turns.player_has_the_floor())
    }

    /// A voice counts for the headset in which it is louder.
    pub fn feed(
        &mut self,
        ears: &mut Ears,
        wearer: Option<Color>,
        samples: &[i16],
        expectation: &Expectation,
    ) -> Vec<Verdict> {
        let own = Self::place(wearer);
        if self.whistles[own].is_whistling() {
            self.streams[own].start_over();
        }
        let mut verdicts = self.streams[own].feed(ears, samples, expectation);
        verdicts.retain(|verdict| {
            let ago = self.streams[own].now.saturating_sub(verdict.began);
            let [here, there] = [own, 1 - own].map(|place| self.streams[place].endpointer.loudness(ago));
            wearer.is_none() || here > there || (verdict.command() == Some(Command::Stop) && expectation.moving)
        });
        verdicts
    }
}
