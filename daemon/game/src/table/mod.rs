//! The pieces, the hands on them and the gantry. It is told what to show, and knows the game only from a [`Brief`].

mod absent;
mod brief;
mod diagnosis;
mod gantry;
mod hand_moves;
mod reeds;
mod remedies;
mod state;
mod watch;
mod work;

pub use brief::{Brief, Finding};
pub use state::{Table, TableRecord};
