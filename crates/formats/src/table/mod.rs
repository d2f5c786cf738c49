//! CSV and TSV as an array of objects, keyed by the header.

mod layout;
mod records;

use foldhash::HashSet;
use jsonfit_core::push_quoted;

use self::layout::{Layout, is_regular};
use self::records::{Row, Rows, Syntax};
use crate::column::Column;
use crate::conversion::Converted;
use crate::error::Fault;
use crate::writer::Writer;
use crate::{ErrorKind, Note};

/// Each row repeats the header's names. They may add this many bytes to any table,
const FREE_GROWTH: usize = 16 << 20;
/// and this many for each of its own, which allows names of 60 letters over cells of one digit.
const GROWTH_PER_BYTE: usize = 32;

const COMMAS: Syntax = Syntax { delimiter: b',', has_quotes: true };
const SEMICOLONS: Syntax = Syntax { delimiter: b';', has_quotes: true };
const TABS: Syntax = Syntax { delimiter: b'\t', has_quotes: true };
/// Spreadsheets quote the cells of TSV, but to most programs a quote is just text.
const BARE_TABS: Syntax = Syntax { delimiter: b'\t', has_quotes: false };
const ANY: [Syntax; 4] = [COMMAS, SEMICOLONS, TABS, BARE_TABS];

pub(crate) fn convert_csv(text: &str, out: Writer) -> Result<Converted, Fault> {
    convert(text, out, &ANY)
}

pub(crate) fn convert_tsv(text: &str, out: Writer) -> Result<Converted, Fault> {
    convert(text, out, &[TABS, BARE_TABS])
}

fn convert(text: &str, out: Writer, syntaxes: &[Syntax]) -> Result<Converted, Fault> {
    let (syntax, start) =
        Layout::best(text, syntaxes).map_or((syntaxes[0], 0), |it| (it.syntax, it.start));
    Table::survey(text, syntax, start)?.write(out)
}

pub(crate) fn guess(text: &str, out: Writer) -> Option<Converted> {
    let layout = Layout::best(text, &ANY).filter(|layout| layout.is_convincing)?;
    let table = Table::survey(text, layout.syntax, layout.start).ok()?;
    is_regular(table.rows, table.ragged).then(|| table.write(out).ok())?
}

/// What a first pass over all rows has found.
struct Table<'t> {
    text: &'t str,
    syntax: Syntax,
    header: Row,
    columns: Vec<Column>,
    rows: usize,
    ragged: usize,
}

impl<'t> Table<'t> {
    fn survey(text: &'t str, syntax: Syntax, start: usize) -> Result<Self, Fault> {
        Table::survey_as(text, syntax, start).or_else(|fault| match syntax.delimiter {
            b'\t' => Table::survey_as(text, BARE_TABS, start),
            _ => Err(fault),
        })
    }

    fn survey_as(text: &'t str, syntax: Syntax, start: usize) -> Result<Self, Fault> {
        let (mut rows, mut row) = (Rows::new(text, start, syntax), Row::default());
        if !rows.next(&mut row)? {
            return Err(Fault { kind: ErrorKind::Empty, at: 0 });
        }
        let columns = vec![Column::default(); row.cells.len()];
        let mut table = Table { text, syntax, header: row.clone(), columns, rows: 0, ragged: 0 };
        let most = FREE_GROWTH.saturating_add(text.len().saturating_mul(GROWTH_PER_BYTE));
        let (width, mut growth) = (table.header.width(), 0);
        while rows.next(&mut row)? {
            table.rows += 1;
            table.ragged += usize::from(!row.has_width(&width));
            table.columns.resize(table.columns.len().max(row.cells.len()), Column::default());
            row.cells
                .iter()
                .zip(&mut table.columns)
                .for_each(|(it, column)| column.add(&it.value(text)));
            growth += table
                .header
                .cells
                .iter()
                .zip(&row.cells)
                .map(|(name, _)| name.range.len())
                .sum::<usize>();
            if growth > most {
                return Err(Fault { kind: ErrorKind::TooLarge(most), at: row.start });
            }
        }
        Ok(table)
    }

    fn write(&self, mut out: Writer) -> Result<Converted, Fault> {
        let (mut rows, mut row) =
            (Rows::new(self.text, self.header.start, self.syntax), Row::default());
        rows.next(&mut row)?;
        let keys = self.keys();
        // The header is the origin of each key where it first stands.
        let mut is_traced = vec![false; keys.len()];
        out.syntax("[");
        while rows.next(&mut row)? {
            out.separate();
            out.syntax("{");
            for (index, cell) in row.cells.iter().enumerate() {
                let name = self.header.cells.get(index).filter(|name| !name.range.is_empty());
                if name.is_none() && cell.range.is_empty() {
                    continue;
                }
                let (key, length) = &keys[index];
                out.separate();
                let start = out.json.len() + 1;
                out.syntax(key);
                if let Some(name) = name.filter(|_| !std::mem::replace(&mut is_traced[index], true))
                {
                    out.trace(start..start + length, name.range.clone(), name.style);
                }
                let value = cell.value(self.text);
                if !self.columns[index].write(&mut out, &value, cell.range.clone(), cell.style) {
                    out.string(&value, cell.range.clone(), cell.style);
                }
            }
            out.syntax("}");
        }
        out.syntax("]");
        for (name, _) in self.header.cells.iter().zip(is_traced).filter(|(_, is_traced)| !is_traced)
        {
            out.aside(name.range.clone(), name.style);
        }
        let name = if self.syntax.delimiter == b'\t' { "TSV" } else { "CSV" };
        let mut converted = Converted::of(out, name, self.header.start..self.text.len());
        converted.notes.extend(rows.is_cut_off.then_some(Note::CutOff));
        Ok(converted)
    }

    /// Each column's key as JSON, with its colon, and how much of the key the header spells. A column
    /// with no name, or with that of another, gets its number: `_3`, `id_3`.
    fn keys(&self) -> Vec<(String, usize)> {
        let mut taken = HashSet::default();
        let key = |index: usize| {
            let name = self.header.cells.get(index).map(|cell| cell.value(self.text));
            let mut name = name.unwrap_or_default().into_owned();
            let spelled = name.len();
            while name.is_empty() || !taken.insert(name.clone()) {
                name += &format!("_{}", index + 1);
            }
            let mut key = String::new();
            push_quoted(&mut key, &name);
            let length = key.len() - "\"\"".len() - (name.len() - spelled);
            (key + ":", length)
        };
        (0..self.columns.len()).map(key).collect()
    }
}
