//! Splits a text into rows of cells, each with its place.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::error::Fault;
use crate::spelling::Style;

/// A line with fewer cells than this and than its header is more likely a sentence.
const LEAST_SHORT_ROW: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub(super) delimiter: u8,
    pub(super) has_quotes: bool,
}

#[derive(Clone)]
pub(super) struct Cell {
    /// Without its quotes or, if it has none, without the blanks around it.
    pub(super) range: Range<usize>,
    pub(super) style: Style,
}

impl Cell {
    pub(super) fn value<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let spelled = &text[self.range.clone()];
        let has_escapes = self.style != Style::Verbatim && spelled.contains('"');
        if has_escapes { self.style.read(spelled).into() } else { spelled.into() }
    }
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) start: usize,
    pub(super) cells: Vec<Cell>,
}

impl Row {
    /// How many cells there are, up to the last that is not empty.
    pub(super) fn used(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.range.is_empty()).map_or(0, |last| last + 1)
    }

    /// How many cells there are, without and with the empty ones at the end.
    pub(super) fn width(&self) -> RangeInclusive<usize> {
        self.used()..=self.cells.len()
    }

    /// Some writers leave out the empty cells at the end of a row, so a wide one may lack a few.
    pub(super) fn has_width(&self, width: &RangeInclusive<usize>) -> bool {
        let least = (*width.start()).min(LEAST_SHORT_ROW.max(width.start() / 2));
        self.cells.len() >= least && self.used() <= *width.end()
    }
}

pub(super) struct Rows<'t> {
    text: &'t str,
    at: usize,
    syntax: Syntax,
    reader: Reader,
    /// Where the reader copies each cell. Only its place is used.
    copy: [u8; 256],
    /// Whether the text has ended inside quotes.
    pub(super) is_cut_off: bool,
}

impl<'t> Rows<'t> {
    pub(super) fn new(text: &'t str, at: usize, syntax: Syntax) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(syntax.delimiter).quoting(syntax.has_quotes).build();
        Rows { text, at, syntax, reader, copy: [0; 256], is_cut_off: false }
    }

    /// Reads the next row that has any text into `row`, and says whether there was one.
    pub(super) fn next(&mut self, row: &mut Row) -> Result<bool, Fault> {
        loop {
            row.cells.clear();
            self.skip(b" \r\n");
            row.start = self.at;
            if self.at == self.text.len() {
                return Ok(false);
            }
            while !self.read_cell(row)? {}
            if row.used() > 0 {
                return Ok(true);
            }
        }
    }

    /// Says whether the cell is its row's last.
    fn read_cell(&mut self, row: &mut Row) -> Result<bool, Fault> {
        // In `a, "b, c"` the quote still opens the cell.
        self.skip(b" ");
        let start = self.at;
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let (result, read, _) = self.reader.read_field(rest, &mut self.copy);
            self.at += read;
            let is_last = match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
            };
            // What ends the cell has been read with it, unless that is the end of the text.
            let cell = self.cell(start..self.at - read.min(1))?;
            row.cells.push(cell);
            return Ok(is_last);
        }
    }

    fn cell(&mut self, range: Range<usize>) -> Result<Cell, Fault> {
        let spelled = self.text[range.clone()].trim_ascii_end();
        let (start, end) = (range.start, range.start + spelled.len());
        let Some(rest) = spelled.strip_prefix('"').filter(|_| self.syntax.has_quotes) else {
            return Ok(Cell { range: start..end, style: Style::Verbatim });
        };
        let style = Style::Doubled(b'"');
        match closing_quote(rest).map(|at| start + 1 + at) {
            Some(closing) if closing + 1 == end => Ok(Cell { range: start + 1..closing, style }),
            // `"Fast" mode`, from a writer that quotes nothing.
            Some(_) if !spelled.bytes().any(|it| it == b'\n' || it == self.syntax.delimiter) => {
                Ok(Cell { range: start..end, style: Style::Verbatim })
            }
            Some(closing) => Err(Fault::syntax("text follows a closing quote", closing + 1)),
            None if spelled.contains('\n') => Err(Fault::syntax("a quote is never closed", start)),
            None => {
                self.is_cut_off = true;
                Ok(Cell { range: start + 1..end, style })
            }
        }
    }

    fn skip(&mut self, blanks: &[u8]) {
        self.at += self.text[self.at..].bytes().take_while(|byte| blanks.contains(byte)).count();
    }
}

/// The place of the first quote in `inside` that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', inside.as_bytes()).peekable();
    while let Some(at) = quotes.next() {
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
    None
}
