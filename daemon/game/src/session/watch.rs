//! Holds the reeds against the record of the pieces.

use std::time::Duration;

use cyberchess_table::{Cell, CellSet};
use shakmaty::Piece;

use super::trouble::Trouble;
use super::{Effect, Session};
use crate::hands::{self, Touch, Tracker};
use crate::logistics::{Carry, Layout, square_of};
use crate::words::Command;

/// A piece that is slid may rest for a second on the way.
pub const SETTLING: Duration = Duration::from_millis(1_500);
/// How long a change that is no move may last before it halts the game, and how long half a move may.
pub const GRACE: Duration = Duration::from_millis(2_750);
const GRACE_FOR_HALF_A_MOVE: Duration = Duration::from_secs(5);
/// The time for the reeds to catch up with pieces that are said to stand somewhere.
const DEBOUNCING: Duration = Duration::from_millis(200);
/// A reed that flickers all night must not fill the memory.
const MOST_TOUCHES: usize = 512;

#[derive(Default)]
pub struct Watch {
    /// Whether nothing has been seen of this table yet.
    pub first_start: bool,
    reeds: CellSet,
    /// The cells whose reeds are dead.
    pub ignored: CellSet,
    /// The kinds of piece that this game goes on without.
    pub forgone: Vec<Piece>,
    /// Whether hands may do as they like for now.
    pub feeling: bool,

    /// What hands have done since the reeds last agreed with the record.
    pub touches: Vec<Touch>,
    pub tracker: Tracker,
    /// Changes before this time are no hand's doing. At a start, that is until the gantry has recovered.
    blind_until: Duration,
    due: Option<Duration>,
    /// A capture cell that matters like a square, as the piece for it may be lying on the board.
    insisted_on: Option<Cell>,
    /// What the board has been told of the dead reeds.
    told: (CellSet, CellSet),
    /// What someone has said is not so.
    pub denied: Vec<Trouble>,
}

impl Session {
    /// The cells that hold a piece, with the record's word for dead reeds.
    pub(super) fn sensed(&self) -> CellSet {
        (self.watch.reeds - self.watch.ignored) | (self.porter.layout.occupied() & self.watch.ignored)
    }

    /// The cells that matter to the game, and in which the reeds contradict the record.
    pub(super) fn difference(&self) -> CellSet {
        let watched = CellSet::SQUARES | self.watch.insisted_on.into_iter().collect();
        (self.sensed() ^ self.porter.layout.occupied()) & watched
    }

    pub(super) fn meet_table(&mut self, simulated: bool) {
        if std::mem::take(&mut self.watch.first_start) && !simulated {
            self.porter.layout = Layout::EMPTY;
            self.aim_for_position();
        }
        self.watch.touches.clear();
        (self.watch.blind_until, self.watch.told) = (Duration::MAX, Default::default());
    }

    /// Takes it that the pieces stand as the record now says.
    pub(super) fn trust_layout(&mut self) {
        self.watch.touches.clear();
        self.watch.first_start = false;
        self.watch.blind_until = self.watch.blind_until.max(self.now + DEBOUNCING);
        self.watch.due = Some(self.now + DEBOUNCING);
        self.trouble = None;
    }

    pub(super) fn sense(&mut self, cells: CellSet) {
        if std::mem::replace(&mut self.watch.reeds, cells) != cells {
            self.examine_when_quiet();
        }
    }

    pub(super) fn sense_carry(&mut self, Carry { from, to }: Carry) {
        self.watch.reeds = self.watch.reeds.without(from).with(to);
    }

    pub(super) fn feel_touch(&mut self, cells: CellSet) {
        let changed = (std::mem::replace(&mut self.watch.reeds, cells) ^ cells) - self.watch.ignored;
        if changed.is_empty() || self.now < self.watch.blind_until {
            return;
        }
        if self.asleep {
            self.wake_and_greet();
        }
        (self.last_activity, self.gantry.setbacks) = (self.now, 0);
        if self.watch.feeling || self.gantry.given_up {
            return;
        }
        let lifts_first = (changed - cells).iter().chain((changed & cells).iter());
        self.watch.touches.extend(lifts_first.map(|cell| Touch { cell, filled: cells.contains(cell), at: self.now }));
        self.watch.touches.drain(..self.watch.touches.len().saturating_sub(MOST_TOUCHES));
        self.watch.denied.retain(|denied| !denied.cells().iter().any(|cell| changed.contains(cell)));
        self.watch.due = Some(self.now + SETTLING);
        self.read_move_before_reply();
    }

    pub(super) fn examine_soon(&mut self) {
        self.watch.due.get_or_insert(self.now);
    }

    pub(super) fn examine_at(&mut self, time: Duration) {
        self.watch.due = Some(time);
    }

    pub(super) fn examine_when_quiet(&mut self) {
        self.watch.due = Some(self.now + if self.watch.touches.is_empty() { Duration::ZERO } else { SETTLING });
    }

    pub(super) fn examine_after_recovery(&mut self) {
        if self.watch.blind_until == Duration::MAX {
            self.watch.blind_until = self.now;
        }
        self.examine_soon();
    }

