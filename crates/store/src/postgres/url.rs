//! Splits a connection URL into named parameters, by libpq's grammar.
//!
//! tokio-postgres's own parser adds a `?host=` to the other hosts, gives every host a port so that
//! `PGPORT` cannot, and knows only half of the parameters.

use percent_encoding::percent_decode_str;

use crate::unusable::Unusable;

/// A parameter's name and its value, which is bytes because a password may be any.
pub(super) type Pair = (String, Vec<u8>);

pub(super) struct Url {
    /// What stands before the `?`.
    pub(super) address: Vec<Pair>,
    /// What follows it, and overrides the address.
    pub(super) query: Vec<Pair>,
}

impl Url {
    pub(super) fn parse(text: &str) -> Result<Self, Unusable> {
        let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
        let (credentials, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
        // With a stray one, part of the password would pass for the host and be shown.
        if credentials.contains(['@', '/', '?']) {
            return Err(Unusable("within the URL's parts, write @ as %40, / as %2F and ? as %3F"));
        }
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, database) = rest.split_once('/').unwrap_or((rest, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) =
            servers.split(',').map(host_and_port).collect::<Result<_, _>>()?;
        let (hosts, ports) = (hosts.join(","), ports.join(","));
        let address = [
            ("user", user),
            ("password", password),
            ("host", &hosts),
            ("port", &ports),
            ("dbname", database),
        ];
        let address = address.into_iter().filter(|(_, value)| !value.is_empty());
        let query = query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
            pair.split_once('=').map(decode).ok_or(Unusable("a parameter of the URL has no ="))
        });
        Ok(Url { address: address.map(decode).collect(), query: query.collect::<Result<_, _>>()? })
    }
}

fn host_and_port(server: &str) -> Result<(&str, &str), Unusable> {
    let Some(bracketed) = server.strip_prefix('[') else {
        return Ok(server.split_once(':').unwrap_or((server, "")));
    };
    let parts = bracketed.split_once("]:").or_else(|| Some((bracketed.strip_suffix(']')?, "")));
    parts.ok_or(Unusable("write an IPv6 host as [::1] or [::1]:5432"))
}

fn decode((name, value): (&str, &str)) -> Pair {
    (percent_decode_str(name).decode_utf8_lossy().into(), percent_decode_str(value).collect())
}
