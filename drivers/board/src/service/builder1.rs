use std::time::Duration;

use cyberchess_dbus::board::JobId;
use cyberchess_dbus::builder::Lateness;
use cyberchess_dbus::{Error, Result, departure};
use glam::DVec2;
use zbus::message::Header;
use zbus::{Connection, fdo};

use super::handle::{Handle, caller};
use crate::Config;
use crate::machine::{Machine, Task};
use crate::motion::Limits;
use crate::pace::bench;

#[derive(Clone)]
pub struct Builder1 {
    pub machine: Handle,
    pub config: Config,
    pub benching: std::sync::Arc<tokio::sync::Mutex<()>>,
}

fn within(name: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    Some(value)
        .filter(|value| (least..=most).contains(value))
        .ok_or_else(|| Error::invalid(format!("{name} must be from {least} to {most}")))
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
        let (claimant, machine) = (caller(&header), self.machine.clone());
        let name = claimant.clone();
        let is_new =
            self.machine.ask(|machine| Ok::<_, Error>((!machine.is_claimed(), machine.claim(name)?).0)).await??;
        if is_new && connection.is_bus() {
            let connection = connection.clone();
            tokio::spawn(async move {
                let _ = departure(&connection, &claimant).await;
                machine.tell(move |machine| machine.release(&claimant));
            });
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
        self.machine
            .submit(&header, Task::Jog(DVec2::new(within("x", x, -1e4, 1e4)?, within("y", y, -1e4, 1e4)?)))
            .await
    }

    /// Raises the magnet for up to five seconds.
    #[zbus(out_args("job"))]
    async fn flex(&self, #[zbus(header)] header: Header<'_>, seconds: f64) -> Result<JobId> {
        self.machine.submit(&header, Task::Flex(Duration::from_secs_f64(within("seconds", seconds, 0.0, 5.0)?))).await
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
        let [from, to] = [from, to].map(DVec2::from);
        if [from, to].iter().any(|point| self.config.grid().within_reach(*point) != *point) {
            return Err(Error::invalid("both points must be on the table, a quarter of a cell from its rim"));
        }
        let speed = within("speed", speed, 5.0, self.config.top_speed())?;
        let limits = Limits { speed, acceleration: within("acceleration", acceleration, 10.0, 100_000.0)? };
        self.machine.submit(&header, Task::Push { from, to, limits }).await
    }

    /// Reads the end stops and the drivers' nFAULT. It gives Busy during a job, and may wait for parking to end.
    #[zbus(out_args("x_pressed", "y_pressed", "faulted"))]
    async fn read_switches(&self) -> Result<(bool, bool, bool)> {
        self.machine.ask(|machine| machine.admit_reading_switches()).await??;
        self.machine.ask_between_motions(Machine::switches).await?
    }

    /// Records that the motors have passed their test. From then on the board homes by itself.
    async fn commission(&self) -> Result<()> {
        self.machine.ask_between_motions(Machine::commission).await?
    }

    /// Times the step loop and a plain sleeping loop for up to 20 seconds, with no pin touched. Each result is the
    /// median, the 99th percentile and the worst lateness in microseconds.
    #[zbus(out_args("step_loop", "plain_loop", "real_time_priority"))]
    async fn bench_steps(&self, seconds: f64) -> Result<(Lateness, Lateness, bool)> {
        let (steps, span) =
            (self.config.steps.clone(), Duration::from_secs_f64(within("seconds", seconds, 0.1, 20.0)?));
        let _turn = self.benching.try_lock().map_err(|_| Error::Busy("a benchmark is running".into()))?;
        tokio::task::spawn_blocking(move || bench::compare(&steps, span))
            .await
            .map_err(|error| Error::Unavailable(error.to_string()))
    }

    /// Whether the motors have passed their test.
    #[zbus(property(emits_changed_signal = "false"))]
    async fn commissioned(&self) -> fdo::Result<bool> {
        self.machine.read(Machine::is_commissioned).await
    }

    /// The setting gantry.origin_mm.
    #[zbus(property(emits_changed_signal = "const"))]
    fn origin(&self) -> (f64, f64) {
        self.config.gantry.origin_mm.into()
    }

    /// The highest speed that step pulses can keep up with, in mm/s.
    #[zbus(property(emits_changed_signal = "const"))]
    fn top_speed(&self) -> f64 {
        self.config.top_speed()
    }
}
