//! The page's address, as a link and as a QR code.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

use crate::WebConfig;

/// All that a browser needs to join.
#[derive(Clone)]
pub struct Invitation {
    is_secure: bool,
    bound: SocketAddr,
    token: String,
}

impl Invitation {
    /// For a server that is `bound` there, and asks for this token.
    pub fn new(config: &WebConfig, bound: SocketAddr, token: String) -> Self {
        Self { is_secure: config.is_secure(), bound, token }
    }

    /// Reads what [`Self::link`] has written.
    pub fn from_link(link: &str) -> Option<Self> {
        let (scheme, rest) = link.split_once("://")?;
        let (address, token) = rest.split_once("/?token=")?;
        Some(Self { is_secure: scheme == "https", bound: address.parse().ok()?, token: token.into() })
    }

    /// It is looked up each time, as the network may come up after the server.
    pub(crate) fn host(&self) -> IpAddr {
        if self.bound.ip().is_unspecified() { network_address() } else { self.bound.ip() }
    }

    /// Whether other devices can reach it.
    pub fn is_for_others(&self) -> bool {
        !self.host().is_loopback()
    }

    /// Whether it is served with TLS.
    pub fn is_secure(&self) -> bool {
        self.is_secure
    }

    /// The secret that lets a browser in.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The address without the token, which may go into a log.
    pub fn url(&self) -> String {
        let address = SocketAddr::new(self.host(), self.bound.port());
        format!("{}://{address}/", if self.is_secure { "https" } else { "http" })
    }

    /// The address with the token.
    pub fn link(&self) -> String {
        format!("{}?token={}", self.url(), self.token)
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
        let config = WebConfig { listen: "192.0.2.7:8064".parse().unwrap(), ..WebConfig::default() };
        let invitation = Invitation::new(&config, config.listen, "0123456789abcdef".into());
        assert_eq!(Invitation::from_link(&invitation.link()).unwrap().link(), invitation.link());
        assert_eq!(invitation.url(), "https://192.0.2.7:8064/");
        assert_eq!(invitation.link(), "https://192.0.2.7:8064/?token=0123456789abcdef");
        assert!(invitation.is_for_others() && invitation.for_terminal().unwrap().lines().count() <= 24);
    }
}
