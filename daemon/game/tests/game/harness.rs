//! A session, with a gantry that takes a second over each order, a hand, and a library in memory.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use cyberchess_game::coach::Puzzle;
use cyberchess_game::io::{
    BoardEvent, Build, Call, Chime, Effect, Filed, Filing, Heard, Input, LibraryTask, Order, OrderFailure, Storage,
};
use cyberchess_game::logistics::{Bases, Layout, Speeds, square_of};
use cyberchess_game::message::FileTask;
use cyberchess_game::rules;
use cyberchess_game::saved::SavedGame;
use cyberchess_game::session::{Record, Roster, Session};
use cyberchess_game::words;
use cyberchess_library::Library;
use cyberchess_table::{Cell, CellSet};
use shakmaty::{Board, Chess, Piece, Position};

use crate::origins::{self, call, typed};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const NO_ROOM: &str = "the disk is full";

pub struct Table {
    pub session: Session,
    /// Where the pieces really are.
    pub pieces: Layout,
    /// The cells whose reeds never close.
    pub dead: CellSet,
    pub orders: VecDeque<Order>,
    pub now: Duration,
    pub library: Rc<Library>,
    /// How often it has been switched on before.
    runs: u64,
    pub disk_is_full: bool,
    /// Every effect so far.
    pub effects: Vec<Effect>,
    held: Vec<Piece>,
    said: Vec<String>,
}

/// Some moves in SAN, and how they have ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub moves: Vec<String>,
    pub result: Option<String>,
}

impl Line {
    fn of(saved: &SavedGame) -> Self {
        let moves = saved.game().unwrap().played().iter().map(|played| played.san.to_string()).collect();
        Self { moves, result: saved.ending.clone().map(|(result, _)| result).filter(|result| result != "*") }
    }

