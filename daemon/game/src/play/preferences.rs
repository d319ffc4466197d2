//! Settings, from the file and by voice.

use std::ops::RangeInclusive;

use super::Play;
use crate::io::Outbox;
use crate::settings::{Band, Choices, SPEECH_RATES, VOLUMES};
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

    pub fn prefer(&mut self, preference: Preference, out: &mut Outbox) {
        let delivery = self.settings.delivery();
        let change = match preference {
            Preference::Confirm(confirm) => SettingMessage::Confirm(confirm),
            Preference::Spelling(spelling) => SettingMessage::Spelling(spelling),
            Preference::Faster => SettingMessage::Rate(stepped(delivery.rate, RATE_STEP, SPEECH_RATES)),
            Preference::Slower => SettingMessage::Rate(stepped(delivery.rate, -RATE_STEP, SPEECH_RATES)),
            Preference::Louder => SettingMessage::Volume(stepped(delivery.volume, VOLUME_STEP, VOLUMES)),
            Preference::Quieter => SettingMessage::Volume(stepped(delivery.volume, -VOLUME_STEP, VOLUMES)),
            Preference::TeamColour(team, colour) => SettingMessage::TeamColour(team, colour),
        };
        let spoken = &mut self.settings.spoken;
        match change {
            SettingMessage::Confirm(confirm) => spoken.confirm = Some(confirm),
            SettingMessage::Spelling(spelling) => spoken.spelling = Some(spelling),
            SettingMessage::Rate(rate) => spoken.speech_rate = Some(rate),
            SettingMessage::Volume(volume) => spoken.volume = Some(volume),
            SettingMessage::TeamColour(team, colour) if team.is_white() => spoken.white_colour = Some(colour),
            SettingMessage::TeamColour(_, colour) => spoken.black_colour = Some(colour),
        }
        out.say(change);
    }
}

fn stepped(value: u16, step: i16, range: RangeInclusive<u16>) -> u16 {
    value.saturating_add_signed(step).clamp(*range.start(), *range.end())
}
