//! Holds a request for a move against a position.

use shakmaty::{Chess, Move, Position, Role, Square};

use super::{Illegal, MoveRequest, Mover, PieceMove, ends};

/// What a request comes to in a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// Exactly one move fits.
    Legal(Move),
    /// One pawn's move fits, and these are its promotions, the queen first.
    NeedsPromotion(Vec<Move>),
    /// These different moves fit.
    Ambiguous(Vec<Move>),
    /// None fits.
    Illegal(Illegal),
}

impl MoveRequest {
    /// Holds the request against a position.
    pub fn resolve(self, position: &Chess) -> Resolution {
        let mut fitting: Vec<Move> = position.legal_moves().into_iter().filter(|legal| self.fits(*legal)).collect();
        fitting.sort_by_key(|chosen| (std::cmp::Reverse(chosen.promotion()), ends(*chosen)));
        match fitting[..] {
            [] => Resolution::Illegal(Illegal::explain(self, position)),
            [only] => Resolution::Legal(only),
            [first, ..] if fitting.iter().all(|other| ends(*other) == ends(first)) => {
                Resolution::NeedsPromotion(fitting)
            }
            _ => Resolution::Ambiguous(fitting),
        }
    }

    /// The pawns' captures that this may mean, if it is a bare square that they can reach in no other way.
    pub fn unsaid_captures(self, position: &Chess) -> Vec<Move> {
        let Resolution::Illegal(Illegal::SayTakes(to)) = self.resolve(position) else { return Vec::new() };
        let legal = position.legal_moves().into_iter();
        legal.filter(|legal| legal.role() == Role::Pawn && legal.to() == to).collect()
    }

    /// The square, if this is a bare "pawn a2" for a piece that stands there, and so asks for its moves.
    pub fn names_a_piece(self, position: &Chess) -> Option<Square> {
        let Self::Piece(request @ PieceMove { to: Some(square), .. }) = self else { return None };
        let role = match request.mover {
            Mover::Named(role) => role,
            Mover::B => Role::Bishop,
            Mover::Unnamed => return None,
        };
        let is_bare = request == PieceMove { mover: request.mover, to: request.to, ..PieceMove::default() };
        let stands_there = position.board().role_at(square) == Some(role);
        (is_bare && stands_there && matches!(self.resolve(position), Resolution::Illegal(_))).then_some(square)
    }
}
