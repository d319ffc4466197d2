use std::collections::HashMap;
use std::time::Duration;

use cyberchess_chips::parts::Face;
use cyberchess_dbus::board::{self, BoardSignal, Event, JobId, WireFloor, WireLight, parse_cell};
use cyberchess_dbus::{Error, Result};
use cyberchess_table::{Cell, CellSet};
use cyberchess_ways::{Carry, Crowd, Kind};
use zbus::Variant;
use zbus::fdo;
use zbus::message::Header;
use zbus::object_server::SignalEmitter;

use super::handle::Handle;
use crate::machine::{Machine, Task};
use crate::motion::{Limits, Profile, Router};

/// The spacing of a planned route's points, in millimetres.
const ROUTE_SPACING: f64 = 4.0;

#[derive(Clone)]
pub struct Board1 {
    pub machine: Handle,
    pub router: Router,
    pub travel: Limits,
    pub swing: Duration,
    pub sensed: CellSet,
    pub simulated: bool,
}

impl Board1 {
    pub async fn announce(emitter: &SignalEmitter<'_>, BoardSignal { event, time }: &BoardSignal) -> zbus::Result<()> {
        let time = time.as_micros() as u64;
        let changed = async |property: &str, value: Variant<'_>| {
            let body = (board::NAME, HashMap::from([(property, value)]), Vec::<&str>::new());
            emitter.emit("org.freedesktop.DBus.Properties", "PropertiesChanged", &body).await
        };
        match event {
            Event::StateChanged { state, reason } => {
                changed("State", state.to_string().into()).await?;
                Self::entered_state(emitter, &state.to_string(), reason, time).await
            }
            Event::OccupancyChanged { occupied, cause } => {
                changed("Occupied", occupied.names().into()).await?;
                Self::occupancy_changed(emitter, occupied.names(), &cause.to_string(), time).await
            }
            Event::ClaimChanged { claimed } => {
                changed("Claimed", (*claimed).into()).await?;
                Self::claim_changed(emitter, *claimed, time).await
            }
            Event::ControllerChanged { connected, reason } => {
                Self::controller_changed(emitter, *connected, reason, time).await
            }
            Event::Carried { job, from, to } => {
                Self::carried(emitter, *job, &from.to_string(), &to.to_string(), time).await
            }
            Event::JobEnded { job, outcome, reason } => {
                Self::job_ended(emitter, *job, &outcome.to_string(), reason, time).await
            }
            Event::Gestured { glove, gesture } => {
                Self::gestured(emitter, &glove.to_string(), &gesture.to_string(), time).await
            }
            Event::Pressed => Self::pressed(emitter, time).await,
        }
    }
}

/// Anything but a piece's letter stands for a piece of unknown kind.
fn parse_crowd(pieces: &HashMap<String, String>) -> Result<Crowd> {
    if pieces.len() > Cell::COUNT {
        return Err(Error::invalid(format!("a list has at most {} cells", Cell::COUNT)));
    }
    let kind = |letter: &str| letter.parse().map_or(Kind::Unknown, Kind::of_letter);
    pieces.iter().map(|(cell, letter)| Ok((parse_cell(cell)?, kind(letter)))).collect()
}

/// The table: 12 columns by 8 rows of cells, and a gantry under them. Floor, Cells and Sensors tell how this one is built.
///
/// A cell is written as a square ("e2") or as "COLUMN,ROW" ("0,3"); files a to h are columns 2 to 9. Slow work is a
/// job: the call returns its number at once, and JobEnded tells how it went. Jobs run in order, and one that fails
/// cancels those behind it. Times are microseconds since the service started.
// The members' doc comments are served as XML comments, which must not hold two dashes in a row.
#[zbus::interface(name = "org.cyberchess.Board1")]
impl Board1 {
    /// Drags the piece on one cell to a free cell, around all other pieces. Any that are too wide to pass are parked on
    /// free cells and put back, each with its own Carried. They stay parked if the job is cut short.
    /// Errors: InvalidArgument, NotHomed, Stranded, NoPiece, CellTaken, Busy, Unavailable.
    #[zbus(out_args("job"))]
    async fn carry(&self, #[zbus(header)] header: Header<'_>, from: &str, to: &str) -> Result<JobId> {
        self.carry_among(header, from, to, HashMap::new()).await
    }

