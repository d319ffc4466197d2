//! The game's side of Board1: orders go out, and signals come back as the session's events.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_dbus::board::{self, BoardProxy, BoardSignal, Cause, Event, JobId, Outcome};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Error, Inbox, Result};
use cyberchess_game::io::{BoardEvent, Build, Input, Order, OrderFailure};
use cyberchess_game::logistics::{Bases, Carry, Speeds};
use cyberchess_table::{Cell, CellSet, Scene, Seat};
use futures_util::StreamExt;
use shakmaty::Color;
use zbus::Connection;
use zbus::fdo::{DBusProxy, NameOwnerChangedStream};

/// What the link has woken up for.
pub enum LinkEvent {
    Signal(BoardSignal),
    /// The board's service has come or gone.
    Owner {
        present: bool,
    },
}

pub struct BoardLink {
    board: BoardProxy<'static>,
    sim: SimProxy<'static>,
    signals: Inbox<BoardSignal>,
    owners: Option<NameOwnerChangedStream>,
    /// What the session has yet to be told, oldest first.
    inputs: VecDeque<Input>,
    own_jobs: Vec<JobId>,
    /// What to tell it whenever the board is there to be used.
    arrival: Option<BoardEvent>,
    is_lent: bool,
    /// Whether the session has halted the gantry since a stop was last acknowledged.
    has_halted: bool,
    shown: Option<Scene>,
    faces: Option<[String; 2]>,
}

impl BoardLink {
    pub async fn open(connection: &Connection) -> zbus::Result<Self> {
        let owners = match connection.is_bus() {
            true => {
                Some(DBusProxy::new(connection).await?.receive_name_owner_changed_with_args(&[(0, board::NAME)]).await?)
            }
            false => None,
        };
        let mut link = Self {
            board: board::connect(connection).await?,
            sim: sim::connect(connection).await?,
            signals: Inbox::open(connection).await?,
            owners,
            inputs: VecDeque::new(),
            own_jobs: Vec::new(),
            arrival: None,
            is_lent: false,
            has_halted: false,
            shown: None,
            faces: None,
        };
        link.greet().await;
        Ok(link)
    }

    async fn greet(&mut self) {
        self.start_afresh();
        match self.meet().await {
            Ok(events) => self.inputs.extend(events.into_iter().map(Input::Board)),
            Err(error) => tracing::warn!("waiting for cess-hwd: {error}"),
        }
    }

    /// How the board stands, as if it had just said so.
    async fn meet(&mut self) -> Result<Vec<BoardEvent>> {
        let simulated = self.board.simulated().await?;
        let speeds = speeds_of(&self.board).await?;
        let bases = Bases::from_millimetres(&self.board.bases().await?, self.board.pitch().await?);
        let floor = board::parse_floor(&self.board.floor().await?)?;
        let sensors = board::parse_cells(&self.board.sensors().await?)?;
        let arrival =
            self.arrival.insert(BoardEvent::Connected(Build { simulated, speeds, bases, floor, sensors })).clone();
        let occupied = board::parse_cells(&self.board.occupied().await?)?;
        self.is_lent = self.board.claimed().await?;
        let presence = match self.board.outage().await? {
            reason if !reason.is_empty() => BoardEvent::CutOff(reason),
            _ if self.is_lent => BoardEvent::Lent,
            _ => arrival,
        };
        let stop = self.board.stop_pending().await?.then_some(BoardEvent::Stopped);
        Ok(stop.into_iter().chain([BoardEvent::Sensed(occupied), presence]).collect())
    }

    fn presence(&mut self) -> Option<BoardEvent> {
        if self.is_lent {
            return Some(BoardEvent::Lent);
        }
        self.start_afresh();
        self.arrival.clone()
    }

    fn start_afresh(&mut self) {
        self.own_jobs.clear();
        self.shown = None;
        self.faces = None;
    }

    /// Waits for news, and gives `None` once the connection has closed. It is safe to cancel.
    pub async fn next_event(&mut self) -> Option<LinkEvent> {
        let owner = async {
            match &mut self.owners {
                Some(owners) => owners.next().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            signal = self.signals.next() => signal.map(LinkEvent::Signal),
            change = owner => Some(LinkEvent::Owner { present: change?.args().ok()?.new_owner().is_some() }),
        }
    }

    pub async fn take_in(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Signal(signal) => self.translate(signal.event),
            LinkEvent::Owner { present: true } => self.greet().await,
            LinkEvent::Owner { present: false } => self.inputs.push_back(Input::Board(BoardEvent::Gone)),
        }
    }

