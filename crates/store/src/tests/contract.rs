//! What every backend must do. Each test runs once for each.

use std::{sync::Arc, thread, time::Duration};

use super::{assert_fails, noise, put, ref_of};
use crate::{
    Blob, Error, Options, Ref, Store,
    backend::{Access, Backend, Param, Transaction, Work},
    error::Result,
    keeper::Keeper,
    sqlite::{Memory, SqliteFile},
};

const DAY: Duration = Duration::from_hours(24);

macro_rules! contract {
    ($($test:ident),* $(,)?) => {
        mod memory {
            $(#[test] fn $test() { super::on_memory(super::$test) })*
        }
        mod sqlite {
            $(#[test] fn $test() { super::on_sqlite(super::$test) })*
        }
        #[cfg(feature = "postgres")]
        mod postgres {
            $(#[test] fn $test() { super::on_postgres(super::$test) })*
        }
    };
}

contract![
    content_comes_back_byte_for_byte,
    an_unused_store_is_empty,
    the_same_content_is_kept_once,
    a_collision_fails_the_whole_put,
    namespaces_are_apart,
    entries_expire_after_their_last_use,
    an_entry_keeps_the_longest_ttl,
    gc_drops_what_has_expired,
    writes_clear_what_has_expired,
    the_idlest_entry_makes_room,
    recent_entries_are_never_evicted,
    a_removed_ref_is_unknown,
    damage_is_found_and_repaired,
    check_notices_a_wrong_total,
    threads_share_a_store,
];

fn on_memory(test: fn(&Site<Memory>)) {
    test(&Site(Arc::default()));
}

fn on_sqlite(test: fn(&Site<SqliteFile>)) {
    let folder = tempfile::tempdir().unwrap();
    test(&Site(Arc::new(SqliteFile::new(folder.path().join("store.db")))));
}

#[cfg(feature = "postgres")]
fn on_postgres(test: fn(&Site<crate::postgres::Postgres>)) {
    if let Some(url) = super::postgres::new_schema() {
        test(&Site(Arc::new(crate::postgres::Postgres::new(&url).unwrap())));
    }
}

/// One database, which stores with different options can share.
struct Site<B>(Arc<B>);

impl<B: Backend> Backend for Site<B> {
    fn location(&self) -> String {
        self.0.location()
    }

    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        self.0.transact(access, work)
    }

    fn scrub(&self) -> Result<()> {
        self.0.scrub()
    }
}

impl<B: Backend> Site<B> {
    fn open(&self, options: Options) -> Keeper<Self> {
        Keeper::new(Self(self.0.clone()), &options)
    }

    /// Runs SQL behind the store's back, and gives the number of rows.
    fn sql(&self, sql: &'static str, params: &[Param<'_>]) -> usize {
        let work = |transaction: &mut dyn Transaction| transaction.query(sql, params);
        self.transact(Access::Write, work).unwrap().len()
    }

    fn pass(&self, time: Duration) {
        let sql = "UPDATE jsonfit_entries SET used_at = used_at - $1, due_at = due_at - $1";
        self.sql(sql, &[Param::Int(time.as_millis() as i64)]);
    }

    fn chunks(&self) -> usize {
        self.sql("SELECT part FROM jsonfit_chunks", &[])
    }
}

fn listed(store: &dyn Store) -> Vec<Ref> {
    store.list().unwrap().iter().map(|entry| entry.reference).collect()
}

fn content_comes_back_byte_for_byte(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    for len in [0, 1, 1 << 20, (2 << 20) + 1] {
        let (plain, ahead) = (noise(1, len), vec![b'a'; len]);
        store.put(&[Blob::new(&plain), Blob::new(&ahead).compressed()]).unwrap();
        assert!(store.get(ref_of(&plain)).unwrap() == plain, "{len}");
        assert!(store.get(ref_of(&ahead)).unwrap() == ahead, "{len}");
    }
    assert!(store.check().unwrap().is_clean());
}

fn an_unused_store_is_empty(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    assert_fails!(store.get(ref_of(b"a")), Error::Unknown(_));
    assert_fails!(store.remove(ref_of(b"a")), Error::Unknown(_));
    assert_eq!(store.stats().unwrap().entries, 0);
    assert_eq!(store.gc().unwrap().entries, 0);
    assert!(store.check().unwrap().is_clean());
}

fn the_same_content_is_kept_once(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    let content = b"again ".repeat(1000);
    store.put(&[Blob::new(&content), Blob::new(&content)]).unwrap();
    store.put(&[Blob::new(&content).compressed()]).unwrap();
    let stats = store.stats().unwrap();
    assert_eq!((stats.entries, stats.bytes, site.chunks()), (1, 6000, 1));
    assert!((1..100).contains(&stats.stored_bytes), "{stats:?}");
}

fn a_collision_fails_the_whole_put(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    put(&store, b"first");
    let mut same_ref = *Blob::new(b"first").sha256();
    same_ref[31] ^= 1;
    site.sql("UPDATE jsonfit_entries SET sha256 = $1", &[Param::Bytes(&same_ref)]);
    assert_fails!(store.put(&[Blob::new(b"other"), Blob::new(b"first")]), Error::Collision(_));
    assert_fails!(store.get(ref_of(b"other")), Error::Unknown(_));
}

fn namespaces_are_apart(site: &Site<impl Backend>) {
    let ours = site.open(Options::new().namespace("ours"));
    let theirs = site.open(Options::new().namespace("o'; -- ญ").size_cap(100));
    let large = put(&ours, &noise(1, 1000));
    site.pass(DAY);
    assert_fails!(theirs.get(large), Error::Unknown(_));
    assert_fails!(theirs.remove(large), Error::Unknown(_));

    let both = put(&theirs, b"both");
    put(&ours, b"both");
    assert_eq!(listed(&theirs), [both]);
    theirs.remove(both).unwrap();
    theirs.gc().unwrap();
    assert_eq!(listed(&ours), [both, large]);
}

fn entries_expire_after_their_last_use(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    let [idle, fetched, put_again] = [b"a", b"b", b"c"].map(|content| put(&store, content));
    site.pass(6 * DAY);
    store.get(fetched).unwrap();
    put(&store, b"c");
    site.pass(DAY);
    assert_fails!(store.get(idle), Error::Expired(_));
    assert_eq!(listed(&store), [put_again, fetched]);

    put(&store, b"a");
    assert_eq!(store.get(idle).unwrap(), b"a");
}

fn an_entry_keeps_the_longest_ttl(site: &Site<impl Backend>) {
    let brief = site.open(Options::new().ttl(DAY));
    let lasting = put(&site.open(Options::new().ttl(Duration::MAX)), b"a");
    put(&brief, b"a");
    put(&brief, b"b");
    site.pass(100 * DAY);
    brief.gc().unwrap();
    assert_eq!(listed(&brief), [lasting]);
}

fn gc_drops_what_has_expired(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    let reference = put(&store, b"a");
    let stored_bytes = store.stats().unwrap().stored_bytes;
    site.pass(8 * DAY);
    let freed = store.gc().unwrap();
    assert_eq!((freed.entries, freed.stored_bytes, site.chunks()), (1, stored_bytes, 0));
    assert_fails!(store.get(reference), Error::Expired(_));

    site.pass(31 * DAY);
    assert_eq!(store.gc().unwrap().entries, 0);
    assert_fails!(store.get(reference), Error::Unknown(_));
}

fn writes_clear_what_has_expired(site: &Site<impl Backend>) {
    let abandoned = site.open(Options::new().namespace("abandoned"));
    put(&abandoned, b"a");
    site.pass(8 * DAY);
    put(&site.open(Options::new()), b"b");
    assert_eq!(site.chunks(), 1);
    assert!(abandoned.check().unwrap().is_clean());
}

fn the_idlest_entry_makes_room(site: &Site<impl Backend>) {
    let store = site.open(Options::new().size_cap(2500));
    let idlest = put(&store, &noise(1, 1000));
    site.pass(DAY);
    let idle = put(&store, &noise(2, 1000));
    site.pass(Duration::from_mins(61));
    let new = put(&store, &noise(3, 1000));
    assert_eq!(listed(&store), [new, idle]);
    assert_fails!(store.get(idlest), Error::Expired(_));

    assert_eq!(site.open(Options::new().size_cap(0)).gc().unwrap().entries, 1);
    assert_eq!(listed(&store), [new]);
}

fn recent_entries_are_never_evicted(site: &Site<impl Backend>) {
    let store = site.open(Options::new().size_cap(2500));
    let idle = put(&store, &noise(1, 1000));
    site.pass(DAY);
    let recent = put(&store, &noise(2, 1000));
    site.pass(Duration::from_mins(59));
    assert_fails!(store.put(&[Blob::new(&noise(3, 2000))]), Error::OverCap { cap: 2500 });
    assert_eq!(listed(&store), [recent, idle]);
}

fn a_removed_ref_is_unknown(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    let (removed, kept) = (put(&store, b"a"), put(&store, b"b"));
    store.remove(removed).unwrap();
    assert_fails!(store.get(removed), Error::Unknown(_));
    assert_eq!((listed(&store), site.chunks()), (vec![kept], 1));
    assert!(store.check().unwrap().is_clean());
}

fn damage_is_found_and_repaired(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    let reference = put(&store, b"true");
    let other_frame = crate::chunk::compress(b"fake");
    let damages: [(_, &[Param<'_>]); 4] = [
        ("UPDATE jsonfit_chunks SET frame = $1", &[Param::Bytes(&other_frame)]),
        ("UPDATE jsonfit_chunks SET frame = $1", &[Param::Bytes(b"not a frame")]),
        ("UPDATE jsonfit_entries SET bytes = $1", &[Param::Int(i64::MAX)]),
        ("DELETE FROM jsonfit_chunks", &[]),
    ];
    for (sql, params) in damages {
        site.sql(sql, params);
        assert_fails!(store.get(reference), Error::Damaged(_));
        assert_eq!(store.check().unwrap().damaged, [reference]);
        store.put(&[Blob::new(b"true").compressed()]).unwrap();
        assert_eq!(store.get(reference).unwrap(), b"true");
    }
    assert!(store.check().unwrap().is_clean());
}

fn check_notices_a_wrong_total(site: &Site<impl Backend>) {
    let store = site.open(Options::new());
    put(&store, b"a");
    site.sql("UPDATE jsonfit_usage SET stored_bytes = 1", &[]);
    assert_eq!(store.check().unwrap().faults.len(), 1);
}

fn threads_share_a_store(site: &Site<impl Backend>) {
    let store = &site.open(Options::new());
    thread::scope(|scope| {
        for first in 0..4 {
            scope.spawn(move || {
                for content in (first..first + 5).map(|seed| noise(seed, 100)) {
                    assert_eq!(store.get(put(store, &content)).unwrap(), content);
                }
            });
        }
    });
    assert_eq!(store.stats().unwrap().entries, 8);
}