    pub(super) fn insist_on(&mut self, cell: Option<Cell>) {
        self.watch.insisted_on = cell;
        self.watch.touches.clear();
        self.watch.due = Some(self.now);
    }

    pub(super) fn watch_deadline(&self) -> Option<Duration> {
        self.watch.due.filter(|_| self.gantry.lets_reeds_be_read() && !self.watch.feeling)
    }

    /// Runs before and after every input.
    pub(super) fn watch_table(&mut self) {
        if self.watch_deadline().is_some_and(|due| due <= self.now) {
            self.examine();
        }
        let dead = (self.watch.ignored, self.watch.ignored & self.porter.layout.occupied());
        let may_tell = !self.gantry.is_working() && !self.gantry.is_absent();
        if may_tell && std::mem::replace(&mut self.watch.told, dead) != dead {
            self.effects.push(Effect::Ignore { cells: dead.0, occupied: dead.1 });
        }
    }

    /// A word or a falling flag shows that the hand is done, so there is no need to wait for more touches.
    pub(super) fn settle_touches(&mut self) {
        if self.watch_deadline().is_some() && !self.watch.touches.is_empty() {
            self.read_hand_moves(true);
            if self.difference().is_empty() {
                self.examine();
            }
        }
    }

    /// Whether the next carry can be made. If someone must help first, they are asked.
    pub(super) fn table_allows_carry(&mut self) -> bool {
        if self.trouble.is_some() || self.awaits_promotion_by_hand() {
            return false;
        }
        let agrees = self.sensed() == self.porter.layout.occupied();
        if !agrees {
            self.examine_soon();
        } else if self.porter.under_way().is_none() {
            self.set_trouble(self.next_chore());
        }
        agrees && self.trouble.is_none()
    }

    fn examine(&mut self) {
        self.watch.due = None;
        let trouble = if let Some(Carry { from, to }) = self.porter.under_way() {
            // The gantry's own piece may lie anywhere on its way. Only what hands have changed counts.
            let touched: CellSet = self.watch.touches.iter().map(|touch| touch.cell).collect();
            self.disorder((self.difference() & touched).without(from).without(to))
        } else if self.pieces_are_free() {
            self.follow_hands(CellSet::ALL);
            self.next_chore()
        } else {
            self.read_hand_moves(false);
            self.watch.due.take_if(|due| *due <= self.now);
            if self.watch.due.is_some() || self.awaits_promotion_by_hand() {
                return;
            }
            let difference = self.difference();
            if difference.is_empty() {
                self.choose_slot_by_touch();
                self.follow_hands(!CellSet::SQUARES);
                self.next_chore()
            } else if let Some(end) = self.end_of_grace(difference) {
                self.watch.due = Some(end);
                return;
            } else {
                self.disorder(difference)
            }
        };
        self.set_trouble(trouble);
        if self.trouble.is_none() {
            self.gantry.release();
        }
    }

    /// Whether pieces may be moved about, with no game to keep to.
    fn pieces_are_free(&self) -> bool {
        let has_strangers = !(self.porter.layout.strangers() & CellSet::SQUARES).is_empty();
        let is_being_filled =
            self.trouble.as_ref().is_some_and(Trouble::is_chore) || self.porter.layout == Layout::EMPTY;
        let is_over = self.game.ending.is_some() && self.porter.is_done() && self.watch.insisted_on.is_none();
        has_strangers || is_being_filled || is_over
    }

    fn end_of_grace(&self, difference: CellSet) -> Option<Duration> {
        let is_half = self.may_move_by_hand() && hands::is_half_a_move(self.game.position(), difference);
        let end = self.watch.touches.last()?.at + if is_half { GRACE_FOR_HALF_A_MOVE } else { GRACE };
        (self.trouble.is_none() && end > self.now).then_some(end)
    }

    /// Brings the record of `cells` into line with the reeds, and forgets all touches.
    pub(super) fn follow_hands(&mut self, cells: CellSet) {
        let (sensed, before) = (self.sensed(), self.porter.layout.clone());
        let asked_for = if let Some(Trouble::Put { cell, piece }) = self.trouble { Some((cell, piece)) } else { None };
        let (layout, watch) = (&mut self.porter.layout, &mut self.watch);
        for touch in watch.touches.drain(..).filter(|touch| cells.contains(touch.cell)) {
            watch.tracker.follow(layout, touch, asked_for);
        }
        let unseen = (sensed ^ layout.occupied()) & cells;
        for cell in (unseen - sensed).iter().chain((unseen & sensed).iter()) {
            watch.tracker.follow(layout, Touch { cell, filled: sensed.contains(cell), at: self.now }, asked_for);
        }
        watch.insisted_on = None;
        if *layout != before {
            self.porter.plan_afresh();
        }
    }

    /// A piece that is lifted from a slot's lit square, and put back, chooses that slot.
    fn choose_slot_by_touch(&mut self) {
        let touched = self.watch.touches.iter().rev().filter_map(|touch| square_of(touch.cell));
        if let Some(slot) = touched.filter_map(|square| self.slot_on(square)).next()
            && let Err(refusal) = self.answer(Command::Number(slot, None))
        {
            self.refuse(refusal);
        }
    }
}
