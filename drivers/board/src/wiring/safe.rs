//! Switches off what a killed service has left on.

use std::path::Path;

use cyberchess_chips::parts::Magnet;
use cyberchess_chips::servo::Servo;
use embedded_hal::digital::PinState;

use super::linux::Linux;
use super::sysfs_pwm::{self, SysfsPwm};
use super::{Output, Wiring, WiringError};
use crate::config::{self, Config, MagnetKind, Part, Role};
use crate::controller::{Controller, Serial};
use crate::store::Store;

/// Turns the electromagnet and the motors off, or lowers the servo. One failure does not keep the rest from being done.
pub fn make_safe(config: &Config, state: &Path) -> Result<(), WiringError> {
    let set = |pin, level| Linux::find(config)?.output(pin, Output::Driven(level)).map(drop);
    let enables = config.lines().into_iter().filter(|line| matches!(line.role, Role::Enable(_)));
    let mut outcomes: Vec<_> = enables.map(|line| set(line.pin, !PinState::from(config.motors_run_at()))).collect();
    outcomes.push(match config.magnet.kind {
        _ if config.on_controller(Part::Magnet) => Ok(()),
        MagnetKind::Electromagnet => set(config.pins.electromagnet, PinState::Low),
        MagnetKind::Servo => lower_servo(config),
    });
    outcomes.extend(config.controller.iter().map(|settings| reset_controller(settings, config, state)));
    outcomes.into_iter().collect()
}

/// To set a controller up is to reset it, which switches everything off. Only a servo needs more than that.
fn reset_controller(settings: &config::Controller, config: &Config, state: &Path) -> Result<(), WiringError> {
    let mut controller = Controller::connect(Box::new(Serial::new(settings)), settings, config)?;
    if let Some(trouble) = controller.trouble() {
        return Err(WiringError(trouble.to_string()));
    }
    // A servo that has never been tested must not move.
    let has_servo = config.magnet.kind == MagnetKind::Servo && config.on_controller(Part::Magnet);
    if has_servo && Store::tells_of_commissioning(state) {
        let lowered = controller.hold(false).and_then(|()| controller.wait(config.swing()));
        lowered.and_then(|()| controller.rest()).map_err(|error| WiringError(error.to_string()))?;
    }
    Ok(())
}

fn lower_servo(config: &Config) -> Result<(), WiringError> {
    let config::Magnet { pwm_device, pwm_channel, lowered_us, raised_us, .. } = &config.magnet;
    // Without pulses it is down already, or has never been tested and must not move.
    if !sysfs_pwm::is_pulsing(pwm_device, *pwm_channel)? {
        return Ok(());
    }
    let mut servo = Servo::new(SysfsPwm::open(pwm_device, *pwm_channel)?, *lowered_us, *raised_us);
    let lowered = servo.hold(false).and_then(|()| {
        std::thread::sleep(config.swing());
        servo.rest()
    });
    lowered.map_err(|error| WiringError(error.to_string()))
}
