//! What the board can be waiting for. Clients, menus, lights and the recogniser all go by one [`Prompt`].

mod choice;
mod kinds;
mod question;
mod trouble;

pub use choice::Choice;
pub(crate) use choice::Entry;
pub(crate) use kinds::Waiting;
pub use kinds::{GantryFault, Halt, Prompt};
pub use question::{ClockQuestion, Proposal, Purpose, Question, ServerQuestion, Slots};
pub use trouble::Trouble;
