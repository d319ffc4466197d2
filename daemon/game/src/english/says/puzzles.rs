//! Setting a puzzle, and answering its moves.

use itertools::Itertools;
use shakmaty::Position;

use super::review::{fault, reason_for, with_article};
use super::terms::counted;
use crate::coach::{Origin, Puzzle};
use crate::english::names::side;
use crate::message::{Importance, Message, PuzzleMessage, Report, Tally};
use crate::settings::Spelling;

impl Message for PuzzleMessage<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::Title { puzzle, is_new } => match puzzle.origin() {
                Origin::OwnGame => "This is from one of your games.".into(),
                Origin::Collection { id, rating } => {
                    let again = if is_new { "" } else { " You have met it before." };
                    format!("Puzzle {id}, rated {rating}.{again}")
                }
            },
            Self::Moment((number, all), judged) => {
                format!(
                    "Mistake {number} of {all}, at move {}. {}",
                    judged.position.fullmoves(),
                    fault(judged, spelling)
                )
            }
            Self::Pieces(owner, puzzle) => {
                Report::AllPieces(owner, puzzle.opening().position().board()).words(spelling)
            }
            Self::Task(puzzle) => task(puzzle, spelling),
            Self::Right => "That is right.".into(),
            Self::Wrong(judged) => {
                let verdict = judged.and_then(|judged| judged.verdict).map_or("not it".into(), with_article);
                let reason = judged.and_then(|judged| reason_for(judged, spelling));
                [format!("That is {verdict}.")].into_iter().chain(reason).chain([RETRY.into()]).join(" ")
            }
            Self::NothingToPardon => "There is no move to take back. What is your move?".into(),
            Self::NotCounted => "I will not count that. What is your move?".into(),
            Self::Solved(tally) => format!("That is right. You have solved it.{}", outcome(tally)),
            Self::Showing(tally) => format!("I will show you.{}", outcome(tally)),
            Self::Shown => "That was the line, and I am putting the position back.".into(),
            Self::Again(solver) => format!("Here it is again. {} to move.", side(solver)),
            Self::WayOut => "To leave this, say \"back to the game\" or \"new game\".".into(),
            Self::WhatNext { is_from_review } => {
                let next = if is_from_review { "next mistake" } else { "next puzzle" };
                format!("Say \"{next}\", \"play from here\" or \"back to the game\".")
            }
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::WhatNext { .. }) { Importance::Reply } else { Importance::Essential }
    }
}

pub(super) const RETRY: &str = "Try again, or say \"hint\" or \"show me\".";

fn task(puzzle: &Puzzle, spelling: Spelling) -> String {
    let last = puzzle.opening().plies().next_back();
    let last = last.map(|(mover, chosen)| format!("{} has just played {}.", side(mover), spelling.chess_move(chosen)));
    let check = puzzle.opening().position().is_check().then(|| "Check.".to_owned());
    let goal = match puzzle.mate_in() {
        Some(moves) => format!("{} mates in {}.", side(puzzle.solver()), counted(moves.into(), "move")),
        None => format!("Find the best move for {}.", side(puzzle.solver())),
    };
    last.into_iter().chain(check).chain([goal]).join(" ")
}

fn outcome(tally: Tally) -> String {
    let rating =
        |rating: Option<u16>| rating.map(|rating| format!(" Your rating is now {rating}.")).unwrap_or_default();
    match tally {
        Tally::Nothing => String::new(),
        Tally::Solved(now) => rating(now),
        Tally::Failed(now) => format!(" It will come back later.{}", rating(now)),
    }
}
