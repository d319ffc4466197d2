//! Settings, from the file and by voice.

use std::ops::RangeInclusive;

use shakmaty::{ByColor, Color};

use super::Play;
use crate::io::Outbox;
use crate::settings::{Band, Choices, Delivery, Name, SPEECH_RATES, VOLUMES};
use crate::wording::SettingMessage;
use crate::words::Preference;

const RATE_STEP: i16 = 25;
const VOLUME_STEP: i16 = 15;

impl Play {
    pub fn configure(&mut self, choices: Choices) {
        self.settings.configured = choices;
    }

    pub fn set_whistle_band(&mut self, band: Band) {
        self.settings.spoken.whistle_hz = Some(band);
    }

    /// A level that is chosen stays.
    pub fn set_level(&mut self, level: u16) {
        if self.settings.follows_results() {
            self.settings.spoken.follow_results = Some(false);
        }
        self.settings.spoken.level = Some(level);
    }

    pub fn set_name(&mut self, side: Color, name: Name) {
        let spoken = &mut self.settings.spoken;
        *side.fold_wb(&mut spoken.white_name, &mut spoken.black_name) = Some(name);
    }

    pub fn set_names(&mut self, names: ByColor<Option<Name>>) {
        self.settings.spoken.white_name = names.white;
        self.settings.spoken.black_name = names.black;
    }

    pub fn swap_names(&mut self) {
        self.set_names(self.settings.names().into_swapped());
    }

    pub fn prefer(&mut self, preference: Preference, out: &mut Outbox) {
        let Delivery { rate, volume } = self.settings.delivery();
        let spoken = &mut self.settings.spoken;
        match preference {
            Preference::Confirm(confirm) => spoken.confirm = Some(confirm),
            Preference::Spelling(spelling) => spoken.spelling = Some(spelling),
            Preference::Coach(is_on) => spoken.coach = Some(is_on),
            Preference::FollowResults(is_on) => spoken.follow_results = Some(is_on),
            Preference::Faster => spoken.speech_rate = Some(stepped(rate, RATE_STEP, SPEECH_RATES)),
            Preference::Slower => spoken.speech_rate = Some(stepped(rate, -RATE_STEP, SPEECH_RATES)),
            Preference::Louder => spoken.volume = Some(stepped(volume, VOLUME_STEP, VOLUMES)),
            Preference::Quieter => spoken.volume = Some(stepped(volume, -VOLUME_STEP, VOLUMES)),
            Preference::TeamColour(Color::White, colour) => spoken.white_colour = Some(colour),
            Preference::TeamColour(Color::Black, colour) => spoken.black_colour = Some(colour),
        }
        out.say(SettingMessage::Changed(preference, self.settings.delivery()));
    }
}

fn stepped(value: u16, step: i16, range: RangeInclusive<u16>) -> u16 {
    value.saturating_add_signed(step).clamp(*range.start(), *range.end())
}