    /// Whether whoever has this line has the other too.
    pub fn has(&self, other: &Self) -> bool {
        if other.result.is_some() { self == other } else { self.moves.starts_with(&other.moves) }
    }
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub fn position(fen: &str) -> Chess {
    rules::parse_fen(fen).unwrap()
}

/// Two are a few pieces from the standard position, and the others are far from it.
fn puzzles() -> impl Iterator<Item = Puzzle> {
    let rows = [
        ["R2", "3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1", "a7a6 e2e8 d8e8 e1e8", "1200"],
        ["fool", "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2", "g2g4 d8h4", "1250"],
        ["M1", "6k1/p4ppp/8/8/8/8/8/R2R2K1 b - - 0 1", "a7a5 d1d8", "1000"],
        ["Q1", "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2", "d8g5 f3g5", "600"],
        ["E1", "7k/p5pp/8/8/8/8/8/1R1R2K1 b - - 0 1", "a7a5 d1d8", "500"],
    ];
    rows.into_iter().map(|[id, fen, moves, rating]| Puzzle::from_fields(id, fen, moves, rating).unwrap())
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Those of the reference machine.
pub fn speeds() -> Speeds {
    Speeds::from_millimetres(63.5, (200.0, 1_000.0), (400.0, 2_000.0), 0.25)
}

pub fn connected(simulated: bool) -> BoardEvent {
    BoardEvent::Connected(Build {
        simulated,
        speeds: speeds(),
        bases: Bases([0.5; 6]),
        floor: Default::default(),
        sensors: CellSet::ALL,
    })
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

/// A session with these lines in the `[game]` section of its settings.
pub fn configured(mut session: Session, settings: &str) -> Session {
    session.configure(toml::from_str(settings).unwrap(), false);
    session
}

impl Table {
    pub fn switch_on(session: Session, pieces: Layout) -> Self {
        Self::connect(session, pieces, true)
    }

    /// A session that has had no input yet.
    pub fn unplugged(session: Session, pieces: Layout) -> Self {
        Self {
            session,
            pieces,
            dead: CellSet::EMPTY,
            orders: VecDeque::new(),
            now: Duration::ZERO,
            library: Library::in_memory().into(),
            runs: 0,
            disk_is_full: false,
            effects: Vec::new(),
            held: Vec::new(),
            said: Vec::new(),
        }
    }

    pub fn connect(session: Session, pieces: Layout, simulated: bool) -> Self {
        Self::unplugged(session, pieces).started(simulated)
    }

    fn started(mut self, simulated: bool) -> Self {
        self.feed(Input::Start);
        self.feed(Input::Board(BoardEvent::Sensed(self.reeds())));
        self.feed(Input::Board(connected(simulated)));
        self.settle();
        self
    }

    /// The session of the next run, from what has been stored.
    pub fn restored(&mut self, record: &Record, roster: &Roster) -> Option<Session> {
        let mut session = Session::restore(through_json(record)).ok()?;
        session.set_roster(through_json(roster));
        self.runs += 1;
        session.seed(self.runs);
        Some(session)
    }

    /// Cuts the power, and switches on again.
    pub fn restart(mut self) -> Self {
        let session = self.restored(&self.session.record(), &self.session.roster().clone()).unwrap();
        Self { library: self.library, runs: self.runs, ..Self::unplugged(session, self.pieces) }.started(true)
    }

    pub fn standard() -> Self {
        Self::at(START)
    }

    pub fn at(fen: &str) -> Self {
        Self::with(fen, "")
    }

    /// A game that has just started, and whose opening lights are over.
    pub fn with(fen: &str, settings: &str) -> Self {
        let mut table = Self::switch_on(configured(Session::default(), settings), Layout::standard());
        table.feed(call(Call::Assume(position(fen))));
        table.pieces = Layout::showing(position(fen).board()).unwrap();
        table.feed(Input::Board(BoardEvent::Sensed(table.reeds())));
        table.wait(2.0);
        table.heard();
        table
    }

    /// As in the service, the files answer in order, and before anything else happens.
    pub fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.session.handle(input, self.now) {
                self.effects.push(effect.clone());
                match effect {
                    Effect::Say(line) => self.said.push(line.text),
                    Effect::Order(order) => self.orders.push_back(order),
                    Effect::File(filing) => inputs.push_back(Input::Filed(self.file(filing))),
                    _ => {}
                }
            }
        }
    }

    fn file(&mut self, filing: Filing) -> Filed {
        match filing {
            Filing::Library(LibraryTask::Keep(_)) if self.disk_is_full => Filed::Kept(Err(NO_ROOM.into())),
            Filing::Library(LibraryTask::Save { .. } | LibraryTask::Delete(_)) if self.disk_is_full => {
                Filed::Failed(FileTask::Save, NO_ROOM.into())
            }
            Filing::Library(task) => self.library.file(task),
            Filing::Secure(rest) if self.disk_is_full => Filed::Secured(rest, Storage::Failed(NO_ROOM.into())),
            Filing::Secure(rest) => Filed::Secured(rest, Storage::Stored),
            Filing::Puzzle(id) => Filed::Puzzles(puzzles().filter(|puzzle| puzzle.id() == Some(id)).collect()),
            Filing::Puzzles { seen, .. } => {
                Filed::Puzzles(puzzles().filter(|puzzle| !seen.contains(&puzzle.id().unwrap())).collect())
            }
        }
    }

    fn numbers(&self) -> impl Iterator<Item = u32> {
        self.library.results(None).unwrap().into_iter().map(|(number, _)| number)
    }

    /// Each game of the library, as PGN.
    pub fn archive(&self) -> Vec<String> {
        self.numbers().map(|number| self.library.pgn(number).unwrap()).collect()
    }

    /// Every line of every game.
    pub fn lines(&self) -> Vec<Line> {
        self.numbers().flat_map(|number| self.library.lines(number).unwrap()).map(|line| Line::of(&line)).collect()
    }

    /// The moves in each slot.
    pub fn saves(&self) -> BTreeMap<u32, Vec<String>> {
        let slots = self.library.slots().unwrap().into_iter();
        slots.map(|(slot, ..)| (slot, Line::of(&self.library.load(slot).unwrap()).moves)).collect()
    }

    pub fn reeds(&self) -> CellSet {
        self.pieces.occupied() - self.dead
    }

    /// Tells the session what the reeds show now.
    pub fn touch(&mut self) {
        self.feed(Input::Board(BoardEvent::Touched(self.reeds())));
    }

    /// `-e2` lifts, `+e4` puts down the piece that was lifted last, and `off` puts it away. `N` takes a white knight
    /// from beside the table. Each takes a quarter of a second, and a number is a rest.
    pub fn hand(&mut self, verbs: &str) {
        for verb in verbs.split_whitespace() {
            match verb.split_at(1) {
                ("-", name) => {
                    self.held.push(self.pieces.at(cell(name)).unwrap());
                    self.pieces.put(cell(name), None);
                }
                ("+", name) => self.pieces.put(cell(name), Some(self.held.pop().unwrap())),
                ("o", "ff") => drop(self.held.pop()),
                (letter, _) => self.held.extend(Piece::from_char(letter.parse().unwrap())),
            }
            self.touch();
            self.wait(verb.parse::<f64>().ok().filter(|_| !verb.starts_with(['-', '+'])).unwrap_or(0.25));
        }
    }

    /// The same, with three seconds to settle. Returns the board's words.
    pub fn by_hand(&mut self, verbs: &str) -> String {
        self.hand(verbs);
        self.after(3.0)
    }

    /// Lets time pass and the gantry finish, and returns the board's words.
    pub fn after(&mut self, seconds: f64) -> String {
        self.wait(seconds);
        self.settle();
        self.heard()
    }

    /// The moves so far.
    pub fn history(&self) -> String {
        self.session.view().history.join(" ")
    }

    pub fn question(&self) -> &'static str {
        self.session.view().prompt.and_then(|prompt| prompt.name()).unwrap_or_default()
    }

