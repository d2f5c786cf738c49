//! The cells under a secret name: in CSV, in a table that a tool prints, and in SQL's `INSERT`.

use std::ops::Range;

use super::Search;
use super::cursor::{Cursor, is_blank, is_break, is_quote};
use crate::names::Sense;
use crate::values;

const RULE: &str = "column";
const MAX_HEADER: usize = 1024;
const MAX_TITLE: usize = 48;
/// What may stand between cells. Blanks come last, since they also pad the others.
const DELIMITERS: &[&str] = &["|", "│", "\t", ",", ";", "  "];

/// Whether a cell may end at `name_end`.
pub(super) fn ends_cell(name_end: Cursor<'_>) -> bool {
    let next = name_end.skip_one(b"\"'`");
    let is_delimiter = |at: Cursor<'_>| DELIMITERS.iter().any(|it| at.after(it).is_some());
    b"\r\n)".contains(&next.peek()) || is_delimiter(next) || is_delimiter(next.skip_one(b" "))
}

/// Reads the table in whose header a name may end at `name_end`, and says where to go on.
pub(super) fn read(search: &mut Search<'_>, name_end: Cursor<'_>) -> usize {
    let start = name_end.back_at_most(MAX_HEADER, |byte| !is_break(byte));
    let end = name_end.skip_at_most(MAX_HEADER, |byte| !is_break(byte));
    let is_line = is_break(start.before()) && is_break(end.peek());
    let table_end = || read_rows(search, start, end);
    is_line.then(table_end).flatten().or_else(|| read_insert(search, start, end)).unwrap_or(end.at)
}

fn read_rows(search: &mut Search<'_>, start: Cursor<'_>, end: Cursor<'_>) -> Option<usize> {
    let header = start.until(end).trim();
    let delimiter = *DELIMITERS.iter().find(|delimiter| header.contains(**delimiter))?;
    // Source code and prose have a blank or a line break after each comma.
    if matches!(delimiter, "," | ";") && (header.contains(", ") || header.ends_with(delimiter)) {
        return None;
    }
    let senses = senses(search, cells(start, end, delimiter))?;
    // In a list of names and values, a row is no header.
    let above = start.back_at_most(2, is_break);
    let above = cells(above.back_at_most(MAX_HEADER, |byte| !is_break(byte)), above, delimiter);
    if above.count() == senses.len() && !header.starts_with(|c: char| c.is_ascii_uppercase()) {
        return None;
    }
    let mut table_end = end;
    loop {
        let row = table_end.skip_one(b"\r").skip_one(b"\n");
        let row_end = row.line_end();
        let found: Vec<_> = cells(row, row_end, delimiter).collect();
        let is_rule = row.until(row_end).chars().all(|c| "-+=|: ─┼├┤".contains(c));
        if row.at == row_end.at || !is_rule && found.len() != senses.len() {
            return Some(table_end.at);
        }
        if !is_rule {
            take(search, found, &senses);
        }
        table_end = row_end;
    }
}

/// `INSERT INTO users (name, password) VALUES ('ann', '…'), ('bob', '…')`
fn read_insert(search: &mut Search<'_>, start: Cursor<'_>, end: Cursor<'_>) -> Option<usize> {
    let line = start.until(end);
    let insert = line.find("INSERT INTO ").or_else(|| line.find("insert into "))?;
    let list = start.to(start.at + insert + line[insert..].find('(')? + 1);
    let mut close = list.skip_at_most(MAX_HEADER, |byte| byte != b')');
    let senses = senses(search, cells(list, close, ","))?;
    let is_between = |byte: u8| byte.is_ascii_whitespace() || b"),VALUESvalues".contains(&byte);
    while let Some(row) = close.skip(is_between).after("(") {
        close = unquoted(row, |at| at.peek() == b')' || at.after(";\n").is_some());
        let is_text = |cell: &Range<usize>| is_quote(row.to(cell.start).before());
        let found = cells(row, close, ",").map(|cell| if is_text(&cell) { cell } else { 0..0 });
        take(search, found.collect(), &senses);
    }
    Some(close.at)
}

/// What each title says of its column, if all are titles and one is a secret's.
fn senses(
    search: &Search<'_>,
    titles: impl Iterator<Item = Range<usize>>,
) -> Option<Vec<Option<Sense>>> {
    let sense = |range: Range<usize>| {
        let title = &search.text[range.clone()];
        let is_title = |byte: u8| byte.is_ascii_alphanumeric() || b"_-. #()/".contains(&byte);
        (title.len() <= MAX_TITLE && title.bytes().all(is_title) && !values::is_digits(title))
            .then(|| search.sense(range))
    };
    let senses: Vec<_> = titles.map(sense).collect::<Option<_>>()?;
    (senses.len() > 1 && senses.iter().any(Option::is_some)).then_some(senses)
}

/// A column of `secrets` or `tokens` often names or counts them, so it goes by the look of a cell.
fn take(search: &mut Search<'_>, cells: Vec<Range<usize>>, senses: &[Option<Sense>]) {
    for (cell, sense) in cells.into_iter().zip(senses) {
        let value = &search.text[cell.clone()];
        let is_secret = match *sense {
            Some(sense @ (Sense::Password | Sense::Added)) => {
                !values::is_mode(value) && values::is_secret(value, sense)
            }
            Some(sense) => values::is_random(value) && values::is_secret(value, sense),
            None => false,
        };
        if is_secret {
            search.found(cell, RULE);
        }
    }
}

/// The cells from `start` to `end`, without their padding and quotes.
fn cells<'t>(
    start: Cursor<'t>,
    end: Cursor<'t>,
    delimiter: &'static str,
) -> impl Iterator<Item = Range<usize>> {
    let is_padding = move |byte| is_blank(byte) && delimiter.as_bytes() != [byte] || is_break(byte);
    let end = end.back_at_most(end.at - start.at, is_padding);
    let mut next = Some(Cursor::new(&start.text[..end.at], start.at));
    std::iter::from_fn(move || {
        let cell = next?.skip(is_padding);
        let from = cell.quoted().map_or(cell, |inside| cell.to(inside.end));
        let cell_end = from.to(from.rest().find(delimiter).map_or(end.at, |at| from.at + at));
        next = cell_end.after(delimiter);
        let trimmed = cell_end.back_at_most(cell_end.at - cell.at, is_padding);
        Some(cell.quoted().unwrap_or(cell.at..trimmed.at))
    })
}

/// The first place outside quotes that `is_end`, or the end of the text.
fn unquoted<'t>(mut at: Cursor<'t>, is_end: impl Fn(Cursor<'t>) -> bool) -> Cursor<'t> {
    while !at.rest().is_empty() && !is_end(at) {
        let last = at.quoted().map_or(at.at, |inside| inside.end);
        at = at.to(at.text.ceil_char_boundary(last + 1));
    }
    at
}
