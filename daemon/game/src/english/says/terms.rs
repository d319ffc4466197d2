//! The parts that sentences are made of: moves, squares, times and endings.

use std::time::Duration;

use cyberchess_table::Cell;
use itertools::Itertools;
use shakmaty::{CastlingSide, Color, File, Move, Piece, Role, Square};

use crate::clock::{Period, Share, TimeControl, seconds_shown};
use crate::english::names::{self, role, side};
use crate::rules::{Ending, Illegal, Reason, Summary, Turn, ends};
use crate::settings::Spelling;

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Why the game is over, and who has won.
pub fn ending(Ending { winner, reason }: Ending) -> String {
    let (won, lost) = winner.map_or(("", ""), |winner| (side(winner), side(!winner)));
    match reason {
        Reason::Checkmate => format!("Checkmate. {won} wins."),
        Reason::Stalemate => "Stalemate. The game is a draw.".into(),
        Reason::Agreement => "The game is drawn by agreement.".into(),
        Reason::Resignation if winner.is_some() => format!("{lost} resigns. {won} wins."),
        Reason::Resignation => "That is a resignation, but the opponent cannot mate. The game is a draw.".into(),
        Reason::DeadPosition => "Neither side can ever mate from here. The game is a draw.".into(),
        Reason::InsufficientMaterial => "Neither side has enough material to mate. The game is a draw.".into(),
        Reason::ThreefoldRepetition => "The game is drawn by threefold repetition.".into(),
        Reason::FivefoldRepetition => {
            "The same position has stood five times. The game is a draw by repetition.".into()
        }
        Reason::FiftyMoves => "The game is drawn by the fifty-move rule.".into(),
        Reason::SeventyFiveMoves => "75 moves without a capture or a pawn's move. The game is a draw.".into(),
        Reason::Timeout if winner.is_some() => format!("{lost} is out of time. {won} wins."),
        Reason::Timeout => "Time is up, but the opponent cannot mate. The game is a draw.".into(),
        Reason::Forfeit if winner.is_some() => format!("{lost} has left the game. {won} wins."),
        Reason::Forfeit => "A player has left. The game is a draw.".into(),
        Reason::Abandoned => "The game is ended without a result.".into(),
    }
}

/// "White to move.", or how the game ended.
pub fn turn(turn: Turn) -> String {
    match turn {
        Turn::Of(mover) => format!("{} to move.", side(mover)),
        Turn::Over(over) => format!("{} Say \"new game\" to play again.", ending(over)),
    }
}

/// "move 12, White to play".
pub fn summary(Summary { number, turn }: Summary) -> String {
    match turn {
        Turn::Of(mover) => format!("move {number}, {} to play", side(mover)),
        Turn::Over(_) => format!("ended at move {number}"),
    }
}

