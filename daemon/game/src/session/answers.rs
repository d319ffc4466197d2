//! What the answers to the board's questions do.

use shakmaty::Position;

use super::questions::Question;
use super::{Answer, Importance, Purpose, Refusal, Session};
use crate::remote::Act;
use crate::rules::{Ending, Reason};
use crate::words::Command;

impl Session {
    pub(super) fn answer(&mut self, answer: Command) -> Answer {
        let is_about_a_move = self.question().is_some_and(|question| !question.offers().is_empty());
        if self.trouble.is_some()
            && !is_about_a_move
            && let Some(outcome) = self.answer_trouble(answer)
        {
            return outcome;
        }
        let Some(question) = self.question().cloned() else {
            return match answer {
                Command::Yes if self.gantry.is_halted() => self.go_on(),
                Command::No if self.online.is_looking => {
                    self.stop_looking();
                    Ok(())
                }
                _ => Err(Refusal::not_now(format!("I have asked nothing. {}", self.whose_move()))),
            };
        };
        if question.is_preparation() {
            return self.prepare_clock(&question, answer);
        }
        let offers = question.offers();
        let picked = match answer {
            Command::Yes => offers.first(),
            Command::Choose(index) => offers.get(index),
            Command::Piece(role) => offers.iter().find(|offer| offer.promotion().unwrap_or(offer.role()) == role),
            _ => None,
        };
        match (picked, answer, &question) {
            (Some(chosen), ..) => self.accept_move(*chosen),
            (_, Command::Number(slot, None), Question::Slot(purpose, _)) => {
                self.open = None;
                match purpose {
                    Purpose::Save => self.save(Some(slot), false),
                    Purpose::Load => self.request_load(slot, self.game.position().turn()),
                }
            }
            (_, Command::No, _) => self.decline(&question),
            (_, Command::Yes, _) if !matches!(question, Question::Slot(..)) => self.grant(&question),
            _ => Err(Refusal::not_now(self.wording_of(&question))),
        }
    }

    fn grant(&mut self, question: &Question) -> Answer {
        self.open = None;
        match *question {
            Question::Resume => {
                self.aim_if_astray();
                self.reply(format!("The game goes on. {}", self.whose_move()));
            }
            Question::NewGame { .. } => self.new_game()?,
            Question::EndGame { .. } if self.online.game.is_some() => self.walk_out(),
            Question::Resign { .. } if self.online.game.is_some() => self.act(Act::Resign),
            Question::EndGame { .. } => self.end(Ending::without_winner(Reason::Abandoned)),
            Question::Resign { asked } => self.end(Ending { winner: Some(!asked), reason: Reason::Resignation }),
            Question::Draw { .. } => self.end(Ending::without_winner(Reason::Agreement)),
            Question::Claim(reason) => self.end(Ending::without_winner(reason)),
            Question::TakeBack { plies, .. } => self.take_back(plies),
            Question::Pause { .. } => self.pause(),
            Question::PowerOff => self.power_off(),
            Question::Save => {
                self.save(None, false)?;
                self.fall_asleep("The game is paused.");
            }
            Question::Replace(slot) => self.save(Some(slot), true)?,
            Question::Load { slot, .. } => self.load(slot)?,
            Question::Challenge { ref id, .. } => self.answer_challenge(id.clone(), true),
            Question::Join { ref id, side, ref rival } => self.join(id.clone(), side, rival.clone()),
            Question::RemoteDraw => self.act(Act::Draw(true)),
            Question::RemoteTakeBack => self.act(Act::TakeBack(true)),
            Question::ClaimVictory => self.act(Act::ClaimVictory),
            _ => {}
        }
        Ok(())
    }

    fn decline(&mut self, question: &Question) -> Answer {
        self.open = None;
        match question {
            Question::Challenge { id, .. } => self.answer_challenge(id.clone(), false),
            Question::RemoteDraw => self.act(Act::Draw(false)),
            Question::RemoteTakeBack => self.act(Act::TakeBack(false)),
            _ => {}
        }
        match question {
            Question::Move(_) | Question::Promotion(_) => self.reply("Please restate your move."),
            Question::Resume => {
                self.set_aside();
                self.new_game()?;
            }
            Question::Save => {
                self.timing.set(None);
                self.reply(format!("The game goes on without a clock. {}", self.whose_move()));
            }
            _ if self.game.ending.is_some() => self.reply("Very well."),
            _ => self.reply("The game goes on."),
        }
        Ok(())
    }

    pub(super) fn take_back(&mut self, plies: usize) {
        // A clock that has run out could not be played on with.
        if self.game.ending.is_some_and(|ending| ending.reason == Reason::Timeout) {
            self.timing.set(None);
        }
        self.game.take_back(plies);
        self.aim_for_position();
        self.say(Importance::Essential, format!("Taken back. {}", self.whose_move()));
    }
}
