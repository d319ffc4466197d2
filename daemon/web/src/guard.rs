//! Who may come in. A page from elsewhere must not work the motors through the browser of someone who may.

use std::net::IpAddr;

use axum::extract::Query;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use subtle::ConstantTimeEq;

use crate::WebConfig;

pub type Denial = (StatusCode, &'static str);

#[derive(Clone)]
pub struct Guard {
    token: String,
    names: Vec<String>,
    /// Those of the settings, under which a proxy may stand in front.
    public_names: Vec<String>,
    is_loopback: bool,
}

#[derive(serde::Deserialize)]
struct Ticket {
    token: String,
}

impl Guard {
    pub fn new(config: &WebConfig, own_name: &str, token: String) -> Self {
        let is_loopback = config.listen.ip().is_loopback();
        let own = [own_name.to_owned(), format!("{own_name}.local")].into_iter().filter(|_| !is_loopback);
        let names = own.chain(["localhost".into()]).chain(config.hosts.clone()).collect();
        Self { token, names, public_names: config.hosts.clone(), is_loopback }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn admit(&self, uri: &Uri, headers: &HeaderMap) -> Result<(), Denial> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header("host").filter(|host| self.is_own(host));
        let host = host.ok_or((StatusCode::FORBIDDEN, "That is not this board's name. Add it to web.hosts."))?;
        let is_foreign = |origin: &str| {
            origin.split_once("://").is_none_or(|(_, from)| !from.eq_ignore_ascii_case(host) && !self.is_public(from))
        };
        // An image or a frame sends no Origin, but could still take a seat.
        let is_embedded =
            uri.path().starts_with("/api/") && header("sec-fetch-site").is_some_and(|site| site.ends_with("-site"));
        if header("origin").is_some_and(is_foreign) || is_embedded {
            return Err((StatusCode::FORBIDDEN, "Only the board's own page may call it."));
        }
        if uri.path().starts_with("/page/") {
            return Ok(());
        }
        let bearer = header("authorization").and_then(|value| value.strip_prefix("Bearer ")).map(str::to_owned);
        let given = bearer.or_else(|| Some(Query::<Ticket>::try_from_uri(uri).ok()?.0.token)).unwrap_or_default();
        let advice = "This board needs its token. Run \"cess invite\" on the board, and open the link that it prints.";
        bool::from(given.as_bytes().ct_eq(self.token.as_bytes()))
            .then_some(())
            .ok_or((StatusCode::UNAUTHORIZED, advice))
    }

    /// A proxy may pass a request on under another Host than the page was opened with.
    fn is_public(&self, origin: &str) -> bool {
        let is_listed = |host: &str| self.public_names.iter().any(|name| name.eq_ignore_ascii_case(host));
        origin.parse::<Authority>().is_ok_and(|authority| is_listed(authority.host()))
    }

    /// A stranger's name may have been pointed at this address. An address itself cannot have been.
    fn is_own(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|authority| {
            match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
                Ok(address) => address.is_loopback() || !self.is_loopback,
                Err(_) => self.names.iter().any(|name| name.eq_ignore_ascii_case(authority.host())),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "0123456789abcdef";

    fn status(config: &WebConfig, path: &str, headers: &[(&'static str, &str)]) -> u16 {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        Guard::new(config, "pi", TOKEN.into())
            .admit(&path.parse().unwrap(), &headers)
            .map_or_else(|(status, _)| status.into(), |()| 200)
    }

    #[test]
    fn only_the_boards_own_names_and_page_get_in() {
        for host in ["127.0.0.1:8064", "LOCALHOST:8064", "[::1]:8064"] {
            assert_eq!(
                status(
                    &WebConfig::default(),
                    "/api/say?token=0123456789abcdef",
                    &[("host", host), ("origin", &format!("http://{host}"))]
                ),
                200,
                "{host}"
            );
        }
        for host in ["chess.example", "localhost.example:8064", "127.0.0.1.example", "192.0.2.1", "pi", ""] {
            assert_eq!(status(&WebConfig::default(), "/", &[("host", host)]), 403, "{host}");
        }
        for header in [("origin", "null"), ("origin", "http://localhost:81"), ("sec-fetch-site", "cross-site")] {
            assert_eq!(
                status(&WebConfig::default(), "/api/say?token=0123456789abcdef", &[("host", "localhost"), header]),
                403
            );
        }
    }

    #[test]
    fn a_proxy_may_rename_the_host_only_for_a_listed_name() {
        let config = WebConfig { hosts: vec!["board.example".into()], ..WebConfig::default() };
        let from = |origin| {
            status(&config, "/api/say?token=0123456789abcdef", &[("host", "127.0.0.1:8064"), ("origin", origin)])
        };
        assert_eq!(["https://board.example:8443", "https://board.example.net"].map(from), [200, 403]);
    }

    #[test]
    fn each_call_needs_the_token_on_loopback_too() {
        let network = WebConfig { listen: "0.0.0.0:8064".parse().unwrap(), ..WebConfig::default() };
        let paths = ["/", "/?token=", "/api/pgn?token=0123456789abcdeg", "/?token=0123456789abcdef", "/page/style.css"];
        for (config, host) in [(&network, "pi.local"), (&WebConfig::default(), "localhost")] {
            assert_eq!(paths.map(|path| status(config, path, &[("host", host)])), [401, 401, 401, 200, 200]);
        }
        assert_eq!(status(&network, "/", &[("host", "192.0.2.1"), ("authorization", "Bearer 0123456789abcdef")]), 200);
    }
}
