//! Questions about the position and the game, which are a blind player's eyes.

use itertools::Itertools;
use shakmaty::{Bitboard, ByColor, Chess, Color, Move, Position, Rank, Square, attacks};

use super::owners::{Core, Outcome};
use super::{queries, teaching};
use crate::command::{Query, Subject, Whose};
use crate::dialogue::Flash;
use crate::message::{Refusal, Report, Survey, Teaching};
use crate::people::Sitter;
use crate::rules::survey::{self, bearing_on, pieces_on};
use crate::rules::{Heading, Illegal, MoveRequest, Resolution, ends};

/// With more pieces of the kind that is asked about, not all are gone through.
const MOST_RECITED: usize = 2;

pub fn answer(core: &mut Core, query: Query, asker: Color) -> Outcome {
    if query.is_assistance() && core.game().online().is_some() {
        return Err(Refusal::NoAssistanceOnline);
    }
    let position = core.position().clone();
    let board = position.board();
    let one_side = |whose: Whose| whose.side(asker).unwrap_or(asker);
    match query {
        Query::Turn => core.say(Survey::Turn(core.turn(), core.stance().seats.sitters[position.turn()].name())),
        Query::Players => {
            let (sitters, Heading { white, black, .. }) = (core.stance().seats.sitters, &core.line().heading);
            let name = |side: Color| match sitters[side] {
                Sitter::Person(name @ Some(_)) => name,
                _ => side.fold_wb(white, black).clone()?.try_into().ok(),
            };
            core.say(Survey::Players(sitters.map(Sitter::occupant).zip(ByColor::new_with(name)), core.people.level()));
        }
        Query::MoveNumber => core.say(Survey::MoveNumber(core.line().summary())),
        Query::Check => core.say(Survey::Check(position.turn(), pieces_on(board, position.checkers()))),
        Query::Legal(request, whose) => say_whether_legal(core, request, whose.side(asker).unwrap_or(position.turn()))?,
        Query::Moves(subject) => {
            squares_of(core, subject, asker)?.into_iter().try_for_each(|square| queries::show_moves(core, square))?;
        }
        Query::WaysOutOfCheck if !position.is_check() => core.say(Teaching::NotInCheck(asker)),
        Query::LegalMoves | Query::WaysOutOfCheck => {
            let moves = as_mover(core, asker)?.legal_moves().into_iter().unique_by(|legal| ends(*legal));
            let by_kind = moves.sorted_by_key(|legal| (legal.role(), ends(*legal))).collect_vec();
            let kinds = by_kind.chunk_by(|one, next| one.role() == next.role()).map(<[_]>::to_vec);
            core.recite(kinds.pad_using(1, |_| Vec::new()).map(|moves| Survey::LegalMoves(asker, moves)));
        }

        Query::Explain(term) => core.say(Teaching::Term(term)),
        Query::HowItMoves(role) => core.say(Teaching::HowItMoves(role)),
        Query::WhereSquare(square) => teaching::say_where_square_is(core, square, asker),
        Query::WhyStuck(subject) => teaching::say_why_stuck(core, squares_of(core, subject, asker)?)?,
        Query::Pins => teaching::say_pins(core, None),
        Query::Pinned(subject) => teaching::say_pins(core, Some(squares_of(core, subject, asker)?)),
        Query::Pawns(kind, whose) => teaching::say_pawns(core, kind, whose, asker),

        Query::Attackers(subject) | Query::Defenders(subject) | Query::Targets(subject) | Query::Wards(subject) => {
            let Some(squares) = worth_telling(core, query, subject, asker)? else { return Ok(()) };
            if let (Query::Targets(_) | Query::Wards(_), None) = (query, board.piece_at(squares[0])) {
                return Err(Refusal::EmptySquare(squares[0]));
            }
            let surveys = squares.iter().map(|square| bearing(query, *square, &position)).collect_vec();
            core.flash(Flash::Pointing { subjects: squares, targets: Vec::new() });
            core.recite(surveys);
        }
        Query::Safety(subject) => {
            let Some(squares) = worth_telling(core, query, subject, asker)? else { return Ok(()) };
            let surveys = squares.into_iter().flat_map(|square| {
                let found = board.piece_at(square);
                let owner = found.map_or(asker, |found| found.color);
                let [attackers, defenders] = [!owner, owner].map(|side| bearing_on(board, square, side));
                [Survey::Attackers(square, found, attackers), Survey::Defenders(square, found, defenders)]
            });
            core.recite(surveys);
        }
        Query::Threatened(whose) => say_what_is_threatened(core, one_side(whose)),
        Query::Undefended(whose) => {
            let side = one_side(whose);
            let mut loose = pieces_on(board, board.by_color(side) & !board.kings());
            loose.retain(|(square, _)| bearing_on(board, *square, side).is_empty());
            core.say(Survey::Undefended(side, loose));
        }
        Query::Captures(whose) => say_captures(core, one_side(whose), Bitboard::FULL)?,
        Query::CapturesBy(subject) => {
            let squares = squares_of(core, subject, asker)?;
            let side = board.color_at(squares[0]).ok_or(Refusal::EmptySquare(squares[0]))?;
            say_captures(core, side, squares.into_iter().collect())?;
        }

        Query::Captured => {
            for side in [Color::White, Color::Black] {
                core.say(Survey::Losses(side, survey::losses(core.line(), side)));
            }
        }
        Query::Material => core.say(Survey::Material(survey::points(board))),
        Query::Pieces(whose) => core.recite(whose.sides(asker).into_iter().map(|side| Report::AllPieces(side, board))),
        Query::Rank(rank) => say_rank(core, rank),
        Query::BackRank(whose) => say_rank(core, one_side(whose).backrank()),
        Query::File(file) => core.say(Survey::File(file, pieces_on(board, Bitboard::from_file(file)))),
        Query::Diagonal(from, to) if !attacks::bishop_attacks(from, Bitboard::EMPTY).contains(to) => {
            return Err(Refusal::NoSuchDiagonal);
        }
        Query::Diagonal(from, to) => {
            let mut pieces = pieces_on(board, attacks::between(from, to).with(from).with(to));
            pieces.sort_by_key(|(square, _)| square.distance(from));
            core.say(Survey::Diagonal(from, to, pieces));
        }

        Query::LastMove(whose) => say_last_move(core, whose.side(asker)),
        Query::Move(number) => {
            let found = full_moves(core).into_iter().find(|(own, _)| *own == number);
            core.say(found.map_or(Survey::NoSuchMove(number), |(_, plies)| Survey::FullMove(number, plies)));
        }
        Query::History => read_history(core),
    }
    Ok(())
}

