//! Real processes that race, are killed and run out of room. `JSONFIT_STRESS=1` runs the full size.

use std::{
    env,
    ffi::OsStr,
    io::{self, BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStderr, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::tempdir;

use super::{noise, put};
use crate::{Blob, Options};

const SIGKILL: i32 = 9;

fn sized<T>(short: T, full: T) -> T {
    if env::var_os("JSONFIT_STRESS").is_some() { full } else { short }
}

/// Mostly small. One in 16 spans two chunks, and one in 16 is hard to compress.
fn content(seed: u64) -> Vec<u8> {
    match seed % 16 {
        0 => noise(seed, 1100).repeat(1000),
        1 => noise(seed, 200_000),
        _ => noise(seed, 3000),
    }
}

/// The body of a child process. Like the command, it opens a file afresh for each put and get,
/// and prints a seed only once its content is committed. It logs in to a server once.
#[test]
#[ignore = "the other tests here start it"]
fn writer() {
    let Some(location) = env::var_os("WRITER_STORE") else { return };
    let number = |name| env::var(name).unwrap().parse::<u64>().unwrap();
    let server = location.to_string_lossy().contains("://").then(|| Options::new().open(&location));
    let store = || server.clone().unwrap_or_else(|| Options::new().open(&location));
    eprintln!("ready");
    io::stdin().read_line(&mut String::new()).unwrap();
    let deadline = Instant::now() + Duration::from_millis(number("WRITER_MILLIS"));
    for seed in number("WRITER_SEED").. {
        let content = content(seed);
        let blob = Blob::new(&content);
        let reference = blob.reference();
        if let Err(error) = store().put(&[blob]) {
            eprintln!("{error}");
            std::process::exit(4);
        }
        eprintln!("{seed}");
        assert!(store().get(reference).unwrap() == content);
        if Instant::now() > deadline {
            break;
        }
    }
}

struct Writer {
    child: Child,
    report: BufReader<ChildStderr>,
}

impl Writer {
    /// Starts a process under these shell limits. It holds still until [`go`](Self::go).
    fn ready(location: &OsStr, first_seed: u64, time: Duration, limits: &str) -> Self {
        let mut child = Command::new("sh")
            .args(["-c", &format!("{limits}\nexec \"$@\""), "sh"])
            .arg(env::current_exe().unwrap())
            .args(["--exact", "tests::processes::writer", "--ignored", "--nocapture"])
            .env("WRITER_STORE", location)
            .env("WRITER_SEED", first_seed.to_string())
            .env("WRITER_MILLIS", time.as_millis().to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut report = BufReader::new(child.stderr.take().unwrap());
        report.read_line(&mut String::new()).unwrap();
        Self { child, report }
    }

    fn go(&mut self) {
        self.child.stdin = None;
    }

    /// The seeds that it printed, its other lines, and its exit code or negated signal.
    fn finish(mut self) -> (Vec<u64>, String, i32) {
        let report = io::read_to_string(self.report).unwrap();
        let status = self.child.wait().unwrap();
        // A kill may cut the last line short.
        let lines = report.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        let (seeds, others): (Vec<_>, Vec<_>) = lines.partition(|line| line.parse::<u64>().is_ok());
        let seeds = seeds.iter().map(|seed| seed.parse().unwrap()).collect();
        (seeds, others.join("\n"), status.code().or(status.signal().map(|signal| -signal)).unwrap())
    }
}

fn assert_all_restore(location: &OsStr, seeds: &[u64]) {
    let store = Options::new().open(location);
    let check = store.check().unwrap();
    // A writer may have failed before it made the store.
    assert!(check.is_clean() || (seeds.is_empty() && check.missing.is_some()), "{check:?}");
    for content in seeds.iter().map(|&seed| content(seed)) {
        assert!(store.get(Blob::new(&content).reference()).unwrap() == content);
    }
}

/// Sixteen writers start at once where there is no store yet. Each pair puts the same content.
fn race(location: &OsStr, time: Duration) {
    let mut writers: Vec<_> =
        (0..16).map(|index| Writer::ready(location, index / 2 * 1_000_003, time, "")).collect();
    writers.iter_mut().for_each(Writer::go);
    let mut printed = Vec::new();
    for (seeds, errors, code) in writers.into_iter().map(Writer::finish).collect::<Vec<_>>() {
        assert_eq!((code, errors.as_str(), seeds.is_empty()), (0, "", false));
        printed.extend(seeds);
    }
    assert_all_restore(location, &printed);
    println!("{} refs restored", printed.len());
}

/// When to kill a writer.
#[derive(Clone, Copy)]
enum Moment {
    Starting,
    Working,
}

/// Kills two writers at a time, so that a kill also lands while the other holds or awaits a lock.
fn kill_at_random(location: &OsStr, kills: u64, moment: Moment, random: &mut fastrand::Rng) {
    let mut printed = Vec::new();
    for _ in 0..kills / 2 {
        let minute = Duration::from_mins(1);
        let mut pair = [(); 2].map(|()| Writer::ready(location, random.u32(..).into(), minute, ""));
        pair.iter_mut().for_each(Writer::go);
        for mut writer in pair {
            let within = match moment {
                Moment::Starting => Duration::from_millis(4),
                Moment::Working => {
                    writer.report.fill_buf().unwrap();
                    Duration::from_millis(50)
                }
            };
            thread::sleep(within.mul_f64(random.f64()));
            writer.child.kill().unwrap();
            let (seeds, errors, code) = writer.finish();
            assert_eq!((code, errors.as_str()), (-SIGKILL, ""));
            printed.extend(seeds);
        }
    }
    assert_all_restore(location, &printed);
    put(&*Options::new().open(location), b"still writable");
    println!("{kills} kills, {} refs restored", printed.len());
}

#[test]
fn processes_race_to_create_a_file() {
    for _ in 0..sized(3, 40) {
        race(tempdir().unwrap().path().join("new/store.db").as_os_str(), Duration::ZERO);
    }
}

#[test]
fn processes_share_a_file() {
    let time = Duration::from_secs(sized(1, 60));
    race(tempdir().unwrap().path().join("store.db").as_os_str(), time);
}

#[test]
fn a_file_survives_kills() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let path = folder.path().join("store.db");
    kill_at_random(path.as_os_str(), sized(16, 200), Moment::Working, &mut random);
}

#[test]
fn a_file_survives_kills_while_it_is_created() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..sized(10, 100) {
        let folder = tempdir().unwrap();
        let path = folder.path().join("store.db");
        kill_at_random(path.as_os_str(), 2, Moment::Starting, &mut random);
    }
}

#[test]
fn a_file_that_cannot_grow_fails_the_put_and_loses_nothing() {
    for (blocks, has_room_at_first) in [(0, false), (16, false), (1000, true), (3000, true)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("store.db");
        let limits = format!("trap '' XFSZ; ulimit -f {blocks}");
        let mut writer = Writer::ready(path.as_os_str(), 0, Duration::from_mins(1), &limits);
        writer.go();
        let (seeds, error, code) = writer.finish();
        assert_eq!((code, !seeds.is_empty()), (4, has_room_at_first), "{blocks}: {error}");
        assert_all_restore(path.as_os_str(), &seeds);
        let store = Options::new().open(&path);
        assert_eq!(store.list().unwrap().len(), seeds.len());
        put(&*store, b"room again");
    }
}

#[cfg(feature = "postgres")]
#[test]
fn processes_share_a_server() {
    let Some(url) = super::postgres::new_schema() else { return };
    race(url.as_ref(), Duration::from_secs(sized(1, 60)));
}

#[cfg(feature = "postgres")]
#[test]
fn a_server_survives_killed_clients() {
    let Some(url) = super::postgres::new_schema() else { return };
    let mut random = fastrand::Rng::with_seed(3);
    kill_at_random(url.as_ref(), sized(6, 200), Moment::Working, &mut random);
}
