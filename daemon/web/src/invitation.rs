//! The page's address, as a link and as a QR code.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

use crate::WebConfig;

/// All that a browser needs to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    is_secure: bool,
    address: SocketAddr,
    token: Option<String>,
}

impl Invitation {
    /// For a server that is `bound` there.
    pub fn new(config: &WebConfig, bound: SocketAddr) -> Self {
        let host = if bound.ip().is_unspecified() { network_address() } else { bound.ip() };
        Self { is_secure: config.is_secure(), address: (host, bound.port()).into(), token: config.token.clone() }
    }

    pub(crate) fn host(&self) -> String {
        self.address.ip().to_string()
    }

    /// Whether other devices can reach it.
    pub fn is_for_others(&self) -> bool {
        !self.address.ip().is_loopback()
    }

    /// The address without the token, which may go into a log.
    pub fn url(&self) -> String {
        format!("{}://{}/", if self.is_secure { "https" } else { "http" }, self.address)
    }

    /// The address with the token.
    pub fn link(&self) -> String {
        self.url() + &self.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default()
    }

    /// That as a QR code for a terminal, in black on white whatever its colours. There is none for a huge token.
    pub fn for_terminal(&self) -> Option<String> {
        let blocks = QrCode::new(self.link()).ok()?.render::<unicode::Dense1x2>().build();
        Some(blocks.lines().map(|row| format!("\x1b[30;107m{row}\x1b[0m\n")).collect())
    }
}

/// A QR code of any link.
pub fn picture_of(link: &str) -> Option<String> {
    Some(QrCode::new(link).ok()?.render::<svg::Color<'_>>().build())
}

/// Phones often cannot look a computer's name up, so they are given its first address.
fn network_address() -> IpAddr {
    let interfaces = nix::ifaddrs::getifaddrs().into_iter().flatten();
    let mut addresses = interfaces.filter_map(|interface| Some(interface.address?.as_sockaddr_in()?.ip()));
    addresses.find(|address| !address.is_loopback() && !address.is_link_local()).unwrap_or(Ipv4Addr::LOCALHOST).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_has_the_token_and_the_address_for_logs_has_not() {
        let config = WebConfig { token: Some("0123456789abcdef".into()), tls: true, ..WebConfig::default() };
        let invitation = Invitation::new(&config, "192.0.2.7:8064".parse().unwrap());
        assert_eq!(invitation.url(), "https://192.0.2.7:8064/");
        assert_eq!(invitation.link(), "https://192.0.2.7:8064/?token=0123456789abcdef");
        assert!(invitation.is_for_others() && invitation.for_terminal().unwrap().lines().count() <= 24);
    }
}
