//! Motor drivers with a UART: setting them up when the motors are switched on, and asking how they fare.

use std::time::Duration;

use cyberchess_chips::tmc2209::{self, Ailment, READABLE, REPLY_DELAY, Register};
use cyberchess_klipper::{Command, uart};

use super::connection::{Connection, Talk};
use super::layout::{Layout, uart_bit};
use crate::config::Role;

/// How often a request or a set-up is tried. An interrupt in the firmware can spoil a datagram.
const TRIES: usize = 4;
/// A request, a pause and an answer take fewer bits than this.
const BITS_TO_AN_EXCHANGE: u32 = 200;
/// The questions that are asked in turn, each of a motor's driver, and the time between them.
const ROUND: [(usize, Register); 4] =
    [(0, Register::Status), (1, Register::Status), (0, Register::Events), (1, Register::Events)];
const BETWEEN_QUESTIONS: Duration = Duration::from_millis(125);
/// A warning counts once it has been given so many times in a row.
const STEADY: u8 = 3;

/// What is wrong with a driver, as a sentence.
type Complaint = String;

fn complaint(motor: usize, what: impl std::fmt::Display) -> Complaint {
    format!("the {} motor's driver {what}", ["x", "y"][motor])
}

fn silence(motor: usize) -> Complaint {
    complaint(
        motor,
        "does not answer: check the motors' supply, drivers.addresses, and the pins driver_uart and driver_tx",
    )
}

#[derive(Default)]
enum State {
    /// They may have lost their settings while the motors were off.
    #[default]
    Off,
    Watched {
        asked: usize,
        next_question: Duration,
        unanswered: usize,
    },
    Failed(Complaint),
}

#[derive(Default)]
pub struct Trinamic {
    state: State,
    /// For each motor, its driver's latest warning and how often in a row it was given.
    warnings: [Option<(Ailment, u8)>; 2],
}

impl Trinamic {
    /// Sets both drivers up, unless they are known to be so.
    pub fn wake(&mut self, connection: &mut Connection, layout: &Layout) -> Talk {
        if layout.find(Role::Uart(0)).is_none() || matches!(self.state, State::Watched { .. }) {
            return Ok(());
        }
        let drivers = [0, 1].map(|motor| Driver::new(layout, motor));
        for driver in &drivers {
            driver.write(connection, REPLY_DELAY)?;
        }
        for driver in &drivers {
            if let Some(complaint) = driver.set_up(connection, layout)? {
                self.state = State::Failed(complaint);
                return Ok(());
            }
        }
        self.state = State::Watched { asked: 0, next_question: connection.now(), unanswered: 0 };
        Ok(())
    }

    pub fn sleep(&mut self) {
        if matches!(self.state, State::Watched { .. }) {
            self.state = State::Off;
        }
    }

    /// Why the motors cannot run, until they are woken again.
    pub fn failure(&self) -> Option<&Complaint> {
        if let State::Failed(complaint) = &self.state { Some(complaint) } else { None }
    }

    /// That, and what the drivers warn of.
    pub fn complaints(&self) -> Vec<Complaint> {
        let steady = |motor: usize| self.warnings[motor].filter(|(_, times)| *times >= STEADY);
        let warnings = (0..2).filter_map(|motor| Some(complaint(motor, steady(motor)?.0)));
        self.failure().cloned().into_iter().chain(warnings).collect()
    }

    /// When [`Trinamic::ask`] is next to be called.
    pub fn due(&self) -> Option<Duration> {
        if let State::Watched { next_question, .. } = self.state { Some(next_question) } else { None }
    }

