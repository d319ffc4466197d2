//! The ways to single out a move by its direction, or by what it does.

use shakmaty::attacks::attacks;
use shakmaty::{Bitboard, Board, Chess, Color, File, Move, Position, Rank, Role, Square};

use super::ends;
use super::survey::worth;

/// Sideways, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Across {
    Left,
    Right,
    Either,
    Inward,
    Outward,
    Kingside,
    Queenside,
}

/// Up or down the board, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Along {
    Forward,
    Backward,
    Either,
}

/// A move as seen from where its piece stands. What is not said may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Step {
    pub along: Option<Along>,
    pub across: Option<Across>,
    pub is_diagonal: bool,
    /// How far it goes up or down, sideways, and in all.
    pub ranks: Option<u8>,
    pub files: Option<u8>,
    pub length: Option<u8>,
    /// Whether it goes as far as it can.
    pub is_furthest: bool,
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Aim {
    /// It takes the piece that has just moved.
    Recapture,
    /// "Take it": it recaptures if that is possible, and else makes any capture.
    TakeIt,
    EnPassant,
    Block,
    Check,
    Mate,
    Promote,
    /// It takes a piece out of an attack.
    Escape,
    /// It puts a piece back where its last move began.
    Return,
    /// It is the opponent's last move, seen from the other side.
    Mirror,
    Fianchetto,
    Attack(Target),
    Defend(Target),
    Pin(Target),
}

/// What is attacked, defended or pinned, as far as that was said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Target {
    pub role: Option<Role>,
    pub square: Option<Square>,
}

impl Step {
    /// What must still hold when the words also say where the piece ends up. "Up to g5" is then a manner of speaking.
    pub(super) fn loosely_fits(self, legal: Move, side: Color) -> bool {
        let is_vague = self.across == Some(Across::Either) && self.files.is_none();
        let along = self.along.filter(|_| self.ranks.is_some());
        Self { along, across: self.across.filter(|_| !is_vague), ..self }.allows(legal, side, true)
    }

    /// Which of several is the furthest is for the caller to see.
    pub(super) fn fits(self, legal: Move, side: Color) -> bool {
        // One direction alone means a straight line, for a piece that can go straight.
        let is_pawns_capture = legal.role() == Role::Pawn && self.across.is_some();
        self.allows(
            legal,
            side,
            self.is_diagonal || is_pawns_capture || matches!(legal.role(), Role::Bishop | Role::Knight),
        )
    }

    fn allows(self, legal: Move, side: Color, may_slant: bool) -> bool {
        let (from, to) = ends(legal);
        let ahead = side.fold_wb(1, -1) * (to.rank() - from.rank());
        let right = side.fold_wb(1, -1) * (to.file() - from.file());
        let off_centre = |square: Square| square.file().distance(File::D).min(square.file().distance(File::E));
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
            Some(Across::Inward) => off_centre(to) < off_centre(from),
            Some(Across::Outward) => off_centre(to) > off_centre(from),
            Some(Across::Kingside) => to.file() > from.file(),
            Some(Across::Queenside) => to.file() < from.file(),
            None => right == 0 || may_slant || (self.along.is_none() && legal.role() != Role::Pawn),
        };
        let counts =
            [(self.ranks, ahead.unsigned_abs()), (self.files, right.unsigned_abs()), (self.length, from.distance(to))];
        let counts_fit = counts.into_iter().all(|(said, count)| said.is_none_or(|said| u32::from(said) == count));
        along_fits && across_fits && counts_fit && (!self.is_diagonal || ahead.abs() == right.abs())
    }
}

impl Aim {
    /// Whether it is only a comment on a move whose square is named. A player may be wrong about it.
    pub(super) fn is_a_comment(self) -> bool {
        !matches!(self, Self::Recapture | Self::TakeIt | Self::EnPassant | Self::Block | Self::Promote | Self::Return)
    }

    /// Whether finding a move that does it would be help from outside.
    pub fn takes_thought(self) -> bool {
        matches!(self, Self::Check | Self::Mate | Self::Escape | Self::Attack(_) | Self::Defend(_) | Self::Pin(_))
    }

    pub(super) fn fits(self, legal: Move, position: &Chess) -> bool {
        let Ok(after) = position.clone().play(legal) else { return false };
        let ((from, to), side) = (ends(legal), position.turn());
        let is_attacked = |board: &Board, square| board.attacks_to(square, !side, board.occupied()).any();
        let newly_reached = after.board().attacks_from(to) & !position.board().attacks_from(from);
        match self {
            Self::Recapture | Self::TakeIt => legal.is_capture(),
            Self::EnPassant => legal.is_en_passant(),
            Self::Block => position.is_check() && legal.role() != Role::King && !legal.is_capture(),
            Self::Check => after.is_check(),
            Self::Mate => after.is_checkmate(),
            Self::Promote => legal.is_promotion(),
            Self::Escape => is_attacked(position.board(), from) && !is_attacked(after.board(), to),
            Self::Return | Self::Mirror => false,
            Self::Fianchetto => {
                to.rank() == side.relative_rank(Rank::Second) && [File::B, File::G].contains(&to.file())
            }
            Self::Attack(target) => (newly_reached & target.squares(after.board(), !side)).any(),
            Self::Defend(target) => (newly_reached.without(from) & target.squares(after.board(), side)).any(),
            Self::Pin(target) => (newly_reached & target.squares(after.board(), !side))
                .into_iter()
                .any(|at| is_pinned(at, to, after.board())),
        }
    }
}

impl Target {
    /// A square that is named may be empty.
    fn squares(self, board: &Board, owner: Color) -> Bitboard {
        let pieces = self.role.map_or(board.by_color(owner), |role| board.by_piece(role.of(owner)));
        match self.square {
            Some(square) if self.role.is_none() => square.into(),
            Some(square) => pieces & square,
            None => pieces,
        }
    }
}

/// Whether the piece on a square shields its king, or something worth more than itself, from the piece on `by`.
fn is_pinned(square: Square, by: Square, board: &Board) -> bool {
    let (Some(pinned), Some(pinning)) = (board.piece_at(square), board.piece_at(by)) else { return false };
    let behind = attacks(by, pinning, board.occupied().without(square)) & !board.attacks_from(by);
    let mut shielded = (behind & board.by_color(pinned.color)).into_iter().filter_map(|at| board.role_at(at));
    shielded.any(|role| role == Role::King || worth(role) > worth(pinned.role))
}
