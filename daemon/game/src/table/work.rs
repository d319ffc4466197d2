//! Keeps the gantry fed with carries, and copes with those that fail.

use std::sync::Arc;
use std::time::Duration;

use cyberchess_table::CellSet;
use shakmaty::{Board, Move, Piece, Position};

use super::gantry::{Hold, State};
use super::reeds::Blind;
use super::{Brief, Table};
use crate::io::{Build, Effect, Order, OrderFailure, Outbox};
use crate::logistics::{Carry, Costs, Goal, Layout, Progress, Ways, waiting_place};
use crate::message::{Refusal, TableMessage};
use crate::prompt::{GantryFault, Halt, Waiting};

/// The time for the reeds to catch up with pieces that are said to stand somewhere.
const DEBOUNCING: Duration = Duration::from_millis(200);
/// The players are told of a set-up that takes this long or longer.
const LONG_SET_UP: Duration = Duration::from_secs(20);

/// What it is to show.
impl Table {
    /// Has the gantry make a move that leads from `before` to `after`.
    pub fn show_move(&mut self, chosen: Move, before: Board, after: &Board, out: &mut Outbox) {
        let is_one_too_many = |piece: &Piece| after.by_piece(*piece).count() > Layout::standard().count(*piece);
        if let Some(promoted) = after.piece_at(chosen.to()).filter(|_| chosen.is_promotion()).filter(is_one_too_many) {
            out.say(TableMessage::StandIn(promoted.role, chosen.to()));
        }
        self.porter.aim_for(Goal { board: after.clone(), by: Some((chosen, before)) });
    }

    /// Has the gantry set a position up. Pieces that hands were seen to move are taken as they stand: they may have
    /// anticipated it.
    pub fn set_up(&mut self, board: &Board, now: Duration) {
        let difference = self.difference();
        let is_explained = !difference.is_empty() && (difference - self.reeds.touched()).is_empty();
        if is_explained && self.gantry.lets_reeds_be_read() && self.porter.under_way().is_none() {
            self.follow_hands(CellSet::ALL, now);
            self.trouble = None;
        }
        if self.is_fetching() {
            self.trouble = None;
        }
        self.porter.aim_for(Goal { board: board.clone(), by: None });
        self.owes_estimate = true;
        self.examine_soon(now);
    }

    /// The same, unless the table shows it.
    pub fn set_up_if_astray(&mut self, board: &Board, now: Duration) {
        if !self.layout().shows(board) || !self.layout().lacking_for(board).is_empty() {
            self.set_up(board, now);
        }
    }

    /// The same for a new game, which wants all its pieces, and gives a gantry that has failed another try.
    pub fn set_up_game(&mut self, board: &Board, now: Duration) {
        self.forgone.clear();
        self.gantry.forgive();
        self.set_up(board, now);
    }

    pub fn check_possible(board: &Board) -> Result<Layout, Refusal> {
        Layout::showing(board).map_err(Refusal::Shortage)
    }

    /// Takes it that the pieces already show `board`.
    pub fn assume(&mut self, board: &Board, now: Duration) -> Result<(), Refusal> {
        if self.porter.under_way().is_some() {
            return Err(Refusal::PieceUnderWay);
        }
        self.porter.layout = Self::check_possible(board)?;
        self.empty_bin();
        self.reeds.touches.clear();
        self.is_unseen = false;
        self.trouble = None;
        if self.reeds.blind != Blind::UntilRecovered {
            self.reeds.blind = Blind::Until(now + DEBOUNCING);
        }
        self.examine_at(now + DEBOUNCING);
        Ok(())
    }
}

/// News from the board.
impl Table {
    pub fn connect(&mut self, build: Build, board: &Board, out: &mut Outbox) {
        self.gantry.arrive();
        self.ways = Some(Arc::new(Ways::new(Costs::new(build.speeds, build.floor), build.bases)));
        self.reeds.absent = !build.sensors;
        self.learn_of_unseen_carry();
        self.empty_bin();
        self.reeds.touches.clear();
        self.reeds.blind = Blind::UntilRecovered;
        self.told = Default::default();
        if std::mem::take(&mut self.is_unseen) && !build.simulated {
            self.porter.layout = Layout::EMPTY;
            self.set_up(board, out.now);
        }
        // A service that has just started may be homing.
        if !self.may_move() {
            out.push(Effect::Stop);
        }
    }

