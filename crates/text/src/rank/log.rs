//! What matters in a log: trouble, the verdict, both ends, and then each kind of line.

use super::survey::{Kind, Survey};
use super::weights::{self, fading};
use super::{Pick, Why};
use crate::line::{
    Alarm, Line, body, ends_test, has_place, is_advice, is_heading, is_in_trace, is_quoted_code,
    is_verdict, is_wordless, stamp,
};

/// How many lines at either end are worth more for being there.
const EDGE_LINES: usize = 8;
/// How far below an error the end of its test is looked for.
const TEST_LINES: usize = 40;
/// GitHub's runner ends each job with steps of its own, which start so and take few lines.
const CLEANUP: &str = "Post job cleanup.";
const CLEANUP_LINES: usize = 120;

/// The worth of a line for its alarm alone.
pub(crate) fn trouble(line: &str, alarm: Alarm) -> f32 {
    let worth = match (alarm.level, alarm.is_labelled) {
        (0, _) => return 0.0,
        (1, false) => return weights::DOUBT,
        (1, true) => weights::WARNING,
        (2, false) => weights::MENTION,
        (2, true) | (_, false) => weights::ERROR,
        (_, true) => weights::FATAL,
    };
    let added = |is_so: bool, weight: f32| if is_so && alarm.level > 1 { weight } else { 0.0 };
    let worth = worth
        + added(alarm.has_cause || line[alarm.at..].starts_with("FAIL"), weights::CAUSE)
        + added(has_place(line), weights::PLACE);
    if is_advice(line) || is_quoted_code(line) { worth * weights::BOILERPLATE } else { worth }
}

pub(super) fn picks(survey: &Survey<'_>) -> Vec<Pick> {
    let mut picks = troubles(survey);
    picks.extend(edges(survey));
    let slowest = survey.slowest.iter().zip(fading(weights::SLOWEST, weights::INWARD));
    picks.extend(slowest.map(|(&(_, line), worth)| Pick { line, worth, why: Why::Outline }));
    let mut verdicts = Vec::new();
    for kind in &survey.kinds {
        let seen = kind.last.visible(survey.text);
        if is_verdict(&seen) && !is_quoted_code(&seen) {
            verdicts.push(kind);
        }
        if !is_wordless(&seen) && !is_in_trace(&seen) {
            let worth = routine(survey, kind, &seen);
            picks.push(Pick { line: kind.instances[0], worth, why: Why::Routine });
        }
    }
    verdicts.sort_by_key(|kind| std::cmp::Reverse(kind.last));
    for (has_failed, worth) in [(true, weights::FAILED_VERDICT), (false, weights::VERDICT)] {
        let verdicts = verdicts.iter().filter(|kind| (kind.alarm.level > 1) == has_failed);
        picks.extend(verdicts.enumerate().map(|(later, kind)| {
            let worth = worth / (1.0 + weights::PER_SIBLING * later as f32);
            Pick {
                line: kind.last,
                worth: worth * (0.5 + 0.5 * lateness(survey, kind).sqrt()),
                why: Why::Bookend,
            }
        }));
    }
    picks
}

/// The alarming lines.
pub(super) fn troubles(survey: &Survey<'_>) -> Vec<Pick> {
    let mut picks = Vec::new();
    let has_tests =
        survey.kinds.iter().any(|kind| ends_test(&kind.last.visible(survey.text)).is_some());
    for kind in survey.kinds.iter().filter(|kind| kind.alarm.level > 0) {
        let seen = kind.instances[0].visible(survey.text);
        let worth = trouble(&seen[stamp(&seen)..], kind.alarm);
        let worth = worth * (1.0 + weights::PER_DOUBLING * kind.count.ilog2().min(4) as f32);
        let worth = worth * (1.0 - weights::LATENESS * (1.0 - lateness(survey, kind)));
        picks.extend(kind.instances.iter().map(|&line| {
            let factor = if has_tests && is_in_passed_test(survey.text, line) {
                weights::BOILERPLATE
            } else {
                1.0
            };
            Pick { line, worth: worth.min(1.0) * factor, why: Why::Trouble }
        }));
    }
    picks
}

/// Whether the line is output of a test that passed. Such a test may well log errors on purpose.
fn is_in_passed_test(text: &str, line: Line) -> bool {
    let onward = [line].into_iter().chain(line.below(text)).take(TEST_LINES);
    onward.filter_map(|line| ends_test(&line.visible(text))).next() == Some(true)
}

/// How late the kind's last line is, from 0.2 to 1. It goes in fifths of the text, so that failures
/// which stand together tie, and the first of them comes first.
fn lateness(survey: &Survey<'_>, kind: &Kind) -> f32 {
    (kind.last.number * 5).div_ceil(survey.lines()) as f32 / 5.0
}

fn routine(survey: &Survey<'_>, kind: &Kind, seen: &str) -> f32 {
    let is_rare = kind.count < 3 && survey.kinds.len() * 10 < survey.lines();
    let worth = match () {
        () if is_rare => weights::RARE,
        () if is_heading(seen) => weights::HEADING,
        () => weights::ROUTINE + weights::PER_DOUBLING * kind.count.ilog2() as f32,
    };
    worth * (0.8 + 0.2 * lateness(survey, kind))
}

/// The first lines say what ran, and the last how it ended.
fn edges(survey: &Survey<'_>) -> Vec<Pick> {
    let text = survey.text;
    let inward = |lines: &mut dyn Iterator<Item = Line>, worth: f32, step: f32| -> Vec<Pick> {
        let says_something = |line: &Line| {
            let seen = line.visible(text);
            !is_wordless(&seen) && !is_in_trace(&seen)
        };

        let lines = lines.take(EDGE_LINES * 8).filter(says_something).take(EDGE_LINES);
        lines
            .zip(fading(worth, step))
            .map(|(line, worth)| Pick { line, worth, why: Why::Bookend })
            .collect()
    };

    let is_cleanup = |line: &Line| body(&line.visible(text)) == CLEANUP;
    let upward = Line::upward(text);
    let cleanup = upward.clone().take(CLEANUP_LINES).filter(is_cleanup).last();
    let mut upward = upward.skip_while(|line| cleanup.is_some_and(|cleanup| *line >= cleanup));
    let mut picks = inward(&mut Line::all(text), weights::FIRST_LINE, weights::INWARD.powi(2));
    picks.extend(inward(&mut upward, weights::LAST_LINE, weights::INWARD));
    picks
}
