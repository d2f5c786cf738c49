//! Passwords and tokens before the `@` of an address.

use super::cursor::{Cursor, is_name_byte};
use super::{Search, margin};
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
    let (name, password) = (user.until(user_end), user_end.after(":"));
    let host = password.and_then(|password| {
        password_end(password).filter(|&end| !is_port_and_path(user.to(at), name, password, end))
    });
    // Manuals spell out the form of an address with these very words.
    let is_form = |(_, end): &(_, Cursor<'_>)| user.until(*end) == "username:password";
    if let Some((password, end)) = password.zip(host).filter(|it| !is_form(it)) {
        hide(search, password, end);
    }
    // Code hosts and error trackers take a token in the place of the user.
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
    } else if here.after(":5432:").is_some() {
        // A line of `.pgpass` is `host:port:database:user:password`.
        let end = here.skip_at_most(MAX_USER, |byte| byte > b' ');
        if let Some(password) = here.until(end).splitn(5, ':').nth(4) {
            hide(search, end.to(end.at - password.len()), end);
        }
    } else if let Some(password) = here
        .after("sqlplus ")
        .unwrap_or(here)
        .skip_at_most(MAX_USER, |b| is_in_url(b) && !b"/@".contains(&b))
        .after("/")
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
        } else {
            search.note_lines(end.at, margin::LINE_REACH);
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

/// People paste passwords unescaped, so one may hold any punctuation. It ends at the first `@` that
/// is plainly before a host, or else at the last.
fn password_end(password: Cursor<'_>) -> Option<Cursor<'_>> {
    let bytes = password.rest().as_bytes();
    let is_inside = |&at: &usize| is_in_url(bytes[at]) && !bytes[at..].starts_with(b"://");
    let places = (0..bytes.len().min(MAX_PASSWORD)).take_while(is_inside);
    let mut signs = places.filter(|&at| bytes[at] == b'@').map(|at| password.to(password.at + at));
    let mut end = signs.next()?;
    for next in signs {
        if starts_with_host(&end.until(next)[1..]) {
            break;
        }
        end = next;
    }
    // The colon is that of a URL inside this one, whose password is gone already.
    let is_nested = password.after("//").is_some() && password.until(end).ends_with(REDACTED);
    (!is_nested && end.after("@sha256:").is_none()).then_some(end)
}

/// Whether the text between two `@` is a host and then a path, a query or another address.
fn starts_with_host(text: &str) -> bool {
    let Some(end) = text.find(['/', '?', ',', ';']) else { return false };
    let (host, rest) = text.split_at(end);
    let (name, port) = host.rsplit_once(':').unwrap_or((host, ""));
    let is_domain = name
        .rsplit_once('.')
        .is_some_and(|(_, top)| top.len() > 1 && top.bytes().all(|byte| byte.is_ascii_lowercase()));
    let is_plain =
        name.len() > 1 && name.bytes().all(|b| is_name_byte(b) && !b.is_ascii_uppercase());
    is_plain
        && (is_domain
            || name.parse::<std::net::Ipv4Addr>().is_ok()
            || port.len() > 1 && values::is_digits(port)
            || values::is_wordlike(name) && (rest == "/" || has_parameter(rest)))
}

/// Whether `text` has something like `?user=`.
fn has_parameter(text: &str) -> bool {
    let mut names = text.split(['?', '&', ';']).skip(1).filter_map(|part| part.split_once('='));
    let is_word = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    names.any(|(name, _)| name.len() > 3 && is_word(name) && values::is_wordlike(name))
}

/// Whether what reads as `user:password@` is `host:port/path@`. `scheme_end` is at the `://`.
fn is_port_and_path(
    scheme_end: Cursor<'_>,
    user: &str,
    password: Cursor<'_>,
    end: Cursor<'_>,
) -> bool {
    let text = password.until(end);
    let Some((port, path)) = text.find(['/', '?', '#', ',', ';']).map(|at| text.split_at(at))
    else {
        return false;
    };
    let scheme = scheme_end.back_at_most(16, |byte| byte.is_ascii_alphabetic()).until(scheme_end);
    let is_web = values::is_among(scheme, &["http", "https", "ws", "wss"]);
    let is_host = user.contains('.') || user == "localhost";
    let is_number = port.len() <= 5 && values::is_digits(port);
    let is_random = || !path.contains('.') && values::has_random_run(&path.replace(['/', '+'], ""));
    let is_in_path =
        |byte| is_name_byte(byte) || byte == b'/' || is_web && b"?=&%:#".contains(&byte);
    let is_path = path.starts_with('/') && path.bytes().all(is_in_path);
    let is_variable = port.starts_with(['$', '{']) && values::is_stand_in(port);
    is_variable && path.starts_with('/')
        || is_web && is_host && (is_number || path.ends_with('/'))
        || is_number && (has_parameter(path) || (is_web || is_host) && is_path && !is_random())
}

fn is_token(user: &str) -> bool {
    user.len() >= 16 && !user.contains(['.', '%', '@']) && values::is_random(user)
}

fn is_in_url(byte: u8) -> bool {
    byte > b' ' && byte != b'"'
}
