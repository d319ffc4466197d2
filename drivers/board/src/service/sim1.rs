use std::collections::HashMap;
use std::time::Duration;

use cyberchess_dbus::board::parse_cell;
use cyberchess_dbus::sim::TruePiece;
use cyberchess_dbus::{Error, Result};
use cyberchess_sim::wires::Link;
use cyberchess_sim::{ControllerFault, Fault, HandError, Simulator, TRACE_HEADER};
use cyberchess_table::Seat;

use super::handle::Handle;
use crate::machine::Machine;

const LONGEST_ADVANCE_S: f64 = 86_400.0;

#[derive(Clone)]
pub struct Sim1 {
    pub machine: Handle,
    pub simulator: Simulator,
    pub virtual_time: bool,
}

fn refused(error: HandError) -> Error {
    match error {
        HandError::Taken(_) => Error::CellTaken(error.to_string()),
        HandError::NoSuchCell(_) => Error::invalid(error),
        _ => Error::NoPiece(error.to_string()),
    }
}

fn parse_label(piece: &str) -> Result<char> {
    piece
        .parse()
        .ok()
        .filter(char::is_ascii_alphabetic)
        .ok_or_else(|| Error::invalid("a piece is one letter, as in FEN"))
}

fn parse_glove(glove: &str) -> Result<usize> {
    glove.parse().map(|seat: Seat| seat as usize).map_err(|_| Error::invalid("a glove is white or black"))
}

fn distance(after_mm: f64) -> Result<f64> {
    Some(after_mm).filter(|mm| (0.0..1e9).contains(mm)).ok_or_else(|| Error::invalid("after_mm must be 0 or more"))
}

impl Sim1 {
    fn inject(&self, fault: Fault) {
        self.simulator.world().inject(fault);
    }
}

/// The simulated world: a hand, faults, where things really are, and time. Pieces are letters, as in FEN.
#[zbus::interface(name = "org.cyberchess.Sim1")]
impl Sim1 {
    /// A hand lifts the piece on a cell.
    fn lift(&self, cell: &str) -> Result<()> {
        self.simulator.world().lift(parse_cell(cell)?).map_err(refused)
    }

    /// The hand puts down the piece that it lifted last and still holds.
    fn place(&self, cell: &str) -> Result<()> {
        self.simulator.world().place(parse_cell(cell)?).map_err(refused)
    }

    /// That piece leaves the table.
    fn put_off(&self) -> Result<()> {
        self.simulator.world().put_off().map_err(refused)
    }

    /// The hand takes up a piece that had left the table.
    fn pick_up(&self, piece: &str) -> Result<()> {
        self.simulator.world().pick_up(parse_label(piece)?).map_err(refused)
    }

    /// Replaces all pieces at once, from a map of cell to piece.
    fn arrange(&self, pieces: HashMap<String, String>) -> Result<()> {
        let parsed = pieces.iter().map(|(cell, piece)| Ok((parse_cell(cell)?, parse_label(piece)?)));
        let cells = parsed.collect::<Result<std::collections::BTreeMap<_, _>>>()?;
        self.simulator.world().arrange(cells);
        Ok(())
    }

    /// Holds the "white" or "black" glove with its right edge and its fingers so many degrees below the level.
    fn tilt(&self, glove: &str, right: f64, forward: f64) -> Result<()> {
        if ![right, forward].iter().all(|degrees| (-90.0..=90.0).contains(degrees)) {
            return Err(Error::invalid("a tilt is from -90 to 90 degrees"));
        }
        self.simulator.world().controls.tilts[parse_glove(glove)?] = (right, forward);
        Ok(())
    }

    /// Brings a glove's finger and thumb together, or parts them.
    fn pinch(&self, glove: &str, closed: bool) -> Result<()> {
        self.simulator.world().controls.pinches[parse_glove(glove)?] = closed;
        Ok(())
    }

