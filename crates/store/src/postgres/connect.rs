//! Tries a target's servers in turn, as libpq does.
//!
//! tokio-postgres's own loop limits only the opening of each socket, so a server that accepts and
//! then hangs would use up the time of all the others.

use std::{error::Error as _, io, iter, net::IpAddr};

use tokio::{net::lookup_host, time::timeout};
use tokio_postgres::{Client, Config, NoTls, config::SslMode, error::SqlState};

use super::{
    target::{Server, Target, Wanted},
    tls::{self, Mode},
};

pub(super) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why one address gave no connection.
enum Miss {
    /// The next may do better.
    Unavailable(Cause),
    /// The login or the settings are wrong, which ends the search.
    Refused(Cause),
}

pub(super) async fn connect(target: &Target) -> Result<Client, Cause> {
    let mut servers: Vec<_> = target.servers.iter().collect();
    if target.shuffles {
        fastrand::shuffle(&mut servers);
    }
    let mut causes = Vec::new();
    for &wanted in target.wanted {
        causes.clear();
        for server in &servers {
            match try_server(target, server, wanted).await {
                Ok(client) => return Ok(client),
                Err(Miss::Refused(cause)) => return Err(cause),
                Err(Miss::Unavailable(cause)) => causes.push(cause.to_string()),
            }
        }
    }
    Err(causes.join("; ").into())
}

async fn try_server(target: &Target, server: &Server, wanted: Wanted) -> Result<Client, Miss> {
    let mut outcome = Err(Miss::Unavailable("the host has no address".into()));
    for address in in_time(target, addresses(target, server)).await? {
        outcome = in_time(target, try_address(target, server, address, wanted)).await;
        if !matches!(outcome, Err(Miss::Unavailable(_))) {
            break;
        }
    }
    outcome
}

/// A socket has the one address `None`.
async fn addresses(target: &Target, server: &Server) -> Result<Vec<Option<IpAddr>>, Miss> {
    if server.is_socket() || server.address.is_some() {
        return Ok(vec![server.address]);
    }
    let found = lookup_host((server.host.as_str(), server.port)).await;
    let found = found.map_err(|error| Miss::Unavailable(error.into()))?;
    let mut addresses: Vec<_> = found.map(|socket| Some(socket.ip())).collect();
    if target.shuffles {
        fastrand::shuffle(&mut addresses);
    }
    Ok(addresses)
}

async fn try_address(
    target: &Target,
    server: &Server,
    address: Option<IpAddr>,
    wanted: Wanted,
) -> Result<Client, Miss> {
    let mut config = target.login.clone();
    config.host(&server.host).port(server.port);
    address.map(|address| config.hostaddr(address));
    // libpq uses no TLS on a socket, whatever the mode.
    let mode = if server.is_socket() { Mode::Disable } else { target.tls.mode };
    let (first, second) = mode.attempts();
    let mut outcome = log_in(target, config.ssl_mode(first)).await;
    // Only the server's own refusal is a reason to try the other way. A failure of TLS is not.
    if let (Ok(Err(error)), Some(second)) = (&outcome, second)
        && error.as_db_error().is_some()
        && let Ok(Ok(client)) = log_in(target, config.ssl_mode(second)).await
    {
        outcome = Ok(Ok(client));
    }
    let client = outcome.map_err(|unreadable| Miss::Refused(unreadable.into()))?;
    let client = client.map_err(|error| miss(&error, mode))?;
    match is_wanted(&client, wanted).await.map_err(|error| Miss::Unavailable(explain(&error)))? {
        true => Ok(client),
        false => Err(Miss::Unavailable("the server does not suit target_session_attrs".into())),
    }
}

/// The outer error is about our own certificate files.
async fn log_in(
    target: &Target,
    config: &Config,
) -> Result<Result<Client, tokio_postgres::Error>, tls::TlsError> {
    fn drive((client, connection): (Client, impl Future<Output: Send> + Send + 'static)) -> Client {
        tokio::spawn(connection);
        client
    }
    Ok(match config.get_ssl_mode() {
        SslMode::Disable => config.connect(NoTls).await.map(drive),
        _ => config.connect(target.tls.connector()?).await.map(drive),
    })
}

async fn is_wanted(client: &Client, wanted: Wanted) -> Result<bool, tokio_postgres::Error> {
    let (sql, answer) = match wanted {
        Wanted::Any => return Ok(true),
        Wanted::Writable(is) => ("SELECT current_setting('transaction_read_only') = 'off'", is),
        Wanted::Standby(is) => ("SELECT pg_catalog.pg_is_in_recovery()", is),
    };
    let rows = client.query_typed(sql, &[]).await?;
    Ok(rows.first().map(|row| row.try_get(0)).transpose()? == Some(answer))
}

async fn in_time<T>(
    target: &Target,
    step: impl Future<Output = Result<T, Miss>>,
) -> Result<T, Miss> {
    timeout(target.connect_timeout, step).await.unwrap_or(Err(Miss::Unavailable(timed_out())))
}

fn miss(error: &tokio_postgres::Error, mode: Mode) -> Miss {
    let cause = explain(error);
    match error.code() {
        Some(code) if *code != SqlState::CANNOT_CONNECT_NOW => Miss::Refused(cause),
        None if mode == Mode::Prefer && error.source().is_some_and(tls::is_failure) => {
            Miss::Unavailable(format!("{cause}; sslmode=disable would connect unencrypted").into())
        }
        _ => Miss::Unavailable(cause),
    }
}

/// The whole chain of causes, but not the server's detail line, which may quote a row.
pub(super) fn explain(error: &tokio_postgres::Error) -> Cause {
    if let Some(refusal) = error.as_db_error() {
        return refusal.message().into();
    }
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}")).into()
}

pub(super) fn timed_out() -> Cause {
    io::Error::from(io::ErrorKind::TimedOut).into()
}
