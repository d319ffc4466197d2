//! What words such as "take it" and "back where it came from" refer to.

use itertools::Itertools;
use shakmaty::{Chess, Move, Position, Square};

use super::{Aim, Among, MoveRequest, PieceMove, Resolution, ends, steps, victim_square};

/// As much of a game's course as a request can refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Past {
    /// The opponent's last move, and the mover's own.
    last: [Option<Move>; 2],
    /// Where each piece that has moved came from, and where it stands.
    arrivals: Vec<(Square, Square)>,
}

impl Past {
    /// After these moves.
    pub fn of(moves: impl IntoIterator<Item = Move>) -> Self {
        let mut past = Self::default();
        for played in moves {
            past.arrivals
                .retain(|(_, at)| Some(*at) != victim_square(played) && steps(played).all(|(from, _)| from != *at));
            past.arrivals.extend(steps(played));
            past.last = [Some(played), past.last[0]];
        }
        past
    }

    /// The square of the piece that is singled out by its past, if `last` is its owner's last move.
    fn square_of(&self, among: Among, last: Option<Move>) -> Option<Square> {
        match among {
            Among::LastMoved => last.map(|last| ends(last).1),
            Among::CameFrom(start) => self.arrivals.iter().rfind(|(from, _)| *from == start).map(|(_, at)| *at),
            _ => None,
        }
    }
}

impl MoveRequest {
    /// The request with squares in the place of what it says about the past.
    #[must_use]
    pub fn after(self, past: &Past, position: &Chess) -> Self {
        let Self::Piece(mut request) = self else { return self };
        let [theirs, own] = past.last;
        if let Some(from) = past.square_of(request.origin.among, own).filter(|from| request.could_start_on(*from)) {
            (request.from_file, request.from_rank, request.origin.among) =
                (Some(from.file()), Some(from.rank()), Among::All);
        }
        if let Some(at) = past.square_of(request.prey.among, theirs) {
            // A pawn that is taken in passing is not on the square that the move ends on.
            let takes_it = |legal: &Move| victim_square(*legal) == Some(at);
            let to = position.legal_moves().into_iter().find(takes_it).map_or(at, Move::to);
            if request.to.is_none_or(|named| named == to) {
                (request.to, request.prey.among) = (Some(to), Among::All);
            }
        }
        let as_aimed = |aim| {
            let rest = PieceMove { aims: request.aims.map(|own| own.filter(|own| *own != aim)), ..request };
            rest.pointed_by(aim, past, position)
        };
        Self::Piece(request.aims().find_map(as_aimed).unwrap_or(request))
    }
}

impl PieceMove {
    fn could_start_on(self, square: Square) -> bool {
        self.from_file.is_none_or(|file| file == square.file())
            && self.from_rank.is_none_or(|rank| rank == square.rank())
    }

    fn between(self, from: Square, to: Square) -> Option<Self> {
        let agrees = self.could_start_on(from) && self.to.is_none_or(|named| named == to);
        agrees.then_some(Self { from_file: Some(from.file()), from_rank: Some(from.rank()), to: Some(to), ..self })
    }

    /// With the squares that an aim stands for, if it is one that refers to the past.
    fn pointed_by(self, aim: Aim, past: &Past, position: &Chess) -> Option<Self> {
        let is_possible =
            |request: &Self| !matches!(MoveRequest::Piece(*request).resolve(position), Resolution::Illegal(_));
        let (from, to) = ends(past.last[0]?);
        let onto_it = Self { to: self.to.or(Some(to)), ..self };
        match aim {
            Aim::Recapture => Some(onto_it),
            Aim::TakeIt => Some(onto_it).filter(is_possible),
            Aim::Mirror => self.between(from.flip_vertical(), to.flip_vertical()),
            Aim::Return => {
                let returns = past.arrivals.iter().filter_map(|(from, at)| self.between(*at, *from));
                returns.filter(is_possible).exactly_one().ok()
            }
            _ => None,
        }
    }
}
