//! Saving, loading and the archive. The files themselves are someone else's business.

use itertools::Itertools;
use shakmaty::{Color, Square};

use super::questions::Question;
use super::{Answer, Effect, Importance, Refusal, Session};
use crate::clock::TimeControl;
use crate::pgn;
use crate::rules::{Game, MoveRequest, PieceMove};
use crate::saved::SavedGame;
use crate::settings::Choices;
use crate::words::Command;

/// Slots are numbered from 1 to this.
pub const MOST_SLOTS: u32 = 999_999;
/// How many saved games are read out.
const READ_OUT: usize = 5;

/// Why the slots are looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Purpose {
    Save,
    Load,
}

/// Work on the files.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Filing {
    /// Put the present `game` in a `slot`, or in the first free one. One that is in use needs `replace`.
    Save { slot: Option<u32>, replace: bool, game: Box<SavedGame> },
    /// The same for a game that is leaving the board.
    SetAside { slot: Option<u32>, game: Box<SavedGame> },
    /// List the slots.
    List(Purpose),
    /// Read one.
    Load(u32),
    /// Keep a `game` in the archive, under this `number` or the next.
    Archive { number: Option<u32>, game: Box<Game>, control: TimeControl },
}

/// What has come of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Filed {
    /// The game is in this slot.
    Saved(u32),
    /// The game that left is in this one.
    SetAside(u32),
    /// This slot holds another game.
    Taken(u32),
    /// The slots that are in use, each with a few words on its game.
    Listed(Purpose, Vec<(u32, String)>),
    /// This slot holds this.
    Loaded(u32, Box<SavedGame>),
    /// The game has this number in the archive.
    Archived(u32),
    /// It could not be done: a sentence on why.
    Failed(String),
}

/// Slot 1 is a1, slot 2 is b1, and so on.
pub fn square_of_slot(slot: u32) -> Option<Square> {
    Square::try_from(slot.checked_sub(1)?).ok()
}

fn checked(slot: u32) -> Result<u32, Refusal> {
    let is_valid = (1..=MOST_SLOTS).contains(&slot);
    is_valid.then_some(slot).ok_or_else(|| Refusal::not_now(format!("Slots are numbered from 1 to {MOST_SLOTS}.")))
}

impl Session {
    /// The game as it would be saved now.
    fn saved(&self) -> Box<SavedGame> {
        Box::new(SavedGame::of(&self.game, self.timing.clock.clone(), self.settings.spoken.clone()))
    }

    pub(super) fn save(&mut self, slot: Option<u32>, replace: bool) -> Answer {
        let slot = slot.map(checked).transpose()?.or(self.slot);
        self.effects.push(Effect::File(Filing::Save {
            slot,
            replace: replace || slot == self.slot,
            game: self.saved(),
        }));
        Ok(())
    }

    /// Takes the game off the board, and keeps it in a slot.
    pub(super) fn set_aside(&mut self) {
        self.effects.push(Effect::File(Filing::SetAside { slot: self.slot, game: self.saved() }));
        self.game = Game::default();
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        self.effects.push(Effect::File(Filing::List(purpose)));
    }

    pub(super) fn request_load(&mut self, slot: u32, speaker: Color) -> Answer {
        self.require_offline()?;
        if !self.game.is_under_way() || self.review.is_some() {
            return self.load(slot);
        }
        self.ask(Question::Load { asked: self.consenting(speaker), slot: checked(slot)? });
        Ok(())
    }

    pub(super) fn load(&mut self, slot: u32) -> Answer {
        self.effects.push(Effect::File(Filing::Load(checked(slot)?)));
        Ok(())
    }

    /// The game on the board as PGN. `date` is written YYYY.MM.DD.
    pub fn pgn(&self, date: &str) -> String {
        pgn::write(&self.game, self.time_control(), date)
    }

    pub(super) fn archive(&mut self) {
        if self.review.is_none() && !self.game.played().is_empty() {
            let control = self.time_control();
            let (number, game) = (self.archived_as, Box::new(self.game.clone()));
            self.effects.push(Effect::File(Filing::Archive { number, game, control }));
        }
    }

    /// While a slot is asked for, a bare square names one.
    pub(super) fn slot_named_by(&self, command: Command) -> Option<u32> {
        let Command::Move(MoveRequest::Piece(request)) = command else { return None };
        let is_bare = request == PieceMove { to: request.to, ..PieceMove::default() };
        self.slot_on(request.to.filter(|_| is_bare)?)
    }

    /// The slot that a square stands for, if it is lit.
    pub(super) fn slot_on(&self, square: Square) -> Option<u32> {
        let Some(Question::Slot(purpose, used)) = self.question() else { return None };
        Some(square.to_u32() + 1).filter(|slot| *purpose == Purpose::Save || used.contains(slot))
    }

    pub(super) fn follow_filing(&mut self, outcome: Filed) -> Answer {
        match outcome {
            Filed::Saved(slot) => {
                self.slot = Some(slot);
                self.say(Importance::Essential, format!("The game is saved in slot {slot}."));
            }
            Filed::SetAside(slot) => self.say(Importance::Essential, format!("The old game is saved in slot {slot}.")),
            Filed::Taken(slot) => self.ask(Question::Replace(slot)),
            Filed::Listed(Purpose::Load, slots) if slots.is_empty() => {
                return Err(Refusal::not_now("No game has been saved."));
            }
            Filed::Listed(purpose, slots) => {
                let latest =
                    slots.iter().tail(READ_OUT).map(|(slot, about)| format!("Slot {slot}: {about}.")).join(" ");
                let more =
                    if slots.len() > READ_OUT { format!("{} slots are in use. ", slots.len()) } else { String::new() };
                self.reply(if slots.is_empty() { "All slots are free.".into() } else { more + &latest });
                self.ask(Question::Slot(purpose, slots.into_iter().map(|(slot, _)| slot).collect()));
            }
            Filed::Loaded(slot, saved) => self.restore_saved(slot, *saved)?,
            Filed::Archived(number) => self.archived_as = Some(number).filter(|_| self.game.ending.is_some()),
            Filed::Failed(sentence) => return Err(Refusal::not_now(sentence)),
        }
        Ok(())
    }

    fn restore_saved(&mut self, slot: u32, saved: SavedGame) -> Answer {
        let game = saved.game().map_err(|cause| Refusal::not_now(format!("Slot {slot} is damaged: {cause}.")))?;
        self.replace_game(game)?;
        self.timing.set(saved.clock);
        // The whistle belongs to whoever sits here now.
        let choices = Choices { whistle_hz: self.settings.spoken.whistle_hz, ..saved.settings };
        (self.settings.spoken, self.slot, self.starting) = (choices, Some(slot), self.game.ending.is_none());
        self.say(Importance::Essential, format!("Game {slot} is loaded. {}", self.whose_move()));
        Ok(())
    }
}
