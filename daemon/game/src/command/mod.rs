//! What a player can ask for, in no language. Words, buttons, menus and programs all end in a [`Command`].

mod coaching;
mod codes;
mod kinds;
mod lookup;
mod whose;

pub use coaching::{Activity, Advice, Dictated, Recorded};
pub use kinds::{Beyond, ClockKind, Command, Preference, Query, Rival, Seating, SideAct, Subject, Term};
pub use lookup::{Day, Intent, Wanted};
pub use whose::{Who, Whose};