    fn translate(&mut self, event: Event) {
        let translated = match event {
            Event::Pressed => return self.inputs.push_back(Input::Switch),
            Event::Gestured { glove, gesture } => {
                return self.inputs.push_back(Input::Glove(Color::from_white(glove == Seat::White), gesture));
            }
            Event::StateChanged { .. } => None,
            Event::ClaimChanged { claimed } => {
                self.is_lent = claimed;
                self.presence()
            }
            Event::ControllerChanged { connected: true, .. } => self.presence(),
            Event::ControllerChanged { reason, .. } => {
                self.start_afresh();
                Some(BoardEvent::CutOff(reason))
            }
            Event::OccupancyChanged { occupied, cause: Cause::Hand } => Some(BoardEvent::Touched(occupied)),
            Event::OccupancyChanged { occupied, .. } => Some(BoardEvent::Sensed(occupied)),
            Event::Carried { from, to, .. } => Some(BoardEvent::Carried(Carry { from, to })),
            Event::JobEnded { job, outcome, reason } => {
                self.own_jobs.extract_if(.., |own| *own == job).next().map(|_| {
                    BoardEvent::OrderEnded(match outcome {
                        Outcome::Done => Ok(()),
                        Outcome::Stopped => Err(OrderFailure::Stopped),
                        Outcome::Interrupted => Err(OrderFailure::Interrupted),
                        Outcome::PieceLost => Err(OrderFailure::PieceLost),
                        _ => Err(OrderFailure::Failed(reason)),
                    })
                })
            }
        };
        self.inputs.extend(translated.map(Input::Board));
    }

    /// The next input that has arrived already.
    pub fn next_input(&mut self) -> Option<Input> {
        while self.inputs.is_empty() {
            let signal = self.signals.try_next()?;
            self.translate(signal.event);
        }
        self.inputs.pop_front()
    }

    pub async fn order(&mut self, order: Order) {
        let job = match order {
            Order::Carry(Carry { from, to }, crowd) => {
                self.board.carry_among(&from.to_string(), &to.to_string(), &crowd.letters()).await
            }
            Order::Recover => self.board.recover().await,
            Order::Sleep => self.board.sleep().await,
        };
        let failure = match job {
            Ok(job) => return self.own_jobs.push(job),
            Err(Error::NotHomed(_) | Error::Stranded(_)) => OrderFailure::Unready,
            Err(Error::NoPiece(_) | Error::CellTaken(_)) => OrderFailure::Interrupted,
            Err(error) => OrderFailure::Failed(error.to_string()),
        };
        self.inputs.push_back(Input::Board(BoardEvent::OrderEnded(Err(failure))));
    }

    pub async fn park(&self, cell: Cell) {
        // If this fails, so will the next carry, which says why.
        let _ = self.board.park(&cell.to_string()).await;
    }

    pub async fn ignore(&self, cells: CellSet, occupied: CellSet) {
        if let Err(error) = self.board.ignore(&cells.names(), &occupied.names()).await {
            tracing::warn!("cannot tell the board what stands on its unread cells: {error}");
        }
    }

    pub async fn stop(&mut self) {
        self.has_halted = true;
        if let Err(error) = self.board.halt().await {
            tracing::warn!("cannot stop the gantry: {error}");
        }
    }

    /// Call it once the session is stored. A stop that it has followed is then in its record, where "continue" lifts it.
    pub async fn acknowledge_stop(&mut self) {
        let is_told = !self.inputs.iter().any(|input| matches!(input, Input::Board(BoardEvent::Stopped)));
        if is_told && std::mem::take(&mut self.has_halted) {
            // If this fails, the next start only waits for "continue" once more.
            let _ = self.board.acknowledge_stop().await;
        }
    }

    /// A board that is not there gets these when it comes, and one without clocks does without.
    pub async fn show(&mut self, scene: Scene, faces: [String; 2]) {
        if self.shown.as_ref() != Some(&scene) {
            let _ = self.board.set_lights(&board::wire_scene(&scene)).await;
            self.shown = Some(scene);
        }
        if self.faces.as_ref() != Some(&faces) {
            let _ = self.board.set_clocks(&faces[0], &faces[1]).await;
            self.faces = Some(faces);
        }
    }

    /// In virtual time, lets up to `span` pass, and returns the time that is reached.
    pub async fn advance(&mut self, span: Duration) -> Result<Duration> {
        self.signals.during(self.sim.advance(span.as_secs_f64())).await.map(Duration::from_micros)
    }
}

/// A board's speeds, with its millimetres turned into cells.
async fn speeds_of(board: &BoardProxy<'_>) -> zbus::Result<Speeds> {
    let pitch = board.pitch().await?;
    let (drag, travel) = (board.drag_limits().await?, board.travel_limits().await?);
    Ok(Speeds::from_millimetres(pitch, drag, travel, board.swing_seconds().await?))
}