    /// While the game was away, the board may have finished a carry that no sensor shows. It is about to be told
    /// otherwise.
    fn learn_of_unseen_carry(&mut self) {
        let Some(carry) = self.porter.under_way().filter(|carry| self.reeds.absent.contains(carry.from)) else {
            return;
        };
        let mut after = self.layout().occupied().without(carry.from);
        if carry.to.is_square() || !self.has_bin() {
            after = after.with(carry.to);
        }
        if self.reeds.closed == after {
            self.porter.carried(carry);
        }
    }

    pub fn lose_board(&mut self, news: TableMessage, out: &mut Outbox) {
        self.gantry.leave(State::Absent);
        out.say(news);
    }

    pub fn lend(&mut self) {
        self.gantry.leave(State::Lent);
    }

    pub fn note_carry(&mut self, carry: Carry) {
        self.porter.carried(carry);
        self.empty_bin();
        self.reeds.closed = self.reeds.closed.without(carry.from).with(carry.to);
        self.gantry.note_carry(carry);
    }

    pub fn end_order(&mut self, outcome: Result<(), OrderFailure>, out: &mut Outbox) {
        self.gantry.note_order_ended();
        match (outcome, self.gantry.state()) {
            (Ok(()), State::Recovering) => self.finish_recovery(out.now),
            (Err(failure), State::Recovering | State::Ready) => self.cope_with(failure, out),
            // The order was called off, so how it has ended is no news.
            _ => {}
        }
    }

    fn finish_recovery(&mut self, now: Duration) {
        let absent = self.reeds.absent;
        self.porter.catch_up((self.sensed() - absent) | (self.reeds.closed & absent), absent);
        self.empty_bin();
        if let Some(touches) = self.to_fix.take() {
            self.reeds.touches.splice(..0, touches);
            self.follow_hands(CellSet::ALL, now);
        }
        self.gantry.note_recovered();
        if self.reeds.blind == Blind::UntilRecovered {
            self.reeds.blind = Blind::Until(now);
        }
        self.examine_soon(now);
    }

    fn cope_with(&mut self, failure: OrderFailure, out: &mut Outbox) {
        let keeps_failing = self.gantry.note_setback();
        let halt = match failure {
            OrderFailure::Stopped => Halt::Stopped,
            OrderFailure::Failed(cause) => Halt::Failed(GantryFault::Reported(cause)),
            _ if keeps_failing => Halt::Failed(GantryFault::TableKeepsChanging),
            OrderFailure::Unready => return self.gantry.lose_its_place(),
            OrderFailure::Interrupted => return self.give_way_to_hand(out),
            OrderFailure::PieceLost => return self.ask_for_dropped_piece(out),
        };
        self.gantry.impose(Hold::Halt(halt));
    }

    fn give_way_to_hand(&mut self, out: &mut Outbox) {
        self.gantry.wait_for_table();
        out.say(TableMessage::HandOnTheBoard);
        self.examine_when_quiet(out.now);
    }

    fn ask_for_dropped_piece(&mut self, out: &mut Outbox) {
        // A carry is confirmed before the next piece is taken hold of. So the piece is that of the last carry, unless
        // there has been none since the gantry recovered: then it is the one that it was looking for.
        let mut dropped = self.gantry.last_carry();
        if let (None, Some(unfinished)) = (dropped, self.porter.under_way()) {
            self.porter.carried(unfinished);
            dropped = Some(unfinished);
        }
        self.porter.plan_afresh();
        self.gantry.wait_for_table();
        self.reeds.insisted_on = dropped.map(|carry| carry.to);
        self.reeds.touches.clear();
        out.say(TableMessage::PieceDropped);
        self.examine_at(out.now);
    }
}

