use std::sync::Arc;
use std::time::Duration;

use cyberchess_dbus::board::JobId;
use cyberchess_dbus::builder::Lateness;
use cyberchess_dbus::{Error, Result, departure};
use glam::DVec2;
use tokio::sync::Mutex;
use zbus::message::Header;
use zbus::{Connection, fdo};

use super::handle::{Handle, caller};
use crate::Config;
use crate::config::Drive;
use crate::machine::{Claim, Machine, Task};
use crate::motion::Limits;
use crate::pace::bench;

#[derive(Clone)]
pub struct Builder1 {
    pub machine: Handle,
    pub config: Config,
    /// Held while a benchmark runs.
    pub benching: Arc<Mutex<()>>,
}

fn within(name: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    if !(least..=most).contains(&value) {
        return Err(Error::invalid(format!("{name} must be from {least} to {most}")));
    }
    Ok(value)
}

async fn release_on_departure(machine: Handle, connection: Connection, claimant: String) {
    let _ = departure(&connection, &claimant).await;
    machine.tell(move |machine| machine.release(&claimant));
}

/// Tools for building and calibrating a board. Jobs and their signals are those of org.cyberchess.Board1.
#[zbus::interface(name = "org.cyberchess.Builder1")]
impl Builder1 {
    /// Takes the board from all other clients, until Release or until the caller leaves the bus. They can still Stop.
    async fn claim(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] connection: &Connection,
    ) -> Result<()> {
        let claimant = caller(&header);
        let claim = self.machine.ask(move |machine| machine.claim(claimant)).await??;
        if claim == Claim::New && connection.is_bus() {
            tokio::spawn(release_on_departure(self.machine.clone(), connection.clone(), caller(&header)));
        }
        Ok(())
    }

    /// Gives the board back, and stops the caller's jobs.
    async fn release(&self, #[zbus(header)] header: Header<'_>) -> Result<()> {
        let claimant = caller(&header);
        self.machine.ask(move |machine| machine.release(&claimant)).await
    }

    /// Moves the empty carriage by millimetres. Homed, it stops short of the table's rim. Unhomed, it goes slowly and
    /// at most 50 mm in all.
    #[zbus(out_args("job"))]
    async fn jog(&self, #[zbus(header)] header: Header<'_>, x: f64, y: f64) -> Result<JobId> {
        let x = within("x", x, -10_000.0, 10_000.0)?;
        let y = within("y", y, -10_000.0, 10_000.0)?;
        self.machine.submit(&header, Task::Jog(DVec2::new(x, y))).await
    }

    /// Raises the magnet for up to five seconds.
    #[zbus(out_args("job"))]
    async fn flex(&self, #[zbus(header)] header: Header<'_>, seconds: f64) -> Result<JobId> {
        let seconds = within("seconds", seconds, 0.0, 5.0)?;
        self.machine.submit(&header, Task::Flex(Duration::from_secs_f64(seconds))).await
    }

    /// Drags whatever is at one point straight to another, in millimetres and seconds, and mends nothing.
    #[zbus(out_args("job"))]
    async fn push(
        &self,
        #[zbus(header)] header: Header<'_>,
        from: (f64, f64),
        to: (f64, f64),
        speed: f64,
        acceleration: f64,
    ) -> Result<JobId> {
        let from = DVec2::from(from);
        let to = DVec2::from(to);
        let is_in_reach = |point| self.config.grid().within_reach(point) == point;
        if !is_in_reach(from) || !is_in_reach(to) {
            return Err(Error::invalid("both points must be on the table, a quarter of a cell from its rim"));
        }
        let speed = within("speed", speed, 5.0, self.config.top_speed())?;
        let acceleration = within("acceleration", acceleration, 10.0, 100_000.0)?;
        let limits = Limits { speed, acceleration };
        self.machine.submit(&header, Task::Push { from, to, limits }).await
    }

    /// Reads the end stops and the drivers' nFAULT. It gives Busy during a job, and may wait for parking to end.
    #[zbus(out_args("x_pressed", "y_pressed", "faulted"))]
    async fn read_switches(&self) -> Result<(bool, bool, bool)> {
        self.machine.ask(|machine| machine.admit_reading_switches()).await??;
        self.machine.ask_between_motions(Machine::switches).await?
    }

    /// The sensors' inputs that were low in the last scan, counted from 0 as in the setting reeds.order. An
    /// analogue one counts as low while it shows a piece.
    #[zbus(out_args("inputs"))]
    async fn read_sensors(&self) -> Result<Vec<u32>> {
        self.machine.ask(|machine| machine.low_inputs()).await?.map_err(Error::Unavailable)
    }

    /// The level of each of the sensors' inputs in the last scan, from 0 to 1023. A switch gives one of those two.
    #[zbus(out_args("levels"))]
    async fn read_levels(&self) -> Result<Vec<f64>> {
        self.machine.ask(|machine| machine.levels()).await?.map_err(Error::Unavailable)
    }

    /// Records that the motors have passed their test. From then on the board homes by itself.
    async fn commission(&self) -> Result<()> {
        self.machine.ask_between_motions(Machine::commission).await?
    }

    /// Starts the counts of Mishaps afresh, as after a calibration.
    async fn forget_mishaps(&self, #[zbus(header)] header: Header<'_>) -> Result<()> {
        self.machine.allow(&header, |machine| machine.between_motions(Machine::forget_mishaps)).await
    }

    /// Times the step loop and a plain sleeping loop for up to 20 seconds, with no pin touched. Each result is the
    /// median, the 99th percentile and the worst lateness in microseconds.
    #[zbus(out_args("step_loop", "plain_loop", "real_time_priority"))]
    async fn bench_steps(&self, seconds: f64) -> Result<(Lateness, Lateness, bool)> {
        let seconds = within("seconds", seconds, 0.1, 20.0)?;
        let _turn = self.benching.try_lock().map_err(|_| Error::Busy("a benchmark is running".into()))?;
        let steps = self.config.steps.clone();
        let benchmark = tokio::task::spawn_blocking(move || bench::compare(&steps, Duration::from_secs_f64(seconds)));
        benchmark.await.map_err(|error| Error::Unavailable(error.to_string()))
    }

    /// Whether the motors have passed their test.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn commissioned(&self) -> fdo::Result<bool> {
        self.machine.read(Machine::is_commissioned).await
    }

    /// How many seconds the last scan of all the sensors took.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn scan_time(&self) -> fdo::Result<f64> {
        self.machine.read(|machine| machine.scan_time().as_secs_f64()).await
    }

    /// The setting reeds.analog.
    #[zbus(property(emits_changed_signal = "const"))]
    fn analog(&self) -> bool {
        self.config.reeds.analog
    }

    /// The setting gantry.origin_mm.
    #[zbus(property(emits_changed_signal = "const"))]
    fn origin(&self) -> (f64, f64) {
        self.config.gantry.origin_mm.into()
    }

    /// How far the carriage goes on the table for a millimetre of steps along x, and along y: the settings gantry.scale,
    /// skew_degrees and turn_degrees together.
    #[zbus(property(emits_changed_signal = "const"))]
    fn rails(&self) -> Vec<(f64, f64)> {
        let rails = self.config.kinematics().rails.matrix2;
        vec![rails.x_axis.into(), rails.y_axis.into()]
    }

    /// The setting gantry.backlash_mm.
    #[zbus(property(emits_changed_signal = "const"))]
    fn backlash(&self) -> (f64, f64) {
        self.config.gantry.backlash_mm.each().into()
    }

    /// Whether the motors drive x + y and x - y, not x and y.
    #[zbus(property(emits_changed_signal = "const"))]
    fn core_xy(&self) -> bool {
        self.config.gantry.kinematics == Drive::Corexy
    }

    /// How many millimetres the carriage was off when it last touched the end stops, or 0 if it had not known its place.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn drift(&self) -> fdo::Result<f64> {
        self.machine.read(Machine::drift).await
    }

    /// The number of recent carries, 500 at most, and how many of them lost steps and how many dropped their piece.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn mishaps(&self) -> fdo::Result<(u32, u32, u32)> {
        self.machine.read(|machine| machine.mishaps().lately()).await
    }

    /// Whether the end stop of x is on White's right, and whether that of y is at Black's end.
    #[zbus(property(emits_changed_signal = "const"))]
    fn homes_far(&self) -> (bool, bool) {
        self.config.gantry.homes_far().into()
    }

    /// Each cell that has a sensor, with the wires or chips that it shares with others.
    #[zbus(property(emits_changed_signal = "const"))]
    fn sensor_wires(&self) -> Vec<(String, Vec<String>)> {
        let order = self.config.sensor_order().into_iter().enumerate();
        order.filter_map(|(input, cell)| Some((cell?.to_string(), self.config.sensor_wires(input)))).collect()
    }

    /// The cells that have an LED, in the order of the chain.
    #[zbus(property(emits_changed_signal = "const"))]
    fn led_chain(&self) -> Vec<String> {
        self.config.leds.chain(self.config.floor()).iter().map(ToString::to_string).collect()
    }

    /// The highest speed that step pulses can keep up with, in mm/s.
    #[zbus(property(emits_changed_signal = "const"))]
    fn top_speed(&self) -> f64 {
        self.config.top_speed()
    }
}
