//! Finds two settings by experiment: where the grid is, and how fast a piece can be dragged.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::{Bus, board};
use cyberchess_table::{Cell, CellSet};

use super::{Workbench, calibrate_sensors, whistle};
use crate::{Host, print};

type Point = (f64, f64);

/// A speed and an acceleration at which any piece follows.
const GENTLE: (f64, f64) = (40.0, 200.0);
const SPEEDS: [f64; 9] = [60.0, 80.0, 110.0, 140.0, 170.0, 200.0, 250.0, 300.0, 400.0];
/// Each speed is tried with the acceleration that reaches it in this many seconds.
const RAMP_S: f64 = 0.2;
/// The share of the fastest speed that held which is advised for play.
const SAFETY: f64 = 0.8;
const BISECTIONS: usize = 7;

/// Find the grid's offset from the reeds and the fastest drag that keeps its piece, or learn how the sensors are wired,
/// or a player's whistle.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "calibrate", example = "cess calibrate\ncess calibrate sensors\ncess calibrate whistle")]
pub struct Calibrate {
    /// grid, speed, sensors or whistle (default the first two)
    #[argh(positional)]
    subject: Option<String>,
    /// the game's settings, for the microphone
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// try it on a simulated board
    #[argh(switch)]
    sim: bool,
    /// the description of the board to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

impl Calibrate {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        if self.subject.as_deref() == Some("whistle") {
            return whistle::learn(buses, &host.speech_config(self.config.as_deref())?).await;
        }
        let wants = |subject: &str| self.subject.as_deref().is_none_or(|asked| asked == subject);
        ensure!(
            wants("grid") || wants("speed") || wants("sensors"),
            "calibrate \"grid\", \"speed\", \"sensors\" or \"whistle\""
        );
        let mut bench = Workbench::join_or_simulate(buses, host, self.sim, self.board.clone()).await?;
        if bench.sensors().await?.is_empty() {
            return print(
                "This build has no sensors to measure with. Set gantry.origin_mm with a ruler, and gantry.drag_speed by trial.",
            );
        }
        if self.subject.as_deref() == Some("sensors") {
            return calibrate_sensors::learn(bench).await;
        }
        ensure!(bench.tools.commissioned().await?, "run \"cess test motors\" first");
        bench.claim().await?;
        let (home, far): (Cell, Cell) = ("b4".parse()?, "g4".parse()?);
        let instruction = "Put your heaviest piece in the middle of b4, and clear the rest of the 4th rank.";
        bench.ask_for_alone(Some(home), instruction).await?;
        let rank = CellSet::matching(|cell| cell.is_square() && cell.row() == home.row());
        ensure!(
            bench.occupied().await? & rank == CellSet::EMPTY.with(home),
            "the reeds do not show one piece on that rank, on b4"
        );
        bench.home().await?;

        let pitch = bench.board.pitch().await?;
        let floor = board::parse_floor(&bench.board.floor().await?)?;
        let centre = |cell: Cell| (floor.centre(cell).0 * pitch, floor.centre(cell).1 * pitch);
        let mut probe = Probe { bench, piece: centre(home) };
        let mut settings = Vec::new();
        let mut offset = (0.0, 0.0);
        if wants("grid") {
            let found = probe.find_centre(home, 0.42 * pitch).await?;
            let origin = probe.bench.tools.origin().await?;
            offset = (found.0 - centre(home).0, found.1 - centre(home).1);
            let (is_right, is_far) = probe.bench.tools.homes_far().await?;
            let inwards = |is_far: bool, offset: f64| if is_far { -offset } else { offset };
            let (x, y) = (origin.0 + inwards(is_right, offset.0), origin.1 + inwards(is_far, offset.1));
            settings.push(format!("origin_mm = [{x:.1}, {y:.1}]"));
        }
        if wants("speed") {
            let speed = SAFETY
                * probe
                    .fastest_drag(
                        [far, home].map(|cell| (cell, (centre(cell).0 + offset.0, centre(cell).1 + offset.1))),
                    )
                    .await?;
            settings.extend([format!("drag_speed = {speed:.0}"), format!("drag_acceleration = {:.0}", speed / RAMP_S)]);
        }
        print(format_args!("Set these under [gantry] in board.toml, and restart cess-hwd:\n\n{}", settings.join("\n")))
    }
}

/// One piece, used as a measuring instrument.
struct Probe {
    bench: Workbench,
    piece: Point,
}

impl Probe {
    /// Drags the piece to a point, and tells whether the reed of `cell` senses it there.
    async fn is_sensed_at(&mut self, point: Point, cell: Cell, (speed, acceleration): (f64, f64)) -> Result<bool> {
        let job = self.bench.tools.push(std::mem::replace(&mut self.piece, point), point, speed, acceleration).await?;
        self.bench.finish(job).await?;
        Ok(self.bench.occupied().await?.contains(cell))
    }

    /// The middle of the patch in which the reed senses the piece: along x, and then along y.
    async fn find_centre(&mut self, cell: Cell, reach: f64) -> Result<Point> {
        let mut centre = self.piece;
        let sensed = self.is_sensed_at(centre, cell, GENTLE).await?;
        ensure!(sensed, "the magnet pulls the piece off its reed: measure gantry.origin_mm roughly with a ruler first");
        for (name, (x, y)) in [("x", (1.0, 0.0)), ("y", (0.0, 1.0))] {
            print(format_args!("Feeling for the edges of {cell} along {name}."))?;
            let along = |distance: f64| (centre.0 + x * distance, centre.1 + y * distance);
            let mut middle = 0.0;
            for side in [-1.0, 1.0] {
                let (mut inside, mut outside) = (0.0, side * reach);
                let beyond = !self.is_sensed_at(along(outside), cell, GENTLE).await?;
                ensure!(
                    beyond,
                    "the reed still senses the piece {reach:.0} mm away: measure gantry.origin_mm roughly with a ruler first"
                );
                for _ in 0..BISECTIONS {
                    let halfway = f64::midpoint(inside, outside);
                    *(if self.is_sensed_at(along(halfway), cell, GENTLE).await? {
                        &mut inside
                    } else {
                        &mut outside
                    }) = halfway;
                }
                middle += f64::midpoint(inside, outside) / 2.0;
            }
            centre = along(middle);
        }
        self.is_sensed_at(centre, cell, GENTLE).await?;
        Ok(centre)
    }

    /// Drags to and fro, ever faster, and returns the last speed at which the piece arrived both times.
    async fn fastest_drag(&mut self, ends: [(Cell, Point); 2]) -> Result<f64> {
        let top_speed = self.bench.tools.top_speed().await?;
        let mut held = None;
        'faster: for speed in SPEEDS.into_iter().filter(|speed| *speed <= top_speed) {
            print(format_args!("Trying {speed} mm/s."))?;
            for (cell, point) in ends {
                let arrived = self.is_sensed_at(point, cell, (speed, speed / RAMP_S)).await;
                // Motors that stall leave the magnet where it is taken for a hand. It may be one, so nothing more moves.
                if let (Err(error), Some(held)) = (&arrived, held) {
                    print(format_args!("The motors stalled at that speed, or something got in the way ({error})."))?;
                    return Ok(held);
                }
                if !arrived? {
                    // The piece lies somewhere on the line, and the motors may have lost steps.
                    self.bench.home().await?;
                    self.piece = ends[0].1;
                    self.is_sensed_at(ends[1].1, ends[1].0, GENTLE).await?;
                    break 'faster;
                }
            }
            held = Some(speed);
        }
        held.context("the piece is lost even at the lowest speed: narrow the gap between the magnet and the table")
    }
}
