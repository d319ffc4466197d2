//! Holds a request for a move against a position.

use shakmaty::attacks::between;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::{Among, Illegal, MoveRequest, Mover, PieceMove, Step, ends};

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

impl Resolution {
    /// The moves that fit.
    pub fn moves(self) -> Vec<Move> {
        match self {
            Self::Legal(chosen) => vec![chosen],
            Self::NeedsPromotion(moves) | Self::Ambiguous(moves) => moves,
            Self::Illegal(_) => Vec::new(),
        }
    }
}

impl MoveRequest {
    /// Holds the request against a position.
    pub fn resolve(self, position: &Chess) -> Resolution {
        let mut fitting: Vec<Move> =
            position.legal_moves().into_iter().filter(|legal| self.fits(*legal, position)).collect();
        if let Self::Piece(request) = self {
            narrow(&mut fitting, request, position);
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

    /// What a bare square means as a correction of a move: that piece, or else one like it, goes there instead.
    pub fn in_place_of(self, said: Move, position: &Chess) -> Option<Self> {
        let Self::Piece(request @ PieceMove { mover: Mover::Unnamed, from_file: None, from_rank: None, .. }) = self
        else {
            return None;
        };
        let (like_it, from) = (PieceMove { mover: Mover::Named(said.role()), ..request }, ends(said).0);
        let itself = PieceMove { from_file: Some(from.file()), from_rank: Some(from.rank()), ..like_it };
        let is_another_move = |meant: &Self| meant.resolve(position).moves().iter().any(|chosen| *chosen != said);
        [itself, like_it].map(Self::Piece).into_iter().find(is_another_move).filter(|_| !said.is_castle())
    }

    /// The offers that these words single out, if they were said to choose between them.
    pub fn among(self, offers: &[Move], position: &Chess) -> Vec<Move> {
        let is_picked = |offer: &Move| match (self, offer.castling_side()) {
            (Self::Piece(request), Some(side)) if let Among::Wing(wing) = request.origin.among => wing == side,
            (Self::Piece(request), _) => {
                // A bare square may be where the piece stands.
                let mover = if request.mover == Mover::Unnamed { Mover::Any } else { request.mover };
                let stands_there = request.to.is_none_or(|square| square == ends(*offer).0);
                let by_origin = Self::Piece(PieceMove { mover, to: None, ..request });
                self.fits(*offer, position) || (stands_there && by_origin.fits(*offer, position))
            }
            (Self::Castle(_), _) => self.fits(*offer, position),
        };
        let mut picked: Vec<Move> = offers.iter().copied().filter(is_picked).collect();
        if let Self::Piece(request) = self {
            narrow(&mut picked, request, position);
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
        let Mover::Named(role) = request.mover else { return None };
        let is_bare = request == PieceMove { mover: request.mover, to: request.to, ..PieceMove::default() };
        let stands_there = position.board().role_at(square) == Some(role);
        (is_bare && stands_there && matches!(self.resolve(position), Resolution::Illegal(_))).then_some(square)
    }
}

/// Applies what can only be told by comparing the moves that fit.
fn narrow(fitting: &mut Vec<Move>, request: PieceMove, position: &Chess) {
    // What is only a manner of speaking still tells one move from another.
    let mut prefer = |is_better: &dyn Fn(&Move) -> bool| {
        if fitting.iter().any(is_better) {
            fitting.retain(is_better);
        }
    };
    if request.step != Step::default() {
        prefer(&|chosen| request.step.fits(*chosen, position.turn()));
    }
    for aim in request.aims() {
        // A check or a mate must not choose what a pawn becomes.
        prefer(&|chosen| chosen.is_promotion() || aim.fits(*chosen, position));
    }
    if request.step.is_furthest {
        let all: Vec<(Square, Square)> = fitting.iter().copied().map(ends).collect();
        let is_passed = |(from, to)| all.iter().any(|other| other.0 == from && between(from, other.1).contains(to));
        fitting.retain(|chosen| !is_passed(ends(*chosen)));
    }
}
