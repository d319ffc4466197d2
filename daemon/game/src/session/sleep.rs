//! Sleeping, waking and switching off. Asleep, the motors and lights are off, but the board listens and feels.

use std::time::Duration;

use shakmaty::Color;

use super::questions::Question;
use super::{Answer, Chime, Effect, Importance, Session};

impl Session {
    pub(super) fn request_rest(&mut self, speaker: Color, for_good: bool) -> Answer {
        self.require_offline()?;
        if for_good && self.may_power_off {
            self.ask(Question::PowerOff);
        } else if !self.game.is_under_way() || self.review.is_some() {
            self.fall_asleep("I am going to sleep.");
        } else if self.is_here(!speaker) {
            self.ask(Question::Pause { asked: !speaker });
        } else {
            self.pause();
        }
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        self.fall_asleep("The game is saved and paused.");
    }

    pub(super) fn bedtime(&self) -> Option<Duration> {
        let is_online = self.online.game.is_some() || self.online.is_looking;
        let may_sleep = !self.asleep && !is_online && self.timing.running.is_none() && !self.gantry.is_working();
        Some(self.last_activity + self.settings.idle_time().filter(|_| may_sleep)?)
    }

    pub(super) fn fall_asleep(&mut self, why: &str) {
        self.bid_farewell(&format!("{why} Say \"wake up\" to go on."));
    }

    pub(super) fn bid_farewell(&mut self, words: &str) {
        if !std::mem::replace(&mut self.asleep, true) {
            self.open = None;
            self.flash_farewell();
            self.say(Importance::Essential, words);
            self.effects.push(Effect::Chime(Chime::Farewell));
        }
    }

    pub(super) fn power_off(&mut self) {
        self.bid_farewell("The game is saved. Goodbye.");
        self.effects.push(Effect::PowerOff);
    }

    pub(super) fn wake(&mut self) {
        self.last_activity = self.now;
        if std::mem::take(&mut self.asleep) {
            self.flash = None;
            self.gantry.wake();
        }
    }

    pub(super) fn wake_and_greet(&mut self) {
        self.wake();
        self.effects.push(Effect::Chime(Chime::Welcome));
        self.aim_unless_over();
        let state = self.trouble.as_ref().map_or(self.whose_move(), |trouble| self.describe(trouble));
        self.reply(format!("I am awake. {state}"));
    }

    fn aim_unless_over(&mut self) {
        if self.game.ending.is_none() && self.porter.is_done() {
            self.aim_if_astray();
        }
    }
}
