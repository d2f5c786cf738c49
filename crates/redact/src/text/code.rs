//! Tells an unquoted secret from the source code and prose that stand in the same place.

use super::assignment::Assignment;
use super::cursor::{Cursor, is_break, is_quote};
use super::link::Link;
use crate::names::{self, Sense};
use crate::values::{ends_with_word, has_random_run, is_among, is_digits, is_mode, is_wordlike};

#[rustfmt::skip]
const LITERALS: &[&str] = &[
    "null", "nil", "none", "undefined", "true", "false", "yes", "no", "n/a", "required", "optional",
    "function", "await", "new", "this", "self", "void", "typeof", "lambda", "async", "redacted",
];
#[rustfmt::skip]
pub(super) const TYPES: &[&str] = &[
    "string", "str", "text", "char", "varchar", "bytes", "byte", "number", "int", "integer", "long",
    "bool", "boolean", "any", "unknown", "object", "dict", "list", "array", "u8", "u32", "u64",
    "varchar2", "i32", "i64", "usize", "uint8array", "const", "mut", "impl",
];
#[rustfmt::skip]
const TYPE_ENDINGS: &[&str] = &[
    "String", "Str", "Bytes", "Buffer", "Type", "Field", "Ref", "Provider", "Credentials", "Config",
    "Jar",
];
#[rustfmt::skip]
const RECEIVERS: &[&str] = &[
    "this", "self", "process", "os", "env", "config", "conf", "cfg", "settings", "options", "opts",
    "args", "params", "props", "req", "request", "res", "response", "ctx", "var", "local", "data",
    "module", "secrets",
];
/// Words that start a remark about a secret: `password: must be longer`.
#[rustfmt::skip]
const REMARKS: &[&str] = &[
    "a", "an", "the", "is", "was", "are", "has", "have", "not", "must", "should", "can", "cannot",
    "could", "will", "does", "to", "for", "of", "in", "on", "or", "and", "if", "with", "when", "too",
    "your", "please", "enter", "use", "see", "invalid", "incorrect", "wrong", "missing", "expired",
    "empty", "failed", "error", "unable", "unset", "denied", "permission", "access", "connection",
    "context", "timeout", "unauthorized", "option", "flag", "argument", "value", "field",
    "arguments", "options", "flags", "parameter", "parameters",
];

/// Whether the unquoted `word` at `value` is something other than a secret.
pub(super) fn is_harmless(assignment: &Assignment<'_>, value: Cursor<'_>, word: &str) -> bool {
    let after = value.to(value.at + word.len());
    is_among(word, LITERALS)
        || is_minified(value)
        || is_expression(assignment, value)
        || assignment.link == Link::Colon && is_type(assignment, value, after)
        || assignment.link == Link::Adjacent && is_among(word, TYPES)
        || is_variable(assignment, word, after)
        || is_prose(assignment, word, after)
}

/// Minified code has `!0` for true, and joins one-letter variables to strings.
fn is_minified(value: Cursor<'_>) -> bool {
    let after_variable = value.skip_at_most(2, |byte| byte.is_ascii_alphabetic());
    ["!0,", "!1,"].iter().any(|flag| value.after(flag).is_some())
        || after_variable.after("+\"").is_some()
}

