//! The order of a list's rows, where its own is not the one that a reader wants.

use jsonfit_core::Node;
use jsonfit_schema::internal::{Role, Structure};

use super::columns::Candidate;
use super::lists::Collection;
use super::table::Rated;
use crate::apply::Version;
use crate::language::{Order, Term};
use crate::tuning::INFERRING;

pub(super) fn order<'d>(
    structure: &Structure<'d>,
    collection: &Collection<'d>,
    name: Option<&Candidate<'d>>,
    columns: &[Rated<'_, 'd>],
) -> Option<Order> {
    let descending =
        |term, is_version| Order::By { label: None, term, is_descending: true, is_version };
    let items = collection.items.sample(structure.outline);
    if are_versions(items.iter().map(|item| item.key().map(|key| key.escaped()))) {
        return Some(descending(Term::Key, true));
    }
    // A rule's or a section's `5.28` is no version.
    let is_version = |name: &&Candidate<'d>| {
        name.values.role != Role::Id
            && are_versions(name.values.sample.iter().copied().map(Node::escaped))
    };
    if let Some(name) = name.filter(is_version) {
        return Some(descending(name.term(), true));
    }
    let [_, in_own_order] = collection.evidence.chances();
    let measures =
        columns.iter().rev().filter(|it| it.column.is_own() && it.column.values.is_numeric());
    let measure = measures.max_by(|one, other| one.as_order.total_cmp(&other.as_order));
    let least = INFERRING.least_order.max(INFERRING.own_order * in_own_order);
    if let Some(measure) = measure.filter(|it| it.as_order >= least) {
        return Some(descending(measure.column.term(), false));
    }
    let is_log = collection.evidence.rising_time > 0.0
        && collection.evidence.message > 0.0
        && collection.items.count() > INFERRING.long_log;
    is_log.then_some(Order::Last)
}

/// Whether there are several, and nearly all are like `1.2` or `v1.2.3-rc1`, but not addresses.
fn are_versions<'t>(texts: impl ExactSizeIterator<Item = Option<&'t str>>) -> bool {
    let is_version = |text: &&str| {
        let text = text.strip_prefix('v').unwrap_or(text);
        let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or("");
        (1..=2).contains(&numbers.trim_end_matches('.').matches('.').count())
            && Version::parse(text).is_some()
    };
    let count = texts.len();
    count > 2 && texts.flatten().filter(is_version).count() * 10 >= count * 9
}