    /// Holds the button down, or lets go of it.
    fn press(&self, closed: bool) {
        self.simulator.world().controls.button = closed;
    }

    /// The magnet will lose its piece after this much more dragging.
    fn drop_piece(&self, after_mm: f64) -> Result<()> {
        self.inject(Fault::DropPiece { after_mm: distance(after_mm)? });
        Ok(())
    }

    /// Motor 0 or 1 will miss some steps after this much more dragging.
    fn lose_steps(&self, motor: u32, steps: u32, after_mm: f64) -> Result<()> {
        if motor > 1 {
            return Err(Error::invalid("the motors are 0 and 1"));
        }
        self.inject(Fault::LoseSteps { motor: motor as usize, steps, after_mm: distance(after_mm)? });
        Ok(())
    }

    /// Makes a reed "closed" or "open" for good, or "working" again.
    fn stick_reed(&self, cell: &str, state: &str) -> Result<()> {
        let closed = match state {
            "closed" | "open" => Some(state == "closed"),
            "working" => None,
            _ => return Err(Error::invalid("a reed's state is closed, open or working")),
        };
        self.inject(Fault::StickReed { cell: parse_cell(cell)?, closed });
        Ok(())
    }

    /// Makes the motor drivers raise nFAULT and stop, or recover.
    fn set_driver_fault(&self, raised: bool) {
        self.inject(Fault::DriverFault(raised));
    }

    /// Makes the Trinamic driver of motor 0 or 1 "warm", "overheated", "shorted", "open-coil" or "well".
    fn set_driver_health(&self, motor: u32, health: &str) -> Result<()> {
        let health = health.parse().ok().filter(|_| motor < 2);
        let health = health
            .ok_or_else(|| Error::invalid("a motor is 0 or 1, and warm, overheated, shorted, open-coil or well"))?;
        self.inject(Fault::DriverHealth { motor: motor as usize, health });
        Ok(())
    }

    /// Cuts the chips' supply, or restores it.
    fn set_power(&self, on: bool) {
        self.inject(Fault::PowerLoss(!on));
    }

    /// Makes the computer's writes to the "motors", "magnet", "reeds", "leds" or "i2c" fail, or work again.
    fn set_bus_error(&self, link: &str, failing: bool) -> Result<()> {
        let link = match link {
            "motors" => Link::Motors,
            "magnet" => Link::Magnet,
            "reeds" => Link::Reeds,
            "leds" => Link::Leds,
            "i2c" => Link::I2c,
            _ => return Err(Error::invalid("a link is motors, magnet, reeds, leds or i2c")),
        };
        self.inject(Fault::BusError { link, failing });
        Ok(())
    }

    /// One of the sensors' port expanders, counted from 0, forgets its registers.
    fn reset_expander(&self, chip: u8) {
        self.inject(Fault::ResetExpander(chip.into()));
    }

    /// The computer is held up for so long before its next step pulse.
    fn delay_pulse(&self, milliseconds: u16) {
        self.inject(Fault::LatePulse(Duration::from_millis(milliseconds.into())));
    }

    /// Pulls the controller's cable out, or puts it back.
    fn set_cable(&self, plugged: bool) {
        self.inject(Fault::Controller(if plugged { ControllerFault::Plug } else { ControllerFault::Unplug }));
    }

    /// The controller starts afresh.
    fn reset_controller(&self) {
        self.inject(Fault::Controller(ControllerFault::Reset));
    }

    /// Its firmware shuts down, as if it were overloaded.
    fn shut_down_controller(&self) {
        self.inject(Fault::Controller(ControllerFault::ShutDown));
    }

    /// Starts recording the carriage. The ply is a number, or "reset".
    fn begin_trace(&self, game: u32, ply: &str) -> Result<()> {
        if ply != "reset" && ply.parse::<u32>().is_err() {
            return Err(Error::invalid("a ply is a number, or reset"));
        }
        self.simulator.world().begin_trace(game, ply);
        Ok(())
    }

