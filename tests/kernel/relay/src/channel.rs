//! This end of `/dev/relay`. The other is modules/relay_channel.c.

use std::fs::File;
use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail};

const HEADER: usize = 10;
const LONGEST_DATA: usize = 4096;

/// What has happened on a wire. Whatever is mutable goes back to the kernel.
pub enum Event<'a> {
    SetPin { line: u8, high: bool },
    GetPin { line: u8, level: &'a mut u8 },
    Spi { bus: u8, frame: &'a mut [u8] },
    I2c { address: u8, bytes: &'a [u8] },
    Pwm { period_ns: u32, pulse_ns: u32 },
}

/// Gives `answer` each event with the kernel's time of it, for ever. It returns whether the event was taken.
pub fn serve(mut answer: impl FnMut(Duration, Event<'_>) -> Result<bool>) -> Result<()> {
    let mut device = File::options().read(true).write(true).open("/dev/relay").context("cannot open /dev/relay")?;
    let mut buffer = [0; HEADER + LONGEST_DATA];
    loop {
        let length = device.read(&mut buffer)?;
        let (header, data) = buffer[..length].split_first_chunk_mut::<HEADER>().context("an event is cut short")?;
        let [time @ .., kind, unit] = *header;
        let event = match (kind, data) {
            (0, [level]) => Event::SetPin { line: unit, high: *level != 0 },
            (1, [level]) => Event::GetPin { line: unit, level },
            (2, frame) => Event::Spi { bus: unit, frame },
            (3, bytes) => Event::I2c { address: unit, bytes },
            (4, &mut [a, b, c, d, e, f, g, h]) => {
                Event::Pwm { period_ns: u32::from_le_bytes([a, b, c, d]), pulse_ns: u32::from_le_bytes([e, f, g, h]) }
            }
            (_, data) => bail!("an event of kind {kind} has {} bytes", data.len()),
        };
        // The verdict takes the header's last byte, just before the data.
        buffer[HEADER - 1] = answer(Duration::from_nanos(u64::from_le_bytes(time)), event)?.into();
        device.write_all(&buffer[HEADER - 1..length])?;
    }
}