    /// Asks one driver one question.
    pub fn ask(&mut self, connection: &mut Connection, layout: &Layout) -> Talk {
        let State::Watched { asked, next_question, unanswered } = &mut self.state else { return Ok(()) };
        let (motor, register) = ROUND[*asked];
        let answer = Driver::new(layout, motor).try_to_read(connection, register)?;
        *next_question = connection.now() + BETWEEN_QUESTIONS;
        let Some(value) = answer else {
            *unanswered += 1;
            if *unanswered > TRIES {
                self.state = State::Failed(silence(motor));
            }
            return Ok(());
        };
        (*asked, *unanswered) = ((*asked + 1) % ROUND.len(), 0);
        match Ailment::in_register(register, value) {
            Some(ailment) if ailment.stops_the_motor() => self.state = State::Failed(complaint(motor, ailment)),
            warning if register == Register::Status => {
                let earlier = self.warnings[motor].filter(|(earlier, _)| Some(*earlier) == warning);
                let times = earlier.map_or(1, |(_, times)| times.saturating_add(1));
                self.warnings[motor] = warning.map(|ailment| (ailment, times));
                warning
                    .iter()
                    .filter(|_| times == STEADY)
                    .for_each(|ailment| tracing::warn!("{}", complaint(motor, ailment)));
            }
            _ => {}
        }
        Ok(())
    }
}

struct Driver {
    motor: usize,
    oid: i64,
    address: u8,
}

impl Driver {
    fn new(layout: &Layout, motor: usize) -> Self {
        let (uart, address) = layout.config.driver_place(motor);
        Self { motor, oid: layout.all(Role::Uart)[uart], address }
    }

    /// It is done when the driver has counted every write, and what can be read back is right.
    fn set_up(&self, connection: &mut Connection, layout: &Layout) -> Talk<Option<Complaint>> {
        let registers = layout.config.driver_set_up(self.motor).registers();
        for _ in 0..TRIES {
            let Some(before) = self.read(connection, Register::WriteCount)? else {
                return Ok(Some(silence(self.motor)));
            };
            registers.iter().try_for_each(|register| self.write(connection, *register))?;
            let mut is_taken =
                self.read(connection, Register::WriteCount)? == Some((before + registers.len() as u32) % 256);
            for (register, value) in registers.iter().filter(|(register, _)| READABLE.contains(register)) {
                is_taken &= self.read(connection, *register)? == Some(*value);
            }
            if is_taken {
                let status = self.read(connection, Register::Status)?;
                let ailment = status.and_then(|status| Ailment::in_register(Register::Status, status));
                return Ok(ailment
                    .filter(|ailment| ailment.stops_the_motor())
                    .map(|ailment| complaint(self.motor, ailment)));
            }
        }
        Ok(Some(complaint(self.motor, "does not keep its settings: check drivers.chip and the wire of its UART")))
    }

    fn write(&self, connection: &mut Connection, (register, value): (Register, u32)) -> Talk {
        self.exchange(connection, &tmc2209::write(self.address, register, value), 0).map(drop)
    }

    fn read(&self, connection: &mut Connection, register: Register) -> Talk<Option<u32>> {
        (0..TRIES).find_map(|_| self.try_to_read(connection, register).transpose()).transpose()
    }

    fn try_to_read(&self, connection: &mut Connection, register: Register) -> Talk<Option<u32>> {
        let answer = self.exchange(connection, &tmc2209::request(self.address, register), tmc2209::ANSWER_BYTES)?;
        Ok(tmc2209::value_in(&answer, register))
    }

    /// Returns once the wire is free again, with as much of the answer as has come.
    fn exchange(&self, connection: &mut Connection, datagram: &[u8], answer_bytes: usize) -> Talk<Vec<u8>> {
        let parameters = [("oid", self.oid), ("read", uart::framed_length(answer_bytes) as i64)];
        let early = connection.send(&[Command::new("tmcuart_send", &parameters).with_data(&uart::frame(datagram))])?;
        let deadline = connection.now() + uart_bit(&connection.dictionary) * BITS_TO_AN_EXCHANGE + connection.delay;
        let response = match early.into_iter().find(|response| response.name == "tmcuart_response") {
            None => connection.expect("tmcuart_response", deadline)?,
            response => response,
        };
        Ok(response.map(|response| uart::unframe(&response.data)).unwrap_or_default())
    }
}