/// A piece of no named side is the asker's, if the asker has one.
fn squares_of(core: &Core, subject: Subject, asker: Color) -> Result<Vec<Square>, Refusal> {
    let (whose, role, file, among) = match subject {
        Subject::Square(square) => return Ok(vec![square]),
        Subject::Piece { whose, role, file, among } => (whose, role, file, among),
    };
    let board = core.board();
    let of_side = |side: Color| board.by_piece(role.of(side)) & file.map_or(Bitboard::FULL, Bitboard::from_file);
    let side = whose.side(asker).unwrap_or(if of_side(asker).any() { asker } else { !asker });
    let mut squares = pieces_on(board, of_side(side)).into_iter().map(|(square, _)| square).collect_vec();
    squares.retain(|square| among.includes(role.of(side), *square, core.position()));
    if squares.is_empty() { Err(Refusal::NoSuchPiece(side, role)) } else { Ok(squares) }
}

/// Of many pawns, those that are attacked or that the question finds something for, or else the one that has just moved.
/// It gives `None` once it has said that none is attacked.
fn worth_telling(
    core: &mut Core,
    query: Query,
    subject: Subject,
    asker: Color,
) -> Result<Option<Vec<Square>>, Refusal> {
    let (all, position) = (squares_of(core, subject, asker)?, core.position().clone());
    let Some(kind) = position.board().piece_at(all[0]).filter(|_| all.len() > MOST_RECITED) else {
        return Ok(Some(all));
    };
    let has_news = |square: &Square| match bearing(query, *square, &position) {
        Survey::Targets(.., found) | Survey::Wards(.., found) => !found.is_empty(),
        _ => !bearing_on(position.board(), *square, !kind.color).is_empty(),
    };
    let telling = all.iter().copied().filter(has_news).collect_vec();
    let last_move = core.line().plies().rev().find(|(mover, _)| *mover == kind.color);
    let just_moved = last_move.map(|(_, last)| last.to()).filter(|square| all.contains(square));
    Ok(match (query, just_moved) {
        _ if !telling.is_empty() => Some(telling),
        (Query::Safety(_) | Query::Attackers(_), _) => {
            core.say(Survey::NoneAttacked(kind));
            None
        }
        (_, Some(square)) => Some(vec![square]),
        (_, None) => Some(all),
    })
}

