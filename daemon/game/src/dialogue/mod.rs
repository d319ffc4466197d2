//! What the board is waiting for, what it has said, and where menus and cursors stand. It decides nothing about chess
//! or pieces.

mod clock_steps;
mod flash;
mod gloves;
mod menu;
mod prompts;
mod recital;
mod state;
mod unfinished;

pub use clock_steps::{ClockStep, within_limits};
pub use flash::Flash;
pub use menu::{Chooser, Menu, Sweep};
pub use prompts::Prompts;
pub use state::{Dialogue, HeardMove};
