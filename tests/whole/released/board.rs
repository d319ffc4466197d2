//! Board1's errors, and its words for states and outcomes. No game runs, and time is virtual.

use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::board::{self, BoardProxy, BoardSignal, Event, JobId};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Inbox, builder, peer_to_peer};

use super::Seen;
use crate::bus::{PrivateBus, patiently};

struct Rig {
    board: BoardProxy<'static>,
    sim: SimProxy<'static>,
    signals: Inbox<BoardSignal>,
    /// Each state that has been signalled.
    states: Vec<String>,
    _service: BoardService,
}

impl Rig {
    async fn homed() -> Self {
        let launch = Launch { config: Config::reference(), state: None, virtual_time: true };
        let service = BoardService::start(launch).unwrap();
        let [near, far] = peer_to_peer();
        // The service keeps its own end.
        drop(service.serve(far).await.unwrap());
        let connection = near.build().await.unwrap();
        let mut rig = Self {
            board: board::connect(&connection).await.unwrap(),
            sim: sim::connect(&connection).await.unwrap(),
            signals: Inbox::open(&connection).await.unwrap(),
            states: Vec::new(),
            _service: service,
        };
        rig.outcome(rig.board.home().await.unwrap()).await;
        rig
    }

    async fn asleep() -> Self {
        let mut rig = Self::homed().await;
        rig.outcome(rig.board.sleep().await.unwrap()).await;
        rig
    }

    /// One whose magnet has just taken hold of a pawn.
    async fn carrying() -> (Self, JobId) {
        let rig = Self::homed().await;
        let job = rig.board.carry("e2", "e5").await.unwrap();
        patiently(async {
            while rig.sim.carriage().await.unwrap().2 < 1.0 {
                rig.sim.advance(0.05).await.unwrap();
            }
        })
        .await;
        (rig, job)
    }

    /// Returns once the board has noticed.
    async fn cut_power(&self) {
        self.sim.set_power(false).await.unwrap();
        patiently(async {
            while self.board.troubles().await.unwrap().is_empty() {
                self.sim.advance(1.0).await.unwrap();
            }
        })
        .await;
    }

    /// Lets time pass until that job has ended.
    async fn outcome(&mut self, awaited: JobId) -> String {
        patiently(async {
            loop {
                match self.signals.try_next().map(|signal| signal.event) {
                    Some(Event::JobEnded { job, outcome, .. }) if job == awaited => return outcome.to_string(),
                    Some(Event::StateChanged { state, .. }) => self.states.push(state.to_string()),
                    Some(_) => {}
                    None => drop(self.sim.advance(1.0).await.unwrap()),
                }
            }
        })
        .await
    }
}

#[tokio::test]
async fn errors_keep_their_names() {
    let mut seen = Seen::default();
    seen.note_error("a carry after Sleep", Rig::asleep().await.board.carry("e2", "e4").await);

    let rig = Rig::homed().await;
    seen.note_error("a cell off the table", rig.board.carry("e2", "e9").await);
    seen.note_error("a carry from an empty cell", rig.board.carry("e4", "e5").await);
    seen.note_error("a carry to an occupied cell", rig.board.carry("e2", "e7").await);
    rig.cut_power().await;
    seen.note_error("a job while the chips have no power", rig.board.home().await);

    let (mut rig, job) = Rig::carrying().await;
    rig.sim.advance(0.2).await.unwrap();
    rig.board.stop().await.unwrap();
    rig.outcome(job).await;
    seen.note_error("a carry after one that was stopped", rig.board.carry("a2", "a3").await);

    // A claim belongs to a name on a bus.
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    let tool = builder::connect(&bus.connect().await).await.unwrap();
    tool.claim().await.unwrap();
    seen.note_error("a job while a tool has the board", board::connect(&bus.connection).await.unwrap().home().await);
    seen.assert_as_released("errors of the board");
}

#[tokio::test]
async fn outcomes_keep_their_names() {
    let mut seen = Seen::default();
    let (mut rig, job) = Rig::carrying().await;
    seen.note("a carry that is left alone", rig.outcome(job).await);

    let (mut rig, job) = Rig::carrying().await;
    rig.board.cancel(job).await.unwrap();
    seen.note("Cancel", rig.outcome(job).await);

    let (mut rig, job) = Rig::carrying().await;
    rig.board.stop().await.unwrap();
    seen.note("Stop", rig.outcome(job).await);

    let (mut rig, job) = Rig::carrying().await;
    rig.sim.lift("a8").await.unwrap();
    seen.note("a hand on another piece", rig.outcome(job).await);

    let (mut rig, job) = Rig::carrying().await;
    rig.sim.lift("e2").await.unwrap();
    seen.note("a piece taken from the magnet", rig.outcome(job).await);

    let (mut rig, job) = Rig::carrying().await;
    rig.sim.set_driver_fault(true).await.unwrap();
    seen.note("a motor driver in trouble", rig.outcome(job).await);
    seen.assert_as_released("outcomes of jobs");
}

#[tokio::test]
async fn states_keep_their_names() {
    let mut seen = Seen::default();
    let mut rig = Rig::asleep().await;
    seen.note("after Sleep", rig.board.state().await.unwrap());
    rig.outcome(rig.board.home().await.unwrap()).await;
    seen.note("on the way home", rig.states);

    let (mut rig, job) = Rig::carrying().await;
    seen.note("in a carry", rig.board.state().await.unwrap());
    rig.sim.drop_piece(60.0).await.unwrap();
    rig.outcome(job).await;
    seen.note("on the way to a dropped piece", rig.states.clone());

    rig.cut_power().await;
    seen.note("while the chips have no power", rig.board.state().await.unwrap());
    seen.assert_as_released("states of the board");
}
