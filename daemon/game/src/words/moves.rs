//! Builds a request for a move from the facts of a reading.

use itertools::Itertools;
use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Position, Rank, Role, Square};

use crate::grammar::Facts;
use crate::rules::{Across, Aim, Along, Among, Landmark, MoveRequest, Mover, PieceMove, Step, Target, Whereabouts};

/// All that is said of one piece.
#[derive(Clone, Copy, Default)]
struct Described {
    side: Option<Color>,
    role: Option<Role>,
    /// Whether it is "it" or "the one", and so need not be a pawn.
    is_any: bool,
    file: Option<File>,
    rank: Option<Rank>,
    whereabouts: Whereabouts,
}

pub fn role(facts: &mut Facts, key: &str) -> Option<Role> {
    facts.take_with(key, role_called)
}

pub fn role_called(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|role| format!("{role:?}").eq_ignore_ascii_case(name))
}

pub fn file(facts: &mut Facts, key: &str) -> Option<File> {
    facts.take_with(key, |letter| File::from_char(letter.parse().ok()?))
}

pub fn rank(facts: &mut Facts, key: &str) -> Option<Rank> {
    facts.take_with(key, |digit| Rank::from_char(digit.parse().ok()?))
}

pub fn square(facts: &mut Facts, key: &str) -> Option<Square> {
    facts.within(key, |facts| Some(Square::from_coords(file(facts, "file")?, rank(facts, "rank")?)))
}

/// Left and right are as that side sees them.
pub fn wing(facts: &mut Facts, key: &str, side: Color) -> Option<CastlingSide> {
    facts.take_with(key, |name| match name {
        "kingside" | "queenside" => Some(CastlingSide::from_king_side(name == "kingside")),
        _ => Some(CastlingSide::from_king_side((name == "right") == side.is_white())),
    })
}

pub fn among(facts: &mut Facts) -> Among {
    let by_name = facts.take_with("among", |name| {
        Some(match name {
            "kingside" => Among::Wing(CastlingSide::KingSide),
            "queenside" => Among::Wing(CastlingSide::QueenSide),
            "left" => Among::Hand(Across::Left),
            "right" => Among::Hand(Across::Right),
            "light" => Among::Shade(Color::White),
            "dark" => Among::Shade(Color::Black),
            "corner" => Among::Corner,
            "edge" => Among::Edge,
            "centre" => Among::Centre,
            "back-rank" => Among::OwnRank(Rank::First),
            "far-rank" => Among::OwnRank(Rank::Eighth),
            "home" => Among::Home(true),
            "out" => Among::Home(false),
            "front" => Among::Front,
            "rear" => Among::Rear,
            "attacked" => Among::Attacked,
            "attacking" => Among::Attacking,
            "checking" => Among::Checking,
            "passed" => Among::Passed,
            "last-moved" => Among::LastMoved,
            other => Among::FilesOf(role_called(other.strip_suffix("-files")?)?),
        })
    });
    let by_rank = |facts: &mut Facts| rank(facts, "own-rank").map(Among::OwnRank);
    by_name.or_else(|| by_rank(facts)).or_else(|| square(facts, "came-from").map(Among::CameFrom)).unwrap_or_default()
}

fn whereabouts(facts: &mut Facts) -> Whereabouts {
    let landmark = |facts: &mut Facts| {
        let (relation, is_own) = (facts.take("where")?, facts.take_with("whose", |whose| Some(whose == "own")));
        Some(Landmark { relation, is_own, role: role(facts, "role"), file: file(facts, "file"), among: among(facts) })
    };
    Whereabouts { among: among(facts), near: facts.within("near", landmark) }
}

fn described(facts: &mut Facts, key: &str, mover: Color) -> Described {
    let read = |facts: &mut Facts| {
        let counted = facts.take::<usize>("nth").zip(wing(facts, "nth-from", mover));
        let counted = counted.map(|(nth, from)| File::ALL[if from.is_king_side() { 8 - nth } else { nth - 1 }]);
        Some(Described {
            side: facts.take("side"),
            role: role(facts, "role"),
            is_any: facts.flag("any"),
            file: counted.or_else(|| file(facts, "at.file")),
            rank: rank(facts, "at.rank"),
            whereabouts: whereabouts(facts),
        })
    };
    facts.within(key, read).unwrap_or_default()
}

fn step(facts: &mut Facts) -> Step {
    // "Down" and "over" say less than any other direction, and contradict none.
    let (is_vertical, is_sideways) = (facts.remove("along", "either"), facts.remove("across", "either"));
    Step {
        along: facts.take("along").or(is_vertical.then_some(Along::Either)),
        across: facts.take("across").or(is_sideways.then_some(Across::Either)),
        is_diagonal: facts.flag("diagonal"),
        ranks: facts.take("ranks"),
        files: facts.take("files"),
        length: facts.take("length"),
        is_furthest: facts.flag("furthest"),
    }
}

