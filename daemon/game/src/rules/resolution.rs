//! Holds a request for a move against a position.

use shakmaty::{Chess, File, Move, Position, Role, Square};

use super::{Aim, Among, Illegal, Length, MoveRequest, Mover, PieceMove, ends};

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
        let mut fitting: Vec<Move> =
            position.legal_moves().into_iter().filter(|legal| self.fits(*legal, position)).collect();
        if let Self::Piece(request) = self {
            narrow(&mut fitting, request);
        }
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

    /// The same request in a game whose `last` move is known, which is what "recapture" and "take it" refer to.
    #[must_use]
    pub fn after(self, last: Option<Move>, position: &Chess) -> Self {
        let (Self::Piece(request), Some(last)) = (self, last) else { return self };
        let pointed = Self::Piece(PieceMove { to: Some(ends(last).1), aim: None, ..request });
        match request.aim {
            Some(Aim::Recapture) => pointed,
            Some(Aim::TakeIt) if !matches!(pointed.resolve(position), Resolution::Illegal(_)) => pointed,
            _ => self,
        }
    }

    /// The offers that these words single out, if they were said to choose between them.
    pub fn among(self, offers: &[Move], position: &Chess) -> Vec<Move> {
        let is_picked = |offer: &Move| match (self, offer.castling_side()) {
            (Self::Piece(PieceMove { among: Among::Wing(wing), .. }), Some(side)) => wing == side,
            (Self::Piece(request), _) => {
                // "The one on d4" names where it stands.
                let mover = if request.mover == Mover::Unnamed { Mover::Any } else { request.mover };
                let either_end =
                    PieceMove { mover, to: None, from_or_to: request.to.or(request.from_or_to), ..request };
                let stands_there = request.to.is_none_or(|square| square == ends(*offer).0);
                self.fits(*offer, position) || (stands_there && Self::Piece(either_end).fits(*offer, position))
            }
            (Self::Castle(_), _) => self.fits(*offer, position),
        };
        let mut picked: Vec<Move> = offers.iter().copied().filter(is_picked).collect();
        if let Self::Piece(request) = self {
            narrow(&mut picked, request);
        }
        picked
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
            Mover::Unnamed | Mover::PawnOr(_) | Mover::Any => return None,
        };
        let is_bare = request == PieceMove { mover: request.mover, to: request.to, ..PieceMove::default() };
        let stands_there = position.board().role_at(square) == Some(role);
        (is_bare && stands_there && matches!(self.resolve(position), Resolution::Illegal(_))).then_some(square)
    }
}

/// Applies what can only be told by comparing the moves that fit.
fn narrow(fitting: &mut Vec<Move>, request: PieceMove) {
    let is_from_file_a = |chosen: &Move| ends(*chosen).0.file() == File::A;
    if request.among == Among::PerhapsFileA && fitting.iter().any(is_from_file_a) {
        fitting.retain(is_from_file_a);
    }
    if request.step.length == Some(Length::Furthest) {
        let all = fitting.clone();
        let length = |chosen: &Move| ends(*chosen).0.distance(ends(*chosen).1);
        fitting
            .retain(|chosen| !all.iter().any(|other| other.from() == chosen.from() && length(other) > length(chosen)));
    }
}
