//! Models of the chips, written from their documented behaviour and not from the drivers.

pub mod drv8834;
pub mod mcp23s17;
pub mod tlc59711;
