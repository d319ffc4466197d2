//! Who has each side, and through what they play it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::io::{Origin, Source};
use crate::settings::{Name, Player};

/// Who has a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sitter {
    /// A player, or without a name a guest.
    Person(Option<Name>),
    Engine,
    /// Someone whose moves come from a server.
    Remote,
}

/// The kind of a seat, as clients know it.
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

impl Sitter {
    pub const GUEST: Self = Self::Person(None);

    pub fn of(player: Player, name: Option<Name>) -> Self {
        if player == Player::Engine { Self::Engine } else { Self::Person(name) }
    }

    pub fn name(self) -> Option<Name> {
        if let Self::Person(name) = self { name } else { None }
    }

    pub fn player(self) -> Player {
        if self == Self::Engine { Player::Engine } else { Player::Human }
    }

    pub fn occupant(self) -> Occupant {
        match self {
            Self::Person(_) => Occupant::Human,
            Self::Engine => Occupant::Engine,
            Self::Remote => Occupant::Online,
        }
    }
}

pub type Lineup = ByColor<Sitter>;

/// Both sides, as they are taken now.
#[derive(Clone, Copy)]
pub struct Seats {
    pub sitters: Lineup,
    /// The headset, page or program that alone speaks for a side.
    pub holders: ByColor<Option<Source>>,
}

impl Seats {
    /// For an activity in which a player takes that side, and the board the other. Whatever holds their seat in the game
    /// holds this one too.
    pub fn for_solver(self, side: Color, name: Option<Name>) -> Self {
        let sitters = ByColor::new_with(|seat| if seat == side { Sitter::Person(name) } else { Sitter::Engine });
        let holder = self.side_with(sitters[side]).filter(|_| name.is_some()).and_then(|own| self.holders[own]);
        Self { sitters, holders: ByColor::new_with(|seat| holder.filter(|_| seat == side)) }
    }

    /// For an activity in which nobody has a side.
    pub fn open() -> Self {
        Self { sitters: ByColor::new_with(|_| Sitter::GUEST), holders: ByColor::default() }
    }

    pub fn is_person(self, side: Color) -> bool {
        matches!(self.sitters[side], Sitter::Person(_))
    }

    pub fn has(self, sitter: Sitter) -> bool {
        self.side_with(sitter).is_some()
    }

    pub fn side_with(self, sitter: Sitter) -> Option<Color> {
        [Color::White, Color::Black].into_iter().find(|side| self.sitters[*side] == sitter)
    }

    pub fn has_two_people(self) -> bool {
        self.is_person(Color::White) && self.is_person(Color::Black)
    }

    /// Whether the engine plays itself. Then anyone may run the game.
    pub fn are_unattended(self) -> bool {
        !self.is_person(Color::White) && !self.is_person(Color::Black)
    }

    /// The side of the only person, if the other is no person's.
    pub fn lone_person(self) -> Option<Color> {
        Color::ALL.into_iter().filter(|side| self.is_person(*side)).exactly_one().ok()
    }

    pub fn holds_a_side(self, source: Source) -> bool {
        self.holders.iter().any(|holder| *holder == Some(source))
    }

    pub(super) fn speaks_for(self, Origin { source, side: named }: Origin, side: Color) -> bool {
        let is_its_own = match self.holders[side] {
            Some(holder) if holder == source => true,
            // Whoever wears something sits at the table, has hands there, and if alone may wear either headset.
            Some(holder) => {
                holder.is_worn() && (source == Source::Hand || (source.is_worn() && !self.is_person(!side)))
            }
            None if self.holds_a_side(source) => false,
            None => source != Source::worn(!side) || !self.is_person(!side) || self.holders[!side].is_some(),
        };
        self.is_person(side) && named.is_none_or(|named| named == side) && is_its_own
    }

    /// The side that an origin speaks for, unless it is either or neither.
    pub fn side_of(self, origin: Origin) -> Option<Color> {
        Color::ALL.into_iter().filter(|side| self.speaks_for(origin, *side)).exactly_one().ok()
    }

    /// Who must agree to what a side proposes. Where the opponent is no person, the side confirms that it was meant.
    pub fn consenting(self, proposer: Color) -> Color {
        if self.is_person(!proposer) { !proposer } else { proposer }
    }
}