    /// Carry, told the letter of the piece on each cell, as in FEN. Carry takes every piece to be the widest of Bases.
    #[zbus(out_args("job"))]
    async fn carry_among(
        &self,
        #[zbus(header)] header: Header<'_>,
        from: &str,
        to: &str,
        pieces: HashMap<String, String>,
    ) -> Result<JobId> {
        let carry = Carry { from: parse_cell(from)?, to: parse_cell(to)? };
        self.machine.submit(&header, Task::Carry { carry, kinds: parse_crowd(&pieces)? }).await
    }

    /// Releases the magnet and finds the end stops.
    #[zbus(out_args("job"))]
    async fn home(&self, #[zbus(header)] header: Header<'_>) -> Result<JobId> {
        self.machine.submit(&header, Task::Home).await
    }

    /// Homes if need be, and finishes a carry that a stop or a power cut left between two cells.
    #[zbus(out_args("job"))]
    async fn recover(&self, #[zbus(header)] header: Header<'_>) -> Result<JobId> {
        self.machine.submit(&header, Task::Recover).await
    }

    /// Names the cell at which the next carry is likely to start. Once the gantry has been idle for half a second, it
    /// checks its bearings if that is due, and waits there. This is no job: any job, and Stop, call it off.
    async fn park(&self, #[zbus(header)] header: Header<'_>, cell: &str) -> Result<()> {
        let cell = parse_cell(cell)?;
        self.machine.allow(&header, move |machine| machine.park_at(cell)).await
    }

    /// The route that a carry would take if these cells were occupied, and the seconds that the drag would last. The
    /// points are the piece's, in millimetres and at most 4 apart. Nothing moves. It gives CellTaken if pieces would have
    /// to be parked first.
    #[zbus(out_args("points", "seconds"))]
    fn plan_route(&self, from: &str, to: &str, occupied: Vec<String>) -> Result<(Vec<(f64, f64)>, f64)> {
        let occupied = board::parse_cells(&occupied)?.names();
        self.plan_route_among(from, to, occupied.into_iter().map(|cell| (cell, String::new())).collect())
    }

    /// PlanRoute, told the letter of the piece on each occupied cell.
    #[zbus(out_args("points", "seconds"))]
    fn plan_route_among(
        &self,
        from: &str,
        to: &str,
        pieces: HashMap<String, String>,
    ) -> Result<(Vec<(f64, f64)>, f64)> {
        let from = parse_cell(from)?;
        let to = parse_cell(to)?;
        let grid = self.router.grid;
        if let Some(cell) = [from, to].into_iter().find(|cell| !grid.floor.cells().contains(*cell)) {
            return Err(Error::invalid(format!("this table has no cell {cell}: see Cells")));
        }
        let crowd: Crowd =
            parse_crowd(&pieces)?.pieces().filter(|(cell, _)| grid.floor.standing_room().contains(*cell)).collect();
        if from == to || crowd.at(to).is_some() {
            return Err(Error::CellTaken(format!("{to} is occupied")));
        }
        let route = self.router.route(Carry { from, to }, crowd);
        let route = route.ok_or_else(|| Error::CellTaken(format!("pieces block every way from {from} to {to}")))?;
        let points = route.path.samples(ROUTE_SPACING).map(|(point, _)| point.into()).collect();
        Ok((points, Profile::fastest(&route.track, self.router.limits).seconds()))
    }

    /// Stops reading the reeds of these cells, and takes it that those of them in "occupied" hold a piece. Carries
    /// keep that up to date. Each call replaces the last. It is also how to say what stands on cells without a sensor.
    async fn ignore(
        &self,
        #[zbus(header)] header: Header<'_>,
        cells: Vec<String>,
        occupied: Vec<String>,
    ) -> Result<()> {
        let cells = board::parse_cells(&cells)?;
        let occupied = board::parse_cells(&occupied)?;
        self.machine.allow(&header, move |machine| machine.ignore(cells, occupied)).await
    }

    /// Turns the motors off. Home or Recover wakes them.
    #[zbus(out_args("job"))]
    async fn sleep(&self, #[zbus(header)] header: Header<'_>) -> Result<JobId> {
        self.machine.submit(&header, Task::Sleep).await
    }

    /// Withdraws a job and those behind it. A running job halts as for Stop.
    async fn cancel(&self, job: JobId) -> Result<()> {
        self.machine.ask(move |machine| machine.cancel(job)).await?
    }

    /// Halts the motors at once, releases the magnet and ends all jobs. The gantry then stays still, even through a
    /// restart of the service, until a client calls Park or gives it a job other than Sleep.
    async fn stop(&self) -> Result<()> {
        self.machine.ask(Machine::stop).await
    }

