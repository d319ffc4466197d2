//! The players that the board knows, each with what is their own.

use serde::{Deserialize, Serialize};

use crate::coach::Progress;
use crate::settings::{Choices, Name};

/// More than a club has. Each is stored with all the others, so there must be an end.
const MOST_PLAYERS: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Member {
    name: Name,
    #[serde(default)]
    progress: Progress,
    /// The engine's level, the spelling of squares and the pace of the voice.
    #[serde(default)]
    settings: Choices,
}

/// All who have given a name, and what the coach remembers of those who have not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roster {
    guest: Progress,
    /// The last to have sat down is first.
    players: Vec<Member>,
}

impl Roster {
    fn place_of(&self, name: &str) -> Option<usize> {
        let wanted = name.to_lowercase();
        self.players.iter().position(|member| member.name.as_str().to_lowercase() == wanted)
    }

    fn member(&self, name: Option<Name>) -> Option<&Member> {
        self.players.get(self.place_of(name?.as_str())?)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Name> {
        self.players.iter().map(|member| member.name)
    }

    /// The player who is called so, in any letter case.
    pub(crate) fn find(&self, name: &str) -> Option<Name> {
        self.place_of(name).map(|place| self.players[place].name)
    }

    /// Returns the name as the board knows it, unless there is no room for another player. The first takes over
    /// what has been done here without a name.
    pub(crate) fn enrol(&mut self, name: Name) -> Option<Name> {
        let member = match self.place_of(name.as_str()) {
            Some(place) => self.players.remove(place),
            None if self.players.len() >= MOST_PLAYERS => return None,
            None => {
                let progress =
                    if self.players.is_empty() { std::mem::take(&mut self.guest) } else { Progress::default() };
                Member { name, progress, settings: Choices::default() }
            }
        };
        Some(self.players.insert_mut(0, member).name)
    }

    /// Someone whom the board does not know counts as a guest.
    pub(crate) fn progress(&self, name: Option<Name>) -> &Progress {
        self.member(name).map_or(&self.guest, |member| &member.progress)
    }

    pub(crate) fn progress_mut(&mut self, name: Option<Name>) -> &mut Progress {
        match name.and_then(|name| self.place_of(name.as_str())) {
            Some(place) => &mut self.players[place].progress,
            None => &mut self.guest,
        }
    }

    pub(crate) fn settings(&self, name: Option<Name>) -> Option<&Choices> {
        self.member(name).map(|member| &member.settings)
    }

    pub(crate) fn settings_mut(&mut self, name: Option<Name>) -> Option<&mut Choices> {
        self.place_of(name?.as_str()).map(|place| &mut self.players[place].settings)
    }
}
