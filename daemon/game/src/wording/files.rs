//! Saved games and the archive.

use itertools::Itertools;

use super::terms::{summary, turn};
use super::{Importance, Message};
use crate::rules::{Summary, Turn};
use crate::settings::Spelling;

/// How many saved games are read out.
const READ_OUT: usize = 5;

/// What a player has asked of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum FileTask {
    Save,
    Load(u32),
    Review,
    Puzzles,
}

pub enum FileMessage {
    Saved(u32),
    SetAside(u32),
    Loaded(u32, Turn),
    /// A slot without a summary cannot be read.
    Slots(Vec<(u32, Option<Summary>)>),
    /// With the cause.
    CannotArchive(String),
    CannotSetAside(String),
    /// That has worked after all.
    ArchivedAtLast,
}

impl Message for FileMessage {
    fn words(&self, _: Spelling) -> String {
        let later = "I will do it once I can.";
        match self {
            Self::Saved(slot) => format!("The game is saved in slot {slot}."),
            Self::SetAside(slot) => format!("The old game is saved in slot {slot}."),
            Self::Loaded(slot, now) => format!("Game {slot} is loaded. {}", turn(*now)),
            Self::Slots(slots) => list_slots(slots),
            Self::CannotArchive(cause) => format!("I cannot archive the game: {cause}. {later}"),
            Self::CannotSetAside(cause) => format!("I cannot save the old game: {cause}. {later}"),
            Self::ArchivedAtLast => "The game that I could not archive is stored now.".into(),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Slots(_)) { Importance::Reply } else { Importance::Essential }
    }
}

fn list_slots(slots: &[(u32, Option<Summary>)]) -> String {
    let describe =
        |(slot, game): &(u32, Option<Summary>)| format!("Slot {slot}: {}.", game.map_or("unreadable".into(), summary));
    let latest = slots.iter().tail(READ_OUT).map(describe).join(" ");
    match slots.len() {
        0 => "All slots are free.".into(),
        1..=READ_OUT => latest,
        many => format!("{many} slots are in use. {latest}"),
    }
}
