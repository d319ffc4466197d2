//! A puzzle or a mistake on the board: setting it, answering its moves, and showing its solution.

use std::time::Duration;

use shakmaty::{Color, Position};

use super::owners::{Core, Outcome};
use super::{games, moves, queries, review};
use crate::coach::{Exercise, Judged, Judgement, Puzzle, Stage};
use crate::play::Moment;
use crate::wording::{PuzzleMessage, Refusal};

/// Ratings that are this close are equally fitting.
const TOLERANCE: u16 = 75;

/// Sets one of some puzzles: of those that fit the player best, the one with the fewest pieces to carry.
pub fn set_one_of(core: &mut Core, puzzles: Vec<Puzzle>) -> Outcome {
    let rating = core.play.progress().rating();
    let misfit = |puzzle: &Puzzle| puzzle.rating().map_or(0, |own| own.abs_diff(rating));
    let bearable = puzzles.iter().map(misfit).min().unwrap_or(0) + TOLERANCE;
    let fitting = puzzles.into_iter().filter(|puzzle| misfit(puzzle) <= bearable);
    let quickest = fitting.min_by_key(|puzzle| core.table.layout().carries_to(puzzle.opening().position().board()));
    set(core, quickest.ok_or(Refusal::NoPuzzleLeft)?)
}

pub fn set(core: &mut Core, puzzle: Puzzle) -> Outcome {
    games::make_room_for(core, puzzle.opening().clone())?;
    core.play.begin_puzzle(puzzle);
    read_out(core);
    Ok(())
}

/// Says all that someone needs who cannot see the puzzle.
pub fn read_out(core: &mut Core) {
    let Some(exercise) = core.play.exercise().cloned() else { return };
    let [white, black] = [Color::White, Color::Black].map(|side| PuzzleMessage::Pieces(side, &exercise.puzzle));
    queries::recite(core, [PuzzleMessage::Title(&exercise), white, black, PuzzleMessage::Task(&exercise.puzzle)]);
}

pub fn set_moment(core: &mut Core, Moment { place, judged, puzzle }: Moment) -> Outcome {
    games::make_room_for(core, puzzle.opening().clone())?;
    core.play.begin_exercise(Exercise::from_review(puzzle.clone()));
    queries::recite(core, [PuzzleMessage::Moment(place, &judged), PuzzleMessage::Task(&puzzle)]);
    Ok(())
}

/// Answers the solver's move, however it was made, unless that takes the engine.
pub fn follow(core: &mut Core) {
    match core.play.exercise().and_then(|exercise| exercise.judge_last(core.play.game())) {
        Some(Judgement::Solves) => solve(core),
        Some(Judgement::GoesOn(reply)) => {
            core.say(PuzzleMessage::Right);
            moves::carry_out(core, reply);
        }
        Some(Judgement::Wrong) => reject(core, None),
        Some(Judgement::Open) | None => {}
    }
}

pub fn solve(core: &mut Core) {
    let tally = core.play.end_try(Stage::Solved);
    core.say(PuzzleMessage::Solved(tally));
    say_what_next(core);
}

/// Takes the solver's move back.
pub fn reject(core: &mut Core, judged: Option<&Judged>) {
    if let Ok(exercise) = core.play.exercise_mut() {
        exercise.slips += 1;
    }
    core.say(PuzzleMessage::Wrong(judged));
    moves::rewind(core, 1);
}

/// The board has misheard, which must cost the solver nothing.
pub fn pardon(core: &mut Core) -> Outcome {
    core.play.require_game()?;
    let mover = core.play.mover();
    let exercise = core.play.exercise_mut()?;
    if mover == exercise.puzzle.solver() {
        exercise.slips = exercise.slips.saturating_sub(1);
    } else {
        moves::rewind(core, 1);
    }
    Ok(())
}

fn say_what_next(core: &mut Core) {
    let is_from_review = core.play.exercise().is_some_and(|exercise| exercise.is_from_review);
    core.say(PuzzleMessage::WhatNext { is_from_review });
}

/// Goes back to the puzzle's first position, for the solver to move.
pub fn restart(core: &mut Core) -> Outcome {
    let game = core.play.game().clone();
    let exercise = core.play.exercise_mut()?;
    exercise.stage = Stage::Solving;
    let plies = exercise.plies_in(&game);
    moves::rewind(core, plies);
    Ok(())
}

pub fn try_again(core: &mut Core) -> Outcome {
    restart(core)?;
    core.say(PuzzleMessage::Again(core.play.position().turn()));
    Ok(())
}

pub fn show_solution(core: &mut Core) -> Outcome {
    restart(core)?;
    let tally = core.play.end_try(Stage::Showing);
    core.say(PuzzleMessage::Showing(tally));
    Ok(())
}

/// When the solution's next move is due.
pub fn deadline(core: &Core) -> Option<Duration> {
    core.play.exercise().filter(|exercise| exercise.stage == Stage::Showing).and_then(|_| review::next_beat(core))
}

pub fn show_next(core: &mut Core) {
    if let Some(next) = core.play.exercise().and_then(|exercise| exercise.next_in(core.play.game())) {
        moves::carry_out(core, next);
    } else if restart(core).is_ok() {
        core.say(PuzzleMessage::Shown);
        say_what_next(core);
    }
}
