//! Who is looking, and which sides they have taken. A side stays taken for as long as its page is there.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub const MOST_VIEWERS: usize = 32;
/// A page that has promised beats is gone after this long without one.
const SILENCE: Duration = Duration::from_secs(12);
/// How far a page's sound may run ahead of the clock, as it does after a hitch in the network.
const MOST_AHEAD: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

pub const SIDES: [Side; 2] = [Side::White, Side::Black];

/// Whom a call is from.
#[derive(Deserialize)]
pub struct Caller {
    /// A secret of the page's own making, by which its calls are known.
    #[serde(default)]
    pub client: String,
}

/// What a page asks for as it opens.
#[derive(Deserialize)]
pub struct Wish {
    #[serde(default)]
    client: String,
    side: Option<Side>,
    /// Whether it will answer each beat.
    #[serde(default)]
    beats: bool,
}

/// Stands for one stay.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ticket(u64);

struct Viewer {
    ticket: Ticket,
    client: String,
    side: Option<Side>,
    last_beat: Option<Instant>,
    /// When the sound that it has sent would be over, had it been spoken as it came.
    sound_ends: Instant,
}

#[derive(Default)]
pub struct Viewers {
    present: Vec<Viewer>,
    last_ticket: Ticket,
}

impl Viewers {
    /// Lets a page in, unless too many are. It gets the side that it asks for if that is free.
    pub fn admit(&mut self, Wish { client, side, beats }: Wish, now: Instant) -> Option<(Ticket, Option<Side>)> {
        // A page that comes back has given up its old link, however alive that looks from here.
        self.present.retain(|viewer| !(beats && viewer.client == client));
        if self.is_full() {
            return None;
        }
        let side = side.filter(|side| !self.is_taken_from(&client, *side));
        self.last_ticket.0 += 1;
        let ticket = self.last_ticket;
        self.present.push(Viewer { ticket, client, side, last_beat: beats.then_some(now), sound_ends: now });
        Some((ticket, side))
    }

    pub fn dismiss(&mut self, ticket: Ticket) {
        self.present.retain(|viewer| viewer.ticket != ticket);
    }

    /// Dismisses the pages that have fallen silent, and returns whether there were any.
    pub fn dismiss_silent(&mut self, now: Instant) -> bool {
        self.present.extract_if(.., |viewer| viewer.last_beat.is_some_and(|beat| now - beat > SILENCE)).count() > 0
    }

    /// Returns whether that client is here.
    pub fn note_beat(&mut self, client: &str, now: Instant) -> bool {
        self.find(client).map(|viewer| viewer.last_beat = viewer.last_beat.and(Some(now))).is_some()
    }

    /// Returns whether that client is here, and may send so much more sound.
    pub fn allow_sound(&mut self, client: &str, length: Duration, now: Instant) -> bool {
        let Some(viewer) = self.find(client).filter(|viewer| viewer.sound_ends < now + MOST_AHEAD) else {
            return false;
        };
        viewer.sound_ends = viewer.sound_ends.max(now) + length;
        true
    }

    fn find(&mut self, client: &str) -> Option<&mut Viewer> {
        self.present.iter_mut().rfind(|viewer| viewer.client == client)
    }

    pub fn has(&self, ticket: Ticket) -> bool {
        self.present.iter().any(|viewer| viewer.ticket == ticket)
    }

    pub fn is_empty(&self) -> bool {
        self.present.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.present.len() >= MOST_VIEWERS
    }

    pub fn taken(&self) -> Vec<Side> {
        SIDES.into_iter().filter(|side| self.present.iter().any(|viewer| viewer.side == Some(*side))).collect()
    }

    /// The sides that a client may speak for: its own, or else those that nobody has taken.
    pub fn sides_of(&self, client: &str) -> Vec<Side> {
        let own = self.present.iter().rfind(|viewer| viewer.client == client).and_then(|viewer| viewer.side);
        let free = SIDES.into_iter().filter(|side| !self.is_taken_from(client, *side));
        own.map_or_else(|| free.collect(), |side| vec![side])
    }

    pub fn is_taken_from(&self, client: &str, side: Side) -> bool {
        self.present.iter().any(|viewer| viewer.side == Some(side) && viewer.client != client)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn with_white(beats: bool, now: Instant) -> Viewers {
        let mut viewers = Viewers::default();
        viewers.admit(Wish { client: "w".into(), side: Some(Side::White), beats }, now);
        viewers
    }

    #[test]
    fn only_a_page_that_has_promised_beats_loses_its_side_without_them() {
        let start = Instant::now();
        let (mut page, mut program) = (with_white(true, start), with_white(false, start));
        page.note_beat("w", start + 10 * SECOND);
        assert!(!page.dismiss_silent(start + 20 * SECOND) && page.dismiss_silent(start + 30 * SECOND));
        assert!(page.taken().is_empty() && !program.dismiss_silent(start + 3_600 * SECOND));
    }

    #[test]
    fn sound_may_come_as_fast_as_it_is_spoken_and_no_faster() {
        let start = Instant::now();
        let mut viewers = with_white(true, start);
        assert!((0..100).all(|second| viewers.allow_sound("w", SECOND, start + second * SECOND)));
        assert_eq!((0..100).filter(|_| viewers.allow_sound("w", SECOND, start + 100 * SECOND)).count(), 5);
        assert!(!viewers.allow_sound("a stranger", SECOND, start));
    }
}
