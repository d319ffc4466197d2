//! Who plays, and who holds a side.

use itertools::Itertools;
use shakmaty::Color;

use crate::english::names::side;
use crate::message::{Message, PlayerMessage};
use crate::settings::{Name, Spelling};

impl Message for PlayerMessage {
    fn words(&self, _: Spelling) -> String {
        let plays = |owner: Color, name: &str| format!("{name} plays {}.", side(owner));
        match *self {
            Self::Plays(owner, name) => plays(owner, name.as_ref().map_or("A guest", Name::as_str)),
            Self::Hello(Some(name)) => format!("Hello, {}.", name.as_str()),
            Self::Hello(None) => "You play as a guest.".into(),
            Self::Swapped(names) => {
                let known = [Color::White, Color::Black].map(|owner| Some(plays(owner, names[owner]?.as_str())));
                ["White and Black swap sides.".to_owned()].into_iter().chain(known.into_iter().flatten()).join(" ")
            }
            Self::Freed(owner) => format!("{}'s seat is free.", side(owner)),
        }
    }
}
