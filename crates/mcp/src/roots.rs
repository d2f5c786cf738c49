//! The folders whose files a model may read.

use std::io;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::tools::Refusal;

/// Canonical paths, so that `..` and links are judged by where they lead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roots(Vec<PathBuf>);

impl Roots {
    pub(crate) fn add(&mut self, folder: &Path) -> Result<(), Error> {
        let unusable = |cause| Error::Root { folder: folder.to_owned(), cause };
        let real = folder.canonicalize().map_err(unusable)?;
        if !real.is_dir() {
            return Err(unusable(io::ErrorKind::NotADirectory.into()));
        }
        self.0.push(real);
        Ok(())
    }

    /// The real path of a file under a root. A relative name is looked for in each root in turn.
    pub(crate) fn resolve(&self, name: &Path) -> Result<PathBuf, Refusal> {
        if self.0.is_empty() {
            return Err(Refusal::NoRoots);
        }
        let mut found = self.0.iter().filter_map(|root| root.join(name).canonicalize().ok());
        let inside = found.find(|path| self.0.iter().any(|root| path.starts_with(root)));
        // One answer for a missing file and one outside, so that it tells nothing of the outside.
        let path = inside.ok_or_else(|| Refusal::NoSuchFile { roots: self.names() })?;
        // Opening a pipe would wait for its writer.
        if path.is_file() { Ok(path) } else { Err(Refusal::NotAFile) }
    }

    fn names(&self) -> String {
        let names = self.0.iter().map(|root| root.display().to_string());
        names.collect::<Vec<_>>().join(", ")
    }
}
