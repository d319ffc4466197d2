use cyberchess_table::{Cell, CellSet};

use super::{EngineQuery, Filing, Order, Source};
use crate::message::{Importance, RefusalKind};
use crate::prompt::Prompt;
use crate::remote::ServerRequest;
use crate::rules::{Ending, Played};

/// Something that the session wants done.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Effect {
    /// Speak.
    Say(Line),
    /// Play a few notes.
    Chime(Chime),

    /// Tell clients of a move.
    Moved(Box<Played>),
    /// Tell them that the input was turned down: the `kind` of reason for programs, and the `reason` for people.
    Refused { kind: RefusalKind, reason: String },
    /// Tell them what the board waits for.
    Asked(Prompt),
    /// Tell them that the game has ended.
    Over(Ending),
    /// Show them the `text` that has come `from` a user. It is never spoken, as the microphone might obey it.
    Chat { from: String, text: String },
    /// Have the screen of whoever has asked show the board from the other side.
    Flip(Source),

    /// Have the gantry work. The board must say how each order has ended.
    Order(Order),
    /// Halt the gantry.
    Stop,
    /// Have the carriage wait at this cell.
    Park(Cell),
    /// Have the board stop reading the reeds of some `cells`, and take it that those in `occupied` hold a piece.
    Ignore { cells: CellSet, occupied: CellSet },

    /// Use the state folder.
    File(Filing),
    /// Ask the engine, in the place of whatever it was asked before. It must answer or fail.
    AskEngine(Box<EngineQuery>),
    /// Tell the server.
    Request(ServerRequest),
    /// Power the computer off, once the voice is silent.
    PowerOff,
}

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The words.
    pub text: String,
    /// How much they matter.
    pub importance: Importance,
}

/// The board's tunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Chime {
    Welcome,
    Start,
    Farewell,
}
