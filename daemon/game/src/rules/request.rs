use shakmaty::san::San;
use shakmaty::{CastlingSide, File, Move, Rank, Role, Square};

use super::ends;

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

    pub(super) fn fits(self, legal: Move) -> bool {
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
