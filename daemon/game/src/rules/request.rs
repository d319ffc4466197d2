use shakmaty::san::San;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

use super::{Aim, Among, Step, ends};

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
    /// A pawn or such a piece, as a correction has left it open.
    PawnOr(Role),
    /// Nothing, and it need not be a pawn.
    Any,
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

    pub among: Among,
    /// A square that is one end of the move, as in "take with the knight on f3".
    pub from_or_to: Option<Square>,
    pub to_file: Option<File>,
    pub to_rank: Option<Rank>,
    pub step: Step,
    pub aim: Option<Aim>,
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
                to: Some(to),
                promotion,
                ..PieceMove::default()
            })),
            San::Put { .. } | San::Null => None,
        }
    }

    pub(super) fn fits(self, legal: Move, position: &Chess) -> bool {
        match self {
            Self::Castle(side) => {
                legal.castling_side().is_some_and(|possible| side.is_none_or(|side| side == possible))
            }
            Self::Piece(request) => request.fits(legal) && request.fits_description(legal, position),
        }
    }
}

impl PieceMove {
    pub(crate) fn from(self) -> Option<Square> {
        Some(Square::from_coords(self.from_file?, self.from_rank?))
    }

    /// Whether the words could be about a `role` that stands on `from`.
    pub(super) fn could_mean(self, role: Role, from: Square) -> bool {
        // As in algebraic notation a move without a piece is a pawn's, unless the words single out another.
        let any_piece = self.from().or(self.from_or_to).is_some() || (self.takes && self.from_file.is_none());
        let role_fits = match self.mover {
            Mover::Named(named) => role == named,
            Mover::B => role == Role::Bishop || (role == Role::Pawn && from.file() == File::B),
            Mover::PawnOr(named) => role == named || role == Role::Pawn,
            Mover::Any => true,
            Mover::Unnamed => role == Role::Pawn || any_piece,
        };
        role_fits
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
    }

    /// Whether it tells one piece or wing from another.
    pub fn tells_which(self) -> bool {
        self.mover != Mover::Unnamed || self.from_file.is_some() || self.from_rank.is_some() || self.among != Among::All
    }

    /// Whether it is said in other ways than by pieces and squares.
    pub(super) fn is_described(self) -> bool {
        let plain = Self {
            among: Among::All,
            from_or_to: None,
            to_file: None,
            to_rank: None,
            step: Step::default(),
            aim: None,
            ..self
        };
        self != plain || self.to.is_none()
    }

    fn fits_description(self, legal: Move, position: &Chess) -> bool {
        let (from, to) = ends(legal);
        self.among.includes(legal.role(), from, position.turn())
            && self.from_or_to.is_none_or(|square| square == from || square == to)
            && self.to_file.is_none_or(|file| file == to.file())
            && self.to_rank.is_none_or(|rank| rank == to.rank())
            && (self.step == Step::default() || self.step.fits(legal, position.turn()))
            && self.aim.is_none_or(|aim| aim.fits(legal, position))
    }

    fn fits(self, legal: Move) -> bool {
        let (from, to) = ends(legal);
        // Castling is also written as the king's move onto its rook, but only with both squares.
        let target_fits = self.to.is_none_or(|wanted| wanted == to || (self.from().is_some() && wanted == legal.to()));
        // "e5" is a push. A pawn's capture is named by "takes", by its file, or as the pawn's move.
        let names_no_pawn = matches!(self.mover, Mover::Unnamed | Mover::PawnOr(_)) && self.from_file.is_none();
        let bare_square = names_no_pawn && self.to.is_some() && legal.role() == Role::Pawn;
        self.could_mean(legal.role(), from)
            && target_fits
            && if self.takes { legal.is_capture() } else { !(bare_square && legal.is_capture()) }
            && self.victim.is_none_or(|victim| legal.capture() == Some(victim))
            && self.promotion.is_none_or(|promotion| legal.promotion() == Some(promotion))
    }
}
