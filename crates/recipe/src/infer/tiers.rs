//! Which items come first: those that failed, the gravest first.

use std::cmp::Reverse;

use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::{Judge, Rule, Severity, Structure};

use super::columns::Candidate;
use super::group::Group;
use super::table::Rated;
use super::values::names;
use crate::apply::walk::is_singular;
use crate::language::{Filter, Urgent, spell};
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// The values of one field of an item that say that it failed, and how badly.
pub(super) struct Alarm<'d> {
    pub(super) path: Vec<Segment>,
    pub(super) severity: Severity,
    pub(super) example: Node<'d>,
    /// Whether it is a severity such as `high`, and not an outcome such as `failed`.
    is_rating: bool,
    sign: Sign<'d>,
}

enum Sign<'d> {
    OneOf(Vec<Node<'d>>),
    AboveZero,
    /// A text, an array or an object that is not empty.
    Anything,
}

/// The gravest first.
pub(super) fn alarms<'d>(
    structure: &Structure<'d>,
    group: &Group<'d>,
    path: &[Segment],
) -> Vec<Alarm<'d>> {
    let outline = structure.outline;
    let Some(judge) = Judge::of_field(structure, group.lead()) else { return Vec::new() };
    let graded = |value| Some((judge.severity(value)?, value));
    if let Rule::Trouble(_) = judge.rule {
        let mut all = group.nodes(outline);
        return Vec::from_iter(all.find_map(graded).map(|(severity, example)| {
            let sign = match example.kind() {
                Kind::Number => Sign::AboveZero,
                Kind::Boolean => Sign::OneOf(vec![example]),
                _ => Sign::Anything,
            };
            Alarm { path: path.to_vec(), severity, example, is_rating: false, sign }
        }));
    }
    let distinct = group.fields.iter().flat_map(|field| field.tally().unwrap_or_default());
    let mut bad = Vec::from_iter(distinct.filter_map(|it| graded(outline.document.node(it.first))));
    bad.sort_by_key(|(severity, value)| (Reverse(*severity), value.spelling()));
    bad.dedup_by_key(|(_, value)| value.spelling());
    Vec::from_iter(bad.chunk_by(|one, other| one.0 == other.0).map(|equals| Alarm {
        path: path.to_vec(),
        severity: equals[0].0,
        example: equals[0].1,
        is_rating: judge.rule == Rule::Rating,
        sign: Sign::OneOf(equals.iter().map(|(_, value)| *value).collect()),
    }))
}

/// By the two columns that are worth most, of those that tell of a failure.
pub(super) fn tiers(alarms: &[Alarm<'_>], columns: &[Rated<'_, '_>]) -> Vec<Urgent> {
    let of =
        |column: &Candidate<'_>| Vec::from_iter(alarms.iter().filter(|it| it.path == column.path));
    // What nearly every item says in the same words sets none apart.
    let tells = |it: &&Rated<'_, '_>| {
        let Candidate { evidence, values, .. } = it.column;
        evidence.failing > 0.0 && (values.distinct > 1 || evidence.presence < 0.5)
    };
    let mut telling =
        Vec::from_iter(columns.iter().filter(tells).filter(|it| it.worth >= INFERRING.least_tier));
    telling.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let mut all = Vec::from_iter(telling.iter().take(2).flat_map(|it| of(it.column)));
    // What is only pending or withdrawn is no reason to upset the order.
    all.retain(|alarm| alarm.is_rating || alarm.severity > Severity::Notice);
    all.sort_by_key(|alarm| Reverse(alarm.severity));
    let (ratings, outcomes): (Vec<_>, Vec<_>) = all.into_iter().partition(|alarm| alarm.is_rating);
    let [ratings, outcomes] =
        [ratings, outcomes].map(|all| Vec::from_iter(all.into_iter().map(tier)));
    // A critical check that passed must not come first, so a severity only sorts the failed items.
    let rated = |(label, filter): &(String, String)| match outcomes.first() {
        Some((failed, test)) => {
            (format!("{failed} and {label}"), format!("({test}) && ({filter})"))
        }
        None => (label.clone(), filter.clone()),
    };
    let room = INFERRING.tiers - outcomes.len().min(1);
    let mut all =
        Vec::from_iter(ratings.iter().take(room).map(rated).chain(outcomes.iter().cloned()));
    // Two fields may say the same word.
    all.dedup_by(|(label, filter), (earlier, either)| {
        (label == earlier).then(|| *either += &format!(" || {filter}")).is_some()
    });
    let urgent = |(label, filter): (_, String)| {
        Some(Urgent { label, filter: Filter::parse(&filter).ok()?, subject: None })
    };
    all.into_iter().filter_map(urgent).take(INFERRING.tiers).collect()
}

/// Its label and its filter.
fn tier(alarm: &Alarm<'_>) -> (String, String) {
    let key = names(&alarm.path).next_back().unwrap_or("value");
    // Each `[*]` opens a filter: `@.tests[?@.ok==false]`.
    let mut parts = alarm.path.rsplit(|segment| *segment == Segment::Each).map(spell);
    let own = parts.next().unwrap_or_default();
    let (test, label) = match &alarm.sign {
        Sign::AboveZero => (format!("@{own}>0"), format!("{key} above 0")),
        Sign::Anything => (format!("length(@{own})>0"), format!("with {key}")),
        Sign::OneOf(values) => {
            let tests = values.iter().map(|value| format!("@{own}=={}", literal(*value)));
            (Vec::from_iter(tests).join(" || "), label(key, values, is_singular(&alarm.path)))
        }
    };
    // The label stands in a heading, where the source's text must not pass for notation.
    let is_plain = |c: &char| c.is_alphanumeric() || " _-/.".contains(*c);
    let label = String::from_iter(label.chars().filter(is_plain).take(40));
    (label.trim().into(), parts.fold(test, |inner, outer| format!("@{outer}[?{inner}]")))
}

/// As in `failed/broken`, `not ready` or `status 503`.
fn label(key: &str, values: &[Node<'_>], is_own: bool) -> String {
    let words = values.iter().take(3).map(|value| value.escaped().unwrap_or(value.spelling()));
    match Vec::from_iter(words).join("/") {
        words if words.eq_ignore_ascii_case("true") => key.into(),
        words if words.eq_ignore_ascii_case("false") => format!("not {key}"),
        words if is_own && words.len() > 2 && words.starts_with(char::is_alphabetic) => words,
        words => format!("{key} {words}"),
    }
}

/// In single quotes where it can be, as people write it in TOML.
fn literal(value: Node<'_>) -> String {
    match value.escaped() {
        Some(text) if !text.contains(['\'', '\\']) => format!("'{text}'"),
        _ => value.spelling().into(),
    }
}
