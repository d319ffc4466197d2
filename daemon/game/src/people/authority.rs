//! Who may do what. Every move, answer, command and call is held against [`Seats::rule`].

use itertools::Itertools;
use shakmaty::{ByColor, Color};

use super::Seats;
use crate::io::{Origin, Source};
use crate::message::Refusal;

/// Something that takes a right. Anyone may stop the gantry, and ask what a glance would tell.
#[derive(Clone, Copy)]
pub enum Deed {
    /// Lift a stop, or put the table in order.
    Tend,
    /// Change a setting, save, solve a puzzle: whatever costs neither player anything.
    TakePart,
    /// Move for that side.
    Move(Color),
    /// Answer for that side, or resign for it.
    Answer(Color),
    /// Hold that side, or say who has it.
    Claim(Color),
    /// Use the simulator's hand while that side is to move.
    ReachIn(Color),
    /// Ask in that side's name for something that concerns both: a draw, a pause, another game.
    Propose(Color),
    /// Take these sides from those who have them. In a game that is under way, even a side that nobody holds is
    /// somebody's.
    Unseat { sides: ByColor<bool>, is_under_way: bool },
}

pub enum Ruling {
    Allow,
    /// Only if that side agrees.
    Ask(Color),
    Refuse(Refusal),
}

impl Ruling {
    /// For a caller who has asked for no questions.
    pub fn at_once(self) -> Result<(), Refusal> {
        match self {
            Self::Allow => Ok(()),
            Self::Ask(side) => Err(Refusal::NeedsConsent(side)),
            Self::Refuse(refusal) => Err(refusal),
        }
    }
}

impl Seats {
    pub fn rule(self, origin: Origin, deed: Deed) -> Ruling {
        let speaks_for = |side: Color| self.speaks_for(origin, side);
        let is_onlooker = !self.are_unattended() && !Color::ALL.into_iter().any(speaks_for);
        let other_holder = |side: Color| self.holders[side].filter(|holder| *holder != origin.source);
        let refuse = |side: Color, otherwise: Refusal| {
            let holder = other_holder(side).filter(|_| self.is_person(side) && !self.holds_a_side(origin.source));
            Ruling::Refuse(holder.map_or(otherwise, |holder| Refusal::Held(side, holder)))
        };
        match deed {
            Deed::Tend if !matches!(origin.source, Source::Page(_)) && origin.side.is_none() => Ruling::Allow,
            Deed::Claim(side) => match other_holder(side).filter(|_| !speaks_for(side)) {
                Some(holder) => Ruling::Refuse(Refusal::Held(side, holder)),
                None => Ruling::Allow,
            },
            // An onlooker may ask a lone player, as that is how someone gets a side back from the engine.
            Deed::Unseat { sides, is_under_way } => {
                let is_taken = |side: Color| is_under_way || other_holder(side).is_some();
                let has_a_say = |side: &Color| {
                    self.is_person(*side) && !speaks_for(*side) && (is_onlooker || (sides[*side] && is_taken(*side)))
                };
                match Color::ALL.into_iter().filter(has_a_say).at_most_one() {
                    Ok(asked) => asked.map_or(Ruling::Allow, Ruling::Ask),
                    // Neither of two players can agree for the other.
                    Err(_) => refuse(Color::White, Refusal::OnlyWatching),
                }
            }
            _ if is_onlooker => refuse(Color::from_white(self.is_person(Color::White)), Refusal::OnlyWatching),
            Deed::Move(side) if !speaks_for(side) => refuse(side, Refusal::OutOfTurn(side)),
            Deed::ReachIn(side) if self.is_person(side) && other_holder(side).is_some() => {
                Ruling::Refuse(Refusal::HandsOff)
            }
            Deed::Answer(side) if self.is_person(side) && !speaks_for(side) => {
                Ruling::Refuse(Refusal::NotYoursToAnswer(side))
            }
            Deed::Propose(by) => Ruling::Ask(self.consenting(by)),
            Deed::Tend | Deed::TakePart | Deed::Move(_) | Deed::ReachIn(_) | Deed::Answer(_) => Ruling::Allow,
        }
    }

    pub fn allow(self, origin: Origin, deed: Deed) -> bool {
        matches!(self.rule(origin, deed), Ruling::Allow)
    }
}
