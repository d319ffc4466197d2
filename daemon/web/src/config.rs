use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use serde::Deserialize;
use smart_default::SmartDefault;

const SHORTEST_TOKEN: usize = 16;

/// The `[web]` section of the game's settings.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample game.toml documents the keys")]
pub struct WebConfig {
    #[default = true]
    pub enabled: bool,
    #[default((Ipv4Addr::LOCALHOST, 8064).into())]
    pub listen: SocketAddr,
    pub token: Option<String>,
    pub hosts: Vec<String>,
    pub tls: bool,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

impl WebConfig {
    /// Whether it speaks HTTPS. A certificate is reason enough.
    pub fn is_secure(&self) -> bool {
        self.tls || self.certificate.is_some()
    }

    /// Refuses to open the board to a network without a good token.
    pub fn check(&self) -> Result<(), String> {
        let fits_a_url = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let wanted = format!("at least {SHORTEST_TOKEN} letters, digits, \"-\" or \"_\"");
        if self.certificate.is_some() != self.key.is_some() {
            return Err("web.certificate and web.key go together: set both, or neither".into());
        }
        match &self.token {
            Some(token) if token.len() < SHORTEST_TOKEN || !token.chars().all(fits_a_url) => {
                Err(format!("web.token must be {wanted}"))
            }
            None if !self.listen.ip().is_loopback() => {
                Err(format!("web.listen is {}, which others can reach: set web.token to {wanted}", self.listen))
            }
            _ => Ok(()),
        }
    }
}
