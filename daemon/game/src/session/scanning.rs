//! One-switch play: the board offers the entries of a menu in turn, and one signal takes the one on offer.

use std::time::Duration;

use super::menu::{Chooser, Entry, Menu};
use super::{Answer, Session};

/// A scan that nobody heeds ends after so many rounds.
const ROUNDS: usize = 2;
/// A signal that comes this soon after a change was meant for the entry before.
const REACTION: Duration = Duration::from_millis(350);
/// Spoken, a word with its space is about so many letters long.
const LETTERS_A_WORD: f64 = 5.0;

/// The timing of a scan.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// When the present entry was offered. It is `None` while the board is still putting its question.
    since: Option<Duration>,
    until: Duration,
}

impl Session {
    /// The button or a whistle.
    pub(super) fn follow_switch(&mut self) -> Answer {
        // A builder's tool, or a game of another program's, has the switch meanwhile.
        if self.gantry.is_lent() {
            return Ok(());
        }
        if self.asleep {
            self.wake_and_greet();
            return Ok(());
        }
        self.last_activity = self.now;
        let Some(mut menu @ Menu { chooser: Chooser::Switch(Sweep { since: Some(since), .. }), .. }) = self.menu.take()
        else {
            self.scan(self.main_entries());
            return Ok(());
        };
        menu.place = menu.place.saturating_sub(usize::from(self.now < since + REACTION));
        match self.select(menu.entry().clone(), None)? {
            Some(entries) => self.scan(entries),
            None if self.asleep || self.replies().is_empty() => {}
            None => {
                let until = self.now + self.time_to_say(&self.last_said);
                self.open_menu(self.main_entries(), Chooser::Switch(Sweep { since: None, until }));
            }
        }
        Ok(())
    }

    fn scan(&mut self, entries: Vec<Entry>) {
        self.open_menu(entries, Chooser::Switch(Sweep { since: None, until: self.now }));
        self.scan_on();
    }

    pub(super) fn scan_deadline(&self) -> Option<Duration> {
        if let Chooser::Switch(sweep) = self.menu.as_ref()?.chooser { Some(sweep.until) } else { None }
    }

    /// Offers the next entry.
    pub(super) fn scan_on(&mut self) {
        let Some(Menu { entries, place, chooser: Chooser::Switch(sweep), .. }) = &mut self.menu else { return };
        *place += usize::from(sweep.since.is_some());
        if *place >= ROUNDS * entries.len() {
            self.menu = None;
            return self.reply("I will wait for your signal.");
        }
        let label = self.offer_entry();
        let until = self.now + self.time_to_say(&label) + self.settings.scan_time();
        self.menu.iter_mut().for_each(|menu| menu.chooser = Chooser::Switch(Sweep { since: Some(self.now), until }));
        self.renew_patience();
    }

    fn time_to_say(&self, text: &str) -> Duration {
        Duration::from_secs_f64(text.len() as f64 / LETTERS_A_WORD * 60.0 / f64::from(self.delivery().rate))
    }
}
