use shakmaty::attacks::{attacks, between};
use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Piece, Position, Rank, Role, Square};

use super::{MoveRequest, Mover, PieceMove};

/// Why a move cannot be made. Where several pieces could be meant, the later variants are the nearer misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(name(Nearness), vis(), derive(PartialOrd, Ord))]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Illegal {
    /// The square to move from is empty.
    EmptySquare(Square),
    /// The piece there is the opponent's.
    NotYours { at: Square, mover: Color },
    /// The piece `at` that square is a `found`, not the one named.
    WrongPiece { at: Square, found: Role },
    /// The mover has no piece that fits the words.
    NoSuchPiece { mover: Color, role: Role },
    /// No piece that fits the words can take such a piece.
    NoSuchCapture,
    /// No move fits the description.
    NoSuchMove,
    /// No such piece moves that way.
    OutOfReach { role: Role, to: Square },
    /// Only the opponent's does.
    OutOfTurn { mover: Color, role: Role, to: Square },
    /// The pawn `at` that square is on the right file, and would have to go too far.
    PawnTooFar { mover: Color, at: Square, to: Square },
    /// It would have to go backwards.
    PawnBackwards { mover: Color, at: Square, to: Square },
    /// There is nothing on the square to take, or not what was named.
    NothingToTake(Square),
    /// The mover's own piece is on the target.
    OwnPiece { at: Square, role: Role },
    /// A piece is in the way.
    Blocked { at: Square, role: Role },
    /// A pawn can take on the square, but the words were those of a push.
    SayTakes(Square),
    /// Only a pawn on the last rank is promoted, and not to a king or a pawn.
    BadPromotion,
    /// The piece `at` that square shields its king `from` an attacker.
    Pinned { at: Square, role: Role, from: Square },
    /// The king is in check `from` that square, and would still be.
    StillInCheck { from: Square },
    /// The king would be attacked `at` that square, `from` another.
    IntoCheck { at: Square, from: Square },
    /// The king or that rook has moved.
    CastlingRightLost,
    /// Castling out of check.
    CastlingInCheck,
}

impl Illegal {
    /// The reason that a player would want to hear for a request that no legal move fits.
    pub(super) fn explain(request: MoveRequest, position: &Chess) -> Self {
        let request = match request {
            MoveRequest::Piece(request) => request,
            MoveRequest::Castle(Some(side)) => return castling(side, position),
            MoveRequest::Castle(None) => {
                let reasons = [CastlingSide::KingSide, CastlingSide::QueenSide].map(|side| castling(side, position));
                return reasons.into_iter().find(|reason| *reason != Self::CastlingRightLost).unwrap_or(reasons[0]);
            }
        };
        let (board, mover) = (position.board(), position.turn());
        let meant = position.us().into_iter().filter_map(|from| Some((board.role_at(from)?, from)));
        let reasons = meant.filter(|(role, from)| request.could_mean(*role, *from));
        let nearest = reasons.map(|(role, from)| obstacle(request, Piece { color: mover, role }, from, position));
        let nearest = match nearest.max_by_key(|reason| Nearness::from(reason)) {
            Some(Self::OutOfReach { role, to }) if opponent_could(request, position) => {
                Some(Self::OutOfTurn { mover, role, to })
            }
            other => other,
        };
        nearest.unwrap_or_else(|| match (request.from().map(|at| (at, board.piece_at(at))), request.mover) {
            (Some((at, None)), _) => Self::EmptySquare(at),
            (Some((at, Some(piece))), _) if piece.color != mover => Self::NotYours { at, mover },
            (Some((at, Some(piece))), _) => Self::WrongPiece { at, found: piece.role },
            (None, Mover::Named(role)) => Self::NoSuchPiece { mover, role },
            (None, Mover::Unnamed | Mover::Any) => Self::NoSuchPiece { mover, role: Role::Pawn },
        })
    }

    /// The squares that the reason is about.
    pub fn squares(self) -> Vec<Square> {
        match self {
            Self::EmptySquare(at) | Self::NothingToTake(at) | Self::SayTakes(at) | Self::StillInCheck { from: at } => {
                vec![at]
            }
            Self::NotYours { at, .. } | Self::WrongPiece { at, .. } | Self::OutOfReach { to: at, .. } => vec![at],
            Self::OutOfTurn { to, .. } => vec![to],
            Self::OwnPiece { at, .. } | Self::Blocked { at, .. } => vec![at],
            Self::PawnTooFar { at, to, .. } | Self::PawnBackwards { at, to, .. } => vec![at, to],
            Self::Pinned { at, from, .. } | Self::IntoCheck { at, from } => vec![at, from],
            _ => Vec::new(),
        }
    }
}

