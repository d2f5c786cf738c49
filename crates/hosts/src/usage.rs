//! What the hook has saved. The file has sizes, tools' names and refs, and nothing else.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fmt, iter};

use bytesize::ByteSize;
use jsonfit::Ref;
use serde::{Deserialize, Serialize};

use crate::{Error, Places, file};

/// A file of this size, some 50,000 results, takes the place of the one before it.
const MOST_BYTES: u64 = 4 << 20;

/// One line of the file: one result that the hook saw.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    day: String,
    tool: String,
    bytes_in: u64,
    bytes_out: u64,
    /// The refs that its view gave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cut: Vec<String>,
    /// The refs that its call asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fetched: Vec<String>,
}

impl Record {
    pub(crate) fn new(tool: &str, bytes: [usize; 2], cut: &[Ref], fetched: &[Ref]) -> Self {
        let mut day = humantime::format_rfc3339(SystemTime::now()).to_string();
        day.truncate("2000-01-01".len());
        let [bytes_in, bytes_out] = bytes.map(|bytes| bytes as u64);
        let [cut, fetched] = [cut, fetched].map(|refs| refs.iter().map(Ref::to_string).collect());
        Record { day, tool: tool.to_owned(), bytes_in, bytes_out, cut, fetched }
    }

    /// Hooks run side by side, so a line is appended in one write.
    pub(crate) fn append_to(&self, path: &Path) -> io::Result<()> {
        let mut folder = fs::DirBuilder::new();
        // The default store shares this folder, and expects it to be private.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(path.parent().unwrap_or(path))?;
        if fs::metadata(path).is_ok_and(|file| file.len() >= MOST_BYTES) {
            fs::rename(path, older(path))?;
        }
        let line = serde_json::to_string(self)? + "\n";
        OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
    }
}

fn older(path: &Path) -> PathBuf {
    path.with_extension("old.jsonl")
}

/// Sums over the results that the hook has seen. It displays as two tables, and serializes as
/// `total`, `days` and `tools`.
#[derive(Debug, Default, Serialize)]
pub struct Usage {
    total: Sums,
    days: BTreeMap<String, Sums>,
    tools: BTreeMap<String, Sums>,
}

#[derive(Debug, Default, Serialize)]
struct Sums {
    results: u64,
    bytes_in: u64,
    bytes_out: u64,
    cut: u64,
    /// Of the results that were cut, those whose ref a later call asked for.
    fetched: u64,
}

impl Usage {
    /// Reads the user's figures. A line that a crash left unfinished is passed over.
    pub fn read(places: &Places) -> Result<Self, Error> {
        let path = places.usage.as_deref().ok_or(Error::NoHome)?;
        let texts = [file::text(&older(path))?, file::text(path)?];
        let lines = texts.iter().flatten().flat_map(|text| text.lines());
        let (mut usage, mut asked_later) = (Usage::default(), HashSet::new());
        for record in lines.rev().filter_map(|line| serde_json::from_str::<Record>(line).ok()) {
            // A fetch counts for the last result with that ref, and not for earlier ones too.
            let was_fetched = record.cut.iter().filter(|&it| asked_later.remove(it)).count() > 0;
            let day = usage.days.entry(record.day).or_default();
            for sums in [&mut usage.total, day, usage.tools.entry(record.tool).or_default()] {
                sums.results += 1;
                sums.bytes_in = sums.bytes_in.saturating_add(record.bytes_in);
                sums.bytes_out = sums.bytes_out.saturating_add(record.bytes_out);
                sums.cut += u64::from(!record.cut.is_empty());
                sums.fetched += u64::from(was_fetched);
            }
            asked_later.extend(record.fetched);
        }
        Ok(usage)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.total.results == 0 {
            return writeln!(f, "No hook has seen a result yet. `jsonfit init HOST` sets one up.");
        }
        let width = self.days.keys().chain(self.tools.keys()).map(String::len).max().unwrap_or(0);
        let days = self.days.iter().map(|(day, sums)| (day.as_str(), sums));
        let tools = self.tools.iter().map(|(tool, sums)| (tool.as_str(), sums));
        table(f, "day (UTC)", width, days.chain(iter::once(("total", &self.total))))?;
        writeln!(f)?;
        table(f, "tool", width, tools)
    }
}

fn table<'a>(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    width: usize,
    mut rows: impl Iterator<Item = (&'a str, &'a Sums)>,
) -> fmt::Result {
    writeln!(f, "{title:width$}  results   bytes in  bytes out     cut  fetched")?;
    rows.try_for_each(|(name, &Sums { results, bytes_in, bytes_out, cut, fetched })| {
        let [given, shown] = [bytes_in, bytes_out].map(|n| ByteSize(n).display().si().to_string());
        writeln!(f, "{name:width$} {results:8} {given:>10} {shown:>10} {cut:7} {fetched:8}")
    })
}
