//! What hands do to the pieces, one touch at a time.

use std::time::Duration;

use cyberchess_game::logistics::{Layout, cell_of};
use cyberchess_game::session::State;
use cyberchess_game::{pgn, rules};
use cyberchess_table::Cell;
use shakmaty::{Color, Move, Piece, Position, Square};

use super::checks::Verdict;
use super::steps::nth;
use super::world::World;

const TOUCH: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug)]
pub enum Hand {
    /// It makes a legal move, and puts what it takes away.
    Moves(usize),
    UndoesLastMove,
    /// It lifts a piece and puts it back.
    Touches(usize),
    Strays {
        piece: usize,
        place: usize,
    },
    Removes(usize),
    CentresKings,
    SetsUpStart,
    SetsUpGame,
}

impl World {
    pub fn use_hand(&mut self, hand: Hand) -> Verdict {
        let (full, free): (Vec<Cell>, Vec<Cell>) = Cell::all().partition(|cell| self.table.pieces.at(*cell).is_some());
        let board = self.position().board().clone();
        // The board can follow one piece, on a table that is in order and that it is watching.
        let is_in_order =
            self.view().state == State::Playing && self.table.shows_game() && self.table.orders.is_empty();
        self.may_be_swapped |=
            !is_in_order || self.checks.looks_away() || matches!(hand, Hand::SetsUpStart | Hand::CentresKings);
        match hand {
            Hand::Moves(place) => self.legal_move(place).map_or(Ok(()), |chosen| self.move_by_hand(chosen)),
            Hand::UndoesLastMove => {
                let mut steps = self.last_move().into_iter().flat_map(rules::steps);
                steps.try_for_each(|(from, to)| self.shift(cell_of(to), cell_of(from)))
            }
            Hand::Touches(piece) => nth(&full, piece).map_or(Ok(()), |cell| self.shift(cell, cell)),
            Hand::Strays { piece, place } => {
                nth(&full, piece).zip(nth(&free, place)).map_or(Ok(()), |(from, to)| self.shift(from, to))
            }
            Hand::Removes(piece) => nth(&full, piece).map_or(Ok(()), |cell| self.set(cell, None)),
            Hand::CentresKings => [(Color::White, Square::E4), (Color::Black, Square::D5)]
                .into_iter()
                .try_for_each(|(side, centre)| self.shift(cell_of(board.king_of(side).unwrap()), cell_of(centre))),
            Hand::SetsUpStart => self.arrange(&Layout::standard()),
            Hand::SetsUpGame => self.arrange(&Layout::showing(&board).unwrap()),
        }
    }

    fn last_move(&self) -> Option<Move> {
        let text = self.table.session.pgn("2000.01.01");
        pgn::games(text.as_bytes()).next()?.ok()?.moves.pop()
    }

    fn move_by_hand(&mut self, chosen: Move) -> Verdict {
        if let Some(victim) = rules::victim_square(chosen) {
            self.set(cell_of(victim), None)?;
        }
        rules::steps(chosen).try_for_each(|(from, to)| self.shift(cell_of(from), cell_of(to)))
    }

    /// Lifts all that is out of place, and then fills the gaps.
    pub fn arrange(&mut self, wanted: &Layout) -> Verdict {
        let wrong: Vec<Cell> = Cell::all().filter(|cell| self.table.pieces.at(*cell) != wanted.at(*cell)).collect();
        wrong.iter().try_for_each(|cell| self.set(*cell, None))?;
        wrong.iter().try_for_each(|cell| self.set(*cell, wanted.at(*cell)))
    }

    /// Does nothing where there is no piece, or no room for it.
    fn shift(&mut self, from: Cell, to: Cell) -> Verdict {
        let piece = self.table.pieces.at(from);
        if piece.is_some() && (from == to || self.table.pieces.at(to).is_none()) {
            self.note(format!("    {from} to {to}"));
            self.set(from, None)?;
            self.set(to, piece)?;
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, piece: Option<Piece>) -> Verdict {
        if self.table.pieces.at(cell) == piece {
            return Ok(());
        }
        self.table.pieces.put(cell, piece);
        self.still_for = Duration::ZERO;
        self.report_touch()?;
        self.let_time_pass(TOUCH)
    }
}
