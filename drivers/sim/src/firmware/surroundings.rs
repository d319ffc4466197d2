//! What the firmware can reach outside its chip.

use std::time::Duration;

use crate::pins::{Input, Output};

/// The time, and whatever is wired to the controller.
pub trait Surroundings {
    fn now(&self) -> Duration;
    fn advance_to(&mut self, time: Duration);
    fn set_pin(&mut self, pin: Output, high: bool);
    fn pin(&mut self, pin: Input) -> bool;
    fn set_servo_pulse(&mut self, micros: u16);
    /// Green, red and blue for each LED.
    fn show_on_strip(&mut self, bytes: &[u8]);
}
