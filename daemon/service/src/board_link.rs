//! The game's side of Board1: orders go out, and signals come back as the session's events.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_dbus::board::{self, BoardProxy, BoardSignal, Cause, Event, JobId, Outcome};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Error, Inbox, Result};
use cyberchess_game::logistics::Carry;
use cyberchess_game::session::{BoardEvent, Input, Mishap, Order};
use cyberchess_table::{Cell, CellSet, Scene, Seat};
use futures_util::StreamExt;
use shakmaty::Color;
use zbus::Connection;
use zbus::fdo::{DBusProxy, NameOwnerChangedStream};

/// What the link has woken up for.
pub enum Stirring {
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
    simulated: bool,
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
            simulated: false,
            shown: None,
            faces: None,
        };
        link.greet().await;
        Ok(link)
    }

    async fn greet(&mut self) {
        (self.own_jobs, self.shown, self.faces) = (Vec::new(), None, None);
        match self.board.occupied().await.map_err(Into::into).and_then(|names| board::parse_cells(&names)) {
            Ok(occupied) => {
                let lent = self.board.claimed().await.unwrap_or(false);
                self.simulated = self.board.simulated().await.unwrap_or(false);
                let presence =
                    if lent { BoardEvent::Lent } else { BoardEvent::Connected { simulated: self.simulated } };
                self.inputs.extend([BoardEvent::Sensed(occupied), presence].map(Input::Board));
            }
            Err(error) => tracing::warn!("waiting for cess-hwd: {error}"),
        }
    }

    /// Waits for news, and gives `None` once the connection has closed. It is safe to cancel.
    pub async fn stirring(&mut self) -> Option<Stirring> {
        let owner = async {
            match &mut self.owners {
                Some(owners) => owners.next().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            signal = self.signals.next() => signal.map(Stirring::Signal),
            change = owner => Some(Stirring::Owner { present: change?.args().ok()?.new_owner().is_some() }),
        }
    }

    pub async fn take_in(&mut self, stirring: Stirring) {
        match stirring {
            Stirring::Signal(signal) => self.translate(signal.event),
            Stirring::Owner { present: true } => self.greet().await,
            Stirring::Owner { present: false } => self.inputs.push_back(Input::Board(BoardEvent::Gone)),
        }
    }

    fn translate(&mut self, event: Event) {
        let translated = match event {
            Event::Pressed => return self.inputs.push_back(Input::Switch),
            Event::Gestured { glove, gesture } => {
                return self.inputs.push_back(Input::Glove(Color::from_white(glove == Seat::White), gesture));
            }
            Event::StateChanged { .. } => None,
            Event::ClaimChanged { claimed: true } => Some(BoardEvent::Lent),
            Event::ClaimChanged { claimed: false } => {
                (self.own_jobs, self.shown, self.faces) = (Vec::new(), None, None);
                Some(BoardEvent::Connected { simulated: self.simulated })
            }
            Event::OccupancyChanged { occupied, cause: Cause::Hand } => Some(BoardEvent::Touched(occupied)),
            Event::OccupancyChanged { occupied, .. } => Some(BoardEvent::Sensed(occupied)),
            Event::Carried { from, to, .. } => Some(BoardEvent::Carried(Carry { from, to })),
            Event::JobEnded { job, outcome, reason } => {
                self.own_jobs.extract_if(.., |own| *own == job).next().map(|_| {
                    BoardEvent::OrderEnded(match outcome {
                        Outcome::Done => Ok(()),
                        Outcome::Stopped => Err(Mishap::Stopped),
                        Outcome::Interrupted => Err(Mishap::Interrupted),
                        Outcome::PieceLost => Err(Mishap::PieceLost),
                        _ => Err(Mishap::Failed(reason)),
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
            Order::Carry(Carry { from, to }) => self.board.carry(&from.to_string(), &to.to_string()).await,
            Order::Recover => self.board.recover().await,
            Order::Sleep => self.board.sleep().await,
        };
        let mishap = match job {
            Ok(job) => return self.own_jobs.push(job),
            Err(Error::NotHomed(_) | Error::Stranded(_)) => Mishap::Unready,
            Err(Error::NoPiece(_) | Error::CellTaken(_)) => Mishap::Interrupted,
            Err(error) => Mishap::Failed(error.to_string()),
        };
        self.inputs.push_back(Input::Board(BoardEvent::OrderEnded(Err(mishap))));
    }

    pub async fn park(&self, cell: Cell) {
        // If this fails, so will the next carry, which says why.
        let _ = self.board.park(&cell.to_string()).await;
    }

    pub async fn ignore(&self, cells: CellSet, occupied: CellSet) {
        if let Err(error) = self.board.ignore(&cells.names(), &occupied.names()).await {
            tracing::warn!("cannot tell the board of its dead reeds: {error}");
        }
    }

    pub async fn stop(&self) {
        if let Err(error) = self.board.stop().await {
            tracing::warn!("cannot stop the gantry: {error}");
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
