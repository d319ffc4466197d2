//! `cess lichess`: logging in, and starting games. The running game does the talking to Lichess.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::{GameSignal, TOKEN_FILE};
use cyberchess_files::Readers;

use crate::services::{Services, next_reply, usual_state};
use crate::{input, print};

/// Play on Lichess. Once you are logged in, all of this works by voice too.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "lichess", example = "cess lichess login\ncess lichess challenge computer")]
pub struct Lichess {
    /// login, logout, games, seek, seek correspondence, or challenge and a user's name or "computer"
    #[argh(positional)]
    action: Vec<String>,
    /// log the simulator in this folder in or out, not the running board
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
}

impl Lichess {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let running = Services::join(buses).await;
        match self.action.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [action @ ("login" | "logout")] => {
                let running = running.ok().filter(|_| self.state.is_none());
                let file = match &running {
                    Some(services) => services.game.lichess_token_file().await?.into(),
                    None => self.state.clone().or_else(usual_state).context("pass --state")?.join(TOKEN_FILE),
                };
                let change = if action == "login" { store(&read_token()?, &file) } else { std::fs::remove_file(&file) };
                change.with_context(|| format!("cannot change {}; a real board needs sudo", file.display()))?;
                if let Some(services) = running {
                    services.game.reload_lichess_token().await?;
                }
                print(if action == "login" {
                    "The token is stored. Say \"seek a game\" to play."
                } else {
                    "The token is deleted."
                })
            }
            ["seek"] => look(running?, async |services| services.game.tell("seek").await).await,
            ["seek", "correspondence"] => tell(running?, "seek-correspondence").await,
            ["games"] => tell(running?, "my-games").await,
            ["challenge", "computer"] => {
                look(running?, async |services| services.game.tell("challenge-computer").await).await
            }
            ["challenge", user] => look(running?, async |services| services.game.challenge(user).await).await,
            // The words are not repeated, in case one is a token.
            _ => bail!("the actions are login, logout, games, seek and challenge NAME. Login asks for the token"),
        }
    }
}

fn read_token() -> Result<String> {
    let line = if std::io::stdin().is_terminal() {
        eprintln!("Make a personal API access token with the scope board:play, in your preferences on lichess.org.");
        rpassword::prompt_password("Token: ")?
    } else {
        input::next_line()?.unwrap_or_default()
    };
    let token = line.trim().to_owned();
    ensure!(
        !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()),
        "that is not a token: paste just the token"
    );
    Ok(token)
}

fn store(token: &str, file: &Path) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    cyberchess_files::write(file, format!("{token}\n").as_bytes(), Readers::Owner)
}

/// Prints the board's answer, which may have to come from Lichess.
async fn tell(mut services: Services, code: &str) -> Result<()> {
    services.game.tell(code).await?;
    print(next_reply(&mut services.signals).await?)?;
    services.print_replies()
}

/// Prints what the board says until there is a game, or will be none.
async fn look(mut services: Services, ask: impl AsyncFnOnce(&Services) -> cyberchess_dbus::Result<()>) -> Result<()> {
    ask(&services).await?;
    loop {
        match services.signals.next().await.context("the game's service has gone")? {
            GameSignal::Refused { reason } => bail!(reason),
            GameSignal::Said { text } => print(text)?,
            _ => continue,
        }
        let (white, black) = services.game.players().await?;
        if white == "online" || black == "online" {
            return services.print_replies();
        }
    }
}