/// "1 move", "2 moves".
pub fn counted(count: u64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

/// "4 minutes 30 seconds".
pub fn duration(span: Duration) -> String {
    let seconds = seconds_shown(span);
    let parts = [(seconds / 3_600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, unit)| counted(count, unit));
    if seconds == 0 { "no time".into() } else { parts.format(" ").to_string() }
}

/// "5 minutes each, plus 3 seconds a move".
pub fn time_control(control: TimeControl) -> String {
    let length = |seconds: u32| duration(Duration::from_secs(seconds.into()));
    let plus = |increment: u32| match increment {
        0 => String::new(),
        _ => format!(", plus {} a move", counted(increment.into(), "second")),
    };
    let share = |Share { time, increment }, purpose: &str| format!("{} {purpose}{}", length(time), plus(increment));
    match control {
        TimeControl::None => "no clock".into(),
        TimeControl::Fischer { each, increment } => share(Share { time: each, increment }, "each"),
        TimeControl::Delay { each, delay } => {
            format!("{} each, with a delay of {}", length(each), counted(delay.into(), "second"))
        }
        TimeControl::PerMove(each) => format!("{} for each move", length(each)),
        TimeControl::WholeGame(both) => format!("{} for the whole game", length(both)),
        TimeControl::Periods { first, second, rest } => {
            let period = |it: Period| share(it.share, &format!("for {}", counted(it.moves.into(), "move")));
            [first].into_iter().chain(second).map(period).chain([share(rest, "for the rest")]).join(", then ")
        }
        TimeControl::Unequal { white, black } => {
            format!("{}, and {}", share(white, "for White"), share(black, "for Black"))
        }
    }
}

impl Spelling {
    /// A square, or a capture cell: "inner queenside 3" is beside a3, and "outer kingside 8" two cells from h8.
    pub fn cell(self, cell: Cell) -> String {
        if let Some(file) = cell.file() {
            return self.square(Square::new(u32::from(cell.row() * 8 + file)));
        }
        let place = if cell.column() == 0 || cell.column() == Cell::COLUMNS - 1 { "outer" } else { "inner" };
        let wing = if cell.column() < Cell::COLUMNS / 2 { "queenside" } else { "kingside" };
        format!("{place} {wing} {}", cell.row() + 1)
    }

    /// "the white knight on b1".
    pub fn piece_on(self, (square, found): (Square, Piece)) -> String {
        format!("the {} on {}", names::piece(found), self.square(square))
    }

    /// "b1" or "bravo 1".
    pub fn square(self, square: Square) -> String {
        match self {
            Self::Letters => square.to_string(),
            _ => format!("{} {}", self.file(square.file()), square.rank()),
        }
    }

    /// "b", "bravo" or "Bella".
    pub fn file(self, file: File) -> String {
        match self {
            Self::Letters => file.to_string(),
            Self::Nato => names::files(self)[file.to_usize()].into(),
            Self::Names => capitalised(names::files(self)[file.to_usize()]),
        }
    }

    /// "knight b1 to c3", "pawn e5 takes pawn on d6 en passant", "castles kingside".
    pub fn chess_move(self, chosen: Move) -> String {
        if let Some(side) = chosen.castling_side() {
            return format!("castles {}", if side == CastlingSide::KingSide { "kingside" } else { "queenside" });
        }
        let (from, to) = ends(chosen);
        let action = chosen.capture().map_or("to".into(), |victim| format!("takes {} on", role(victim)));
        let rest = match chosen.promotion() {
            Some(promotion) => format!(", promoting to a {}", role(promotion)),
            None if chosen.is_en_passant() => " en passant".into(),
            None => String::new(),
        };
        format!("{} {} {action} {}{rest}", role(chosen.role()), self.square(from), self.square(to))
    }

    /// "White knight b1 to c3."
    pub fn announcement(self, mover: Color, chosen: Move) -> String {
        format!("{} {}.", side(mover), self.chess_move(chosen))
    }

    /// Why a move is illegal.
    pub fn illegal(self, reason: Illegal) -> String {
        let on = |square| self.square(square);
        match reason {
            Illegal::EmptySquare(at) => format!("There is no piece on {}.", on(at)),
            Illegal::NotYours { at, mover } => {
                format!("The piece on {} is {}'s, and it is {}'s turn.", on(at), side(!mover), side(mover))
            }
            Illegal::WrongPiece { at, found } => format!("The piece on {} is a {}.", on(at), role(found)),
            Illegal::NoSuchPiece { mover, role: named } => format!("{} has no such {}.", side(mover), role(named)),
            Illegal::NoSuchCapture => "There is no such capture.".into(),
            Illegal::NoSuchMove => "No legal move fits that.".into(),
            Illegal::OutOfReach { role: named, to } => {
                format!("The {} cannot reach {}. {}", role(named), on(to), gait(named))
            }
            Illegal::OutOfTurn { mover, role: named, to } => {
                format!(
                    "It is {0}'s turn, and {0}'s {1} cannot reach {2}. {3}",
                    side(mover),
                    role(named),
                    on(to),
                    gait(named)
                )
            }
            Illegal::PawnTooFar { mover, at, to } => format!(
                "{}'s pawn on {} cannot reach {}. A pawn goes two squares at most, and only one once it has moved.",
                side(mover),
                on(at),
                on(to)
            ),
            Illegal::PawnBackwards { mover, at, to } => {
                format!("{}'s pawn on {} cannot reach {}. A pawn never goes backwards.", side(mover), on(at), on(to))
            }
            Illegal::NothingToTake(at) => format!("There is no such piece to take on {}.", on(at)),
            Illegal::OwnPiece { at, role: own } => format!("Your own {} is on {}.", role(own), on(at)),
            Illegal::Blocked { at, role: blocker } => {
                format!("The way is blocked by the {} on {}.", role(blocker), on(at))
            }
            Illegal::SayTakes(at) => format!("A pawn can only get there by a capture: say \"pawn takes {}\".", on(at)),
            Illegal::BadPromotion => {
                "Only a pawn on the last rank is promoted, to a queen, rook, bishop or knight.".into()
            }
            Illegal::Pinned { at, role: pinned, from } => {
                format!("The {} on {} is pinned to your king from {}.", role(pinned), on(at), on(from))
            }
            Illegal::StillInCheck { from } => format!("Your king is in check from {}.", on(from)),
            Illegal::IntoCheck { at, from } => format!("Your king would be in check on {} from {}.", on(at), on(from)),
            Illegal::CastlingRightLost => "You cannot castle there, as the king or that rook has moved.".into(),
            Illegal::CastlingInCheck => "You cannot castle while in check.".into(),
        }
    }
}

/// How a piece moves, as briefly as a refusal needs it.
fn gait(kind: Role) -> &'static str {
    match kind {
        Role::Pawn => "It goes straight ahead, and one square diagonally only to capture.",
        Role::Knight => "It jumps in an L shape.",
        Role::Bishop => "It only goes diagonally.",
        Role::Rook => "It only goes along a rank or a file.",
        Role::Queen => "It goes along a rank, a file or a diagonal.",
        Role::King => "It goes one square at a time.",
    }
}
