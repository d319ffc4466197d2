//! What some words come to. Wordings with one meaning are not rivals.

use cyberchess_game::command::Command;
use cyberchess_game::rules::MoveRequest;
use cyberchess_game::words::Expectation;
use cyberchess_game::words::{Beginning, Doubt, Missing, Understanding, breaks_off, understand};
use shakmaty::{Move, Position, Square};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// One legal move, or the few that the words leave open.
    Moves(Vec<Move>),
    /// Legal moves that the words only hint at, which are never played unasked.
    Guessed(Vec<Move>),
    Illegal(MoveRequest),
    /// The first words of a move. If they end with the square of the piece, they may also ask where that can go.
    Begun(Option<Square>),
    Command(Command),
    Several(Vec<Command>),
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
    pub fn of(words: &str, expectation: &Expectation) -> Self {
        match Self::if_whole(words, expectation) {
            Self::Illegal(request) if let Some(at) = request.names_a_piece(&expectation.position) => {
                Self::Begun(Some(at))
            }
            // "Knight takes" is a whole move too, and so is what completes an earlier beginning.
            Self::Moves(moves) if expectation.beginning.is_some() || moves.iter().all(|it| it.is_capture()) => {
                Self::Moves(moves)
            }
            Self::Command(command) if expectation.allows(command) => Self::Command(command),
            _ if breaks_off(words) => Self::Begun(None),
            whole => whole,
        }
    }

    fn if_whole(words: &str, expectation: &Expectation) -> Self {
        match understand(words, expectation) {
            // Either declines, so neither may make the other unsure. The words that fit best tell them apart.
            Understanding::Sure(Command::Cancel) => Self::Command(Command::No),
            Understanding::Sure(command) => match command.in_turn_of(expectation.position.turn()) {
                Command::Move(request) | Command::Instead(request) => Self::of_move(request, expectation),
                // It tells of what the other side has played, or might.
                Command::MoveFor(..) => Self::Remark,
                other => Self::Command(other),
            },
            Understanding::Several(commands) => Self::Several(commands),
            Understanding::Either(moves) => Self::Moves(moves),
            Understanding::Partly(Doubt { guess: Some(Command::Move(request)), .. }) => {
                match Self::of_move(request, expectation) {
                    Self::Moves(moves) | Self::Guessed(moves) => Self::Guessed(moves),
                    _ => Self::Near,
                }
            }
            // Much of any talk is the beginning of some command.
            Understanding::Begun(Beginning { missing: Missing::Rest, .. }) => Self::Remark,
            Understanding::Begun(Beginning { missing: Missing::Square(_), .. }) => Self::Begun(None),
            Understanding::Partly(_) | Understanding::Begun(_) => Self::Near,
            Understanding::Remark | Understanding::Nothing(_) => Self::Remark,
        }
    }

    fn of_move(request: MoveRequest, Expectation { position, past, .. }: &Expectation) -> Self {
        match (request.after(past, position).resolve(position).moves(), request.unsaid_captures(position)) {
            (moves, _) if !moves.is_empty() => Self::Moves(moves),
            (_, captures) if !captures.is_empty() => Self::Guessed(captures),
            _ => Self::Illegal(request),
        }
    }

    pub fn moves(&self) -> &[Move] {
        if let Self::Moves(moves) | Self::Guessed(moves) = self { moves } else { &[] }
    }

    pub fn is_begun(&self) -> bool {
        matches!(self, Self::Begun(_))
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