fn aims(facts: &mut Facts) -> Option<[Option<Aim>; 2]> {
    let read = |facts: &mut Facts| {
        facts.flag("any");
        Some(Target { role: role(facts, "role"), square: square(facts, "at") })
    };
    let target = facts.within("target", read).unwrap_or_default();
    let forked = facts.within("second-target", read).map(Aim::Attack);
    let aims = facts.take_all("aim").into_iter().unique().map(|aim| match aim {
        Aim::Attack(_) => Aim::Attack(target),
        Aim::Defend(_) => Aim::Defend(target),
        Aim::Pin(_) => Aim::Pin(target),
        other => other,
    });
    let mut aims = aims.chain(forked);
    Some([aims.next(), aims.next()]).filter(|_| aims.next().is_none())
}

/// Two things that are said of one, unless they differ.
fn agreed<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => Some(one.or(other)),
    }
}

/// The piece that some words single out, if they name no move.
pub fn piece(facts: &mut Facts, position: &Chess) -> PieceMove {
    as_mover(described(facts, "piece", position.turn()))
}

fn as_mover(piece: Described) -> PieceMove {
    let unnamed = if piece.is_any { Mover::Any } else { Mover::Unnamed };
    let mover = piece.role.map_or(unnamed, Mover::Named);
    PieceMove { mover, from_file: piece.file, from_rank: piece.rank, origin: piece.whereabouts, ..PieceMove::default() }
}

/// The request, and the side that it is said to be for.
pub fn request(facts: &mut Facts, position: &Chess) -> Option<(MoveRequest, Option<Color>)> {
    let piece = described(facts, "piece", position.turn());
    let side = piece.side.unwrap_or(position.turn());
    let request =
        if facts.flag("castles") { castling(facts, piece, side)? } else { piece_move(facts, piece, position)? };
    Some((request, piece.side))
}

fn castling(facts: &mut Facts, piece: Described, side: Color) -> Option<MoveRequest> {
    // "King e1 to g1, castles" says it twice.
    let to = square(facts, "to");
    let is_possible = |to: Square| to.rank() == side.backrank() && [File::C, File::G].contains(&to.file());
    let is_the_kings =
        piece.role.is_none_or(|role| role == Role::King) && piece.file.is_none_or(|file| file == File::E);
    facts.remove("aim", "check");
    let wing = agreed(wing(facts, "castle", side), to.map(|to| CastlingSide::from_king_side(to.file() > File::E)))?;
    (is_the_kings && to.is_none_or(is_possible)).then_some(MoveRequest::Castle(wing))
}

fn piece_move(facts: &mut Facts, piece: Described, position: &Chess) -> Option<MoveRequest> {
    let victim = described(facts, "victim", position.turn());
    let mut to_file = agreed(file(facts, "to.file"), victim.file)?;
    let own_rank = rank(facts, "to.own-rank").map(|rank| position.turn().relative_rank(rank));
    let mut to_rank = agreed(agreed(rank(facts, "to.rank"), own_rank)?, victim.rank)?;
    let aims = aims(facts)?;
    // The square of a capture in passing may be the victim's or the one behind it. The file is the same.
    to_rank.take_if(|rank| aims.contains(&Some(Aim::EnPassant)) && matches!(rank, Rank::Fourth | Rank::Fifth));
    let to = to_file.zip(to_rank).map(|(file, rank)| Square::from_coords(file, rank));
    if to.is_some() {
        (to_file, to_rank) = (None, None);
    }
    let mut request = PieceMove {
        takes: facts.flag("takes") || aims.contains(&Some(Aim::EnPassant)),
        victim: if facts.flag("like") { piece.role } else { victim.role },
        to,
        promotion: role(facts, "promotion"),
        prey: victim.whereabouts,
        onto: facts.within("onto", |facts| Some(whereabouts(facts))).unwrap_or_default(),
        to_file,
        to_rank,
        step: step(facts),
        aims,
        ..as_mover(piece)
    };
    let is_by_any = |aim| matches!(aim, Aim::Block | Aim::Mirror);
    if request.mover == Mover::Unnamed && request.from_file.is_none() && request.aims().any(is_by_any) {
        request.mover = Mover::Any;
    }

    let denied = facts.within("not", |facts| Some((square(facts, "to"), role(facts, "role"), facts.take_rest())));
    let denies_itself = denied.is_some_and(|(square, role, said_more)| {
        (square.is_some() && square == to) || (role.is_some() && role == piece.role && !said_more)
    });
    let has_own_victim = victim.side == Some(piece.side.unwrap_or(position.turn()));
    let lacks_a_capture = !request.takes && (victim.role.is_some() || victim.whereabouts != Whereabouts::default());
    // "Move the knight on f3" is a beginning, if a knight is on f3.
    let stands_there = |to| position.board().piece_at(to) == piece.role.map(|role| role.of(position.turn()));
    let only_says_where = facts.flag("placing") && piece.role.is_some() && to.is_some_and(stands_there);
    let may_promote =
        piece.role.is_none_or(|role| role == Role::Pawn) && to.is_none_or(|to| Bitboard::BACKRANKS.contains(to));
    let is_sound = request.has_action()
        && (may_promote || request.promotion.is_none())
        && !(denies_itself || has_own_victim || lacks_a_capture || only_says_where);
    is_sound.then_some(MoveRequest::Piece(request))
}
