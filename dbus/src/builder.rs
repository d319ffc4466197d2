//! `org.cyberchess.Builder1`: tools for building and calibrating a board. It is served beside Board1.

use zbus::Connection;

/// The median, the 99th percentile and the worst, in microseconds.
pub type Lateness = (f64, f64, f64);

#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use super::Lateness;
    use crate::Result;
    use crate::board::JobId;

    #[zbus::proxy(
        interface = "org.cyberchess.Builder1",
        default_service = "org.cyberchess.Board1",
        default_path = "/org/cyberchess/Board1"
    )]
    pub trait Workshop {
        fn claim(&self) -> Result<()>;
        fn release(&self) -> Result<()>;
        fn jog(&self, x: f64, y: f64) -> Result<JobId>;
        fn flex(&self, seconds: f64) -> Result<JobId>;
        fn push(&self, from: (f64, f64), to: (f64, f64), speed: f64, acceleration: f64) -> Result<JobId>;
        fn read_switches(&self) -> Result<(bool, bool, bool)>;
        fn read_sensors(&self) -> Result<Vec<u32>>;
        fn read_levels(&self) -> Result<Vec<f64>>;
        fn commission(&self) -> Result<()>;
        fn forget_mishaps(&self) -> Result<()>;
        fn bench_steps(&self, seconds: f64) -> Result<(Lateness, Lateness, bool)>;

        #[zbus(property)]
        fn commissioned(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn scan_time(&self) -> zbus::Result<f64>;
        #[zbus(property)]
        fn analog(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn origin(&self) -> zbus::Result<(f64, f64)>;
        #[zbus(property)]
        fn rails(&self) -> zbus::Result<Vec<(f64, f64)>>;
        #[zbus(property)]
        fn backlash(&self) -> zbus::Result<(f64, f64)>;
        #[zbus(property)]
        fn core_xy(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn drift(&self) -> zbus::Result<f64>;
        #[zbus(property)]
        fn mishaps(&self) -> zbus::Result<(u32, u32, u32)>;
        #[zbus(property)]
        fn homes_far(&self) -> zbus::Result<(bool, bool)>;
        #[zbus(property)]
        fn sensor_wires(&self) -> zbus::Result<Vec<(String, Vec<String>)>>;
        #[zbus(property)]
        fn led_chain(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn top_speed(&self) -> zbus::Result<f64>;
    }
}
pub use proxy::WorkshopProxy;

/// A proxy that asks for each property afresh.
pub async fn connect(connection: &Connection) -> zbus::Result<WorkshopProxy<'static>> {
    WorkshopProxy::builder(connection).cache_properties(zbus::proxy::CacheProperties::No).build().await
}
