//! What a game consists of, and what can be asked about it.

use serde::{Deserialize, Serialize};
use shakmaty::{Board, ByColor, Chess, Color, Move, Position};

use super::coach::Coach;
use super::engine::Engine;
use super::seats::{Holds, Seats};
use super::shelf::{Shelf, ShelfRecord};
use super::timing::Timing;
use super::{Lobby, Mode, Occupant, OnlineGame, Speaker};
use crate::clock::{Clock, TimeControl};
use crate::coach::{Exercise, Stage};
use crate::prompt::Prompt;
use crate::rules::Game;
use crate::saved::{BadRecord, SavedGame};
use crate::settings::{Choices, Player, Settings};
use crate::wording::Refusal;

#[derive(Default)]
pub struct Play {
    pub(super) game: Game,
    pub(super) mode: Mode,
    pub(super) timing: Timing,
    /// Whether the lights have yet to start the game.
    pub(super) is_starting: bool,
    pub(super) settings: Settings,
    pub(super) holds: Holds,
    pub(super) engine: Engine,
    pub(super) coach: Coach,
    /// Whether the game has had a result, even one that was taken back.
    pub(super) has_ended: bool,
    pub(super) lobby: Lobby,
    pub(super) shelf: Shelf,
    pub(super) today: Option<String>,
}

/// What is kept of it through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayRecord {
    #[serde(flatten)]
    game: SavedGame,
    #[serde(flatten)]
    shelf: ShelfRecord,
    #[serde(default)]
    online: Option<OnlineGame>,
    #[serde(default)]
    sides_held: [bool; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exercise: Option<Exercise>,
}

impl Play {
    pub fn restore(PlayRecord { game, shelf, online, sides_held, exercise }: PlayRecord) -> Result<Self, BadRecord> {
        let played = game.game()?;
        let mode = match (online, exercise) {
            (Some(online), _) => Mode::Online(Box::new(online)),
            (None, Some(exercise)) if exercise.fits(&played) => Mode::Exercise(Box::new(exercise)),
            (None, _) => Mode::Local,
        };
        Ok(Self {
            has_ended: played.ending.is_some(),
            game: played,
            mode,
            timing: Timing::new(game.clock),
            settings: Settings { spoken: game.settings, ..Settings::default() },
            holds: Holds::restore(sides_held),
            shelf: Shelf::restore(shelf)?,
            ..Self::default()
        })
    }

    pub fn record(&self) -> PlayRecord {
        PlayRecord {
            game: SavedGame::of(&self.game, self.timing.stored(), self.settings.spoken.clone()),
            shelf: self.shelf.record(),
            online: self.online().cloned(),
            sides_held: self.holds.record(),
            exercise: self.exercise().cloned(),
        }
    }

    /// The game as it would be saved now.
    pub fn saved(&self) -> SavedGame {
        let ByColor { white: white_name, black: black_name } = self.settings.names();
        SavedGame::of(
            &self.game_with_opening(),
            self.clock().cloned(),
            Choices { white_name, black_name, ..self.settings.spoken.clone() },
        )
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    pub fn board(&self) -> &Board {
        self.position().board()
    }

    pub fn mover(&self) -> Color {
        self.position().turn()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.game.played().last().map(|played| played.chosen)
    }

    /// Whether a clock can still be chosen.
    pub fn is_before_first_move(&self) -> bool {
        self.game.played().is_empty() && self.game.ending.is_none() && self.exercise().is_none()
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn online(&self) -> Option<&OnlineGame> {
        if let Mode::Online(game) = &self.mode { Some(game) } else { None }
    }

    pub fn is_review(&self) -> bool {
        matches!(self.mode, Mode::Review(_))
    }

    /// Whether it is played for a result, and not shown or solved.
    pub fn is_game(&self) -> bool {
        matches!(self.mode, Mode::Local | Mode::Online(_))
    }

    /// Whether moves can be made.
    pub fn is_on(&self) -> bool {
        self.require_game().is_ok()
    }

    /// Whether there is play that another game would cut short.
    pub fn is_under_way(&self) -> bool {
        self.game.is_under_way() && self.is_game()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    pub fn shelf_mut(&mut self) -> &mut Shelf {
        &mut self.shelf
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.timing.clock()
    }

    pub fn time_control(&self) -> TimeControl {
        self.clock().map(|clock| clock.control).unwrap_or_default()
    }

    /// The side whose clock runs.
    pub fn running(&self) -> Option<Color> {
        self.timing.running()
    }

    pub fn is_paused(&self) -> bool {
        self.timing.is_paused() && self.is_on()
    }

    pub fn seats(&self) -> Seats {
        let occupant = |side| match &self.mode {
            Mode::Local if self.settings.players()[side] == Player::Engine => Occupant::Engine,
            Mode::Online(game) if game.side() != side => Occupant::Online,
            Mode::Exercise(exercise) if exercise.puzzle.solver() != side => Occupant::Engine,
            _ => Occupant::Human,
        };
        Seats { occupants: ByColor::new_with(occupant), held: self.holds.sides(), is_puzzle: self.exercise().is_some() }
    }

    /// The side that a speaker is taken to speak for. Where that could be either, it is the one that has the move.
    pub fn side_of(&self, speaker: Speaker) -> Color {
        self.seats().side_of(speaker).unwrap_or(self.mover())
    }

    pub fn require_game(&self) -> Result<(), Refusal> {
        match &self.mode {
            _ if self.is_dictating() => Err(Refusal::awaiting(Prompt::Dictating)),
            Mode::Exercise(exercise) if exercise.stage == Stage::Showing => Err(Refusal::ShowingSolution),
            Mode::Exercise(exercise) if exercise.stage == Stage::Solved => Err(Refusal::Solved),
            _ if self.game.ending.is_some() => Err(Refusal::GameOver(self.game.turn())),
            Mode::Review(_) => Err(Refusal::Reviewing),
            _ => Ok(()),
        }
    }

    pub fn require_turn(&self, speaker: Speaker) -> Result<(), Refusal> {
        self.require_game()?;
        if self.seats().may_speak_for(speaker, self.mover()) { Ok(()) } else { Err(Refusal::OutOfTurn(self.mover())) }
    }

    pub fn require_offline(&self) -> Result<(), Refusal> {
        if self.online().is_some() { Err(Refusal::Online) } else { Ok(()) }
    }

    /// Lichess forbids any help, and a game that is being looked for may start at any moment.
    pub fn require_coach(&self) -> Result<(), Refusal> {
        if self.online().is_some() {
            return Err(Refusal::NoCoachOnline);
        }
        if self.is_searching() { Err(Refusal::awaiting(Prompt::Searching)) } else { Ok(()) }
    }
}
