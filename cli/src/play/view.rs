use std::time::Instant;

use shakmaty::Color;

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
    /// The side that the table is seen from.
    pub viewpoint: Color,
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

impl Screen {
    pub fn new(role: Role, simulated: bool, page: Option<String>) -> Self {
        Self {
            role,
            table: Table::default(),
            viewpoint: Color::White,
            simulated,
            page,
            input: Entry::default(),
            picking: Picking::default(),
            scrolled: 0,
            aside: String::new(),
            started: Instant::now(),
        }
    }
}
