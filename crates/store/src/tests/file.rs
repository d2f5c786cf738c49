//! What is particular to a SQLite file.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use super::{assert_fails, noise, put, ref_of};
use crate::{Blob, Error, Options, Ref};

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("store.db");
    (folder, path)
}

/// A store of one entry, as a single file without a log.
fn settled(path: &Path, content: &[u8]) -> Ref {
    let reference = put(&*Options::new().open(path), content);
    Connection::open(path).unwrap().execute_batch("PRAGMA wal_checkpoint").unwrap();
    reference
}

fn files(folder: &TempDir) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn only_a_put_creates_the_file() {
    let folder = tempdir().unwrap();
    let store = Options::new().open(folder.path().join("new/odd ?#%41 name.db"));
    assert_fails!(store.get(ref_of(b"a")), Error::Unknown(_));
    store.gc().and(store.check()).and(store.stats()).and(store.put(&[])).unwrap();
    assert!(!store.check().unwrap().is_clean());
    assert!(files(&folder).is_empty());
    put(&*store, b"a");
    assert!(folder.path().join("new/odd ?#%41 name.db-wal").exists());
}

#[cfg(unix)]
#[test]
fn files_are_private() {
    use std::os::unix::fs::MetadataExt;

    let folder = tempdir().unwrap();
    put(&*Options::new().open(folder.path().join("new/s")), b"a");
    let mode = |name| folder.path().join(name).metadata().unwrap().mode() & 0o777;
    assert_eq!(["new", "new/s", "new/s-wal", "new/s-shm"].map(mode), [0o700, 0o600, 0o600, 0o600]);
}

#[test]
fn removed_and_expired_content_is_gone_from_every_file() {
    let (folder, path) = scratch();
    let (removed, expired) = (noise(1, 300_000), noise(2, 200));
    let holds = |content: &[u8]| {
        let all = files(&folder).into_values().collect::<Vec<_>>().concat();
        all.windows(32).any(|window| window == &content[100..132])
    };
    let store = || Options::new().open(&path);
    put(&*store(), &removed);
    put(&*Options::new().ttl(Duration::ZERO).open(&path), &expired);
    assert!(holds(&removed) && holds(&expired));

    store().remove(ref_of(&removed)).unwrap();
    assert!(!holds(&removed));
    assert!(path.metadata().unwrap().len() < 100_000);
    store().gc().unwrap();
    assert!(!holds(&expired));
}

#[test]
fn the_log_stays_short_when_each_writer_writes_once() {
    let (folder, path) = scratch();
    for seed in 0..20 {
        put(&*Options::new().open(&path), &noise(seed, 200_000));
        assert!(folder.path().join("store.db-wal").metadata().unwrap().len() <= 1 << 20);
    }
}

#[test]
fn a_blob_too_large_to_compress_ahead_is_stored_whole() {
    let store = Options::new().open_memory();
    let content = noise(1, 1 << 20).repeat(18);
    let blob = Blob::new(&content).compressed();
    let reference = blob.reference();
    store.put(&[blob]).unwrap();
    assert!(store.get(reference).unwrap() == content);
}

