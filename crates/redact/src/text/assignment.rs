//! A secret name and then its value: in a log line, a URL, a command, or any settings format.

use std::ops::Range;

use super::cursor::{Cursor, is_blank, is_break, is_name_byte, is_quote};
use super::link::{self, Link};
use super::{Search, bare, code, headers, margin, phrase, tables, yaml};
use crate::names::{self, Sense};
use crate::values;

const MAX_NAME: usize = 96;
/// Names inside a value up to this long are read too. Longer ones are skipped, to stay linear.
const MAX_REREAD: usize = 256;
/// Harmless as the names of fields, but credentials in a URL.
const PARAMETERS: &[&str] = &["key", "code", "hmac", "sid", "session", "sessionid", "appid"];
/// In prose, these words before `token` make it no credential.
const QUALIFIERS: &[&str] = &["next", "page", "pagination", "continuation", "unexpected"];
/// After these, a variable's name is followed by its value or its default, with no sign between.
const DECLARERS: &[&str] =
    &["ENV ", "setenv ", "setx ", "define(", "env(", "environ.get(", "#define ", "SetEnv "];

pub(super) struct Assignment<'t> {
    pub(super) name: &'t str,
    pub(super) sense: Sense,
    pub(super) link: Link,
    /// Whether a blank follows the sign.
    pub(super) is_spaced: bool,
    /// The name's column, if only indentation is before it.
    pub(super) indent: Option<usize>,
    /// Whether a word that is no margin comes before the name.
    is_mid_line: bool,
    /// The byte before the name.
    before: u8,
    /// Whether the name follows one of the [`DECLARERS`].
    is_declared: bool,
    value: Cursor<'t>,
}

/// Reads the name around `at` and the value after it.
pub(super) fn read(search: &mut Search<'_>, at: usize) -> usize {
    read_added(search, at..at)
}

/// Reads the word for a password that is at `at` and not in ASCII, and the value after it.
pub(super) fn read_foreign(search: &mut Search<'_>, at: usize) -> usize {
    let word = names::FOREIGN_PASSWORDS.iter().find(|word| search.text[at..].starts_with(**word));
    read_added(search, at..at + word.map_or(0, |word| word.len()))
}

/// Reads the name around `known`, which may hold bytes that other names do not.
pub(super) fn read_added(search: &mut Search<'_>, known: Range<usize>) -> usize {
    let end = Cursor::new(search.text, known.end).skip_at_most(MAX_NAME, is_name_byte);
    let start = end.to(known.start).back_at_most(MAX_NAME, is_name_byte);
    let found = search.parts.len();
    let assignment = link::after_name(end).and_then(|it| Assignment::new(search, start, end, it));
    let value_end = assignment.map_or(0, |it| it.take_value(search));
    if let Some(sense) = sense(search, start, end, Link::Colon) {
        if is_data_name(end) {
            search.signs.push(end.at);
            search.note_lines(end.at, margin::OBJECT_REACH);
        }
        // A long run of Base64 has every short word in it somewhere.
        let is_in_blob = values::is_generated(start.until(end));
        let is_faint = matches!(sense, Sense::Key | Sense::Generated);
        if search.parts.len() == found
            && value_end <= end.at + MAX_REREAD
            && !is_faint
            && !is_in_blob
        {
            read_around(search, start, end, sense);
        }
    }
    if value_end > end.at + MAX_REREAD { value_end } else { end.at }
}

/// The rules for a secret name that has no value right after it.
fn read_around(search: &mut Search<'_>, start: Cursor<'_>, end: Cursor<'_>, sense: Sense) {
    let is_cell = tables::ends_cell(end);
    let line_end = end.skip_at_most(MAX_NAME, |byte| !is_break(byte));
    if is_cell || b":{>".contains(&line_end.before()) {
        search.note_lines(end.at, margin::LINE_REACH);
    }
    yaml::read_entry(search, start, end, sense);
    if is_cell && end.at >= search.table_end {
        search.table_end = tables::read(search, end);
    }
    phrase::read(search, start, end, sense);
}

/// Whether a string ends at `end` and is not the key of a mere count, or a bare key of a container.
fn is_data_name(end: Cursor<'_>) -> bool {
    let end = end.skip(|byte| byte == b'\\');
    let closed = end.skip_one(b"\"'");
    let value = [":", "=>", " = "].iter().find_map(|sign| closed.after(sign));
    let first = value.map_or(b' ', |value| value.skip_blanks().peek());
    if closed.at > end.at { !first.is_ascii_digit() } else { b"{[".contains(&first) }
}

