//! `cess invite`: how a phone gets to the web page.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_web::Invitation;

use crate::{Host, print};

/// Show the web page's address and token as a QR code.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "invite", example = "sudo cess invite")]
pub struct Invite {
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

impl Invite {
    pub fn run(self, host: &impl Host) -> Result<()> {
        let config = host.web_config(self.config.as_deref())?;
        ensure!(config.enabled, "the web page is switched off: set web.enabled = true");
        let invitation = Invitation::new(&config, config.listen);
        print(invitation.for_terminal().unwrap_or_default() + &invitation.link())?;
        if !invitation.is_for_others() {
            eprintln!(
                "Only this computer can open that. For a phone, set web.listen to \"0.0.0.0:8064\", which needs a web.token."
            );
        } else if !config.is_secure() {
            eprintln!("A phone gives the page its microphone only with web.tls = true.");
        }
        Ok(())
    }
}