    /// Stop for the game, which keeps its own reasons: it does not set StopPending.
    async fn halt(&self) -> Result<()> {
        self.machine.ask(Machine::halt_for_game).await
    }

    /// Clears StopPending, once the game has stored that it is halted. The gantry stays still.
    async fn acknowledge_stop(&self) -> Result<()> {
        self.machine.ask(Machine::acknowledge_stop).await
    }

    /// Shows a scene of (cell, colour, effect). Cells that are left out go dark. A colour is a name or "#rrggbb".
    /// An effect is "steady", "pulse", "blink", "ripple" or "fade".
    async fn set_lights(&self, #[zbus(header)] header: Header<'_>, lights: Vec<WireLight>) -> Result<()> {
        if lights.len() > Cell::COUNT {
            return Err(Error::invalid(format!("a scene has at most {} lights, one to a cell", Cell::COUNT)));
        }
        let scene = board::parse_scene(&lights)?;
        self.machine.allow(&header, move |machine| machine.set_scene(&scene)).await
    }

    /// Shows up to four digits, dashes or spaces on each clock, with an optional colon: "5:00" or "".
    /// It gives Unavailable on a build without clocks, and names a chip that is silent.
    async fn set_clocks(&self, #[zbus(header)] header: Header<'_>, white: &str, black: &str) -> Result<()> {
        let face =
            |text| Face::parse(text).ok_or_else(|| Error::invalid("a clock shows up to four digits, as in 5:00"));
        let faces = [face(white)?, face(black)?];
        let show = move |machine: &mut Machine| {
            machine.show_clocks(faces);
            let absent = (!machine.has_clocks()).then(|| "this build has no clocks: set clocks.chip".to_owned());
            machine.clock_trouble().or(absent).map_or(Ok(()), |reason| Err(Error::Unavailable(reason)))
        };
        self.machine.command(&header, show).await
    }

    /// "unhomed", "homing", "idle", "moving", "mending" or "fault".
    #[zbus(property)]
    async fn state(&self) -> fdo::Result<String> {
        self.machine.read(|machine| machine.state().to_string()).await
    }

    /// The cells that hold a piece. A piece that is being dragged counts for the cell that it left.
    #[zbus(property)]
    async fn occupied(&self) -> fdo::Result<Vec<String>> {
        self.machine.read(|machine| machine.occupied().names()).await
    }

