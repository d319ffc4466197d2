//! The tests of the parts that move.

use anyhow::{Result, ensure};

use super::Workbench;
use crate::print;

/// Far enough to see, and too short to do harm in the wrong direction.
const NUDGE_MM: f64 = 10.0;

pub async fn magnet(bench: &mut Workbench) -> Result<()> {
    bench.builder.instruct("Watch the magnet. It will take hold for two seconds.").await?;
    bench.finish(bench.tools.flex(2.0).await?).await?;
    let still = "check magnet.kind, the magnet's own supply, and its signal: GPIO 12, pins.electromagnet or controller.pins.magnet";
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
            "the {axis} end stop reads as pressed: check {axis}_end_stop under [pins] or [controller.pins], and gantry.end_stops_pressed: a normally closed switch to ground is high when pressed. If the carriage is on the switch, check gantry.kinematics"
        );
    }
    // Each jog leads away from the end stop.
    let (is_right, is_far) = bench.tools.homes_far().await?;
    let (sign_x, along_x) = if is_right { (-1.0, "towards White's left") } else { (1.0, "towards White's right") };
    let (sign_y, along_y) = if is_far { (-1.0, "towards White") } else { (1.0, "away from White") };
    for (axis, way, by) in [("x", along_x, (sign_x * NUDGE_MM, 0.0)), ("y", along_y, (0.0, sign_y * NUDGE_MM))] {
        jog(bench, by).await?;
        let still = format!("check the pins {axis}_step and not_sleep or not_enable, the motor's coils and its supply");
        bench.builder.confirm("Did the carriage move smoothly?", &still).await?;
        let astray =
            format!("if it went the opposite way, change gantry.reverse_{axis}; if diagonally, gantry.kinematics");
        bench.builder.confirm(&format!("Did it go {way}?"), &astray).await?;
    }
    print("Homing.")?;
    bench.home().await?;
    jog(bench, (sign_x * 100.0, 0.0)).await?;
    let scale = "multiply gantry.steps_per_mm by 100, and divide it by the distance that you measured";
    let question = format!("It has moved clear of both end stops. Is it 100 mm {along_x} from where it homed?");
    bench.builder.confirm(&question, scale).await?;
    bench.tools.commission().await?;
    print("From now on the board homes by itself. \"cess calibrate\" comes next.")
}

/// Nobody can see a simulated carriage, so its true way is told.
async fn jog(bench: &mut Workbench, (x, y): (f64, f64)) -> Result<()> {
    let Some(sim) = bench.sim.clone() else { return bench.finish(bench.tools.jog(x, y).await?).await };
    let before = sim.carriage().await?;
    bench.finish(bench.tools.jog(x, y).await?).await?;
    let after = sim.carriage().await?;
    let (right, away) = (after.0 - before.0, after.1 - before.1);
    print(format_args!(
        "The simulated carriage went {right:.0} mm towards White's right, and {away:.0} mm away from White."
    ))
}
