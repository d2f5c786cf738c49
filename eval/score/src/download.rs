//! Fetches a set's documents by its manifest. curl and git do the work, so no TLS is compiled.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tempfile::NamedTempFile;

use crate::{
    jsonfit::output,
    set::{Set, read_json},
};

const SECONDS_PER_FILE: &str = "120";

/// Where a document comes from.
#[derive(Deserialize)]
pub(crate) struct Entry {
    pub(crate) file: String,
    repo: String,
    commit: String,
    path: String,
    /// Git's hash of its bytes.
    blob: String,
}

pub(crate) fn manifest(set: &Set) -> Result<Vec<Entry>> {
    read_json(&set.folder.join("manifest.json"))
}

/// Fetches each document that is missing or altered. One that fails does not stop the others.
pub(crate) fn complete(set: &Set, server: &str) -> Result<()> {
    let (entries, folder) = (manifest(set)?, set.folder.join("files"));
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut failures = 0;
    for entry in &entries {
        if let Err(error) = fetch(entry, server, &folder) {
            eprintln!("{}: {error:#}", entry.file);
            failures += 1;
        }
    }
    println!("{}: {} of {} documents", set.name(), entries.len() - failures, entries.len());
    ensure!(failures == 0, "{} is not complete", set.name());
    Ok(())
}

fn fetch(entry: &Entry, server: &str, folder: &Path) -> Result<()> {
    let is_plain = Path::new(&entry.file).file_name().is_some_and(|name| *name == *entry.file);
    ensure!(is_plain, "that is not a plain file name");
    let file = folder.join(&entry.file);
    if file.is_file() && blob(&file)? == entry.blob {
        return Ok(());
    }
    let place = encoded(&format!("{}/{}/{}", entry.repo, entry.commit, entry.path));
    let url = format!("{}/{place}", server.trim_end_matches('/'));
    let fetched = NamedTempFile::new_in(folder)?;
    let mut curl = Command::new("curl");
    curl.args(["--fail", "--silent", "--show-error", "--location"]);
    curl.args(["--max-time", SECONDS_PER_FILE, "--url", &url, "--output"]).arg(fetched.path());
    output(&mut curl).context(url.clone())?;
    ensure!(blob(fetched.path())? == entry.blob, "{url} is not the blob {}", entry.blob);
    fetched.persist(file)?;
    Ok(())
}

fn blob(file: &Path) -> Result<String> {
    let hash = output(Command::new("git").args(["hash-object", "--no-filters", "--"]).arg(file))?;
    Ok(hash.trim_end().to_owned())
}

/// A path as it stands in a URL.
fn encoded(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let spelled = |b| if is_plain(b) { char::from(b).to_string() } else { format!("%{b:02X}") };
    path.bytes().map(spelled).collect()
}
