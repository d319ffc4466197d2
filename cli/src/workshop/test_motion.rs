//! The tests of the parts that move.

use anyhow::{Result, ensure};

use super::Workbench;
use crate::print;

/// Far enough to see, and too short to do harm in the wrong direction.
const NUDGE_MM: f64 = 10.0;

pub async fn magnet(bench: &mut Workbench) -> Result<()> {
    bench.builder.instruct("Watch the magnet. It will take hold for two seconds.").await?;
    bench.finish(bench.tools.flex(2.0).await?).await?;
    let still = "check magnet.kind, the magnet's own supply, and the signal on GPIO 12";
    bench.builder.confirm("Did it come on, or swing, and let go again?", still).await?;
    let travel =
        "adjust magnet.lowered_us and magnet.raised_us, or swap them; lengthen magnet.swing_s for a slow servo";
    bench.builder.confirm("Did it get right up to the table, and is it well clear of it now?", travel).await
}

pub async fn motors(bench: &mut Workbench) -> Result<()> {
    let begin =
        "The carriage is about to move. Keep a hand on the motors' power switch, and see that it has 3 cm all round.";
    bench.builder.instruct(begin).await?;
    // A sleeping driver may hold nFAULT low, so they are woken by a jog of no length first.
    bench.finish(bench.tools.jog(0.0, 0.0).await?).await?;
    let (x_pressed, y_pressed, faulted) = bench.tools.read_switches().await?;
    ensure!(!faulted, "nFAULT is low: check the motors' supply, the drivers' current limit, and pins.not_fault");
    for (axis, pressed) in [("x", x_pressed), ("y", y_pressed)] {
        ensure!(
            !pressed,
            "the {axis} end stop reads as pressed: it must be normally closed, between pins.{axis}_end_stop and ground"
        );
    }
    for (axis, way, by) in [("x", "towards White's right", (NUDGE_MM, 0.0)), ("y", "away from White", (0.0, NUDGE_MM))]
    {
        bench.finish(bench.tools.jog(by.0, by.1).await?).await?;
        let still = format!("check pins.{axis}_step, pins.not_sleep, the motor's coils and its supply");
        bench.builder.confirm("Did the carriage move smoothly?", &still).await?;
        let astray =
            format!("if it went the opposite way, change gantry.reverse_{axis}; if diagonally, gantry.kinematics");
        bench.builder.confirm(&format!("Did it go {way}?"), &astray).await?;
    }
    print("Homing, towards White's near left corner.")?;
    bench.home().await?;
    bench.finish(bench.tools.jog(100.0, 0.0).await?).await?;
    let scale = "multiply gantry.steps_per_mm by 100, and divide it by the distance that you measured";
    bench.builder.confirm("Has it now gone 100 mm to the right?", scale).await?;
    bench.tools.commission().await?;
    print("From now on the board homes by itself. \"cess calibrate\" comes next.")
}
