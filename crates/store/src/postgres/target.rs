//! Where a set of parameters leads, and how to log in there.

use std::{net::IpAddr, time::Duration};

use tokio_postgres::{
    Config,
    config::{ChannelBinding, SslNegotiation},
};

use super::{
    parameters::{Parameters, refusal},
    tls::{Mode, Tls},
};
use crate::unusable::Unusable;

const DEFAULT_PORT: u16 = 5432;
const DEFAULT_CONNECT_SECONDS: i64 = 10;

pub(super) struct Target {
    pub(super) servers: Vec<Server>,
    pub(super) shuffles: bool,
    /// The kinds of server to look for, in turn.
    pub(super) wanted: &'static [Wanted],
    /// For each address, with TLS and logging in.
    pub(super) connect_timeout: Duration,
    pub(super) tls: Tls,
    /// All that is the same for each server.
    pub(super) login: Config,
}

pub(super) struct Server {
    /// A name, or a socket's folder.
    pub(super) host: String,
    /// Saves looking the name up.
    pub(super) address: Option<IpAddr>,
    pub(super) port: u16,
}

/// `target_session_attrs`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Any,
    Writable(bool),
    Standby(bool),
}

impl Target {
    pub(super) fn new(given: &Parameters) -> Result<Self, Unusable> {
        let seconds = given.parsed("connect_timeout")?.unwrap_or(DEFAULT_CONNECT_SECONDS);
        let (servers, tls, login) = (servers(given)?, Tls::new(given)?, login(given)?);
        if login.get_ssl_negotiation() == SslNegotiation::Direct && tls.mode < Mode::Require {
            return Err(Unusable("sslnegotiation=direct needs sslmode=require or stronger"));
        }
        Ok(Target {
            servers,
            shuffles: given.text("load_balance_hosts") == Some("random"),
            wanted: match given.text("target_session_attrs") {
                Some("read-write") => &[Wanted::Writable(true)],
                Some("read-only") => &[Wanted::Writable(false)],
                Some("primary") => &[Wanted::Standby(false)],
                Some("standby") => &[Wanted::Standby(true)],
                Some("prefer-standby") => &[Wanted::Standby(true), Wanted::Any],
                _ => &[Wanted::Any],
            },
            connect_timeout: positive(seconds).map_or(Duration::MAX, Duration::from_secs),
            tls,
            login,
        })
    }

    /// The hosts and the database: no user, password or parameter.
    pub(super) fn location(&self) -> String {
        let servers = self.servers.iter().map(|Server { host, port, .. }| {
            if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
        });
        let database = self.login.get_dbname().unwrap_or_default();
        format!("postgres://{}/{database}", servers.collect::<Vec<_>>().join(","))
    }
}

impl Server {
    pub(super) fn is_socket(&self) -> bool {
        cfg!(unix) && self.address.is_none() && self.host.starts_with('/')
    }
}

/// libpq's default host is a folder chosen when it was built, so here there is none.
fn servers(given: &Parameters) -> Result<Vec<Server>, Unusable> {
    let hosts = given.list::<String>("host")?;
    let (addresses, ports) = (given.list::<IpAddr>("hostaddr")?, given.list("port")?);
    let count = if hosts.is_empty() { addresses.len().max(1) } else { hosts.len() };
    if ![0, count].contains(&addresses.len()) {
        return Err(refusal("hostaddr"));
    }
    if ![0, 1, count].contains(&ports.len()) {
        return Err(refusal("port"));
    }
    let server = |index| {
        let address: Option<IpAddr> = addresses.get(index).copied().flatten();
        let host = hosts.get(index).cloned().flatten().or(address.map(|ip| ip.to_string()));
        let port = ports.get(index).or(ports.first()).copied().flatten().unwrap_or(DEFAULT_PORT);
        Ok(Server { host: host.ok_or_else(|| refusal("host"))?, address, port })
    };
    (0..count).map(server).collect()
}

fn login(given: &Parameters) -> Result<Config, Unusable> {
    let mut login = Config::new();
    let amount = |name| Ok::<_, Unusable>(given.parsed(name)?.and_then(positive));
    match given.bytes("password") {
        Some(password) => _ = login.password(password),
        None if given.text("passfile").is_some() => return Err(refusal("passfile")),
        None => {}
    }
    given.text("user").map(|user| login.user(user));
    given.text("dbname").map(|database| login.dbname(database));
    given.text("options").map(|options| login.options(options));
    let name = given.text("application_name").or(given.text("fallback_application_name"));
    login.application_name(name.unwrap_or("jsonfit"));
    login.channel_binding(match given.text("channel_binding") {
        Some("disable") => ChannelBinding::Disable,
        Some("require") => ChannelBinding::Require,
        _ => ChannelBinding::Prefer,
    });
    if given.text("sslnegotiation") == Some("direct") {
        login.ssl_negotiation(SslNegotiation::Direct);
    }
    login.keepalives(given.parsed::<i64>("keepalives")? != Some(0));
    amount("keepalives_idle")?.map(|idle| login.keepalives_idle(Duration::from_secs(idle)));
    amount("keepalives_interval")?.map(|gap| login.keepalives_interval(Duration::from_secs(gap)));
    amount("tcp_user_timeout")?.map(|most| login.tcp_user_timeout(Duration::from_millis(most)));
    let count = given.parsed("keepalives_count")?.filter(|&count| count > 0);
    count.map(|count| login.keepalives_retries(count));
    Ok(login)
}

