//! Who may speak for a side. Every move, answer and command is held against [`Seats::may_speak_for`].

use itertools::Itertools;
use shakmaty::{ByColor, Color};

use crate::settings::Player;

/// Who plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Occupant {
    /// Someone at the board, or at a page.
    #[default]
    Human,
    /// The UCI engine.
    Engine,
    /// Someone on Lichess.
    Online,
}

/// Where a word comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// The shared microphone, the keys, a hand, the switch, or a caller that names no side.
    Anyone,
    /// That side's headset or glove.
    Seated(Color),
    /// A page or a caller that has taken that side.
    Holder(Color),
    Engine,
    Server,
}

impl Speaker {
    pub fn side(self) -> Option<Color> {
        match self {
            Self::Seated(side) | Self::Holder(side) => Some(side),
            _ => None,
        }
    }
}

/// The sides that someone in particular is known to play.
#[derive(Default)]
pub struct Holds {
    by_a_page: ByColor<bool>,
    /// A headset, a glove or a holder has spoken for it in this game.
    by_playing: ByColor<bool>,
}

impl Holds {
    pub fn restore([white, black]: [bool; 2]) -> Self {
        Self { by_playing: ByColor { white, black }, ..Self::default() }
    }

    /// The pages say again what they hold, so only the rest is stored: White's, then Black's.
    pub fn record(&self) -> [bool; 2] {
        [self.by_playing.white, self.by_playing.black]
    }

    /// A page that gives up its side takes its part in the game with it.
    pub fn set_pages(&mut self, held: ByColor<bool>) {
        for side in Color::ALL.into_iter().filter(|side| self.by_a_page[*side] && !held[*side]) {
            self.by_playing[side] = false;
        }
        self.by_a_page = held;
    }

    pub fn note(&mut self, side: Color) {
        self.by_playing[side] = true;
    }

    pub fn start_game(&mut self) {
        self.by_playing = ByColor::default();
    }

    pub fn sides(&self) -> ByColor<bool> {
        ByColor::new_with(|side| self.by_a_page[side] || self.by_playing[side])
    }
}

/// Both sides, as they are taken now.
#[derive(Clone, Copy)]
pub struct Seats {
    pub occupants: ByColor<Occupant>,
    pub held: ByColor<bool>,
    /// A puzzle is for whoever is there, whichever side they hold in games.
    pub is_puzzle: bool,
}

impl Seats {
    pub fn may_speak_for(self, speaker: Speaker, side: Color) -> bool {
        match (speaker, self.occupants[side]) {
            (Speaker::Anyone, Occupant::Human) | (Speaker::Engine, Occupant::Engine) => true,
            // A player who is alone may wear either headset or glove.
            (Speaker::Seated(own), Occupant::Human) => own == side || !self.is_human(!side),
            (Speaker::Holder(own), Occupant::Human) => own == side || self.is_puzzle,
            // In its own games the server rules on both sides, as a player may also move from a phone.
            (Speaker::Server, _) => self.occupants.iter().any(|occupant| *occupant == Occupant::Online),
            _ => false,
        }
    }

    /// Whether the speaker's answer counts when that side is asked. Where no person plays it, anyone's does.
    pub fn may_answer(self, speaker: Speaker, asked: Color) -> bool {
        !self.is_human(asked) || self.may_speak_for(speaker, asked)
    }

    pub fn is_human(self, side: Color) -> bool {
        self.occupants[side] == Occupant::Human
    }

    /// Whether the engine plays itself. Then anyone may run the game.
    pub fn are_unattended(self) -> bool {
        !self.is_human(Color::White) && !self.is_human(Color::Black)
    }

    /// Whether the speaker has no say in this game.
    pub fn is_onlooker(self, speaker: Speaker) -> bool {
        !self.are_unattended() && !Color::ALL.into_iter().any(|side| self.may_speak_for(speaker, side))
    }

    /// The speaker's side, unless it could be either.
    pub fn side_of(self, speaker: Speaker) -> Option<Color> {
        Color::ALL.into_iter().filter(|side| self.may_speak_for(speaker, *side)).exactly_one().ok()
    }

    /// Who must agree to what a side proposes. Where the opponent is no person, the side confirms that it was meant.
    pub fn consenting(self, proposer: Color) -> Color {
        if self.is_human(!proposer) { !proposer } else { proposer }
    }

    /// Who must agree before `players` are seated: whoever would lose a side, or have an onlooker change the game.
    pub fn consenting_to_seat(self, players: ByColor<Player>, speaker: Speaker) -> Option<Color> {
        let is_onlooker = self.is_onlooker(speaker);
        let has_a_say = |side: Color| match players[side] {
            Player::Engine => self.held[side] || is_onlooker,
            Player::Human => self.held[side] && is_onlooker,
        };
        let is_anothers = |side: Color| self.is_human(side) && speaker.side() != Some(side);
        [Color::White, Color::Black].into_iter().find(|side| is_anothers(*side) && has_a_say(*side))
    }
}
