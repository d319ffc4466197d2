//! `cess`, the command line. It is a D-Bus client like any other.

mod completions;
mod games;
mod hear;
mod input;
mod invite;
mod library;
mod lichess;
mod models;
mod plan;
mod play;
mod practice;
mod puzzles;
mod replay;
mod review;
mod services;
mod speak;
mod status;
mod workshop;

use std::process::ExitCode;

use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
pub use library::Library;
pub use services::{Connections, Device, Host, Simulation};

/// Play chess on a board that moves its own pieces.
#[derive(ArgsInfo, FromArgs)]
#[argh(help_triggers("-h", "--help", "help"), example = "cess play --sim")]
struct Cess {
    /// look for the services on the session bus only
    #[argh(switch)]
    session: bool,
    /// look for the services on the system bus only
    #[argh(switch)]
    system: bool,
    /// print the version
    #[argh(switch)]
    version: bool,
    #[argh(subcommand)]
    command: Option<Command>,
}

#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand)]
enum Command {
    Play(play::Play),
    Watch(play::Watch),
    Invite(invite::Invite),
    Move(status::Move),
    Say(status::Say),
    Status(status::Status),
    Setup(status::Setup),
    Plan(plan::Plan),
    Replay(replay::Replay),
    Review(review::Review),
    Puzzles(puzzles::Puzzles),
    Games(games::Games),
    Lichess(lichess::Lichess),
    Hear(hear::Hear),
    Speak(speak::Speak),
    Models(models::Models),
    Stop(workshop::Stop),
    Home(workshop::Home),
    Jog(workshop::Jog),
    Carry(workshop::Carry),
    Led(workshop::Led),
    Init(workshop::Init),
    Test(workshop::Test),
    Calibrate(workshop::Calibrate),
    Doctor(workshop::Doctor),
    Bench(workshop::Bench),
    Completions(completions::Completions),
}

/// Runs the command in `arguments`, which do not include the program's name.
pub async fn run(mut arguments: Vec<String>, host: &impl Host) -> ExitCode {
    // The bus may be chosen after the command as well as before it.
    arguments.sort_by_key(|argument| !matches!(argument.as_str(), "--session" | "--system"));
    let mut arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    // "cess jog -10 0" has a number there, not a flag.
    if let Some(first) =
        arguments.iter().position(|argument| argument.starts_with('-') && argument.parse::<f64>().is_ok())
        && arguments.contains(&"jog")
        && !arguments.contains(&"--")
    {
        arguments.insert(first, "--");
    }
    // "cess say help" is for the board.
    if let Some(command) = arguments.iter().position(|argument| !argument.starts_with("--"))
        && arguments[command..].starts_with(&["say", "help"])
    {
        arguments.insert(command + 1, "--");
    }
    // In "cess speak help --out FILE" it is the text. The voice does not mind a full stop.
    if let ["speak", text @ "help", _, ..] = &mut arguments[..] {
        *text = "help.";
    }
    // The folder is an option of "games", and may be named after any of its commands too.
    let games = arguments
        .iter()
        .position(|word| *word == "games")
        .filter(|games| arguments[..*games].iter().all(|word| word.starts_with('-')));
    if let Some((games, state)) = games.zip(arguments.iter().position(|word| *word == "--state"))
        && let Some(moved) = arguments.get_mut(games + 1..state + 2).filter(|_| state > games)
    {
        moved.rotate_right(2);
    }
    if arguments.is_empty() {
        arguments.push("--help");
    }
    let outcome = match Cess::from_args(&["cess"], &arguments) {
        Ok(cess) => cess.run(host).await,
        Err(argh::EarlyExit { output, status: Ok(()) }) => print(output.trim_end()).map(|()| ExitCode::SUCCESS),
        Err(argh::EarlyExit { output, status: Err(()) }) => {
            eprintln!("cess: {}\nSee \"cess --help\".", output.trim_end());
            return ExitCode::from(2);
        }
    };
    outcome.unwrap_or_else(|error| {
        // Whoever reads the output has seen enough, as with `| head`.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("cess: {error:#}");
        ExitCode::FAILURE
    })
}

impl Cess {
    async fn run(self, host: &impl Host) -> anyhow::Result<ExitCode> {
        let buses = match (self.session, self.system) {
            (true, false) => &[Bus::Session][..],
            (false, true) => &[Bus::System],
            _ => &[Bus::Session, Bus::System],
        };
        match self.command {
            None if self.version => print(concat!("cess ", env!("CARGO_PKG_VERSION")))?,
            None => anyhow::bail!("name a command; \"cess --help\" lists them"),
            Some(Command::Play(play)) => play.run(buses, host).await?,
            Some(Command::Watch(command)) => command.run(buses).await?,
            Some(Command::Invite(command)) => command.run(buses, host).await?,
            Some(Command::Speak(command)) => command.run(host)?,
            Some(Command::Move(command)) => command.run(buses).await?,
            Some(Command::Say(command)) => command.run(buses).await?,
            Some(Command::Status(command)) => command.run(buses).await?,
            Some(Command::Setup(command)) => command.run(buses).await?,
            Some(Command::Plan(command)) => command.run(buses, host).await?,
            Some(Command::Games(command)) => command.run(buses, host).await?,
            Some(Command::Replay(replay)) => return replay.run(buses, host).await,
            Some(Command::Review(review)) => return review.run(host).await,
            Some(Command::Puzzles(puzzles)) => puzzles.run(buses).await?,
            Some(Command::Stop(command)) => command.run(buses).await?,
            Some(Command::Home(command)) => command.run(buses).await?,
            Some(Command::Jog(command)) => command.run(buses).await?,
            Some(Command::Carry(command)) => command.run(buses).await?,
            Some(Command::Led(command)) => command.run(buses).await?,
            Some(Command::Init(command)) => command.run(host).await?,
            Some(Command::Test(command)) => command.run(buses, host).await?,
            Some(Command::Calibrate(command)) => command.run(buses, host).await?,
            Some(Command::Doctor(command)) => command.run(buses, host).await?,
            Some(Command::Bench(command)) => command.run(buses, host).await?,
            Some(Command::Completions(command)) => command.run(&Self::get_args_info())?,
            Some(Command::Models(command)) => command.run().await?,
            Some(Command::Lichess(command)) => command.run(buses).await?,
            Some(Command::Hear(hear)) => return hear.run(host),
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// `println!` without its panic on a closed pipe.
fn print(line: impl std::fmt::Display) -> anyhow::Result<()> {
    use std::io::Write;
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
