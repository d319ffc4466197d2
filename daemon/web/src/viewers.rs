//! Who is looking, and which sides they have taken. A side stays taken for as long as its page is open.

use serde::{Deserialize, Serialize};

pub const MOST_VIEWERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

/// One open page.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Viewer {
    /// A secret of the page's own making, by which its calls are known.
    #[serde(default)]
    pub client: String,
    pub side: Option<Side>,
}

#[derive(Default)]
pub struct Viewers(Vec<Viewer>);

impl Viewers {
    /// Lets a page in, unless too many are. It gets the side that it asks for if that is free.
    pub fn admit(&mut self, Viewer { client, side }: Viewer) -> Option<Viewer> {
        let side = side.filter(|side| !self.is_taken_from(&client, *side));
        (self.0.len() < MOST_VIEWERS).then(|| self.0.push_mut(Viewer { client, side }).clone())
    }

    pub fn dismiss(&mut self, viewer: &Viewer) {
        self.0.extract_if(.., |other| other == viewer).next();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn taken(&self) -> Vec<Side> {
        [Side::White, Side::Black]
            .into_iter()
            .filter(|side| self.0.iter().any(|viewer| viewer.side == Some(*side)))
            .collect()
    }

    /// The sides that a client may speak for: its own, or else those that nobody has taken.
    pub fn sides_of(&self, client: &str) -> Vec<Side> {
        let own = self.0.iter().rfind(|viewer| viewer.client == client).and_then(|viewer| viewer.side);
        let free = [Side::White, Side::Black].into_iter().filter(|side| !self.is_taken_from(client, *side));
        own.map_or_else(|| free.collect(), |side| vec![side])
    }

    fn is_taken_from(&self, client: &str, side: Side) -> bool {
        self.0.iter().any(|viewer| viewer.side == Some(side) && viewer.client != client)
    }
}
