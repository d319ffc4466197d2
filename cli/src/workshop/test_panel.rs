//! The tests of the parts that stand still: reeds, LEDs and clocks.

use anyhow::{Context, Result, bail, ensure};
use cyberchess_dbus::Error;
use cyberchess_dbus::board::Event;
use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;

use super::Workbench;
use crate::print;

/// How a test ends if it does not fail.
pub enum Finding {
    Passed,
    Skipped(String),
}

async fn require_working(bench: &Workbench, part: impl Fn(&str) -> bool) -> Result<()> {
    bench.board.troubles().await?.into_iter().find(|trouble| part(trouble)).map_or(Ok(()), |trouble| bail!(trouble))
}

pub async fn reeds(bench: &mut Workbench) -> Result<Finding> {
    require_working(bench, |trouble| trouble.contains("MCP23") || trouble.contains("reeds")).await?;
    let all = bench.sensors().await?;
    if all.is_empty() {
        return Ok(Finding::Skipped("this build has no sensors".into()));
    }
    let wires = bench.tools.sensor_wires().await?;
    bench.ask_for_alone(None, "Take every piece off the table.").await?;
    let stuck = bench.occupied().await? & all;
    ensure!(
        stuck.is_empty(),
        "these read as occupied, so look for a short or a magnet nearby, or run \"cess calibrate sensors\": {}",
        suspects(stuck, &wires)
    );

    while bench.signals.try_next().is_some() {}
    print("Slide one piece over every cell. Each is named, and any light turns green. Press Enter to give up.")?;
    let mut seen = CellSet::EMPTY;
    let mut ghosts = CellSet::EMPTY;
    let mut simulated_way = all.iter();
    while seen != all
        && let Some(occupied) = next_reading(bench, simulated_way.next()).await?
    {
        let occupied = occupied & all;
        // A piece can be half over two cells for a moment, but not on three.
        ghosts = if occupied.len() > 2 { ghosts | occupied } else { ghosts };
        seen = seen | occupied;
        bench.light(seen, "green").await?;
        if !occupied.is_empty() {
            print(format_args!("{} ({} to go)", occupied.names().join(" "), (all - seen).len()))?;
        }
    }
    bench.light(CellSet::EMPTY, "off").await?;
    ensure!(
        ghosts.is_empty(),
        "one piece closed several cells, so look for bridged wires: {}",
        suspects(ghosts, &wires)
    );
    ensure!(seen == all, "these sensed nothing: {}", suspects(all - seen, &wires));
    Ok(Finding::Passed)
}

/// The occupied cells once the piece has moved on, or `None` if it will not.
async fn next_reading(bench: &mut Workbench, simulated_place: Option<Cell>) -> Result<Option<CellSet>> {
    if bench.sim.is_some() {
        let Some(cell) = simulated_place else { return Ok(None) };
        bench.stand_alone(Some(cell)).await?;
        let occupied = bench.occupied().await? & bench.sensors().await?;
        if let Some(other) = occupied.iter().find(|_| !occupied.contains(cell)) {
            bail!("a piece on {cell} is sensed on {other}: run \"cess calibrate sensors\"");
        }
        return Ok(Some(occupied));
    }
    loop {
        tokio::select! {
            biased;
            signal = bench.signals.next() => {
                if let Event::OccupancyChanged { occupied, .. } = signal.context("cess-hwd has gone")?.event {
                    return Ok(Some(occupied));
                }
            }
            _ = bench.builder.line() => return Ok(None),
        }
    }
}

/// Names the wires that would explain `cells`. `wires` gives each cell with those that it shares.
fn suspects(cells: CellSet, wires: &[(String, Vec<String>)]) -> String {
    if cells.len() == wires.len() {
        return "all cells (check reeds.active, the pull-ups, and that any diodes' cathodes face the rows)".into();
    }
    let cells_on = |wire: &String| -> CellSet {
        wires.iter().filter(|(_, own)| own.contains(wire)).filter_map(|(cell, _)| cell.parse().ok()).collect()
    };
    let shared = wires.iter().flat_map(|(_, own)| own).unique();
    let mut named: Vec<String> = shared.filter(|wire| (cells_on(wire) - cells).is_empty()).cloned().collect();
    let single = named.iter().fold(cells, |rest, wire| rest - cells_on(wire));
    named.extend(
        (!single.is_empty()).then(|| format!("{} (the cell's own sensor and wires)", single.names().join(" "))),
    );
    named.join("; ")
}

pub async fn leds(bench: &mut Workbench) -> Result<Finding> {
    require_working(bench, |trouble| trouble.to_lowercase().contains("led")).await?;
    let count = bench.tools.led_chain().await?.len();
    if count == 0 {
        return Ok(Finding::Skipped("this build has no lights".into()));
    }
    let row = |row| CellSet::matching(|cell| cell.row() == row && cell.file().is_some_and(|file| file < 3));
    let all_lit = format!("Are all {count} cells lit?");
    let dark =
        "check the 5 V supply, MOSI, SCLK and leds.chip. If the chain stops part-way, look at the first dark chip";
    let colours = "set leds.colours to the order in which the chips' outputs are wired";
    let steps = [
        (CellSet::ALL, "white", all_lit.as_str(), dark),
        (CellSet::ALL, "red", "Are they red?", colours),
        (CellSet::ALL, "green", "Are they green?", colours),
        (row(0), "blue", "Are a1, b1 and c1 lit?", "set leds.first_corner, leds.order and leds.cells"),
        (row(1), "blue", "Have they moved one row away from White?", "the chain turns differently: set leds.order"),
    ];
    let mut outcome = Ok(());
    for (cells, colour, question, advice) in steps {
        if outcome.is_ok() {
            bench.light(cells, colour).await?;
            outcome = bench.builder.confirm(question, advice).await;
        }
    }
    bench.light(CellSet::EMPTY, "off").await.and(outcome).and(Ok(Finding::Passed))
}

pub async fn clocks(bench: &mut Workbench) -> Result<Finding> {
    match bench.board.set_clocks("88:88", "88:88").await {
        Err(Error::Unavailable(reason)) if bench.board.troubles().await?.is_empty() => {
            return Ok(Finding::Skipped(reason));
        }
        other => other?,
    }
    bench
        .builder
        .confirm("Do both clocks show 88:88?", "check clocks.chip, and the wires of the dark segments")
        .await?;
    bench.board.set_clocks("12:34", "56:70").await?;
    let advice = "if the sides are swapped, swap clocks.addresses or the two selects; if the digits are reversed, set clocks.mirrored";
    let outcome = bench.builder.confirm("Does White's show 12:34, and Black's 56:70?", advice).await;
    bench.board.set_clocks("", "").await?;
    outcome.and(Ok(Finding::Passed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_line_is_put_down_to_its_pin() {
        let wired =
            |cell: Cell| (cell.to_string(), vec![format!("row {}", cell.row()), format!("column {}", cell.column())]);
        let dead = CellSet::matching(|cell| cell.row() == 2 || cell.column() == 9).with("a1".parse().unwrap());
        let expected = "column 9; row 2; a1 (the cell's own sensor and wires)";
        assert_eq!(suspects(dead, &Cell::all().map(wired).collect_vec()), expected);
    }
}