    /// x and y in millimetres from the table's corner on White's left, and whether the magnet is raised. Poll it.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn carriage(&self) -> fdo::Result<(f64, f64, bool)> {
        self.machine.read(|machine| (machine.carriage().x, machine.carriage().y, machine.is_holding())).await
    }

    /// The cell that the piece at the carriage came from, or "" if none is being carried. Poll it.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn dragging(&self) -> fdo::Result<String> {
        self.machine.read(|machine| machine.dragging().map(|cell| cell.to_string()).unwrap_or_default()).await
    }

    /// The scene that is showing.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn lights(&self) -> fdo::Result<Vec<WireLight>> {
        self.machine.read(|machine| board::wire_scene(&machine.scene())).await
    }

    /// A sentence on each part that is fitted and does not work.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn troubles(&self) -> fdo::Result<Vec<String>> {
        self.machine.read(Machine::troubles).await
    }

    /// Why the controller cannot be used, as ControllerChanged tells it. It is empty if it can, or if the build has none.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn outage(&self) -> fdo::Result<String> {
        self.machine.read(|machine| machine.outage().unwrap_or_default()).await
    }

    /// Whether a builder's tool has the board, so that others' jobs and lights are refused as Busy.
    #[zbus(property)]
    async fn claimed(&self) -> fdo::Result<bool> {
        self.machine.read(Machine::is_claimed).await
    }

    /// Whether Stop has been called, with no motion asked for and no AcknowledgeStop since. It lasts through a restart,
    /// so that a game that starts later waits for "continue".
    #[zbus(property(emits_changed_signal = "false"))]
    async fn stop_pending(&self) -> fdo::Result<bool> {
        self.machine.read(Machine::is_stop_pending).await
    }

    /// The side of a cell, in millimetres.
    #[zbus(property(emits_changed_signal = "const"))]
    fn pitch(&self) -> f64 {
        self.router.grid.pitch
    }

    /// The width of the base of each kind of piece, in millimetres, by White's letter.
    #[zbus(property(emits_changed_signal = "const"))]
    fn bases(&self) -> HashMap<String, f64> {
        let Router { bases, grid, .. } = self.router;
        Kind::KNOWN.map(|kind| (kind.letter().to_string(), bases.of(kind) * grid.pitch)).into()
    }

    /// How far a piece trails the magnet, in millimetres.
    #[zbus(property(emits_changed_signal = "const"))]
    fn lag(&self) -> f64 {
        self.router.lag
    }

    /// Where captured pieces go ("beside", "behind", "rim" or "bin"), the gap between that and the squares in cells,
    /// and the bin's cell or "". A piece that is carried to the bin leaves the table.
    #[zbus(property(emits_changed_signal = "const"))]
    fn floor(&self) -> WireFloor {
        board::wire_floor(self.router.grid.floor)
    }

    /// Each cell that the table has, with its centre in millimetres.
    #[zbus(property(emits_changed_signal = "const"))]
    fn cells(&self) -> Vec<(String, f64, f64)> {
        let grid = self.router.grid;
        grid.floor.cells().iter().map(|cell| (cell.to_string(), grid.centre(cell).x, grid.centre(cell).y)).collect()
    }

    /// The cells that have a sensor. Of the others the board knows only what Ignore and its own carries tell it.
    #[zbus(property(emits_changed_signal = "const"))]
    fn sensors(&self) -> Vec<String> {
        self.sensed.names()
    }

    /// The most speed and acceleration with a piece on the magnet, in mm/s and mm/s².
    #[zbus(property(emits_changed_signal = "const"))]
    fn drag_limits(&self) -> (f64, f64) {
        (self.router.limits.speed, self.router.limits.acceleration)
    }

    /// The most speed and acceleration of the empty carriage, in mm/s and mm/s².
    #[zbus(property(emits_changed_signal = "const"))]
    fn travel_limits(&self) -> (f64, f64) {
        (self.travel.speed, self.travel.acceleration)
    }

    /// The time that the magnet takes to take hold of a piece, or to let go of it.
    #[zbus(property(emits_changed_signal = "const"))]
    fn swing_seconds(&self) -> f64 {
        self.swing.as_secs_f64()
    }

    /// Whether this is the simulator, in which case org.cyberchess.Sim1 is served here too.
    #[zbus(property(emits_changed_signal = "const"))]
    fn simulated(&self) -> bool {
        self.simulated
    }

    /// State has changed. For "fault", the reason says which part is silent.
    #[zbus(signal, name = "StateChanged")]
    async fn entered_state(emitter: &SignalEmitter<'_>, state: &str, reason: &str, time: u64) -> zbus::Result<()>;

    /// Occupied has changed. The cause is "gantry" or "hand".
    #[zbus(signal)]
    async fn occupancy_changed(
        emitter: &SignalEmitter<'_>,
        occupied: Vec<String>,
        cause: &str,
        time: u64,
    ) -> zbus::Result<()>;

    /// Claimed has changed.
    #[zbus(signal)]
    async fn claim_changed(emitter: &SignalEmitter<'_>, claimed: bool, time: u64) -> zbus::Result<()>;

    /// A build's microcontroller has been lost, or is back. Then all is as if the service had just started.
    #[zbus(signal)]
    async fn controller_changed(
        emitter: &SignalEmitter<'_>,
        connected: bool,
        reason: &str,
        time: u64,
    ) -> zbus::Result<()>;

    /// The magnet has let go of a piece. JobEnded follows when the reeds have confirmed it.
    #[zbus(signal)]
    async fn carried(emitter: &SignalEmitter<'_>, job: JobId, from: &str, to: &str, time: u64) -> zbus::Result<()>;

    /// The "white" or "black" glove has stepped "left", "right", "forward" or "back", as its wearer sees it, has made
    /// a "pinch", or has been given a new "rest" position.
    #[zbus(signal)]
    async fn gestured(emitter: &SignalEmitter<'_>, glove: &str, gesture: &str, time: u64) -> zbus::Result<()>;

    /// The button has been pressed.
    #[zbus(signal)]
    async fn pressed(emitter: &SignalEmitter<'_>, time: u64) -> zbus::Result<()>;

    /// A job is over. The outcome is "done", "cancelled", "stopped", "interrupted" (by a hand), "piece-lost" or "fault".
    #[zbus(signal)]
    async fn job_ended(
        emitter: &SignalEmitter<'_>,
        job: JobId,
        outcome: &str,
        reason: &str,
        time: u64,
    ) -> zbus::Result<()>;
}
