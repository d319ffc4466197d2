//! Stored games, and the computer that keeps them.

use jiff::civil::Date;

use crate::catalogue::{Entry, Findings, Mark, Score, Search};
use crate::command::Intent;
use crate::rules::{Summary, Turn};

/// What a player has asked of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum FileTask {
    Save,
    Load(Mark),
    Review,
    Search,
    Delete(Mark),
    Puzzles,
}

impl FileTask {
    /// The task for which a line is read.
    pub fn of(intent: Intent, mark: Mark) -> Self {
        match intent {
            Intent::Review => Self::Review,
            Intent::Delete => Self::Delete(mark),
            _ => Self::Load(mark),
        }
    }
}

pub enum FileMessage {
    Saved(u32),
    SetAside(u32),
    Slots(Vec<(u32, Summary, Entry)>),
    /// With the cause.
    CannotArchive(String),
    CannotSetAside(String),
    /// That has worked after all.
    ArchivedAtLast,
}

pub enum LibraryMessage<'a> {
    /// With today's date, if that is known.
    Entry(&'a Entry, Option<Date>),
    Count(&'a Search, &'a Findings),
    Score(&'a Search, Score),
    /// How to go on with the latest game of a list.
    WhatNext(&'a Entry),
    Replaying,
    Showing(Turn),
    Loaded(Mark, Turn),
    Deleted(Mark),
}

/// Something about the computer that the players should know. A cause is in the system's own words.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Notice {
    /// The stored game could not be read, and is kept under this name.
    DamagedRecord(String),
    /// The same for what the coach remembers.
    DamagedProgress(String),
    CannotStore(String),
    /// So many games that have ended or left the board are not in their files yet.
    Unfiled(usize),
    MicrophoneLost,
    MicrophoneBack,
    NoMicrophone(String),
    NoSpeaker(String),
    NoSound,
    /// The recogniser's own sentence on a model that it lacks.
    PoorHearing(String),
    NoisyRoom,
    MicrophoneClips,
    EngineLoading,
    CannotPowerOff {
        program: String,
        cause: String,
    },
}
