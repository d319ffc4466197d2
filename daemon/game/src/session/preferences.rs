//! Settings that are changed by voice.

use std::ops::RangeInclusive;

use super::Session;
use crate::settings::{Confirm, SPEECH_RATES, VOLUMES};
use crate::wording::{Spelling, side};
use crate::words::Preference;

const RATE_STEP: i16 = 25;
const VOLUME_STEP: i16 = 15;

impl Session {
    pub(super) fn prefer(&mut self, preference: Preference) {
        let (delivery, spoken) = (self.delivery(), &mut self.settings.spoken);
        let step = |value: u16, by: i16, up: bool, range: RangeInclusive<u16>| {
            value.saturating_add_signed(if up { by } else { -by }).clamp(*range.start(), *range.end())
        };
        let confirmation = match preference {
            Preference::Confirm(confirm) => match spoken.confirm.insert(confirm) {
                Confirm::Always => "I will ask about every spoken move.".into(),
                Confirm::Unsure => "I will ask only when I am unsure.".into(),
            },
            Preference::Spelling(spelling) => match spoken.spelling.insert(spelling) {
                Spelling::Nato => "I will say squares as in bravo 1.".into(),
                Spelling::Letters => "I will say squares as in b1.".into(),
            },
            Preference::Faster | Preference::Slower => {
                let rate = step(delivery.rate, RATE_STEP, preference == Preference::Faster, SPEECH_RATES);
                format!("{} words a minute.", spoken.speech_rate.insert(rate))
            }
            Preference::Louder | Preference::Quieter => {
                let volume = step(delivery.volume, VOLUME_STEP, preference == Preference::Louder, VOLUMES);
                format!("Volume {} per cent.", spoken.volume.insert(volume))
            }
            Preference::TeamColour(team, colour) => {
                *team.fold_wb(&mut spoken.white_colour, &mut spoken.black_colour) = Some(colour);
                self.flash_team(team);
                format!("{}'s colour is {}.", side(team), colour.name().unwrap_or("changed"))
            }
        };
        self.reply(confirmation);
    }
}
