//! Aligned tables, as `ps` and `kubectl` print them: the header, and the rows that stand out.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::survey::Survey;
use super::{Pick, Why, log, weights};
use crate::line::{Alarm, Line, is_wordless};

/// A header stands within this many lines of the start.
const HEADER_WITHIN: usize = 12;
/// How many lines are held against a header.
const JUDGED_ROWS: usize = 200;
/// How many rows and columns are compared to find the odd ones.
const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 24;
const LONGEST_ROW: usize = 4000;
/// How many odd rows come before the rest.
const MOST_ODD: usize = 10;

/// The header: the first line of words whose gaps the lines below it have in the same columns.
pub(super) fn header(text: &str) -> Option<Line> {
    Line::all(text).take(HEADER_WITHIN).find(|line| {
        let seen = line.visible(text);
        let gaps = gaps(&seen);
        let is_name = |word: &str| {
            !word.starts_with(|c: char| c.is_ascii_digit()) && !word.ends_with([':', ';'])
        };
        if gaps.is_empty() || is_wordless(&seen) || !seen.split_ascii_whitespace().all(is_name) {
            return false;
        }
        let rows = rows(text, line.below(text).take(JUDGED_ROWS));
        let aligned = rows.iter().filter(|(_, row)| is_aligned(row, &gaps)).count();
        // If over a fifth of the rows have the same first cell, this is a row and not the header.
        let alike =
            rows.iter().filter(|(_, row)| cells(row, false).next() == cells(&seen, false).next());
        if alike.count() * 5 > rows.len() {
            return false;
        }
        // Lines share a few gaps by chance, so then nearly all must line up. With four or more gaps
        // a third will do, which allows for other output between the rows.
        rows.len() > 4 && aligned * 100 >= rows.len() * if gaps.len() > 3 { 35 } else { 85 }
    })
}

/// The runs of two or more blanks or bars between words.
fn gaps(header: &str) -> Vec<Range<usize>> {
    let is_gap = |byte: u8| " |│".as_bytes().contains(&byte);
    let mut end = 0;
    let runs = header.as_bytes().chunk_by(|&one, &other| is_gap(one) == is_gap(other));
    let runs = runs.take(4 * MOST_COLUMNS).filter_map(|run| {
        end += run.len();
        (is_gap(run[0]) && run.len() > 1 && run.len() < end && end < header.len())
            .then(|| end - run.len()..end)
    });
    runs.collect()
}

fn is_aligned(row: &str, gaps: &[Range<usize>]) -> bool {
    let row = row.as_bytes();
    let is_blank = |at: usize| row.get(at) == Some(&b' ');
    let starts_cell = |at: usize| is_blank(at - 1) && !is_blank(at) && at < row.len();
    let ends_cell = |at: usize| is_blank(at) && !is_blank(at - 1);
    let shared = gaps.iter().filter(|gap| {
        starts_cell(gap.end)
            || ends_cell(gap.start)
            || row
                .get(gap.start..gap.end)
                .is_some_and(|gap| gap.iter().any(|byte| "|│".as_bytes().contains(byte)))
    });
    shared.count() * 3 >= gaps.len() * 2
}

/// The header, the rows with a rare word in a column of few values, and those with a column's
/// largest number.
pub(super) fn picks(text: &str, header: Line) -> Vec<Pick> {
    let rows = rows(text, header.below(text));
    let names = header.visible(text);
    let judged = &rows[..rows.len().min(JUDGED_ROWS)];
    let padded =
        judged.iter().filter(|(_, row)| cells(row, true).count() == cells(&names, true).count());
    let is_padded = padded.count() * 5 >= judged.len() * 4;
    let mut odd = Vec::new();
    for (name, column) in cells(&names, is_padded).zip(columns(&rows, is_padded, MOST_COLUMNS)) {
        let is_id = ["id", "port"].iter().any(|end| name.to_lowercase().ends_with(end));
        odd.extend(if is_id { Vec::new() } else { extremes(&column, 1.5) });
        odd.extend(rare(&column));
    }
    odd.sort_by(|one, other| other.cmp(one));
    // Most of a table's room is for its rows in order.
    odd.truncate(MOST_ODD);
    odd.push(Pick { line: header, worth: weights::OUTLINE, why: Why::Outline });
    odd
}

/// A word of trouble counts in full if it starts a cell, as a state does. Elsewhere it is likelier
/// part of a description.
pub(super) fn troubles(survey: &Survey<'_>) -> Vec<Pick> {
    let mut picks = log::troubles(survey);
    for pick in &mut picks {
        let row = pick.line.visible(survey.text);
        let alarm = Alarm::of(&row);
        let starts_cell = ["  ", "| ", "│ ", "("].iter().any(|end| row[..alarm.at].ends_with(end));
        pick.worth *= if starts_cell || alarm.is_labelled { 1.0 } else { weights::BOILERPLATE };
    }
    picks
}

