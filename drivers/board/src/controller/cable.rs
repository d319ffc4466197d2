//! The serial line to a controller, real or simulated, and the clock that goes with it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cyberchess_sim::Simulator;
use serial2::{KeepSettings, SerialPort};

use super::low_latency;
use crate::config;

const RESET_PULSE: Duration = Duration::from_millis(50);

pub trait Cable: Send {
    fn now(&self) -> Duration;
    fn pause_until(&mut self, time: Duration);
    /// Also asks a USB adapter to pass answers on at once.
    fn open(&mut self) -> io::Result<()>;
    fn set_baud(&mut self, baud: u32) -> io::Result<()>;
    fn close(&mut self) {}
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// Waits for bytes, and gives none if `deadline` comes first.
    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>>;
}

pub struct Serial {
    device: PathBuf,
    port: Option<SerialPort>,
    started: Instant,
}

impl Serial {
    pub fn new(settings: &config::Controller) -> Self {
        Self { device: settings.device.clone(), port: None, started: Instant::now() }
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
        let port = SerialPort::open(&self.device, KeepSettings)?;
        // Klipper's own service takes the same lock.
        let locked = File::from(port.as_fd().try_clone_to_owned()?).try_lock();
        locked.map_err(|_| ErrorKind::ResourceBusy)?;
        // Many ports have no such setting, and no need of it. Any delay that remains is measured.
        let _ = low_latency::ask_for(&port);
        // This resets an Arduino, even if Klipper's service has left DTR up. Its own command for that would hang a Mega
        // with an old boot loader.
        if port.set_dtr(false).is_ok() {
            std::thread::sleep(RESET_PULSE);
            port.set_dtr(true)?;
        }
        self.port = Some(port);
        Ok(())
    }

    fn set_baud(&mut self, baud: u32) -> io::Result<()> {
        let port = self.port()?;
        let mut settings = port.get_configuration()?;
        settings.set_raw();
        settings.set_baud_rate(baud)?;
        port.set_configuration(&settings)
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
        let mut bytes = [0; 4_096];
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
        self.world().open_serial().ok_or(ErrorKind::NotFound)?;
        self.world().ask_for_low_latency();
        Ok(())
    }

    fn set_baud(&mut self, baud: u32) -> io::Result<()> {
        self.world().set_baud(baud);
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.world().write_serial(bytes).ok_or(ErrorKind::BrokenPipe.into())
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        self.world().read_serial(deadline).ok_or(ErrorKind::BrokenPipe.into())
    }
}