/// libpq takes zero or less for "not set".
fn positive(number: i64) -> Option<u64> {
    u64::try_from(number).ok().filter(|&number| number > 0)
}

#[cfg(test)]
mod tests {
    use super::{super::url::Url, *};

    /// `variables` is as in `A=1 B=2`.
    fn target(url: &str, variables: &str) -> Result<Target, Unusable> {
        let env = |name: &str| {
            variables
                .split(' ')
                .find_map(|set| Some(set.strip_prefix(name)?.strip_prefix('=')?.into()))
        };
        let Url { address, query } = Url::parse(&format!("postgres://{url}"))?;
        Target::new(&Parameters::new(address.iter().chain(&query), env)?)
    }

    #[test]
    fn the_query_overrides_the_address_and_that_the_variables() {
        let table = [
            ("me@a,[::1]:6/db?sslmode=require", "", "a:5432,[::1]:6/db"),
            ("a", "PGPORT=6 PGDATABASE=db PGHOST=b", "a:6/db"),
            ("a:7/own", "PGPORT=6 PGDATABASE=db", "a:7/own"),
            ("a,b", "PGPORT=6", "a:5432,b:5432/"),
            ("", "PGHOST=a,b PGPORT=6", "a:6,b:6/"),
            ("a:7/db?host=b", "", "b:7/db"),
            ("a:7/db?host=b,c&port=8,9&dbname=other", "", "b:8,c:9/other"),
            ("%2Frun%2Fpg/d%62", "", "/run/pg:5432/db"),
            ("?hostaddr=::1", "", "[::1]:5432/"),
        ];
        for (url, variables, location) in table {
            assert_eq!(
                target(url, variables).unwrap().location(),
                format!("postgres://{location}")
            );
        }
    }

    #[test]
    fn the_variables_fill_in_the_login() {
        let variables = "PGSSLMODE=verify-ca PGPASSWORD=outer PGUSER=me PGCHANNELBINDING=require";
        let Target { tls, login, .. } = target("a", variables).unwrap();
        assert_eq!((tls.mode, login.get_password()), (Mode::VerifyCa, Some(&b"outer"[..])));
        assert_eq!(
            (login.get_user(), login.get_channel_binding()),
            (Some("me"), ChannelBinding::Require)
        );
        let Target { tls, login, .. } = target("you:%FF@a?sslmode=allow", variables).unwrap();
        assert_eq!((tls.mode, login.get_password()), (Mode::Allow, Some(&b"\xFF"[..])));
        assert_eq!(login.get_user(), Some("you"));
    }

    #[test]
    fn other_parameters_imply_an_sslmode() {
        let table = [
            ("a?sslrootcert=system", "", Mode::VerifyFull),
            ("a?ssl=true", "", Mode::Require),
            ("a", "PGREQUIRESSL=1", Mode::Require),
            ("a?gssencmode=disable&client_encoding=LATIN1", "", Mode::Prefer),
        ];
        for (url, variables, mode) in table {
            assert_eq!(target(url, variables).unwrap().tls.mode, mode, "{url}");
        }
    }

    #[test]
    fn what_cannot_be_followed_is_refused_by_name() {
        let table = [
            ("/db", "", "host (or PGHOST) must name"),
            ("a,", "", "host (or PGHOST) must name"),
            ("a", "PGPORT=x", "port (or PGPORT) must be"),
            ("a?port=1,2", "", "port (or PGPORT) must be"),
            ("a,b?hostaddr=::1", "", "hostaddr (or PGHOSTADDR) must be"),
            ("[::1", "", "IPv6"),
            ("a?gssencmode=require", "", "gssencmode (or PGGSSENCMODE) must be disable or prefer"),
            ("a", "PGSERVICE=prod", "service (or PGSERVICE) is not supported"),
            ("a", "PGPASSFILE=file", "passfile (or PGPASSFILE) is not supported"),
            ("a?sslrootcert=system&sslmode=require", "", "needs sslmode=verify-full"),
            ("a?sslnegotiation=direct", "", "needs sslmode=require"),
        ];
        for (url, variables, cause) in table {
            let Err(Unusable(why)) = target(url, variables) else { panic!("{url} was taken") };
            assert!(why.contains(cause), "{why}");
        }
    }
}
