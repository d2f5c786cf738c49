//! Text as an output shows it: with `…[+N chars]` for what is left out.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::Extent;

static CUT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"…\[\+([0-9]+) chars\]").unwrap());
static CONTROL_SEQUENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-?]*[ -/]*[@-~]").unwrap());

/// How much of `source` an excerpt shows, or `None` if it is not an excerpt of that text.
pub(crate) fn extent(excerpt: &str, source: &str) -> Option<Extent> {
    let (mut rest, mut from, mut left_out) = (source, 0, 0);
    for marker in CUT.captures_iter(excerpt) {
        let (span, count) = (marker.get_match(), marker[1].parse::<usize>().ok()?);
        let mut chars = rest.strip_prefix(&excerpt[from..span.start()])?.chars();
        if chars.by_ref().take(count).count() < count {
            return None;
        }
        (rest, from, left_out) = (chars.as_str(), span.end(), left_out + count);
    }
    (rest == &excerpt[from..]).then(|| match left_out {
        0 => Extent::Whole,
        _ => Extent::Chars(source.chars().count() - left_out),
    })
}

pub(crate) fn is_cut(excerpt: &str) -> bool {
    CUT.is_match(excerpt)
}

pub(crate) fn starts_with_cut(excerpt: &str) -> bool {
    CUT.find(excerpt).is_some_and(|marker| marker.start() == 0)
}

/// A view drops a terminal's control sequences unmarked, and does not count them.
pub(crate) fn without_control_sequences(text: &str) -> Cow<'_, str> {
    CONTROL_SEQUENCE.replace_all(text, "")
}
