use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move, Position};

use super::exercise::{Exercise, Judgement, Stage, Stake};
use crate::activity::{Activity, Context, Maker, Next, Outcome, Pace, Stance};
use crate::coach::{Analysis, Judged, Puzzle};
use crate::command::{self, Command};
use crate::engine::Topic;
use crate::logistics::Progress;
use crate::message::{GameMessage, PuzzleMessage, Refusal, RestMessage, TakenBack, Tally};
use crate::people::{Deed, People};
use crate::prompt::Waiting;
use crate::rules::Game;
use crate::saved::as_line;
use crate::settings::Name;
use crate::words::Expectation;

const SOLVED: &[Command] = &[Command::Next, Command::TryAgain, Command::Solution, Command::PlayFromHere];
const SOLVING: &[Command] =
    &[Command::Repeat, Command::Hint, Command::Solution, Command::Next, Command::Leave, Command::NewGame];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solving {
    exercise: Exercise,
    #[serde(with = "as_line")]
    line: Game,
    /// Whose rating is at stake.
    player: Option<Name>,
    /// Whether the last slip was a move, which the board may have misheard. A hint is never pardoned.
    #[serde(skip)]
    may_be_misheard: bool,
}

/// Setting it.
impl Solving {
    pub fn resume(exercise: Exercise, line: Game, player: Option<Name>) -> Self {
        Self { exercise, line, player, may_be_misheard: false }
    }

    /// A moment of a review, which counts for nothing.
    pub fn from_review(puzzle: Puzzle, player: Option<Name>) -> Self {
        let line = puzzle.opening().clone();
        Self::resume(Exercise { is_from_review: true, ..Exercise::of(puzzle, Stake::Practice) }, line, player)
    }

    /// Sets a puzzle for the player who is addressed, and says all that someone needs who cannot see it.
    pub fn set(puzzle: Puzzle, cx: &mut Context<'_>) -> Self {
        let player = cx.people().addressed();
        let is_new = cx.progress(player).note_set(&puzzle);
        let [white, black] = [Color::White, Color::Black].map(|side| PuzzleMessage::Pieces(side, &puzzle));
        cx.recite([PuzzleMessage::Title { puzzle: &puzzle, is_new }, white, black, PuzzleMessage::Task(&puzzle)]);
        let (line, stake) = (puzzle.opening().clone(), if is_new { Stake::Rating } else { Stake::Return });
        Self::resume(Exercise::of(puzzle, stake), line, player)
    }
}

/// Answering moves.
impl Solving {
    fn require_open(&self) -> Outcome {
        match self.exercise.stage {
            Stage::Solving => Ok(()),
            Stage::Showing => Err(Refusal::ShowingSolution),
            Stage::Solved => Err(Refusal::Solved),
        }
    }

    /// Only the solver's own mate ends a puzzle.
    fn show(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) {
        cx.show_move(&mut self.line, chosen, maker, None);
        let (position, is_solvers) = (self.line.position(), self.exercise.judge_last(&self.line).is_some());
        match self.line.forced_ending().filter(|_| position.is_checkmate()) {
            Some(mate) if is_solvers => cx.show_ending(&mut self.line, mate),
            Some(_) => cx.say(GameMessage::Mate),
            None if position.is_check() => cx.say(GameMessage::Check),
            None => {}
        }
    }

    fn rewind(&mut self, plies: usize, cx: &mut Context<'_>) {
        self.line.take_back(plies);
        cx.show_position(&self.line);
    }

    fn note_wrong_move(&mut self) {
        self.exercise.slips = self.exercise.slips.saturating_add(1);
        self.may_be_misheard = true;
    }

    fn reject(&mut self, judged: Option<&Judged>, cx: &mut Context<'_>) {
        self.note_wrong_move();
        cx.say(PuzzleMessage::Wrong(judged));
        self.rewind(1, cx);
    }

    fn solve(&mut self, cx: &mut Context<'_>) {
        let tally = self.end_try(Stage::Solved, cx);
        cx.say(PuzzleMessage::Solved(tally));
        cx.say(PuzzleMessage::WhatNext { is_from_review: self.exercise.is_from_review });
    }

    /// The board has misheard, which must cost the solver nothing. Returns what there is to say about that.
    fn pardon(&mut self, cx: &mut Context<'_>) -> Result<PuzzleMessage<'static>, Refusal> {
        self.require_open()?;
        if self.line.position().turn() != self.exercise.puzzle.solver() {
            self.rewind(1, cx);
        } else if std::mem::take(&mut self.may_be_misheard) {
            self.exercise.slips -= 1;
        } else {
            return Ok(PuzzleMessage::NothingToPardon);
        }
        Ok(PuzzleMessage::NotCounted)
    }

    /// Goes to a stage that ends the first try, and enters that try in the player's progress.
    fn end_try(&mut self, stage: Stage, cx: &mut Context<'_>) -> Tally {
        self.exercise.stage = stage;
        let Exercise { puzzle, slips, stake, .. } = &mut self.exercise;
        let (progress, is_solved) = (cx.progress(self.player), stage == Stage::Solved && *slips == 0);
        let stake = std::mem::replace(stake, Stake::Practice);
        if stake == Stake::Practice {
            return Tally::Nothing;
        }
        progress.note_outcome(puzzle, is_solved);
        let rating = puzzle.rating().filter(|_| stake == Stake::Rating).map(|rating| {
            progress.rate(rating, is_solved);
            progress.rating()
        });
        if is_solved { Tally::Solved(rating) } else { Tally::Failed(rating) }
    }

    /// Goes back to the puzzle's first position, for the solver to move.
    fn restart(&mut self, cx: &mut Context<'_>) {
        self.exercise.stage = Stage::Solving;
        self.rewind(self.exercise.plies_in(&self.line), cx);
    }

    /// `None` leaves it to the engine to find the move.
    fn hint(&mut self, cx: &mut Context<'_>) -> Option<Outcome> {
        if let Err(refusal) = cx.require_turn(self) {
            return Some(Err(refusal));
        }
        self.exercise.slips = self.exercise.slips.saturating_add(1);
        cx.hint_at(self.exercise.next_in(&self.line)?, self.line.position());
        Some(Ok(()))
    }
}

impl Activity for Solving {
    fn line(&self) -> &Game {
        &self.line
    }

