use shakmaty::san::San;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

use super::{Illegal, ends};

/// A move as a player put it, before it is held against a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveRequest {
    /// A piece goes somewhere.
    Piece(PieceMove),
    /// Castling, on whichever side is possible if none was named.
    Castle(Option<CastlingSide>),
}

/// What was said about the piece that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mover {
    /// Nothing.
    #[default]
    Unnamed,
    /// Its name or its initial.
    Named(Role),
    /// A lone "b", which is a bishop or a pawn on the b-file.
    B,
}

/// Whatever was said about an ordinary move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct PieceMove {
    pub mover: Mover,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub takes: bool,
    pub victim: Option<Role>,
    pub to: Option<Square>,
    pub promotion: Option<Role>,
}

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
    /// The request that names two squares and nothing else.
    pub fn between((from, to): (Square, Square)) -> Self {
        let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
        Self::Piece(PieceMove { from_file, from_rank, to: Some(to), ..PieceMove::default() })
    }

    /// The request that SAN makes, unless it is a null move or a drop. Coordinates such as "g1f3" read as SAN too.
    pub fn from_san(san: San) -> Option<Self> {
        match san {
            San::Castle(side) => Some(Self::Castle(Some(side))),
            San::Normal { role, file, rank, capture, to, promotion } => Some(Self::Piece(PieceMove {
                mover: if role == Role::Pawn { Mover::Unnamed } else { Mover::Named(role) },
                from_file: file,
                from_rank: rank,
                takes: capture,
                victim: None,
                to: Some(to),
                promotion,
            })),
            San::Put { .. } | San::Null => None,
        }
    }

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

    fn fits(self, legal: Move) -> bool {
        match self {
            Self::Castle(side) => {
                legal.castling_side().is_some_and(|possible| side.is_none_or(|side| side == possible))
            }
            Self::Piece(request) => request.fits(legal),
        }
    }
}

impl PieceMove {
    pub(super) fn from(self) -> Option<Square> {
        Some(Square::from_coords(self.from_file?, self.from_rank?))
    }

    /// Whether the words could be about a `role` that stands on `from`.
    pub(super) fn could_mean(self, role: Role, from: Square) -> bool {
        // As in algebraic notation a move without a piece is a pawn's, unless the words single out another.
        let any_piece = self.from().is_some() || (self.takes && self.from_file.is_none());
        let role_fits = match self.mover {
            Mover::Named(named) => role == named,
            Mover::B => role == Role::Bishop || (role == Role::Pawn && from.file() == File::B),
            Mover::Unnamed => role == Role::Pawn || any_piece,
        };
        role_fits
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
    }

    fn fits(self, legal: Move) -> bool {
        let (from, to) = ends(legal);
        // Castling is also written as the king's move onto its rook, but only with both squares.
        let target_fits = self.to.is_none_or(|wanted| wanted == to || (self.from().is_some() && wanted == legal.to()));
        // "e5" is a push. A pawn's capture is named by "takes", by its file, or as the pawn's move.
        let bare_square = self.mover == Mover::Unnamed && self.from_file.is_none() && !self.takes;
        self.could_mean(legal.role(), from)
            && target_fits
            && if self.takes { legal.is_capture() } else { !(bare_square && legal.is_capture()) }
            && self.victim.is_none_or(|victim| legal.capture() == Some(victim))
            && self.promotion.is_none_or(|promotion| legal.promotion() == Some(promotion))
    }
}
