//! A microcontroller with Klipper's firmware, at the far end of a serial line.

mod build;
mod chip;
mod line;
mod objects;
mod peripherals;
mod running;
mod surroundings;

use std::time::Duration;

use build::Shutdown;
pub use build::{ControllerSpec, ControllerWire};
pub use chip::ControllerChip;
pub use line::Adapter;
use line::{Lane, Received, Receiver, blocks_in};
use running::Running;
pub use surroundings::Surroundings;

/// A response that does not fit in so many bytes beside those that are waiting is dropped.
const SEND_BUFFER: usize = 96;
/// How long it is deaf after a reset, as an Arduino is in its boot loader. It is a guess.
const BOOT_TIME: Duration = Duration::from_millis(1_500);
/// A Mega's boot loader waits this long after each byte, unless it gets this message at this speed.
const MEGA_LINGERS: Duration = Duration::from_secs(9);
const LEAVE: [u8; 7] = [0x1B, 0x01, 0x00, 0x01, 0x0E, 0x11, 0x04];
const BOOT_LOADER_BAUD: u32 = 115_200;

/// Something that happens to a controller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControllerFault {
    /// Its cable is pulled out, and it runs on from its own supply.
    Unplug,
    /// The cable is put back.
    Plug,
    /// It starts afresh.
    Reset,
    /// It shuts down, as it would if it were overloaded.
    ShutDown,
    /// This share of the blocks is damaged, each way.
    Noise(f64),
}

pub struct Firmware {
    spec: ControllerSpec,
    running: Running,
    receiver: Receiver,
    inward: Lane,
    outward: Lane,
    is_plugged: bool,
    /// The speed of the computer's port.
    baud: u32,
    damage: f64,
    random: fastrand::Rng,
}

impl Firmware {
    pub fn new(spec: ControllerSpec, seed: u64) -> Self {
        let (receiver, inward, outward) = Default::default();
        let running = Running::new(spec.clone(), spec.powered_at);
        Self {
            spec,
            running,
            receiver,
            inward,
            outward,
            is_plugged: true,
            baud: 0,
            damage: 0.0,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn suffer(&mut self, fault: ControllerFault, world: &mut impl Surroundings) {
        match fault {
            ControllerFault::Unplug | ControllerFault::Plug => self.is_plugged = fault == ControllerFault::Plug,
            ControllerFault::Reset => self.reset(world),
            ControllerFault::ShutDown => self.running.shut_down(Shutdown::TooClose, world),
            ControllerFault::Noise(share) => self.damage = share,
        }
        self.send_responses(world.now());
    }

    /// Its pins float, and their resistors are taken to switch everything off.
    fn reset(&mut self, world: &mut impl Surroundings) {
        self.running.shut_down(Shutdown::Requested, world);
        self.running = Running::new(self.spec.clone(), world.now().max(self.spec.powered_at) + BOOT_TIME);
        self.receiver = Receiver::default();
    }

    /// These three give `None` while the cable is out.
    pub fn open(&mut self, world: &mut impl Surroundings) -> Option<()> {
        self.is_plugged.then_some(())?;
        (self.inward, self.outward) = Default::default();
        self.outward.hold = self.spec.adapter.hold(false);
        if self.spec.chip.is_arduino() {
            self.reset(world);
        }
        Some(())
    }

    pub fn set_baud(&mut self, baud: u32) {
        self.baud = baud;
    }

    pub fn ask_for_low_latency(&mut self) {
        self.outward.hold = self.spec.adapter.hold(true);
    }

    pub fn write(&mut self, bytes: &[u8], now: Duration) -> Option<()> {
        self.is_plugged.then_some(())?;
        // Over a UART one block arrives after the other, and over USB they all come in one packet.
        let parts = if self.spec.is_on_uart() { blocks_in(bytes) } else { vec![bytes] };
        for part in parts {
            self.inward.send(part.to_vec(), now, self.damage, &mut self.random);
        }
        Some(())
    }

    /// Lets time pass until something has come, or until `deadline`.
    pub fn read(&mut self, deadline: Duration, world: &mut impl Surroundings) -> Option<Vec<u8>> {
        while self.is_plugged {
            let bytes = self.outward.take_arrived(world.now());
            if !bytes.is_empty() || world.now() >= deadline {
                return Some(bytes);
            }
            let arrivals = [&self.inward, &self.outward].into_iter().filter_map(Lane::next_arrival);
            self.run_until(arrivals.fold(deadline, Duration::min), world);
        }
        None
    }

    pub fn run_until(&mut self, time: Duration, world: &mut impl Surroundings) {
        loop {
            let arrival = self.inward.next_arrival().filter(|arrival| *arrival <= time);
            while self.running.run_timer(arrival.unwrap_or(time), world) {
                self.send_responses(world.now());
            }
            world.advance_to(arrival.unwrap_or(time));
            if arrival.is_none() {
                return;
            }
            let bytes = self.inward.take_arrived(world.now());
            if world.now() >= self.running.booted {
                self.receive(bytes, world);
            } else if self.spec.chip == ControllerChip::Atmega2560 && world.now() >= self.spec.powered_at {
                let is_dismissed = bytes == LEAVE && self.baud == BOOT_LOADER_BAUD;
                self.running.booted = world.now() + if is_dismissed { Duration::ZERO } else { MEGA_LINGERS };
            }
        }
    }

    fn receive(&mut self, bytes: Vec<u8>, world: &mut impl Surroundings) {
        self.receiver.bytes.extend(bytes);
        while let Some(received) = self.receiver.next() {
            if let Received::Commands(content) = received {
                self.running.obey(content, world);
            }
            if self.running.wants_reset {
                return self.reset(world);
            }
            self.running.responses.push(Vec::new());
            self.send_responses(world.now());
        }
    }

    fn send_responses(&mut self, now: Duration) {
        for content in self.running.responses.drain(..) {
            let block = self.receiver.block(&content);
            if self.is_plugged && self.outward.backlog(now) + block.len() <= SEND_BUFFER {
                self.outward.send(block, now, self.damage, &mut self.random);
            }
        }
    }
}
