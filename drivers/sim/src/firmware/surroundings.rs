//! What the firmware can reach outside its chip.

use std::time::Duration;

use crate::pins::{Input, Output};

/// The time, and whatever is wired to the controller.
pub trait Surroundings {
    fn now(&self) -> Duration;
    fn advance_to(&mut self, time: Duration);
    fn set_pin(&mut self, pin: Output, high: bool);
    fn pin(&mut self, pin: Input) -> bool;
    /// A pin's voltage, as a share of the highest that can be measured.
    fn voltage(&mut self, pin: Input) -> f64;
    /// Sends a datagram on a UART of the motor drivers, and gives the answer if there is one.
    fn talk_to_drivers(&mut self, uart: usize, datagram: &[u8]) -> Option<[u8; 8]>;
    fn set_servo_pulse(&mut self, micros: u16);
    /// Green, red and blue for each LED.
    fn show_on_strip(&mut self, bytes: &[u8]);
}
