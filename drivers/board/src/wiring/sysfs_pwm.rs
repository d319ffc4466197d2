//! The servo's signal, through /sys/class/pwm.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use cyberchess_chips::servo::PERIOD_US;
use embedded_hal::pwm::{self, ErrorKind};

use super::WiringError;
use super::udev::patiently;

const CLASS: &str = "/sys/class/pwm";
const ROLE: &str = "device/of_node/cyberchess,role";

/// The one chip whose device path contains `device`, or of several the one that the overlay has marked: a Pi 5's fan has
/// a chip too. Chips' numbers vary between kernels.
pub fn find_chip(device: &str) -> Result<PathBuf, WiringError> {
    let entries = fs::read_dir(CLASS).into_iter().flatten().flatten();
    let chips: Vec<PathBuf> = entries.filter_map(|entry| entry.path().canonicalize().ok()).collect();
    let mut candidates: Vec<_> = chips.iter().filter(|chip| chip.to_string_lossy().contains(device)).collect();
    if candidates.len() > 1 {
        candidates.retain(|chip| fs::read(chip.join(ROLE)).is_ok_and(|role| role == b"servo\0"));
    }
    match candidates[..] {
        [only] => Ok(only.clone()),
        _ if chips.is_empty() => Err(WiringError("there is no PWM chip for the servo: is the overlay loaded?".into())),
        _ => Err(WiringError(format!("set magnet.pwm_device to a part of the servo's chip's path, among {chips:?}"))),
    }
}

/// Whether a channel has been left sending pulses.
pub fn is_pulsing(device: &str, channel: u32) -> Result<bool, WiringError> {
    let duty = fs::read_to_string(find_chip(device)?.join(format!("pwm{channel}/duty_cycle")));
    Ok(duty.is_ok_and(|nanos| nanos.trim() != "0"))
}

/// A running channel, whose duty is counted in microseconds.
pub struct SysfsPwm {
    duty_cycle: File,
}

impl SysfsPwm {
    pub fn open(device: &str, channel: u32) -> Result<Self, WiringError> {
        let chip = patiently(|| find_chip(device))?;
        let folder = chip.join(format!("pwm{channel}"));
        let start = || {
            if !folder.exists() {
                fs::write(chip.join("export"), channel.to_string())?;
            }
            fs::write(folder.join("period"), nanos(PERIOD_US))?;
            fs::write(folder.join("duty_cycle"), "0")?;
            fs::write(folder.join("enable"), "1")?;
            File::options().write(true).open(folder.join("duty_cycle"))
        };
        patiently(start).map(|duty_cycle| Self { duty_cycle }).map_err(|cause| {
            WiringError(format!(
                "cannot start {}: {cause}. Check magnet.pwm_channel, and run \"cess doctor\"",
                folder.display()
            ))
        })
    }
}

fn nanos(micros: u16) -> String {
    (u32::from(micros) * 1_000).to_string()
}

#[derive(Debug)]
pub struct PwmError(#[expect(dead_code, reason = "embedded-hal shows errors through Debug")] io::Error);

impl pwm::Error for PwmError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Other
    }
}

impl pwm::ErrorType for SysfsPwm {
    type Error = PwmError;
}

impl pwm::SetDutyCycle for SysfsPwm {
    fn max_duty_cycle(&self) -> u16 {
        PERIOD_US
    }

    fn set_duty_cycle(&mut self, micros: u16) -> Result<(), PwmError> {
        self.duty_cycle.write_all_at(nanos(micros).as_bytes(), 0).map_err(PwmError)
    }
}
