//! `org.cyberchess.Sim1`: the simulator's hands, faults, true positions and time. It is served beside Board1.

use zbus::Connection;

/// A piece's letter, the cell that it stands in (empty if none), and its centre in millimetres.
pub type TruePiece = (String, String, f64, f64);

#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use std::collections::HashMap;

    use super::TruePiece;
    use crate::Result;

    #[zbus::proxy(
        interface = "org.cyberchess.Sim1",
        default_service = "org.cyberchess.Board1",
        default_path = "/org/cyberchess/Board1"
    )]
    pub trait Sim {
        fn lift(&self, cell: &str) -> Result<()>;
        fn place(&self, cell: &str) -> Result<()>;
        fn put_off(&self) -> Result<()>;
        fn pick_up(&self, piece: &str) -> Result<()>;
        fn arrange(&self, pieces: &HashMap<String, String>) -> Result<()>;
        fn tilt(&self, glove: &str, right: f64, forward: f64) -> Result<()>;
        fn pinch(&self, glove: &str, closed: bool) -> Result<()>;
        fn press(&self, closed: bool) -> Result<()>;
        fn drop_piece(&self, after_mm: f64) -> Result<()>;
        fn lose_steps(&self, motor: u32, steps: u32, after_mm: f64) -> Result<()>;
        fn stick_reed(&self, cell: &str, state: &str) -> Result<()>;
        fn set_driver_fault(&self, raised: bool) -> Result<()>;
        fn set_driver_health(&self, motor: u32, health: &str) -> Result<()>;
        fn set_power(&self, on: bool) -> Result<()>;
        fn set_bus_error(&self, link: &str, failing: bool) -> Result<()>;
        fn reset_expander(&self, chip: u8) -> Result<()>;
        fn delay_pulse(&self, milliseconds: u16) -> Result<()>;
        fn set_cable(&self, plugged: bool) -> Result<()>;
        fn reset_controller(&self) -> Result<()>;
        fn shut_down_controller(&self) -> Result<()>;
        fn begin_trace(&self, game: u32, ply: &str) -> Result<()>;
        fn end_trace(&self) -> Result<String>;
        fn hurry(&self) -> Result<()>;
        fn advance(&self, seconds: f64) -> Result<u64>;

        #[zbus(property)]
        fn pieces(&self) -> zbus::Result<Vec<TruePiece>>;
        #[zbus(property)]
        fn in_hand(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn carriage(&self) -> zbus::Result<(f64, f64, f64)>;
        #[zbus(property)]
        fn motors_on(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn drivers(&self) -> zbus::Result<Vec<(u32, f64, bool)>>;
        #[zbus(property)]
        fn last_step(&self) -> zbus::Result<u64>;
        #[zbus(property)]
        fn collisions(&self) -> zbus::Result<u32>;
        #[zbus(property)]
        fn leds(&self) -> zbus::Result<Vec<(u16, u16, u16)>>;
        #[zbus(property)]
        fn clocks(&self) -> zbus::Result<(String, String)>;
        #[zbus(property)]
        fn trace_header(&self) -> zbus::Result<String>;
    }
}
pub use proxy::SimProxy;

/// A proxy that asks for each property afresh.
pub async fn connect(connection: &Connection) -> zbus::Result<SimProxy<'static>> {
    SimProxy::builder(connection).cache_properties(zbus::proxy::CacheProperties::No).build().await
}
