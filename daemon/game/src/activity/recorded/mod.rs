//! A recorded game or an opening, which is stepped through or plays by itself.

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position};

use super::{Activity, Context, Maker, Next, Outcome, Pace, Stance};
use crate::coach::Opening;
use crate::command::Command;
use crate::engine::Topic;
use crate::message::{GameMessage, Refusal, StartMessage, TakenBack};
use crate::people::People;
use crate::rules::Game;
use crate::saved::as_line;
use crate::words::Expectation;

const STEPS: &[Command] =
    &[Command::Next, Command::Back, Command::Continue, Command::Pause, Command::PlayFromHere, Command::Leave];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    #[serde(with = "as_line")]
    whole: Game,
    /// As much of it as has been shown.
    #[serde(with = "as_line")]
    shown: Game,
    /// The name of the opening that it is, if it is no game.
    opening: Option<String>,
    /// Whether it plays by itself. After a restart it waits to be told.
    #[serde(skip)]
    is_running: bool,
}

impl Recorded {
    pub fn of_game(whole: Game, is_running: bool) -> Self {
        let mut shown = Game::starting_at(whole.start().clone());
        shown.heading = whole.heading.clone();
        Self { whole, shown, opening: None, is_running }
    }

    pub fn of_opening(Opening { line, name, .. }: &Opening) -> Self {
        Self { opening: Some(name.clone()), ..Self::of_game(Game::of_moves(Default::default(), line), true) }
    }

    pub fn first_position(&self) -> Game {
        self.shown.clone()
    }

    fn step_forward(&mut self, cx: &mut Context<'_>) -> Outcome {
        let next = self.whole.played().get(self.shown.played().len()).map(|played| played.chosen);
        if let Some(next) = next.filter(|next| self.shown.position().is_legal(*next)) {
            return cx.accept_move(self, next);
        }
        self.is_running = false;
        cx.say(StartMessage::OpeningShown(self.opening.as_ref().ok_or(Refusal::LastPosition)?));
        Ok(())
    }

    fn step_back(&mut self, plies: usize, cx: &mut Context<'_>) -> Outcome {
        self.is_running = false;
        let undone: Vec<_> = self.shown.plies().rev().take(plies).collect();
        if undone.is_empty() {
            return Err(Refusal::FirstPosition);
        }
        self.shown.take_back(plies);
        cx.say(TakenBack { undone, turn: self.shown.turn() });
        cx.show_position(&self.shown);
        Ok(())
    }
}

impl Activity for Recorded {
    fn line(&self) -> &Game {
        &self.shown
    }

    fn stance(&self, _: &People) -> Stance {
        let why = if self.shown.ending.is_some() { Refusal::GameOver(self.shown.turn()) } else { Refusal::Reviewing };
        Stance { moves: Err(why), is_showing: true, next_steps: STEPS, ..Stance::of("recorded") }
    }

    fn expect(&self, expectation: &mut Expectation) {
        expectation.reviewing = true;
    }

    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        match command {
            Command::Next => return Some(self.step_forward(cx)),
            Command::Back | Command::TakeBack | Command::Wrong => return Some(self.step_back(1, cx)),
            Command::TakeBackMoves(plies) => return Some(self.step_back(plies as usize, cx)),
            Command::Continue | Command::Pause => {
                self.is_running = command == Command::Continue;
                cx.say(if self.is_running { GameMessage::ReviewRuns } else { GameMessage::ReviewPaused });
            }
            Command::PlayFromHere => cx.then(Next::PlayOn(Box::new(self.shown.clone()))),
            _ => return None,
        }
        Some(Ok(()))
    }

    fn come_back(&mut self, cx: &mut Context<'_>) {
        self.is_running = false;
        cx.say(StartMessage::StillShowing(self.opening.as_deref()));
    }

    /// A game is shown as it was played, even where its players overlooked a draw.
    fn play(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) -> Outcome {
        cx.show_move(&mut self.shown, chosen, maker, None);
        match self.shown.forced_ending().filter(|_| self.shown.position().legal_moves().is_empty()) {
            Some(ending) => cx.show_ending(&mut self.shown, ending),
            None if self.shown.position().is_check() => cx.say(GameMessage::Check),
            None => {}
        }
        Ok(())
    }

    fn pace(&self) -> Pace {
        match self.opening {
            _ if !self.is_running => Pace::Still,
            Some(_) => Pace::Brief,
            None => Pace::Long,
        }
    }

    fn beat(&mut self, cx: &mut Context<'_>) {
        self.step_forward(cx).unwrap_or_else(|refusal| cx.say(refusal));
    }

    fn to_review(&self, _: &People) -> Option<(Topic, Game)> {
        Some((Topic::Review(None), self.whole.clone()))
    }
}
