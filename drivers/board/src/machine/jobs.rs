//! The queue of slow work: what is let in, and how it is wound up after a failure.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_dbus::board::JobId;
use cyberchess_dbus::{Error, Result};
use cyberchess_table::CellSet;
use cyberchess_ways::{Carry, Crowd};
use glam::DVec2;

use super::{Failure, Machine};
use crate::geometry::Point;
use crate::motion::Limits;

/// Twice what setting up a whole board takes.
const MOST_WAITING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// A piece that is not among `kinds` is taken to be the widest.
    Carry {
        carry: Carry,
        kinds: Crowd,
    },
    Home,
    Recover,
    Sleep,
    Jog(DVec2),
    Flex(Duration),
    Push {
        from: Point,
        to: Point,
        limits: Limits,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub id: JobId,
    pub task: Task,
}

#[derive(Default)]
pub struct Jobs {
    /// A carry whose piece has been let go, and whose cells have yet to be read.
    pub unconfirmed: Option<JobId>,
    pub running: Option<Job>,
    waiting: VecDeque<Job>,
    last_id: JobId,
}

impl Jobs {
    pub fn start_next(&mut self) -> Option<Job> {
        self.running = self.waiting.pop_front();
        self.running
    }

    pub fn any_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn any_begun(&self) -> bool {
        self.unconfirmed.is_some() || self.running.is_some()
    }

    pub fn any_open(&self) -> bool {
        self.any_begun() || self.any_waiting()
    }

    fn ahead(&self) -> impl Iterator<Item = Task> {
        self.running.iter().chain(&self.waiting).map(|job| job.task)
    }
}

impl Machine {
    /// Queues a task, unless it could not work even after all that is ahead of it.
    pub fn submit(&mut self, task: Task) -> Result<JobId> {
        if let Some(fault) = self.fault() {
            return Err(Error::Unavailable(fault.clone()));
        }
        if self.jobs.waiting.len() >= MOST_WAITING {
            return Err(Error::Busy(format!("{MOST_WAITING} jobs are waiting already: wait for JobEnded")));
        }
        if task == Task::Recover && !self.commissioned {
            return Err(Error::Unavailable("the motors have not been tested: run \"cess test motors\"".into()));
        }
        if let Task::Carry { carry, .. } = task {
            self.admit_carry(carry)?;
        }
        if task != Task::Sleep {
            self.lift_stop();
        }
        self.parking.call_off();
        self.jobs.last_id = self.jobs.last_id.wrapping_add(1).max(1);
        self.jobs.waiting.push_back(Job { id: self.jobs.last_id, task });
        Ok(self.jobs.last_id)
    }

    fn admit_carry(&self, Carry { from, to }: Carry) -> Result<()> {
        let floor = self.config.floor();
        if !floor.cells().contains(to) {
            return Err(Error::invalid(format!("this table has no cell {to}: see Cells")));
        }
        let recovering = self.jobs.ahead().any(|task| task == Task::Recover);
        if let Some(trip) = self.stranded().filter(|_| !recovering) {
            let reason = format!("the carry from {} to {} was cut short: finish it with Recover", trip.from, trip.to);
            return Err(Error::Stranded(reason));
        }
        let mending = self.jobs.unconfirmed.is_some() || self.parking.under_way;
        if !(self.is_homed() || recovering || mending || self.jobs.ahead().any(|task| task == Task::Home)) {
            return Err(Error::NotHomed("the carriage's place is not known: home it first".into()));
        }
        let occupied = self.jobs.ahead().fold(self.occupied, |occupied: CellSet, task| match (task, self.stranded()) {
            (Task::Carry { carry, .. }, _) => occupied.without(carry.from).with(carry.to),
            (Task::Recover, Some(trip)) => occupied.without(trip.from).with(trip.to),
            _ => occupied,
        });
        let occupied = occupied & floor.standing_room();
        if !occupied.contains(from) {
            return Err(Error::NoPiece(format!("there is no piece on {from}")));
        }
        if occupied.contains(to) {
            return Err(Error::CellTaken(format!("{to} is occupied: carry that piece away first")));
        }
        Ok(())
    }

    /// Withdraws a job. One that is running is stopped, and takes the waiting ones with it.
    pub fn cancel(&mut self, id: JobId) -> Result<()> {
        if self.jobs.running.is_some_and(|job| job.id == id) || self.jobs.unconfirmed == Some(id) {
            self.interrupt(Failure::Cancelled);
        } else if let Some(place) = self.jobs.waiting.iter().position(|job| job.id == id) {
            // The later jobs were let in on the strength of this one.
            for job in self.jobs.waiting.split_off(place) {
                self.end_job(job.id, Some(&Failure::Cancelled));
            }
        } else {
            return Err(Error::invalid(format!("job {id} is neither running nor waiting")));
        }
        Ok(())
    }

    /// Ends every open job, once the magnet is down and the reeds have shown how things stand.
    pub(super) fn give_up(&mut self, failure: &Failure) {
        self.parking.call_off();
        self.parking.under_way = false;
        let jobs = &mut self.jobs;
        let unconfirmed = jobs.unconfirmed.take();
        let others: Vec<JobId> =
            jobs.running.take().into_iter().chain(jobs.waiting.drain(..)).map(|job| job.id).collect();
        self.take_stock();
        let arrived = self.trip.as_ref().is_some_and(|trip| (self.occupied | self.sensing.absent).contains(trip.to));
        if let Some(job) = unconfirmed.filter(|_| arrived) {
            self.forget_trip();
            self.end_job(job, None);
        }
        self.end_jobs(unconfirmed.filter(|_| !arrived).into_iter().chain(others), failure);
    }

    pub(super) fn end_waiting_jobs(&mut self, failure: &Failure) {
        let waiting = std::mem::take(&mut self.jobs.waiting);
        self.end_jobs(waiting.iter().map(|job| job.id), failure);
    }

    /// The first ends with `failure`, which cancels the others.
    fn end_jobs(&mut self, jobs: impl Iterator<Item = JobId>, failure: &Failure) {
        // Their clients may never hear of the first.
        let cancelled = if let Failure::Fault(cause) = failure {
            Failure::CancelledByFault(cause.clone())
        } else {
            Failure::Cancelled
        };
        for (place, job) in jobs.enumerate() {
            self.end_job(job, Some(if place == 0 { failure } else { &cancelled }));
        }
    }
}
