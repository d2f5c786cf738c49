//! What stands between a name and its value.

use super::cursor::{Cursor, is_blank, is_name_byte, is_quote};
use crate::values;

/// What joins a name to its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// `name=value`, `name => value`, `name := value`
    Equals,
    /// `name: value`
    Colon,
    /// `--name value`
    Option,
    /// `<name>value</name>`
    Element,
    /// `name value`, `("name", "value")`
    Adjacent,
}

/// Between two words, these may mean that the second is the value of the first.
const GAPS: &[&str] = &[" is ", " provided: ", " - ", " | ", " ", "\t"];

/// What follows the name that ends at `end`: the link, and where it ends.
pub(super) fn after_name(end: Cursor<'_>) -> Option<(Link, Cursor<'_>)> {
    let closed = end.skip_one(b"\"'`").skip_one(b"]").skip_at_most(2, |byte| byte == b'*');
    let if_quoted = |literal| closed.after(literal).filter(|_| closed.at > end.at);
    let paired = || sign(pair_value_name(closed)?);
    let multipart = || Some((Link::Equals, if_quoted("\r\n\r\n")?));
    let adjacent = || {
        let called = || end.after("(").filter(|argument| is_quote(argument.peek()));
        let gap = GAPS.iter().find_map(|gap| end.after(gap));
        Some((Link::Adjacent, gap.or_else(|| if_quoted(",")).or_else(called)?))
    };
    sign(closed).or_else(paired).or_else(multipart).or_else(adjacent)
}

/// The link as it reads once the start of the name is known, if it still is one.
pub(super) fn confirm<'t>(
    start: Cursor<'t>,
    end: Cursor<'t>,
    (link, link_end): (Link, Cursor<'t>),
) -> Option<(Link, Cursor<'t>)> {
    match link {
        Link::Adjacent if is_tag(start) => Some((Link::Element, tag_end(end)?)),
        Link::Adjacent if start.peek() == b'-' => Some((Link::Option, link_end)),
        Link::Adjacent if !is_long_word(link_end.skip_blanks()) => None,
        Link::Element if start.before() == b'/' && link_end.at == end.at + 1 => None,
        Link::Colon if is_step(start) && !is_blank(link_end.peek()) => None,
        _ => Some((link, link_end)),
    }
}

/// Whether `name` is a step of a path or an ARN. Windows starts an option with a slash.
fn is_step(name: Cursor<'_>) -> bool {
    b":/".contains(&name.before()) && !name.text[..name.at].ends_with(" /")
}

fn sign(from: Cursor<'_>) -> Option<(Link, Cursor<'_>)> {
    let sign = from.skip_at_most(48, is_blank);
    let (link, length) = match sign.rest().as_bytes() {
        [b'=', b'=', ..] | [b':', b':', ..] | [b':', b'/', b'/', ..] => return None,
        [b'=', b'>', ..] | [b':' | b'?', b'=', ..] => (Link::Equals, 2),
        [b'=', ..] => (Link::Equals, 1),
        [b':', b'*', b'*', b' ', ..] => (Link::Colon, 3),
        [b':', ..] => (Link::Colon, 1),
        _ if sign.after("：").is_some() => (Link::Colon, "：".len()),
        [b'>', ..] if sign.at == from.at => (Link::Element, 1),
        _ => return None,
    };
    Some((link, sign.to(sign.at + length)))
}

/// The end of the word `value` in `name: PASSWORD, value: …` and its kin.
fn pair_value_name(from: Cursor<'_>) -> Option<Cursor<'_>> {
    // A property list has `<key>…</key><string>`, and .NET's settings `<setting name="…" …><value>`.
    let is_plist = from.after("</key>").is_some();
    let from = from.after(" serializeAs=\"String\">").unwrap_or(from);
    let from =
        from.after("</").map_or(from, |tag| tag.skip_at_most(32, is_name_byte).skip_one(b">"));
    let start = from.skip_one(b",").skip_at_most(96, |b| b.is_ascii_whitespace()).skip_one(b"\"'<");
    let end = start.skip_at_most(24, is_name_byte);
    let names: &[_] = if is_plist { &["value", "string"] } else { &["value", "parametervalue"] };
    values::is_among(start.until(end), names).then(|| end.skip_one(b"\"'"))
}

/// Spares reading the name in most prose, where the next word is short.
fn is_long_word(value: Cursor<'_>) -> bool {
    value.peek() == b'\'' || value.skip_at_most(7, |byte| byte > b' ').at == value.at + 7
}

fn is_tag(name: Cursor<'_>) -> bool {
    name.back_at_most(16, |byte| is_name_byte(byte) || byte == b':').before() == b'<'
}

/// The end of an opening tag that has attributes.
fn tag_end(name_end: Cursor<'_>) -> Option<Cursor<'_>> {
    let end = name_end.skip_at_most(256, |byte| !b"<>".contains(&byte));
    end.after(">").filter(|_| end.before() != b'/')
}
