//! The tests of the parts that stand still: reeds, LEDs and clocks.

use anyhow::{Context, Result, bail, ensure};
use cyberchess_dbus::Error;
use cyberchess_dbus::board::Event;
use cyberchess_table::{Cell, CellSet};

use super::Workbench;
use crate::print;

async fn require_working(bench: &Workbench, part: impl Fn(&str) -> bool) -> Result<()> {
    bench.board.troubles().await?.into_iter().find(|trouble| part(trouble)).map_or(Ok(()), |trouble| bail!(trouble))
}

pub async fn reeds(bench: &mut Workbench) -> Result<()> {
    require_working(bench, |trouble| trouble.contains("MCP23S17") || trouble.contains("reeds")).await?;
    bench.builder.instruct("Take every piece off the table.").await?;
    let stuck = bench.occupied().await?;
    ensure!(stuck.is_empty(), "these read as occupied, so look for a short or a magnet nearby: {}", suspects(stuck));

    while bench.signals.try_next().is_some() {}
    print("Slide one piece over every cell. Each turns green as it is sensed. Press Enter to give up.")?;
    let mut seen = CellSet::EMPTY;
    let mut ghosts = CellSet::EMPTY;
    while seen != CellSet::ALL {
        tokio::select! {
            biased;
            signal = bench.signals.next() => {
                let Event::OccupancyChanged { occupied, .. } = signal.context("cess-hwd has gone")?.event else { continue };
                // A piece can be half over two cells for a moment, but not on three.
                ghosts = if occupied.len() > 2 { ghosts | occupied } else { ghosts };
                seen = seen | occupied;
                bench.light(seen, "green").await?;
                if !occupied.is_empty() {
                    print(format_args!("{} ({} to go)", occupied.names().join(" "), (!seen).len()))?;
                }
            }
            _ = bench.builder.line() => break,
        }
    }
    bench.light(CellSet::EMPTY, "off").await?;
    ensure!(ghosts.is_empty(), "one piece closed several cells, so look for bridged wires: {}", suspects(ghosts));
    ensure!(seen == CellSet::ALL, "these sensed nothing: {}", suspects(!seen));
    Ok(())
}

/// Names the wires that would explain `cells`.
fn suspects(cells: CellSet) -> String {
    if cells == CellSet::ALL {
        return "all cells (the diodes' cathodes must face the rows, and the columns need their pull-ups)".into();
    }
    let rows = (0..Cell::ROWS).map(|row| {
        (CellSet::matching(|cell| cell.row() == row), format!("row {row} (GPA{row} of the MCP23S17 at address 0)"))
    });
    let columns = (0..Cell::COLUMNS).map(|column| {
        let pin = format!("GP{}{}", if column < 8 { 'A' } else { 'B' }, column % 8);
        (
            CellSet::matching(|cell| cell.column() == column),
            format!("column {column} ({pin} of the MCP23S17 at address 1)"),
        )
    });
    let (lines, mut named): (Vec<CellSet>, Vec<String>) =
        rows.chain(columns).filter(|(line, _)| (*line - cells).is_empty()).unzip();
    let single = lines.into_iter().fold(cells, |rest, line| rest - line);
    named.extend((!single.is_empty()).then(|| format!("{} (the cell's own reed and diode)", single.names().join(" "))));
    named.join("; ")
}

pub async fn leds(bench: &mut Workbench) -> Result<()> {
    require_working(bench, |trouble| trouble.to_lowercase().contains("led")).await?;
    let row = |row| CellSet::matching(|cell| cell.row() == row && cell.column() < 3);
    let dark =
        "check the 5 V supply, MOSI, SCLK and leds.chip. If the chain stops part-way, look at the first dark chip";
    let steps = [
        (CellSet::ALL, "white", "Are all 96 cells lit?", dark),
        (CellSet::ALL, "red", "Are they red?", "set leds.colours to the order in which the chips' outputs are wired"),
        (
            CellSet::ALL,
            "green",
            "Are they green?",
            "set leds.colours to the order in which the chips' outputs are wired",
        ),
        (
            row(0),
            "blue",
            "Are three cells lit from White's near left corner to a1?",
            "set leds.first_corner and leds.order",
        ),
        (row(1), "blue", "Have they moved one row away from White?", "the chain turns differently: set leds.order"),
    ];
    let mut outcome = Ok(());
    for (cells, colour, question, advice) in steps {
        if outcome.is_ok() {
            bench.light(cells, colour).await?;
            outcome = bench.builder.confirm(question, advice).await;
        }
    }
    bench.light(CellSet::EMPTY, "off").await.and(outcome)
}

pub async fn clocks(bench: &mut Workbench) -> Result<()> {
    match bench.board.set_clocks("88:88", "88:88").await {
        Err(Error::Unavailable(reason)) if bench.board.troubles().await?.is_empty() => {
            return print(format_args!("Skipped: {reason}."));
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
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_line_is_put_down_to_its_pin() {
        let dead = CellSet::matching(|cell| cell.row() == 2 || cell.column() == 9).with("a1".parse().unwrap());
        let expected = "row 2 (GPA2 of the MCP23S17 at address 0); column 9 (GPB1 of the MCP23S17 at address 1); \
            a1 (the cell's own reed and diode)";
        assert_eq!(suspects(dead), expected);
    }
}
