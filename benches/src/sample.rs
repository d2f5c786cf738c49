//! The documents that are measured.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jsonfit::core::{Dialect, Reader, inspect};
use serde_json::Value;

use crate::generate::{MB, Shape};

/// A file that jsonfit and its yardsticks all read.
pub(crate) struct Sample {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// Whether it has several values, as JSON Lines does.
    pub(crate) is_sequence: bool,
}

impl Sample {
    fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let document = Reader::new().dialect(Dialect::Lenient).read(text.as_bytes())?;
        let is_sequence = document.is_sequence();
        let name = name_of(path);
        let sample = Sample { name, path: std::path::absolute(path)?, text, is_sequence };
        sample.value().context("serde_json refuses it")?;
        if !is_sequence {
            inspect(sample.text.as_bytes()).context("it is not strict JSON")?;
            simd_json::to_tape(&mut sample.text.clone().into_bytes())
                .context("simd-json refuses it")?;
        }
        Ok(sample)
    }

    /// The yardstick's job. Several values make an array.
    pub(crate) fn value(&self) -> serde_json::Result<Value> {
        let bytes = self.text.as_bytes();
        if self.is_sequence {
            serde_json::Deserializer::from_slice(bytes).into_iter::<Value>().collect()
        } else {
            serde_json::from_slice(bytes)
        }
    }
}

/// The JSON files of a folder.
pub(crate) struct Folder {
    /// The largest first.
    pub(crate) samples: Vec<Sample>,
    /// The name of each file that cannot be compared, and why.
    pub(crate) skipped: Vec<String>,
}

pub(crate) fn read_folder(folder: &Path) -> Result<Folder> {
    let (mut samples, mut skipped) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {folder:?}"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "json" || ending == "jsonl") {
            match Sample::read(&path) {
                Ok(sample) => samples.push(sample),
                Err(error) => skipped.push(format!("{}: {error:#}", name_of(&path))),
            }
        }
    }
    skipped.sort();
    skipped.iter().for_each(|file| eprintln!("Skipping {file}"));
    ensure!(!samples.is_empty(), "{folder:?} has no .json or .jsonl file to measure");
    samples.sort_by(|a, b| b.text.len().cmp(&a.text.len()).then(a.name.cmp(&b.name)));
    Ok(Folder { samples, skipped })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Writes documents to stand in for real ones, and gives their folder.
pub(crate) fn generate_folder(parent: &Path) -> Result<PathBuf> {
    let folder = parent.join("generated");
    fs::create_dir(&folder)?;
    for shape in [Shape::Rows, Shape::Map, Shape::Text] {
        for bytes in [MB / 20, MB / 4, 2 * MB] {
            let name = format!("{}-{}k.json", shape.name().replace(' ', "-"), bytes / 1000);
            fs::write(folder.join(name), shape.generate(bytes))?;
        }
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_its_readable_json_largest_first() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read_folder(folder.path()).is_err());
        let files = [
            ("a.json", "[1]"),
            ("b.jsonl", "1\n2\n"),
            ("c.json", "[1"),
            ("d.txt", "1"),
            ("e.json", "[123456789012345678901234567890]"),
        ];
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let Folder { samples, skipped } = read_folder(folder.path()).unwrap();
        let values: Vec<_> = samples.iter().map(|s| s.value().unwrap().to_string()).collect();
        assert_eq!(values, ["[1,2]", "[1]"]);
        assert!(skipped[0].starts_with("c.json: "), "{skipped:?}");
        assert!(skipped[1].starts_with("e.json: simd-json refuses it"), "{skipped:?}");
    }
}
