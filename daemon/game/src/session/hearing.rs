//! What to listen for, whose words count, and which need confirming.

use shakmaty::{Color, Position};

use super::{Answer, Heard, Session};
use crate::rules::Resolution;
use crate::settings::Confirm;
use crate::words::Command;
use crate::words::grammar::{Awaited, Expectation};

impl Session {
    /// What the microphone should listen for.
    pub fn expectation(&self) -> Expectation {
        let mending = self.trouble.is_some() || self.gantry.needs_help();
        let standing = if self.watch.feeling { Some(Awaited::Release) } else { mending.then_some(Awaited::Consent) };
        Expectation {
            position: self.game.position().clone(),
            answer: self.question().map(|question| question.awaited()).or(standing),
            mending,
            reviewing: self.review.is_some(),
            moving: self.gantry.is_working(),
            whistle: self.settings.whistle_band(),
        }
    }

    pub(super) fn hear(&mut self, by: Option<Color>, heard: Heard) -> Answer {
        if heard == Heard::Whistle && self.settings.heeds_whistles() {
            return self.follow_switch();
        }
        if self.asleep && !matches!(heard, Heard::Sure(Command::Continue | Command::Stop)) {
            return Ok(());
        }
        self.settle_touches();
        let mover = self.game.position().turn();
        // A player who is alone may wear either headset.
        let by = by.filter(|_| self.are_both_here());
        let may_move = self.is_here(mover) && by.is_none_or(|speaker| speaker == mover);
        let anything_asked =
            self.question().is_some() || self.trouble.is_some() || self.gantry.is_halted() || self.online.is_looking;
        let heard = match heard {
            Heard::Sure(command) if let Some(slot) = self.slot_named_by(command) => {
                Heard::Sure(Command::Number(slot, None))
            }
            Heard::Sure(Command::Move(request)) if let Some(square) = request.names_a_piece(self.game.position()) => {
                Heard::Sure(Command::Show(square))
            }
            other => other,
        };
        match heard {
            Heard::Whistle => return Ok(()),
            // A player who waits for the other's move may well be thinking aloud.
            Heard::Sure(Command::Move(_)) | Heard::Unsure(_) | Heard::Unclear if !may_move => return Ok(()),
            // So is a "yes" or a "no" that answers nothing: it belongs to the players' own talk.
            Heard::Sure(answer) if answer.is_answer() && !anything_asked => return Ok(()),
            Heard::Unsure(_) | Heard::Unclear if self.question().is_some_and(|question| question.holds_play()) => {
                self.reply("Please say that again.");
            }
            Heard::Unsure(offers) => self.offer(offers),
            Heard::Unclear if self.game.ending.is_some() => return Ok(()),
            Heard::Unclear => self.reply("Please restate your move."),
            Heard::Sure(answer) if answer.is_answer() => {
                self.require_addressee(by)?;
                self.obey(answer, by)?;
            }
            Heard::Sure(Command::Move(request))
                if self.settings.confirm() == Confirm::Always
                    && let Resolution::Legal(chosen) = request.resolve(self.game.position()) =>
            {
                self.require_game()?;
                self.offer(vec![chosen]);
            }
            Heard::Sure(command) => self.obey(command, by)?,
        }
        self.last_activity = self.now;
        Ok(())
    }
}
