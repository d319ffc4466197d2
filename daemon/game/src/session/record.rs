//! What a session keeps through a restart.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::owners::Core;
use crate::activity::{Aside, Exercise, GameRecord, OnlineGame, Playing, Solving, Stack};
use crate::catalogue::Unfiled;
use crate::io::Source;
use crate::people::{People, PeopleRecord};
use crate::rules::Game;
use crate::saved::{BadRecord, SavedGame};
use crate::shelf::Shelf;
use crate::table::{Table, TableRecord};

/// The game, what lies on top of it, who sits where, and where the pieces are believed to stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    game: GameRecord,
    asides: Vec<Aside>,
    people: PeopleRecord,
    /// The lines that the library has yet to take.
    unfiled: Vec<Unfiled>,
    table: TableRecord,
}

impl Record {
    pub(super) fn of(Core { stack, people, shelf, table, .. }: &Core) -> Self {
        Self {
            game: stack.game.record(people),
            asides: stack.asides.clone(),
            people: people.record(),
            unfiled: shelf.unfiled(),
            table: table.record(),
        }
    }

    pub(super) fn restore(self) -> Result<Core, BadRecord> {
        self.people.settings.check().map_err(BadRecord)?;
        self.unfiled.iter().try_for_each(|unfiled| unfiled.game.game().map(drop))?;
        let stack = Stack { game: Playing::restore(self.game)?, asides: self.asides };
        let table = Table::restore(self.table, shakmaty::Position::board(stack.top().line().position()));
        Ok(Core::new(stack, People::restore(self.people), table, Shelf::with(self.unfiled)))
    }
}

/// A record of format 1, which had one activity and kept the players among the settings.
#[derive(Deserialize)]
pub struct FirstRecord {
    #[serde(flatten)]
    game: SavedGame,
    #[serde(flatten)]
    table: TableRecord,
    slot: Option<u32>,
    online: Option<OnlineGame>,
    exercise: Option<Exercise>,
    #[serde(default)]
    sides_held: [bool; 2],
}

impl TryFrom<FirstRecord> for Record {
    type Error = BadRecord;

    fn try_from(
        FirstRecord { game, table, slot, online, exercise, sides_held }: FirstRecord,
    ) -> Result<Self, BadRecord> {
        let holders = [Color::White, Color::Black]
            .map(|side| sides_held[usize::from(side.is_black())].then(|| Source::worn(side)));
        let people =
            PeopleRecord::of_first_format(game.settings.clone(), holders, online.as_ref().map(OnlineGame::side));
        let (game, asides) = match exercise {
            Some(exercise) => {
                let puzzle = Aside::Puzzle(Solving::resume(exercise, game.game()?, None).into());
                (SavedGame::of(&Game::default(), None, game.settings), vec![puzzle])
            }
            None => (game, Vec::new()),
        };
        Ok(Self { game: GameRecord { game, slot, online }, asides, people, unfiled: Vec::new(), table })
    }
}
