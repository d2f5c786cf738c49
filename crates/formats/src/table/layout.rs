//! Finds a table's header from its first rows, and judges whether the text is a table at all.

use std::cmp::Reverse;

use jsonfit_core::is_number;

use super::records::{Cell, Row, Rows, Syntax};
use crate::read::head;

const SAMPLE_ROWS: usize = 64;
/// The most rows of titles and export details above a header.
const MAX_TITLE_ROWS: usize = 10;
/// A guess allows one row in this many to have another width than the header.
const ROWS_PER_RAGGED: usize = 10;
/// A longer cell is a sentence, unless quotes show that it was written as a cell.
const MAX_NAME_WORDS: usize = 6;
/// From this width on, some columns may be named by numbers: `Country,Code,2019,2020`.
const LEAST_WIDTH_WITH_NUMBERS: usize = 4;

pub(super) struct Layout {
    pub(super) syntax: Syntax,
    /// Where the header starts. What is before it is plain text.
    pub(super) start: usize,
    pub(super) is_convincing: bool,
    /// Rows as wide as the header, and that width. The delimiter with most is the right one.
    agreement: (usize, usize),
}

/// Whether few enough of a table's rows have another width than its header.
pub(super) fn is_regular(rows: usize, ragged: usize) -> bool {
    // Of a few rows, one may be a total or be cut off.
    ragged <= (rows / ROWS_PER_RAGGED).max(usize::from(rows > 2))
}

impl Layout {
    /// The best layout with one of `syntaxes`. Of equals, the first wins.
    pub(super) fn best(text: &str, syntaxes: &[Syntax]) -> Option<Layout> {
        let layouts = syntaxes.iter().filter_map(|&syntax| Layout::with(text, syntax));
        layouts.min_by_key(|layout| Reverse((layout.is_convincing, layout.agreement)))
    }

    fn with(text: &str, syntax: Syntax) -> Option<Layout> {
        let sample = sample(text, syntax);
        let titles = header_index(&sample).unwrap_or(0);
        let (header, rows) = sample[titles..].split_first()?;
        let agreeing = rows.iter().filter(|row| row.has_width(&header.width())).count();
        let is_table = header.used() > 1 && agreeing > 0;
        let is_convincing = is_table
            && titles <= agreeing + 1
            && is_regular(rows.len(), rows.len() - agreeing)
            && is_header(text, header, rows);
        let agreement = (if is_table { agreeing } else { 0 }, header.used());
        Some(Layout { syntax, start: header.start, is_convincing, agreement })
    }
}

fn sample(text: &str, syntax: Syntax) -> Vec<Row> {
    let head = head(text);
    let (mut rows, mut row, mut sample) = (Rows::new(head, 0, syntax), Row::default(), Vec::new());
    while sample.len() < SAMPLE_ROWS && rows.next(&mut row).unwrap_or(false) {
        sample.push(row.clone());
    }
    sample
}

/// The first row that fills the columns which most rows have. A title fills one or two of them, and
/// a row of group names has gaps.
fn header_index(sample: &[Row]) -> Option<usize> {
    let of_width = |width| sample.iter().filter(move |row| row.cells.len() == width);
    let widths = sample.iter().map(|row| row.cells.len());
    let usual = widths.min_by_key(|&width| (Reverse(of_width(width).count()), width == 1))?;
    let used = of_width(usual).map(Row::used).max()?;
    sample.iter().take(MAX_TITLE_ROWS + 1).position(|row| {
        // The first column may be an index with no name.
        let gaps = row.cells[..row.used()].iter().skip(1).filter(|it| it.range.is_empty()).count();
        row.used() >= used && gaps * 4 <= used
    })
}

/// Whether `header` names the columns of `rows`, rather than being one more line like them.
fn is_header(text: &str, header: &Row, rows: &[Row]) -> bool {
    let cells = &header.cells[..header.used()];
    let value = |row: &Row, column: usize| row.cells.get(column).map(|cell| cell.value(text));
    let is_named = |(column, cell): (usize, &Cell)| {
        let name = cell.value(text);
        let is_like = |row: &&Row| value(row, column).is_some_and(|it| is_alike(&it, &name));
        let is_repeated = rows.iter().filter(is_like).count() * 3 > rows.len();
        let is_quoted = text[..cell.range.start].ends_with('"');
        match name.chars().next() {
            None => true,
            Some('0'..='9') if column == 0 || cells.len() < LEAST_WIDTH_WITH_NUMBERS => false,
            Some('0'..='9') => is_year(&name) || !is_number(&name) && !is_repeated,
            Some(_) => !is_repeated && (is_quoted || is_name(&name)),
        }
    };
    let names = cells.iter().map(|cell| cell.value(text)).filter(|name| !name.is_empty());
    let (count, has_phrase) =
        names.fold((0, false), |(n, any), it| (n + 1, any || it.contains(' ')));
    // Prose has a blank after each comma, and so do lists in source code.
    let is_spaced = cells.iter().skip(1).all(|cell| text[..cell.range.start].ends_with(' '));
    let is_prose = is_spaced && (rows.len() < 2 || has_phrase && count < LEAST_WIDTH_WITH_NUMBERS);
    count > 1 && !is_prose && cells.iter().enumerate().all(is_named)
}

/// Not a sentence, an address, a path or a piece of code or JSON.
fn is_name(cell: &str) -> bool {
    let is_paired = |open, close| cell.matches(open).count() == cell.matches(close).count();
    let starts_well = cell.starts_with(|c: char| c.is_alphabetic() || "_#%@$".contains(c));
    (starts_well || cell.starts_with("[REDACTED]"))
        && cell.split_whitespace().count() <= MAX_NAME_WORDS
        && !cell.contains(['=', '{', '}', '"', ';', '\t', '\x1b'])
        && !cell.contains(": ")
        && !(cell.contains('.') && cell.contains(['/', '@']) && !cell.starts_with('@'))
        && is_paired('(', ')')
        && is_paired('[', ']')
}

/// Whether two cells are the same but for their numbers, or are phrases that start alike, as the
/// lines of a log do.
fn is_alike(one: &str, other: &str) -> bool {
    fn words(cell: &str) -> impl Iterator<Item = &str> {
        cell.split(|c: char| c.is_ascii_digit()).filter(|word| !word.is_empty())
    }
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let first_word = |cell: &'_ str| cell.split_once(' ').map(|(first, _)| first.to_owned());
    has_digit(one) == has_digit(other) && words(one).eq(words(other))
        || one.matches(' ').count() > 1 && first_word(one) == first_word(other)
}

fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year: u16| (1900..2200).contains(&year))
}