    fn stance(&self, people: &People) -> Stance {
        Stance {
            seats: people.seats().for_solver(self.exercise.puzzle.solver(), self.player),
            moves: self.require_open(),
            is_showing: self.exercise.stage != Stage::Solving,
            next_steps: SOLVED,
            commands: SOLVING,
            ..Stance::of(if self.exercise.is_from_review { "mistake" } else { "puzzle" })
        }
    }

    fn interpret(&self, command: Command) -> Command {
        match command {
            Command::TakeBack | Command::TakeBackMoves(_) | Command::Back => Command::TryAgain,
            Command::Resign => Command::Solution,
            Command::EndGame => Command::Leave,
            Command::Rematch => Command::NewGame,
            Command::Next if self.exercise.is_from_review => Command::Begin(command::Activity::NextMistake),
            Command::Next => Command::Begin(command::Activity::Puzzle(None)),
            other => other,
        }
    }

    fn expect(&self, expectation: &mut Expectation) {
        expectation.solving = true;
    }

    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        let is_the_solvers =
            matches!(command, Command::Solution | Command::TryAgain | Command::Wrong | Command::Instead(_));
        let deed = Deed::Move(self.exercise.puzzle.solver());
        if is_the_solvers && let Err(refusal) = self.stance(cx.people()).require(deed, cx.people()) {
            return Some(Err(refusal));
        }
        match command {
            Command::Hint => return self.hint(cx),
            Command::Instead(request) => return Some(self.pardon(cx).and_then(|_| cx.request_move(self, request))),
            Command::Wrong => return Some(self.pardon(cx).map(|pardon| cx.say(pardon))),
            Command::Draw => return Some(Err(Refusal::OnlyAPuzzle)),
            Command::No if cx.prompts().open().is_none() => cx.say(PuzzleMessage::WayOut),
            Command::TryAgain => {
                self.restart(cx);
                cx.say(PuzzleMessage::Again(self.line.position().turn()));
            }
            Command::Solution => {
                self.restart(cx);
                let tally = self.end_try(Stage::Showing, cx);
                cx.say(PuzzleMessage::Showing(tally));
            }
            Command::PlayFromHere => cx.then(Next::PlayOn(Box::new(self.line.clone()))),
            _ => return None,
        }
        Some(Ok(()))
    }

    fn come_back(&mut self, cx: &mut Context<'_>) {
        cx.say(RestMessage::PuzzleIsOn);
    }

    /// No piece is carried for a move that is known to be wrong.
    fn play(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) -> Outcome {
        let judgement = self.exercise.judge_next(&self.line, chosen);
        if let (Judgement::Wrong, Maker::Gantry) = (judgement, maker) {
            self.note_wrong_move();
            return Err(Refusal::NotTheSolution(chosen));
        }
        self.may_be_misheard = false;
        self.show(chosen, maker, cx);
        match judgement {
            Judgement::Solves => self.solve(cx),
            Judgement::GoesOn(reply) if self.line.position().is_legal(reply) => {
                cx.say(PuzzleMessage::Right);
                self.show(reply, Maker::Gantry, cx);
            }
            Judgement::Wrong => self.reject(None, cx),
            Judgement::GoesOn(_) | Judgement::Open => {}
        }
        Ok(())
    }

    fn advance(&mut self, waiting: Waiting, cx: &mut Context<'_>) {
        let is_free = waiting == Waiting::ForAMove && cx.progress_of_table() != Progress::Behind;
        if is_free && self.exercise.judge_last(&self.line).is_some() && !cx.engine().is_thinking() {
            cx.study(Topic::LastMove, Analysis::of_last_move(self.line.clone()), self.line.position());
        }
    }

    fn take_verdict(&mut self, judged: Option<&Judged>, cx: &mut Context<'_>) {
        match judged {
            Some(judged) if judged.verdict.is_some() => self.reject(Some(judged), cx),
            Some(_) => self.solve(cx),
            None => {
                let undone = self.line.plies().rev().take(1).collect();
                self.rewind(1, cx);
                cx.say(TakenBack { undone, turn: self.line.turn() });
            }
        }
    }

    fn pace(&self) -> Pace {
        if self.exercise.stage == Stage::Showing { Pace::Brief } else { Pace::Still }
    }

    fn beat(&mut self, cx: &mut Context<'_>) {
        if let Some(next) = self.exercise.next_in(&self.line) {
            return self.show(next, Maker::Gantry, cx);
        }
        self.restart(cx);
        cx.say(PuzzleMessage::Shown);
        cx.say(PuzzleMessage::WhatNext { is_from_review: self.exercise.is_from_review });
    }

    /// A puzzle may be passed over for nothing, but not after a wrong move or a hint.
    fn leave(&mut self, cx: &mut Context<'_>) {
        if self.exercise.slips > 0 {
            self.end_try(Stage::Solving, cx);
        }
    }
}
