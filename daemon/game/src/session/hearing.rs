//! Whose words count, and which need confirming.

use shakmaty::{Color, Position};

use super::{Answer, Heard, Importance, Refusal, Session};
use crate::rules::Resolution;
use crate::settings::Confirm;
use crate::wording;
use crate::words::Command;

impl Session {
    pub(super) fn hear(&mut self, by: Option<Color>, heard: Heard) -> Answer {
        let mover = self.game.position().turn();
        let may_move = by.is_none_or(|speaker| speaker == mover);
        let asked = self.question.as_ref().map(|question| question.addressee(mover));
        match heard {
            // A player who waits for the other's move may well be thinking aloud.
            Heard::Sure(Command::Move(_)) | Heard::Unsure(_) | Heard::Unclear if !may_move => {}
            Heard::Unsure(offers) => self.offer(offers),
            Heard::Unclear => self.say(Importance::Reply, "Please restate your move."),
            // So is a "yes" or a "no" that answers nothing: it belongs to the players' own talk.
            Heard::Sure(answer) if answer.is_answer() && asked.is_none() && !self.gantry.is_halted() => {}
            Heard::Sure(answer)
                if answer.is_answer() && by.zip(asked).is_some_and(|(speaker, asked)| speaker != asked) =>
            {
                return Err(Refusal::not_now(format!(
                    "That is for {} to answer.",
                    wording::side(!by.unwrap_or(mover))
                )));
            }
            Heard::Sure(command) => match (command, self.settings.confirm()) {
                (Command::Move(request), Confirm::Always)
                    if let Resolution::Legal(chosen) = request.resolve(self.game.position()) =>
                {
                    self.require_play()?;
                    self.offer(vec![chosen]);
                }
                _ => self.obey(command, by)?,
            },
        }
        Ok(())
    }
}
