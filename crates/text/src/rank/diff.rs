//! Unified diffs: the files, and how much of each changed.

use crate::line::{Line, is_commit};

/// A diff's first hunk stands within this many lines of the start, after a commit's message.
const HUNK_WITHIN: usize = 120;
/// No budget lists more files.
const MOST_SECTIONS: usize = 1 << 16;

/// A line that heads a part of a diff: it names a file, a commit, or a commit's subject.
pub(crate) struct Section {
    pub(crate) line: Line,
    /// The commit that it is part of.
    pub(crate) commit: Option<Line>,
    /// For a file, how many lines are added and removed.
    pub(crate) changes: Option<(usize, usize)>,
}

/// Whether a text starts as a diff, a commit or a patch does, and has a hunk. A log that quotes
/// a diff is not one.
pub(super) fn is_diff(text: &str) -> bool {
    let mut lines = Line::all(text).take(HUNK_WITHIN).map(|line| line.visible(text)).peekable();
    let starts = ["diff ", "--- ", "commit ", "From ", "Index: ", "Only in "];
    lines.peek().is_some_and(|first| starts.iter().any(|start| first.starts_with(start)))
        && lines.any(|line| line.starts_with("diff --git ") || line.starts_with("@@ -"))
}

pub(super) fn sections(text: &str) -> Vec<Section> {
    let (mut sections, mut commit) = (Vec::<Section>::new(), None);
    // The lines that the hunk has yet to give of each side. They tell `--- a` from a removed `-- a`.
    let (mut old, mut new, mut is_named) = (0usize, 0usize, false);
    for line in Line::all(text) {
        let seen = line.visible(text);
        let mark = seen.bytes().next().unwrap_or(b' ');
        let follows_commit = commit.is_some() && sections.last().map(|last| last.line) == commit;
        let changes = sections.last_mut().and_then(|last| last.changes.as_mut());
        if let Some((added, removed)) =
            changes.filter(|_| old.max(new) > 0 && b" +-".contains(&mark))
        {
            *added += usize::from(mark == b'+');
            *removed += usize::from(mark == b'-');
            old = old.saturating_sub(usize::from(mark != b'+'));
            new = new.saturating_sub(usize::from(mark != b'-'));
        } else if let Some(sizes) = hunk_sizes(&seen) {
            ((old, new), is_named) = (sizes, false);
        } else if sections.len() == MOST_SECTIONS {
            break;
        } else if seen.starts_with("diff ") || seen.starts_with("+++ ") && !is_named {
            sections.push(Section { line, commit, changes: Some((0, 0)) });
            (old, new, is_named) = (0, 0, true);
        } else if is_commit(&seen) || seen.starts_with("Subject: ") {
            sections.push(Section { line, commit: None, changes: None });
            commit = Some(line);
        } else if follows_commit && seen.starts_with("    ") {
            sections.push(Section { line, commit, changes: None });
        }
    }
    sections
}

/// The 7 and the 9 of `@@ -4,7 +4,9 @@`.
fn hunk_sizes(line: &str) -> Option<(usize, usize)> {
    let mut sides = line.strip_prefix("@@ -")?.split(' ');
    let mut size = || sides.next()?.split_once(',').map_or(Some(1), |(_, size)| size.parse().ok());
    Some((size()?, size()?))
}

/// Whether a line only repeats what its file's `diff --git` line says.
pub(crate) fn is_redundant(line: &str) -> bool {
    ["index ", "--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"]
        .iter()
        .any(|start| line.starts_with(start))
}
