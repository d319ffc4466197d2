//! Settings: a player's own, over those that were spoken for the whole board, over the file's.

use std::ops::RangeInclusive;

use shakmaty::Color;

use super::People;
use crate::command::Preference;
use crate::settings::{Band, Choices, Delivery, LEVELS, Pace, SPEECH_RATES, Settings, Spelling, VOLUMES};

const RATE_STEP: i16 = 25;
const VOLUME_STEP: i16 = 15;

impl People {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn configure(&mut self, choices: Choices) {
        self.settings.configured = choices;
    }

    /// How squares are named for the person who is addressed.
    pub fn spelling(&self) -> Spelling {
        self.roster.settings(self.addressed).and_then(|own| own.spelling).unwrap_or_else(|| self.settings.spelling())
    }

    /// How the voice sounds for the person who is addressed.
    pub fn delivery(&self) -> Delivery {
        let usual = self.settings.delivery();
        let rate = self.roster.settings(self.addressed).and_then(|own| own.speech_rate);
        Delivery { rate: rate.unwrap_or(usual.rate), ..usual }
    }

    /// How long the player of that side is waited for.
    pub fn pace(&self, side: Color) -> Pace {
        self.roster.settings(self.names()[side]).and_then(|own| own.pace).unwrap_or_else(|| self.settings.pace())
    }

    /// What can be chosen by voice, as it is for the person who is addressed.
    pub fn by_voice(&self) -> Choices {
        Choices { spelling: Some(self.spelling()), speech_rate: Some(self.delivery().rate), ..self.settings.by_voice() }
    }

    /// What a game is saved with.
    pub fn settings_of_game(&self) -> Choices {
        let (players, names) = (self.players(), self.names());
        Choices {
            white: Some(players.white),
            black: Some(players.black),
            white_name: names.white,
            black_name: names.black,
            level: Some(self.level()),
            ..self.settings.spoken.clone()
        }
    }

    /// Takes over how a saved game was spoken and lit. Its players and its level count for that game alone.
    pub fn adopt_manner_of(&mut self, saved: &Choices) {
        let Choices { confirm, spelling, speech_rate, volume, white_colour, black_colour, .. } = *saved;
        let rest = self.settings.spoken.clone();
        self.settings.spoken = Choices { confirm, spelling, speech_rate, volume, white_colour, black_colour, ..rest };
    }

    pub fn set_whistle_band(&mut self, band: Band) {
        self.settings.spoken.whistle_hz = Some(band);
    }

    /// A level that is chosen stays.
    pub fn set_level(&mut self, level: u16) {
        if self.settings.follows_results() {
            self.settings.spoken.follow_results = Some(false);
        }
        self.keep_level(level);
    }

    /// The level so many steps above this game's.
    pub fn level_after(&self, steps: i16) -> u16 {
        stepped(self.level(), steps, LEVELS)
    }

    /// Makes that the level of the engine's opponent from now on.
    pub fn keep_level(&mut self, level: u16) {
        let player = self.engines_opponent();
        self.roster.settings_mut(player).unwrap_or(&mut self.settings.spoken).level = Some(level);
        self.set_level_of_this_game(level);
    }

    pub fn prefer(&mut self, preference: Preference) {
        let Delivery { rate, volume } = self.delivery();
        let own = self.roster.settings_mut(self.addressed.filter(|_| preference.is_personal()));
        let chosen = own.unwrap_or(&mut self.settings.spoken);
        match preference {
            Preference::Confirm(confirm) => chosen.confirm = Some(confirm),
            Preference::Pace(pace) => chosen.pace = Some(pace),
            Preference::WakeWord(word) => chosen.wake_word = Some(word),
            Preference::Spelling(spelling) => chosen.spelling = Some(spelling),
            Preference::Coach(is_on) => chosen.coach = Some(is_on),
            Preference::FollowResults(is_on) => chosen.follow_results = Some(is_on),
            Preference::Faster => chosen.speech_rate = Some(stepped(rate, RATE_STEP, SPEECH_RATES)),
            Preference::Slower => chosen.speech_rate = Some(stepped(rate, -RATE_STEP, SPEECH_RATES)),
            Preference::Louder => chosen.volume = Some(stepped(volume, VOLUME_STEP, VOLUMES)),
            Preference::Quieter => chosen.volume = Some(stepped(volume, -VOLUME_STEP, VOLUMES)),
            Preference::TeamColour(Color::White, colour) => chosen.white_colour = Some(colour),
            Preference::TeamColour(Color::Black, colour) => chosen.black_colour = Some(colour),
        }
    }
}

fn stepped(value: u16, step: i16, range: RangeInclusive<u16>) -> u16 {
    value.saturating_add_signed(step).clamp(*range.start(), *range.end())
}
