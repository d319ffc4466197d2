//! The service with the real step thread, which keeps the motors to itself for the whole of a motion.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::{Motors, Steps};
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::builder::{self, WorkshopProxy};
use cyberchess_dbus::{Error, peer_to_peer};

use super::*;

/// Only a hang gets this far.
const PATIENCE: Duration = Duration::from_secs(60);
/// So slow that a trip across the table ends only if it is stopped.
const CRAWLING: &str = "gantry = { steps_per_mm = 100, travel_speed = 1, drag_speed = 100 }";

/// A carriage that counts its steps from the end stops.
struct Carriage([i32; 2]);

impl Motors for Carriage {
    fn wake(&mut self) -> Result<(), ChipError> {
        Ok(())
    }
    fn sleep(&mut self) -> Result<(), ChipError> {
        Ok(())
    }
    fn step(&mut self, steps: Steps) -> Result<(), ChipError> {
        self.0 = [0, 1].map(|motor| self.0[motor] + i32::from(steps[motor]));
        Ok(())
    }
    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        Ok(self.0.map(|steps| steps <= 0))
    }
    fn faulted(&mut self) -> Result<bool, ChipError> {
        Ok(false)
    }
}

struct Rig {
    board: BoardProxy<'static>,
    tools: WorkshopProxy<'static>,
    _service: BoardService,
}

impl Rig {
    async fn homed() -> Self {
        let config = Config::parse(CRAWLING, true).unwrap();
        let simulator = Simulator::new(wiring::simulated::spec(&config));
        let (_, hardware) = hardware::assemble(&simulator, &config).unwrap();
        let (requests, inbox) = mpsc::channel();
        let handle = Handle(requests);
        let waker = handle.clone();
        let pace = RealPace::start(Box::new(Carriage([10; 2])), config.steps.clone(), move || waker.tell(|_| {}));
        let parts = Parts { pace: Box::new(pace.unwrap()), hardware, store: Store::default() };
        let service = BoardService::run(config, parts, None, handle, inbox).unwrap();

        let [near, far] = peer_to_peer();
        drop(service.serve(far).await.unwrap());
        let connection = near.build().await.unwrap();
        let board = board::connect(&connection).await.unwrap();
        let tools = builder::connect(&connection).await.unwrap();
        while board.state().await.unwrap() != "idle" {}
        Self { board, tools, _service: service }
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
        let rig = Rig::homed().await;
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
        let rig = Rig::homed().await;
        rig.tools.jog(700.0, 0.0).await.unwrap();
        rig.see_it_move().await;
        assert!(matches!(rig.tools.read_switches().await, Err(Error::Busy(_))));
    })
    .await;
}
