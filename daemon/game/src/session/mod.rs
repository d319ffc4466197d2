//! The state machine. Every way of playing ends up as an input here, so each rule is written once.
//!
//! The state belongs to three owners, which know nothing of each other: the play, the table and the dialogue. The
//! files here keep none. Each has the rules of one topic that concern more than one owner.

mod activities;
mod advice;
mod answers;
mod commands;
mod dictation;
mod evening;
mod exercises;
mod filing;
mod games;
mod gloves;
mod hands;
mod hearing;
mod lessons;
mod lights;
mod lines;
mod lobby;
mod menus;
mod moves;
mod offers;
mod online;
mod opponents;
mod owners;
mod queries;
mod remedies;
mod repair;
mod rest;
mod review;
mod router;
mod scanning;
mod starts;
mod studies;
mod surveys;
mod timers;
mod view;

pub use router::{Record, Session};
pub use view::{Analysed, State, View};

pub use crate::play::Occupant;
