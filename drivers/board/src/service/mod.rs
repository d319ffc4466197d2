//! Starts the machine's thread, and puts it on D-Bus.

mod board1;
mod builder1;
mod handle;
#[cfg(test)]
mod real_time_tests;
mod sim1;

use std::path::PathBuf;
use std::sync::mpsc;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use board1::Board1;
use builder1::Builder1;
use cyberchess_dbus::board::PATH;
use cyberchess_sim::Simulator;
use handle::Handle;
use sim1::Sim1;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use zbus::Connection;
use zbus::connection::Builder;
use zbus::object_server::SignalEmitter;

use crate::Config;
use crate::controller::{Controller, Serial};
use crate::hardware;
use crate::machine::{Machine, Outgoing, Parts, Request};
use crate::pace::{ControlledPace, Pace, RealPace, SimulatedClock, SimulatedPace};
use crate::store::Store;
use crate::wiring::WiringError;
use crate::wiring::linux::Linux;
use crate::wiring::simulated::Bench;

/// How to start the service.
pub struct Launch {
    /// The build.
    pub config: Config,
    /// Where to keep what must survive a power cut.
    pub state: Option<PathBuf>,
    /// Whether the simulator's time passes only through `Sim1.Advance`.
    pub virtual_time: bool,
}

/// The service cannot start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StartError {
    #[error(transparent)]
    Wiring(#[from] WiringError),
    #[error(transparent)]
    Simulator(#[from] cyberchess_sim::StorageError),
    #[error("cannot use the state folder {}: {cause}", folder.display())]
    StateFolder { folder: PathBuf, cause: std::io::Error },
    #[error("cannot start the board's thread: {0}")]
    Thread(std::io::Error),
}

type Emitters = Arc<Mutex<Vec<SignalEmitter<'static>>>>;

/// A running board. Dropping it halts the motors and releases the magnet.
pub struct BoardService {
    board: Board1,
    builder: Builder1,
    sim: Option<Sim1>,
    emitters: Emitters,
    thread: Option<JoinHandle<()>>,
}

impl BoardService {
    /// Takes the hardware, and homes it if its motors have passed their test and it was not left stopped. It must be
    /// called within a Tokio runtime.
    pub fn start(Launch { config, state, virtual_time }: Launch) -> Result<Self, StartError> {
        let open =
            |folder: PathBuf| Store::open(folder.clone()).map_err(|cause| StartError::StateFolder { folder, cause });
        let store = state.map(open).transpose()?.unwrap_or_default();
        let (requests, inbox) = mpsc::channel();
        let handle = Handle(requests);
        let (parts, sim) = if config.simulated {
            let (parts, simulator) = simulated_parts(&config, store, virtual_time)?;
            (parts, Some(Sim1 { machine: handle.clone(), simulator, virtual_time }))
        } else {
            (real_parts(&config, store, handle.clone())?, None)
        };
        Self::run(config, parts, sim, handle, inbox)
    }

    /// Starts the machine's thread, which reads from `inbox` what `handle` sends.
    fn run(
        config: Config,
        parts: Parts,
        sim: Option<Sim1>,
        handle: Handle,
        inbox: mpsc::Receiver<Request>,
    ) -> Result<Self, StartError> {
        let board = Board1 {
            machine: handle.clone(),
            router: config.router(),
            travel: config.travel(),
            swing: config.swing(),
            sensed: config.sensed_cells(),
            simulated: config.simulated,
        };
        let builder = Builder1 { machine: handle, config: config.clone(), benching: Arc::default() };
        let (outbox, outgoing) = unbounded_channel();
        let machine = Machine::new(config, parts, inbox, outbox);
        let thread =
            std::thread::Builder::new().name("board".into()).spawn(|| machine.run()).map_err(StartError::Thread)?;
        let emitters = Emitters::default();
        tokio::spawn(send_out(outgoing, emitters.clone()));
        Ok(Self { board, builder, sim, emitters, thread: Some(thread) })
    }

    /// Whether the machine's thread still answers.
    pub async fn is_alive(&self) -> bool {
        self.board.machine.ask(|_| {}).await.is_ok()
    }

    /// Serves the board on a new connection, which may be one of several.
    pub async fn serve(&self, builder: Builder<'static>) -> zbus::Result<Connection> {
        let builder = builder.serve_at(PATH, self.board.clone()).serve_at(PATH, self.builder.clone());
        let connection =
            self.sim.iter().fold(builder, |builder, sim| builder.serve_at(PATH, sim.clone())).build().await?;
        let emitter = SignalEmitter::new(&connection, PATH)?;
        self.emitters.lock().unwrap_or_else(PoisonError::into_inner).push(emitter);
        Ok(connection)
    }
}

fn simulated_parts(config: &Config, store: Store, virtual_time: bool) -> Result<(Parts, Simulator), StartError> {
    let bench = Bench::new(config);
    let simulator = bench.simulator.clone();
    if let Some(file) = store.file("simulator.json") {
        simulator.world().keep_in(&file)?;
    }
    let connect = |settings| Controller::connect(Box::new(simulator.clone()), settings, config);
    let controller = config.controller.as_ref().map(connect).transpose()?;
    let clock = SimulatedClock::new(simulator.clone(), virtual_time);
    let pace: Box<dyn Pace<Request>> = match controller.clone() {
        Some(controller) => Box::new(ControlledPace::simulated(controller, clock)),
        None => Box::new(SimulatedPace::new(clock, hardware::motors(&bench, config)?)),
    };
    Ok((Parts { pace, hardware: hardware::assemble(&bench, controller.as_ref(), config)?, store }, simulator))
}

fn real_parts(config: &Config, store: Store, waker: Handle) -> Result<Parts, StartError> {
    let wiring = Linux::find(config)?;
    let connect = |settings| Controller::connect(Box::new(Serial::new(settings)), settings, config);
    let controller = config.controller.as_ref().map(connect).transpose()?;
    let pace: Box<dyn Pace<Request>> = match controller.clone() {
        Some(controller) => Box::new(ControlledPace::real(controller, config.steps.priority)),
        None => {
            let pace =
                RealPace::start(hardware::motors(&wiring, config)?, config.steps.clone(), move || waker.tell(|_| {}));
            Box::new(pace.map_err(StartError::Thread)?)
        }
    };
    Ok(Parts { pace, hardware: hardware::assemble(&wiring, controller.as_ref(), config)?, store })
}

impl Drop for BoardService {
    fn drop(&mut self) {
        self.board.machine.tell(Machine::shut_down);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

async fn send_out(mut outgoing: UnboundedReceiver<Outgoing>, emitters: Emitters) {
    while let Some(next) = outgoing.recv().await {
        match next {
            Outgoing::Reply(reply) => reply(),
            Outgoing::Signal(signal) => {
                let emitters = emitters.lock().unwrap_or_else(PoisonError::into_inner).clone();
                for emitter in emitters {
                    // A connection that has closed has nobody left to tell.
                    let _ = Board1::announce(&emitter, &signal).await;
                }
            }
        }
    }
}
