//! Answers to a player's questions, and settings that have been changed.

use cyberchess_table::Colour;
use itertools::Itertools;
use shakmaty::{Board, Color, Move, Piece, Role, Square};

use super::Message;
use super::terms::duration;
use crate::clock::Clock;
use crate::names::{list, piece, role, side};
use crate::rules::ends;
use crate::settings::{Confirm, Spelling};

const HELP: &str = "Say a move, such as \"knight b1 to c3\", \"e4\" or \"castle kingside\". You can also say \"show\" and a \
    square, \"repeat\", \"stop\", \"take back\", \"draw\", \"pause game\", \"resign\", \"new game\" or \"more help\".";
const MORE_HELP: &str = "Ask \"what is on e4\", \"where are my knights\", \"read the board\", \"last moves\" or \"time left\". \
    Alone, say \"play the computer, level three\", \"hint\" or \"seek a game\". \
    Say \"let me feel\" before you touch the pieces. Say \"save game\", \"load game\", \"end game\" or \"switch off\". \
    To change me, say \"speak faster\", \"speak louder\", \"use NATO words\", \"always confirm\" or \"white team green\".";

pub enum Report<'a> {
    MovesOf(Piece, Square, &'a [Move]),
    PieceOn(Square, Option<Piece>),
    PlacesOf(Piece, &'a Board),
    AllPieces(Color, &'a Board),
    LastMoves(Vec<(Color, Move)>),
    TimeLeft(Option<&'a Clock>),
    /// What was said before.
    Again(&'a str),
    Help,
    MoreHelp,
}

impl Message for Report<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::MovesOf(mover, at, moves) => {
                format!("The {} on {} {}.", piece(mover), spelling.square(at), reach(moves, spelling))
            }
            Self::PieceOn(at, Some(found)) => format!("There is a {} on {}.", piece(found), spelling.square(at)),
            Self::PieceOn(at, None) => format!("There is no piece on {}.", spelling.square(at)),
            Self::PlacesOf(kind, board) => {
                let places = places_of(kind, board, spelling).unwrap_or(format!("no {}", role(kind.role)));
                format!("{} has {places}.", side(kind.color))
            }
            Self::AllPieces(owner, board) => {
                let mut kinds =
                    Role::ALL.into_iter().rev().filter_map(|kind| places_of(kind.of(owner), board, spelling));
                format!("{} has {}.", side(owner), kinds.join("; "))
            }
            Self::LastMoves(ref moves) if moves.is_empty() => "No move has been made.".into(),
            Self::LastMoves(ref moves) => {
                moves.iter().map(|(mover, chosen)| spelling.announcement(*mover, *chosen)).join(" ")
            }
            Self::TimeLeft(None) => "There is no clock in this game.".into(),
            Self::TimeLeft(Some(clock)) if clock.is_shared() => {
                format!("The game has {} left.", duration(clock.left(Color::White)))
            }
            Self::TimeLeft(Some(clock)) => {
                let [white, black] = [Color::White, Color::Black].map(|owner| duration(clock.left(owner)));
                format!("White has {white}. Black has {black}.")
            }
            Self::Again(words) => words.into(),
            Self::Help => HELP.into(),
            Self::MoreHelp => MORE_HELP.into(),
        }
    }
}

/// "can go to a3 or a4, and take on b3".
fn reach(moves: &[Move], spelling: Spelling) -> String {
    let targets = |moves: &[Move]| list(moves.iter().map(|legal| spelling.square(ends(*legal).1)), "or");
    let (captures, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|legal| legal.is_capture());
    match (&quiet[..], &captures[..]) {
        ([], []) => "cannot move".into(),
        (quiet, []) => format!("can go to {}", targets(quiet)),
        ([], captures) => format!("can take on {}", targets(captures)),
        (quiet, captures) => format!("can go to {}, and take on {}", targets(quiet), targets(captures)),
    }
}

/// "knights on b1 and g1".
fn places_of(kind: Piece, board: &Board, spelling: Spelling) -> Option<String> {
    let squares = board.by_piece(kind).into_iter().sorted_by_key(|square| square.coords());
    let places = list(squares.map(|square| spelling.square(square)), "and");
    match board.by_piece(kind).count() {
        0 => None,
        1 => Some(format!("a {} on {places}", role(kind.role))),
        _ => Some(format!("{}s on {places}", role(kind.role))),
    }
}

pub enum SettingMessage {
    Confirm(Confirm),
    Spelling(Spelling),
    Rate(u16),
    Volume(u16),
    TeamColour(Color, Colour),
}

impl Message for SettingMessage {
    fn words(&self, _: Spelling) -> String {
        match *self {
            Self::Confirm(Confirm::Always) => "I will ask about every spoken move.".into(),
            Self::Confirm(Confirm::Unsure) => "I will ask only when I am unsure.".into(),
            Self::Spelling(Spelling::Nato) => "I will say squares as in bravo 1.".into(),
            Self::Spelling(Spelling::Letters) => "I will say squares as in b1.".into(),
            Self::Rate(words) => format!("{words} words a minute."),
            Self::Volume(per_cent) => format!("Volume {per_cent} per cent."),
            Self::TeamColour(team, colour) => {
                format!("{}'s colour is {}.", side(team), colour.name().unwrap_or("changed"))
            }
        }
    }
}
