//! From switching on to the first move.

use shakmaty::{Chess, Color, Position};

use super::questions::Question;
use super::{Answer, Chime, Effect, Refusal, Session};
use crate::clock::{Clock, TimeControl};
use crate::logistics::Layout;
use crate::rules::Game;
use crate::wording;
use crate::words::{ClockKind, Command};

impl Session {
    pub(super) fn welcome(&mut self) {
        self.effects.push(Effect::Chime(Chime::Welcome));
        self.flash_welcome();
        self.reply("Welcome to CyberChess.");
        if let Some(ending) = self.game.ending {
            self.reply(format!("The last game is over. {}", wording::ending(ending)));
            return self.ask(Question::NewGame { asked: None });
        }
        self.aim_if_astray();
        if self.online.game.is_some() {
            return self.rejoin();
        }
        if self.game.is_under_way() { self.ask(Question::Resume) } else { self.settle_clock() }
    }

    /// Has the gantry set the position up, unless the table shows it.
    pub(super) fn aim_if_astray(&mut self) {
        let (layout, board) = (&self.porter.layout, self.game.position().board());
        if !layout.shows(board) || !layout.lacking_for(board).is_empty() {
            self.aim_for_position();
        }
    }

    pub(super) fn request_new_game(&mut self, speaker: Color) -> Answer {
        self.require_offline()?;
        if self.question() == Some(&Question::Resume) {
            return self.answer(Command::No);
        }
        let discards_play = self.game.is_under_way() && self.review.is_none();
        self.ask(Question::NewGame { asked: discards_play.then_some(self.consenting(speaker)) });
        Ok(())
    }

    /// Starts a game from the standard position, and asks about its clock.
    pub(super) fn new_game(&mut self) -> Answer {
        self.replace_game(Game::default())?;
        self.settle_clock();
        Ok(())
    }

    /// Starts a game from `start`, with no question and no clock.
    pub(super) fn begin_at_once(&mut self, start: Chess) -> Answer {
        self.replace_game(Game::starting_at(start))?;
        self.start_play(TimeControl::None);
        Ok(())
    }

    /// Starts a game from `start`, taking it that the pieces already stand so.
    pub(super) fn assume(&mut self, start: Chess) -> Answer {
        self.require_offline()?;
        if self.porter.under_way().is_some() {
            return Err(Refusal::not_now("A piece is being carried. Wait until it has arrived."));
        }
        self.porter.layout = Layout::showing(start.board()).map_err(Refusal::shortage)?;
        self.trust_layout();
        self.replace_game(Game::starting_at(start))?;
        self.start_play(self.settings.get(|choices| choices.clock).unwrap_or_default());
        Ok(())
    }

    /// Puts another game on the board. Play that this cuts short goes into the archive.
    pub(super) fn replace_game(&mut self, game: Game) -> Answer {
        self.require_offline()?;
        Layout::showing(game.position().board()).map_err(Refusal::shortage)?;
        self.wake();
        if self.game.is_under_way() {
            self.archive();
        }
        self.game = game;
        self.timing.set(None);
        (self.review, self.open, self.flash, self.slot, self.archived_as) = (None, None, None, None, None);
        self.watch.forgone.clear();
        self.aim_for_position();
        self.gantry.resume();
        self.examine_soon();
        Ok(())
    }

    fn settle_clock(&mut self) {
        match self.settings.get(|choices| choices.clock) {
            Some(control) => self.start_play(control),
            None => self.ask(Question::Clock),
        }
    }

    pub(super) fn choose_clock(&mut self, control: TimeControl) -> Answer {
        self.require_offline()?;
        if !self.game.played().is_empty() || self.game.ending.is_some() {
            return Err(Refusal::not_now(
                "The clock can be chosen only before the first move. Say \"new game\" first.",
            ));
        }
        match (self.question(), control) {
            // Here "none" is the answer about the extra time.
            (Some(Question::Bonus(_)), TimeControl::None) => self.answer(Command::No)?,
            _ => self.start_play(control),
        }
        Ok(())
    }

    /// Takes the answer to one of the questions about the clock.
    pub(super) fn prepare_clock(&mut self, question: &Question, answer: Command) -> Answer {
        use ClockKind::{Delay, Increment, PerMove, PerPlayer, WholeGame};
        let seconds = |count: u32, unit: Option<u32>, usual: u32| count.saturating_mul(unit.unwrap_or(usual));
        let control = match (question, answer) {
            (Question::Clock, Command::Yes) => Err(Question::Time(PerPlayer)),
            (Question::Clock, Command::ClockKind(kind)) => Err(Question::Time(kind)),
            (Question::Clock | Question::Time(_), Command::No) => Ok(TimeControl::None),
            (Question::Time(PerMove), Command::Number(count, unit)) => {
                Ok(TimeControl::PerMove(seconds(count, unit, 1)))
            }
            (Question::Time(WholeGame), Command::Number(count, unit)) => {
                Ok(TimeControl::WholeGame(seconds(count, unit, 60)))
            }
            (Question::Clock | Question::Time(_), Command::Number(count, unit)) => {
                let each = seconds(count, unit, 60);
                checked(TimeControl::Fischer { each, increment: 0 })?;
                Err(Question::Bonus(each))
            }
            (&Question::Bonus(each), Command::Yes) => Err(Question::BonusTime { each, kind: Increment }),
            (&Question::Bonus(each), Command::ClockKind(kind @ (Increment | Delay))) => {
                Err(Question::BonusTime { each, kind })
            }
            (&Question::BonusTime { each, kind: Delay }, Command::Number(count, unit)) => {
                Ok(TimeControl::Delay { each, delay: seconds(count, unit, 1) })
            }
            (&(Question::Bonus(each) | Question::BonusTime { each, .. }), Command::Number(count, unit)) => {
                Ok(TimeControl::Fischer { each, increment: seconds(count, unit, 1) })
            }
            (&(Question::Bonus(each) | Question::BonusTime { each, .. }), Command::No) => {
                Ok(TimeControl::Fischer { each, increment: 0 })
            }
            _ => return Err(Refusal::not_now(self.wording_of(question))),
        };
        match control {
            Ok(control) => self.start_play(checked(control)?),
            Err(next_question) => self.ask(next_question),
        }
        Ok(())
    }

    fn start_play(&mut self, control: TimeControl) {
        self.timing.set(Clock::new(control));
        (self.open, self.starting) = (None, true);
        let clock = self.timing.clock.as_ref().map(|_| format!(", with {}", wording::time_control(control)));
        self.reply(format!("New game{}. {}", clock.unwrap_or_default(), self.whose_move()));
        self.draw_consequences();
    }

    /// Once the pieces stand, a few lights and notes start the game.
    pub(super) fn start_when_ready(&mut self) {
        if self.starting && self.table_is_ready() && !self.gantry.is_working() && !self.asleep {
            self.starting = false;
            self.flash_start();
            self.effects.push(Effect::Chime(Chime::Start));
        }
    }
}

/// Holds a spoken control to the limits of a written one.
fn checked(control: TimeControl) -> Result<TimeControl, Refusal> {
    control.to_string().parse().map_err(|_| Refusal::not_now("Say a time between one second and ten hours."))
}
