//! The service with the real step thread, which keeps the motors to itself for the whole of a motion.

use std::time::{Duration, Instant};

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::{Magnet, Motors, Steps};
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::builder::{self, WorkshopProxy};
use cyberchess_dbus::{Error, peer_to_peer};

use cyberchess_dbus::Inbox;
use cyberchess_dbus::board::{BoardSignal, Event, Outcome};
use cyberchess_sim::Simulator;

use super::*;
use crate::sensing::{Scan, Sensors};

/// Only a hang gets this far.
const PATIENCE: Duration = Duration::from_secs(60);
/// So slow that a trip across the table ends only if it is stopped.
const CRAWLING: &str = "gantry = { steps_per_mm = 100, travel_speed = 1 }";

/// A driver on the simulator's wires, which brings the simulator's clock up to the wall's whenever it is used.
struct Live<Part: ?Sized> {
    part: Box<Part>,
    simulator: Simulator,
    started: Instant,
}

impl<Part: ?Sized> Live<Part> {
    fn now(&mut self) -> &mut Part {
        self.simulator.advance_to(self.started.elapsed());
        &mut self.part
    }
}

impl Motors for Live<dyn Motors> {
    fn wake(&mut self) -> Result<(), ChipError> {
        self.now().wake()
    }
    fn sleep(&mut self) -> Result<(), ChipError> {
        self.now().sleep()
    }
    fn step(&mut self, steps: Steps) -> Result<(), ChipError> {
        self.now().step(steps)
    }
    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        self.now().end_stops()
    }
    fn faulted(&mut self) -> Result<bool, ChipError> {
        self.now().faulted()
    }
}

impl Magnet for Live<dyn Magnet> {
    fn hold(&mut self, holding: bool) -> Result<(), ChipError> {
        self.now().hold(holding)
    }
    fn rest(&mut self) -> Result<(), ChipError> {
        self.now().rest()
    }
}

impl Sensors for Live<dyn Sensors> {
    fn scan_on(&mut self) -> Result<Option<Scan>, ChipError> {
        self.now().scan_on()
    }
}

struct Rig {
    board: BoardProxy<'static>,
    tools: WorkshopProxy<'static>,
    signals: Inbox<BoardSignal>,
    simulator: Simulator,
    _service: BoardService,
}

impl Rig {
    async fn homed(description: &str) -> Self {
        // A busy computer must not fail the test.
        let config = Config::parse(&format!("steps.late_limit_ms = 60000\n{description}"), true).unwrap();
        let bench = Bench::new(&config);
        let motors = hardware::motors(&bench, &config).unwrap();
        let mut hardware = hardware::assemble(&bench, None, &config).unwrap();
        let (simulator, started) = (bench.simulator, Instant::now());
        hardware.magnet = Box::new(Live { part: hardware.magnet, simulator: simulator.clone(), started });
        hardware.reeds = Some(Box::new(Live { part: hardware.reeds.unwrap(), simulator: simulator.clone(), started }));
        let motors = Box::new(Live { part: motors, simulator: simulator.clone(), started });
        let (requests, inbox) = mpsc::channel();
        let handle = Handle(requests);
        let waker = handle.clone();
        let pace = RealPace::start(motors, config.steps.clone(), move || waker.tell(|_| {}));
        let parts = Parts { pace: Box::new(pace.unwrap()), hardware, store: Store::default() };
        let service = BoardService::run(config, parts, None, handle, inbox).unwrap();

        let [near, far] = peer_to_peer();
        drop(service.serve(far).await.unwrap());
        let connection = near.build().await.unwrap();
        let board = board::connect(&connection).await.unwrap();
        let tools = builder::connect(&connection).await.unwrap();
        while board.state().await.unwrap() != "idle" {}
        Self { board, tools, signals: Inbox::open(&connection).await.unwrap(), simulator, _service: service }
    }

    /// Returns once the carriage has made some more steps, with the machine answering all the while.
    async fn see_it_move(&self) {
        for _ in 0..5 {
            let before = self.board.carriage().await.unwrap();
            while self.board.carriage().await.unwrap() == before {}
        }
    }
}

async fn patiently(test: impl Future<Output = ()>) {
    tokio::time::timeout(PATIENCE, test).await.expect("it hangs");
}

#[tokio::test]
async fn a_stop_gets_through_while_others_wait_for_parking_to_end() {
    patiently(async {
        let rig = Rig::homed(CRAWLING).await;
        rig.board.park("h8").await.unwrap();
        rig.see_it_move().await;
        let stop = async {
            rig.see_it_move().await;
            rig.board.stop().await
        };
        let (switches, commissioned, stopped) = tokio::join!(rig.tools.read_switches(), rig.tools.commission(), stop);
        stopped.unwrap();
        assert_eq!(switches.unwrap(), (false, false, false));
        // It had to wait with its write to the disk, and by then the halt had cost the carriage its bearings.
        assert!(matches!(commissioned, Err(Error::NotHomed(_))), "{commissioned:?}");
        assert_eq!(rig.board.state().await.unwrap(), "unhomed");
    })
    .await;
}

#[tokio::test]
async fn the_switches_are_refused_at_once_during_a_job() {
    patiently(async {
        let rig = Rig::homed(CRAWLING).await;
        rig.tools.jog(700.0, 0.0).await.unwrap();
        rig.see_it_move().await;
        assert!(matches!(rig.tools.read_switches().await, Err(Error::Busy(_))));
    })
    .await;
}

#[tokio::test]
async fn the_step_thread_takes_a_knight_between_the_simulators_pawns() {
    patiently(async {
        let mut rig = Rig::homed("").await;
        let carry = rig.board.carry("b1", "c3").await.unwrap();
        let outcome = loop {
            match rig.signals.next().await.unwrap().event {
                Event::JobEnded { job, outcome, .. } if job == carry => break outcome,
                _ => {}
            }
        };
        let world = rig.simulator.world();
        let c3 = Config::reference().grid().centre("c3".parse().unwrap());
        let arrived = world.pieces().iter().find(|piece| piece.at.distance(c3) < 0.2).map(|piece| piece.label);
        assert_eq!((outcome, arrived, world.collisions()), (Outcome::Done, Some('N'), 0));
    })
    .await;
}
