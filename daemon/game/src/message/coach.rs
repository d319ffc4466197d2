//! The coach, puzzles, reviews, and the other ways to start.

use shakmaty::{Bitboard, ByRole, Color, Move, Piece, Square};

use crate::coach::{Gain, Judged, Opening, Progress, Puzzle, Report};
use crate::settings::Name;

pub enum AdviceMessage<'a> {
    /// White's lead, in hundredths of a pawn.
    Lead(i32),
    /// The engine has given a move, and no opinion.
    NoScore,
    /// That side mates in so many moves.
    Mate(Color, u32),
    Threat(Color, Move, Gain),
    NoThreat(Color),
    /// That side is in check, so there is no telling what else is threatened.
    Check(Color),
    HintAtPiece(Move),
    Hint(Move),
    Opening(Option<&'a Opening>),
    Rating(Option<Name>, &'a Progress),
}

pub enum StartMessage<'a> {
    ShowingOpening(&'a Opening),
    OpeningShown(&'a str),
    Odds(Color, ByRole<u8>),
    /// The corners whose rooks may still castle, as far as has been said.
    CastlingRights(Bitboard),
    /// With its number.
    Chess960(u16, &'a shakmaty::Chess),
    Placed(Piece, Square),
    Cleared(Piece, Square),
    DictationCancelled,
    HowToUndo,
    StillDictating,
    /// With the name of the opening, if it is one.
    StillShowing(Option<&'a str>),
}

/// What a try has counted for, with the player's new rating if it has changed that.
#[derive(Clone, Copy)]
pub enum Tally {
    Nothing,
    Solved(Option<u16>),
    Failed(Option<u16>),
}

pub enum PuzzleMessage<'a> {
    Title {
        puzzle: &'a Puzzle,
        is_new: bool,
    },
    /// Which moment of a review it is, of how many, and what was played.
    Moment((usize, usize), &'a Judged),
    Pieces(Color, &'a Puzzle),
    Task(&'a Puzzle),
    Right,
    /// With the engine's verdict, if it was asked.
    Wrong(Option<&'a Judged>),
    NotCounted,
    NothingToPardon,
    Solved(Tally),
    Showing(Tally),
    Shown,
    Again(Color),
    /// How to go on, after a moment of a review or after a puzzle.
    WhatNext {
        is_from_review: bool,
    },
    WayOut,
}

pub enum ReviewMessage<'a> {
    Accuracy(Color, &'a Report),
    /// How many moments decided the game.
    Moments(usize),
    Moment(&'a Judged),
    Invitation,
    Cancelled,
}
