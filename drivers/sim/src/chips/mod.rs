//! Models of the chips, written from their documented behaviour and not from the drivers.

pub mod adxl345;
pub mod apa102;
pub mod drv8834;
pub mod ht16k33;
pub mod icm7211;
pub mod mcp23x17;
pub mod tlc5930;
pub mod tlc59711;
pub mod tmc2209;
pub mod ws2812;
