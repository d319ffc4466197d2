//! A session, and a gantry that takes a second over each order.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_game::logistics::Layout;
use cyberchess_game::rules;
use cyberchess_game::session::{BoardEvent, Effect, Heard, Input, Mishap, Order, Session};
use cyberchess_table::Cell;
use shakmaty::{Chess, Position};

pub struct Table {
    pub session: Session,
    /// Where the pieces really are.
    pub pieces: Layout,
    pub orders: VecDeque<Order>,
    pub now: Duration,
    said: Vec<String>,
}

pub fn position(fen: &str) -> Chess {
    rules::parse_fen(fen).unwrap()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// A seeded game of random moves that favours captures and promotions, as the positions after each ply.
pub fn random_game(seed: u64, plies: usize) -> Vec<(shakmaty::Move, Chess)> {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), Chess::default());
    let next = |_| {
        let eagerness = |legal: &shakmaty::Move| {
            2 + u8::from(legal.is_zeroing()) + 4 * u8::from(legal.is_promotion() || legal.is_castle())
        };
        let chosen =
            position.legal_moves().into_iter().max_by_key(|legal| random.u32(..1_000 * u32::from(eagerness(legal))))?;
        position.play_unchecked(chosen);
        Some((chosen, position.clone()))
    };
    (0..plies).map_while(next).collect()
}

impl Table {
    pub fn switch_on(session: Session, pieces: Layout) -> Self {
        let mut table = Self { session, pieces, orders: VecDeque::new(), now: Duration::ZERO, said: Vec::new() };
        table.feed(Input::Start);
        table.feed(Input::Board(BoardEvent::Sensed(table.pieces.occupied())));
        table.feed(Input::Board(BoardEvent::Connected));
        table.settle();
        table
    }

    pub fn standard() -> Self {
        Self::at(&rules::fen(&Chess::default()))
    }

    pub fn at(fen: &str) -> Self {
        let mut table = Self::switch_on(Session::default(), Layout::standard());
        table.feed(Input::Assume(position(fen)));
        table.pieces = Layout::showing(position(fen).board()).unwrap();
        table.feed(Input::Board(BoardEvent::Sensed(table.pieces.occupied())));
        table.heard();
        table
    }

    pub fn feed(&mut self, input: Input) {
        for effect in self.session.handle(input, self.now) {
            match effect {
                Effect::Say(line) => self.said.push(line.text),
                Effect::Order(order) => self.orders.push_back(order),
                _ => {}
            }
        }
    }

    /// What the board has said since this was last asked.
    pub fn heard(&mut self) -> String {
        std::mem::take(&mut self.said).join(" ")
    }

    /// Says a line, lets the gantry finish, and returns the board's words.
    pub fn say(&mut self, line: &str) -> String {
        self.feed(Input::Typed(line.into()));
        self.settle();
        self.heard()
    }

    /// The same through a headset.
    pub fn say_as(&mut self, side: shakmaty::Color, line: &str) -> String {
        self.feed(Input::Heard { by: Some(side), heard: Heard::Sure(cyberchess_game::words::parse(line).unwrap()) });
        self.settle();
        self.heard()
    }

    /// Says each of the moves, and returns the words for the last.
    pub fn play(&mut self, moves: &str) -> String {
        moves.split_whitespace().fold(String::new(), |_, line| self.say(line))
    }

    pub fn settle(&mut self) {
        while let Some(order) = self.orders.pop_front() {
            self.wait(1.0);
            if let Order::Carry(carry) = order {
                assert!(self.pieces.at(carry.from).is_some() && self.pieces.at(carry.to).is_none(), "{carry:?}");
                self.pieces.apply(carry);
                self.feed(Input::Board(BoardEvent::Carried(carry)));
                self.feed(Input::Board(BoardEvent::Sensed(self.pieces.occupied())));
            }
            self.feed(Input::Board(BoardEvent::OrderEnded(Ok(()))));
        }
    }

    /// The gantry gives up on what it was asked.
    pub fn fail(&mut self, mishap: Mishap) {
        for _ in std::mem::take(&mut self.orders) {
            self.feed(Input::Board(BoardEvent::OrderEnded(Err(mishap.clone()))));
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        while let Some(deadline) = self.session.deadline().filter(|deadline| *deadline <= end) {
            self.now = self.now.max(deadline);
            self.feed(Input::Tick);
        }
        self.now = end;
    }

    /// The letter of the physical piece in a cell.
    pub fn on(&self, name: &str) -> Option<char> {
        self.pieces.at(cell(name)).map(|piece| piece.char())
    }

    /// The letters of the pieces in the capture cells, sorted.
    pub fn captured(&self) -> String {
        let mut letters: Vec<char> =
            self.pieces.pieces().filter(|(cell, _)| !cell.is_square()).map(|(_, piece)| piece.char()).collect();
        letters.sort_unstable();
        String::from_iter(letters)
    }

    /// One cell's light, as "#ff0000 blink".
    pub fn light(&self, name: &str) -> String {
        self.session
            .scene()
            .get(&cell(name))
            .map_or("dark".into(), |light| format!("{} {}", light.colour, light.effect))
    }
}
