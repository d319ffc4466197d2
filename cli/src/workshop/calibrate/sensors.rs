//! Learns which input each cell's sensor is wired to, and which level means a piece.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Context, Result};
use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;

use crate::print;
use crate::workshop::Workbench;

/// A piece counts once it has stood for two looks this far apart, so one that passes a cell does not.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const NAMES_TO_A_LINE: usize = 12;

pub async fn learn(mut bench: Workbench) -> Result<()> {
    if bench.sensors().await?.is_empty() {
        return print("This build has no sensors.");
    }
    bench.claim().await?;
    bench.ask_for_alone(None, "Take every piece off the table.").await?;
    let low_when_empty = bench.tools.read_sensors().await?.into_iter().collect();
    let mut lesson = Lesson { low_when_empty, cells: BTreeMap::new() };
    print("Now stand one piece on each cell as it is named. Press Enter to give up.")?;
    let to_and_fro =
        |cell: &Cell| (cell.row(), i16::from(cell.column()) * if cell.row().is_multiple_of(2) { 1 } else { -1 });
    for cell in bench.sensors().await?.iter().sorted_by_key(to_and_fro) {
        print(cell)?;
        bench.light(CellSet::EMPTY.with(cell), "green").await?;
        let input = lesson.await_piece(&mut bench, cell).await?;
        let unheard = || format!("no single new input answered for {cell}: check its sensor, reeds.chip and the pins");
        lesson.cells.insert(input.with_context(unheard)?, cell);
    }
    bench.light(CellSet::EMPTY, "off").await?;
    print(format_args!("Set these under [reeds] in board.toml, and restart cess-hwd:\n\n{}", lesson.settings()))
}

struct Lesson {
    low_when_empty: BTreeSet<u32>,
    /// By their inputs.
    cells: BTreeMap<u32, Cell>,
}

impl Lesson {
    /// The one input that has changed since the table was empty, unless it has its cell already.
    async fn look(&self, bench: &Workbench) -> Result<Option<u32>> {
        let low = bench.tools.read_sensors().await?.into_iter().collect();
        let changed = self.low_when_empty.symmetric_difference(&low).copied().exactly_one().ok();
        Ok(changed.filter(|input| !self.cells.contains_key(input)))
    }

    async fn await_piece(&self, bench: &mut Workbench, cell: Cell) -> Result<Option<u32>> {
        if bench.sim.is_some() {
            bench.stand_alone(Some(cell)).await?;
            return self.look(bench).await;
        }
        let mut before = None;
        loop {
            let input = self.look(bench).await?;
            if input.is_some() && input == before {
                return Ok(input);
            }
            before = input;
            if tokio::time::timeout(BETWEEN_LOOKS, bench.builder.line()).await.is_ok() {
                return Ok(None);
            }
        }
    }

    fn settings(&self) -> String {
        let active = if self.cells.keys().all(|input| self.low_when_empty.contains(input)) { "high" } else { "low" };
        let last = self.cells.keys().max().copied().unwrap_or_default();
        let name = |input| self.cells.get(&input).map(Cell::to_string).unwrap_or_default();
        let names = (0..=last).map(|input| format!("\"{}\",", name(input))).collect_vec();
        let lines = names.chunks(NAMES_TO_A_LINE).map(|names| format!("    {}\n", names.join(" "))).join("");
        format!("active = \"{active}\"\norder = [\n{lines}]")
    }
}
