//! libpq's connection parameters. Each is followed, refused by name, or changes nothing here.

use std::{collections::HashMap, str::FromStr};

use super::url::Pair;
use crate::unusable::Unusable;

struct Parameter {
    name: &'static str,
    /// The variable that stands in for it, or the empty text.
    variable: &'static str,
    /// The values that it may have. `None` leaves that to whoever reads it.
    choices: Option<&'static [&'static str]>,
    refusal: &'static str,
}

/// Each row is a name, perhaps a variable, and what it takes. Refusals must be fixed text.
macro_rules! parameters {
    ($($name:literal $(or $variable:literal)? => $takes:tt,)*) => {
        &[$(Parameter {
            name: $name,
            variable: concat!($($variable)?),
            choices: parameters!(@choices $takes),
            refusal: concat!($name, $(" (or ", $variable, ")",)? " ", parameters!(@words $takes)),
        }),*]
    };
    (@choices [$($choice:literal),*]) => { Some(&[$($choice),*]) };
    (@choices unsupported) => { Some(&[""]) };
    (@choices $other:tt) => { None };
    (@words [$first:literal $(, $choice:literal)*]) => {
        concat!("must be ", $first $(, " or ", $choice)*)
    };
    (@words unsupported) => { "is not supported" };
    (@words any) => { "must be UTF-8" };
    (@words $rule:literal) => { $rule };
}

const PARAMETERS: &[Parameter] = parameters![
    "host" or "PGHOST" => "must name each server, by its host or its socket's folder",
    "hostaddr" or "PGHOSTADDR" => "must be an IP address for each host",
    "port" or "PGPORT" => "must be one number, or one for each host",
    "dbname" or "PGDATABASE" => any,
    "user" or "PGUSER" => any,
    "password" or "PGPASSWORD" => any,
    "passfile" or "PGPASSFILE" => "is not supported: give the password in the URL or PGPASSWORD",
    "options" or "PGOPTIONS" => any,
    "application_name" or "PGAPPNAME" => any,
    "fallback_application_name" => any,
    "target_session_attrs" or "PGTARGETSESSIONATTRS" =>
        ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"],
    "load_balance_hosts" or "PGLOADBALANCEHOSTS" => ["disable", "random"],
    "connect_timeout" or "PGCONNECT_TIMEOUT" => "must be a number of seconds",
    "tcp_user_timeout" => "must be a number of milliseconds",
    "keepalives" => "must be 0 or 1",
    "keepalives_idle" => "must be a number of seconds",
    "keepalives_interval" => "must be a number of seconds",
    "keepalives_count" => "must be a number",
    "channel_binding" or "PGCHANNELBINDING" => ["disable", "prefer", "require"],
    "sslmode" or "PGSSLMODE" =>
        ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"],
    "requiressl" or "PGREQUIRESSL" => ["0", "1"],
    "sslnegotiation" or "PGSSLNEGOTIATION" => ["postgres", "direct"],
    "sslrootcert" or "PGSSLROOTCERT" => any,
    "sslcert" or "PGSSLCERT" => any,
    "sslkey" or "PGSSLKEY" => any,
    "sslcertmode" or "PGSSLCERTMODE" => ["disable", "allow"],
    "sslsni" or "PGSSLSNI" => ["0", "1"],
    "ssl_min_protocol_version" or "PGSSLMINPROTOCOLVERSION" =>
        ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"],
    "ssl_max_protocol_version" or "PGSSLMAXPROTOCOLVERSION" => ["TLSv1.2", "TLSv1.3"],
    // As in a libpq that was built without GSSAPI, where the next three then do nothing.
    "gssencmode" or "PGGSSENCMODE" => ["disable", "prefer"],
    "krbsrvname" => any,
    "gsslib" => any,
    "gssdelegation" => any,
    // Content is sent as bytes, so no encoding touches it. Servers refuse TLS compression.
    "client_encoding" => any,
    "sslcompression" => any,
    // Version 3.0 is spoken, which no maximum rules out.
    "min_protocol_version" or "PGMINPROTOCOLVERSION" => ["3.0"],
    "max_protocol_version" => any,
    "service" or "PGSERVICE" => unsupported,
    "require_auth" or "PGREQUIREAUTH" => unsupported,
    "requirepeer" or "PGREQUIREPEER" => unsupported,
    "sslcrl" or "PGSSLCRL" => unsupported,
    "sslcrldir" or "PGSSLCRLDIR" => unsupported,
    "sslpassword" => unsupported,
    "sslkeylogfile" => unsupported,
    "replication" => unsupported,
    "scram_client_key" => unsupported,
    "scram_server_key" => unsupported,
    "oauth_issuer" => unsupported,
    "oauth_client_id" => unsupported,
    "oauth_client_secret" => unsupported,
    "oauth_scope" => unsupported,
];

