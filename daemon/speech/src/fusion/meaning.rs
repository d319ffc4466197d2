//! What some words come to. Wordings with one meaning are not rivals.

use cyberchess_game::command::Command;
use cyberchess_game::rules::{MoveRequest, Resolution};
use cyberchess_game::words::grammar::Expectation;
use cyberchess_game::words::{Understanding, understand_among};
use shakmaty::{Chess, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// One legal move, or the few that the words leave open.
    Moves(Vec<Move>),
    /// Legal moves that the words only hint at, which are never played unasked.
    Guessed(Vec<Move>),
    Illegal(MoveRequest),
    Command(Command),
    /// Words about the game that are no command.
    Near,
    /// Words that ask for nothing.
    Remark,
    /// A move that no recogniser came up with.
    Missed,
    /// Talk that no recogniser came up with.
    Talk,
}

impl Meaning {
    pub fn of(words: &str, Expectation { position, dictating, names, .. }: &Expectation) -> Self {
        match understand_among(words, names) {
            // Either declines, so neither may make the other unsure. The words that fit best tell them apart.
            Understanding::Sure(Command::Cancel) | Understanding::Likely(Command::Cancel) => Self::Command(Command::No),
            Understanding::Sure(command) if *dictating => Self::Command(command.in_dictation()),
            Understanding::Sure(Command::Move(request) | Command::Instead(request)) => Self::of_move(request, position),
            Understanding::Sure(Command::MoveFor(side, request)) if side == position.turn() => {
                Self::of_move(request, position)
            }
            // It tells of what the other side has played, or might.
            Understanding::Sure(Command::MoveFor(..)) => Self::Remark,
            Understanding::Likely(Command::Move(request)) => match Self::of_move(request, position) {
                Self::Moves(moves) | Self::Guessed(moves) => Self::Guessed(moves),
                _ => Self::Near,
            },
            Understanding::Sure(command) | Understanding::Likely(command) => Self::Command(command),
            Understanding::Near(_) => Self::Near,
            Understanding::Remark | Understanding::Nothing => Self::Remark,
        }
    }

    fn of_move(request: MoveRequest, position: &Chess) -> Self {
        match request.resolve(position) {
            Resolution::Legal(chosen) => Self::Moves(vec![chosen]),
            Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => Self::Moves(moves),
            Resolution::Illegal(_) if let captures @ [_, ..] = &request.unsaid_captures(position)[..] => {
                Self::Guessed(captures.to_vec())
            }
            Resolution::Illegal(_) => Self::Illegal(request),
        }
    }

    pub fn moves(&self) -> &[Move] {
        if let Self::Moves(moves) | Self::Guessed(moves) = self { moves } else { &[] }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Command(Command::Number(..)))
    }

    pub fn is_name(&self) -> bool {
        matches!(self, Self::Command(Command::Name(..)))
    }

    pub fn is_talk(&self) -> bool {
        matches!(self, Self::Talk | Self::Remark)
    }
}
