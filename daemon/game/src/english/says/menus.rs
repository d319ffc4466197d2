//! Buttons, menus and the glove's cursor.

use super::terms::{capitalised, counted};
use crate::command::Command;
use crate::english::guide::phrase_for;
use crate::english::names::{piece, role};
use crate::message::{Importance, MenuMessage, Message};
use crate::prompt::{Choice, Entry};
use crate::settings::Spelling;

/// What a button shows. Saying it does the same as picking it.
pub fn label(choice: Choice) -> String {
    match choice {
        Choice::Cancel => "cancel".into(),
        Choice::Done => "done".into(),
        Choice::Game(number) => format!("number {number}"),
        Choice::Plain(Command::Piece(part)) => role(part).into(),
        Choice::Plain(Command::Number(slot, None)) => format!("slot {slot}"),
        Choice::Plain(Command::Number(count, Some(60))) => counted(count.into(), "minute"),
        Choice::Plain(Command::Number(count, Some(unit))) => counted(u64::from(count) * u64::from(unit), "second"),
        Choice::Plain(command) => phrase_for(command).unwrap_or(command.into()).into(),
    }
}

impl Message for MenuMessage {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::Offer(entry) => format!("{}?", capitalised(&name_of(entry, spelling))),
            Self::Cursor(at, Some(found)) => format!("{}, {}.", spelling.square(at), piece(found)),
            Self::Cursor(at, None) => format!("{}.", spelling.square(at)),
            Self::PutBack => "Put back.".into(),
            Self::NewRestPosition => "The glove has its new rest position.".into(),
            Self::ScanEnded => "I will wait for your signal.".into(),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Offer(_) | Self::Cursor(..)) { Importance::Urgent } else { Importance::Reply }
    }
}

fn name_of(entry: Entry, spelling: Spelling) -> String {
    match entry {
        Entry::Piece(part, at) => format!("{} {}", role(part), spelling.square(at)),
        Entry::Target { to, takes: true, .. } => format!("takes {}", spelling.square(to)),
        Entry::Target { to, takes: false, .. } => format!("to {}", spelling.square(to)),
        Entry::Choice(choice) => label(choice),
        Entry::Commands => "commands".into(),
        Entry::MoreCommands => "more".into(),
        Entry::Leave => "nothing".into(),
    }
}