/// The value of each parameter that has one. It has no `Debug`, since one is the password.
#[derive(PartialEq)]
pub(super) struct Parameters(HashMap<&'static str, Vec<u8>>);

impl Parameters {
    /// Of two pairs with one name the later counts, and a variable only where there is none.
    pub(super) fn new<'a>(
        pairs: impl IntoIterator<Item = &'a Pair>,
        env: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Unusable> {
        let mut values = HashMap::new();
        for Parameter { name, variable, .. } in PARAMETERS.iter().filter(|p| !p.variable.is_empty())
        {
            values
                .extend(env(variable).filter(|set| !set.is_empty()).map(|set| (*name, set.into())));
        }
        for (name, value) in pairs {
            let (name, value) = match (name.as_str(), value.as_slice()) {
                // JDBC's spelling, libpq's old one, and tokio-postgres's.
                ("ssl", b"true") | ("requiressl", b"1") => ("sslmode", &b"require"[..]),
                ("keepalives_retries", value) => ("keepalives_count", value),
                pair => pair,
            };
            // An unknown name is not quoted: it may be a piece of a badly encoded password.
            let known = find(name).ok_or(Unusable("the URL has a parameter that libpq lacks"))?;
            values.insert(known.name, value.to_vec());
        }
        for Parameter { name, choices, refusal, .. } in PARAMETERS {
            let Some(value) = values.get(name).filter(|_| *name != "password") else { continue };
            let is_allowed = |text| choices.is_none_or(|choices| choices.contains(&text));
            if !str::from_utf8(value).is_ok_and(is_allowed) {
                return Err(Unusable(refusal));
            }
        }
        values.retain(|_, value| !value.is_empty());
        Ok(Parameters(values))
    }

    pub(super) fn bytes(&self, name: &str) -> Option<&[u8]> {
        debug_assert!(find(name).is_some(), "{name} is no parameter");
        self.0.get(name).map(Vec::as_slice)
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        str::from_utf8(self.bytes(name)?).ok()
    }

    pub(super) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Unusable> {
        self.text(name).map(|text| parse(name, text)).transpose()
    }

    /// The items between commas, with `None` for an empty one.
    pub(super) fn list<T: FromStr>(&self, name: &str) -> Result<Vec<Option<T>>, Unusable> {
        let items = self.text(name).into_iter().flat_map(|text| text.split(','));
        items.map(|item| (!item.is_empty()).then(|| parse(name, item)).transpose()).collect()
    }
}

/// Names a parameter, and says what it takes.
pub(super) fn refusal(name: &str) -> Unusable {
    Unusable(find(name).expect("the name is one of the table's").refusal)
}

fn find(name: &str) -> Option<&'static Parameter> {
    PARAMETERS.iter().find(|parameter| parameter.name == name)
}

fn parse<T: FromStr>(name: &str, text: &str) -> Result<T, Unusable> {
    text.trim().parse().map_err(|_| refusal(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_takes_its_values_and_refuses_others_by_name() {
        for Parameter { name, variable, choices, .. } in PARAMETERS {
            let given = |value: &str| {
                let in_url = Parameters::new(&[(name.to_string(), value.into())], |_| None);
                let set = |asked: &str| (asked == *variable).then(|| value.to_owned());
                [Some(in_url), (!variable.is_empty()).then(|| Parameters::new(&[], set))]
            };
            for choice in choices.unwrap_or_default() {
                assert!(given(choice).into_iter().flatten().all(|read| read.is_ok()), "{name}");
            }
            for read in given("other").into_iter().flatten() {
                match (read, choices) {
                    (Ok(read), None) => assert_eq!(read.text(name), Some("other")),
                    (Err(Unusable(why)), Some(_)) => {
                        assert!(why.starts_with(name) && why.contains(variable), "{why}");
                    }
                    _ => panic!("{name}"),
                }
            }
        }
    }
}
