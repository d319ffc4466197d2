//! Works out what is wrong with the table.

use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use shakmaty::{Bitboard, Board, Color, Piece, Position, Role};

use super::reeds::Blind;
use super::{Brief, Table};
use crate::logistics::{Gap, Goal, cell_of, gaps, square_of};
use crate::prompt::{Halt, Trouble, Waiting};
use crate::rules::{Ending, Reason};

/// With more kinds of piece unaccounted for than this, they are not asked about one by one.
pub const MOST_SUSPECTS: usize = 3;
/// Fewer changes than this are a move or a takeback by hand, not a board that has been set up again.
const FEWEST_FOR_A_NEW_START: usize = 5;
/// No more plies than this are taken back by hand at once.
const MOST_UNDONE: usize = 20;

fn cells_of(squares: Bitboard) -> CellSet {
    squares.into_iter().map(cell_of).collect()
}

impl Table {
    /// What to say about cells in which the reeds contradict the record.
    pub(super) fn disorder(&self, cells: CellSet, brief: &Brief<'_>) -> Option<Trouble> {
        if cells.is_empty() {
            return None;
        }
        let empty = cells - self.sensed();
        let extra = cells & self.sensed();
        let guess = kings_in_centre(empty, extra, brief).or_else(|| self.likely_position(cells.len(), brief));
        let guess = guess.or_else(|| self.moves_undone(brief));
        let guess = guess.filter(|guess| self.may_guess(guess) && !self.denied.contains(guess));
        let missing = empty.iter().map(|cell| (cell, self.layout().at(cell))).collect();
        Some(guess.unwrap_or(Trouble::Disorder { missing, extra, illegal: self.illegal_move(empty, extra, brief) }))
    }

    /// A carry that was cut short may have left its piece between cells, unless the reeds count every piece.
    fn may_guess(&self, guess: &Trouble) -> bool {
        let counts_all = self.sensed().len() >= self.layout().occupied().len();
        self.porter.under_way().is_none() || (counts_all && matches!(guess, Trouble::Position(_)))
    }

    /// The game's position or the starting one, if the reeds fit it, now that so many cells are in doubt.
    fn likely_position(&self, in_doubt: usize, brief: &Brief<'_>) -> Option<Trouble> {
        let fits = |board: &Board| cells_of(board.occupied()) == self.sensed() & CellSet::SQUARES;
        let start = (in_doubt >= FEWEST_FOR_A_NEW_START).then(Board::new);
        [brief.board().clone()].into_iter().chain(start).find(fits).map(Trouble::Position)
    }

    /// The fewest moves whose undoing would leave the squares as they are.
    fn moves_undone(&self, brief: &Brief<'_>) -> Option<Trouble> {
        let is_readable = brief.hand_may_undo && self.porter.is_done() && self.layout().shows(brief.board());
        let fits = |plies: usize| {
            let earlier = brief.game.position_before(plies).map(|earlier| cells_of(earlier.board().occupied()));
            is_readable && earlier == Some(self.sensed() & CellSet::SQUARES)
        };
        let (plies, undone) = (1..=MOST_UNDONE).zip(brief.game.plies().rev()).find(|(plies, _)| fits(*plies))?;
        Some(Trouble::Undone { plies, undone })
    }

    /// What a hand must do or say before the gantry can get on with its work.
    pub(super) fn next_chore(&self, brief: &Brief<'_>) -> Option<Trouble> {
        // A gantry that has never started may have its magnet up, which misleads the reeds. Its fault comes first.
        if self.reeds.blind == Blind::UntilRecovered && matches!(self.halt(), Some(Halt::Failed(_))) {
            return None;
        }
        let Some(goal) = self.porter.goal() else { return self.gaps_to_fill(brief) };
        let strangers = self.layout().strangers() & CellSet::SQUARES;
        let Some(stranger) = strangers.iter().next() else { return self.piece_to_fetch(goal) };
        let all_at_once = self.likely_position(strangers.len(), brief).filter(|_| strangers.len() > MOST_SUSPECTS);
        let one_by_one =
            self.suspects(stranger, goal).into_iter().map(|piece| Trouble::Identify { cell: stranger, piece });
        let untried = all_at_once.into_iter().chain(one_by_one).find(|guess| !self.denied.contains(guess));
        Some(untried.unwrap_or(Trouble::Remove(stranger)))
    }

