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
    pub tls: Option<bool>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

impl WebConfig {
    /// Whether it speaks HTTPS. Unless told otherwise it does so on a network, and with a certificate it always does.
    pub fn is_secure(&self) -> bool {
        self.certificate.is_some() || self.tls.unwrap_or(!self.listen.ip().is_loopback())
    }

    /// Refuses a weak token, and half of a certificate.
    pub fn check(&self) -> Result<(), String> {
        if self.certificate.is_some() != self.key.is_some() {
            return Err("web.certificate and web.key go together: set both, or neither".into());
        }
        if self.token.as_deref().is_some_and(|token| !is_good_token(token)) {
            return Err(format!(
                "web.token must be at least {SHORTEST_TOKEN} letters, digits, \"-\" or \"_\". Without it, the board makes one"
            ));
        }
        Ok(())
    }
}

/// Whether it is long enough, and can stand in a link as it is.
pub fn is_good_token(token: &str) -> bool {
    token.len() >= SHORTEST_TOKEN && token.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_has_tls_unless_it_is_turned_off_and_needs_no_token() {
        for (listen, tls, is_secure) in [
            ("127.0.0.1:8064", None, false),
            ("[::1]:8064", Some(true), true),
            ("0.0.0.0:8064", None, true),
            ("192.0.2.7:8064", None, true),
            ("0.0.0.0:8064", Some(false), false),
        ] {
            let config = WebConfig { listen: listen.parse().unwrap(), tls, ..WebConfig::default() };
            assert_eq!((config.check(), config.is_secure()), (Ok(()), is_secure), "{listen} {tls:?}");
        }
    }

    #[test]
    fn a_weak_token_is_refused() {
        for token in ["", "short", "sixteen letters?"] {
            let config = WebConfig { token: Some(token.into()), ..WebConfig::default() };
            assert!(config.check().unwrap_err().contains("web.token"));
        }
    }
}
