//! What players ask of each other in a game, and what they answer.

use shakmaty::{Color, Move};

use super::{OnlineGame, Playing};
use crate::activity::{Activity, Context, Maker, Next, Outcome, Stance};
use crate::clock::{Clock, TimeControl};
use crate::command::Command;
use crate::engine::{Decision, Topic};
use crate::message::{GameMessage, Refusal};
use crate::people::{People, Sitter};
use crate::prompt::{Prompt, Proposal, Question, Waiting};
use crate::remote::Favour;
use crate::rules::{Ending, Game, Reason};
use crate::saved::SavedGame;

const COMMANDS: &[Command] = &[
    Command::Repeat,
    Command::TakeBack,
    Command::Hint,
    Command::Draw,
    Command::Resign,
    Command::NewGame,
    Command::Pause,
];

impl Activity for Playing {
    fn line(&self) -> &Game {
        &self.game
    }

    fn stance(&self, people: &People) -> Stance {
        Stance {
            seats: people.seats(),
            moves: self.require_on(),
            is_refereed: self.link.is_none(),
            prompt: self.is_paused().then_some(Prompt::Paused),
            next_steps: &[Command::NewGame],
            commands: COMMANDS,
            ..Stance::of("")
        }
    }

    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        let by = cx.people().own_side().unwrap_or(self.mover());
        let open = cx.prompts().open().cloned();
        Some(match command {
            Command::Resign => self.require_on().map(|()| {
                cx.ask(Question::Consent { proposal: Proposal::Resign, by, asked: by });
            }),
            Command::EndGame => self.ask_to_end(by, cx),
            Command::Draw => self.offer_draw(by, cx),
            Command::TakeBack | Command::Back => self.ask_to_take_back(1, cx),
            Command::TakeBackMoves(moves) => self.ask_to_take_back(moves, cx),
            Command::ClaimWin => self.claim_victory(cx),
            Command::Wrong => self.object(cx),
            Command::No if !open.as_ref().is_some_and(Prompt::expects_an_answer) && self.is_objection(cx) => {
                self.object(cx)
            }
            Command::Instead(request) => self.replace_move(request, cx),
            Command::Clock(control) => self.choose_clock(control, cx),
            Command::UnequalClock(whose, shares) => self.choose_unequal_clock(whose, shares, by, cx),
            Command::ClockKind(_) | Command::Number(_, Some(60)) if open.is_none() => self.bring_up_clock(command, cx),
            _ => return None,
        })
    }

    fn answer(&mut self, question: &Question, answer: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        match (question, answer) {
            (Question::Clock(step), _) => return Some(step.answer(answer).map(|step| self.take_clock_step(step, cx))),
            (Question::Server(asked), Command::Yes | Command::No) if !question.is_invitation() => {
                cx.prompts().close();
                return Some(self.answer_server(asked, answer == Command::Yes, cx));
            }
            (Question::Consent { proposal, by, .. }, Command::Yes) => self.carry_out(*proposal, *by, cx)?,
            (Question::Claim(reason), Command::Yes) => self.end(Ending::without_winner(*reason), cx),
            (Question::Save, Command::Yes) => {
                cx.prompts().close();
                cx.then(Next::Adjourn);
            }
            (Question::Save, Command::No) => {
                cx.prompts().close();
                self.set_clock(TimeControl::None);
                cx.say(GameMessage::ResumedWithoutClock(self.game.turn()));
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    fn come_back(&mut self, cx: &mut Context<'_>) {
        match self.game.ending {
            Some(_) => cx.say(GameMessage::Turn(self.game.turn())),
            None if self.is_under_way() => {
                self.is_starting = true;
                cx.say(GameMessage::Resumed(self.game.turn()));
            }
            None => self.start(self.time_control(), cx),
        }
    }

    fn play(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) -> Outcome {
        self.make_move(chosen, maker, cx);
        Ok(())
    }

    fn advance(&mut self, waiting: Waiting, cx: &mut Context<'_>) {
        self.keep_engine_busy(waiting, cx);
        self.keep_server_posted(cx);
        self.run_clocks(waiting, cx);
    }

    fn clock(&self) -> Option<&Clock> {
        self.time_left()
    }

    fn saved(&self, people: &People) -> SavedGame {
        self.as_saved(people)
    }

    fn to_review(&self, people: &People) -> Option<(Topic, Game)> {
        Some((Topic::Review(Some(people.names())), self.game.clone()))
    }
}

impl Playing {
    fn ask_to_end(&mut self, by: Color, cx: &mut Context<'_>) -> Outcome {
        self.require_on()?;
        let walk_out = Proposal::WalkOut { resigns: OnlineGame::has_begun(&self.game) };
        cx.propose(if self.link.is_some() { walk_out } else { Proposal::EndGame }, by)
    }

    fn offer_draw(&mut self, by: Color, cx: &mut Context<'_>) -> Outcome {
        self.require_on()?;
        match (cx.people().seats().sitters[!by], self.game.claimable_draw()) {
            (Sitter::Remote, _) => self.ask_server_for(Favour::Draw, cx),
            (_, Some(reason)) => cx.ask(Question::Claim(reason)),
            (Sitter::Engine, None) => cx.have_engine_decide(Decision::DrawOffer, &self.game, self.time_left()),
            (Sitter::Person(_), None) => cx.propose(Proposal::Draw, by)?,
        }
        Ok(())
    }

    /// The moves to undo are the speaker's last, or the very last if there is no telling who spoke.
    pub(super) fn ask_to_take_back(&mut self, moves: u32, cx: &mut Context<'_>) -> Outcome {
        if cx.people().seats().has(Sitter::Remote) {
            self.ask_server_for(Favour::TakeBack, cx);
            return Ok(());
        }
        let (mover, played, wanted) = (self.mover(), self.game.played().len(), moves as usize);
        let (by, plies, moves) = match cx.people().own_side() {
            Some(own) => {
                let reply = usize::from(own == mover);
                let moves = wanted.min(played.saturating_sub(reply).div_ceil(2));
                (own, (2 * moves + reply).saturating_sub(1), moves)
            }
            None => (!mover, wanted.min(played), wanted.min(played)),
        };
        if moves == 0 {
            return Err(Refusal::NothingToTakeBack);
        }
        cx.propose(Proposal::TakeBack { plies, moves: moves as u32 }, by)
    }

    /// `None` if it is about more than this game.
    fn carry_out(&mut self, proposal: Proposal, by: Color, cx: &mut Context<'_>) -> Option<()> {
        match proposal {
            Proposal::WalkOut { resigns } => self.walk_out(resigns, cx),
            Proposal::Resign if self.link.is_some() => self.walk_out(true, cx),
            Proposal::Resign => self.end(self.game.lost_by(by, Reason::Resignation), cx),
            Proposal::EndGame => self.end(Ending::without_winner(Reason::Abandoned), cx),
            Proposal::Draw => self.end(Ending::without_winner(Reason::Agreement), cx),
            Proposal::TakeBack { plies, .. } => self.take_back(plies, cx),
            _ => return None,
        }
        Some(())
    }
}
