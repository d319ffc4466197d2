//! What every activity can be asked.

use std::time::Duration;

use shakmaty::{Move, Position};

use super::{Context, Outcome};
use crate::clock::Clock;
use crate::coach::Judged;
use crate::command::Command;
use crate::engine::Topic;
use crate::io::Origin;
use crate::people::{Deed, People, Seats};
use crate::prompt::{Prompt, Question, Waiting};
use crate::rules::Game;
use crate::saved::SavedGame;
use crate::words::Expectation;

/// Who moves the piece.
#[derive(Clone, Copy)]
pub enum Maker {
    Gantry,
    /// It was put down so long ago.
    Hand(Duration),
}

/// How an activity stands, for the lights, the menus, the table and clients.
pub struct Stance {
    /// What clients call it.
    pub name: &'static str,
    pub seats: Seats,
    /// Why no move can be made, if none can.
    pub moves: Outcome,
    /// Whether the board makes the moves, for people to watch.
    pub is_showing: bool,
    /// Whether the board is the referee, so that a hand may take back or concede, and the coach may warn.
    pub is_refereed: bool,
    /// What it waits for, if not just a move.
    pub prompt: Option<Prompt>,
    /// What a glove or a switch is offered in the place of moves.
    pub next_steps: &'static [Command],
    /// What they are offered besides.
    pub commands: &'static [Command],
}

impl Stance {
    /// That of an activity that takes any move, from whoever is there.
    pub fn of(name: &'static str) -> Self {
        Self {
            name,
            seats: Seats::open(),
            moves: Ok(()),
            is_showing: false,
            is_refereed: false,
            prompt: None,
            next_steps: &[],
            commands: &[Command::Repeat, Command::Leave, Command::NewGame],
        }
    }

    /// Refuses unless the present input may make the next move of the line.
    pub fn require_turn(self, line: &Game, people: &People) -> Outcome {
        let is_allowed = self.require(Deed::Move(line.position().turn()), people);
        self.moves.and(is_allowed).and(people.require(Deed::TakePart))
    }

    /// A side that a caller names is its side in the game, which says nothing about the seats of a puzzle.
    pub fn require(&self, deed: Deed, people: &People) -> Outcome {
        let side = people.origin.side.filter(|_| self.is_refereed);
        self.seats.rule(Origin { side, ..people.origin }, deed).at_once()
    }
}

/// A game, a puzzle, or anything else that has the board to itself.
pub trait Activity {
    /// What the pieces show.
    fn line(&self) -> &Game;

    fn stance(&self, people: &People) -> Stance;

    /// Carries out a command of its own. With `None`, the command means what it does anywhere.
    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome>;

    /// Says what it is, as it is on the board again after a restart or after what was put on top of it.
    fn come_back(&mut self, cx: &mut Context<'_>);

    /// What some words mean here.
    fn interpret(&self, command: Command) -> Command {
        command
    }

    /// Has the recogniser listen for its own phrases.
    fn expect(&self, _: &mut Expectation) {}

    /// Takes a legal move from a player, which its stance has let through.
    fn play(&mut self, _chosen: Move, _: Maker, _: &mut Context<'_>) -> Outcome {
        Ok(())
    }

    /// Takes the answer to a question, if that is one of its own.
    fn answer(&mut self, _: &Question, _answer: Command, _: &mut Context<'_>) -> Option<Outcome> {
        None
    }

    /// Takes the engine's verdict on the last move, if it has asked for one. With `None`, the engine has failed.
    fn take_verdict(&mut self, _: Option<&Judged>, _: &mut Context<'_>) {}

    /// Does what follows by itself at the end of each step.
    fn advance(&mut self, _: Waiting, _: &mut Context<'_>) {}

    /// Whether it plays moves by itself, one at each [`Self::beat`].
    fn pace(&self) -> Pace {
        Pace::Still
    }

    fn beat(&mut self, _: &mut Context<'_>) {}

    /// It is about to be taken off the board for good.
    fn leave(&mut self, _: &mut Context<'_>) {}

    fn clock(&self) -> Option<&Clock> {
        None
    }

    /// What "save game" and the PGN have of it.
    fn saved(&self, _: &People) -> SavedGame {
        SavedGame::of(self.line(), None, Default::default())
    }

    /// What "review the game" is about here, if anything.
    fn to_review(&self, _: &People) -> Option<(Topic, Game)> {
        None
    }
}

/// Whether an activity plays moves by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Still,
    /// It does, and is soon done, so a script waits for it.
    Brief,
    Long,
}
