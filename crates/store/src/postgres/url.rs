//! Reads a connection URL as libpq would. tokio-postgres does so for all but the TLS parameters.

use std::{path::PathBuf, time::Duration};

use percent_encoding::percent_decode_str;
use tokio_postgres::{Config, config::Host};

use super::tls::{Mode, Tls};
use crate::unusable::Unusable;

const DEFAULT_PORT: u16 = 5432;
const DEFAULT_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The parameters that are read here, each with the variable that stands in for it.
const TLS_PARAMETERS: [(&str, &str); 4] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
];

pub(super) struct Url {
    pub(super) config: Config,
    pub(super) tls: Tls,
}

impl Url {
    pub(super) fn parse(
        text: &str,
        env: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Unusable> {
        refuse_ambiguous_credentials(text)?;
        let (base, query) = text.split_once('?').unwrap_or((text, ""));
        let mut tls_values = TLS_PARAMETERS.map(|(_, variable)| env(variable));
        let mut others = Vec::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            match TLS_PARAMETERS.iter().position(|(known, _)| *known == name) {
                Some(index) => {
                    tls_values[index] = Some(percent_decode_str(value).decode_utf8_lossy().into());
                }
                None => others.push(pair),
            }
        }
        // The parser's own message may quote a piece of a badly encoded password.
        let mut config: Config = format!("{base}?{}", others.join("&")).parse().map_err(|_| {
            Unusable("the URL has a bad host or port, or a bad or unknown parameter")
        })?;
        if config.get_hosts().is_empty() {
            return Err(Unusable("the URL names no host"));
        }
        fill_in_defaults(&mut config, env("PGPASSWORD"));
        Ok(Self { config, tls: tls_settings(tls_values)? })
    }

    /// The hosts and the database: no user, password or parameter.
    pub(super) fn location(&self) -> String {
        let ports = self.config.get_ports();
        let hosts = self.config.get_hosts().iter().enumerate().map(|(index, host)| {
            let port = ports.get(index).or(ports.first()).unwrap_or(&DEFAULT_PORT);
            match host {
                Host::Tcp(address) if address.contains(':') => format!("[{address}]:{port}"),
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(folder) => format!("{}:{port}", folder.display()),
            }
        });
        let database = self.config.get_dbname().unwrap_or_default();
        format!("postgres://{}/{database}", hosts.collect::<Vec<_>>().join(","))
    }

    /// The time for a whole attempt. tokio-postgres limits only the opening of each socket.
    pub(super) fn connect_timeout(&self) -> Duration {
        let each = self.config.get_connect_timeout().unwrap_or(&DEFAULT_CONNECT_TIMEOUT);
        each.saturating_mul(self.config.get_hosts().len() as u32)
    }
}

/// With a stray `@`, `/` or `?`, part of the password would pass for the host and be shown.
fn refuse_ambiguous_credentials(text: &str) -> Result<(), Unusable> {
    let after_scheme = text.split_once("://").map_or(text, |(_, rest)| rest);
    match after_scheme.rsplit_once('@') {
        Some((credentials, _)) if credentials.contains(['@', '/', '?']) => {
            Err(Unusable("within the URL's parts, write @ as %40, / as %2F and ? as %3F"))
        }
        _ => Ok(()),
    }
}

fn fill_in_defaults(config: &mut Config, password: Option<String>) {
    if let (None, Some(password)) = (config.get_password(), password) {
        config.password(password);
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(DEFAULT_CONNECT_TIMEOUT);
    }
    if config.get_application_name().is_none() {
        config.application_name("jsonfit");
    }
}

fn tls_settings([mode, roots, certificate, key]: [Option<String>; 4]) -> Result<Tls, Unusable> {
    let system_roots = roots.as_deref() == Some("system");
    let mode = match mode.as_deref() {
        Some("verify-full") => Mode::VerifyFull,
        None if system_roots => Mode::VerifyFull,
        // Anyone can get a certificate from a public root, so the name must be checked too.
        _ if system_roots => return Err(Unusable("sslrootcert=system needs sslmode=verify-full")),
        Some("verify-ca") => Mode::VerifyCa,
        Some("require") => Mode::Require,
        Some("prefer") | None => Mode::Prefer,
        Some("allow") => Mode::Allow,
        Some("disable") => Mode::Disable,
        Some(_) => {
            return Err(Unusable(
                "sslmode is one of disable, allow, prefer, require, verify-ca and verify-full",
            ));
        }
    };
    let path = |text: Option<String>| text.filter(|text| !text.is_empty()).map(PathBuf::from);
    Ok(Tls {
        mode,
        system_roots,
        roots: path(roots),
        certificate: path(certificate),
        key: path(key),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_location_has_hosts_and_database_only() {
        let url = Url::parse("postgresql://me@a,[::1]:6/db?sslmode=require", |_| None).unwrap();
        assert_eq!(url.location(), "postgres://a:5432,[::1]:6/db");
    }

    #[test]
    fn the_environment_fills_in_what_the_url_leaves_out() {
        let env = |name: &str| match name {
            "PGSSLMODE" => Some("verify-ca".into()),
            "PGPASSWORD" => Some("outer".into()),
            _ => None,
        };
        let bare = Url::parse("postgres://a/db", env).unwrap();
        assert_eq!(
            (bare.tls.mode, bare.config.get_password()),
            (Mode::VerifyCa, Some(&b"outer"[..]))
        );
        let full = Url::parse("postgres://a/db?sslmode=allow&password=inner", env).unwrap();
        assert_eq!((full.tls.mode, full.config.get_password()), (Mode::Allow, Some(&b"inner"[..])));
    }

    #[test]
    fn system_roots_imply_verify_full() {
        let parse =
            |query| Url::parse(&format!("postgres://a?sslrootcert=system{query}"), |_| None);
        assert_eq!(parse("").unwrap().tls.mode, Mode::VerifyFull);
        assert!(parse("&sslmode=require").is_err());
    }
}
