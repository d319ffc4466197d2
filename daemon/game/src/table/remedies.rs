//! What players can say about the table.

use std::time::Duration;

use cyberchess_table::CellSet;
use itertools::Itertools;
use shakmaty::{Board, Piece, Square};

use super::diagnosis::MOST_SUSPECTS;
use super::gantry::{Hold, State};
use super::state::Watch;
use super::{Brief, Table};
use crate::io::{Effect, Outbox};
use crate::logistics::{Carry, Layout, cell_of};
use crate::message::{Refusal, TableMessage};
use crate::prompt::{Halt, Prompt, Trouble};

impl Table {
    /// Halts the gantry until [`Self::lift_halt`]. It may be parking or about to start, so this holds even at rest.
    pub fn stop(&mut self, out: &mut Outbox) {
        out.push(Effect::Stop);
        if self.gantry.is_done_without() {
            out.say(TableMessage::WithoutGantry);
        } else {
            self.gantry.impose(Hold::Halt(Halt::Stopped));
        }
    }

    /// Halts the gantry without a hold, so that it goes on with whatever is then to be shown.
    pub fn cut_short(&mut self, out: &mut Outbox) {
        out.push(Effect::Stop);
        if self.is_working() {
            self.gantry.wait_for_table();
        }
    }

    pub fn let_feel(&mut self, out: &mut Outbox) {
        self.cut_short(out);
        self.watch = Watch::Feeling;
    }

    pub fn stop_feeling(&mut self, now: Duration) {
        self.reeds.touches.clear();
        self.watch = Watch::Due(now);
    }

    pub fn lift_halt(&mut self, now: Duration) {
        self.gantry.lift_hold();
        self.examine_soon(now);
    }

    fn take_up_gantry(&mut self, brief: &Brief<'_>, out: &mut Outbox) {
        self.gantry.lift_hold();
        // The reeds have gone unread, and mean little until it has found its place and its piece.
        self.gantry.release();
        out.say(TableMessage::Fixing);
        self.set_up(brief.board(), out.now);
    }

    /// Takes the pieces as they stand, and has the gantry set the game up from there. It does not lift a stop.
    pub fn fix(&mut self, brief: &Brief<'_>, out: &mut Outbox) -> Result<(), Refusal> {
        if self.gantry.is_done_without() {
            self.take_up_gantry(brief, out);
            return Ok(());
        }
        let had_failed = self.gantry.forgive();
        match self.trouble.clone() {
            Some(chore) if chore.is_chore() => return Err(Refusal::awaiting(Prompt::Trouble(chore))),
            Some(_) => self.take_as_they_stand(out.now),
            None if self.is_upset() => self.take_as_they_stand(out.now),
            None if had_failed => {}
            None if self.halt().is_some() => return Err(Refusal::awaiting(Prompt::Halt(Halt::Stopped))),
            // Another program has had the gantry move a piece.
            None if self.porter.is_done() && brief.game.ending.is_none() && !self.layout().shows(brief.board()) => {}
            None if self.reeds.absent == CellSet::ALL && self.porter.is_done() => {
                self.porter.layout = Layout::EMPTY;
                self.forgone.clear();
                out.say(TableMessage::StartingAfresh);
                return Ok(());
            }
            None => return Err(Refusal::NothingOutOfPlace(brief.game.turn())),
        }
        if !self.reeds.absent.is_empty() {
            self.forgone.clear();
        }
        self.trouble = None;
        out.say(TableMessage::Fixing);
        self.set_up(brief.board(), out.now);
        self.examine_at(out.now);
        Ok(())
    }

    /// Whether a hand has stopped the gantry, and has left the squares in another order.
    fn is_upset(&self) -> bool {
        self.gantry.state() == State::Waiting && !(self.difference() & self.reeds.touched()).is_empty()
    }

    fn take_as_they_stand(&mut self, now: Duration) {
        let Some(Carry { from, to }) = self.porter.under_way() else { return self.follow_hands(CellSet::ALL, now) };
        // The gantry's own piece may lie on any reed of its way, so the reeds are believed only once that has arrived.
        let touches = self.reeds.touches.drain(..).filter(|touch| ![from, to].contains(&touch.cell));
        self.to_fix.get_or_insert_default().extend(touches);
    }

    /// Does without the pieces that are lost, if they are few, and else without the gantry.
    pub fn play_on(&mut self, brief: &Brief<'_>, out: &mut Outbox) -> Result<(), Refusal> {
        if !self.needs_mending() {
            return Err(Refusal::NothingHalted(brief.game.turn()));
        }
        let lost = self.lost_pieces(brief.board());
        let trouble = self.trouble.take();
        let Some(lost) = lost else {
            if !self.gantry.is_away() {
                out.push(Effect::Stop);
            }
            self.gantry.impose(Hold::DoneWithout);
            self.reeds.touches.clear();
            out.say(TableMessage::WithoutGantry);
            return Ok(());
        };
        if matches!(trouble, Some(Trouble::Disorder { .. })) {
            self.follow_hands(CellSet::ALL, out.now);
            self.set_up(brief.board(), out.now);
        }
        self.forgone.extend(lost);
        out.say(TableMessage::WithoutPiece);
        self.examine_at(out.now);
        Ok(())
    }