fn opponent_could(request: PieceMove, position: &Chess) -> bool {
    let Ok(theirs) = position.clone().swap_turn() else { return false };
    theirs.legal_moves().into_iter().any(|legal| MoveRequest::Piece(request).fits(legal, &theirs))
}

/// What keeps this one piece from doing as asked.
fn obstacle(request: PieceMove, piece: Piece, from: Square, position: &Chess) -> Illegal {
    let (board, role) = (position.board(), piece.role);
    let Some(to) = request.to else { return if request.takes { Illegal::NoSuchCapture } else { Illegal::NoSuchMove } };
    let home = piece.color.backrank();
    if role == Role::King && from == Square::from_coords(File::E, home) && to.rank() == home && from.distance(to) == 2 {
        return castling(CastlingSide::from_king_side(to > from), position);
    }
    let advance = piece.color.fold_wb(1, -1) * (to.rank() - from.rank());
    let may_double = from.rank() == piece.color.relative_rank(Rank::Second);
    let pushes = role == Role::Pawn && from.file() == to.file() && (advance == 1 || (advance == 2 && may_double));
    if !pushes && !attacks(from, piece, Bitboard::EMPTY).contains(to) {
        let is_along_its_file = role == Role::Pawn && from.file() == to.file();
        return match advance {
            2.. if is_along_its_file => Illegal::PawnTooFar { mover: piece.color, at: from, to },
            ..0 if is_along_its_file => Illegal::PawnBackwards { mover: piece.color, at: from, to },
            _ => Illegal::OutOfReach { role, to },
        };
    }
    if let Some(own) = board.piece_at(to).filter(|found| found.color == piece.color) {
        return Illegal::OwnPiece { at: to, role: own.role };
    }
    let way = if pushes { between(from, to).with(to) } else { between(from, to) };
    if let Some(blocked) = first_on(way, from, position) {
        return blocked;
    }
    let in_passing = role == Role::Pawn && position.maybe_ep_square() == Some(to);
    let victim = if in_passing { Some(Role::Pawn) } else { board.role_at(to) };
    if victim.is_none() && role == Role::Pawn && !pushes && !request.takes && request.from_file.is_none() {
        return Illegal::OutOfReach { role, to };
    }
    let must_take = request.takes || (role == Role::Pawn && !pushes);
    if (must_take && victim.is_none()) || request.victim.is_some_and(|named| Some(named) != victim) {
        return Illegal::NothingToTake(to);
    }
    let promotes = role == Role::Pawn && to.rank() == (!piece.color).backrank();
    if request.promotion.is_some_and(|wanted| !promotes || matches!(wanted, Role::King | Role::Pawn)) {
        return Illegal::BadPromotion;
    }
    let taken = if in_passing { Square::from_coords(to.file(), from.rank()) } else { to };
    let king = if role == Role::King { to } else { board.king_of(piece.color).unwrap_or(to) };
    let occupied = board.occupied().without(from).without(taken).with(to);
    match position.king_attackers(king, !piece.color, occupied).without(taken).first() {
        Some(attacker) if role == Role::King => Illegal::IntoCheck { at: to, from: attacker },
        Some(attacker) if position.checkers().contains(attacker) => Illegal::StillInCheck { from: attacker },
        Some(attacker) => Illegal::Pinned { at: from, role, from: attacker },
        None if request.is_described() => Illegal::NoSuchMove,
        None => Illegal::SayTakes(to),
    }
}

fn first_on(way: Bitboard, from: Square, position: &Chess) -> Option<Illegal> {
    let at = (way & position.board().occupied()).into_iter().min_by_key(|square| square.distance(from))?;
    Some(Illegal::Blocked { at, role: position.board().role_at(at)? })
}

fn castling(side: CastlingSide, position: &Chess) -> Illegal {
    let mover = position.turn();
    let (Some(king), Some(rook)) = (position.board().king_of(mover), position.castles().rook(mover, side)) else {
        return Illegal::CastlingRightLost;
    };
    let attack_on =
        |at, occupied| Some(Illegal::IntoCheck { at, from: position.king_attackers(at, !mover, occupied).first()? });
    let (goal, without_king) = (side.king_to(mover), position.board().occupied().without(king));
    let on_the_way = between(king, goal).into_iter().find_map(|at| attack_on(at, without_king));
    // In Chess960 the rook may have been shielding the square that the king lands on.
    let attacked = on_the_way.or_else(|| attack_on(goal, without_king.without(rook).with(side.rook_to(mover))));
    let unless_in_check = attacked.filter(|_| !position.is_check());
    first_on(position.castles().path(mover, side), king, position)
        .or(unless_in_check)
        .unwrap_or(Illegal::CastlingInCheck)
}
