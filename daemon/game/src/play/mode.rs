use shakmaty::Move;

use super::OnlineGame;
use crate::coach::Exercise;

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
    /// A move is to be found.
    Exercise(Box<Exercise>),
}

pub struct Review {
    /// The whole main line.
    pub line: Vec<Move>,
    /// Whether it plays by itself.
    pub is_running: bool,
    /// The name of the opening that it shows, if it is no game.
    pub opening: Option<String>,
}
