//! The database's URL. sqlx skips whatever it does not know, even a misspelt demand for TLS, so it is checked first.
//!
//! A slip can put a password in any part, so no message repeats a value.

use std::{env, net::IpAddr};

use photovore_files::did_you_mean;
use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use url::Url;

use crate::store::contract::StoreError;

/// Those that sqlx reads, by PostgreSQL's names.
const PARAMETERS: [&str; 12] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];
const SQLX_SPELLINGS: [&str; 6] =
    ["ssl-mode", "ssl-root-cert", "ssl-ca", "ssl-cert", "ssl-key", "statement-cache-capacity"];
const VARIABLES: [(&str, &str); 3] = [("PGSSLMODE", "sslmode"), ("PGPORT", "port"), ("PGHOSTADDR", "hostaddr")];
/// They ask for protection that sqlx would not give.
const UNMET_DEMANDS: [(&str, &str); 3] =
    [("PGREQUIRESSL", "1"), ("PGCHANNELBINDING", "require"), ("PGGSSENCMODE", "require")];
const ESCAPE: &str = "in a password or a name, write / as %2F, ? as %3F, # as %23, & as %26 and @ as %40";

pub struct Address(Url);

impl Address {
    pub fn parse(text: &str) -> Result<Self, StoreError> {
        // One of these ends the host's part early, so a password's first half would be taken for the port.
        let is_cut_short =
            text.splitn(3, '/').nth(2).and_then(|rest| rest.rsplit_once('@')).is_some_and(|(login, _)| {
                let before_parameters = login.split_once('=').map_or(login, |(before, _)| before);
                let is_in_parameter = login.contains('=') && before_parameters.contains('?');
                login.contains(['/', '?']) && !is_in_parameter
            });
        if is_cut_short || text.contains('#') {
            return Err(format!("the URL has a character that must be escaped: {ESCAPE}").into());
        }
        let url = Url::parse(text).map_err(|cause| format!("the URL is malformed ({cause}): {ESCAPE}"))?;
        let address = Self(url);
        address.check_parameters()?;
        check_environment()?;
        let options = address.options()?;
        let names = [options.get_host(), options.get_username(), options.get_database().unwrap_or_default()];
        if address.0.path().contains('=') || names.iter().any(|name| name.to_lowercase().contains("password=")) {
            return Err("a URL's parameters must follow a ?, with & between them".into());
        }
        Ok(address)
    }

    /// Reads `.pgpass` each time, so that a new password needs no restart.
    pub fn options(&self) -> Result<PgConnectOptions, StoreError> {
        // PgBouncer refuses `extra_float_digits`, and no float is stored as one.
        let options = PgConnectOptions::from_url(&self.0)?.extra_float_digits(None);
        Ok(if options.get_application_name().is_some() { options } else { options.application_name("photovore") })
    }

    fn check_parameters(&self) -> Result<(), String> {
        let mut may_be_password = self.0.query().is_some_and(|query| query.contains('@'));
        for (number, (name, value)) in (1..).zip(self.0.query_pairs()) {
            if !PARAMETERS.contains(&&*name) && !SQLX_SPELLINGS.contains(&&*name) && !name.starts_with("options[") {
                let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_');
                return Err(if may_be_password || !is_word || value.is_empty() {
                    format!("the URL's parameter number {number} is unknown: {ESCAPE}")
                } else {
                    format!("the URL's parameter `{name}` is unknown: {}", did_you_mean(&name, PARAMETERS))
                });
            }
            check_value(&name, &value).map_err(|expected| format!("the URL's `{name}` must be {expected}"))?;
            may_be_password |= name == "password";
        }
        Ok(())
    }
}

fn check_environment() -> Result<(), String> {
    let value =
        |variable| env::var_os(variable).map(|it| it.to_string_lossy().into_owned()).filter(|it| !it.is_empty());
    for (variable, parameter) in VARIABLES {
        let checked = value(variable).map_or(Ok(()), |value| check_value(parameter, &value));
        checked.map_err(|expected| format!("{variable} must be {expected}"))?;
    }
    match UNMET_DEMANDS.into_iter().find(|&(variable, demand)| value(variable).is_some_and(|value| value == demand)) {
        Some((variable, _)) => Err(format!("{variable} is not supported: unset it, and use sslmode=verify-full")),
        None => Ok(()),
    }
}

fn check_value(parameter: &str, value: &str) -> Result<(), &'static str> {
    match parameter {
        "sslmode" | "ssl-mode" if value.parse::<PgSslMode>().is_err() => {
            Err("disable, allow, prefer, require, verify-ca or verify-full")
        }
        "port" if value.parse::<u16>().is_err() => Err("a number up to 65535"),
        "hostaddr" if value.parse::<IpAddr>().is_err() => Err("an IP address"),
        _ => Ok(()),
    }
}
