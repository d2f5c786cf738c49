//! A change to one file: shown, and made.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use jsonfit::{Fitter, Format, Options};
use similar::TextDiff;

use super::Content;
use crate::{Error, Places, file};

/// A file to write or remove. It displays as a diff without secrets.
pub struct Change {
    path: PathBuf,
    before: Content,
    after: Content,
    /// The folders that stay even if they are empty.
    roots: Vec<PathBuf>,
}

impl Change {
    pub(super) fn new(
        path: &Path,
        before: Content,
        after: Content,
        places: &Places,
    ) -> Option<Self> {
        let roots =
            places.home().into_iter().chain([&*places.working]).map(PathBuf::from).collect();
        (before != after).then(|| Change { path: path.to_owned(), before, after, roots })
    }

    /// Writes or removes the file, unless it has changed since it was read.
    pub fn make(&self) -> Result<(), Error> {
        let made = match (&self.before, &self.after) {
            _ if file::text(&self.path)? != self.before => {
                Err(io::Error::other("another program has just changed it; try again"))
            }
            (Some(_), Some(text)) => file::replace(&self.path, text),
            (None, Some(text)) => self.create(text),
            (_, None) => self.remove(),
        };
        made.map_err(|cause| Error::File { path: self.path.clone(), cause })
    }

    fn create(&self, text: &str) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&self.path, text)
    }

    /// With the file go the folders that held nothing else.
    fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)?;
        let is_inner = |folder: &&Path| {
            self.roots.iter().any(|root| folder.starts_with(root))
                && self.roots.iter().all(|root| folder != root)
        };
        let _ = self.path.ancestors().skip(1).take_while(is_inner).try_for_each(fs::remove_dir);
        Ok(())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|it| it.as_deref().map(redacted));
        let name = |text: &Content| match text {
            Some(_) => self.path.display().to_string(),
            None => "/dev/null".to_owned(),
        };
        let [old, new] = [&before, &after].map(|text| text.as_deref().unwrap_or_default());
        let diff = TextDiff::from_lines(old, new);
        diff.unified_diff().context_radius(0).header(&name(&before), &name(&after)).fmt(f)
    }
}

/// Shows no text: settings hold secrets.
impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Change").field(&self.path).finish()
    }
}

fn redacted(text: &str) -> String {
    let by_format = Fitter::new(Options::new().input(Format::Auto)).and_then(|it| it.redact(text));
    by_format.unwrap_or_else(|_| jsonfit::redact::Redactor::default().redact_text(text).into())
}