/// In a text with columns but no header, as `ls -l` and `du` print: the rows with a number far
/// above the others of its column.
pub(super) fn extreme_rows(text: &str) -> Vec<Pick> {
    let rows = rows(text, Line::all(text));
    if rows.len() <= 2 * MOST_ODD {
        return Vec::new();
    }
    // Most logs have no column of numbers, which a sample of their lines shows.
    let sample = Vec::from_iter(rows.iter().step_by(rows.len().div_ceil(JUDGED_ROWS)).cloned());
    let has_numbers = |column: &Vec<(Line, &str)>| {
        column.iter().filter(|(_, cell)| number(cell).is_some()).count() * 4 >= sample.len()
    };
    let last = columns(&sample, false, MOST_COLUMNS).iter().rposition(has_numbers);
    let columns = columns(&rows, false, last.map_or(0, |last| last + 1));
    let full = columns.iter().filter(|column| column.len() * 10 >= rows.len() * 9);
    full.flat_map(|column| extremes(column, 10.0)).collect()
}

fn rows(text: &str, lines: impl Iterator<Item = Line>) -> Vec<(Line, Cow<'_, str>)> {
    let rows = lines.take(MOST_ROWS).filter(|row| row.range().len() < LONGEST_ROW);
    rows.map(|row| (row, row.visible(text))).filter(|(_, row)| !is_wordless(row)).collect()
}

fn columns<'r>(
    rows: &'r [(Line, Cow<'_, str>)],
    is_padded: bool,
    most: usize,
) -> Vec<Vec<(Line, &'r str)>> {
    let mut columns = vec![Vec::new(); most];
    for (line, row) in rows {
        columns
            .iter_mut()
            .zip(cells(row, is_padded))
            .for_each(|(column, cell)| column.push((*line, cell)));
    }
    columns
}

/// In a padded table, one blank does not end a cell.
fn cells(row: &str, is_padded: bool) -> impl Iterator<Item = &str> {
    let mut is_after_blank = false;
    let cells = row.split(move |character| {
        let was_after_blank = std::mem::replace(&mut is_after_blank, character == ' ');
        matches!(character, '|' | '│' | '\t') || character == ' ' && (was_after_blank || !is_padded)
    });
    cells.map(str::trim).filter(|cell| !cell.is_empty())
}

/// In a column of numbers, the three largest if they pass `times` the median, and the smallest if
/// it is far below nearly all. Of `3 4 4 5 90`, with `times` at 10, that is the row with 90.
fn extremes(column: &[(Line, &str)], times: f64) -> Vec<Pick> {
    let mut numbers: Vec<_> =
        column.iter().filter_map(|&(line, cell)| Some((number(cell)?, line))).collect();
    numbers.sort_by(|one, other| other.0.total_cmp(&one.0));
    let median = numbers.get(column.len() / 2).map_or(f64::INFINITY, |&(median, _)| median);
    let large = numbers.iter().take(3).filter(|(number, _)| *number > median * times);
    let low = numbers
        .get(numbers.len() * 19 / 20)
        .filter(|_| median.is_finite())
        .map_or(0.0, |&(low, _)| low);
    let small = numbers.last().filter(|(number, _)| number * times * 2.0 < low);
    let worths = weights::fading(weights::EXTREME_ROW, weights::INWARD);
    small
        .into_iter()
        .chain(large)
        .zip(worths)
        .map(|(&(_, line), worth)| Pick { line, worth, why: Why::Outline })
        .collect()
}

/// A number such as `47.8`, `93%`, `250m` or `1.2Gi`, with sizes in bytes.
fn number(cell: &str) -> Option<f64> {
    let cell = Some(cell).filter(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))?;
    let cell = cell.split_once('(').and_then(|it| it.0.strip_suffix(' ')).unwrap_or(cell);
    let digits = cell.trim_end_matches(|c: char| "KMGTkmiB%".contains(c));
    let power = cell[digits.len()..]
        .chars()
        .next()
        .and_then(|unit| "KMGT".find(unit.to_ascii_uppercase()).filter(|_| unit != 'm'));
    Some(digits.parse::<f64>().ok()? * 1000f64.powi(power.map_or(0, |power| power as i32 + 1)))
}

/// The first rows with each rare value, if most rows have the same one.
fn rare(column: &[(Line, &str)]) -> Vec<Pick> {
    const MOST_VALUES: usize = 12;
    let mut rows = HashMap::<&str, Vec<Line>>::default();
    column.iter().for_each(|&(line, cell)| rows.entry(cell).or_default().push(line));
    if rows.len() > MOST_VALUES || rows.values().all(|lines| lines.len() * 2 <= column.len()) {
        return Vec::new();
    }
    let is_rare = |value: &str, count: usize| count * 8 <= column.len() && number(value).is_none();
    let rare =
        rows.iter().filter(|(value, lines)| is_rare(value, lines.len())).map(|(_, lines)| lines);
    let picks = rare.flat_map(|lines| lines.iter().take(4).enumerate()).map(|(earlier, &line)| {
        Pick { line, worth: weights::ODD_ROW / (1 + earlier) as f32, why: Why::Outline }
    });
    picks.collect()
}
