//! What a game consists of, what can be asked about it, and how it is stored.

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::OnlineGame;
use super::timing::Timing;
use crate::activity::{Context, Outcome};
use crate::catalogue::Unfiled;
use crate::clock::{Clock, TimeControl};
use crate::message::Refusal;
use crate::people::People;
use crate::rules::{Game, Heading};
use crate::saved::{BadRecord, Credit, GameId, SavedGame};

#[derive(Clone, Default)]
pub struct Playing {
    /// It gets one when it is first stored.
    pub(super) id: Option<GameId>,
    pub(super) game: Game,
    /// Who has made each move.
    pub(super) by: Vec<Credit>,
    pub(super) timing: Timing,
    /// The side of whoever has shared the time out between "me" and "you".
    pub(super) times_chosen_as: Option<Color>,
    /// Whether the lights have yet to start the game.
    pub(super) is_starting: bool,
    /// Whether its next result tells nothing of the player's strength: it has had one, or began where they chose.
    pub(super) is_practice: bool,
    /// Whether nothing has been played since it came from the library.
    pub(super) is_only_loaded: bool,
    /// The slot that it was last saved in or loaded from.
    pub slot: Option<u32>,
    /// How far the server agrees, while a seat is remote.
    pub(super) link: Option<OnlineGame>,
}

/// What is kept of it through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub game: SavedGame,
    pub slot: Option<u32>,
    pub online: Option<OnlineGame>,
}

impl Playing {
    /// A game that goes on from the end of that line. Any moves in it stay to the credit of those whom it names.
    pub fn new(mut game: Game) -> Self {
        let by: Vec<_> = SavedGame::of(&game, None, Default::default()).credits().map(|(_, credit)| credit).collect();
        game.heading = Heading::default();
        Self { is_practice: !by.is_empty(), game, by, ..Self::default() }
    }

    pub fn restore(GameRecord { game: saved, slot, online }: GameRecord) -> Result<Self, BadRecord> {
        let game = saved.game()?;
        let by = saved.credits().map(|(_, credit)| credit).collect();
        let (is_practice, timing) = (game.ending.is_some(), Timing::new(saved.clock));
        Ok(Self { id: saved.id, game, by, timing, is_practice, slot, link: online, ..Self::default() })
    }

    pub fn record(&self, people: &People) -> GameRecord {
        let game = SavedGame { clock: self.timing.stored(), ..self.as_saved(people) };
        GameRecord { game, slot: self.slot, online: self.link.clone() }
    }

    pub(super) fn as_saved(&self, people: &People) -> SavedGame {
        let plain = SavedGame::of(&self.game, self.timing.clock().cloned(), people.settings_of_game());
        SavedGame { id: self.id, by: self.by.clone(), heading: self.heading(people), ..plain }
    }

    /// Who a side's next move is credited to. A server's name for it counts where the board knows none.
    pub(super) fn credit(&self, side: Color, people: &People) -> Credit {
        let Heading { site, white, black, .. } = &self.game.heading;
        match (people.credit(side), side.fold_wb(white, black)) {
            (Credit::Guest, Some(account)) if site.is_some() => Credit::Player(account.clone()),
            (known, _) => known,
        }
    }

    /// It names a side that the engine or an account has.
    pub(super) fn heading(&self, people: &People) -> Heading {
        let title = |side: Color| match self.credit(side, people) {
            Credit::Engine(title) | Credit::Player(title) if people.names()[side].is_none() => Some(title),
            _ => None,
        };
        Heading { white: title(Color::White), black: title(Color::Black), ..self.game.heading.clone() }
    }

    /// Its id, which it gets now if it has none.
    pub fn identify(&mut self, cx: &mut Context<'_>) -> GameId {
        *self.id.get_or_insert_with(|| cx.new_game_id())
    }

    /// Has the library add the line as it stands.
    pub(super) fn keep(&mut self, cx: &mut Context<'_>) {
        self.identify(cx);
        self.is_only_loaded = false;
        cx.keep(Unfiled { game: self.as_saved(cx.people()), wants_slot: false });
    }

    /// Keeps the line with its opening, which takes the whole book and so is not looked up at each move.
    pub(super) fn keep_whole(&mut self, wants_slot: bool, cx: &mut Context<'_>) {
        self.identify(cx);
        let mut game = self.as_saved(cx.people());
        cx.name_opening(&self.game, &mut game.heading);
        cx.keep(Unfiled { game, wants_slot });
    }

    pub fn id(&self) -> Option<GameId> {
        self.id
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn mover(&self) -> Color {
        self.game.position().turn()
    }

    /// Whether there is play that another game would cut short.
    pub fn is_under_way(&self) -> bool {
        self.game.is_under_way()
    }

    /// Whether a clock can still be chosen.
    pub fn is_before_first_move(&self) -> bool {
        self.game.played().is_empty() && self.game.ending.is_none()
    }

    pub fn time_left(&self) -> Option<&Clock> {
        self.timing.clock()
    }

    pub fn time_control(&self) -> TimeControl {
        self.time_left().map(|clock| clock.control).unwrap_or_default()
    }

    /// The side whose clock runs.
    pub fn running(&self) -> Option<Color> {
        self.timing.running()
    }

    pub fn is_paused(&self) -> bool {
        self.timing.is_paused() && self.game.ending.is_none()
    }

    pub fn online(&self) -> Option<&OnlineGame> {
        self.link.as_ref()
    }

    /// Whether it is an online game that can wait for days.
    pub fn is_correspondence(&self) -> bool {
        self.link.is_some() && self.time_left().is_none()
    }

    /// Whether it is an online game that cannot wait.
    pub fn is_live(&self) -> bool {
        self.link.is_some() && self.time_left().is_some()
    }

    /// Refuses what would take the player away from a live game.
    pub fn require_leisure(&self) -> Outcome {
        if self.is_live() { Err(Refusal::Online) } else { Ok(()) }
    }

    pub fn require_offline(&self) -> Outcome {
        if self.link.is_some() { Err(Refusal::Online) } else { Ok(()) }
    }

    pub(super) fn require_on(&self) -> Outcome {
        if self.game.ending.is_some() { Err(Refusal::GameOver(self.game.turn())) } else { Ok(()) }
    }
}
