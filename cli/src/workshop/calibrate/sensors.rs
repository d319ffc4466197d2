//! Learns which input each cell's sensor is wired to, and how a piece changes it.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;

use super::findings::Findings;
use super::levels::{self, Levels, Pull};
use crate::print;
use crate::workshop::Workbench;

/// A piece counts once it has stood for two looks this far apart, so one that passes a cell does not.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// A piece must change a level by so many times its noise, and by so much at least.
const ABOVE_NOISE: f64 = 4.0;
const LEAST_SWING: f64 = 8.0;

pub async fn learn(bench: &mut Workbench) -> Result<Findings> {
    let mut findings = Findings::default();
    let sensed = bench.sensors().await?;
    if sensed.is_empty() {
        findings.note("This build has no sensors.".into());
        return Ok(findings);
    }
    let is_analog = bench.tools.analog().await?;
    bench.ask_for_alone(None, "Take every piece off the table.").await?;
    let may_move = is_analog && bench.tools.commissioned().await?;
    let pull = if may_move { Some(Pull::measure(bench).await?) } else { None };
    let empty = match &pull {
        Some(pull) => pull.without_the_magnet(),
        None => levels::measure(bench).await?,
    };
    let mut lesson = Lesson { empty, cells: BTreeMap::new() };
    print("Now stand your weakest piece in the middle of each cell as it is named. Press Enter to give up.")?;
    let to_and_fro =
        |cell: &Cell| (cell.row(), i16::from(cell.column()) * if cell.row().is_multiple_of(2) { 1 } else { -1 });
    for cell in sensed.iter().sorted_by_key(to_and_fro) {
        print(cell)?;
        bench.light(CellSet::EMPTY.with(cell), "green").await?;
        let answer = lesson.await_piece(bench, cell).await?;
        let unheard = || format!("no single new input answered for {cell}: check its sensor, reeds.chip and the pins");
        let (input, swing) = answer.with_context(unheard)?;
        lesson.cells.insert(input, (cell, swing));
    }
    bench.light(CellSet::EMPTY, "off").await?;

    let name = |input| lesson.cells.get(&input).map(|(cell, _)| cell.to_string()).unwrap_or_default();
    findings.set_list("reeds", "order", lesson.inputs().map(name));
    if !is_analog {
        let is_high = lesson.cells.values().all(|(_, swing)| *swing > 0.0);
        findings.set_word("reeds", "active", if is_high { "high" } else { "low" });
        return Ok(findings);
    }
    findings.set_list("reeds", "levels", lesson.inputs().map(|input| lesson.empty.mean[input].round() as i64));
    findings.set_list("reeds", "thresholds", lesson.inputs().map(|input| lesson.threshold(input).round() as i64));
    match pull {
        Some(pull) => {
            let sensors = lesson.cells.iter().map(|(input, (cell, _))| (*input, *cell, lesson.threshold(*input)));
            pull.report(&sensors.collect_vec(), &mut findings);
        }
        None => findings
            .leave_out("the magnet's own pull", "the motors are untested. Do this again after \"cess test motors\""),
    }
    Ok(findings)
}

struct Lesson {
    empty: Levels,
    /// By their inputs, each with what a piece adds to its level.
    cells: BTreeMap<usize, (Cell, f64)>,
}

impl Lesson {
    /// Up to the last that has a cell.
    fn inputs(&self) -> impl Iterator<Item = usize> {
        0..self.cells.keys().max().map_or(0, |last| last + 1)
    }

    fn threshold(&self, input: usize) -> f64 {
        self.cells.get(&input).map_or(LEAST_SWING, |(_, swing)| swing.abs() / 2.0)
    }

    /// The input that has changed twice as much as any other since the table was empty, unless it has its cell already.
    async fn look(&self, bench: &Workbench) -> Result<Option<(usize, f64)>> {
        let swings =
            bench.tools.read_levels().await?.into_iter().zip(&self.empty.mean).map(|(level, empty)| level - empty);
        let is_clear =
            |(input, swing): &(usize, f64)| swing.abs() > LEAST_SWING.max(ABOVE_NOISE * self.empty.noise[*input]);
        let changed =
            swings.enumerate().filter(is_clear).sorted_by(|a, b| b.1.abs().total_cmp(&a.1.abs())).collect_vec();
        let stands_out =
            |(_, most): &(usize, f64)| changed.get(1).is_none_or(|(_, next)| most.abs() > 2.0 * next.abs());
        Ok(changed.first().copied().filter(stands_out).filter(|(input, _)| !self.cells.contains_key(input)))
    }

    async fn await_piece(&self, bench: &mut Workbench, cell: Cell) -> Result<Option<(usize, f64)>> {
        if bench.sim.is_some() {
            bench.stand_alone(Some(cell)).await?;
            return self.look(bench).await;
        }
        let mut before: Option<(usize, f64)> = None;
        loop {
            let now = self.look(bench).await?;
            if let Some(((input, swing), (earlier_input, earlier))) = now.zip(before)
                && input == earlier_input
                && (swing - earlier).abs() < swing.abs() / 8.0
            {
                return Ok(Some((input, (swing + earlier) / 2.0)));
            }
            before = now;
            if tokio::time::timeout(BETWEEN_LOOKS, bench.builder.line()).await.is_ok() {
                return Ok(None);
            }
        }
    }
}
