//! A set: a folder with `files/`, `needles.json`, and perhaps `screens.json` and `manifest.json`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::DeserializeOwned};

use crate::screen::Label;

pub(crate) struct Set {
    pub(crate) folder: PathBuf,
}

/// A document with its labels.
pub(crate) struct Labelled {
    /// `SET/FILE`, which is the same wherever the set's folder is.
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    pub(crate) needles: Vec<Needle>,
    pub(crate) screen: Option<Label>,
}

/// A short text of the source that a reader needs.
#[derive(Clone, Deserialize)]
pub(crate) struct Needle {
    file: String,
    pub(crate) kind: String,
    pub(crate) evidence: String,
    #[serde(default)]
    about: String,
}

impl Needle {
    /// What is passed as `--about`. Only a lookup gets that help.
    pub(crate) fn question(&self) -> Option<&str> {
        (self.kind == "lookup").then_some(&self.about)
    }
}

fn built_in() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("sets")
}

impl Set {
    /// A folder, or else the name of one in `eval/sets`.
    pub(crate) fn find(name: &Path) -> Result<Set> {
        let mut places = [name.to_owned(), built_in().join(name)].into_iter();
        let folder =
            places.find(|folder| folder.join("needles.json").is_file()).with_context(|| {
                format!("{} has no needles.json, and is no set in eval/sets", name.display())
            })?;
        Ok(Set { folder: std::path::absolute(folder)? })
    }

    pub(crate) fn name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The labelled documents whose file name has the text `only`.
    pub(crate) fn documents(&self, only: &str) -> Result<Vec<Labelled>> {
        let (needles, screens) = self.labels()?;
        let of_screens = screens.iter().map(|screen| &screen.file);
        let names: BTreeSet<_> = needles.iter().map(|n| &n.file).chain(of_screens).collect();
        let labelled = |name: &String| {
            let file = self.folder.join("files").join(name);
            ensure!(file.is_file(), "{} is missing; --download fetches it", file.display());
            Ok(Labelled {
                name: format!("{}/{name}", self.name()),
                file,
                needles: needles.iter().filter(|needle| needle.file == *name).cloned().collect(),
                screen: screens.iter().find(|screen| screen.file == *name).cloned(),
            })
        };
        names.into_iter().filter(|name| name.contains(only)).map(labelled).collect()
    }

    fn labels(&self) -> Result<(Vec<Needle>, Vec<Label>)> {
        let screens = self.folder.join("screens.json");
        let screens = if screens.exists() { read_json(&screens)? } else { Vec::new() };
        Ok((read_json(&self.folder.join("needles.json"))?, screens))
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let read = || -> Result<T> { Ok(serde_json::from_slice(&fs::read(file)?)?) };
    read().with_context(|| format!("cannot read {}", file.display()))
}

#[test]
fn each_built_in_set_labels_just_the_documents_of_its_manifest() {
    for entry in fs::read_dir(built_in()).unwrap() {
        let set = Set::find(&entry.unwrap().path()).unwrap();
        let listed = crate::download::manifest(&set).unwrap();
        let listed: BTreeSet<_> = listed.iter().map(|entry| &entry.file).collect();
        let (needles, screens) = set.labels().unwrap();
        assert_eq!(listed, needles.iter().map(|needle| &needle.file).collect(), "{}", set.name());
        assert!(needles.iter().all(|needle| needle.question() != Some("")), "{}", set.name());
        assert!(screens.iter().all(|screen| listed.contains(&screen.file)), "{}", set.name());
    }
}
