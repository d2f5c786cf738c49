//! Unified diffs: the files, and how much of each changed.

use crate::line::Line;

/// A diff's first hunk stands within this many lines of the start, after a commit's message.
const HUNK_WITHIN: usize = 120;
/// No budget lists more files.
const MOST_FILES: usize = 1 << 16;

/// One file of a diff.
pub(crate) struct Changed {
    /// The line that names it.
    pub(crate) line: Line,
    pub(crate) added: usize,
    pub(crate) removed: usize,
}

/// Whether a text starts as a diff, a commit or a patch does, and has a hunk. A log that quotes
/// a diff is not one.
pub(super) fn is_diff(text: &str) -> bool {
    let mut lines = Line::all(text).take(HUNK_WITHIN).map(|line| line.visible(text)).peekable();
    let starts = ["diff ", "--- ", "commit ", "From ", "Index: ", "Only in "];
    lines.peek().is_some_and(|first| starts.iter().any(|start| first.starts_with(start)))
        && lines.any(|line| line.starts_with("diff --git ") || line.starts_with("@@ -"))
}

pub(super) fn files(text: &str) -> Vec<Changed> {
    let (mut files, mut is_named) = (Vec::<Changed>::new(), false);
    // The lines that the hunk has yet to give of each side. They tell `--- a` from a removed `-- a`.
    let (mut old, mut new) = (0usize, 0usize);
    for line in Line::all(text) {
        let seen = line.visible(text);
        let mark = seen.bytes().next().unwrap_or(b' ');
        if let Some(file) = files.last_mut().filter(|_| old.max(new) > 0 && b" +-".contains(&mark))
        {
            file.added += usize::from(mark == b'+');
            file.removed += usize::from(mark == b'-');
            old = old.saturating_sub(usize::from(mark != b'+'));
            new = new.saturating_sub(usize::from(mark != b'-'));
        } else if let Some(sizes) = hunk_sizes(&seen) {
            ((old, new), is_named) = (sizes, false);
        } else if seen.starts_with("diff ") || seen.starts_with("+++ ") && !is_named {
            if files.len() == MOST_FILES {
                break;
            }
            files.push(Changed { line, added: 0, removed: 0 });
            (old, new, is_named) = (0, 0, true);
        }
    }
    files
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
