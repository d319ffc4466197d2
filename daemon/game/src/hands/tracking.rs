//! Follows pieces from cell to cell. Where it cannot tell which piece was put down, it says so, and does not guess.

use std::time::Duration;

use cyberchess_table::Cell;
use itertools::Itertools;
use shakmaty::Piece;

use super::Touch;
use crate::logistics::Layout;

/// A captured piece that has not turned up by the time that another is lifted, this much later, has been put away.
const PUT_AWAY: Duration = Duration::from_secs(2);

/// The pieces that are in someone's hand.
#[derive(Default)]
pub struct Tracker {
    /// Each with the time that it left the table. `None` is a stranger.
    held: Vec<(Option<Piece>, Duration)>,
}

impl Tracker {
    /// Takes the piece on `cell` off the layout.
    pub fn lift(&mut self, layout: &mut Layout, cell: Cell, at: Duration) {
        if layout.occupied().contains(cell) {
            self.held.push((layout.at(cell), at));
            layout.put(cell, None);
        }
    }

    /// Takes it that the hands are empty.
    pub fn put_away(&mut self) {
        self.held.clear();
    }

    /// Applies one touch. `asked_for` is a piece that someone has been asked to put on its cell.
    pub fn follow(&mut self, layout: &mut Layout, touch: Touch, asked_for: Option<Piece>) {
        if !touch.filled {
            return self.lift(layout, touch.cell, touch.at);
        }
        if layout.occupied().contains(touch.cell) {
            return;
        }
        let missing = layout.missing();
        self.held.retain(|(piece, _)| piece.is_none_or(|piece| missing.contains(&piece)));
        let (mut candidates, later): (Vec<_>, Vec<_>) = self.held.drain(..).partition(|(_, since)| *since <= touch.at);
        if let Some(latest) = candidates.iter().map(|(_, since)| *since).max().filter(|_| !touch.cell.is_square()) {
            candidates.retain(|(_, since)| *since + PUT_AWAY >= latest);
        }
        let from_hand = candidates.iter().map(|(piece, _)| *piece).all_equal_value().ok().flatten();
        let named = asked_for.filter(|piece| missing.contains(piece));
        let found = named.or(from_hand).or(missing.into_iter().all_equal_value().ok());
        match found {
            Some(_) => layout.put(touch.cell, found),
            None => layout.put_stranger(touch.cell),
        }
        // Whichever piece this was, one fewer is held. If that is in doubt, so is what remains.
        candidates.pop();
        let remaining = candidates.into_iter().map(|(_, since)| (from_hand, since));
        self.held = remaining.chain(later).collect();
    }
}
