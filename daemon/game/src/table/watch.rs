//! Holds the reeds against the record of the pieces, once the hands are still.

use std::time::Duration;

use cyberchess_table::CellSet;

use super::state::Watch;
use super::{Brief, Finding, Table};
use crate::hands;
use crate::logistics::{Carry, Goal, Layout, square_of};
use crate::prompt::Trouble;

/// A piece that is slid may rest for a second on the way.
const SETTLING: Duration = Duration::from_millis(1_500);
/// How long a change that is no move may last before it halts the game, and how long half a move may.
const GRACE: Duration = Duration::from_millis(2_750);
const GRACE_FOR_HALF_A_MOVE: Duration = Duration::from_secs(5);

impl Table {
    pub fn sense(&mut self, closed: CellSet, now: Duration) {
        if closed != self.reeds.closed {
            self.reeds.closed = closed;
            self.examine_when_quiet(now);
        }
    }

    /// The same where the board blames a hand. Returns whether that is to be believed.
    pub fn feel_touch(&mut self, closed: CellSet, now: Duration) -> bool {
        let changed = (self.reeds.closed ^ closed) - self.reeds.unread();
        self.reeds.closed = closed;
        if changed.is_empty() {
            return false;
        }
        if self.reeds.is_blind(now) {
            self.examine_soon(now);
            return false;
        }
        self.gantry.forget_setbacks();
        if !self.is_feeling() && !self.gantry.is_done_without() {
            // "Fix it" was said of the table as it stood then.
            self.reeds.touches.splice(..0, self.to_fix.take().into_iter().flatten());
            self.reeds.note_touches(changed, now);
            self.denied.retain(|denied| (denied.cells() & changed).is_empty());
            self.examine_when_quiet(now);
        }
        true
    }

    pub(super) fn examine_when_quiet(&mut self, now: Duration) {
        self.examine_at(if self.reeds.touches.is_empty() { now } else { now + SETTLING });
    }

    /// Once a reply stands on the board, the move before it is certain, however short a time ago it was made.
    pub fn move_before_reply(&mut self, brief: &Brief<'_>) -> Option<Finding> {
        match self.moves_by_hand(brief)[..] {
            [first, _] if !self.is_feeling() => self.report_move(first, brief),
            _ => None,
        }
    }

    /// A word or a falling flag shows that the hand is done. Returns its next move, without waiting for more touches.
    pub fn finish_touches(&mut self, brief: &Brief<'_>, now: Duration) -> Option<Finding> {
        let is_waiting_for_hand = self.deadline().is_some();
        if is_waiting_for_hand && self.difference().is_empty() {
            self.examine_at(now);
        }
        let first = *self.moves_by_hand(brief).first().filter(|_| is_waiting_for_hand)?;
        self.report_move(first, brief)
    }

    pub fn has_touches(&self) -> bool {
        !self.reeds.touches.is_empty()
    }

    /// Looks at the table. After a move by hand it stays due, to be looked at again in the new position.
    pub fn examine(&mut self, brief: &Brief<'_>, now: Duration) -> Vec<Finding> {
        self.watch = Watch::Idle;
        if let Some(Carry { from, to }) = self.porter.under_way() {
            // The gantry's own piece may lie anywhere on its way. Only what hands have changed counts.
            let changed = self.difference() & self.reeds.touched();
            let trouble = self.disorder(changed.without(from).without(to), brief);
            return self.conclude(trouble);
        }
        if self.pieces_are_free(brief) {
            self.follow_hands(CellSet::ALL, now);
            if self.is_fetching() && !self.layout().shows(brief.board()) {
                self.porter.aim_for(Goal { board: brief.board().clone(), by: None });
            }
            return self.conclude(self.next_chore(brief));
        }
        if self.difference().is_empty() && self.moves_by_hand(brief).is_empty() {
            let touched = self.reeds.touches.iter().rev().filter_map(|touch| square_of(touch.cell)).collect();
            self.follow_hands(!CellSet::SQUARES, now);
            let mut findings = self.conclude(self.next_chore(brief));
            findings.push(Finding::Touched(touched));
            return findings;
        }
        self.examine_changed_squares(brief, now)
    }

    fn examine_changed_squares(&mut self, brief: &Brief<'_>, now: Duration) -> Vec<Finding> {
        let moves = self.moves_by_hand(brief);
        let patience = match moves[..] {
            // The king may yet follow its rook.
            [only] if hands::is_start_of_castling(brief.position(), only) => GRACE,
            [] if self.trouble.is_none() => self.grace(brief),
            _ => Duration::ZERO,
        };
        if let Some(end) = self.reeds.touches.last().map(|last| last.at + patience).filter(|end| *end > now) {
            self.examine_at(end);
            return Vec::new();
        }
        match moves.first() {
            Some(first) => self.report_move(*first, brief).into_iter().collect(),
            None if self.awaits_promotion(brief) => Vec::new(),
            None => self.conclude(self.disorder(self.difference(), brief)),
        }
    }

    fn grace(&self, brief: &Brief<'_>) -> Duration {
        let is_half = self.hand_may_move(brief) && hands::is_half_a_move(brief.position(), self.difference());
        if is_half { GRACE_FOR_HALF_A_MOVE } else { GRACE }
    }

    fn conclude(&mut self, trouble: Option<Trouble>) -> Vec<Finding> {
        let is_mended = self.trouble.is_some() && trouble.is_none();
        self.trouble = trouble;
        if self.trouble.is_none() {
            self.gantry.release();
        }
        if is_mended { vec![Finding::InOrder] } else { Vec::new() }
    }

    /// Whether pieces may be moved about, with no game to keep to.
    fn pieces_are_free(&self, brief: &Brief<'_>) -> bool {
        let has_strangers = !(self.layout().strangers() & CellSet::SQUARES).is_empty();
        let is_being_filled = self.trouble.as_ref().is_some_and(Trouble::is_chore) || *self.layout() == Layout::EMPTY;
        let is_over = brief.game.ending.is_some() && self.porter.is_done() && self.reeds.insisted_on.is_none();
        has_strangers || is_being_filled || is_over
    }
}
