//! `cess invite`: how a browser gets to the web page.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::{Bus, game};
use cyberchess_web::{Invitation, kept_token};

use crate::services::{self, usual_state};
use crate::{Host, print};

/// Show the link to the web page, with its token, and as a QR code.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "invite", example = "cess invite")]
pub struct Invite {
    /// the game's settings, for when cessd is not running
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

impl Invite {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let invitation = match services::find(buses, game::NAME).await {
            Some(bus) => {
                let link = game::connect(&bus).await?.web_link().await?;
                Invitation::from_link(&link).context("cessd gives a link that cannot be read: restart it")?
            }
            None => self.without_cessd(host)?,
        };
        print(invitation.for_terminal().unwrap_or_default() + &invitation.link())?;
        if !invitation.is_for_others() {
            eprintln!("Only this computer can open that. For a phone, set web.listen to \"0.0.0.0:8064\".");
        } else if !invitation.is_secure() {
            eprintln!("A phone gives the page its microphone only with TLS: remove web.tls = false.");
        }
        Ok(())
    }

    /// The link of the settings, which `cess play --web` serves too.
    fn without_cessd(&self, host: &impl Host) -> Result<Invitation> {
        let config = host.web_config(self.config.as_deref())?;
        ensure!(config.enabled, "the web page is switched off: set web.enabled = true");
        let token = config.token.clone().or_else(|| kept_token(&usual_state()?));
        let token =
            token.context("cessd is not running. Start it, or run \"cess play --web\", which prints its link")?;
        if config.token.is_none() {
            eprintln!("cessd is not running, so this is the link to the simulator of \"cess play --web\".");
        }
        Ok(Invitation::new(&config, config.listen, token))
    }
}
