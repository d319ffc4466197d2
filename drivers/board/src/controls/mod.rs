//! Reads the gloves and the button.

mod gestures;

use std::time::Duration;

use cyberchess_chips::parts::Contact;
use cyberchess_dbus::board::Event;
use cyberchess_table::Seat;
use gestures::Gestures;

use crate::Config;
use crate::hardware::{GloveParts, Optional};

/// Longer than a contact bounces, and shorter than any press.
const PERIOD: Duration = Duration::from_millis(20);

pub struct Controls {
    gloves: Vec<(Seat, Optional<GloveParts>, Gestures)>,
    button: Optional<dyn Contact>,
    was_pressed: bool,
    next_poll: Duration,
}

impl Controls {
    pub fn new(gloves: [Optional<GloveParts>; 2], button: Optional<dyn Contact>, config: &Config) -> Self {
        let fitted = |(seat, parts)| Some((seat, parts, Gestures::new(config.glove(seat)?.clone())));
        let gloves = Seat::BOTH.into_iter().zip(gloves).filter_map(fitted).collect();
        Self { gloves, button, was_pressed: false, next_poll: Duration::ZERO }
    }

    /// What the players have done, if it is time to look.
    pub fn poll(&mut self, now: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        if now < self.next_poll {
            return events;
        }
        self.next_poll = now + PERIOD;
        for (glove, parts, gestures) in &mut self.gloves {
            match parts.attempt(|parts| Ok((parts.accelerometer.read()?, parts.pinch.is_closed()?))) {
                Some((up, pinched)) => {
                    let gesture = gestures.feed(up.into(), pinched, now);
                    events.extend(gesture.map(|gesture| Event::Gestured { glove: *glove, gesture }));
                }
                None => gestures.start_over(),
            }
        }
        let is_pressed = self.button.attempt(|button| button.is_closed()).unwrap_or(false);
        if !std::mem::replace(&mut self.was_pressed, is_pressed) && is_pressed {
            events.push(Event::Pressed);
        }
        events
    }

    /// A sentence on each that does not work.
    pub fn troubles(&self) -> impl Iterator<Item = &String> {
        self.gloves.iter().map(|(_, parts, _)| &parts.trouble).chain([&self.button.trouble]).flatten()
    }
}
