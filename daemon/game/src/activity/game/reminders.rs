//! What must be said in an online game if nothing else happens first.

use std::time::Duration;

use crate::remote::Favour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reminder {
    /// The time for the player's first move is nearly up.
    FirstMove,
    /// The opponent has been away for long enough.
    Victory,
    /// The server has not shown this as asked for. It drops some requests without a word.
    Unheard(Favour),
    /// The opponent has not answered it.
    Unanswered(Favour),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reminders(Vec<(Duration, Reminder)>);

impl Reminders {
    pub fn set(&mut self, reminder: Reminder, time: Duration) {
        self.clear(reminder);
        self.0.push((time, reminder));
    }

    pub fn clear(&mut self, reminder: Reminder) {
        self.0.retain(|(_, other)| *other != reminder);
    }

    /// Nothing more is to be said of it.
    pub fn settle(&mut self, favour: Favour) {
        self.clear(Reminder::Unheard(favour));
        self.clear(Reminder::Unanswered(favour));
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.0.iter().map(|(time, _)| *time).min()
    }

    pub fn take_due(&mut self, now: Duration) -> Vec<Reminder> {
        self.0.extract_if(.., |(time, _)| *time <= now).map(|(_, reminder)| reminder).collect()
    }
}
