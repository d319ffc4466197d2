//! Chess itself, on top of shakmaty: a game's course, what a request for a move means, and why one is illegal.

mod description;
pub mod features;
mod game;
mod heading;
mod illegal;
mod mating;
mod notation;
mod past;
mod request;
mod resolution;
mod shape;
pub mod starts;
pub mod survey;
mod whereabouts;

pub use description::{Across, Aim, Along, Step, Target};
pub use game::{Ending, Game, Played, Reason, Summary, Turn};
pub use heading::Heading;
pub use illegal::Illegal;
pub(crate) use mating::can_force_a_win;
pub use notation::{BadFen, fen, is_chess960, parse_chess960, parse_fen, parse_line, parse_uci, uci, x_fen};
pub use past::Past;
pub use request::{MoveRequest, Mover, PieceMove};
pub use resolution::Resolution;
pub use shape::{ends, is_unusual_castling, steps, victim_square};
pub use whereabouts::{Among, Landmark, Relation, Whereabouts};
