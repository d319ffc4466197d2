//! What players can choose, in the settings file or by voice.

use std::ops::RangeInclusive;
use std::time::Duration;

use arrayvec::ArrayString;
use cyberchess_table::Colour;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::clock::TimeControl;

/// The voice's pace, in words a minute.
pub const SPEECH_RATES: RangeInclusive<u16> = 100..=400;
/// In per cent. It cannot be turned off by voice, as nothing could then be confirmed.
pub const VOLUMES: RangeInclusive<u16> = 10..=100;

/// The engine's strengths, from a beginner's to its full one.
pub const LEVELS: RangeInclusive<u16> = 1..=10;

/// The pitches between which a whistle counts, in hertz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u16, u16)")]
pub struct Band(u16, u16);

impl Band {
    /// What can be whistled, above the board's own chimes.
    pub const WIDEST: Self = Self(1_100, 4_000);

    /// From the lowest to the highest.
    pub fn hertz(self) -> RangeInclusive<u16> {
        self.0..=self.1
    }
}

impl Default for Band {
    fn default() -> Self {
        Self(1_500, 1_800)
    }
}

impl TryFrom<(u16, u16)> for Band {
    type Error = String;

    fn try_from((low, high): (u16, u16)) -> Result<Self, String> {
        let Self(lowest, highest) = Self::WIDEST;
        let advice = || format!("a whistle's band is a lower and a higher pitch, from {lowest} to {highest} Hz");
        (lowest <= low && low < high && high <= highest).then_some(Self(low, high)).ok_or_else(advice)
    }
}

/// Who plays a side.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive, parse_err_ty = String, parse_err_fn = no_player)]
pub enum Player {
    /// Someone at the board.
    #[default]
    Human,
    /// The UCI engine.
    #[serde(alias = "computer")]
    #[strum(to_string = "engine", serialize = "computer")]
    Engine,
}

fn no_player(_: &str) -> String {
    "a player is human or engine, for which \"computer\" will do".into()
}

/// How squares are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spelling {
    /// "b1".
    #[default]
    Letters,
    /// "bravo 1".
    Nato,
    /// "Bella 1", as blind players say it.
    Names,
}

/// What a player is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(ArrayString<40>);

impl Name {
    /// The words, if they make a name. They get capitals if they have none.
    pub fn new(words: &str) -> Option<Self> {
        let with_capital =
            |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
        let capitalised: Vec<String> = words.split_whitespace().map(with_capital).collect();
        if words.contains(char::is_uppercase) { words.to_owned() } else { capitalised.join(" ") }.try_into().ok()
    }

    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text.starts_with(char::is_alphabetic) && !text.contains(char::is_control);
        let name = ArrayString::from(&text).ok().filter(|_| is_plain);
        name.map(Self).ok_or("a name starts with a letter, and has up to 40 bytes on one line")
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().into()
    }
}

/// What must come before each spoken move and command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum WakeWord {
    Nothing,
    Word(Name),
}

/// How long the board waits for a player to go on speaking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Pace {
    #[default]
    Usual,
    Slow,
}

/// When a spoken move is read back before it is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Confirm {
    /// Every time.
    Always,
    /// Only if it may have been misheard.
    #[default]
    Unsure,
}

/// What a hand on the pieces means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hands {
    /// A legal move is played.
    #[default]
    Play,
    /// Every change must be undone.
    Forbid,
}

/// The `[game]` section of the settings file, or the players' own choices. What is not set falls to the next layer.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample game.toml documents the keys")]
pub struct Choices {
    pub confirm: Option<Confirm>,
    pub hands: Option<Hands>,
    pub clock: Option<TimeControl>,
    pub machine_seconds: Option<u16>,
    pub countdown: Option<bool>,
    pub idle_minutes: Option<u16>,
    pub pace: Option<Pace>,
    /// This is chosen by voice alone. The file has `speech.wake_word`.
    pub wake_word: Option<WakeWord>,
    pub spelling: Option<Spelling>,
    pub speech_rate: Option<u16>,
    pub volume: Option<u16>,
    pub white_colour: Option<Colour>,
    pub black_colour: Option<Colour>,
    pub white: Option<Player>,
    pub black: Option<Player>,
    pub white_name: Option<Name>,
    pub black_name: Option<Name>,
    pub level: Option<u16>,
    pub follow_results: Option<bool>,
    pub coach: Option<bool>,
    pub scan_seconds: Option<f64>,
    pub whistle: Option<bool>,
    pub whistle_hz: Option<Band>,
}

