use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use argh::FromArgs;
use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::{Bus, board};

use crate::process;

/// Drive the gantry, reeds and lights of a CyberChess board, as org.cyberchess.Board1.
#[derive(FromArgs)]
#[argh(example = "cess-hwd --sim --session")]
struct Arguments {
    /// drive a simulated board, and serve org.cyberchess.Sim1 too
    #[argh(switch)]
    sim: bool,
    /// serve on the session bus, not the system bus
    #[argh(switch)]
    session: bool,
    /// the board's description (for a real board, /etc/cyberchess/board.toml by default)
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// where to keep the route being driven, and the simulated pieces (for a real board, /var/lib/cess-hwd by default)
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
}

/// The main function of `cess-hwd`.
pub fn cess_hwd() -> ExitCode {
    let arguments: Arguments = argh::from_env();
    process::serve("cess-hwd", async {
        let (config, state) = match arguments.sim {
            true => (simulated_config(arguments.config.as_deref())?, arguments.state),
            false => (real_config(arguments.config.as_deref())?, arguments.state.or(Some("/var/lib/cess-hwd".into()))),
        };
        let service = BoardService::start(Launch { config, state, virtual_time: false })?;
        let connection =
            service.serve(Bus::from_flag(arguments.session).builder()).await.context("cannot use the bus")?;
        process::answer_to(&connection, board::NAME, || service.is_alive()).await
    })
}

/// The simulator is the reference machine, unless it is given a file by name.
pub fn simulated_config(file: Option<&Path>) -> Result<Config> {
    Ok(file.map_or(Ok(Config::reference()), |file| Config::load(file, true))?)
}

pub fn real_config(named: Option<&Path>) -> Result<Config> {
    Ok(process::settings_file(named, "board.toml").map_or(Ok(Config::default()), |file| Config::load(&file, false))?)
}