/// A call, an index, a member of something, or a command's output.
fn is_expression(assignment: &Assignment<'_>, value: Cursor<'_>) -> bool {
    let start = value.skip_at_most(2, |byte| b"!&*@$".contains(&byte));
    let end = start.skip_at_most(96, |byte| byte.is_ascii_alphanumeric() || b"_.:".contains(&byte));
    let path = start.until(end);
    let is_identifier =
        |part: &str| is_wordlike(part.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_path = !path.is_empty()
        && path.split(['.', ':']).all(|part| part.is_empty() || is_identifier(part));
    // A full stop that ends a sentence names no member.
    let is_member = path.trim_end_matches('.').split_once('.').is_some_and(|(receiver, member)| {
        is_among(receiver, RECEIVERS)
            || ends_with_word(assignment.name, member)
            || assignment.is_spaced && names::sense(member).is_some()
    });
    value.after("$(").is_some()
        || is_path
            && (is_member
                || path.contains("::")
                || value.peek() == b'$' && end.after("->").is_some())
        || (is_path || assignment.is_spaced && start.peek().is_ascii_alphabetic())
            && has_arguments(end, assignment.is_spaced)
}

/// Whether brackets with an argument in them are next, and not just more of a password.
fn has_arguments(name_end: Cursor<'_>, is_spaced: bool) -> bool {
    let bracket = name_end.skip_one(b"!");
    let start = bracket.skip_one(b"([<");
    let end = start.skip_at_most(64, |byte| !b")]>\n".contains(&byte));
    let argument = start.until(end);
    let is_closed = b")]>".contains(&end.peek());
    start.at > bracket.at
        && bracket.after("</").is_none()
        && (argument.is_empty()
            || is_quote(start.peek())
            || (is_closed || is_spaced) && !has_random_run(argument))
}

fn is_type(assignment: &Assignment<'_>, value: Cursor<'_>, after: Cursor<'_>) -> bool {
    let path = value.until(after).trim_matches(['&', '*', '?', '!', '[', ']']);
    let name = path.rsplit(['.', '_']).next().unwrap_or(path);
    let is_capitalized = name.starts_with(|c: char| c.is_ascii_uppercase()) && is_wordlike(path);
    let has_ending = TYPE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_declared = b";,)}=|".contains(&after.skip_blanks().peek());
    // No machine makes a token of capitalized words, but a person may choose such a password.
    let is_made = !matches!(assignment.sense, Sense::Password | Sense::Added | Sense::Collection);
    let is_namesake = assignment.name != name && assignment.name.eq_ignore_ascii_case(name);
    is_among(path, TYPES)
        || is_capitalized && is_namesake
        || value.after("&'").is_some()
        || is_capitalized && (has_ending || is_declared || is_made && names::sense(name).is_some())
}

/// `password: userPassword,`, `connect(token=token)` and `let key = other` pass a variable on.
fn is_variable(assignment: &Assignment<'_>, word: &str, after: Cursor<'_>) -> bool {
    let name = word.trim_start_matches('$');
    let next = after.skip_blanks().peek();
    let is_passed = b",)}".contains(&next) || next == b';' && assignment.is_spaced;
    let is_secret_name = || names::sense(name).is_some() || word.starts_with('$');
    // A settings file has `password = word` on a line to itself, and seldom indents it.
    let is_setting = match assignment.indent {
        Some(0) => !assignment.name.starts_with("self.") && next != b';',
        Some(_) => is_break(next) && !name.contains(['_', '.']) && !is_secret_name(),
        None => false,
    };
    let is_statement = assignment.link == Link::Equals && assignment.is_spaced && !is_setting;
    // In code, `pw` is as often a width.
    let is_size = assignment.name == "pw" && name.contains('_');
    is_wordlike(name)
        && !name.contains('-')
        && (is_statement || is_size || is_passed && is_secret_name())
}

fn is_prose(assignment: &Assignment<'_>, word: &str, after: Cursor<'_>) -> bool {
    // A mnemonic is made of plain words, and goes by their number.
    if assignment.link == Link::Equals || assignment.sense == Sense::Phrase {
        return false;
    }
    let word = word.trim_end_matches([':', '!', '?']);
    let goes_on = after.peek() == b' ' && {
        let next = after.skip_blanks().peek();
        next.is_ascii_alphabetic() || is_quote(next)
    };
    let is_last = is_break(after.skip_blanks().peek()) || after.after(" #").is_some();
    let is_alone = assignment.indent.is_some() && is_last;
    let is_plain = word.len() < 16
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        && is_wordlike(word);
    let is_chosen = matches!(assignment.sense, Sense::Password | Sense::Added);
    let is_small = word.len() < 8 && word.trim_end_matches('%').split(['.', ':']).all(is_digits);
    is_among(word, REMARKS)
        || !is_chosen && (is_mode(word) || is_small)
        || !is_chosen && assignment.link == Link::Colon && is_plain && (goes_on || !is_alone)
}