    /// What an unknown piece may be, the likeliest first.
    fn suspects(&self, cell: Cell, goal: &Goal) -> Vec<Piece> {
        let missing = self.layout().missing().into_iter().unique().collect_vec();
        let wanted = square_of(cell).and_then(|square| goal.board.piece_at(square));
        let mut suspects = Vec::from_iter(wanted.filter(|piece| missing.contains(piece)));
        if missing.len() <= MOST_SUSPECTS {
            suspects.extend(missing);
        } else if let Some(promoted) = wanted.filter(|piece| piece.role != Role::King) {
            let is_last_rank = cell.row() == promoted.color.fold_wb(Cell::ROWS - 1, 0);
            suspects.extend(Some(promoted.color.pawn()).filter(|pawn| is_last_rank && missing.contains(pawn)));
        }
        suspects
    }

    /// Where a piece cannot be handed in beside the board, it is asked for on its square, once the gantry is done.
    fn gaps_to_fill(&self, brief: &Brief<'_>) -> Option<Trouble> {
        // A "yes" to the question that holds play must not count as "done".
        let (_, gaps) = self.forgone_and_other_gaps(brief).filter(|_| brief.waiting != Waiting::ToStart)?;
        let is_start = *brief.board() == Board::new();
        (!gaps.is_empty()).then(|| Trouble::Fetch { gaps, is_start, has_bin: self.has_bin() })
    }

    /// Each forgone piece excuses one gap. `None` unless gaps are what this table would ask about now.
    pub(super) fn forgone_and_other_gaps(&self, brief: &Brief<'_>) -> Option<(Vec<Gap>, Vec<Gap>)> {
        let is_due = !self.reeds.absent.is_empty() && self.porter.is_done() && brief.game.ending.is_none();
        if !is_due || !self.layout().shows(brief.board()) {
            return None;
        }
        let mut excuses = self.forgone.clone();
        let is_excused = |gap: &Gap| excuses.extract_if(.., |piece| *piece == gap.piece).next().is_some();
        Some(gaps(self.layout(), brief.board()).into_iter().partition(is_excused))
    }

    fn piece_to_fetch(&self, goal: &Goal) -> Option<Trouble> {
        let layout = self.layout();
        if layout.missing().is_empty() || !self.reeds.absent.is_empty() {
            return None;
        }
        let piece = layout.lacking_for(&goal.board).into_iter().find(|piece| !self.forgone.contains(piece))?;
        // In the middle of a move the squares are not free to be filled.
        let own_squares = if goal.by.is_none() { goal.board.by_piece(piece) } else { Bitboard::EMPTY };
        let mut places = own_squares.into_iter().map(cell_of).chain(layout.free_capture_cells(piece));
        let cell = places.find(|cell| !(layout.occupied() | self.reeds.ignored).contains(*cell))?;
        Some(Trouble::Put { cell, piece })
    }
}

/// By custom, kings on the two light squares mean that White has won, on the dark ones Black, and else a draw.
fn kings_in_centre(empty: CellSet, extra: CellSet, brief: &Brief<'_>) -> Option<Trouble> {
    let only_kings_moved = empty == cells_of(brief.board().kings());
    if !only_kings_moved || !(extra - cells_of(Bitboard::CENTER)).is_empty() {
        return None;
    }
    let (one, other) = extra.iter().filter_map(square_of).collect_tuple()?;
    let ending = if one.is_light() == other.is_light() {
        brief.game.lost_by(Color::from_white(one.is_dark()), Reason::Resignation)
    } else {
        Ending::without_winner(Reason::Agreement)
    };
    let mut conceding = Color::ALL.into_iter().filter(|side| ending.winner != Some(*side));
    conceding.all(|side| brief.hand_may_concede[side]).then_some(Trouble::Result(ending))
}
