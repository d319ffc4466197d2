//! The state machine. Every way of playing ends up as an input here, so each rule is written once.
//!
//! The state belongs to owners that know nothing of each other: the activities, the people, the table and the dialogue.
//! Each file here has the rules of one topic that concern more than one of them.

mod activities;
mod advice;
mod agenda;
mod answers;
mod calls;
mod commands;
mod consent;
mod filing;
mod games;
mod gloves;
mod hands;
mod hearing;
mod library;
mod lights;
mod lines;
mod lobby;
mod menus;
mod news;
mod owners;
mod players;
mod queries;
mod record;
mod remedies;
mod rest;
mod router;
mod scanning;
mod search;
mod slots;
mod starts;
mod surveys;
mod teaching;
mod timers;
mod view;

pub use record::{FirstRecord, Record};
pub use router::Session;
pub use view::{Analysed, State, View};

pub use crate::people::{Occupant, Roster};
