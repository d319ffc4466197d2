use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use argh::FromArgs;
use cyberchess_board::{BoardService, Launch};
use cyberchess_dbus::{Bus, board};

use crate::{process, settings};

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
    /// switch the magnet and the motors off, and exit: for after the service has been killed
    #[argh(switch)]
    make_safe: bool,
    /// for udev: exit with 0 if one of these paths, with spaces between them, is the board's controller
    #[argh(option, arg_name = "PATHS")]
    is_controller: Option<String>,
}

/// The main function of `cess-hwd`.
pub fn cess_hwd() -> ExitCode {
    let arguments: Arguments = argh::from_env();
    if let Some(paths) = &arguments.is_controller {
        let controller = settings::real_board(arguments.config.as_deref()).ok().and_then(|config| config.controller);
        let is_named =
            controller.is_some_and(|controller| paths.split(' ').any(|path| controller.device == Path::new(path)));
        return if is_named { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    process::serve("cess-hwd", async {
        let (config, state) = match arguments.sim {
            true => (settings::simulated_board(arguments.config.as_deref())?, arguments.state),
            false => (
                settings::real_board(arguments.config.as_deref())?,
                arguments.state.or(Some("/var/lib/cess-hwd".into())),
            ),
        };
        if arguments.make_safe {
            let state = state.filter(|_| !arguments.sim).context("--make-safe is for a real board: leave out --sim")?;
            return Ok(cyberchess_board::make_safe(&config, &state)?);
        }
        let service = BoardService::start(Launch { config, state, virtual_time: false })?;
        let connection =
            service.serve(Bus::from_flag(arguments.session).builder()).await.context("cannot use the bus")?;
        process::answer_to(&connection, board::NAME, || service.is_alive()).await
    })
}
