//! `cargo xtask postgres -- CMD…`: a real, throwaway server on loopback and on a socket.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    net::{Ipv4Addr, TcpListener},
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::run::{Run, command};

/// Debian keeps each version's programs under here, off the path.
const DEBIAN_VERSIONS: &str = "/usr/lib/postgresql";
const START_TIMEOUT: Duration = Duration::from_mins(1);

/// The role `certified` logs in with a certificate, and all others with a password. Over TCP, the
/// role `unencrypted` must do without TLS, and all others must use it.
const ACCESS_RULES: &str = "hostssl all certified 127.0.0.1/32 cert\n\
                            hostssl all unencrypted 127.0.0.1/32 reject\n\
                            hostnossl all unencrypted 127.0.0.1/32 scram-sha-256\n\
                            hostssl all all 127.0.0.1/32 scram-sha-256\n\
                            local all all scram-sha-256\n";
const SETTINGS: [&str; 7] = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=..",
    "fsync=off",
    "ssl=on",
    "ssl_ca_file=../root.crt",
    "ssl_cert_file=../server.crt",
    "ssl_key_file=../server.key",
];

/// Each certificate's name and its arguments to `openssl req`. `stranger` signs nothing.
const CERTIFICATES: [(&str, &str); 4] = [
    ("root", ""),
    ("stranger", ""),
    ("certified", "-CA root.crt -CAkey root.key -addext basicConstraints=CA:FALSE"),
    (
        "server",
        "-CA root.crt -CAkey root.key -addext basicConstraints=CA:FALSE \
         -addext subjectAltName=IP:127.0.0.1",
    ),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The command to run, such as `cargo test`.
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let server = Server::start()?;
    command(&args.command[0]).args(&args.command[1..]).envs(server.variables()).run()
}

/// A running server. Dropping it stops it and deletes its files.
pub(crate) struct Server {
    process: Child,
    home: Home,
    port: u16,
    password: String,
}

impl Server {
    pub(crate) fn start() -> Result<Self> {
        let home = Home::new()?;
        let password = format!("{:x}", fastrand::u128(..));
        home.make_certificates()?;
        home.make_cluster(&password)?;

        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        // Not through pg_ctl, which would detach it: this way Ctrl-C stops it too.
        let process = home
            .program("postgres")
            .args(["-D", "data", "-p", &port.to_string()])
            .args(SETTINGS.iter().flat_map(|setting| ["-c", setting]))
            .stderr(fs::File::create(home.path().join("log"))?)
            .spawn()?;
        let mut server = Self { process, home, port, password };
        server.wait_until_ready()?;
        Ok(server)
    }

    /// The environment by which tests find the server. Its socket is beside the certificates.
    pub(crate) fn variables(&self) -> [(&str, String); 2] {
        let Self { port, password, .. } = self;
        let folder = self.home.path().display();
        let url = format!(
            "postgres://jsonfit:{password}@127.0.0.1:{port}/postgres\
             ?sslmode=verify-full&sslrootcert={folder}/root.crt"
        );
        [("JSONFIT_TEST_POSTGRES", url), ("JSONFIT_TEST_CERTIFICATES", folder.to_string())]
    }

    fn wait_until_ready(&mut self) -> Result<()> {
        let deadline = Instant::now() + START_TIMEOUT;
        let lock_file = self.home.path().join("data/postmaster.pid");
        // The server keeps its state on the last line of that file.
        while !fs::read_to_string(&lock_file).is_ok_and(|text| text.trim_end().ends_with("ready")) {
            ensure!(
                self.process.try_wait()?.is_none() && Instant::now() < deadline,
                "PostgreSQL did not start:\n{}",
                fs::read_to_string(self.home.path().join("log"))?
            );
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let stop = ["stop", "-D", "data", "-m", "immediate"];
        if self.home.program("pg_ctl").args(stop).read().is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

/// The server's folder, its programs and the user that they run as.
struct Home {
    folder: TempDir,
    programs: PathBuf,
    /// User and group ids to switch to, since PostgreSQL refuses to run as root.
    owner: Option<(u32, u32)>,
}

impl Home {
    fn new() -> Result<Self> {
        let id = |args: &[&str]| anyhow::Ok(command("id").args(args).read()?.parse::<u32>()?);
        let owner = match id(&["-u"])? {
            0 => Some((id(&["-u", "nobody"])?, id(&["-g", "nobody"])?)),
            _ => None,
        };
        let folder = TempDir::with_prefix("jsonfit-postgres-")?;
        chown(&folder, owner.map(|(user, _)| user), None)?;
        Ok(Self { folder, programs: find_programs()?, owner })
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn make_certificates(&self) -> Result<()> {
        for (name, more) in CERTIFICATES {
            let arguments = format!(
                "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 \
                 -subj /CN={name} -keyout {name}.key -out {name}.crt {more}"
            );
            self.command("openssl").args(arguments.split_whitespace()).read()?;
        }
        Ok(())
    }

    fn make_cluster(&self, password: &str) -> Result<()> {
        fs::write(self.path().join("password"), password)?;
        let arguments = "-D data -U jsonfit --pwfile password -E UTF8 --no-locale --no-sync";
        self.program("initdb").args(arguments.split(' ')).read()?;
        Ok(fs::write(self.path().join("data/pg_hba.conf"), ACCESS_RULES)?)
    }

    fn program(&self, name: &str) -> Command {
        self.command(self.programs.join(name))
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = command(program);
        command.current_dir(self.path());
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }
}

/// The folder of PostgreSQL's server programs: on the path, or else Debian's newest.
fn find_programs() -> Result<PathBuf> {
    let versions = fs::read_dir(DEBIAN_VERSIONS).into_iter().flatten().flatten();
    let mut debian: Vec<_> = versions.map(|version| version.path().join("bin")).collect();
    debian.sort();
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(debian.into_iter().rev())
        .find(|folder| folder.join("postgres").is_file())
        .context("PostgreSQL is not installed: get Debian's or conda-forge's `postgresql`")
}
