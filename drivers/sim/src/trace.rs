use std::fmt::Write;
use std::time::Duration;

use glam::DVec2;

/// The first line of a trace file.
pub const TRACE_HEADER: &str = "game,ply,t_s,x_mm,y_mm,magnet";
const TICK: Duration = Duration::from_millis(10);
/// About half an hour of rows. A trace that nobody ends stops growing here.
const MOST_BYTES: usize = 8 << 20;

/// The carriage's track through one ply, as CSV rows.
pub struct Trace {
    label: String,
    next_tick: Duration,
    rows: String,
}

impl Trace {
    pub fn begin(game: u32, ply: &str, now: Duration) -> Self {
        Self { label: format!("{game},{ply}"), next_tick: now, rows: String::new() }
    }

    /// Writes every tick before `time`. The carriage has stood at `carriage` since the last call.
    pub fn record_before(&mut self, time: Duration, carriage: DVec2, magnet: impl Fn(Duration) -> f64) {
        while self.next_tick < time && self.rows.len() < MOST_BYTES {
            let (seconds, millis) = (self.next_tick.as_secs(), self.next_tick.subsec_millis());
            let DVec2 { x, y } = carriage;
            let level = magnet(self.next_tick);
            let _ = writeln!(self.rows, "{},{seconds}.{millis:03},{x:.3},{y:.3},{level:.3}", self.label);
            self.next_tick += TICK;
        }
    }

    /// Closes the trace with the first tick at or after `now`.
    pub fn end(mut self, now: Duration, carriage: DVec2, magnet: impl Fn(Duration) -> f64) -> String {
        self.record_before(now + TICK, carriage, magnet);
        self.rows
    }
}
