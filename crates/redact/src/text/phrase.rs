//! A secret that stands some way from its name, in prose or in code: `the password for ann is …`,
//! `TOKEN: &str = "…"`. The link is loose, so the value must look the part.

use std::ops::Range;

use super::cursor::{Cursor, is_break, is_name_byte, is_quote};
use super::{Search, bare, code, yaml};
use crate::names::{self, Sense};
use crate::values::{self, is_among};

/// The farthest that a value is from its name.
const REACH: usize = 96;
/// After these comes a value.
const SIGNS: &[&str] =
    &[": ", "= ", "→", "│", "value=", "-> ", "/ ", "is ", "to ", "0 ", "REG_SZ "];
/// Facts about a secret that still lead to the secret itself: `token created: …`.
const EVENTS: &[&str] = &["created", "changed", "updated", "issued", "rotated", "reset", "set"];
/// After these comes the cause of a failure, or the id of something else.
#[rustfmt::skip]
const DETOURS: &[&str] = &[
    "failed", "failure", "error", "not", "invalid", "expired", "missing", "unknown", "denied",
    "commit", "trace", "session", "client", "tenant", "hash", "digest", "pod", "job", "from",
    "revoked", "deleted",
];

/// Takes the secret that the name from `start` to `name_end` leads up to, if there is one.
pub(super) fn read(search: &mut Search<'_>, start: Cursor<'_>, name_end: Cursor<'_>, sense: Sense) {
    let name = start.until(name_end);
    let may_be_chosen = sense == Sense::Password
        || sense.is_enough() && names::is_variable(name)
        || is_among(name, &["credentials", "creds"])
        || matches!(name, "pw" | "pwd");
    // Prose is full of words such as `auth` and `tokens`.
    let is_telling = sense.is_enough() && sense != Sense::Likely || names::is_variable(name);
    if !is_telling && !may_be_chosen {
        return;
    }
    let is_secret = |range: &Range<usize>| {
        let value = &name_end.text[range.clone()];
        values::is_generated(value)
            || may_be_chosen && values::is_chosen(value) && !is_among(value, code::TYPES)
    };
    // A row of two cells, and a link that resets a password
    let is_row = yaml::indent(start).is_some() && b",;".contains(&name_end.peek());
    let is_link = name.ends_with("password") && start.before() == b'/' && name_end.peek() == b'/';
    let next = name_end.skip_one(b",;/");
    let joined = (is_row || is_link)
        .then(|| next.at..next.skip_at_most(REACH, |b| b > b' ' && !b",;/?\"".contains(&b)).at);
    if let Some(range) = joined.into_iter().chain(candidates(name_end)).find(is_secret) {
        search.found(range, "phrase");
    }
}

/// The quoted and announced words after a name, up to where the text turns to something else.
fn candidates(name_end: Cursor<'_>) -> Vec<Range<usize>> {
    // Cutting the text keeps each step short.
    let text = &name_end.text[..name_end.text.floor_char_boundary(name_end.at + 8 * REACH)];
    let mut at = Cursor::new(text, name_end.at).skip_one(b"\"'`");
    let (mut found, mut word, mut colons) = (Vec::new(), "", 0);
    if at.at > name_end.at && at.peek() == b',' {
        return at.skip_one(b",").skip_blanks().quoted().into_iter().collect();
    }
    at = at.after(" { get; set; }").unwrap_or(at);
    let mut is_announced = b" [".contains(&at.peek());
    at = at.skip_one(b"[");
    while at.at < name_end.at + REACH {
        at = at.skip_blanks();
        let is_label = || !word.is_empty() && names::is_label(word) && !is_among(word, EVENTS);
        if is_break(at.peek()) {
            let is_open = word.is_empty() || at.before() == b':' && !is_label();
            found.extend(lone_word_after(at).filter(|_| is_open));
            break;
        } else if let Some(inside) = at.quoted() {
            let is_after_word = at.before() == b' ' && !is_announced;
            at = at.to(inside.end).skip_one(b"\"'`");
            if at.peek() == b':' && !word.eq_ignore_ascii_case("for") {
                break;
            }
            let is_subject = is_after_word && (is_label() || word.eq_ignore_ascii_case("for"));
            found.extend(Some(inside).filter(|_| !is_subject));
            continue;
        } else if at.after(crate::REDACTED).is_some() {
            break;
        } else if std::mem::take(&mut is_announced) {
            let end = bare::word_end(at);
            // Of `user:password`, the second part.
            let user = at.until(end).find(':').filter(|_| !at.until(end).starts_with("sha"));
            found.push(at.at + user.map_or(0, |colon| colon + 1)..end.at);
        }
        let mut signs = SIGNS.iter().filter(|sign| sign.as_bytes()[0] == at.peek());
        if let Some(end) = signs.find_map(|sign| at.after(sign)) {
            colons += usize::from(at.peek() == b':');
            if colons > 1
                || at.peek() != b'=' && is_among(word, &["id", "name"])
                || at.peek() == b':' && is_label()
            {
                break;
            }
            (at, is_announced) = (end, true);
            continue;
        }
        let end = at.skip(|byte| is_name_byte(byte) && byte != b'.');
        let is_first = word.is_empty() && colons == 0 && at.at == name_end.at + 1;
        if end.at == at.at {
            let is_other_name = at.peek() == b'=' && !word.is_empty() && is_name_byte(at.before());
            if is_other_name || b",;".contains(&at.peek()) || at.after(". ").is_some() {
                break;
            }
            at = at.to(text.ceil_char_boundary(at.at + 1));
            continue;
        }
        word = at.until(end);
        let is_fact = is_first && names::is_label(word) && !is_among(word, EVENTS);
        if is_fact || at.before() == b' ' && is_among(word, DETOURS) {
            break;
        }
        at = end;
    }
    found
}

/// The word that has the next line to itself, perhaps as an item of a list.
fn lone_word_after(line_end: Cursor<'_>) -> Option<Range<usize>> {
    let start = line_end.skip_at_most(REACH, |byte| byte.is_ascii_whitespace());
    let start = start.after("- ").unwrap_or(start);
    let end = start.skip(|byte| byte > b' ' && !is_quote(byte));
    let is_entry = start.until(end).trim_end_matches('=').contains(['=', ':']);
    // Under a header that ends in `,password`, it is a row of cells.
    let above = line_end.back_at_most(REACH, |byte| !is_break(byte)).until(line_end);
    let parts_cells = |delimiter: char| {
        start.until(end).contains(delimiter)
            && above.rsplit_once(delimiter).is_some_and(|(_, last)| !last.starts_with(' '))
    };
    let is_row = [',', ';'].into_iter().any(parts_cells);
    (is_break(end.skip_blanks().peek()) && !is_entry && !is_row).then_some(start.at..end.at)
}
