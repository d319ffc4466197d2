//! Moves that are made by hand.

use std::time::Duration;

use cyberchess_table::CellSet;
use shakmaty::{Move, Position};

use super::questions::Question;
use super::watch::GRACE;
use super::{Importance, Session};
use crate::hands;
use crate::logistics::cell_of;
use crate::rules::{MoveRequest, Resolution, ends, steps, victim_square};
use crate::settings::Hands;
use crate::wording;

impl Session {
    pub(super) fn may_move_by_hand(&self) -> bool {
        let table_shows_game = self.porter.is_done() && self.porter.layout.shows(self.game.position().board());
        self.settings.hands() == Hands::Play && self.require_turn().is_ok() && table_shows_game
    }

    fn moves_by_hand(&self) -> Vec<Move> {
        let [before, now] = [self.porter.layout.occupied(), self.sensed()].map(|cells| cells & CellSet::SQUARES);
        let readable = self.may_move_by_hand() && before != now;
        readable
            .then(|| hands::read_moves(self.game.position(), before, now, &self.watch.touches))
            .flatten()
            .unwrap_or_default()
    }

    /// Once a reply stands on the board, the move before it is certain, however short a time ago it was made.
    pub(super) fn read_move_before_reply(&mut self) {
        if let [first, _] = self.moves_by_hand()[..] {
            self.offer_hand_move(first);
        }
    }

    /// Plays the moves that the table shows. A rook waits a little for its king, unless the hand `is_done`.
    pub(super) fn read_hand_moves(&mut self, is_done: bool) {
        while let [first, ref later @ ..] = self.moves_by_hand()[..] {
            let patience_ends = self.watch.touches.last().map_or(self.now, |touch| touch.at + GRACE);
            let may_castle = later.is_empty() && hands::is_start_of_castling(self.game.position(), first);
            if may_castle && !is_done && patience_ends > self.now {
                return self.examine_at(patience_ends);
            }
            if !self.offer_hand_move(first) {
                return;
            }
        }
    }

    /// Returns whether the move was made. A promotion has to be asked about first.
    fn offer_hand_move(&mut self, chosen: Move) -> bool {
        if !chosen.is_promotion() {
            self.take_hand_move(chosen);
        } else if !self.awaits_promotion_by_hand()
            && let Resolution::NeedsPromotion(offers) = MoveRequest::between(ends(chosen)).resolve(self.game.position())
        {
            self.trouble = None;
            self.ask(Question::Promotion(offers));
        }
        !chosen.is_promotion()
    }

    pub(super) fn awaits_promotion_by_hand(&self) -> bool {
        matches!(self.question(), Some(Question::Promotion(offers)) if self.table_shows_move(offers[0]))
    }

    /// Whether a hand has made this move already.
    pub(super) fn table_shows_move(&self, chosen: Move) -> bool {
        if self.moves_by_hand().first().is_some_and(|first| ends(*first) == ends(chosen)) {
            return true;
        }
        // A dead reed, a lost piece or a power cut may have hidden some of its touches.
        let mut after = self.porter.layout.clone();
        let victim = victim_square(chosen).map(cell_of).filter(|cell| after.at(*cell).is_some());
        victim.into_iter().for_each(|cell| after.put(cell, None));
        steps(chosen).for_each(|step| after.apply(step.into()));
        let victim_was_seen = victim.is_none_or(|cell| {
            self.watch.ignored.contains(cell) || self.watch.touches.iter().any(|touch| touch.cell == cell)
        });
        let fits = (((after.occupied() ^ self.sensed()) & CellSet::SQUARES) - self.watch.ignored).is_empty();
        self.may_move_by_hand() && !self.gantry.given_up && !self.difference().is_empty() && victim_was_seen && fits
    }

    pub(super) fn take_hand_move(&mut self, chosen: Move) {
        let mover = self.game.position().turn();
        let spent = hands::spend(chosen, &mut self.watch.touches).unwrap_or_default();
        let (layout, watch) = (&mut self.porter.layout, &mut self.watch);
        if let Some(cell) = victim_square(chosen).map(cell_of) {
            let lifted = spent.iter().find(|touch| touch.cell == cell).map_or(Duration::ZERO, |touch| touch.at);
            watch.tracker.lift(layout, cell, lifted);
        }
        steps(chosen).for_each(|step| layout.apply(step.into()));

        // The clock changes sides when the piece was put down, or a promotion named, not when the reeds had settled.
        let ago = spent.last().filter(|_| !chosen.is_promotion()).map_or(Duration::ZERO, |touch| self.now - touch.at);
        let refund = self.timing.clock.as_mut().map(|clock| clock.refund(mover, ago));
        self.trouble = None;
        self.enter_move(chosen, Duration::ZERO);
        self.timing.clock.iter_mut().zip(refund).for_each(|(clock, refund)| clock.spend(!mover, refund));
        self.identify_promoted_piece(chosen);
        self.draw_consequences();
        self.examine_soon();
    }

    /// The hand may have put the pawn there, or the new piece.
    fn identify_promoted_piece(&mut self, chosen: Move) {
        let Some(piece) = chosen.promotion().map(|role| role.of(!self.game.position().turn())) else { return };
        let (cell, sensed, layout) = (cell_of(chosen.to()), self.sensed(), &mut self.porter.layout);
        let fetched = layout.spares(piece).find(|spare| !sensed.contains(*spare));
        if let Some(spare) = fetched {
            self.watch.tracker.lift(layout, cell, Duration::ZERO);
            layout.put(spare, None);
            layout.put(cell, Some(piece));
        } else if layout.missing().contains(&piece) {
            layout.put_stranger(cell);
            self.aim_for_position();
        } else if layout.spares(piece).next().is_none() {
            let role = wording::role(piece.role);
            self.say(Importance::Essential, format!("There is no spare {role}, so the pawn stands in for it."));
        }
    }
}