    pub fn state(&self) -> &'static str {
        self.session.view().state.into()
    }

    pub fn time_control(&self) -> String {
        self.session.view().time_control.to_string()
    }

    /// Whether the real pieces on the squares are the game's.
    pub fn shows_game(&self) -> bool {
        let on_squares = self.pieces.pieces().filter_map(|(cell, piece)| Some((square_of(cell)?, piece)));
        on_squares.collect::<Board>() == *position(&self.session.view().fen).board()
    }

    pub fn chimes(&self) -> Vec<Chime> {
        self.effects
            .iter()
            .filter_map(|effect| if let Effect::Chime(chime) = effect { Some(*chime) } else { None })
            .collect()
    }

    /// The cells that show a light such as "#ff0000 blink".
    pub fn lit(&self, light: &str) -> String {
        let names = Cell::all().map(|cell| cell.to_string()).filter(|name| self.light(name) == light);
        names.collect::<Vec<_>>().join(" ")
    }

    /// What the board has said since this was last asked.
    pub fn heard(&mut self) -> String {
        std::mem::take(&mut self.said).join(" ")
    }

    /// Says a line, lets the gantry finish, and returns the board's words.
    pub fn say(&mut self, line: &str) -> String {
        self.feed(typed(line));
        self.settle();
        self.heard()
    }

    /// The same through a headset.
    pub fn say_as(&mut self, side: shakmaty::Color, line: &str) -> String {
        self.feed(origins::heard(Some(side), Heard::sure(words::parse(line).unwrap())));
        self.settle();
        self.heard()
    }

    /// Says a line into the shared microphone, and returns the board's words before the gantry has moved.
    pub fn speak(&mut self, line: &str) -> String {
        let Some(heard) = Heard::of(words::understand(line, &self.session.expectation())) else { return String::new() };
        self.feed(origins::heard(None, heard));
        self.heard()
    }

    /// Says each of the moves, and returns the words for the last.
    pub fn play(&mut self, moves: &str) -> String {
        moves.split_whitespace().fold(String::new(), |_, line| self.say(line))
    }

    pub fn settle(&mut self) {
        while let Some(order) = self.orders.pop_front() {
            self.wait(1.0);
            if let Order::Carry(carry, _) = order {
                assert!(self.pieces.at(carry.from).is_some() && self.pieces.at(carry.to).is_none(), "{carry:?}");
                self.pieces.apply(carry);
                self.feed(Input::Board(BoardEvent::Carried(carry)));
                self.feed(Input::Board(BoardEvent::Sensed(self.reeds())));
            }
            self.feed(Input::Board(BoardEvent::OrderEnded(Ok(()))));
        }
    }

    /// The gantry gives up on what it was asked.
    pub fn fail(&mut self, failure: OrderFailure) {
        for _ in std::mem::take(&mut self.orders) {
            self.feed(Input::Board(BoardEvent::OrderEnded(Err(failure.clone()))));
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        let (end, mut ticks_in_place) = (self.now + Duration::from_secs_f64(seconds), 0);
        while let Some(deadline) = self.session.deadline().filter(|deadline| *deadline <= end) {
            self.now = self.now.max(deadline);
            self.feed(Input::Tick);
            ticks_in_place = if self.session.deadline() == Some(deadline) { ticks_in_place + 1 } else { 0 };
            assert!(ticks_in_place < 10, "time stands still");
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
