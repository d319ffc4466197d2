//! The ways to single out a piece or a move without naming a square.

use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Move, Position, Role, Square};

use super::ends;

/// Which of a side's pieces is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Among {
    /// Any that fits.
    #[default]
    All,
    /// The one on that half of the board. A bishop goes by the squares that it started on.
    Wing(CastlingSide),
    /// As the player sees it.
    Hand(Across),
    /// On a light square, or on a dark one.
    Shade(Color),
    /// In a corner.
    Corner,
    /// On its own first rank.
    BackRank,
    /// "A rook": the one on the a-file, if that fits.
    PerhapsFileA,
    /// "The rook's pawn": on either file on which such a piece starts.
    FilesOf(Role),
}

/// Sideways, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Across {
    Left,
    Right,
    Either,
}

/// Up or down the board, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Along {
    Forward,
    Backward,
    Either,
}

/// How far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Length {
    Squares(u32),
    Furthest,
}

/// A move as seen from where its piece stands. What is not said may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Step {
    pub along: Option<Along>,
    pub across: Option<Across>,
    pub is_diagonal: bool,
    pub length: Option<Length>,
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Aim {
    /// It takes the piece that has just moved.
    Recapture,
    /// "Take it": the same if that is possible, and else any capture.
    TakeIt,
    EnPassant,
    Block,
    Check,
    Mate,
    Promote,
}

/// The files on which a kind of piece starts.
pub fn home_files(role: Role) -> &'static [File] {
    match role {
        Role::Rook => &[File::A, File::H],
        Role::Knight => &[File::B, File::G],
        Role::Bishop => &[File::C, File::F],
        Role::Queen => &[File::D],
        Role::King => &[File::E],
        Role::Pawn => &File::ALL,
    }
}

impl Among {
    pub(super) fn includes(self, role: Role, square: Square, side: Color) -> bool {
        let is_kingside = square.file() >= File::E;
        match self {
            Self::All | Self::PerhapsFileA | Self::Hand(Across::Either) => true,
            Self::Wing(wing) if role == Role::Bishop => (square.is_light() == side.is_white()) == wing.is_king_side(),
            Self::Wing(wing) => is_kingside == wing.is_king_side(),
            Self::Hand(hand) => (is_kingside == side.is_white()) == (hand == Across::Right),
            Self::Shade(shade) => square.is_light() == shade.is_white(),
            Self::Corner => Bitboard::CORNERS.contains(square),
            Self::BackRank => square.rank() == side.backrank(),
            Self::FilesOf(kind) => home_files(kind).contains(&square.file()),
        }
    }
}

impl Step {
    /// Which of several is the furthest is for the caller to see.
    pub(super) fn fits(self, legal: Move, side: Color) -> bool {
        let (from, to) = ends(legal);
        let ahead = side.fold_wb(1, -1) * (to.rank() - from.rank());
        let right = side.fold_wb(1, -1) * (to.file() - from.file());
        // One direction alone means a straight line, for a piece that can go straight.
        let is_pawns_capture = legal.role() == Role::Pawn && self.across.is_some();
        let may_slant = self.is_diagonal || is_pawns_capture || matches!(legal.role(), Role::Bishop | Role::Knight);
        let along_fits = match self.along {
            Some(Along::Forward) => ahead > 0,
            Some(Along::Backward) => ahead < 0,
            Some(Along::Either) => ahead != 0,
            None => ahead == 0 || may_slant || self.across.is_none(),
        };
        let across_fits = match self.across {
            Some(Across::Right) => right > 0,
            Some(Across::Left) => right < 0,
            Some(Across::Either) => right != 0,
            None => right == 0 || may_slant || (self.along.is_none() && legal.role() != Role::Pawn),
        };
        let length_fits = match self.length {
            Some(Length::Squares(count)) => from.distance(to) == count,
            _ => true,
        };
        along_fits && across_fits && length_fits && (!self.is_diagonal || ahead.abs() == right.abs())
    }
}

impl Aim {
    pub(super) fn fits(self, legal: Move, position: &Chess) -> bool {
        let leads_to = |holds: fn(&Chess) -> bool| position.clone().play(legal).is_ok_and(|after| holds(&after));
        match self {
            Self::Recapture | Self::TakeIt => legal.is_capture(),
            Self::EnPassant => legal.is_en_passant(),
            Self::Block => position.is_check() && legal.role() != Role::King && !legal.is_capture(),
            Self::Check => leads_to(Chess::is_check),
            Self::Mate => leads_to(Chess::is_checkmate),
            Self::Promote => legal.is_promotion(),
        }
    }
}
