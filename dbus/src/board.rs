//! `org.cyberchess.Board1`: cells, millimetres and colours.

use std::time::Duration;

use cyberchess_table::{Captures, Cell, CellSet, Effect, Floor, Gesture, Light, Scene, Seat};
use strum::{Display, EnumString, VariantNames};
use zbus::{Connection, Message};

use crate::{Error, Result, Signal};

/// The service's name, and its interface's.
pub const NAME: &str = "org.cyberchess.Board1";
/// The object's path.
pub const PATH: &str = "/org/cyberchess/Board1";

/// The number of a piece of slow work. Numbers rise from 1.
pub type JobId = u32;
/// A cell, a colour and an effect, as they travel.
pub type WireLight = (String, String, String);
/// The kind of capture cells, their gap and the bin's cell, as they travel.
pub type WireFloor = (String, f64, String);

/// The members are described in `org.cyberchess.Board1.xml`.
#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use std::collections::HashMap;

    use super::{JobId, Result, WireFloor, WireLight};

    #[zbus::proxy(
        interface = "org.cyberchess.Board1",
        default_service = "org.cyberchess.Board1",
        default_path = "/org/cyberchess/Board1"
    )]
    pub trait Board {
        fn carry(&self, from: &str, to: &str) -> Result<JobId>;
        fn carry_among(&self, from: &str, to: &str, pieces: &HashMap<String, String>) -> Result<JobId>;
        fn home(&self) -> Result<JobId>;
        fn recover(&self) -> Result<JobId>;
        fn park(&self, cell: &str) -> Result<()>;
        fn plan_route(&self, from: &str, to: &str, occupied: &[String]) -> Result<(Vec<(f64, f64)>, f64)>;
        fn plan_route_among(
            &self,
            from: &str,
            to: &str,
            pieces: &HashMap<String, String>,
        ) -> Result<(Vec<(f64, f64)>, f64)>;
        fn ignore(&self, cells: &[String], occupied: &[String]) -> Result<()>;
        fn sleep(&self) -> Result<JobId>;
        fn cancel(&self, job: JobId) -> Result<()>;
        fn stop(&self) -> Result<()>;
        fn halt(&self) -> Result<()>;
        fn acknowledge_stop(&self) -> Result<()>;
        fn set_lights(&self, lights: &[WireLight]) -> Result<()>;
        fn set_clocks(&self, white: &str, black: &str) -> Result<()>;

        #[zbus(property)]
        fn state(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn occupied(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn carriage(&self) -> zbus::Result<(f64, f64, bool)>;
        #[zbus(property)]
        fn dragging(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn lights(&self) -> zbus::Result<Vec<WireLight>>;
        #[zbus(property)]
        fn troubles(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn outage(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn claimed(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn stop_pending(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn pitch(&self) -> zbus::Result<f64>;
        #[zbus(property)]
        fn bases(&self) -> zbus::Result<HashMap<String, f64>>;
        #[zbus(property)]
        fn lag(&self) -> zbus::Result<f64>;
        #[zbus(property)]
        fn floor(&self) -> zbus::Result<WireFloor>;
        #[zbus(property)]
        fn cells(&self) -> zbus::Result<Vec<(String, f64, f64)>>;
        #[zbus(property)]
        fn sensors(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn drag_limits(&self) -> zbus::Result<(f64, f64)>;
        #[zbus(property)]
        fn travel_limits(&self) -> zbus::Result<(f64, f64)>;
        #[zbus(property)]
        fn swing_seconds(&self) -> zbus::Result<f64>;
        #[zbus(property)]
        fn simulated(&self) -> zbus::Result<bool>;
    }
}
pub use proxy::BoardProxy;

/// A proxy that asks for each property afresh.
pub async fn connect(connection: &Connection) -> zbus::Result<BoardProxy<'static>> {
    BoardProxy::builder(connection).cache_properties(zbus::proxy::CacheProperties::No).build().await
}

/// What the gantry is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    /// At rest, and it does not know where.
    Unhomed,
    /// Looking for its end stops.
    Homing,
    /// At rest and ready.
    Idle,
    /// At work on a job.
    Moving,
    /// Fetching a piece that went astray.
    Mending,
    /// An essential part does not answer.
    Fault,
}

/// How a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    /// As asked, and the reeds agree.
    Done,
    /// It was withdrawn, or a job before it failed.
    Cancelled,
    /// `Stop` was called.
    Stopped,
    /// A hand changed the table.
    Interrupted,
    /// The piece did not arrive, and was not found.
    PieceLost,
    /// A motor, a switch or a chip failed.
    Fault,
}

/// Who changed the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// A carry.
    Gantry,
    /// Anything else.
    Hand,
}

/// Something that happened on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Event {
    /// The gantry is now in `state`. For a fault, `reason` says why.
    StateChanged { state: State, reason: String },
    /// These are now the `occupied` cells.
    OccupancyChanged { occupied: CellSet, cause: Cause },
    /// The magnet has let go of a piece. The reeds have yet to confirm it.
    Carried { job: JobId, from: Cell, to: Cell },
    /// A builder's tool has taken the board, or has given it back.
    ClaimChanged { claimed: bool },
    /// The controller has been lost for `reason`, and all jobs with it, or is back.
    ControllerChanged { connected: bool, reason: String },
    /// A job is over. Unless it is done, `reason` says why.
    JobEnded { job: JobId, outcome: Outcome, reason: String },
    /// The wearer of a `glove` has made a `gesture`.
    Gestured { glove: Seat, gesture: Gesture },
    /// The button for one-switch play has been pressed.
    Pressed,
}

/// An event, and the board's time at which it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardSignal {
    /// What happened.
    pub event: Event,
    /// Since the service started; simulated time on a simulator.
    pub time: Duration,
}

impl Signal for BoardSignal {
    const INTERFACE: &'static str = NAME;

    fn parse(member: &str, message: &Message) -> Option<Self> {
        let body = message.body();
        let (event, micros) = match member {
            "StateChanged" => {
                let (state, reason, micros): (&str, String, u64) = body.deserialize().ok()?;
                (Event::StateChanged { state: state.parse().ok()?, reason }, micros)
            }
            "OccupancyChanged" => {
                let (occupied, cause, micros): (Vec<&str>, &str, u64) = body.deserialize().ok()?;
                (Event::OccupancyChanged { occupied: parse_cells(&occupied).ok()?, cause: cause.parse().ok()? }, micros)
            }
            "Carried" => {
                let (job, from, to, micros): (JobId, &str, &str, u64) = body.deserialize().ok()?;
                (Event::Carried { job, from: from.parse().ok()?, to: to.parse().ok()? }, micros)
            }
            "JobEnded" => {
                let (job, outcome, reason, micros): (JobId, &str, String, u64) = body.deserialize().ok()?;
                (Event::JobEnded { job, outcome: outcome.parse().ok()?, reason }, micros)
            }
            "ClaimChanged" => {
                body.deserialize().map(|(claimed, micros)| (Event::ClaimChanged { claimed }, micros)).ok()?
            }
            "ControllerChanged" => {
                let (connected, reason, micros) = body.deserialize().ok()?;
                (Event::ControllerChanged { connected, reason }, micros)
            }
            "Gestured" => {
                let (glove, gesture, micros): (&str, &str, u64) = body.deserialize().ok()?;
                (Event::Gestured { glove: glove.parse().ok()?, gesture: gesture.parse().ok()? }, micros)
            }
            "Pressed" => (Event::Pressed, body.deserialize().ok()?),
            _ => return None,
        };
        Some(Self { event, time: Duration::from_micros(micros) })
    }
}

/// Reads a cell's name.
pub fn parse_cell(name: &str) -> Result<Cell> {
    name.parse().map_err(Error::invalid)
}

/// Reads a list of cells' names.
pub fn parse_cells(names: &[impl AsRef<str>]) -> Result<CellSet> {
    if names.len() > Cell::COUNT {
        return Err(Error::invalid(format!("a list has at most {} cells", Cell::COUNT)));
    }
    names.iter().map(|name| parse_cell(name.as_ref())).collect()
}

/// Reads where the cells lie.
pub fn parse_floor((kind, gap, bin): &WireFloor) -> Result<Floor> {
    let captures = match kind.as_str() {
        "beside" => Captures::Beside,
        "behind" => Captures::Behind,
        "rim" => Captures::Rim,
        "bin" => Captures::Bin(parse_cell(bin)?),
        _ => return Err(Error::invalid(format!("\"{kind:.20}\" is no kind of table that this version knows"))),
    };
    Ok(Floor { captures, gap: *gap })
}

/// Writes where the cells lie.
pub fn wire_floor(floor: Floor) -> WireFloor {
    let kind = match floor.captures {
        Captures::Behind => "behind",
        Captures::Rim => "rim",
        Captures::Bin(_) => "bin",
        _ => "beside",
    };
    (kind.into(), floor.gap, floor.bin().map(|bin| bin.to_string()).unwrap_or_default())
}

/// Reads a scene. An empty effect is `steady`.
pub fn parse_scene(lights: &[WireLight]) -> Result<Scene> {
    let parse_effect = |effect: &str| match effect {
        "" => Ok(Effect::Steady),
        _ => effect.parse().map_err(|_| {
            Error::invalid(format!("\"{effect:.20}\" is not an effect: write one of {}", Effect::VARIANTS.join(", ")))
        }),
    };
    let parse = |(cell, colour, effect): &WireLight| {
        Ok((
            parse_cell(cell)?,
            Light { colour: colour.parse().map_err(Error::invalid)?, effect: parse_effect(effect)? },
        ))
    };
    lights.iter().map(parse).collect()
}

/// Writes a scene.
pub fn wire_scene(scene: &Scene) -> Vec<WireLight> {
    scene.iter().map(|(cell, light)| (cell.to_string(), light.colour.to_string(), light.effect.to_string())).collect()
}
