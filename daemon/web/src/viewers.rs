//! Who is connected.

use std::time::{Duration, Instant};

use crate::client::Client;

pub const MOST_VIEWERS: usize = 32;
/// A page that has promised beats is gone after this long without one.
const SILENCE: Duration = Duration::from_secs(12);
/// How far a page's sound may run ahead of the clock, as it does after a hitch in the network.
const MOST_AHEAD: Duration = Duration::from_secs(5);

/// Stands for one stay.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ticket(u64);

struct Viewer {
    ticket: Ticket,
    client: Client,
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
    /// Lets a page in, unless too many are. With `beats`, it has promised to answer each beat.
    pub fn admit(&mut self, client: Client, beats: bool, now: Instant) -> Option<Ticket> {
        // A page that comes back has given up its old link, however alive that looks from here.
        self.present.retain(|viewer| !(beats && viewer.client == client));
        if self.is_full() {
            return None;
        }
        self.last_ticket.0 += 1;
        let ticket = self.last_ticket;
        self.present.push(Viewer { ticket, client, last_beat: beats.then_some(now), sound_ends: now });
        Some(ticket)
    }

    pub fn dismiss(&mut self, ticket: Ticket) {
        self.present.retain(|viewer| viewer.ticket != ticket);
    }

    /// Dismisses the pages that have fallen silent, and returns whether there were any.
    pub fn dismiss_silent(&mut self, now: Instant) -> bool {
        self.present.extract_if(.., |viewer| viewer.last_beat.is_some_and(|beat| now - beat > SILENCE)).count() > 0
    }

    /// Returns whether that client is here.
    pub fn note_beat(&mut self, client: &Client, now: Instant) -> bool {
        self.find(client).map(|viewer| viewer.last_beat = viewer.last_beat.and(Some(now))).is_some()
    }

    /// Returns whether that client is here, and may send so much more sound.
    pub fn allow_sound(&mut self, client: &Client, length: Duration, now: Instant) -> bool {
        let Some(viewer) = self.find(client).filter(|viewer| viewer.sound_ends < now + MOST_AHEAD) else {
            return false;
        };
        viewer.sound_ends = viewer.sound_ends.max(now) + length;
        true
    }

    fn find(&mut self, client: &Client) -> Option<&mut Viewer> {
        self.present.iter_mut().rfind(|viewer| viewer.client == *client)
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

    pub fn has_client(&self, client: &Client) -> bool {
        self.present.iter().any(|viewer| viewer.client == *client)
    }

    pub fn names(&self) -> Vec<String> {
        self.present.iter().map(|viewer| viewer.client.name().into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn client(secret: &str) -> Client {
        secret.to_owned().into()
    }

    fn with_one(beats: bool, now: Instant) -> Viewers {
        let mut viewers = Viewers::default();
        viewers.admit(client("w"), beats, now);
        viewers
    }

    #[test]
    fn only_a_page_that_has_promised_beats_is_dismissed_without_them() {
        let start = Instant::now();
        let (mut page, mut program) = (with_one(true, start), with_one(false, start));
        page.note_beat(&client("w"), start + 10 * SECOND);
        assert!(!page.dismiss_silent(start + 20 * SECOND) && page.dismiss_silent(start + 30 * SECOND));
        assert!(page.is_empty() && !program.dismiss_silent(start + 3_600 * SECOND));
    }

    #[test]
    fn sound_may_come_as_fast_as_it_is_spoken_and_no_faster() {
        let start = Instant::now();
        let mut viewers = with_one(true, start);
        assert!((0..100).all(|second| viewers.allow_sound(&client("w"), SECOND, start + second * SECOND)));
        assert_eq!((0..100).filter(|_| viewers.allow_sound(&client("w"), SECOND, start + 100 * SECOND)).count(), 5);
        assert!(!viewers.allow_sound(&client("a stranger"), SECOND, start));
    }
}
