//! The ways to single out a piece or a square without naming the square.

use shakmaty::attacks::between;
use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Piece, Position, Rank, Role, Square};

use super::Across;

/// What is said of where a piece stands, or of where it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Whereabouts {
    pub among: Among,
    pub near: Option<Landmark>,
}

/// Which of some pieces or squares is meant. Left and right are as the mover sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Among {
    /// Any that fits.
    #[default]
    All,
    /// The one on that half of the board. A bishop goes by the squares that it started on.
    Wing(CastlingSide),
    /// The furthest of its kind to that side.
    Hand(Across),
    /// On a light square, or on a dark one.
    Shade(Color),
    /// In a corner.
    Corner,
    /// On the a-file or the h-file.
    Edge,
    /// In the middle of the board, or for a pawn on the d-file or the e-file.
    Centre,
    /// On that rank, counted from its owner's side.
    OwnRank(Rank),
    /// On a square on which such a piece starts, or with `false` on any other.
    Home(bool),
    /// The most advanced of its kind.
    Front,
    /// The least advanced of its kind.
    Rear,
    /// "The rook's pawn": on either file on which such a piece starts.
    FilesOf(Role),
    /// One that is attacked.
    Attacked,
    /// One that attacks something.
    Attacking,
    /// One that gives check.
    Checking,
    /// A pawn that no other can stop.
    Passed,
    /// The one that its owner moved last. It fits none until [`super::Past`] has told which that is.
    LastMoved,
    /// The one whose last move began there. That too takes the past.
    CameFrom(Square),
}

/// Another piece that something is placed by: "in front of my king".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Landmark {
    pub relation: Relation,
    /// Whether it is the mover's own, if that was said.
    pub is_own: Option<bool>,
    pub role: Option<Role>,
    pub file: Option<File>,
    pub among: Among,
}

/// Ahead and behind are as the landmark faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Relation {
    Ahead,
    Behind,
    Beside,
    Left,
    Right,
}

/// The files on which a kind of piece starts.
fn home_files(role: Role) -> &'static [File] {
    match role {
        Role::Rook => &[File::A, File::H],
        Role::Knight => &[File::B, File::G],
        Role::Bishop => &[File::C, File::F],
        Role::Queen => &[File::D],
        Role::King => &[File::E],
        Role::Pawn => &File::ALL,
    }
}

impl Whereabouts {
    /// Whether it holds of a piece that stands on a square.
    pub(super) fn holds(self, piece: Piece, square: Square, position: &Chess) -> bool {
        // "The pawn in front of the king" is in front of its own king, however far it has come.
        let is_own = piece.color == position.turn();
        let placed = |near: Landmark| Landmark { is_own: near.is_own.or(Some(is_own)), ..near };
        self.among.includes(piece, square, position)
            && self.near.is_none_or(|near| placed(near).places(square, square, 7, position))
    }

    /// Whether it would hold of a piece that went between two squares.
    pub(super) fn would_hold(self, piece: Piece, (from, to): (Square, Square), position: &Chess) -> bool {
        self.among.includes(piece, to, position) && self.near.is_none_or(|near| near.places(to, from, 1, position))
    }
}

impl Among {
    /// Whether it takes in such a piece on that square.
    pub fn includes(self, piece: Piece, square: Square, position: &Chess) -> bool {
        let (board, Piece { color, role }) = (position.board(), piece);
        let is_first_by = |measure: &dyn Fn(Square) -> i32| {
            board.by_piece(piece).into_iter().all(|other| measure(other) <= measure(square))
        };
        let rightward = |at: Square| position.turn().fold_wb(1, -1) * i32::from(at.file());
        let advance = |at: Square| i32::from(color.relative_rank(at.rank()));
        let enemies = board.by_color(!color);
        match self {
            Self::All => true,
            Self::Wing(wing) if role == Role::Bishop => (square.is_light() == color.is_white()) == wing.is_king_side(),
            Self::Wing(wing) => (square.file() >= File::E) == wing.is_king_side(),
            Self::Hand(Across::Left) => is_first_by(&|at| -rightward(at)),
            Self::Hand(_) => is_first_by(&rightward),
            Self::Shade(shade) => square.is_light() == shade.is_white(),
            Self::Corner => Bitboard::CORNERS.contains(square),
            Self::Edge => home_files(Role::Rook).contains(&square.file()),
            Self::Centre if role == Role::Pawn => [File::D, File::E].contains(&square.file()),
            Self::Centre => Bitboard::CENTER.into_iter().any(|centre| centre.distance(square) <= 1),
            Self::OwnRank(rank) => square.rank() == color.relative_rank(rank),
            Self::Home(is_home) => shakmaty::Board::new().by_piece(piece).contains(square) == is_home,
            Self::Front => is_first_by(&advance),
            Self::Rear => is_first_by(&|at| -advance(at)),
            Self::FilesOf(kind) => home_files(kind).contains(&square.file()),
            Self::Attacked => board.attacks_to(square, !color, board.occupied()).any(),
            Self::Attacking => (board.attacks_from(square) & enemies).any(),
            Self::Checking => position.checkers().contains(square),
            Self::Passed => {
                let can_stop =
                    |pawn: Square| pawn.file().distance(square.file()) <= 1 && advance(pawn) > advance(square);
                !(enemies & board.pawns()).into_iter().any(can_stop)
            }
            Self::LastMoved | Self::CameFrom(_) => false,
        }
    }
}

impl Landmark {
    /// Whether a square lies so, within that reach along a file. The piece on `own` is no landmark for itself.
    fn places(self, square: Square, own: Square, reach: u32, position: &Chess) -> bool {
        let board = position.board();
        board.iter().any(|(at, piece)| {
            let is_meant = at != own
                && self.is_own.is_none_or(|is_own| is_own == (piece.color == position.turn()))
                && self.role.is_none_or(|role| role == piece.role)
                && self.file.is_none_or(|file| file == at.file())
                && self.among.includes(piece, at, position);
            let ahead = piece.color.fold_wb(1, -1) * (square.rank() - at.rank());
            let right = position.turn().fold_wb(1, -1) * (square.file() - at.file());
            let is_in_line = right == 0 && (between(at, square) & board.occupied()).without(own).is_empty();
            is_meant
                && match self.relation {
                    Relation::Ahead => ahead > 0 && is_in_line && at.distance(square) <= reach,
                    Relation::Behind => ahead < 0 && is_in_line,
                    Relation::Beside => at.distance(square) == 1,
                    Relation::Left => (ahead, right) == (0, -1),
                    Relation::Right => (ahead, right) == (0, 1),
                }
        })
    }
}