/// Orders.
impl Table {
    /// Every order that moves the gantry passes this.
    fn may_move(&self) -> bool {
        self.gantry.hold().is_none() && !self.is_feeling()
    }

    /// Orders whatever has become possible.
    pub fn advance(&mut self, brief: &Brief<'_>, out: &mut Outbox) {
        if self.gantry.is_away() {
            return;
        }
        self.tell_of_unread_cells(out);
        // An excuse ends with its gap, so that the next piece of that kind is asked for.
        if let Some((excused, _)) = self.forgone_and_other_gaps(brief).filter(|_| !self.forgone.is_empty()) {
            self.forgone = excused.iter().map(|gap| gap.piece).collect();
        }
        if self.may_move() {
            if self.gantry.state() == State::Unready && !self.is_working() {
                self.gantry.order(Order::Recover, out);
            }
            self.order_carry(brief, out);
        }
        self.find_absent(brief.board());
        if self.is_working() {
            return;
        }
        let awaits_move = brief.game.ending.is_none() && !brief.is_review;
        match (brief.waiting, self.gantry.state()) {
            (Waiting::ToWake, State::Off) => {}
            (Waiting::ToWake, _) => self.gantry.order(Order::Sleep, out),
            (_, State::Ready) if awaits_move => {
                let last = brief.game.played().last().map(|played| played.chosen);
                self.park_for(&brief.position().legal_moves(), last, out);
            }
            _ => {}
        }
    }

    pub fn wake(&mut self, now: Duration) {
        self.gantry.wake();
        self.examine_soon(now);
    }

    /// Has the carriage wait for one of `moves`, if it has nothing else to do.
    pub fn park_for(&mut self, moves: &[Move], last: Option<Move>, out: &mut Outbox) {
        let is_free = self.may_move() && self.progress() == Progress::AtRest;
        if let Some(place) =
            self.ways.as_ref().filter(|_| is_free).and_then(|ways| waiting_place(moves, last, &ways.costs))
        {
            self.porter.parked_at(place);
            self.gantry.note_parked();
            out.push(Effect::Park(place));
        }
    }

    fn tell_of_unread_cells(&mut self, out: &mut Outbox) {
        let cells = self.reeds.unread();
        let occupied = cells & self.layout().occupied();
        if !self.is_working() && self.told != (cells, occupied) {
            self.told = (cells, occupied);
            out.push(Effect::Ignore { cells, occupied });
        }
    }

    fn order_carry(&mut self, brief: &Brief<'_>, out: &mut Outbox) {
        while self.gantry.is_ready() && self.prepare_carry(brief, out.now) && !brief.is_choosing_clock {
            let Some(ways) = &self.ways else { return };
            if let Some(carry) = self.porter.next_carry(ways) {
                let time = self.porter.time_left(ways);
                if std::mem::take(&mut self.owes_estimate) && self.is_setting_up() && time >= LONG_SET_UP {
                    out.add(TableMessage::SetUpTakes(time));
                }
                return self.gantry.order(Order::Carry(carry, self.layout().crowd()), out);
            }
            // A recorded game leaves no pause, so there an exchange waits for a ply with time to spare.
            let may_exchange = !brief.is_review && self.porter.layout.shows(brief.board());
            if !(may_exchange && self.porter.exchange_stand_in(brief.board(), ways)) {
                self.trouble = self.next_chore(brief);
                return;
            }
        }
    }

    /// Returns whether the next carry can be made. If someone must help first, that becomes the trouble.
    fn prepare_carry(&mut self, brief: &Brief<'_>, now: Duration) -> bool {
        if self.trouble.is_some() || self.awaits_promotion(brief) {
            return false;
        }
        if self.sensed() != self.layout().occupied() {
            self.examine_soon(now);
            return false;
        }
        if self.porter.under_way().is_none() {
            self.trouble = self.next_chore(brief);
        }
        self.trouble.is_none()
    }
}