impl Choices {
    /// Names a value that is out of range, and its range.
    pub fn check(&self) -> Result<(), String> {
        for (key, value, range) in [
            ("speech_rate", self.speech_rate, SPEECH_RATES),
            ("volume", self.volume, VOLUMES),
            ("level", self.level, LEVELS),
        ] {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                return Err(format!("game.{key} is {value}: set it between {} and {}", range.start(), range.end()));
            }
        }
        match self.scan_seconds.filter(|seconds| !(0.5..=15.0).contains(seconds)) {
            Some(seconds) => Err(format!("game.scan_seconds is {seconds}: set it between 0.5 and 15")),
            None => Ok(()),
        }
    }
}

/// How the voice sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// In words a minute.
    pub rate: u16,
    /// In per cent.
    pub volume: u16,
}

impl Default for Delivery {
    fn default() -> Self {
        Self { rate: 175, volume: 70 }
    }
}

/// What was chosen by voice, over what the file says, over the defaults.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub configured: Choices,
    /// These are stored with the game.
    pub spoken: Choices,
}

impl Settings {
    fn get<T>(&self, choice: impl Fn(&Choices) -> Option<T>) -> Option<T> {
        choice(&self.spoken).or_else(|| choice(&self.configured))
    }

    /// What can be chosen by voice, from whichever layer.
    pub fn by_voice(&self) -> Choices {
        Choices {
            confirm: Some(self.confirm()),
            spelling: Some(self.spelling()),
            speech_rate: Some(self.delivery().rate),
            volume: Some(self.delivery().volume),
            coach: Some(self.warns_of_blunders()),
            follow_results: Some(self.follows_results()),
            ..Choices::default()
        }
    }

    pub fn confirm(&self) -> Confirm {
        self.get(|choices| choices.confirm).unwrap_or_default()
    }

    pub fn pace(&self) -> Pace {
        self.get(|choices| choices.pace).unwrap_or_default()
    }

    pub fn hands(&self) -> Hands {
        self.get(|choices| choices.hands).unwrap_or_default()
    }

    /// The clock for new games, unless the players are to be asked.
    pub fn clock(&self) -> Option<TimeControl> {
        self.get(|choices| choices.clock)
    }

    pub fn players(&self) -> ByColor<Player> {
        ByColor::new_with(|side| self.get(|choices| side.fold_wb(choices.white, choices.black)).unwrap_or_default())
    }

    pub fn names(&self) -> ByColor<Option<Name>> {
        ByColor::new_with(|side| self.get(|choices| side.fold_wb(choices.white_name, choices.black_name)))
    }

    pub fn level(&self) -> u16 {
        self.get(|choices| choices.level).unwrap_or(3)
    }

    /// Whether the level goes up with each win over the engine, and down with each loss.
    pub fn follows_results(&self) -> bool {
        self.get(|choices| choices.follow_results).unwrap_or(false)
    }

    /// Whether a blunder is asked about before it is played.
    pub fn warns_of_blunders(&self) -> bool {
        self.get(|choices| choices.coach).unwrap_or(false)
    }

    pub fn spelling(&self) -> Spelling {
        self.get(|choices| choices.spelling).unwrap_or_default()
    }

    /// The time that is allowed for the gantry with each move, if it is fixed and not measured.
    pub fn machine_time(&self) -> Option<Duration> {
        self.get(|choices| choices.machine_seconds).map(|seconds| Duration::from_secs(seconds.into()))
    }

    pub fn counts_down(&self) -> bool {
        self.get(|choices| choices.countdown).unwrap_or(true)
    }

    /// How long the board stays awake with nothing going on, unless it never sleeps.
    pub fn idle_time(&self) -> Option<Duration> {
        let minutes = self.get(|choices| choices.idle_minutes).unwrap_or(5);
        (minutes > 0).then(|| Duration::from_mins(minutes.into()))
    }

    /// How long a scan waits at each entry, once it has been said.
    pub fn scan_time(&self) -> Duration {
        Duration::from_secs_f64(self.get(|choices| choices.scan_seconds).unwrap_or(1.5))
    }

    pub fn heeds_whistles(&self) -> bool {
        self.get(|choices| choices.whistle).unwrap_or(true)
    }

    pub fn whistle_band(&self) -> Band {
        self.get(|choices| choices.whistle_hz).unwrap_or_default()
    }

    pub fn delivery(&self) -> Delivery {
        let usual = Delivery::default();
        Delivery {
            rate: self.get(|choices| choices.speech_rate).unwrap_or(usual.rate),
            volume: self.get(|choices| choices.volume).unwrap_or(usual.volume),
        }
    }

    /// Yellow and blue differ for nearly all who are colour-blind.
    pub fn team_colour(&self, side: Color) -> Colour {
        self.get(|choices| side.fold_wb(choices.white_colour, choices.black_colour))
            .unwrap_or(side.fold_wb(Colour::YELLOW, Colour::BLUE))
    }
}
