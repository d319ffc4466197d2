use shakmaty::san::San;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

use super::{Across, Aim, Among, Step, Whereabouts, ends, victim_square};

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

    /// Where the piece stands, where its victim does, and where it goes.
    pub origin: Whereabouts,
    pub prey: Whereabouts,
    pub onto: Whereabouts,
    pub to_file: Option<File>,
    pub to_rank: Option<Rank>,
    pub step: Step,
    pub aims: [Option<Aim>; 2],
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

    /// Whether it is just "take" or "take it", with no word of chess in it.
    pub fn names_nothing(self) -> bool {
        let takes = |aim| Self::Piece(PieceMove { takes: true, aims: [aim, None], ..PieceMove::default() });
        [takes(None), takes(Some(Aim::TakeIt))].contains(&self)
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
        let any_piece = self.from().is_some() || (self.takes && self.from_file.is_none());
        let role_fits = match self.mover {
            Mover::Named(named) => role == named,
            Mover::Any => true,
            Mover::Unnamed => role == Role::Pawn || any_piece,
        };
        role_fits
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
    }

    /// All that it is said to do.
    pub fn aims(self) -> impl Iterator<Item = Aim> {
        self.aims.into_iter().flatten()
    }

    /// Whether it says where the piece goes, or what it does there.
    pub fn has_action(self) -> bool {
        let Self { mover, from_file, from_rank, origin, .. } = self;
        self != Self { mover, from_file, from_rank, origin, ..Self::default() }
    }

    /// Whether it is said in other ways than by pieces and squares.
    pub(super) fn is_described(self) -> bool {
        let Self { mover, from_file, from_rank, takes, victim, to, promotion, .. } = self;
        self != Self { mover, from_file, from_rank, takes, victim, to, promotion, ..Self::default() } || to.is_none()
    }

    /// Whether it says where the piece ends up in some other way than by direction and count.
    fn is_located(self) -> bool {
        let has_line = self.to_file.is_some() || self.to_rank.is_some() || self.onto != Whereabouts::default();
        self.to.is_some() || self.takes || has_line || self.aims().any(|aim| matches!(aim, Aim::Block | Aim::Return))
    }

    fn fits_description(self, legal: Move, position: &Chess) -> bool {
        let ((from, to), side) = (ends(legal), position.turn());
        let victim = legal.capture().zip(victim_square(legal));
        let step_fits = if self.is_located() { Step::loosely_fits } else { Step::fits };
        (self.origin.holds(legal.role().of(side), from, position) || self.is_outer_taker(legal, position))
            && self.onto.would_hold(legal.role().of(side), (from, to), position)
            && victim.is_none_or(|(role, at)| self.prey.holds(role.of(!side), at, position))
            && self.to_file.is_none_or(|file| file == to.file())
            && self.to_rank.is_none_or(|rank| rank == to.rank())
            && (self.step == Step::default() || step_fits(self.step, legal, side))
            && self.aims().all(|aim| (self.to.is_some() && aim.is_a_comment()) || aim.fits(legal, position))
    }

    /// Of two pawns that can take a piece, "the one on the right" need only be further right than the other.
    fn is_outer_taker(self, legal: Move, position: &Chess) -> bool {
        let Whereabouts { among: Among::Hand(hand), near: None } = self.origin else { return false };
        let is_a_rival =
            |other: &Move| other.role() == legal.role() && other.to() == legal.to() && other.from() != legal.from();
        let is_towards_h = (hand == Across::Right) == position.turn().is_white();
        let is_outer = |other: Move| (ends(legal).0.file() > ends(other).0.file()) == is_towards_h;
        legal.is_capture()
            && legal.role() == Role::Pawn
            && position.legal_moves().into_iter().find(is_a_rival).is_some_and(is_outer)
    }

    fn fits(self, legal: Move) -> bool {
        let (from, to) = ends(legal);
        // Castling is also written as the king's move onto its rook, but only with both squares.
        let target_fits = self.to.is_none_or(|wanted| wanted == to || (self.from().is_some() && wanted == legal.to()));
        // "e5" is a push. A pawn's capture is named by "takes", by its file, or as the pawn's move.
        let names_no_pawn = self.mover == Mover::Unnamed && self.from_file.is_none();
        let bare_square = names_no_pawn && self.to.is_some() && legal.role() == Role::Pawn;
        self.could_mean(legal.role(), from)
            && target_fits
            && if self.takes { legal.is_capture() } else { !(bare_square && legal.is_capture()) }
            && self.victim.is_none_or(|victim| legal.capture() == Some(victim))
            && self.promotion.is_none_or(|promotion| legal.promotion() == Some(promotion))
    }
}
