//! What is particular to PostgreSQL. `cargo xtask postgres -- cargo test` provides the server.

use std::{
    env,
    net::{Ipv4Addr, TcpListener},
    process::Command,
};

use super::{assert_fails, put, ref_of};
use crate::{Blob, Error, Options, Store, keeper::Keeper, postgres::Postgres};

/// The URL of a new, empty schema on the test server, or `None` if the test must be skipped.
pub(super) fn new_schema() -> Option<String> {
    let Ok(server) = env::var("JSONFIT_TEST_POSTGRES") else {
        assert!(env::var_os("JSONFIT_NO_SKIP").is_none(), "JSONFIT_TEST_POSTGRES is not set");
        eprintln!("skipped: run under `cargo xtask postgres` to have a server");
        return None;
    };
    let name = format!("test_{:x}", fastrand::u64(..));
    psql(&server, &format!("CREATE SCHEMA {name}"));
    // Sixteen unoptimised processes that log in at once can take long on a small machine.
    let patient = format!("{server}&connect_timeout=60");
    Some(format!("{patient}&application_name={name}&options=-csearch_path%3D{name}"))
}

fn psql(url: &str, sql: &str) -> String {
    let output = Command::new("psql").args(["-XAtc", sql, url]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Makes a role, and gives the parameters that log in as it.
fn new_role(url: &str, name: &str) -> String {
    let password = format!("{:x}", fastrand::u64(..));
    let create = format!("CREATE ROLE {name} LOGIN SUPERUSER PASSWORD '{password}'");
    psql(url, &format!("DROP ROLE IF EXISTS {name}; {create}"));
    format!("user={name}&password={password}")
}

fn try_put(url: &str) -> Result<(), Error> {
    Options::new().open(url).put(&[Blob::new(b"a")])
}

#[test]
fn reading_creates_no_tables() {
    let Some(url) = new_schema() else { return };
    assert_fails!(Options::new().open(&url).get(ref_of(b"a")), Error::Unknown(_));
    assert!(Options::new().open(&url).check().unwrap().missing.is_some());
    assert_eq!(psql(&url, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema"), "0");
}

#[test]
fn a_lost_connection_is_replaced() {
    let Some(url) = new_schema() else { return };
    let store = Options::new().open(&url);
    let reference = put(&*store, b"a");
    let ended = psql(
        &url,
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity \
         WHERE application_name = current_schema AND pid <> pg_backend_pid()",
    );
    assert_eq!(ended, "t");
    put(&*store, b"b");
    assert_eq!(store.get(reference).unwrap(), b"a");
}

#[test]
fn it_works_inside_the_callers_runtime() {
    let Some(url) = new_schema() else { return };
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        try_put(&url).unwrap();
    });
}

#[test]
fn newer_and_foreign_tables_are_refused() {
    let Some(url) = new_schema() else { return };
    psql(&url, "CREATE TABLE jsonfit_chunks (theirs text)");
    assert_fails!(try_put(&url), Error::Foreign { .. });
    psql(&url, "DROP TABLE jsonfit_chunks");
    try_put(&url).unwrap();
    psql(&url, "UPDATE jsonfit_format SET version = 2");
    assert_fails!(try_put(&url), Error::Newer { version: 2, .. });
}

#[test]
fn a_read_only_server_serves_but_takes_nothing() {
    let Some(url) = new_schema() else { return };
    try_put(&url).unwrap();
    let read_only = format!("{url}%20-cdefault_transaction_read_only%3Don");
    assert_eq!(Options::new().open(&read_only).get(ref_of(b"a")).unwrap(), b"a");
    assert_fails!(try_put(&read_only), Error::Inaccessible { .. });
}

/// The server takes only TLS, and its certificate names only its address.
#[test]
fn each_sslmode_checks_what_libpq_does() {
    let Some(url) = new_schema() else { return };
    let folder = env::var("JSONFIT_TEST_CERTIFICATES").unwrap();
    let misnamed = url.replace("@127.0.0.1", "@misnamed.invalid") + "&hostaddr=127.0.0.1";
    let cases = [
        (&url, "disable", "", Some("no encryption")),
        (&url, "allow", "", None),
        (&url, "prefer", "", None),
        (&url, "require", "", None),
        (&url, "require", "stranger.crt", Some("UnknownIssuer")),
        (&url, "verify-ca", "", Some("needs sslrootcert")),
        (&url, "verify-ca", "missing.crt", Some("cannot read")),
        (&url, "prefer", "root.key", Some("cannot read")),
        (&url, "verify-ca", "stranger.crt", Some("UnknownIssuer")),
        (&misnamed, "verify-ca", "root.crt", None),
        (&misnamed, "verify-full", "root.crt", Some("not valid for name")),
        (&misnamed, "verify-full", "server.crt", Some("not valid for name")),
        (&url, "verify-full", "root.crt", None),
        (&url, "verify-full", "server.crt", None),
    ];
    for (url, mode, roots, refusal) in cases {
        let path = if roots.is_empty() { String::new() } else { format!("{folder}/{roots}") };
        match (try_put(&format!("{url}&sslmode={mode}&sslrootcert={path}")), refusal) {
            (Ok(()), None) => {}
            (Err(error), Some(refusal)) if error.to_string().contains(refusal) => {}
            (outcome, _) => panic!("{mode} with {roots:?}: {outcome:?}"),
        }
    }
}

#[test]
fn a_client_certificate_logs_in() {
    let Some(url) = new_schema() else { return };
    let folder = env::var("JSONFIT_TEST_CERTIFICATES").unwrap();
    psql(&url, "DROP ROLE IF EXISTS certified; CREATE ROLE certified LOGIN SUPERUSER");
    let url = format!("{url}&user=certified");
    assert_fails!(try_put(&url), Error::Inaccessible { .. });
    try_put(&format!("{url}&sslcert={folder}/certified.crt&sslkey={folder}/certified.key"))
        .unwrap();
}

/// The server takes this role only without TLS.
#[test]
fn prefer_gives_up_tls_for_the_servers_refusal_and_not_for_a_bad_certificate() {
    let Some(url) = new_schema() else { return };
    let folder = env::var("JSONFIT_TEST_CERTIFICATES").unwrap();
    let url = format!("{url}&{}&sslmode=prefer", new_role(&url, "unencrypted"));
    try_put(&url).unwrap();
    let error = try_put(&format!("{url}&sslrootcert={folder}/stranger.crt")).unwrap_err();
    assert!(error.to_string().contains("UnknownIssuer; sslmode=disable would"), "{error}");
}

#[test]
fn what_libpq_takes_is_followed() {
    let Some(url) = new_schema() else { return };
    let socket = format!("host={}", env::var("JSONFIT_TEST_CERTIFICATES").unwrap());
    let cases = [
        // First, since later a store exists at the URL's own host, and would be used.
        (&*format!("{socket}&channel_binding=require"), Some("channel binding")),
        (&format!("{socket}&sslmode=require"), None),
        ("channel_binding=require", None),
        ("gssencmode=disable&client_encoding=LATIN1&keepalives_count=3", None),
        ("ssl_max_protocol_version=TLSv1.2&sslsni=0&connect_timeout=0", None),
        ("load_balance_hosts=random", None),
        ("target_session_attrs=primary", None),
        ("target_session_attrs=prefer-standby", None),
        ("target_session_attrs=read-write", None),
        ("target_session_attrs=standby", Some("target_session_attrs")),
        ("target_session_attrs=read-only", Some("target_session_attrs")),
    ];
    for (more, refusal) in cases {
        match (try_put(&format!("{url}&{more}")), refusal) {
            (Ok(()), None) => {}
            (Err(error), Some(refusal)) if error.to_string().contains(refusal) => {}
            (outcome, _) => panic!("{more}: {outcome:?}"),
        }
    }
}

#[test]
fn a_hung_host_leaves_the_next_its_own_time() {
    let Some(url) = new_schema() else { return };
    let hung = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let both = url.replace('@', &format!("@{},", hung.local_addr().unwrap()));
    try_put(&format!("{both}&connect_timeout=5")).unwrap();
}

#[test]
fn a_variable_chooses_the_database_unless_that_would_leave_a_store_behind() {
    let Some(url) = new_schema() else { return };
    let name = psql(&url, "SELECT current_schema");
    let role = new_role(&url, &name);
    let [first, second] = ["first", "second"].map(|end| format!("{name}_{end}"));
    for database in [&name, &first, &second] {
        psql(&url, &format!("CREATE DATABASE {database}"));
    }
    // With no database named, the server takes the role's name.
    let bare = format!("{}&{role}&options=", url.replace("/postgres?", "?"));
    let open = |url: &str, database: &str| {
        let env = |name: &str| (name == "PGDATABASE").then(|| database.to_owned());
        Keeper::new(Postgres::with_env(url, env).unwrap(), &Options::new())
    };

    let reference = put(&open(&bare, &first), b"new");
    assert_eq!(open(&format!("{bare}&dbname={first}"), "").get(reference).unwrap(), b"new");
    assert!(open(&bare, "").check().unwrap().missing.is_some());

    let reference = put(&open(&bare, ""), b"old");
    for database in [&second, "absent"] {
        assert_eq!(open(&bare, database).get(reference).unwrap(), b"old");
        put(&open(&bare, database), b"more");
    }
    assert!(open(&format!("{bare}&dbname={second}"), "").check().unwrap().missing.is_some());
}

#[test]
fn a_server_that_is_down_or_silent_fails_the_put() {
    let silent = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let down = tokio::net::TcpSocket::new_v4().unwrap();
    down.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    for address in [silent.local_addr().unwrap(), down.local_addr().unwrap()] {
        let outcome = try_put(&format!("postgres://me@{address}/db?connect_timeout=1"));
        assert_fails!(outcome, Error::Inaccessible { .. });
    }
}

#[test]
fn no_message_shows_the_password() {
    let down = tokio::net::TcpSocket::new_v4().unwrap();
    down.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let (address, secret) = (down.local_addr().unwrap(), ["hun", "ter2"].concat());
    let mut urls = vec![
        format!("postgres://me:{secret}@{address}/db"),
        format!("postgres://me:a@{secret}@{address}/db"),
        format!("postgres://me:1/{secret}@{address}/db"),
        format!("postgres://me:1?{secret}@{address}/db"),
        format!("postgres://me:{secret}"),
        format!("postgres://{address}/db?password={secret}"),
        format!("postgres://{address}/db?password=a@{secret}"),
        format!("postgres://{address}/db?password=a&{secret}=b"),
    ];
    urls.extend(new_schema().map(|url| format!("{url}&password={secret}")));
    for url in urls {
        let store = Options::new().open(url);
        let error = store.put(&[Blob::new(b"a")]).unwrap_err();
        assert!(!format!("{store:?} {error} {error:?}").contains(&secret), "{error}");
    }
}
