//! Chess itself, on top of shakmaty: a game's course, what a request for a move means, and why one is illegal.

mod description;
mod game;
mod heading;
mod illegal;
mod mating;
mod notation;
mod request;
mod resolution;
mod shape;
pub mod survey;

pub use description::{Across, Aim, Along, Among, Length, Step, home_files};
pub use game::{Ending, Game, Played, Reason, Summary, Turn};
pub use heading::Heading;
pub use illegal::Illegal;
pub use notation::{BadFen, fen, parse_fen, parse_uci, uci};
pub use request::{MoveRequest, Mover, PieceMove};
pub use resolution::Resolution;
pub use shape::{ends, steps, victim_square};
