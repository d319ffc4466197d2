/// The result of a call.
pub type Result<T> = std::result::Result<T, Error>;

/// The errors of all the interfaces, named `org.cyberchess.Error.*`. Each carries a sentence for people.
#[derive(Debug, zbus::DBusError)]
#[zbus(prefix = "org.cyberchess.Error", impl_display = false)]
pub enum Error {
    /// The bus failed, or the service is not there.
    #[zbus(error)]
    ZBus(zbus::Error),
    /// An argument is malformed or out of range.
    InvalidArgument(String),
    /// The carriage's place is not known: call `Home`.
    NotHomed(String),
    /// There is no piece to carry.
    NoPiece(String),
    /// The cell to carry to is occupied.
    CellTaken(String),
    /// A carry was cut short: call `Recover`.
    Stranded(String),
    /// Too much is queued, or another client has the board.
    Busy(String),
    /// A part or a service that the call needs is not working.
    Unavailable(String),
    /// The words are neither a move nor a command.
    NotUnderstood(String),
    /// The rules forbid the move.
    IllegalMove(String),
    /// More than one legal move fits.
    AmbiguousMove(String),
    /// The position has changed since the caller saw it.
    Stale(String),
    /// The game has ended.
    GameOver(String),
    /// The request is sound, but cannot be met in the present state.
    NotNow(String),
    /// It is for another player to do. Only Seats1 gives this.
    NotYours(String),
}

impl Error {
    /// For `map_err` on an argument that does not parse.
    pub fn invalid(cause: impl ToString) -> Self {
        Self::InvalidArgument(cause.to_string())
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ZBus(error) => error.fmt(f),
            named => f.write_str(zbus::DBusError::description(named).unwrap_or_default()),
        }
    }
}
