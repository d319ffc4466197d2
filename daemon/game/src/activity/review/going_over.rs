//! The moments that decided a game, each set as a puzzle in its turn.

use serde::{Deserialize, Serialize};
use shakmaty::Move;

use crate::activity::{Activity, Context, Maker, Outcome, Pace, Solving, Stance};
use crate::coach::{Judged, Puzzle, Report};
use crate::command::{self, Command};
use crate::message::{self, PuzzleMessage, Refusal};
use crate::people::People;
use crate::prompt::Waiting;
use crate::rules::Game;
use crate::words::Expectation;

const NEXT: Command = Command::Begin(command::Activity::NextMistake);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Moment {
    puzzle: Puzzle,
    /// Which it is, and what was played.
    title: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoingOver {
    moments: Vec<Moment>,
    /// How many have been set. After the last, they begin again.
    set: usize,
    present: Solving,
}

fn puzzles_of(report: &Report) -> impl Iterator<Item = (&Judged, Puzzle)> {
    report.moments().into_iter().map(|judged| (judged, Puzzle::from_mistake(judged, &report.game)))
}

impl GoingOver {
    /// `None` if the review has found nothing to go over.
    pub fn of(report: &Report, cx: &Context<'_>) -> Option<Self> {
        let count = report.moments().len();
        let moment = |(number, (judged, puzzle))| Moment {
            puzzle,
            title: cx.words(&PuzzleMessage::Moment((number, count), judged)),
        };
        let moments: Vec<_> = (1..).zip(puzzles_of(report)).map(moment).collect();
        let present = Solving::from_review(moments.first()?.puzzle.clone(), cx.people().addressed());
        Some(Self { moments, set: 0, present })
    }

    pub fn first_position(&self) -> Game {
        self.present.line().clone()
    }

    pub fn begin(mut self, cx: &mut Context<'_>) -> Self {
        self.set_next(cx).unwrap_or_else(|refusal| cx.say(refusal));
        self
    }

    fn set_next(&mut self, cx: &mut Context<'_>) -> Outcome {
        let Some(Moment { puzzle, title }) = self.moments.get(self.set) else {
            self.set = 0;
            return Err(Refusal::NoMoreMistakes);
        };
        self.set += 1;
        self.present = Solving::from_review(puzzle.clone(), cx.people().addressed());
        cx.show_position(puzzle.opening());
        let task = cx.words(&PuzzleMessage::Task(puzzle));
        cx.recite([title, &task].map(|part| message::Report::Again(part)));
        Ok(())
    }

    /// Whether another game has been reviewed since.
    fn is_outdated(&self, cx: &mut Context<'_>) -> bool {
        let own = self.moments.iter().map(|moment| moment.puzzle.clone());
        cx.report().as_ref().is_some_and(|report| !puzzles_of(report).map(|(_, puzzle)| puzzle).eq(own))
    }
}

impl Activity for GoingOver {
    fn line(&self) -> &Game {
        self.present.line()
    }

    fn stance(&self, people: &People) -> Stance {
        self.present.stance(people)
    }

    fn interpret(&self, command: Command) -> Command {
        self.present.interpret(command)
    }

    fn expect(&self, expectation: &mut Expectation) {
        self.present.expect(expectation);
    }

    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        if command == NEXT && !self.is_outdated(cx) { Some(self.set_next(cx)) } else { self.present.obey(command, cx) }
    }

    fn come_back(&mut self, cx: &mut Context<'_>) {
        self.present.come_back(cx);
    }

    fn play(&mut self, chosen: Move, maker: Maker, cx: &mut Context<'_>) -> Outcome {
        self.present.play(chosen, maker, cx)
    }

    fn advance(&mut self, waiting: Waiting, cx: &mut Context<'_>) {
        self.present.advance(waiting, cx);
    }

    fn take_verdict(&mut self, judged: Option<&Judged>, cx: &mut Context<'_>) {
        self.present.take_verdict(judged, cx);
    }

    fn pace(&self) -> Pace {
        self.present.pace()
    }

    fn beat(&mut self, cx: &mut Context<'_>) {
        self.present.beat(cx);
    }
}
