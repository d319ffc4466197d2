//! Goes ever faster until steps or the piece are lost, first with the empty carriage and then with the piece.

use anyhow::{Result, ensure};
use cyberchess_dbus::board::Outcome;
use cyberchess_table::Cell;
use glam::DVec2;

use super::findings::Findings;
use super::probe::{GENTLE, Limits, Probe, square};
use crate::print;

const SPEEDS: [f64; 12] = [40.0, 60.0, 80.0, 110.0, 140.0, 170.0, 200.0, 250.0, 300.0, 400.0, 500.0, 600.0];
const ACCELERATIONS: [f64; 8] = [300.0, 500.0, 750.0, 1_000.0, 1_500.0, 2_000.0, 3_000.0, 4_000.0];
/// The share of the most that held which is advised for play.
const SAFETY: f64 = 0.8;
/// A carriage that is farther off than this at the end stops, in millimetres, has lost steps.
const HARMLESS_DRIFT: f64 = 1.0;
/// The piece goes round these, starting from the last.
const ROUND: [&str; 4] = ["g7", "g2", "b2", "b7"];
/// The length of a run, in cells.
const RUN: f64 = 5.0;
/// No empty run comes near a piece on this square.
const ASIDE: &str = "b6";

#[derive(Clone, Copy)]
enum Load {
    Empty,
    Piece,
}

#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Held,
    Failed,
    /// It failed, and the piece was not found again.
    PieceGone,
}

pub async fn measure(probe: &mut Probe, has_piece: bool, findings: &mut Findings) -> Result<()> {
    if has_piece {
        let aside = probe.workable(ASIDE);
        probe.seek(aside, probe.centre(aside)).await?;
    }
    let most = Limits { speed: probe.bench.tools.top_speed().await?, acceleration: f64::INFINITY };
    let Some(empty) = find_limits(probe, Load::Empty, most, findings).await? else {
        let why = "steps are lost even at the lowest. Check the drivers' current, and that the carriage runs freely";
        findings.leave_out("the speeds", why);
        return Ok(());
    };
    findings.set("gantry", "travel_speed", SAFETY * empty.speed, 0);
    findings.set("gantry", "travel_acceleration", SAFETY * empty.acceleration, 0);
    if !has_piece {
        return Ok(());
    }
    let start = probe.workable(ROUND[3]);
    probe.seek(start, probe.centre(start)).await?;
    let Some(drag) = find_limits(probe, Load::Piece, empty, findings).await? else {
        let why =
            "the piece does not arrive even at the lowest. Calibrate the grid, or bring the magnet nearer the table";
        findings.leave_out("the speed of a drag", why);
        return Ok(());
    };
    findings.set("gantry", "drag_speed", SAFETY * drag.speed, 0);
    findings.set("gantry", "drag_acceleration", SAFETY * drag.acceleration, 0);
    Ok(())
}

/// The highest speed that holds, and then the highest acceleration at the speed that will be advised.
async fn find_limits(probe: &mut Probe, load: Load, most: Limits, findings: &mut Findings) -> Result<Option<Limits>> {
    let subject = match load {
        Load::Empty => "The empty carriage",
        Load::Piece => "The piece",
    };
    // The least acceleration that reaches a speed with some of the run to spare.
    let run = 0.8 * RUN * probe.pitch;
    let reaching = |speed: f64| Limits { speed, acceleration: GENTLE.acceleration.max(speed * speed / run) };
    let speeds = SPEEDS.into_iter().filter(|speed| *speed <= most.speed).map(reaching);
    let (held, failure) = climb(probe, load, subject, speeds).await?;
    let Some(fastest) = held else { return Ok(None) };
    findings.note(verdict(subject, fastest.speed, failure.map(|(limits, _)| limits.speed), "mm/s"));
    if failure.is_some_and(|(_, trial)| trial == Trial::PieceGone) {
        findings.leave_out("a higher acceleration", "the piece was lost and not found again");
        return Ok(Some(fastest));
    }
    let untried = ACCELERATIONS.into_iter().filter(|rate| *rate > fastest.acceleration && *rate <= most.acceleration);
    let rates = untried.map(|acceleration| Limits { speed: SAFETY * fastest.speed, acceleration });
    let (held, failure) = climb(probe, load, subject, rates).await?;
    let acceleration = held.unwrap_or(fastest).acceleration;
    findings.note(verdict(subject, acceleration, failure.map(|(limits, _)| limits.acceleration), "mm/s²"));
    Ok(Some(Limits { acceleration, ..fastest }))
}

