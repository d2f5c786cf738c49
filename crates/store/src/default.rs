//! The default store: a file in the user's data directory, with a fallback for sandboxes.

use std::{
    cmp::Reverse,
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use crate::{
    Blob, Check, Entry, Error, Freed, Options, Ref, Stats, Store, backend::Backend, error::Result,
    keeper::Keeper, private, sqlite::SqliteFile,
};

const FILE_NAME: &str = "store.db";

#[derive(Debug)]
pub(crate) struct DefaultStore {
    /// Absent for a user who has no home.
    main: Option<Keeper<SqliteFile>>,
    fallback: Keeper<SqliteFile>,
    fallback_folder: PathBuf,
    options: Options,
}

impl DefaultStore {
    pub(crate) fn new(data_dir: Option<PathBuf>, temp_dir: &Path, options: &Options) -> Self {
        let in_folder =
            |folder: &Path| Keeper::new(SqliteFile::new(folder.join(FILE_NAME)), options);
        let fallback_folder = private::folder_under(temp_dir);
        Self {
            main: data_dir.map(|data_dir| in_folder(&data_dir.join("jsonfit"))),
            fallback: in_folder(&fallback_folder),
            fallback_folder,
            options: options.clone(),
        }
    }

    /// The stores that may hold content. A fallback folder that others could reach is not ours.
    fn stores(&self) -> impl Iterator<Item = &Keeper<SqliteFile>> {
        let fallback = std::iter::once(&self.fallback);
        self.main
            .iter()
            .chain(fallback.filter(|_| private::is_private_folder(&self.fallback_folder)))
    }

    fn claim_fallback_folder(&self) -> io::Result<()> {
        private::create_folder(&self.fallback_folder)?;
        if private::is_private_folder(&self.fallback_folder) {
            Ok(())
        } else {
            Err(io::Error::other("its folder is not private to this user"))
        }
    }
}

impl Store for DefaultStore {
    fn put(&self, blobs: &[Blob<'_>]) -> Result<()> {
        match self.main.as_ref().map(|main| main.put(blobs)) {
            None | Some(Err(Error::Inaccessible { .. })) => {}
            Some(outcome) => return outcome,
        }
        self.claim_fallback_folder().map_err(|cause| Error::Inaccessible {
            location: self.fallback.backend().location(),
            cause: cause.into(),
        })?;
        self.fallback.put(blobs)
    }

    fn get(&self, reference: Ref) -> Result<Vec<u8>> {
        let mut most_telling = Error::Unknown(reference);
        for store in self.stores() {
            match store.get(reference) {
                Ok(content) => return Ok(content),
                Err(Error::Unknown(_)) => {}
                Err(error) => most_telling = error,
            }
        }
        Err(most_telling)
    }

    fn list(&self) -> Result<Vec<Entry>> {
        let mut entries = self.stores().map(Store::list).collect::<Result<Vec<_>>>()?.concat();
        entries.sort_by_key(|entry| Reverse(entry.used_at));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.reference));
        Ok(entries)
    }

    fn stats(&self) -> Result<Stats> {
        let locations = self.stores().map(|store| store.backend().location()).collect();
        Ok(Stats::new(locations, &self.options, &self.list()?))
    }

    fn gc(&self) -> Result<Freed> {
        // In a sandbox only the fallback can be collected, and that is enough.
        let in_two_places = self.stores().count() > 1;
        self.stores().try_fold(Freed::default(), |total, store| match store.gc() {
            Err(Error::Inaccessible { .. }) if in_two_places => Ok(total),
            outcome => Ok(total.plus(outcome?)),
        })
    }

    fn remove(&self, reference: Ref) -> Result<()> {
        let mut outcomes: Vec<_> = self.stores().map(|store| store.remove(reference)).collect();
        outcomes.retain(|outcome| !matches!(outcome, Err(Error::Unknown(_))));
        outcomes.into_iter().reduce(Result::and).unwrap_or(Err(Error::Unknown(reference)))
    }

    fn check(&self) -> Result<Check> {
        let checks = self.stores().map(Store::check).collect::<Result<Vec<_>>>()?;
        let mut total = Check::default();
        // A store in either place is enough.
        if checks.iter().all(|check| check.missing.is_some()) {
            total.missing = Some(self.main.as_ref().unwrap_or(&self.fallback).backend().location());
        }
        for check in checks {
            total.entries += check.entries;
            total.damaged.extend(check.damaged);
            total.faults.extend(check.faults);
        }
        Ok(total)
    }
}