    /// Returns a CSV row for every 10 ms since BeginTrace, up to the first tick at or after now.
    #[zbus(out_args("rows"))]
    fn end_trace(&self) -> String {
        self.simulator.world().end_trace()
    }

    /// In real time, runs the gantry's work as fast as it can be computed, until it has had none for half a second.
    async fn hurry(&self) -> Result<()> {
        self.machine.ask(Machine::hurry).await
    }

    /// In virtual time, lets up to a day pass, but stops at any signal of Board1. Returns the time in microseconds.
    #[zbus(out_args("time"))]
    async fn advance(&self, seconds: f64) -> Result<u64> {
        if !self.virtual_time {
            return Err(Error::NotNow("this simulator runs in real time".into()));
        }
        if !(0.0..=LONGEST_ADVANCE_S).contains(&seconds) {
            return Err(Error::invalid(format!("seconds must be from 0 to {LONGEST_ADVANCE_S}")));
        }
        let span = Duration::from_secs_f64(seconds);
        let reached = self.machine.await_answer(move |machine, answer| {
            machine.advance(span, move |time| {
                let _ = answer.send(time);
            });
        });
        Ok(reached.await?.as_micros() as u64)
    }

    /// Each piece on the table: its letter, the cell that it stands in, and its centre in millimetres.
    #[zbus(property(emits_changed_signal = "false"))]
    fn pieces(&self) -> Vec<TruePiece> {
        let world = self.simulator.world();
        let cell = |at| world.cell_under(at).map(|cell| cell.to_string()).unwrap_or_default();
        world.pieces().iter().map(|piece| (piece.label.to_string(), cell(piece.at), piece.at.x, piece.at.y)).collect()
    }

    /// The pieces that the hand holds, the one lifted last at the end.
    #[zbus(property(emits_changed_signal = "false"))]
    fn in_hand(&self) -> String {
        self.simulator.world().in_hand().iter().collect()
    }

    /// Where the carriage really is, in millimetres, and the magnet from 0 (released) to 1 (holding).
    #[zbus(property(emits_changed_signal = "false"))]
    fn carriage(&self) -> (f64, f64, f64) {
        let world = self.simulator.world();
        (world.carriage().x, world.carriage().y, world.magnet())
    }

    /// Whether a motor's coils carry current.
    #[zbus(property(emits_changed_signal = "false"))]
    fn motors_on(&self) -> bool {
        self.simulator.world().motors_awake()
    }

    /// Each Trinamic driver's microsteps, its current in amperes, and whether it is in quiet mode.
    #[zbus(property(emits_changed_signal = "false"))]
    fn drivers(&self) -> Vec<(u32, f64, bool)> {
        self.simulator.world().drivers()
    }

    /// When a motor last got a pulse, in microseconds.
    #[zbus(property(emits_changed_signal = "false"))]
    fn last_step(&self) -> u64 {
        self.simulator.world().last_step().as_micros() as u64
    }

    /// The steps so far at which a dragged piece pushed another, or the carriage hit the frame.
    #[zbus(property(emits_changed_signal = "false"))]
    fn collisions(&self) -> u32 {
        self.simulator.world().collisions()
    }

    /// The red, green and blue that each LED has latched, in the order of the chain.
    #[zbus(property(emits_changed_signal = "false"))]
    fn leds(&self) -> Vec<(u16, u16, u16)> {
        self.simulator.world().leds().iter().map(|channels| (*channels).into()).collect()
    }

    /// What White's clock and Black's show.
    #[zbus(property(emits_changed_signal = "false"))]
    fn clocks(&self) -> (String, String) {
        self.simulator.world().clocks().into()
    }

    /// The first line of a trace file.
    #[zbus(property(emits_changed_signal = "const"))]
    fn trace_header(&self) -> &str {
        TRACE_HEADER
    }
}