    /// The few pieces whose absence is the whole trouble.
    fn lost_pieces(&self, board: &Board) -> Option<Vec<Piece>> {
        match self.trouble.as_ref()? {
            Trouble::Put { piece, .. } if self.layout().lacking_for(board).len() <= MOST_SUSPECTS => Some(vec![*piece]),
            Trouble::Fetch { gaps, .. } if gaps.len() <= MOST_SUSPECTS => {
                Some(gaps.iter().map(|gap| gap.piece).collect())
            }
            Trouble::Disorder { missing, extra, .. }
                if extra.is_empty() && missing.len() <= MOST_SUSPECTS && self.porter.under_way().is_none() =>
            {
                Some(missing.iter().filter_map(|(_, piece)| *piece).collect())
            }
            _ => None,
        }
    }

    pub fn ignore(&mut self, square: Square, out: &mut Outbox) {
        let cell = cell_of(square);
        let layout = &mut self.porter.layout;
        match self.trouble.as_ref().and_then(|trouble| trouble.wanted().remove(&cell)) {
            // The piece that was asked for is there, and its reed does not show it.
            Some(piece) => layout.put(cell, Some(piece)),
            None if layout.strangers().contains(cell) => layout.put(cell, None),
            None => {}
        }
        self.reeds.ignored = self.reeds.ignored.with(cell);
        out.say(TableMessage::Ignoring(square));
        self.examine_at(out.now);
    }

    pub fn ignore_nothing(&mut self, out: &mut Outbox) {
        self.reeds.ignored = CellSet::EMPTY;
        out.say(TableMessage::IgnoringNothing);
        self.examine_at(out.now);
    }

    /// Takes a player's word that the pieces have been fetched, except where a reed shows an empty square.
    pub fn take_delivery(&mut self, now: Duration) -> Result<(), Refusal> {
        let Some(trouble) = self.trouble.clone() else { return Ok(()) };
        let plausible = self.reeds.closed | self.reeds.unread();
        let delivered = trouble.wanted().into_iter().filter(|(cell, _)| plausible.contains(*cell)).collect_vec();
        if delivered.is_empty() {
            return Err(Refusal::awaiting(Prompt::Trouble(trouble)));
        }
        for (cell, piece) in delivered {
            self.porter.layout.put(cell, Some(piece));
            self.reeds.touches.retain(|touch| touch.cell != cell);
        }
        self.examine_at(now);
        Ok(())
    }

    pub fn deny(&mut self, guess: Trouble, now: Duration) {
        self.denied.push(guess);
        self.examine_at(now);
    }

    /// Takes it that the pieces are as was guessed.
    pub fn confirm(&mut self, guess: &Trouble, brief: &Brief<'_>, now: Duration) {
        match *guess {
            Trouble::Identify { cell, piece } => {
                self.porter.layout.put(cell, Some(piece));
                self.name_last_stranger();
            }
            Trouble::Position(ref board) if board == brief.board() => self.adopt(board),
            // What is to become of the game is the next thing to be said, in the place of thanks.
            Trouble::Position(ref board) => {
                self.adopt(board);
                self.trouble = None;
            }
            _ => self.trouble = None,
        }
        self.examine_at(now);
    }

    fn name_last_stranger(&mut self) {
        let layout = &mut self.porter.layout;
        if let (Ok(cell), [piece]) = (layout.strangers().iter().exactly_one(), &layout.missing()[..]) {
            layout.put(cell, Some(*piece));
        }
    }

    /// Records that the squares show `board`. A captured piece keeps its name where that still fits.
    fn adopt(&mut self, board: &Board) {
        let shown = Layout::showing(board).unwrap_or(Layout::EMPTY);
        let mut layout: Layout = shown.pieces().filter(|(cell, _)| cell.is_square()).collect();
        for cell in (self.sensed() - CellSet::SQUARES).iter() {
            match self.layout().at(cell).filter(|piece| layout.missing().contains(piece)) {
                // No sensor says that anything is still there.
                None if self.reeds.absent.contains(cell) => {}
                None => layout.put_stranger(cell),
                known => layout.put(cell, known),
            }
        }
        self.porter.layout = layout;
        self.porter.drop_goals();
        self.porter.plan_afresh();
        self.reeds.touches.clear();
    }
}
