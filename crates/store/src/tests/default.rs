//! The default store's two places.

use std::fs;

use tempfile::tempdir;

use super::{assert_fails, put};
use crate::{Blob, Error, Options, Store, default::DefaultStore, private};

#[test]
fn content_goes_to_the_fallback_only_while_the_data_directory_is_closed() {
    let (data, temp) = (tempdir().unwrap(), tempdir().unwrap());
    let store = DefaultStore::new(Some(data.path().into()), temp.path(), &Options::new());
    assert!(!store.check().unwrap().is_clean());
    let before = put(&store, b"before");
    assert!(store.check().unwrap().is_clean());
    assert!(!private::folder_under(temp.path()).exists());

    let file = data.path().join("jsonfit/store.db");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
    let after = put(&store, b"after");
    put(&store, b"before");

    assert_eq!(store.get(before).unwrap(), b"before");
    assert_eq!(store.get(after).unwrap(), b"after");
    let stats = store.stats().unwrap();
    assert_eq!((stats.entries, stats.locations.len()), (2, 2));
    assert_eq!(store.check().unwrap().entries, 3);
    assert_eq!(store.gc().unwrap().entries, 0);
    store.remove(after).unwrap();
    assert_fails!(store.get(after), Error::Unknown(_));
    assert_fails!(store.remove(before), Error::Inaccessible { .. });
}

#[test]
fn a_missing_or_impossible_data_directory_falls_back() {
    let temp = tempdir().unwrap();
    let not_a_folder = temp.path().join("file");
    fs::write(&not_a_folder, "").unwrap();
    for data_dir in [None, Some(not_a_folder)] {
        let store = DefaultStore::new(data_dir, temp.path(), &Options::new());
        assert_eq!(store.get(put(&store, b"a")).unwrap(), b"a");
    }
}

#[test]
fn other_failures_do_not_fall_back() {
    let (data, temp) = (tempdir().unwrap(), tempdir().unwrap());
    let store =
        DefaultStore::new(Some(data.path().into()), temp.path(), &Options::new().size_cap(1));
    assert_fails!(store.put(&[Blob::new(b"a")]), Error::OverCap { .. });
    assert!(!private::folder_under(temp.path()).exists());
}

#[cfg(unix)]
#[test]
fn a_fallback_folder_that_others_can_reach_is_not_used() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let temp = tempdir().unwrap();
    let (folder, moved) = (private::folder_under(temp.path()), temp.path().join("moved"));
    let store = DefaultStore::new(None, temp.path(), &Options::new());
    let reference = put(&store, b"a");
    let assert_unused = || {
        assert_fails!(store.put(&[Blob::new(b"b")]), Error::Inaccessible { .. });
        assert_fails!(store.get(reference), Error::Unknown(_));
    };

    fs::rename(&folder, &moved).and_then(|()| symlink(&moved, &folder)).unwrap();
    assert_unused();
    fs::remove_file(&folder).and_then(|()| fs::rename(&moved, &folder)).unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert_unused();
}
