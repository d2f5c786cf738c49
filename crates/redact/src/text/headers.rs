//! The values of HTTP's `Authorization` and `Cookie` headers, and its schemes on their own.

use super::Search;
use super::cursor::{Cursor, is_break, is_name_byte, is_quote};
use crate::names::{self, Sense};
use crate::values;

/// Schemes whose credential is one word.
#[rustfmt::skip]
const WORD_SCHEMES: &[&str] = &[
    "bearer", "basic", "token", "bot", "apikey", "api-key", "key", "jwt", "dpop", "negotiate",
    "ntlm", "ssws", "splunk", "sharedkey", "aws",
];
/// Schemes whose credential is a list of parameters.
const LIST_SCHEMES: &[&str] = &["digest", "oauth", "hawk", "signature", "aws4-hmac-sha256"];
const COOKIE_ATTRIBUTES: &[&str] =
    &["path", "domain", "expires", "max-age", "samesite", "priority"];

/// Reads the word after the `Bearer` or `Basic` at `at`.
pub(super) fn read_scheme(search: &mut Search<'_>, at: usize) -> usize {
    let scheme = Cursor::new(search.text, at);
    let name = scheme.until(scheme.skip(|byte| byte.is_ascii_alphabetic()));
    let start = scheme.to(at + name.len()).skip_blanks().skip_one(b"\"'");
    let end = start.skip(|byte| is_name_byte(byte) || b"~+/=|%:!".contains(&byte));
    let word = start.until(end).trim_end_matches(['.', ':', '!']);
    // A challenge has parameters where a request has its token: `Bearer realm="…"`.
    let is_parameter = word.split_once('=').is_some_and(|(name, _)| name.len() < 12);
    let is_credential = if name.eq_ignore_ascii_case("bearer") {
        let is_whole_text = at <= 1 && end.rest().is_empty() && names::sense(word).is_none();
        word.len() >= 6 && !is_parameter && (is_whole_text || is_unlike_prose(word))
    } else {
        word.len() >= 8
            && !word.contains(['.', ':'])
            && (values::has_random_run(word) || word.ends_with('='))
    };
    if is_credential && !scheme.before().is_ascii_alphabetic() && !values::is_stand_in(word) {
        search.found(start.at..start.at + word.len(), "authorization");
    }
    start.at
}

fn is_unlike_prose(word: &str) -> bool {
    let is_placeholder = !word.bytes().any(|byte| byte.is_ascii_lowercase());
    let joints = word.bytes().filter(|byte| b"-_".contains(byte)).count();
    !values::is_wordlike(&word.replace('/', " "))
        || word.len() > 20
        || joints > 1 && !is_placeholder
}

/// Past a scheme whose credential is one word, if `value` starts with one.
pub(super) fn after_word_scheme(value: Cursor<'_>) -> Option<Cursor<'_>> {
    // Providers make up their own: `GenieKey`, `Zoho-oauthtoken`.
    let end = value.skip_at_most(20, is_name_byte);
    let is_own = |next: &Cursor<'_>| {
        let word = || next.until(next.skip_at_most(24, |byte| byte > b' '));
        ["key", "token"].iter().any(|it| values::ends_with_word(value.until(end), it))
            && (values::is_random(word()) || word().starts_with(crate::REDACTED))
    };
    after_scheme(value, WORD_SCHEMES).or_else(|| end.after(" ").filter(is_own))
}

/// Takes the parameters of a scheme that has a list of them, and says where they end.
pub(super) fn read_parameters(search: &mut Search<'_>, value: Cursor<'_>) -> Option<usize> {
    let start = after_scheme(value, LIST_SCHEMES)?;
    let end = start.skip(|byte| !is_break(byte) && byte != b'\'');
    search.found(start.at..end.at, "authorization");
    Some(end.at)
}

fn after_scheme<'t>(value: Cursor<'t>, schemes: &[&str]) -> Option<Cursor<'t>> {
    let end = value.skip_at_most(20, is_name_byte);
    (end.peek() == b' ' && values::is_among(value.until(end), schemes)).then(|| end.skip_blanks())
}

/// Takes each value of `a=1; b=2`, and says where the list ends. `None` if there is no list.
pub(super) fn read_cookies(search: &mut Search<'_>, mut name: Cursor<'_>) -> Option<usize> {
    let mut list_end = None;
    loop {
        let name_end = name.skip_at_most(128, |byte| is_name_byte(byte) || b"$%[]".contains(&byte));
        let Some(value) = name_end.after("=").filter(|value| value.peek() != b'=') else {
            return list_end;
        };
        let bare_end = || value.skip(|byte| byte > b' ' && byte != b';' && !is_quote(byte));
        let range = value
            .quoted()
            .filter(|_| value.peek() == b'"')
            .unwrap_or_else(|| value.at..bare_end().at);
        if range.is_empty() && list_end.is_none() && value.peek() != b';' {
            return None;
        }
        let is_attribute = values::is_among(name.until(name_end), COOKIE_ATTRIBUTES);
        if !is_attribute && values::is_secret(&search.text[range.clone()], Sense::Credential) {
            search.found(range.clone(), "cookie");
        }
        list_end = Some(range.end);
        let Some(next) = value.to(range.end).skip_one(b"\"").after(";") else {
            return list_end;
        };
        name = next.skip_blanks();
    }
}
