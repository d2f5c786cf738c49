//! Data in the middle of a text, which gets the rules of structure like any document.

use jsonfit_core::{Dialect, Reader};

use super::{Part, Scanner, Search, literal};
use crate::document;

/// Searches each outermost object or array that has one of the search's signs in it, or a secret
/// name before it.
pub(super) fn read(search: &mut Search<'_>, scanner: Scanner<'_>) {
    let mut signs = std::mem::take(&mut search.signs);
    signs.extend(search.named_brackets.keys().map(|bracket| bracket + 1));
    signs.sort_unstable();
    let (text, mut resume, mut line_end) = (search.text, 0, 0);
    let last_sign = signs.last().copied().unwrap_or(0);
    for start in memchr::memchr2_iter(b'{', b'[', &text.as_bytes()[..last_sign]) {
        if start < resume {
            continue;
        }
        let sign = signs[signs.partition_point(|&sign| sign <= start)];
        // In a log of objects, most lines close all that they open and have no sign.
        if start >= line_end {
            let rest = &text.as_bytes()[start..];
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            let count = |a, b| memchr::memchr2_iter(a, b, line).count();
            line_end = start + line.len();
            if sign > line_end && count(b'{', b'[') == count(b'}', b']') {
                resume = line_end;
                continue;
            }
        }
        if !literal::may_reach(text, start, sign) {
            continue;
        }
        let (json, end) = literal::as_json(text, start);
        resume = end;
        let reader = Reader::new().dialect(Dialect::Python).allow_duplicates(true);
        if sign < end
            && let Ok(document) = reader.read(json.text.as_bytes())
        {
            let sense = search.named_brackets.get(&start).copied();
            let findings = document::find_under(&document, scanner, sense);
            for edit in document.source_edits(findings.edits) {
                let part = json.lift(Part { range: edit.span.range(), rule: "embedded-json" });
                search.found(part.range, part.rule);
            }
        }
    }
}
