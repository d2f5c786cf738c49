//! The lines around a failure or a match that explain it, each with a share of its worth.

use super::weights::{CONTINUES, EXPLAINS, LIBRARY_FRAME, NEIGHBOUR, ONWARD, fading};
use crate::line::{
    Line, body, ends_test, has_place, indent, is_advice, is_comparison, is_heading, is_in_trace,
    is_library, is_wordless,
};

/// How far a failure's details and stack trace may reach.
const REACH: usize = 80;
/// How many lines on each side are neighbours.
const NEIGHBOURS: usize = 3;

/// What goes on from a failure below it, and a traceback that leads up to it.
pub(crate) fn of_failure(text: &str, line: Line) -> Vec<(Line, f32)> {
    let seen = line.visible(text);
    let depth = indent(&seen).unwrap_or(0);
    let mut found = neighbours(text, line, NEIGHBOUR, NEIGHBOUR * ONWARD);
    // A line such as `Caused by:` or `panicked at a.rs:2:5:` leaves its point to the next.
    if seen.ends_with(':') || body(&seen).split_ascii_whitespace().nth(1).is_none() {
        found.extend(worded(text, line.below(text)).next().map(|next| (next, EXPLAINS)));
    }
    // Go prints a test's messages before its verdict.
    if ends_test(&seen).is_some() {
        let inner = worded(text, line.above(text))
            .take_while(|above| indent(&above.visible(text)) > Some(depth));
        found.extend(inner.zip(fading(EXPLAINS, ONWARD.sqrt())));
    }
    found.extend(details(text, line, depth));
    found.extend(traceback(text, line, depth));
    found
}

/// The lines on each side of a match, and those that are indented under it.
pub(super) fn of_match(text: &str, line: Line) -> Vec<(Line, f32)> {
    let depth = indent(&line.visible(text));
    let inner =
        worded(text, line.below(text)).take_while(|below| indent(&below.visible(text)) > depth);
    let mut found = neighbours(text, line, CONTINUES, CONTINUES);
    found.extend(inner.zip(fading(CONTINUES, ONWARD.sqrt())));
    found
}

/// The nearest lines on each side, up to a heading, from these shares down.
fn neighbours(text: &str, line: Line, above: f32, below: f32) -> Vec<(Line, f32)> {
    let side = |lines: &mut dyn Iterator<Item = Line>, share: f32| -> Vec<_> {
        let near = worded(text, lines).take(NEIGHBOURS).zip(fading(share, ONWARD * ONWARD));
        let seen = near.map(|(near, share)| (near, share, near.visible(text)));
        let in_section = seen.take_while(|(.., seen)| !is_heading(seen));
        let telling = in_section.filter(|(.., seen)| !is_in_trace(seen) && !is_advice(seen));
        telling.map(|(near, share, _)| (near, share)).collect()
    };
    [side(&mut line.above(text), above), side(&mut line.below(text), below)].concat()
}

fn details(text: &str, line: Line, depth: usize) -> Vec<(Line, f32)> {
    let (mut found, mut strays) = (Vec::new(), 0);
    let (mut plain, mut places) = (fading(CONTINUES, ONWARD), fading(EXPLAINS, ONWARD * ONWARD));
    let (mut values, mut library) =
        (fading(EXPLAINS, ONWARD.sqrt()), fading(LIBRARY_FRAME, ONWARD));
    for below in worded(text, line.below(text)) {
        let seen = below.visible(text);
        let is_place = is_in_trace(&seen) || indent(&seen) > Some(depth) && has_place(&seen);
        let shares = match () {
            () if is_heading(&seen) => break,
            () if is_place && is_library(&seen) => &mut library,
            () if is_place => &mut places,
            () if is_comparison(&seen) => &mut values,
            () if is_advice(&seen) => continue,
            () if indent(&seen) > Some(depth) || is_gutter(&seen) => &mut plain,
            // A message of several lines may stand between a failure and its trace.
            () if strays < 2 && found.is_empty() => {
                strays += 1;
                continue;
            }
            () => break,
        };
        found.extend(shares.next().map(|share| (below, share * ONWARD.powi(strays))));
    }
    found
}

/// Python prints the frames first, the innermost last, each with its line of code below it.
fn traceback(text: &str, line: Line, depth: usize) -> Vec<(Line, f32)> {
    let inner = worded(text, line.above(text))
        .take_while(|above| indent(&above.visible(text)) > Some(depth));
    let frames =
        inner.filter(|above| body(&above.visible(text)).trim_start().starts_with("File \""));
    let (mut own, mut library) =
        (fading(EXPLAINS, ONWARD * ONWARD), fading(NEIGHBOUR, ONWARD * ONWARD));
    let with_code = |frame: Line| {
        let shares = if is_library(&frame.visible(text)) { &mut library } else { &mut own };
        let share = shares.next().unwrap_or_default();
        [(frame, share)].into_iter().chain(frame.next(text).map(|code| (code, share * ONWARD)))
    };
    frames.flat_map(with_code).collect()
}

/// Whether a line is source code as compilers quote it, after `12 |`.
fn is_gutter(line: &str) -> bool {
    body(line).trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|')
}

fn worded(text: &str, lines: impl Iterator<Item = Line>) -> impl Iterator<Item = Line> {
    lines.take(REACH).filter(|line| !is_wordless(&line.visible(text)))
}
