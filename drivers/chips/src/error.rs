use std::fmt::Debug;

/// Why a chip could not be driven.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChipError {
    /// The pin or bus itself failed.
    #[error("cannot reach {part}: {cause}")]
    Bus {
        /// What was being driven.
        part: &'static str,
        /// What the bus reported.
        cause: String,
    },
    /// The bus works, but the chip did not answer as it should.
    #[error("the {chip} at address {address:#04x} is silent: check {check}")]
    Silent {
        /// The part number.
        chip: &'static str,
        /// Its address on the bus.
        address: u8,
        /// The wires to look at.
        check: &'static str,
    },
    /// The chip is reached, and something is amiss with it. This is the whole sentence.
    #[error("{0}")]
    Reported(String),
}

impl ChipError {
    pub(crate) fn silent_on_i2c(chip: &'static str, address: u8) -> Self {
        Self::Silent { chip, address, check: "its supply, its address pins, SDA and SCL" }
    }

    /// For `map_err`: embedded-hal promises no more of an error than `Debug`.
    pub(crate) fn bus<E: Debug>(part: &'static str) -> impl FnOnce(E) -> Self {
        move |cause| Self::Bus { part, cause: format!("{cause:?}") }
    }
}
