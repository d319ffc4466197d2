//! Moves that are made by hand, and pieces that are just moved about.

use std::time::Duration;

use cyberchess_table::CellSet;
use itertools::Itertools;
use shakmaty::{Board, CastlingSide, Move, Piece, Position, Role};

use super::reeds::Reeds;
use super::{Brief, Finding, Table};
use crate::hands;
use crate::io::Outbox;
use crate::logistics::{Goal, cell_of, square_of};
use crate::message::TableMessage;
use crate::prompt::Trouble;
use crate::rules::{self, Illegal, MoveRequest, Resolution, ends, steps, victim_square};

impl Table {
    pub(super) fn hand_may_move(&self, brief: &Brief<'_>) -> bool {
        brief.hand_may_move && self.porter.is_done() && self.layout().shows(brief.board())
    }

    /// The one or two moves that account for the touches, if any do.
    pub(super) fn moves_by_hand(&self, brief: &Brief<'_>) -> Vec<Move> {
        let before = self.layout().occupied() & CellSet::SQUARES;
        let after = self.sensed() & CellSet::SQUARES;
        // Only a king and a rook that change places leave the same squares occupied.
        let is_unchanged = before == after && !rules::is_chess960(brief.position());
        if is_unchanged || !self.hand_may_move(brief) || self.is_taking_back(brief) {
            return Vec::new();
        }
        hands::read_moves(brief.position(), before, after, &self.reeds.touches).unwrap_or_default()
    }

    /// Why a hand's move is illegal, if it looks like a move that these squares have been left `empty` and are `filled`.
    pub(super) fn illegal_move(&self, empty: CellSet, filled: CellSet, brief: &Brief<'_>) -> Option<Illegal> {
        let squares = |cells: CellSet| cells.iter().map(square_of).collect::<Option<Vec<_>>>();
        let position = brief.position();
        let request = match (&squares(empty)?[..], &squares(filled)?[..]) {
            (&[from], &[to]) => MoveRequest::between((from, to)),
            // After a capture the square is full again, so only the last touch tells which it was.
            (&[from], []) => {
                let last =
                    self.reeds.touches.iter().rev().find_map(|touch| Some((square_of(touch.cell)?, touch.filled)));
                MoveRequest::between((from, last.filter(|(_, is_filled)| *is_filled)?.0))
            }
            (&[left, right], &[one, other]) => {
                let is_own =
                    |square, role| position.board().piece_at(square) == Some(Piece { color: position.turn(), role });
                let is_on_back_rank =
                    [left, right, one, other].iter().all(|square| square.rank() == position.turn().backrank());
                let wing = [(left, right), (right, left)]
                    .into_iter()
                    .find(|(king, rook)| is_own(*king, Role::King) && is_own(*rook, Role::Rook));
                let (king, rook) = wing.filter(|_| is_on_back_rank)?;
                MoveRequest::Castle(Some(CastlingSide::from_king_side(rook > king)))
            }
            _ => return None,
        };
        match request.resolve(position) {
            Resolution::Illegal(reason) if self.hand_may_move(brief) => Some(reason),
            _ => None,
        }
    }

    /// Whether the hand began by reversing the last move. Two knights that go home could be read as two more moves.
    fn is_taking_back(&self, brief: &Brief<'_>) -> bool {
        let touched = self.reeds.touches.iter().filter_map(|touch| square_of(touch.cell));
        let last = brief.game.played().last().map(|played| ends(played.chosen));
        brief.hand_may_undo && last.is_some_and(|(from, to)| touched.take(2).eq([to, from]))
    }

    /// What to make of a move that has been read. A promotion has to be asked about first, and only once.
    pub(super) fn report_move(&mut self, chosen: Move, brief: &Brief<'_>) -> Option<Finding> {
        if !chosen.is_promotion() {
            return Some(Finding::Move(chosen));
        }
        match MoveRequest::between(ends(chosen)).resolve(brief.position()) {
            Resolution::NeedsPromotion(offers) if !self.awaits_promotion(brief) => {
                self.trouble = None;
                Some(Finding::Promotion(offers))
            }
            _ => None,
        }
    }

    /// Whether a hand's pawn stands on the last rank, and has been asked about.
    pub(super) fn awaits_promotion(&self, brief: &Brief<'_>) -> bool {
        brief.promotion.is_some_and(|promotion| self.shows_move(promotion, brief))
    }

