//! Both services within the test's own process, in virtual time.

use std::collections::BTreeMap;
use std::path::Path;

use cyberchess::InProcess;
use cyberchess_cli::{Connections, Host, Simulation};
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::game::{self, GameProxy, GameSignal};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_game::clock::TimeControl;
use cyberchess_game::logistics::Layout;
use cyberchess_game::rules::parse_fen;
use cyberchess_table::CellSet;
use shakmaty::{Piece, Position};

/// How many trials a long test makes: `all` under `make endurance`, and a tenth of that otherwise.
pub fn trials(all: u64) -> u64 {
    if is_endurance() { all } else { all / 10 }
}

pub fn is_endurance() -> bool {
    std::env::var_os("ENDURANCE").is_some()
}

pub struct Simulated {
    pub game: GameProxy<'static>,
    pub board: BoardProxy<'static>,
    pub sim: SimProxy<'static>,
    /// All that the game has signalled.
    pub signals: Vec<GameSignal>,
    connections: Connections,
}

impl Simulated {
    pub async fn start(state: Option<&Path>, clock: &str) -> Self {
        Self::configured(state, clock, "").await
    }

    pub async fn configured(state: Option<&Path>, clock: &str, settings: &str) -> Self {
        Self::built("/dev/null".as_ref(), state, clock, settings).await
    }

    /// `board` is the file that describes it.
    pub async fn built(board: &Path, state: Option<&Path>, clock: &str, settings: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, settings).unwrap();
        let (state, clock) = (state.map(Path::to_owned), clock.parse::<TimeControl>().ok());
        let (config, board) = (Some(file.path().into()), Some(board.into()));
        let connections = InProcess.simulate(Simulation { fast: true, audio: false, state, clock, config, board });
        let connections = connections.await.unwrap();
        Self {
            game: game::connect(&connections.game).await.unwrap(),
            board: board::connect(&connections.board).await.unwrap(),
            sim: sim::connect(&connections.board).await.unwrap(),
            signals: Vec::new(),
            connections,
        }
    }

    pub async fn sensors(&self) -> CellSet {
        board::parse_cells(&self.board.sensors().await.unwrap()).unwrap()
    }

    /// A new board that has homed.
    pub async fn ready() -> Self {
        let mut table = Self::start(None, "none").await;
        table.rest().await;
        table
    }

    pub async fn wait(&mut self, seconds: f64) {
        self.connections.signals.during(self.game.wait(seconds)).await.unwrap();
        self.signals.extend(std::iter::from_fn(|| self.connections.signals.try_next()));
    }

    pub async fn rest(&mut self) {
        self.connections.signals.during(self.game.wait_until("at-rest")).await.unwrap();
        self.wait(0.0).await;
    }

    /// Says a line, and returns the board's words once it is at rest.
    pub async fn say(&mut self, line: &str) -> String {
        self.rest().await;
        self.signals.clear();
        let _ = self.game.say(line).await;
        self.rest().await;
        self.said()
    }

    pub fn said(&self) -> String {
        let lines = self
            .signals
            .iter()
            .filter_map(|signal| if let GameSignal::Said { text } = signal { Some(&**text) } else { None });
        lines.collect::<Vec<_>>().join(" ")
    }

    /// Waits, while virtual time stands still, until the board has said `words`. It forgets all up to them.
    pub async fn hear(&mut self, words: &str) {
        loop {
            let is_it = |signal: &GameSignal| matches!(signal, GameSignal::Said { text } if text.contains(words));
            if let Some(place) = self.signals.iter().position(is_it) {
                return drop(self.signals.drain(..=place));
            }
            let next = tokio::time::timeout(crate::bus::PATIENCE, self.connections.signals.next()).await;
            self.signals.extend(next.unwrap_or_else(|_| panic!("\"{words}\" is not in: {}", self.said())));
        }
    }

    /// Calls a move, with a liking for captures and pawns so that games get somewhere. A game that is over is replaced.
    pub async fn call_move(&mut self, random: &mut fastrand::Rng) -> String {
        if self.game.state().await.unwrap() == "over" {
            self.game.new_game().await.unwrap();
            self.rest().await;
        }
        let uci = cyberchess_game::rules::uci(eager_move(&parse_fen(&self.game.fen().await.unwrap()).unwrap(), random));
        self.game.play(&uci).await.unwrap();
        uci
    }

    /// Brings the pieces that the board asks for, and takes away any in their way.
    pub async fn fetch(&mut self) {
        let standing = self.true_layout().await.unwrap().occupied().names();
        for (cell, piece) in self.game.wanted().await.unwrap().into_iter().collect::<BTreeMap<_, _>>() {
            if standing.contains(&cell) {
                self.sim.lift(&cell).await.unwrap();
                self.sim.put_off().await.unwrap();
            }
            self.sim.pick_up(&piece).await.unwrap();
            self.sim.place(&cell).await.unwrap();
            self.wait(0.3).await;
        }
    }

    /// Where the simulator's pieces really are, unless one is between cells.
    pub async fn true_layout(&self) -> Option<Layout> {
        let pieces = self.sim.pieces().await.unwrap().into_iter();
        pieces.map(|(letter, cell, ..)| Some((cell.parse().ok()?, Piece::from_char(letter.parse().ok()?)?))).collect()
    }

    /// Whether every piece is where the record has it, and the squares show the game.
    pub async fn agrees(&self) -> bool {
        let (position, record) =
            (parse_fen(&self.game.fen().await.unwrap()).unwrap(), self.game.pieces().await.unwrap());
        self.true_layout().await.is_some_and(|layout| {
            let is_recorded = |(cell, piece): (_, Piece)| record.get(&format!("{cell}")) == Some(&piece.char().into());
            layout.pieces().count() == record.len()
                && layout.pieces().all(is_recorded)
                && layout.shows(position.board())
        })
    }
}

pub fn eager_move(position: &shakmaty::Chess, random: &mut fastrand::Rng) -> shakmaty::Move {
    let eagerness = |legal: &shakmaty::Move| 4 + u32::from(legal.is_zeroing()) + 8 * u32::from(legal.is_castle());
    position.legal_moves().into_iter().max_by_key(|legal| random.u32(..1_000 * eagerness(legal))).unwrap()
}

/// Up to so many plies of such moves, and the position that they lead to.
pub fn random_game(seed: u64, plies: usize) -> (Vec<shakmaty::Move>, shakmaty::Chess) {
    let (mut random, mut game) = (fastrand::Rng::with_seed(seed), cyberchess_game::rules::Game::default());
    while game.played().len() < plies && game.forced_ending().is_none() {
        game.play(eager_move(game.position(), &mut random), None);
    }
    (game.played().iter().map(|played| played.chosen).collect(), game.position().clone())
}
