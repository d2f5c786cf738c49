//! Writes the first steps of a listing as numbered lines.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use foldhash::{HashMap, HashSet};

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
    let counts = counts(steps, &steps.taken[..count]);
    let lines = selection.map_or(steps.ranking.survey().lines(), |selection| selection.lines);
    let next = next(steps, &steps.taken[..count], &shown);
    let next = next.map(|next| in_whole(*next.start())..=in_whole(*next.end()));
    let pattern = selection.and_then(|selection| selection.pattern.as_ref());
    let (mut out, mut last, mut is_cut) = (String::new(), 0, false);
    for step in shown.values() {
        let number = in_whole(step.line.number);
        out.push_str(if number > last + 1 { "…\n" } else { "" });
        let _ = match counts.get(&step.line.number) {
            Some(count) => write!(out, "{number} ×{count}:"),
            None => write!(out, "{number}:"),
        };
        let seen = step.line.visible(steps.text);
        let parts = match pattern {
            Some(pattern) => {
                excerpt(&seen, Some(pattern.find(&seen).map_or(0, |it| it.start())), step.width)
            }
            None => parts_of(&seen, steps, step, last == 0),
        };
        is_cut |= write_line(&mut out, &seen, parts);
        let sections = &steps.ranking.sections;
        let section = sections.binary_search_by_key(&step.line, |section| section.line);
        if let Some((added, removed)) = section.ok().and_then(|at| sections[at].changes) {
            let _ = writeln!(out, "(note +{added} -{removed})");
        }
        last = number;
    }
    out.push_str(if last < lines { "…\n" } else { "" });
    let is_complete = pattern.is_some() && !is_cut && shown.len() == steps.ranking.survey().lines();
    let title = title(&Summary {
        shown: shown.len(),
        lines,
        next,
        is_complete,
        has_counts: !counts.is_empty(),
    });
    if title.is_empty() { out } else { title + "\n" + &out }
}

/// By line number: how many lines a line stands for, which are itself and the hidden ones of its
/// kind. Of a kind, the first line that was picked for its own sake has the count.
fn counts(steps: &Steps<'_>, taken: &[Step]) -> HashMap<usize, usize> {
    let (shape, survey) = (steps.ranking.shape, steps.ranking.survey());
    let (mut kinds, mut seen) =
        (HashMap::<usize, (Option<usize>, usize)>::default(), HashSet::default());
    for step in taken.iter().filter(|_| shape == Shape::Log) {
        let is_new = seen.insert(step.line.number);
        let stands_for_kind = matches!(step.why, Some(Why::Routine | Why::Trouble | Why::Bookend));
        let Some((kind, count)) =
            (is_new || stands_for_kind).then(|| survey.kind_of(step.line)).flatten()
        else {
            continue;
        };
        let (first, hidden) = kinds.entry(kind).or_insert((None, count));
        *hidden -= usize::from(is_new);
        if stands_for_kind && first.is_none_or(|first| step.line.number < first) {
            *first = Some(step.line.number);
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
    let lines = steps.ranking.survey().lines();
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

/// What is shown of a line.
fn parts_of(seen: &str, steps: &Steps<'_>, step: &Step, is_first: bool) -> Vec<Range<usize>> {
    // A runner's stamp costs more than most lines. One gives the time, and a question may ask for it.
    let start = if is_first || step.why == Some(Why::Match) { 0 } else { stamp(seen) };
    let focus = match step.why {
        Some(Why::Outline) | None => Some(0),
        Some(why) => steps.ranking.focus(why, &seen[start..]),
    };
    let parts = excerpt(&seen[start..], focus, step.width).into_iter();
    parts.map(|part| start + part.start..start + part.end).collect()
}

/// Writes `parts` with a marker in each gap, and says whether there was one.
fn write_line(out: &mut String, seen: &str, parts: Vec<Range<usize>>) -> bool {
    let parts = parts.into_iter().flat_map(|part| unlike_markers(seen, part));
    out.push_str(if seen.is_empty() { "" } else { " " });
    let (mut written, mut is_cut) = (0, false);
    for part in parts.filter(|part| !part.is_empty()).chain(std::iter::once(seen.len()..seen.len()))
    {
        if part.start > written {
            let _ =
                write!(out, "{CUT_START}{}{CUT_END}", seen[written..part.start].chars().count());
            is_cut = true;
        }
        out.push_str(&seen[part.clone()]);
        written = part.end;
    }
    out.push('\n');
    is_cut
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