#[test]
fn newer_foreign_and_corrupt_files_are_refused_untouched() {
    fn run(path: &Path, sql: &str) {
        Connection::open(path).unwrap().execute_batch(sql).unwrap();
    }
    type Case = (fn(&Path), &'static str);
    let cases: [Case; 6] = [
        (|path| fs::write(path, "some notes").unwrap(), "not a jsonfit store"),
        (|path| fs::write(path, "\n").unwrap(), "not a jsonfit store"),
        (|path| run(path, "PRAGMA journal_mode = WAL; CREATE TABLE t (a)"), "not a jsonfit store"),
        (
            |path| {
                // Its log stays behind, and would hide what replaces the file.
                put(&*Options::new().open(path), b"a");
                fs::write(path, noise(1, 9000)).unwrap();
            },
            "not a jsonfit store",
        ),
        (
            |path| {
                settled(path, b"a");
                run(path, "PRAGMA user_version = 2");
            },
            "has format 2",
        ),
        (
            |path| {
                settled(path, b"a");
                fs::File::options().write(true).open(path).unwrap().set_len(8192).unwrap();
            },
            "is corrupt",
        ),
    ];
    for (prepare, message) in cases {
        let (_folder, path) = scratch();
        prepare(&path);
        let before = fs::read(&path).unwrap();
        let store = Options::new().open(&path);
        let outcomes = [
            store.put(&[Blob::new(b"b")]),
            store.get(ref_of(b"a")).map(drop),
            store.gc().map(drop),
        ];
        for outcome in outcomes {
            assert!(
                outcome.as_ref().is_err_and(|e| e.to_string().contains(message)),
                "{outcome:?}"
            );
        }
        drop(store);
        assert!(fs::read(&path).unwrap() == before, "{message}");
    }
}

#[test]
fn a_store_that_is_migrated_while_open_is_refused() {
    let (_folder, path) = scratch();
    let store = Options::new().open(&path);
    put(&*store, b"a");
    Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 2").unwrap();
    assert_fails!(store.put(&[Blob::new(b"b")]), Error::Newer { version: 2, .. });
}

#[test]
fn check_finds_a_broken_structure() {
    let (_folder, path) = scratch();
    settled(&path, b"a");
    let mut bytes = fs::read(&path).unwrap();
    // The header's count of free pages.
    bytes[39] = 7;
    fs::write(&path, bytes).unwrap();
    assert!(!Options::new().open(&path).check().unwrap().faults.is_empty());
}

#[cfg(unix)]
#[test]
fn a_file_deleted_while_open_is_made_again() {
    let (_folder, path) = scratch();
    let store = Options::new().open(&path);
    put(&*store, b"a");
    fs::remove_file(&path).unwrap();
    let reference = put(&*store, b"b");
    assert_eq!(Options::new().open(&path).get(reference).unwrap(), b"b");
}

#[test]
fn a_read_only_file_serves_but_takes_nothing() {
    let (_folder, path) = scratch();
    let store = Options::new().open(&path);
    let reference = put(&*store, b"a");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(store.get(reference).unwrap(), b"a");
    assert_fails!(store.put(&[Blob::new(b"a")]), Error::Inaccessible { .. });
    assert_fails!(store.remove(reference), Error::Inaccessible { .. });
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_serves_with_or_without_the_log() {
    use std::os::unix::fs::PermissionsExt;

    use rustix::{process, thread};

    let set_mode = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    for has_log in [true, false] {
        let (folder, path) = scratch();
        let reference =
            if has_log { put(&*Options::new().open(&path), b"a") } else { settled(&path, b"a") };
        files(&folder).keys().try_for_each(|file| set_mode(file, 0o444)).unwrap();
        set_mode(folder.path(), 0o555).unwrap();
        let reader = std::thread::spawn(move || {
            // Root ignores modes. On Linux one thread can become another user.
            if process::geteuid().is_root() {
                thread::set_thread_uid(process::Uid::from_raw(65534)).unwrap();
            }
            let store = Options::new().open(&path);
            assert_eq!(store.get(reference).unwrap(), b"a");
            assert!(store.check().unwrap().is_clean());
            assert_fails!(store.put(&[Blob::new(b"b")]), Error::Inaccessible { .. });
        });
        reader.join().unwrap();
        set_mode(folder.path(), 0o700).unwrap();
    }
}

#[test]
fn a_mistyped_connection_string_is_not_taken_for_a_path() {
    let password = ["hun", "ter2"].concat();
    for location in [format!("postgre://me:{password}@db"), format!("user=me password={password}")]
    {
        let store = Options::new().open(location);
        let error = store.put(&[Blob::new(b"a")]).unwrap_err();
        assert!(matches!(error, Error::BadLocation { .. }));
        assert!(!format!("{store:?} {error} {error:?}").contains(&password));
    }
}

/// Add a file here for each new format, and never change an old one.
#[test]
fn the_file_of_each_released_format_opens() {
    let (_folder, path) = scratch();
    fs::write(&path, include_bytes!("releases/v1.db")).unwrap();
    let store = Options::new().open(&path);
    let two_chunks = b"[0,1,2,3,4,5,6,7,8,9]\n".repeat(50_000);
    assert!(store.get(ref_of(&two_chunks)).unwrap() == two_chunks);
    assert_fails!(store.get(ref_of(b"expired")), Error::Expired(_));
    let tenant = Options::new().namespace("tenant").open(&path);
    assert_eq!(tenant.get("a615eeaee21de517".parse().unwrap()).unwrap(), b"[1,2,3]");
    put(&*store, b"new");
    assert!(store.check().unwrap().is_clean());
}
