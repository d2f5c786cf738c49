//! JSON held in strings: parsed once, onto the end of the same tape.

use crate::scan::{Output, Rules, Scanner};
use crate::tape::{MAX_TEXT, Span};
use crate::{Dialect, escape};

/// How many strings deep JSON is followed. Each level copies its text, so this bounds memory.
const MAX_LEVELS: usize = 8;

/// One string that holds an array or object.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    pub(crate) string: u32,
    pub(crate) root: u32,
    /// Where the string's decoded text starts in the document's address space.
    pub(crate) start: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Held {
    /// The decoded strings, end to end. Its addresses go on from the end of the source.
    pub(crate) text: String,
    /// Ascending in all three fields.
    pub(crate) holdings: Vec<Holding>,
}

impl Held {
    /// Parses what the scanner's candidates hold, then what that holds, and so on. A string
    /// whose JSON would take the document past `rules` stays plain text.
    pub(crate) fn parse(source: &str, rules: Rules, out: &mut Output) -> Held {
        let mut held = Held::default();
        let mut decoded = String::new();
        for _ in 0..MAX_LEVELS {
            for (string, depth) in std::mem::take(&mut out.candidates) {
                let spelled = held.slice(source, out.tape[string as usize].span());
                let escaped = &spelled[1..spelled.len() - 1];
                if !may_end_a_container(escaped) {
                    continue;
                }
                decoded.clear();
                escape::push_decoded(&mut decoded, escaped);
                let start = source.len() + held.text.len();
                let is_exact =
                    !decoded.contains('\u{FFFD}') || !escape::has_lone_surrogate(escaped);
                if is_exact
                    && start + decoded.len() <= MAX_TEXT
                    && let Some(root) = scan(&decoded, start, depth, rules, out)
                {
                    out.tape[string as usize].link = root;
                    held.holdings.push(Holding { string, root, start });
                    held.text.push_str(&decoded);
                }
            }
        }
        held
    }

    #[inline(always)]
    pub(crate) fn slice<'t>(&'t self, source: &'t str, span: Span) -> &'t str {
        match span.start.checked_sub(source.len()) {
            None => &source[span.range()],
            Some(start) => &self.text[start..span.end - source.len()],
        }
    }
}

/// Spares decoding most log lines that start with a bracket.
fn may_end_a_container(mut escaped: &str) -> bool {
    while let Some(rest) = [" ", "\\n", "\\r", "\\t"].iter().find_map(|s| escaped.strip_suffix(s)) {
        escaped = rest;
    }
    let ends_in_code =
        escaped.as_bytes().last_chunk::<6>().is_some_and(|end| end.starts_with(b"\\u"));
    escaped.ends_with(['}', ']']) || ends_in_code
}

/// Adds the container in `text` to the tape and gives its root, or leaves the tape as it was.
fn scan(text: &str, start: usize, depth: usize, rules: Rules, out: &mut Output) -> Option<u32> {
    let (root, candidates) = (out.tape.len(), out.candidates.len());
    let depth_left = rules.depth.saturating_sub(depth + 1);
    let rules = Rules { dialect: Dialect::Python, duplicates: true, depth: depth_left, ..rules };
    if Scanner::scan(text, rules, out).is_err() || !out.tape[root].is_container() {
        out.tape.truncate(root);
        out.candidates.truncate(candidates);
        return None;
    }
    for slot in &mut out.tape[root..] {
        slot.start += start as u32;
        slot.end += start as u32;
    }
    out.candidates[candidates..].iter_mut().for_each(|(_, inner)| *inner += depth + 1);
    Some(root as u32)
}
