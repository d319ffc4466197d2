//! Why a move was bad. The engine's lines only suggest a reason: each is played out on the position before it is given.

use shakmaty::{Chess, Color, Move, Position, Role, Square};

use super::{Evaluation, Score};
use crate::rules::survey::{self, worth};
use crate::rules::victim_square;

/// Up to so many moves, a mate is proved against every defence. A longer one must be where the engine's line ends.
const PROVABLE: u32 = 2;
/// Material is counted so many plies into a line. A player would not see further, and the line is less sure there.
const HORIZON: usize = 6;

/// What a line wins for the side that begins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    /// Mate in so many moves.
    Mate(u32),
    /// So many pawns' worth.
    Material(u32),
}

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Nothing defends this piece, and it is taken.
    Undefended(Role, Square),
    /// This reply attacks both those pieces, and wins material.
    Fork(Move, [Role; 2]),
    /// This reply gains that.
    Allows(Move, Gain),
    /// A better move would have gained that.
    Misses(Gain),
    /// It has ended the game so.
    Stalemate,
}

/// The reason against `played`, if the lines `before` and `after` it bear one out.
pub fn against(played: Move, position: &Chess, before: &Evaluation, after: &Evaluation) -> Option<Reason> {
    let next = position.clone().play(played).ok()?;
    if next.is_stalemate() {
        return Some(Reason::Stalemate);
    }
    let reply = *after.line.first()?;
    if let Some(moves) = mate(&next, after) {
        return Some(Reason::Allows(reply, Gain::Mate(moves)));
    }
    if let Some(moves) = mate(position, before) {
        return Some(Reason::Misses(Gain::Mate(moves)));
    }
    let mover = position.turn();
    let as_played = [&[played], &after.line[..]].concat();
    let [with_best, with_played] = [&before.line, &as_played].map(|line| gains(position, line, mover));
    // What the best move would have lost too is no reason against this one.
    if with_played.most < 0 && with_played.most < with_best.least {
        let lost = Gain::Material(with_played.most.unsigned_abs());
        let plain = undefended(&next, reply, with_played.most.unsigned_abs()).or_else(|| fork(&next, reply));
        return Some(plain.unwrap_or(Reason::Allows(reply, lost)));
    }
    let has_missed = with_best.least > 0 && with_best.least > with_played.most;
    has_missed.then(|| Reason::Misses(Gain::Material(with_best.least.unsigned_abs())))
}

/// What the side to move gains by the engine's line, if that can be shown.
pub fn promise(position: &Chess, evaluation: &Evaluation) -> Option<Gain> {
    let material = u32::try_from(gains(position, &evaluation.line, position.turn()).least).ok();
    mate(position, evaluation).map(Gain::Mate).or(material.filter(|pawns| *pawns > 0).map(Gain::Material))
}

fn mate(position: &Chess, Evaluation { score, line }: &Evaluation) -> Option<u32> {
    let Some(Score::Mates(moves @ 1..)) = *score else { return None };
    let is_borne_out = if moves <= PROVABLE {
        line.first().is_some_and(|first| mates_with(position, *first, moves))
    } else {
        line.len() + 1 == 2 * moves as usize && positions(position, line).last().is_some_and(|end| end.is_checkmate())
    };
    is_borne_out.then_some(moves)
}

fn mates_with(position: &Chess, first: Move, moves: u32) -> bool {
    let Ok(next) = position.clone().play(first) else { return false };
    let defences = next.legal_moves();
    if defences.is_empty() || moves == 1 {
        return next.is_checkmate();
    }
    let loses = |defended: Chess| defended.legal_moves().iter().any(|second| mates_with(&defended, *second, moves - 1));
    defences.iter().filter_map(|defence| next.clone().play(*defence).ok()).all(loses)
}

/// The first position, and the one after each move.
fn positions(start: &Chess, line: &[Move]) -> Vec<Chess> {
    let mut moves = line.iter();
    std::iter::successors(Some(start.clone()), |last| last.clone().play(*moves.next()?).ok()).collect()
}

/// In pawns. A line may break off in the middle of an exchange, so both of its last two counts are kept.
struct Gains {
    least: i32,
    most: i32,
}

fn gains(start: &Chess, line: &[Move], side: Color) -> Gains {
    let balance = |position: &Chess| {
        let points = survey::points(position.board());
        points[side].cast_signed() - points[!side].cast_signed()
    };
    let exchange_goes_on = line.iter().skip(HORIZON).take_while(|later| later.is_capture()).count();
    let seen = positions(start, &line[..line.len().min(HORIZON + exchange_goes_on + 1)]);
    let last_two = seen.iter().rev().take(2).map(|position| balance(position) - balance(start));
    Gains { least: last_two.clone().min().unwrap_or(0), most: last_two.max().unwrap_or(0) }
}

