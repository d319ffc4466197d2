use std::time::Instant;

use super::Table;
use super::entry::Entry;
use super::picking::Picking;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Player,
    Onlooker,
}

/// What is on the screen.
pub struct Screen {
    pub role: Role,
    pub table: Table,
    pub simulated: bool,
    /// The web page's address.
    pub page: Option<String>,
    pub input: Entry,
    pub picking: Picking,
    /// How many of the last moves have been scrolled out of sight.
    pub scrolled: usize,
    /// What the microphone caught, or why a verb failed.
    pub aside: String,
    pub started: Instant,
}
