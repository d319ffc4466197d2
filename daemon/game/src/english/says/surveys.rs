//! Answers about danger, material and the lines of the board.

use itertools::Itertools;
use shakmaty::{ByColor, Color, Move, Piece, Role, Square};

use super::terms::{capitalised, counted, turn};
use crate::english::names::{list, piece, role, side};
use crate::message::{Message, Placed, Survey};
use crate::people::Occupant;
use crate::rules::{Summary, Turn};
use crate::settings::{Name, Spelling};

impl Message for Survey {
    fn words(&self, spelling: Spelling) -> String {
        let named = |pieces: &Placed| list(pieces.iter().map(|placed| spelling.piece_on(*placed)), "and");
        let subject = |at: Square, found: Option<Piece>| {
            found.map_or(spelling.square(at), |found| spelling.piece_on((at, found)))
        };
        let moves = |moves: &[Move]| list(moves.iter().map(|chosen| spelling.chess_move(*chosen)), "or");
        match *self {
            Self::Turn(now @ Turn::Of(_), Some(name)) => format!("{} That is {}.", turn(now), name.as_str()),
            Self::Turn(now, _) => turn(now),
            Self::Players(players, level) => {
                [Color::White, Color::Black].map(|owner| player(owner, players[owner], level)).join(" ")
            }
            Self::NoSuchMove(number) => format!("This game has no move {number}."),
            Self::MoveNumber(Summary { number, turn: now }) => format!("This is move {number}. {}", turn(now)),
            Self::Check(_, ref by) if by.is_empty() => "No, nobody is in check.".into(),
            Self::Check(king, ref by) => format!("Yes, {} is in check from {}.", side(king), named(by)),
            Self::Legal(mover, ref legal) => format!("Yes, that is legal. {} can play {}.", side(mover), moves(legal)),
            Self::NotLegal(reason) => format!("No, that is not legal. {}", spelling.illegal(reason)),

            Self::Attackers(at, found, ref by) if by.is_empty() => format!("Nothing attacks {}.", subject(at, found)),
            Self::Attackers(at, found, ref by) => {
                format!("{} is attacked by {}.", capitalised(&subject(at, found)), named(by))
            }
            Self::Defenders(at, found, ref by) if by.is_empty() => format!("Nothing defends {}.", subject(at, found)),
            Self::Defenders(at, found, ref by) => {
                format!("{} is defended by {}.", capitalised(&subject(at, found)), named(by))
            }
            Self::Targets(at, found, ref targets) | Self::Wards(at, found, ref targets) => {
                let verb = if matches!(self, Self::Wards(..)) { "defends" } else { "attacks" };
                let targets = if targets.is_empty() { "nothing".into() } else { named(targets) };
                format!("{} {verb} {targets}.", capitalised(&subject(at, Some(found))))
            }
            Self::NothingThreatened(owner) => format!("None of {}'s pieces is attacked.", side(owner)),
            Self::NoneAttacked(kind) => format!("None of {}'s {}s is attacked.", side(kind.color), role(kind.role)),
            Self::Undefended(owner, ref all) if all.is_empty() => {
                format!("All of {}'s pieces are defended.", side(owner))
            }
            Self::Undefended(_, ref all) => format!("Undefended: {}.", named(all)),
            Self::LegalMoves(mover, ref all) if all.is_empty() => format!("{} has no legal move.", side(mover)),
            Self::LegalMoves(mover, ref all) => format!("{} can play {}.", side(mover), moves(all)),
            Self::Diagonal(from, to, ref pieces) => line(
                &format!("The diagonal from {} to {}", spelling.square(from), spelling.square(to)),
                pieces,
                spelling,
            ),
            Self::Captures(mover, ref all) if all.is_empty() => format!("{} can capture nothing.", side(mover)),
            Self::Captures(mover, ref all) => format!("{} can capture: {}.", side(mover), moves(all)),

            Self::Losses(owner, ref lost) => format!("{} has lost {}.", side(owner), tally(lost)),
            Self::Material(points) => material(points),
            Self::Rank(rank, ref pieces) => line(&format!("Rank {rank}"), pieces, spelling),
            Self::File(file, ref pieces) => line(&format!("The {} file", spelling.file(file)), pieces, spelling),
            Self::FullMove(number, ref plies) => {
                format!("Move {number}. {}", plies.iter().map(|(by, ply)| spelling.announcement(*by, *ply)).join(" "))
            }
        }
    }
}

fn player(owner: Color, (occupant, name): (Occupant, Option<Name>), level: u16) -> String {
    match (occupant, name) {
        (Occupant::Engine, _) => format!("The computer plays {}, at level {level}.", side(owner)),
        (Occupant::Online, Some(name)) => format!("{} plays {}, on Lichess.", name.as_str(), side(owner)),
        (Occupant::Online, None) => format!("{} is played on Lichess.", side(owner)),
        (Occupant::Human, Some(name)) => format!("{} plays {}.", name.as_str(), side(owner)),
        (Occupant::Human, None) => format!("{} is played here.", side(owner)),
    }
}

/// "a queen and 2 pawns".
fn tally(roles: &[Role]) -> String {
    let kinds = roles.iter().dedup_with_count().map(|(count, kind)| match count {
        1 => format!("a {}", role(*kind)),
        _ => counted(count as u64, role(*kind)),
    });
    if roles.is_empty() { "nothing".into() } else { list(kinds, "and") }
}

fn material(points: ByColor<u32>) -> String {
    if points.white == points.black {
        return format!("Material is even, at {} each.", counted(points.white.into(), "point"));
    }
    let leader = Color::from_white(points.white > points.black);
    let lead = counted(points.white.abs_diff(points.black).into(), "point");
    format!("{} is ahead of {} in material, by {lead}.", side(leader), side(!leader))
}

fn line(name: &str, pieces: &Placed, spelling: Spelling) -> String {
    let each = pieces.iter().map(|(at, found)| format!("a {} on {}", piece(*found), spelling.square(*at)));
    if pieces.is_empty() {
        format!("{name} is empty: no piece is on it.")
    } else {
        format!("{name} has {}.", list(each, "and"))
    }
}
