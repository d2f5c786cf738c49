//! The order of a list's rows, where its own is not the one that a reader wants.

use jsonfit_core::Node;
use jsonfit_schema::internal::{Role, Structure};

use super::columns::Candidate;
use super::lists::Collection;
use crate::apply::Version;
use crate::apply::walk::is_singular;
use crate::language::{Order, Term};
use crate::tuning::INFERRING;

pub(super) fn order<'d>(
    structure: &Structure<'d>,
    collection: &Collection<'d>,
    name: Option<&Candidate<'d>>,
) -> Option<Order> {
    let descending =
        |term, is_version| Order::By { label: None, term, is_descending: true, is_version };
    let items = collection.items.sample(structure.outline, INFERRING.sample);
    if are_versions(items.iter().map(|item| item.key().map(|key| key.escaped()))) {
        return Some(descending(Term::Key, true));
    }
    let own = collection.columns.iter().filter(|it| !it.is_above && is_singular(&it.path));
    if let Some(name) =
        name.filter(|name| are_versions(name.sample.iter().copied().map(Node::escaped)))
    {
        return Some(descending(name.term(), true));
    }
    let chance = |column: &Candidate<'_>| column.evidence.chances()[3];
    let measure = own.clone().rev().max_by(|one, other| chance(one).total_cmp(&chance(other)));
    if let Some(measure) = measure.filter(|it| chance(it) >= INFERRING.least_order) {
        return Some(descending(measure.term(), false));
    }
    let rises = |it: &Candidate<'_>| {
        it.evidence.variety > 0.5 && it.sample.is_sorted_by_key(|value| value.spelling())
    };
    let is_log = own.clone().any(|it| it.role == Role::Time && rises(it))
        && own.clone().any(|it| it.role == Role::Message && it.evidence.presence > 0.5);
    (is_log && collection.items.count() > INFERRING.long_log).then_some(Order::Last)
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