fn has_generated_value(key_end: Cursor<'_>) -> bool {
    let start = key_end.skip_at_most(8, |byte| b"\\\"': =>".contains(&byte));
    let end = start.skip_at_most(MAX_REREAD, |byte| byte > b' ' && !b"\\\"',;&".contains(&byte));
    values::is_generated(start.until(end))
}

impl<'t> Assignment<'t> {
    fn new(
        search: &Search<'_>,
        start: Cursor<'t>,
        end: Cursor<'t>,
        found: (Link, Cursor<'t>),
    ) -> Option<Self> {
        let (name, before) = (start.until(end), start.before());
        let (link, link_end) = link::confirm(start, end, found)?;
        let value = link_end.skip_blanks();
        let value = value.after("!!str ").unwrap_or(value);
        let is_spaced = value.at > link_end.at;
        let sense = sense(search, start, end, link)?;
        let indent = yaml::indent(start);
        let is_mid_line = margin::follows_word(start) && !end.until(value).contains('\n');
        let lead = start.back_at_most(1, is_quote);
        let is_declared = DECLARERS.iter().any(|word| lead.text[..lead.at].ends_with(word));
        Some(Assignment {
            name,
            sense,
            link,
            is_spaced,
            indent,
            is_mid_line,
            before,
            is_declared,
            value,
        })
    }

    /// Takes the value if it is a secret, and says how far it was read without quotes.
    fn take_value(&self, search: &mut Search<'_>) -> usize {
        let opens_block = b"\r\n|>".contains(&self.value.peek());
        let reach = if opens_block { margin::BLOCK_REACH } else { margin::LINE_REACH };
        if opens_block || !self.is_mid_line {
            search.note_lines(self.value.at, reach);
        }
        if let Some(end) = self.take_structured(search) {
            return end;
        }
        let value = headers::after_word_scheme(self.value);
        let is_announced = value.is_some();
        let value = value.unwrap_or(self.value);
        if let Some(inside) = self.quoted(value) {
            self.take_quoted(search, inside);
            return 0;
        }
        let word_end = self.word_end(value);
        let word = value.until(word_end);
        let is_opener = matches!(value.peek(), b'{' | b'[' | b'(')
            && (self.is_spaced
                || self.link != Link::Equals
                || word.contains('"')
                || word_end.peek() == b',');
        let is_option = self.link == Link::Option && (word.starts_with('-') || is_announced);
        let object = value.skip_one(b"[");
        if is_opener && object.peek() == b'{' && self.sense.is_enough() {
            search.named_brackets.insert(value.at, self.sense);
            take_members(search, object);
        }
        // Code passes a variable on under its own name.
        let is_passed_on = self.sense != Sense::Password && word == self.name && self.is_spaced;
        if is_opener || is_option || is_passed_on || values::is_stand_in(word) {
            return word_end.at;
        }
        if code::is_harmless(self, value, word) {
            // A declaration may go on to a default: `password: str = "…"`.
            let default = word_end.after(" = ").and_then(Cursor::quoted);
            default.into_iter().for_each(|inside| self.take_quoted(search, inside));
            return word_end.at;
        }
        let end = if is_announced { word_end } else { self.bare_end(value, word_end) };
        // Minified code assigns variables of a letter or two.
        if end.at - value.at > 2 {
            self.take(search, value.at..end.at);
        }
        end.at
    }

    /// The values that have a syntax of their own.
    fn take_structured(&self, search: &mut Search<'_>) -> Option<usize> {
        let ends_with = |word| values::ends_with_word(self.name, word);
        let in_list = self.value.after("[").filter(|_| self.value.after(crate::REDACTED).is_none());
        let header = in_list.unwrap_or(self.value);
        let items = in_list.or_else(|| self.value.after("("));
        let strings = items.filter(|first| is_quote(first.skip_blanks().peek()));
        match self.link {
            Link::Element => Some(self.take_element(search)),
            Link::Adjacent | Link::Option => None,
            _ if strings.is_some() => strings.map(|first| self.take_list(search, first)),
            _ if ends_with("cookie") || ends_with("cookies") => {
                headers::read_cookies(search, header)
            }
            _ if ends_with("authorization") => headers::read_parameters(search, header),
            _ => None,
        }
        .or_else(|| {
            let indent = self.indent.filter(|_| self.link == Link::Colon)?;
            let sense = if self.sense == Sense::Likely && is_break(self.value.peek()) {
                Sense::Tokens
            } else {
                self.sense
            };
            yaml::read_block(search, self.value, indent, sense)
        })
    }

    fn take_element(&self, search: &mut Search<'_>) -> usize {
        let start = self.value.skip(|byte| byte.is_ascii_whitespace());
        let (start, end) = match start.after("<![CDATA[") {
            Some(data) => {
                (data, data.to(data.at + data.rest().find("]]>").unwrap_or(data.rest().len())))
            }
            None => (start, start.skip(|byte| byte != b'<')),
        };
        // `<password>` in a usage text is a placeholder: nothing closes it.
        let is_cut_off = end.rest().is_empty() && values::is_random(start.until(end));
        if is_cut_off || end.after("</").or(end.after("]]>")).is_some() {
            self.take(search, start.at..start.at + start.until(end).trim_end().len());
        }
        end.at
    }

    fn take_list(&self, search: &mut Search<'_>, mut item: Cursor<'_>) -> usize {
        while let Some(inside) = item.skip_blanks().quoted() {
            item = item.to(inside.end).skip_one(b"\"'`").skip_one(b",");
            self.take_quoted(search, inside);
        }
        item.at
    }

    /// The inside of the string at `value`, unless its quote closes one that the name is in.
    fn quoted(&self, value: Cursor<'t>) -> Option<Range<usize>> {
        let prefixed = value.skip_one(b"bfru");
        let quote = prefixed.after("\"\"").filter(|third| third.peek() == b'"').unwrap_or(prefixed);
        let inside = quote.quoted()?;
        let first = value.to(inside.start);
        let is_unpaired =
            self.before == quote.peek() || value.to(inside.end).peek() != quote.peek();
        let is_closing = [" +", ", ", ");"].iter().any(|code| first.after(code).is_some())
            || is_unpaired && b" ,;)+\n".contains(&first.peek());
        Some(if is_closing { inside.start..inside.start } else { inside })
    }

    fn take_quoted(&self, search: &mut Search<'_>, inside: Range<usize>) {
        let value = Cursor::new(&search.text[..inside.end], inside.start);
        let start = headers::after_word_scheme(value).unwrap_or(value);
        if self.sense == Sense::Password
            || !(values::is_setting(start.rest()) || names::is_caption(start.rest(), self.name))
        {
            self.take(search, start.at..inside.end);
        }
    }

    fn is_parameter(&self) -> bool {
        self.link == Link::Equals && b"?&".contains(&self.before)
    }

    fn word_end(&self, value: Cursor<'t>) -> Cursor<'t> {
        if self.is_parameter() { bare::parameter_end(value) } else { bare::word_end(value) }
    }

    fn bare_end(&self, value: Cursor<'t>, word_end: Cursor<'t>) -> Cursor<'t> {
        let is_chosen =
            self.sense.is_enough() && self.sense != Sense::Likely || self.sense == Sense::Phrase;
        let is_variable = !self.name.bytes().any(|byte| byte.is_ascii_lowercase());
        let has_line = self.indent.is_some() && (self.is_spaced || is_variable);
        match self.link {
            Link::Equals if self.before == b';' => {
                bare::field_end(value).filter(|end| end.at > word_end.at).unwrap_or(word_end)
            }
            Link::Equals | Link::Colon if is_chosen && has_line => {
                bare::line_value_end(value, word_end)
            }
            _ => word_end,
        }
    }

    /// With no sign between them, a word after a name is mostly prose, and must look random.
    fn sense_for(&self, value: &str) -> Sense {
        let is_quoted = is_quote(self.value.peek());
        let is_sql = self.name == "PASSWORD" && is_quoted;
        let is_setting = names::is_variable(self.name) && self.is_declared;
        let is_chosen = self.sense == Sense::Password && values::is_word_with_digits(value);
        let is_certain = self.link != Link::Adjacent || is_sql || is_setting || is_chosen;
        if is_certain || self.sense == Sense::Key { self.sense } else { self.sense.doubted() }
    }

    /// Whether the colon only joins the parts of a scope, a rule or a package: `secrets:read`,
    /// `@password:filter`.
    fn is_compound(&self, value: &str) -> bool {
        let is_scope = || {
            (self.sense != Sense::Password || self.before == b'@')
                && !value.contains(|c: char| c.is_ascii_digit())
                && !values::is_random(value)
        };
        let has_version = || value.rsplit_once(':').is_some_and(|it| values::is_version(it.1));
        let has_epoch = self.name.rsplit_once('-').is_some_and(|it| values::is_digits(it.1))
            && value.starts_with(|c: char| c.is_ascii_digit())
            && value.contains('.');
        self.link == Link::Colon
            && !self.is_spaced
            && !is_quote(self.value.peek())
            && (is_scope() || has_version() || has_epoch)
    }

    fn take(&self, search: &mut Search<'_>, range: Range<usize>) {
        let value = &search.text[range.clone()];
        let is_version = self.link == Link::Adjacent && values::is_version(without_epoch(value));
        if !is_version
            && !self.is_compound(value)
            && values::is_secret(value, self.sense_for(value))
        {
            let rule = match self.link {
                Link::Option => "argument",
                _ if self.is_parameter() => "url-parameter",
                _ => "assignment",
            };
            search.found(range, rule);
        }
    }
}

/// A package's version may start with an epoch: `1:4.8`.
fn without_epoch(version: &str) -> &str {
    version.split_once(':').filter(|it| values::is_digits(it.0)).map_or(version, |it| it.1)
}

/// Takes the generated strings of the flat object at `brace`, but for ids and other labels. Unlike
/// the rules of structure, this also reads source code that is no data.
fn take_members(search: &mut Search<'_>, brace: Cursor<'_>) {
    let mut at = brace.skip_one(b"{");
    let (end, mut key) = (at.skip_at_most(MAX_REREAD * 4, |byte| !b"{}".contains(&byte)), "");
    while at.at < end.at {
        let word = at.quoted().unwrap_or_else(|| at.at..at.skip(is_name_byte).at);
        let text = &at.text[word.clone()];
        if is_quote(at.peek()) && values::is_generated(text) && !names::is_label(key) {
            search.found(word.clone(), "assignment");
        }
        key = if text.is_empty() { key } else { text };
        let is_quoted = is_quote(at.peek());
        at =
            at.to(at.text.ceil_char_boundary(word.end + usize::from(is_quoted || text.is_empty())));
    }
}

fn sense(search: &Search<'_>, start: Cursor<'_>, end: Cursor<'_>, link: Link) -> Option<Sense> {
    let name = start.until(end);
    // Prose spells a name as several words: `API key: …`, `next page token: …`.
    let first = start.back_at_most(1, is_blank).back_at_most(16, |byte| byte.is_ascii_alphabetic());
    if name == "passe" && start.text[..start.at].ends_with("ot de ") {
        return Some(Sense::Password);
    }
    let qualifier = first.until(start).trim_end();
    // In prose, a GPG key is a public one's fingerprint.
    let qualifies = name == "code"
        || name.eq_ignore_ascii_case("key") && !values::is_among(qualifier, &["gpg", "pgp"])
        || values::is_among(qualifier, QUALIFIERS);
    let is_phrase = link != Link::Equals && start.before() == b' ' && qualifies;
    let sense = search.sense(if is_phrase { first.at } else { start.at }..end.at);
    let is_parameter = link == Link::Equals && b"?&;".contains(&start.before());
    let last_word = name.rsplit(['-', '_']).next().unwrap_or(name);
    let is_signature = link == Link::Equals && values::is_among(last_word, &["signature", "sig"]);
    match sense {
        None | Some(Sense::Opaque) if is_signature && is_parameter => Some(Sense::Credential),
        None if is_signature => Some(Sense::Possible),
        None | Some(Sense::Opaque)
            if is_parameter && values::is_among(name, PARAMETERS) && !is_object_key(end) =>
        {
            Some(Sense::Possible)
        }
        // Test runners write `PASS: name`, and Kubernetes writes `secret "name" not found`.
        Some(Sense::Likely) if link == Link::Colon && name == "PASS" => None,
        Some(Sense::Collection) if link == Link::Adjacent && is_resource(name, end) => None,
        Some(sense) if link == Link::Adjacent && (sense == Sense::Likely || !sense.is_enough()) => {
            None
        }
        None if !has_generated_value(end) || is_parameter && is_object_key(end) => None,
        None if name.eq_ignore_ascii_case("key") => names::faint_sense(name),
        None if link == Link::Adjacent => None,
        // Unlike a record's field, a variable is seldom an id.
        None if link != Link::Colon => names::faint_sense(name).and(Some(Sense::Generated)),
        None => names::faint_sense(name),
        sense => sense,
    }
}

/// Whether a bare `secret` is followed by the name of one: quoted, or in several parts.
fn is_resource(name: &str, name_end: Cursor<'_>) -> bool {
    let word = name_end.skip_blanks();
    let end = word.skip_at_most(MAX_NAME, |byte| byte.is_ascii_alphanumeric());
    name.len() <= "secrets".len() && (end.at == word.at || b"-_/".contains(&end.peek()))
}

/// Object stores take a file's path as `?key=`.
fn is_object_key(name_end: Cursor<'_>) -> bool {
    let end = name_end.skip_at_most(MAX_REREAD, |byte| byte > b' ' && byte != b'&');
    let value = name_end.until(end);
    (value.contains('/') || value.contains("%2F")) && value.contains('.')
}
