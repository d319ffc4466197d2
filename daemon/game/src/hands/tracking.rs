//! Follows pieces from cell to cell. Where it cannot tell which piece was put down, it says so, and does not guess.

use std::time::Duration;

use cyberchess_table::Cell;
use itertools::Itertools;
use shakmaty::Piece;

use super::Touch;
use crate::logistics::Layout;

/// A captured piece that has not turned up by the time that another is lifted, this much later, has been put away.
const PUT_AWAY: Duration = Duration::from_secs(2);
/// The gantry's magnet hides the reeds around it, so a lift can be seen up to this long after the piece was put down.
const LATE_LIFT: Duration = Duration::from_secs(1);

/// The pieces that are in someone's hand.
#[derive(Clone, Default)]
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

    /// Applies touches. `asked_for` gives the piece that someone has been asked to put on a cell.
    pub fn follow(
        &mut self,
        layout: &mut Layout,
        touches: impl Iterator<Item = Touch>,
        asked_for: impl Fn(Cell) -> Option<Piece>,
    ) {
        let mut touches = touches.peekable();
        while let Some(touch) = touches.next() {
            // With the whole set on the table, a piece that turns up has come from another cell.
            let is_one_too_many = touch.filled && layout.missing().is_empty();
            let is_its_lift = |next: &Touch| !next.filled && next.cell != touch.cell && next.at <= touch.at + LATE_LIFT;
            if is_one_too_many && let Some(lift) = touches.next_if(is_its_lift) {
                self.lift(layout, lift.cell, touch.at);
            }
            self.follow_one(layout, touch, asked_for(touch.cell));
        }
    }

    fn follow_one(&mut self, layout: &mut Layout, touch: Touch, asked_for: Option<Piece>) {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// What is taken to be on a capture cell that fills, when d7 empties so many milliseconds later.
    fn named(mut layout: Layout, later_ms: u64) -> Option<char> {
        let put = Touch { cell: "1,4".parse().unwrap(), filled: true, at: Duration::ZERO };
        let lift = Touch { cell: "d7".parse().unwrap(), filled: false, at: Duration::from_millis(later_ms) };
        Tracker::default().follow(&mut layout, [put, lift].into_iter(), |_| None);
        assert!(layout.occupied().contains(put.cell) && !layout.occupied().contains(lift.cell));
        layout.at(put.cell).map(Piece::char)
    }

    #[test]
    fn a_lift_that_is_seen_late_names_the_piece_only_if_no_other_could_have_come() {
        assert_eq!(named(Layout::standard(), 200), Some('p'));
        assert_eq!(named(Layout::standard(), 3_000), None);
        let mut lacking = Layout::standard();
        for cell in ["a1", "b1"] {
            lacking.put(cell.parse().unwrap(), None);
        }
        assert_eq!(named(lacking, 200), None);
    }
}
