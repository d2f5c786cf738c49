//! Arrays in which one item shows another to be secret: header pairs, arguments, the lines of a
//! private key, and the columns of a table.

use jsonfit_core::{Kind, Node};

use super::marks::Task;
use super::sweep::{Manner, sweep};
use super::{Pass, early_member, name_of};
use crate::REDACTED;
use crate::names::{self, Sense};
use crate::text::commands::{self, Arguments};
use crate::text::{Part, pem};
use crate::values::{self, is_among};

const MAX_NAME: usize = 96;

/// Searches the array that `item` is in, if the item gives cause. Says whether it does.
pub(super) fn visit_item<'d>(pass: &mut Pass<'d>, item: Node<'d>) -> bool {
    let text = item.as_str().unwrap_or_default();
    let is_cue = commands::is_option(&text)
        || sense_of(pass, &text).is_some()
        || text.len() < MAX_NAME && pem::is_header(&text);
    if is_cue
        && let Some(list) = pass.parent(item)
        && pass.marks.begin(list, Task::List)
    {
        hide_after_names(pass, list);
        hide_arguments(pass, list);
        hide_key_lines(pass, list);
        hide_columns(pass, list);
    }
    is_cue
}

fn sense_of(pass: &Pass<'_>, item: &str) -> Option<Sense> {
    let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    let sense = || pass.scanner.rules.sense(item);
    (item.len() <= MAX_NAME && item.bytes().all(is_name_byte)).then(sense)?
}

/// `["--password", "…"]`, `["Authorization", "…"]`, and flat lists of names and values.
fn hide_after_names<'d>(pass: &mut Pass<'d>, list: Node<'d>) {
    for (index, (item, next)) in list.children().zip(list.children().skip(1)).enumerate() {
        let name = item.as_str().unwrap_or_default();
        let Some(sense) = sense_of(pass, &name) else { continue };
        let value = next.as_str().unwrap_or_default();
        if name.starts_with('-') {
            let is_option = value.starts_with("--") || value.starts_with('-') && value.len() <= 8;
            if !is_option && !next.is_container() {
                sweep(pass, next, Manner::Content(sense), "argument");
            }
        } else if index % 2 == 0 && is_value(list, next, &value) {
            sweep(pass, next, Manner::Named(sense), "pair");
        } else if sense.is_enough() && !next.is_container() && !value.contains('-') {
            sweep(pass, next, Manner::Named(Sense::Possible), "pair");
        }
    }
}

/// Whether the item after a name is its value. In `["password", "email"]` it is another name.
fn is_value(list: Node<'_>, item: Node<'_>, text: &str) -> bool {
    // A list of names keeps to one case style, which a header and its value do not.
    let is_capital =
        |it: Node<'_>| it.escaped().is_some_and(|it| it.starts_with(char::is_uppercase));
    let is_header = list.children().take(2).map(is_capital).eq([true, false]);
    let is_pair = (list.key().is_none() || is_header) && list.children().take(3).count() == 2;
    let is_headers = values::ends_with_word(name_of(list), "headers");
    let is_word = values::is_wordlike(text.trim_end_matches(|c: char| c.is_ascii_digit()));
    match item.kind() {
        Kind::String if text.contains(REDACTED) => false,
        Kind::String if text.contains(' ') => is_pair || is_headers,
        Kind::String if is_word => {
            (is_pair || name_of(list) == "rawHeaders")
                && names::sense(text).is_none()
                && !names::is_label(text)
        }
        Kind::String => true,
        _ => (is_pair || is_headers) && item.spelling().len() >= 4,
    }
}

/// Short options, which mean a password only to some programs.
fn hide_arguments<'d>(pass: &mut Pass<'d>, list: Node<'d>) {
    let mut arguments = Arguments::default();
    let command =
        pass.parent(list).and_then(|it| early_member(it, &["command", "entrypoint", "path"]));
    let command = command.filter(|it| it.id() != list.id()).into_iter();
    for word in command.flat_map(|it| it.subtree().take(8)).filter_map(Node::as_str) {
        arguments.secret_in(&word[..word.floor_char_boundary(MAX_NAME)]);
    }
    for item in list.children() {
        let word = item.as_str().unwrap_or_default();
        match arguments.secret_in(&word) {
            Some(start) if start == 0 || item.held().is_some() => pass.marks.hide(item, "argument"),
            Some(start) => pass
                .marks
                .hide_parts(item, vec![Part { range: start..word.len(), rule: "argument" }]),
            None => {}
        }
    }
}

/// Notebooks and logs keep a text as an array of its lines.
fn hide_key_lines<'d>(pass: &mut Pass<'d>, list: Node<'d>) {
    let mut is_in_key = false;
    for item in list.children() {
        let line = item.as_str().unwrap_or_default();
        if is_in_key && pem::is_body(&line) {
            sweep(pass, item, Manner::Content(Sense::Password), "private-key");
        } else {
            is_in_key = pem::is_header(&line) || is_in_key && line.contains(": ");
        }
    }
}

/// `{"columns": ["user", "password"], "rows": [[…]]}`, or a first row that names the columns.
pub(super) fn hide_columns<'d>(pass: &mut Pass<'d>, header: Node<'d>) {
    let Some(parent) = pass.parent(header) else { return };
    let is_title = |it: Node<'_>| it.escaped().is_some_and(values::is_wordlike);
    let rows = if is_among(name_of(header), &["columns", "cols", "fields", "header", "headers"]) {
        early_member(parent, &["rows", "data", "values", "records"])
    } else {
        let is_first =
            parent.kind() == Kind::Array && parent.id().index() + 1 == header.id().index();
        Some(parent).filter(|_| is_first && header.children().all(is_title))
    };
    let Some(rows) = rows.filter(|&rows| pass.marks.begin(rows, Task::Table)) else { return };
    let title = |column: Node<'d>| column.escaped().or_else(|| column.get("name")?.escaped());
    let senses: Vec<_> = header.children().map(|it| sense_of(pass, title(it)?)).collect();
    // Two items that start with a secret name are a pair, not a header.
    if header.key().is_none() && matches!(senses[..], [Some(_), _]) {
        return;
    }
    for row in rows.children().filter(|row| row.kind() == Kind::Array && row.id() != header.id()) {
        for (cell, sense) in
            row.children().zip(&senses).filter_map(|(cell, it)| Some((cell, (*it)?)))
        {
            sweep(pass, cell, Manner::Named(sense), "column");
        }
    }
}
