//! Which items come first: those that failed, the gravest first.

use std::cmp::Reverse;

use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::{Judge, Rule, Severity, Structure};

use super::columns::Candidate;
use super::group::Group;
use crate::apply::walk::is_singular;
use crate::language::{Filter, Urgent, spell};
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// The values of a field that say that something failed, and how badly.
pub(super) struct Alarm<'d> {
    pub(super) severity: Severity,
    pub(super) example: Node<'d>,
    sign: Sign<'d>,
}

enum Sign<'d> {
    OneOf(Vec<Node<'d>>),
    AboveZero,
    AnyText,
}

/// The gravest first.
pub(super) fn alarms<'d>(structure: &Structure<'d>, values: &Group<'d>) -> Vec<Alarm<'d>> {
    let outline = structure.outline;
    let Some(judge) = Judge::of_field(structure, values.lead()) else { return Vec::new() };
    let graded = |value| Some((judge.severity(value)?, value));
    if let Rule::Trouble(_) = judge.rule {
        let mut all = values.0.iter().flat_map(|&field| outline.values(field));
        let alarm = all.find_map(|value| graded(value).filter(|_| !value.is_container()));
        return Vec::from_iter(alarm.map(|(severity, example)| {
            let sign = match example.kind() {
                Kind::Number => Sign::AboveZero,
                Kind::String => Sign::AnyText,
                _ => Sign::OneOf(vec![example]),
            };
            Alarm { severity, example, sign }
        }));
    }
    let distinct = values.0.iter().flat_map(|field| field.tally().unwrap_or_default());
    let mut bad = Vec::from_iter(distinct.filter_map(|it| graded(outline.document.node(it.first))));
    bad.sort_by_key(|(severity, value)| (Reverse(*severity), value.spelling()));
    bad.dedup_by_key(|(_, value)| value.spelling());
    Vec::from_iter(bad.chunk_by(|one, other| one.0 == other.0).map(|equals| Alarm {
        severity: equals[0].0,
        example: equals[0].1,
        sign: Sign::OneOf(equals.iter().map(|(_, value)| *value).collect()),
    }))
}

/// `columns` has the best first. What every item has failed in sets none apart.
pub(super) fn tiers(columns: &[&Candidate<'_>]) -> Vec<Urgent> {
    let telling = columns.iter().filter(|it| !it.is_above && it.evidence.constant == 0.0);
    let alarming = telling.filter(|column| !column.alarms.is_empty()).take(2);
    let mut all =
        Vec::from_iter(alarming.flat_map(|it| it.alarms.iter().map(move |alarm| (it, alarm))));
    all.sort_by_key(|(_, alarm)| Reverse(alarm.severity));
    all.iter()
        .filter_map(|(column, alarm)| urgent(&column.path, alarm))
        .take(INFERRING.tiers)
        .collect()
}

fn urgent(path: &[Segment], alarm: &Alarm<'_>) -> Option<Urgent> {
    let key = path.iter().rev().find_map(|segment| match segment {
        Segment::Name(name) => Some(name.as_str()),
        _ => None,
    });
    let key = key.unwrap_or("value");
    // Each `[*]` opens a filter: `@.tests[?@.ok==false]`.
    let parts = Vec::from_iter(path.split(|segment| *segment == Segment::Each).map(spell));
    let (own, outer) = parts.split_last()?;
    let (test, label) = match &alarm.sign {
        Sign::AboveZero => (format!("@{own}>0"), format!("with {key}")),
        Sign::AnyText => (format!("length(@{own})>0"), format!("with {key}")),
        Sign::OneOf(values) => {
            let tests =
                Vec::from_iter(values.iter().map(|value| format!("@{own}=={}", literal(*value))));
            let words =
                values.iter().take(3).map(|value| value.escaped().unwrap_or(value.spelling()));
            let words = Vec::from_iter(words).join("/");
            let is_clear = is_singular(path)
                && words.starts_with(char::is_alphabetic)
                && words.len() > 2
                && values[0].kind() == Kind::String;
            (tests.join(" || "), if is_clear { words } else { format!("{key} {words}") })
        }
    };
    let filter = outer.iter().rev().fold(test, |inner, outer| format!("@{outer}[?{inner}]"));
    let is_plain = |c: &char| c.is_alphanumeric() || " _-/.".contains(*c);
    let label = String::from_iter(label.chars().filter(is_plain).take(40));
    Some(Urgent { label: label.trim().into(), filter: Filter::parse(&filter).ok()? })
}

/// In single quotes where it can be, as people write it in TOML.
fn literal(value: Node<'_>) -> String {
    match value.escaped() {
        Some(text) if !text.contains(['\'', '\\']) => format!("'{text}'"),
        _ => value.spelling().into(),
    }
}
