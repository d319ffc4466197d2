//! A puzzle on the board, and what its outcome does to the player's progress.

use shakmaty::Move;

use super::{Mode, Play};
use crate::coach::{Exercise, Judgement, Puzzle, Stage, Stake};
use crate::wording::{Refusal, Tally};

impl Play {
    pub fn exercise(&self) -> Option<&Exercise> {
        if let Mode::Exercise(exercise) = &self.mode { Some(exercise) } else { None }
    }

    pub fn exercise_mut(&mut self) -> Result<&mut Exercise, Refusal> {
        if let Mode::Exercise(exercise) = &mut self.mode { Ok(exercise) } else { Err(Refusal::NoPuzzleOn) }
    }

    /// Makes the game that has just been put on the board that puzzle.
    pub fn begin_puzzle(&mut self, puzzle: Puzzle) {
        let stake = if self.coach.progress.note_set(&puzzle) { Stake::Rating } else { Stake::Return };
        self.begin_exercise(Exercise::of(puzzle, stake));
    }

    pub fn begin_exercise(&mut self, exercise: Exercise) {
        self.mode = Mode::Exercise(Box::new(exercise));
        self.is_starting = false;
    }

    /// Refuses a move that is known not to solve the puzzle, if there is one, so that no piece moves for it.
    pub fn try_in_exercise(&mut self, chosen: Move) -> Result<(), Refusal> {
        if self.exercise().is_some_and(|exercise| exercise.judge_next(&self.game, chosen) == Judgement::Wrong) {
            self.exercise_mut()?.slips += 1;
            return Err(Refusal::NotTheSolution(chosen));
        }
        Ok(())
    }

    /// Undoes some plies without a word.
    pub fn rewind(&mut self, plies: usize) {
        self.game.take_back(plies);
    }

    /// Goes to a stage that ends the first try, and enters that try in the progress.
    pub fn end_try(&mut self, stage: Stage) -> Tally {
        let Mode::Exercise(exercise) = &mut self.mode else { return Tally::Nothing };
        exercise.stage = stage;
        let (progress, is_solved) = (&mut self.coach.progress, stage == Stage::Solved && exercise.slips == 0);
        let stake = std::mem::replace(&mut exercise.stake, Stake::Practice);
        if stake == Stake::Practice {
            return Tally::Nothing;
        }
        progress.note_outcome(&exercise.puzzle, is_solved);
        let rating = exercise.puzzle.rating().filter(|_| stake == Stake::Rating).map(|rating| {
            progress.rate(rating, is_solved);
            progress.rating()
        });
        if is_solved { Tally::Solved(rating) } else { Tally::Failed(rating) }
    }

    /// A puzzle may be passed over for nothing, but not after a wrong move.
    pub(super) fn leave_exercise(&mut self) {
        if self.exercise().is_some_and(|exercise| exercise.slips > 0) {
            self.end_try(Stage::Solving);
        }
    }
}
