//! What is wrong with the table, and how the board asks for help with it. Any of this halts the game and its clocks.

use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use shakmaty::{Board, Color, Piece, Position, Square};

use super::{Effect, Importance, Session};
use crate::logistics::{cell_of, square_of};
use crate::rules::{Ending, Reason};
use crate::wording;

/// With more cells out of order than this, they are counted and not named.
const MOST_NAMED: usize = 8;
/// With more kinds of piece unaccounted for than this, they are not asked about one by one.
pub const MOST_SUSPECTS: usize = 3;
/// Fewer changes than this are a move or a takeback by hand, not a board that has been set up again.
const FEWEST_FOR_A_NEW_START: usize = 5;

/// Its name is the question that clients see.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble {
    /// These cells should hold a piece, and these should not.
    #[strum(serialize = "fix")]
    Disorder { empty: CellSet, extra: CellSet },
    /// The reeds fit this position, which someone must confirm.
    Position(Board),
    /// The kings stand in the centre, to say that the game has ended so.
    Result(Ending),
    /// Is it this piece?
    Identify { cell: Cell, piece: Piece },
    /// There is no telling what this is, so it must go.
    Remove(Cell),
    /// This piece is needed here.
    Put { cell: Cell, piece: Piece },
}

impl Trouble {
    /// Whether it is one step of getting the pieces into place.
    pub fn is_chore(&self) -> bool {
        matches!(self, Self::Identify { .. } | Self::Remove(_) | Self::Put { .. })
    }

    /// The cells that it is about.
    pub fn cells(&self) -> CellSet {
        match *self {
            Self::Disorder { empty, extra } => empty | extra,
            Self::Position(_) => CellSet::SQUARES,
            Self::Result(_) => Square::ALL.into_iter().filter(|square| is_central(*square)).map(cell_of).collect(),
            Self::Identify { cell, .. } | Self::Remove(cell) | Self::Put { cell, .. } => CellSet::EMPTY.with(cell),
        }
    }
}

fn is_central(square: Square) -> bool {
    shakmaty::Bitboard::CENTER.contains(square)
}

impl Session {
    pub(super) fn set_trouble(&mut self, trouble: Option<Trouble>) {
        if trouble == self.trouble {
            return;
        }
        self.trouble = trouble;
        if let Some(trouble) = self.trouble.clone() {
            self.say(Importance::Reply, self.describe(&trouble));
            self.effects.push(Effect::Asked { question: (&trouble).into(), offers: Vec::new() });
        } else if self.open.is_some() {
            self.reply("Thank you.");
            self.put_question();
        } else {
            self.reply(format!("Thank you. {}", self.whose_move()));
        }
    }

    pub(super) fn describe(&self, trouble: &Trouble) -> String {
        let name = |cell: Cell| self.spelling().cell(cell);
        match *trouble {
            Trouble::Disorder { empty, extra } => self.describe_disorder(empty, extra),
            Trouble::Position(ref board) if *board == Board::new() => {
                "Are all the pieces in the starting position?".into()
            }
            Trouble::Position(_) => "Do the pieces stand as they do in the game?".into(),
            Trouble::Result(Ending { winner, .. }) => {
                let result = winner.map_or("a draw".into(), |winner| format!("won by {}", wording::side(winner)));
                format!("The kings are in the centre. Is the game over, and {result}?")
            }
            Trouble::Identify { cell, piece } => format!("Is the piece on {} a {}?", name(cell), wording::piece(piece)),
            Trouble::Remove(cell) => format!("Please take the piece on {} off the table.", name(cell)),
            Trouble::Put { cell, piece } => {
                format!(
                    "Please put a {} on {}, or say \"play on\" to do without it.",
                    wording::piece(piece),
                    name(cell)
                )
            }
        }
    }

