use std::path::Path;

use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::board::{self, BoardProxy, BoardSignal, Event, JobId, Outcome};
use cyberchess_dbus::builder::{self, WorkshopProxy};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Inbox, peer_to_peer};

pub struct Rig {
    pub board: BoardProxy<'static>,
    pub tools: WorkshopProxy<'static>,
    pub sim: SimProxy<'static>,
    /// Every event so far.
    pub events: Vec<Event>,
    signals: Inbox<BoardSignal>,
    _service: BoardService,
}

impl Rig {
    /// A board that has just been switched on. Its first job is to home.
    pub async fn start(description: &str, state: Option<&Path>) -> Self {
        let config = Config::parse(description, true).unwrap();
        let service =
            BoardService::start(Launch { config, state: state.map(Path::to_owned), virtual_time: true }).unwrap();
        let [near, far] = peer_to_peer();
        drop(service.serve(far).await.unwrap());
        let connection = near.build().await.unwrap();
        Self {
            board: board::connect(&connection).await.unwrap(),
            tools: builder::connect(&connection).await.unwrap(),
            sim: sim::connect(&connection).await.unwrap(),
            signals: Inbox::open(&connection).await.unwrap(),
            events: Vec::new(),
            _service: service,
        }
    }

    pub async fn homed(description: &str) -> Self {
        let mut rig = Self::start(description, None).await;
        assert_eq!(rig.finish(1).await, (Outcome::Done, String::new()));
        rig
    }

    /// Lets time pass up to the next signal, and returns the time in seconds.
    pub async fn advance(&mut self, seconds: f64) -> f64 {
        let micros = self.sim.advance(seconds).await.unwrap();
        self.events.extend(std::iter::from_fn(|| self.signals.try_next()).map(|signal| signal.event));
        micros as f64 / 1e6
    }

    pub async fn wait(&mut self, seconds: f64) {
        let mut now = self.advance(0.0).await;
        let end = now + seconds;
        while now < end - 1e-5 {
            now = self.advance(end - now).await;
        }
    }

    /// Lets time pass until a job has ended.
    pub async fn finish(&mut self, id: JobId) -> (Outcome, String) {
        let give_up = self.advance(0.0).await + 600.0;
        loop {
            let ended = self.events.iter().rev().find_map(|event| match event {
                Event::JobEnded { job, outcome, reason } if *job == id => Some((*outcome, reason.clone())),
                _ => None,
            });
            match ended {
                Some(ended) => return ended,
                None => assert!(self.advance(10.0).await < give_up, "job {id} does not end"),
            }
        }
    }

    pub async fn carry(&mut self, from: &str, to: &str) -> Outcome {
        let job = self.board.carry(from, to).await.unwrap();
        self.finish(job).await.0
    }

    /// Starts a carry, and lets time pass until the piece has been dragged for that long.
    pub async fn drag_for(&mut self, from: &str, to: &str, seconds: f64) -> JobId {
        let job = self.board.carry(from, to).await.unwrap();
        while self.sim.carriage().await.unwrap().2 < 1.0 {
            self.wait(0.01).await;
        }
        self.wait(seconds).await;
        job
    }

    /// The letter of the piece that stands within `millimetres` of a cell's centre.
    pub async fn near(&self, cell: &str, millimetres: f64) -> Option<String> {
        let cell = board::parse_cell(cell).unwrap();
        let pitch = self.board.pitch().await.unwrap();
        let floor = board::parse_floor(&self.board.floor().await.unwrap()).unwrap();
        let [x, y] = <[f64; 2]>::from(floor.centre(cell)).map(|place| place * pitch);
        let pieces = self.sim.pieces().await.unwrap();
        pieces.into_iter().find(|piece| (piece.2 - x).hypot(piece.3 - y) <= millimetres).map(|piece| piece.0)
    }

    /// The letter of the piece that stands right on a cell.
    pub async fn on(&self, cell: &str) -> Option<String> {
        self.near(cell, 0.2).await
    }
}
