use anyhow::{Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::{Bus, board};

use super::Workbench;
use crate::{Host, print, services};

/// Measure how late step pulses are on this computer, beside a plain sleeping loop. No pin is touched.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "bench", example = "cess bench steps --seconds 10")]
pub struct Bench {
    /// what to measure: steps
    #[argh(positional)]
    subject: String,
    /// for how long, up to 20 (default 5)
    #[argh(option, default = "5.0")]
    seconds: f64,
}

impl Bench {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        ensure!(self.subject == "steps", "the only benchmark is \"steps\"");
        let alone = services::find(buses, board::NAME).await.is_none();
        if alone {
            eprintln!("cess-hwd is not running, so this process is measured.");
        }
        let tools = Workbench::join_or_simulate(buses, host, alone, None).await?;
        let (timed, plain, real_time) = tools.tools.bench_steps(self.seconds).await?;
        print("Lateness at 5 kHz, in µs    median       p99       max")?;
        for (name, (median, p99, max)) in [("step loop", timed), ("sleep per step", plain)] {
            print(format_args!("{name:24}{median:10.1}{p99:10.1}{max:10.1}"))?;
        }
        if !real_time {
            print("The step loop had no real-time priority: grant RLIMIT_RTPRIO.")?;
        }
        Ok(())
    }
}
