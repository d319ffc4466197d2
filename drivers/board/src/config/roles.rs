//! What a pin can be for, whether it is the computer's or a controller's.

use cyberchess_table::Seat;

use super::Level;

/// What can be wired to a controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Motors,
    Magnet,
    Reeds,
    Leds,
}

/// What a pin is for. Motors and axes are numbered 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Step(usize),
    Direction(usize),
    Enable(usize),
    /// A UART of the motor drivers, and the pin that sends on it where that is another.
    Uart(usize),
    UartSender(usize),
    NotFault,
    EndStop(usize),
    Electromagnet,
    Servo,
    ReedSelect(usize),
    ReedEnable(usize),
    ReedRow(usize),
    ReedInput(usize),
    LedData,
    LedStrobe,
    Strip,
    Pinch(Seat),
    Button,
    /// A pin that a controller's board needs at one level.
    Held(Level),
}

impl Role {
    pub(super) fn part(self) -> Option<Part> {
        match self {
            Self::Step(_) | Self::Direction(_) | Self::Enable(_) | Self::NotFault | Self::EndStop(_) => {
                Some(Part::Motors)
            }
            Self::Uart(_) | Self::UartSender(_) => Some(Part::Motors),
            Self::Electromagnet | Self::Servo => Some(Part::Magnet),
            Self::ReedSelect(_) | Self::ReedEnable(_) | Self::ReedRow(_) | Self::ReedInput(_) => Some(Part::Reeds),
            Self::LedData | Self::LedStrobe | Self::Strip => Some(Part::Leds),
            Self::Pinch(_) | Self::Button | Self::Held(_) => None,
        }
    }
}

/// A pin that the build uses: the computer's by its number, or a controller's by its name.
pub(crate) struct Line<Pin = u32> {
    pub key: &'static str,
    pub pin: Pin,
    pub role: Role,
}
