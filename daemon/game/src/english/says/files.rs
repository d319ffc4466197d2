//! Saved games and the archive.

use itertools::Itertools;

use super::library::heading;
use super::terms::summary;
use crate::catalogue::Entry;
use crate::message::{FileMessage, Importance, Message};
use crate::rules::Summary;
use crate::settings::Spelling;

/// How many saved games are read out.
const READ_OUT: usize = 5;

impl Message for FileMessage {
    fn words(&self, _: Spelling) -> String {
        let later = "I will do it once I can.";
        match self {
            Self::Saved(slot) => format!("The game is saved in slot {slot}."),
            Self::SetAside(slot) => format!("The old game is saved in slot {slot}."),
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

fn list_slots(slots: &[(u32, Summary, Entry)]) -> String {
    let describe = |(slot, game, entry): &(u32, Summary, Entry)| {
        let named = Some(entry).filter(|entry| entry.titles.iter().any(Option::is_some));
        format!(
            "Slot {slot}: {}.",
            named.map(|entry| heading(entry, None)).into_iter().chain([summary(*game)]).join(", ")
        )
    };
    let latest = slots.iter().tail(READ_OUT).map(describe).join(" ");
    match slots.len() {
        0 => "All slots are free.".into(),
        1..=READ_OUT => latest,
        many => format!("{many} slots are in use. {latest}"),
    }
}
