//! Passwords and tokens before the `@` of an address.

use super::Search;
use super::cursor::{Cursor, is_name_byte};
use crate::names::Sense;
use crate::{REDACTED, values};

const RULE: &str = "url-password";
const MAX_USER: usize = 256;
/// Cloud databases take signed tokens of this size as passwords.
const MAX_PASSWORD: usize = 2048;
/// After these and a colon comes the address of a person or a package, and no password.
const ADDRESS_SCHEMES: &[&str] = &["mailto", "smtp", "sip", "sips", "xmpp", "acct", "npm"];

/// Reads the authority after the `://` at `at`.
pub(super) fn read(search: &mut Search<'_>, at: usize) -> usize {
    let user = Cursor::new(search.text, at + "://".len());
    let user_end = user.skip_at_most(MAX_USER, |byte| is_in_url(byte) && !b":/?#[".contains(&byte));
    let password = user_end.after(":").filter(|&rest| !is_port(rest));
    let host = password.and_then(password_end);
    if let Some((password, end)) = password.zip(host) {
        hide(search, password, end);
    }
    // Code hosts and error trackers take a token in the place of the user.
    let name = user.until(user_end);
    let token = name.split_once('@').map(|(token, _)| token).or(host.map(|_| name));
    if let Some(token) = token.filter(|token| is_token(token)) {
        search.found(user.at..user.at + token.len(), RULE);
    }
    user_end.at
}

/// Reads the addresses without a scheme: Go's `user:password@tcp(…)`, Oracle's `user/password@…`.
pub(super) fn read_address(search: &mut Search<'_>, at: usize) -> usize {
    let here = Cursor::new(search.text, at);
    if here.peek() == b'@' {
        let start = here.back_at_most(MAX_USER, is_in_url);
        let user = start.until(here).find("://").map_or(start, |at| start.to(start.at + at + 3));
        if let Some(colon) = user.until(here).find(':') {
            hide(search, user.to(user.at + colon + 1), here);
        }
    } else if let Some(password) =
        here.skip_at_most(MAX_USER, |b| is_in_url(b) && !b"/@".contains(&b)).after("/")
        && let Some(end) = password_end(password)
    {
        hide(search, password, end);
    }
    at
}

/// Takes the password of each `user:password@host` that has no scheme.
pub(super) fn read_logins(search: &mut Search<'_>) {
    for password in login_passwords(search.text) {
        let end = password.skip(|byte| byte != b'@');
        if is_login(password, end) {
            hide(search, password, end);
        }
    }
}

/// The start of each word between a `:` and an `@`.
pub(super) fn login_passwords(text: &str) -> impl Iterator<Item = Cursor<'_>> {
    let is_in_password = |byte| is_in_url(byte) && !b":/@".contains(&byte);
    memchr::memchr_iter(b'@', text.as_bytes())
        .map(move |at| Cursor::new(text, at).back_at_most(MAX_USER, is_in_password))
        .filter(|start| start.before() == b':')
}

/// A labelled mail address reads the same, so it takes a port, a path or a made-up password.
fn is_login(password: Cursor<'_>, end: Cursor<'_>) -> bool {
    let colon = password.to(password.at - 1);
    let user = colon.back_at_most(MAX_USER, is_name_byte);
    let host = end.skip_one(b"@");
    let host_end = host.skip_at_most(MAX_USER, is_name_byte);
    let (name, word) = (host.until(host_end), password.until(end));
    let is_host = name.starts_with(|c: char| c.is_ascii_alphabetic())
        || name.parse::<std::net::Ipv4Addr>().is_ok();
    let has_port = host_end.after(":").is_some_and(|port| {
        let end = port.skip_at_most(5, |byte| byte.is_ascii_digit());
        end.at > port.at + 1 && !end.peek().is_ascii_alphanumeric()
    });
    let has_path = host_end.peek() == b'/' && !values::is_wordlike(word);
    let is_made_up = word.contains(|c: char| c.is_ascii_uppercase()) && values::is_random(word);
    user.at < colon.at
        && !b":/@".contains(&user.before())
        && !values::is_among(user.until(colon), ADDRESS_SCHEMES)
        && is_host
        && (has_port || has_path || is_made_up && name.contains('.'))
}

fn hide(search: &mut Search<'_>, password: Cursor<'_>, end: Cursor<'_>) {
    if values::is_secret(password.until(end), Sense::Password) {
        search.found(password.at..end.at, RULE);
    }
}

/// People paste passwords unescaped, so one may hold `/`, `#` and `@`: the last `@` before the
/// path ends it.
fn password_end(password: Cursor<'_>) -> Option<Cursor<'_>> {
    let bytes = password.rest().as_bytes();
    let stops = |(at, &byte): (usize, &u8)| {
        byte == b'@' || !is_in_url(byte) || bytes[at..].starts_with(b"://")
    };
    let first = bytes.iter().take(MAX_PASSWORD).enumerate().position(stops)?;
    let first = (bytes[first] == b'@').then(|| password.to(password.at + first))?;
    let host_end = first.skip_at_most(MAX_USER, |byte| is_in_url(byte) && !b"/?,;".contains(&byte));
    // What follows an `@` inside a password seldom looks like a host.
    let is_host = first.until(host_end).contains(['.', ':']) || host_end.after("/@").is_some();
    let host_end = host_end.skip_at_most(if is_host { 0 } else { MAX_USER }, |byte| {
        is_in_url(byte) && !b"?,;:".contains(&byte)
    });
    let end = first.to(first.at + first.until(host_end).rfind('@')?);
    let is_path = password.until(end).contains('/')
        && (end.before() == b'/' || b"${".contains(&password.peek()));
    // The colon is that of a URL inside this one, whose password is gone already.
    let is_nested = password.after("//").is_some() && password.until(end).ends_with(REDACTED);
    (!is_path && !is_nested && end.after("@sha256:").is_none()).then_some(end)
}

fn is_port(text: Cursor<'_>) -> bool {
    let end = text.skip_at_most(5, |byte| byte.is_ascii_digit());
    end.at > text.at && b"/?#,;".contains(&end.peek())
}

fn is_token(user: &str) -> bool {
    user.len() >= 16 && !user.contains(['.', '%', '@']) && values::is_random(user)
}

fn is_in_url(byte: u8) -> bool {
    byte > b' ' && byte != b'"'
}
