use shakmaty::Move;

use super::OnlineGame;

/// What kind of game is on the board.
#[derive(Default)]
pub enum Mode {
    /// People and the engine play, and the board judges.
    #[default]
    Local,
    /// The server's moves, clocks and result rule.
    Online(Box<OnlineGame>),
    /// A recorded game is shown, and not played.
    Review(Review),
}

pub struct Review {
    /// The whole main line.
    pub line: Vec<Move>,
    /// Whether it plays by itself.
    pub is_running: bool,
}