fn verdict(subject: &str, held: f64, failed: Option<f64>, unit: &str) -> String {
    let ending =
        failed.map_or("which is the most that was tried".into(), |failed| format!("and failed at {failed:.0}"));
    format!("{subject} kept up at {held:.0} {unit}, {ending}.")
}

/// Returns the last limits that held, and the first that did not.
async fn climb(
    probe: &mut Probe,
    load: Load,
    subject: &str,
    rungs: impl Iterator<Item = Limits>,
) -> Result<(Option<Limits>, Option<(Limits, Trial)>)> {
    let mut held = None;
    for limits in rungs {
        print(format_args!("{subject} at {:.0} mm/s and {:.0} mm/s².", limits.speed, limits.acceleration))?;
        let trial = match load {
            Load::Empty => run_empty(probe, limits).await?,
            Load::Piece => go_round(probe, limits).await?,
        };
        if trial != Trial::Held {
            return Ok((held, Some((limits, trial))));
        }
        held = Some(limits);
    }
    Ok((held, None))
}

/// Each motor alone makes a run away from the end stops, so that a stall leaves the carriage short of the frame.
async fn run_empty(probe: &mut Probe, limits: Limits) -> Result<Trial> {
    let middle = probe.centre(square("d4")).midpoint(probe.centre(square("e5")));
    for motor in probe.motors {
        let half = motor.normalize() * RUN / 2.0 * probe.pitch * motor.dot(probe.inwards).signum();
        let has_run = runs(probe, middle - half, middle + half, limits).await?;
        if !(has_kept_steps(probe).await? && has_run) {
            return Ok(Trial::Failed);
        }
    }
    Ok(Trial::Held)
}

/// The piece goes once round the board. If it is left behind, it is fetched and goes on gently.
async fn go_round(probe: &mut Probe, mut limits: Limits) -> Result<Trial> {
    let mut trial = Trial::Held;
    for cell in ROUND.map(|name| probe.workable(name)) {
        let from = probe.at;
        if !arrives(probe, from, cell, limits).await? {
            (trial, limits) = (Trial::Failed, GENTLE);
            probe.home().await?;
            if !arrives(probe, from, cell, limits).await? {
                return Ok(Trial::PieceGone);
            }
        }
    }
    Ok(if has_kept_steps(probe).await? { trial } else { Trial::Failed })
}

async fn arrives(probe: &mut Probe, from: DVec2, cell: Cell, limits: Limits) -> Result<bool> {
    let centre = probe.centre(cell);
    probe.at = centre + (centre - from).normalize() * probe.lag;
    Ok(runs(probe, from, probe.at, limits).await? && probe.is_on(cell).await?)
}

/// A carriage that has lost steps may meet an end stop, which is a fault. A stop ends the calibration.
async fn runs(probe: &mut Probe, from: DVec2, to: DVec2, limits: Limits) -> Result<bool> {
    let job = probe.push(from, to, limits).await?;
    let (outcome, reason) = probe.bench.outcome_of(job).await?;
    ensure!(matches!(outcome, Outcome::Done | Outcome::Fault), reason);
    Ok(outcome == Outcome::Done)
}

async fn has_kept_steps(probe: &mut Probe) -> Result<bool> {
    probe.home().await?;
    Ok(probe.bench.tools.drift().await? <= HARMLESS_DRIFT)
}
