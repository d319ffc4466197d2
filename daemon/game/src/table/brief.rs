use shakmaty::{Board, ByColor, Chess, Move, Position, Square};

use crate::prompt::Waiting;
use crate::rules::Game;

/// All that the table is told about the game and the dialogue.
pub struct Brief<'a> {
    pub game: &'a Game,
    pub waiting: Waiting,
    /// Whether a hand may make the next move.
    pub hand_may_move: bool,
    /// Whether a hand may take moves back.
    pub hand_may_undo: bool,
    /// The sides for which a hand may give the game up, by standing the kings in the centre.
    pub hand_may_concede: ByColor<bool>,
    /// Whether a recorded game is being shown.
    pub is_review: bool,
    /// Whether a clock is being chosen. The gantry keeps quiet meanwhile.
    pub is_choosing_clock: bool,
    /// The pawn's move that waits to be told its piece.
    pub promotion: Option<Move>,
}

impl Brief<'_> {
    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    pub fn board(&self) -> &Board {
        self.position().board()
    }
}

/// What a look at the table has shown.
pub enum Finding {
    /// A hand has made this move.
    Move(Move),
    /// A hand has brought a pawn to the last rank, where it could become any of these.
    Promotion(Vec<Move>),
    /// The pieces on these squares were lifted and put back, the latest first.
    Touched(Vec<Square>),
    /// What was wrong has been put right.
    InOrder,
}
