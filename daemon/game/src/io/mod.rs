//! What goes into a session, and what comes out.

mod board;
mod effect;
mod engine;
mod files;
mod input;
mod origin;
mod outbox;
mod terms;

pub use board::{BoardEvent, Build, Order, OrderFailure};
pub use effect::{Chime, Effect, Line};
pub use engine::{EngineAnswer, EngineQuery};
pub use files::{Filed, Filing, LibraryTask, Rest, Storage};
pub use input::{Call, Heard, Input};
pub use origin::{Label, Origin, Source};
pub(crate) use outbox::Outbox;
pub use terms::{Start, Terms};