    /// Whether a hand has made this move already.
    pub fn shows_move(&self, chosen: Move, brief: &Brief<'_>) -> bool {
        let was_read = self.moves_by_hand(brief).first().is_some_and(|first| ends(*first) == ends(chosen));
        let is_readable = self.hand_may_move(brief) && !self.gantry.is_done_without();
        was_read || (is_readable && !self.difference().is_empty() && self.reeds_fit(chosen))
    }

    /// Whether the reeds are as they would be after a move. A dead reed or a power cut may have hidden its touches.
    fn reeds_fit(&self, chosen: Move) -> bool {
        let mut after = self.layout().clone();
        if let Some(victim) = victim_square(chosen).map(cell_of).filter(|cell| after.at(*cell).is_some()) {
            // The square is full before and after, so only a touch shows that the victim has gone.
            if !(self.reeds.ignored | self.reeds.touched()).contains(victim) {
                return false;
            }
            after.put(victim, None);
        }
        after.shift(steps(chosen));
        let contradictions = (after.occupied() ^ self.sensed()) & CellSet::SQUARES;
        (contradictions - self.reeds.ignored).is_empty()
    }

    /// Enters a move that a hand has made. Returns how long ago it was over.
    pub fn take_hand_move(&mut self, chosen: Move, out: &mut Outbox) -> Duration {
        let now = out.now;
        let touches = hands::spend(chosen, &mut self.reeds.touches).unwrap_or_default();
        if let Some(victim) = victim_square(chosen).map(cell_of) {
            let lifted_at = touches.iter().find(|touch| touch.cell == victim).map_or(Duration::ZERO, |touch| touch.at);
            self.tracker.lift(&mut self.porter.layout, victim, lifted_at);
            if !self.reeds.absent.is_empty() {
                // No sensor will see where it is put, and it must not be taken for the next piece that is.
                self.tracker.put_away();
            }
            if !self.reeds.absent.is_empty() && !self.has_bin() && self.layout().missing().len() == 1 {
                out.say(TableMessage::KeepCapturesOff);
            }
        }
        self.porter.layout.shift(steps(chosen));
        self.trouble = None;
        self.examine_soon(now);
        match touches.last() {
            // A promotion is over only now that its piece has been named.
            Some(last) if !chosen.is_promotion() => now - last.at,
            _ => Duration::ZERO,
        }
    }

    /// After a promotion by hand that led to `board`: the hand may have put the pawn there, or the new piece.
    pub fn identify_promoted(&mut self, chosen: Move, piece: Piece, board: &Board, out: &mut Outbox) {
        let cell = cell_of(chosen.to());
        let sensed = self.sensed();
        let layout = &mut self.porter.layout;
        let fetched = layout.spares(piece).find(|spare| !sensed.contains(*spare));
        if let Some(spare) = fetched {
            self.tracker.lift(layout, cell, Duration::ZERO);
            layout.put(spare, None);
            layout.put(cell, Some(piece));
        } else if layout.missing().contains(&piece) {
            layout.put_stranger(cell);
            self.porter.aim_for(Goal { board: board.clone(), by: None });
        } else if layout.spares(piece).next().is_none() {
            out.say(TableMessage::StandIn(piece.role, chosen.to()));
        }
    }

    /// Brings the record of `cells` into line with the reeds, and forgets all touches.
    pub(super) fn follow_hands(&mut self, cells: CellSet, now: Duration) {
        let sensed = self.sensed();
        let before = self.layout().clone();
        let wanted = self.trouble.as_ref().map(Trouble::wanted).unwrap_or_default();
        // The one kind of piece that is being fetched may well be put on the wrong square.
        let only_kind = wanted.values().all_equal_value().ok().filter(|_| self.is_fetching());
        let asked_for = |cell| wanted.get(&cell).or(only_kind).copied();
        let layout = &mut self.porter.layout;
        let seen = self.reeds.touches.drain(..).filter(|touch| cells.contains(touch.cell));
        self.tracker.follow(layout, seen, asked_for);
        let unseen = (sensed ^ layout.occupied()) & cells;
        self.tracker.follow(layout, Reeds::touches_of(unseen, sensed, now), asked_for);
        self.reeds.insisted_on = None;
        if *layout != before {
            self.porter.plan_afresh();
        }
    }
}
