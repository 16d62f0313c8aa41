//! Where a learner service is, as people type it.

use std::{fmt, net::IpAddr, str::FromStr};

use photovore_server::USUAL_ADDRESS;
use ureq::http::Uri;

#[derive(Clone, Debug)]
pub struct Address {
    /// With no slash at the end.
    url: String,
    pub is_this_computer: bool,
}

impl Address {
    /// Whether others on the network can read the token.
    pub fn is_exposed(&self) -> bool {
        !self.is_this_computer && self.url.starts_with("http:")
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let unfit = || format!("`{typed}` is no server's address; write one like http://{USUAL_ADDRESS}");
        let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("http", typed.trim()));
        let url = format!("{}://{}", scheme.to_lowercase(), rest.trim_end_matches('/'));
        let uri: Uri = url.parse().map_err(|_| unfit())?;
        let is_plain = matches!(uri.scheme_str(), Some("http" | "https")) && !rest.contains(['@', '?', '#']);
        let host = uri.host().filter(|host| is_plain && !host.is_empty()).ok_or_else(unfit)?;
        let is_this_computer = host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        Ok(Self { url, is_this_computer })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.url)
    }
}