    fn describe_disorder(&self, empty: CellSet, extra: CellSet) -> String {
        let name = |cell: Cell| self.spelling().cell(cell);
        let remedy = "Put it right, or say \"fix it\".";
        let all = empty | extra;
        if all.len() > MOST_NAMED {
            let first = wording::list(all.iter().take(3).map(name), "and");
            return format!("{} squares are not as they should be, among them {first}. {remedy}", all.len());
        }
        let piece = |cell| self.porter.layout.at(cell).map_or("piece".into(), wording::piece);
        let gone = empty.iter().map(|cell| format!("The {} is missing from {}. ", piece(cell), name(cell)));
        let come = wording::list(extra.iter().map(name), "or");
        let come = (!extra.is_empty()).then(|| format!("There should be no piece on {come}. "));
        // One cell alone may well be its reed's fault.
        let lone = all.iter().exactly_one().ok().filter(|cell| cell.is_square());
        let way_out = lone.map(|cell| format!(" If I am wrong, say \"ignore {}\".", name(cell)));
        let without = extra.is_empty().then(|| " To do without it, say \"play on\".".to_owned());
        gone.chain(come).chain([remedy.into()]).chain(way_out).chain(without).collect()
    }

    /// What to say about cells in which the reeds contradict the record.
    pub(super) fn disorder(&self, cells: CellSet) -> Option<Trouble> {
        let (empty, extra) = (cells - self.sensed(), cells & self.sensed());
        let explanation = self.kings_in_centre(empty, extra).or_else(|| self.likely_position(cells.len()));
        let explanation =
            explanation.filter(|guess| self.porter.under_way().is_none() && !self.watch.denied.contains(guess));
        (!cells.is_empty()).then(|| explanation.unwrap_or(Trouble::Disorder { empty, extra }))
    }

    /// The game's position or the starting one, if the reeds fit it, now that so many cells are in doubt.
    fn likely_position(&self, in_doubt: usize) -> Option<Trouble> {
        let fits = |board: &Board| {
            board.occupied().into_iter().map(cell_of).collect::<CellSet>() == self.sensed() & CellSet::SQUARES
        };
        let start = (in_doubt >= FEWEST_FOR_A_NEW_START).then(Board::new);
        [self.game.position().board().clone()].into_iter().chain(start).find(fits).map(Trouble::Position)
    }

    /// By custom, kings on the two light squares mean that White has won, and on the dark ones Black.
    fn kings_in_centre(&self, empty: CellSet, extra: CellSet) -> Option<Trouble> {
        let kings: CellSet = self.game.position().board().kings().into_iter().map(cell_of).collect();
        let (one, other) = extra.iter().filter_map(square_of).filter(|square| is_central(*square)).collect_tuple()?;
        let ending = match one.is_light() == other.is_light() {
            true => Ending { winner: Some(Color::from_white(one.is_light())), reason: Reason::Resignation },
            false => Ending::without_winner(Reason::Agreement),
        };
        (empty == kings && extra.len() == 2 && self.require_game().is_ok()).then_some(Trouble::Result(ending))
    }

    /// What a hand must do or say before the gantry can get on with its work.
    pub(super) fn next_chore(&self) -> Option<Trouble> {
        let (goal, layout) = (self.porter.goal()?, &self.porter.layout);
        let (strangers, missing) = (layout.strangers() & CellSet::SQUARES, layout.missing());
        if let Some(cell) = strangers.iter().next() {
            let whole = (strangers.len() > MOST_SUSPECTS).then(|| self.likely_position(strangers.len())).flatten();
            let wanted =
                square_of(cell).and_then(|square| goal.board.piece_at(square)).filter(|piece| missing.contains(piece));
            let suspects =
                Some(missing.iter().copied().unique().collect_vec()).filter(|kinds| kinds.len() <= MOST_SUSPECTS);
            let one_by_one =
                wanted.into_iter().chain(suspects.into_iter().flatten()).map(|piece| Trouble::Identify { cell, piece });
            let untried = whole.into_iter().chain(one_by_one).find(|guess| !self.watch.denied.contains(guess));
            return untried.or(Some(Trouble::Remove(cell)));
        }
        if missing.is_empty() {
            return None;
        }
        let piece = layout.lacking_for(&goal.board).into_iter().find(|piece| !self.watch.forgone.contains(piece))?;
        // In the middle of a move the squares are not free to be filled.
        let squares = goal.board.by_piece(piece).into_iter().map(cell_of).filter(|_| goal.by.is_none());
        let is_free = |cell: &Cell| !(layout.occupied() | self.watch.ignored).contains(*cell);
        squares.chain(layout.free_capture_cells(piece)).find(is_free).map(|cell| Trouble::Put { cell, piece })
    }
}
