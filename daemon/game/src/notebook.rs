//! What the coach keeps from one input to the next.

use std::sync::Arc;

use shakmaty::{Chess, Move};

use crate::coach::{Meant, Opening, Openings, Report};
use crate::message::Refusal;
use crate::rules::{Game, Heading};
use crate::settings::Name;

#[derive(Clone, Default)]
pub struct Notebook {
    pub openings: Arc<Openings>,
    /// The last review.
    pub report: Option<Arc<Report>>,
    /// The last position in which a hint was given, and its move.
    pub hinted: Option<(Chess, Move)>,
}

impl Notebook {
    pub fn book(&self) -> Result<&Openings, Refusal> {
        Some(&*self.openings).filter(|book| !book.is_empty()).ok_or(Refusal::NoOpenings)
    }

    pub fn opening_called(&self, name: Name) -> Result<&Opening, Refusal> {
        match self.book()?.called(name.as_str()) {
            Meant::One(opening) => Ok(opening),
            Meant::Several(names) => Err(Refusal::WhichOpening(names)),
            Meant::Nothing => Err(Refusal::NoSuchOpening(name)),
        }
    }

    /// Writes the opening of a game into a heading.
    pub fn name_opening(&self, game: &Game, heading: &mut Heading) {
        let named = self.openings.of(game).map(|Opening { eco, name, .. }| (eco.clone(), name.clone()));
        (heading.eco, heading.opening) = named.unzip();
    }

    /// The move that has been hinted at in this position.
    pub fn hinted_in(&self, position: &Chess) -> Option<Move> {
        self.hinted.as_ref().filter(|(about, _)| about == position).map(|(_, chosen)| *chosen)
    }
}
