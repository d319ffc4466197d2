//! Which sides the clients' players hold.

use std::collections::HashMap;

use shakmaty::{ByColor, Color};

/// By each client's name on the bus.
#[derive(Default)]
pub struct Holds(HashMap<String, Vec<Color>>);

impl Holds {
    /// Returns whether the client is a new one.
    pub fn set(&mut self, client: String, sides: Vec<Color>) -> bool {
        self.0.insert(client, sides).is_none()
    }

    pub fn forget(&mut self, client: &str) {
        self.0.remove(client);
    }

    pub fn sides(&self) -> ByColor<bool> {
        ByColor::new_with(|side| self.0.values().any(|sides| sides.contains(&side)))
    }
}
