//! The serial line to a controller, real or simulated, and the clock that goes with it.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cyberchess_sim::Simulator;
use serial2::SerialPort;

use crate::config;

pub trait Cable: Send {
    fn now(&self) -> Duration;
    fn pause_until(&mut self, time: Duration);
    fn open(&mut self) -> io::Result<()>;
    fn close(&mut self) {}
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// Waits for bytes, and gives none if `deadline` comes first.
    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>>;
}

pub struct Serial {
    device: PathBuf,
    baud: u32,
    port: Option<SerialPort>,
    started: Instant,
}

impl Serial {
    pub fn new(settings: &config::Controller) -> Self {
        Self { device: settings.device.clone(), baud: settings.baud, port: None, started: Instant::now() }
    }

    fn port(&mut self) -> io::Result<&mut SerialPort> {
        self.port.as_mut().ok_or(ErrorKind::NotConnected.into())
    }
}

impl Cable for Serial {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn pause_until(&mut self, time: Duration) {
        std::thread::sleep(time.saturating_sub(self.now()));
    }

    fn open(&mut self) -> io::Result<()> {
        self.port = Some(SerialPort::open(&self.device, self.baud)?);
        Ok(())
    }

    fn close(&mut self) {
        self.port = None;
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.port()?.write_all(bytes)
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        // The port counts in whole milliseconds, and would spin through the rest.
        let milliseconds = deadline.saturating_sub(self.now()).as_micros().div_ceil(1_000);
        let port = self.port()?;
        port.set_read_timeout(Duration::from_millis(milliseconds as u64))?;
        let mut bytes = [0; 256];
        match port.read(&mut bytes) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => Ok(bytes[..count].to_vec()),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }
}

impl Cable for Simulator {
    fn now(&self) -> Duration {
        self.world().now()
    }

    fn pause_until(&mut self, time: Duration) {
        self.advance_to(time);
    }

    fn open(&mut self) -> io::Result<()> {
        self.world().open_serial().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.world().write_serial(bytes).ok_or(ErrorKind::BrokenPipe.into())
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        self.world().read_serial(deadline).ok_or(ErrorKind::BrokenPipe.into())
    }
}
