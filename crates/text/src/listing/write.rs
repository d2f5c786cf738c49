//! Writes the first steps of a listing as numbered lines.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;

use super::steps::{Step, Steps};
use super::{Listing, Summary};
use crate::line::{excerpt, stamp};
use crate::rank::{Shape, Why};

const CUT_START: &str = "…[+";
const CUT_END: &str = " chars]";
/// How many lines the title suggests to fetch: around a failure, and as the next page.
const AROUND: usize = 40;
const PAGE: usize = 200;

pub(super) fn listing(
    listing: &Listing<'_>,
    count: usize,
    title: impl Fn(&Summary) -> String,
) -> String {
    let Listing { steps, selection } = listing;
    let in_whole = |number| selection.map_or(number, |selection| selection.number(number));
    let mut shown = BTreeMap::<usize, Step>::new();
    for step in &steps.taken[..count] {
        let known = shown.entry(step.line.number).or_insert(*step);
        (known.width, known.why) = (step.width, known.why.max(step.why));
    }
    let counts = counts(steps, &shown);
    let lines = selection.map_or(steps.ranking.survey.lines(), |selection| selection.lines);
    let next = next(steps, &steps.taken[..count], &shown);
    let next = next.map(|next| in_whole(*next.start())..=in_whole(*next.end()));
    let mut out =
        title(&Summary { shown: shown.len(), lines, next, has_counts: !counts.is_empty() });
    out.push('\n');
    let mut last = 0;
    for step in shown.values() {
        let number = in_whole(step.line.number);
        out.push_str(if number > last + 1 { "…\n" } else { "" });
        let _ = match counts.get(&step.line.number) {
            Some(count) => write!(out, "{number} ×{count}:"),
            None => write!(out, "{number}:"),
        };
        write_line(&mut out, steps, step, last == 0);
        let sections = &steps.ranking.sections;
        let section = sections.binary_search_by_key(&step.line, |section| section.line);
        if let Some((added, removed)) = section.ok().and_then(|at| sections[at].changes) {
            let _ = writeln!(out, "(note +{added} -{removed})");
        }
        last = number;
    }
    out.push_str(if last < lines { "…\n" } else { "" });
    out
}

/// By line number: how many lines a line stands for, which are itself and the hidden ones of its
/// kind. The first line that was picked to stand for a kind does.
fn counts(steps: &Steps<'_>, shown: &BTreeMap<usize, Step>) -> HashMap<usize, usize> {
    let mut kinds = HashMap::<usize, (Option<usize>, usize)>::default();
    for (&number, step) in shown.iter().filter(|_| steps.ranking.shape == Shape::Log) {
        let Some((kind, count)) = steps.ranking.survey.kind_of(step.line) else { continue };
        let (first, hidden) = kinds.entry(kind).or_insert((None, count));
        *hidden -= 1;
        if matches!(step.why, Some(Why::Routine | Why::Trouble | Why::Match | Why::Frames)) {
            first.get_or_insert(number);
        }
    }
    let counted = kinds.into_values().filter(|&(_, hidden)| hidden > 0);
    counted.filter_map(|(first, hidden)| Some((first?, hidden + 1))).collect()
}

/// The lines around the best match or failure, or else the page after the lines shown in order.
fn next(
    steps: &Steps<'_>,
    taken: &[Step],
    shown: &BTreeMap<usize, Step>,
) -> Option<RangeInclusive<usize>> {
    let lines = steps.ranking.survey.lines();
    let best =
        taken.iter().take(8).find(|step| matches!(step.why, Some(Why::Match | Why::Trouble)));
    let around = best
        .map(|best| best.line.number.saturating_sub(AROUND / 2).max(1))
        .map(|first| (first, AROUND));
    let has_hidden = |&(first, size): &(usize, usize)| {
        (first..first + size).any(|number| number <= lines && !shown.contains_key(&number))
    };
    let page = || {
        let paged = taken
            .iter()
            .rev()
            .find(|step| step.why.is_none())
            .filter(|_| steps.ranking.shape == Shape::Diff);
        let first = (paged.map_or(1, |step| step.line.number)..=lines)
            .find(|number| !shown.contains_key(number));
        first.or(taken.last().map(|step| step.line.number)).map(|first| (first, PAGE))
    };
    let (first, size) = around.filter(has_hidden).or_else(page)?;
    Some(first..=lines.min(first + size - 1))
}

fn write_line(out: &mut String, steps: &Steps<'_>, step: &Step, is_first: bool) {
    let seen = step.line.visible(steps.text);
    // A runner's stamp costs more than most lines. One gives the time, and a question may ask for it.
    let start = if is_first || step.why == Some(Why::Match) { 0 } else { stamp(&seen) };
    let focus = match step.why {
        Some(Why::Outline) | None => Some(0),
        Some(why) => steps.ranking.focus(why, &seen[start..]),
    };
    let parts = excerpt(&seen[start..], focus, step.width);
    let parts = parts
        .into_iter()
        .flat_map(|part| unlike_markers(&seen, start + part.start..start + part.end));
    out.push_str(if seen.is_empty() { "" } else { " " });
    let mut written = 0;
    for part in parts.filter(|part| !part.is_empty()).chain(std::iter::once(seen.len()..seen.len()))
    {
        if part.start > written {
            let _ =
                write!(out, "{CUT_START}{}{CUT_END}", seen[written..part.start].chars().count());
        }
        out.push_str(&seen[part.clone()]);
        written = part.end;
    }
    out.push('\n');
}

/// `part` without the source's own text that would read as a marker.
fn unlike_markers(line: &str, part: Range<usize>) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), part.start);
    for (at, _) in line[part.clone()].match_indices(CUT_START) {
        let number = &line[part.start + at + CUT_START.len()..part.end];
        let rest = number.trim_start_matches(char::is_numeric);
        if let Some(after) = rest.strip_prefix(CUT_END).filter(|_| rest.len() < number.len()) {
            parts.push(start..part.start + at);
            start = part.end - after.len();
        }
    }
    parts.push(start..part.end);
    parts
}