/// Only where that piece is most of what is `lost`.
fn undefended(position: &Chess, reply: Move, lost: u32) -> Option<Reason> {
    let (square, role) = victim_square(reply).zip(reply.capture())?;
    let after = position.clone().play(reply).ok()?;
    let has_defender =
        [position, &after].iter().any(|at| !survey::bearing_on(at.board(), square, after.turn()).is_empty());
    (!has_defender && lost.abs_diff(worth(role)) <= 1).then_some(Reason::Undefended(role, square))
}

fn fork(position: &Chess, reply: Move) -> Option<Reason> {
    let after = position.clone().play(reply).ok()?;
    let (board, victims) = (after.board(), after.turn());
    let attacked = survey::pieces_on(board, board.attacks_from(reply.to()) & board.by_color(victims));
    let is_at_stake = |square: Square, role: Role| {
        let is_loose = role != Role::Pawn && survey::bearing_on(board, square, victims).is_empty();
        role == Role::King || worth(role) > worth(reply.role()) || is_loose
    };
    let mut prongs: Vec<Role> = attacked
        .into_iter()
        .filter(|(square, piece)| is_at_stake(*square, piece.role))
        .map(|(_, piece)| piece.role)
        .collect();
    prongs.sort_by_key(|role| std::cmp::Reverse(*role));
    prongs.first_chunk().filter(|_| !reply.is_castle()).map(|both| Reason::Fork(reply, *both))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{parse_fen, parse_line};

    /// Each line is in UCI, and the first move of `played` is the one that is judged.
    fn reason(fen: &str, (before, best): (Score, &str), (after, played): (Score, &str)) -> Option<Reason> {
        let position = parse_fen(fen).unwrap();
        let [best, played] = [best, played].map(|line| parse_line(line.split(' '), &position));
        let after = Evaluation { score: Some(after), line: played[1..].to_vec() };
        against(played[0], &position, &Evaluation { score: Some(before), line: best }, &after)
    }

    const LEVEL: Score = Score::Lead(0);
    const LOST: Score = Score::Lead(300);

    #[test]
    fn a_piece_is_called_undefended_only_if_it_is() {
        let best = (LEVEL, "h1g1 h8g8 g1h1");
        let loose = reason("7k/8/2b5/8/8/5N2/6P1/7K w - - 0 1", best, (LOST, "g2g4 c6f3 h1h2 h8g8"));
        assert_eq!(loose, Some(Reason::Undefended(Role::Knight, Square::F3)));
        let guarded = reason("7k/8/2b5/8/8/5R2/P5P1/7K w - - 0 1", best, (LOST, "a2a3 c6f3 g2f3 h8g8"));
        assert!(matches!(guarded, Some(Reason::Allows(_, Gain::Material(2)))), "{guarded:?}");
    }

    #[test]
    fn an_even_exchange_or_a_line_that_breaks_off_is_no_reason() {
        let (fen, best) = ("7k/8/2b5/8/8/5N2/P5P1/7K w - - 0 1", (LEVEL, "h1g1 h8g8 g1h1"));
        assert_eq!(reason(fen, best, (LOST, "a2a3 c6f3 g2f3 h8g8")), None);
        assert_eq!(reason(fen, best, (LOST, "a2a3 c6f3")), None);
    }

    #[test]
    fn a_mate_is_named_only_if_it_is_there() {
        let (fen, best) = ("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", (LEVEL, "h2h3 h7h6"));
        let real = reason(fen, best, (Score::Mates(2), "b1b7 a8a1 b7b1 a1b1"));
        assert!(matches!(real, Some(Reason::Allows(_, Gain::Mate(2)))), "{real:?}");
        assert_eq!(reason(fen, best, (Score::Mates(2), "g2g3 a8a1 g1g2 h7h6")), None);
        assert_eq!(reason(fen, best, (Score::Mates(5), "g2g3 a8a2 g1g2 h7h6")), None);
    }

    #[test]
    fn a_fork_and_a_missed_chance_are_named() {
        let forked =
            reason("7k/8/8/8/1n6/8/7P/R3K3 w - - 0 1", (LEVEL, "e1d2 h8g8"), (LOST, "h2h3 b4c2 e1d2 c2a1 h3h4"));
        assert!(matches!(forked, Some(Reason::Fork(_, [Role::King, Role::Rook]))), "{forked:?}");
        let missed = reason("7k/8/8/n7/8/8/7P/R3K3 w - - 0 1", (LOST, "a1a5 h8g8 h2h3"), (LEVEL, "h2h3 a5c6 h3h4"));
        assert_eq!(missed, Some(Reason::Misses(Gain::Material(3))));
    }
}