/// On an empty square, the pieces of both sides count.
fn bearing(query: Query, square: Square, position: &Chess) -> Survey {
    let board = position.board();
    let found = board.piece_at(square);
    let of_both = || [Color::White, Color::Black].map(|side| bearing_on(board, square, side)).concat();
    match (query, found) {
        (Query::Targets(_), Some(piece)) => {
            Survey::Targets(square, piece, pieces_on(board, board.attacks_from(square) & board.by_color(!piece.color)))
        }
        (Query::Wards(_), Some(piece)) => {
            let wards = board.attacks_from(square) & board.by_color(piece.color) & !board.kings();
            Survey::Wards(square, piece, pieces_on(board, wards))
        }
        (Query::Defenders(_), Some(piece)) => Survey::Defenders(square, found, bearing_on(board, square, piece.color)),
        (Query::Defenders(_), None) => Survey::Defenders(square, None, of_both()),
        (_, Some(piece)) => Survey::Attackers(square, found, bearing_on(board, square, !piece.color)),
        (_, None) => Survey::Attackers(square, None, of_both()),
    }
}

fn say_what_is_threatened(core: &mut Core, side: Color) {
    let board = core.board().clone();
    let with_attackers = |(square, piece)| (square, piece, bearing_on(&board, square, !side));
    let own = pieces_on(&board, board.by_color(side)).into_iter().map(with_attackers);
    let threatened =
        own.filter(|(.., by)| !by.is_empty()).sorted_by_key(|(_, piece, _)| piece.role).rev().collect_vec();
    if threatened.is_empty() {
        return core.say(Survey::NothingThreatened(side));
    }
    core.flash(Flash::Pointing {
        subjects: threatened.iter().map(|(square, ..)| *square).collect(),
        targets: Vec::new(),
    });
    core.recite(threatened.into_iter().map(|(square, piece, by)| Survey::Attackers(square, Some(piece), by)));
}

fn as_mover(core: &Core, side: Color) -> Result<Chess, Refusal> {
    survey::with_mover(core.position(), side).ok_or(Refusal::DependsOnCheck)
}

fn say_captures(core: &mut Core, side: Color, from: Bitboard) -> Outcome {
    let mut captures = survey::captures(&as_mover(core, side)?);
    captures.retain(|capture| from.contains(ends(*capture).0));
    core.say(Survey::Captures(side, captures));
    Ok(())
}

fn say_whether_legal(core: &mut Core, request: MoveRequest, side: Color) -> Outcome {
    let position = as_mover(core, side)?;
    let request = request.after(&core.line().past(), &position);
    core.say(match request.resolve(&position) {
        Resolution::Legal(chosen) => Survey::Legal(side, vec![chosen]),
        Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => Survey::Legal(side, moves),
        Resolution::Illegal(Illegal::SayTakes(_)) => Survey::Legal(side, request.unsaid_captures(&position)),
        Resolution::Illegal(reason) => Survey::NotLegal(reason),
    });
    Ok(())
}

fn say_rank(core: &mut Core, rank: Rank) {
    core.say(Survey::Rank(rank, pieces_on(core.board(), Bitboard::from_rank(rank))));
}

fn say_last_move(core: &mut Core, side: Option<Color>) {
    let mut plies = core.line().plies().rev();
    let last = plies.find(|(mover, _)| side.is_none_or(|side| side == *mover));
    drop(plies);
    core.say(Report::LastMoves(Vec::from_iter(last)));
}

/// Each move's number, and its one or two plies.
fn full_moves(core: &Core) -> Vec<(u32, Vec<(Color, Move)>)> {
    let game = core.line();
    let plies = game.plies().collect_vec();
    let moves = plies.split_inclusive(|(mover, _)| mover.is_black()).map(<[_]>::to_vec);
    (game.start().fullmoves().get()..=u32::MAX).zip(moves).collect()
}

fn read_history(core: &mut Core) {
    let moves = full_moves(core).into_iter().map(|(number, plies)| Survey::FullMove(number, plies)).collect_vec();
    if moves.is_empty() { core.say(Report::LastMoves(Vec::new())) } else { core.recite(moves) }
}
