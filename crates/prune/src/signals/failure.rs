//! Gathers signals by item, and orders the failures so that each kind comes before any repeats.

use std::cmp::Reverse;

use foldhash::HashSet;
use jsonfit_core::Node;

use super::brief::Briefs;
use super::hit::{Hit, hits};
use super::line::kind_of;
use super::turns::Turns;
use jsonfit_schema::internal::Severity;
use jsonfit_schema::internal::Structure;

/// The most signals that count for one item.
const SIGNALS: usize = 4;
/// The bytes that are the start of a message.
const OPENING: usize = 24;
/// The most kinds of failure that are ranked, and the most repeats. The rest are ordinary items.
const MOST: usize = 4096;

/// An item with failure signals.
pub(crate) struct Failure<'d> {
    pub(crate) item: Node<'d>,
    /// The values that signal, the worst first.
    pub(crate) signals: Vec<Node<'d>>,
    pub(crate) severity: Severity,
    pub(crate) news: News,
    /// Rises with severity and with more signals.
    weight: i64,
    /// Equal for failures that have the same signals.
    fingerprint: u64,
}

/// What a failure adds to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum News {
    /// Other signals, or another message.
    Kind,
    /// Only that one more item, of another name, failed so.
    Name,
    /// Nothing: it is told already, or it only sums up failures inside it.
    None,
}

pub(super) fn failures<'d>(structure: &Structure<'d>, briefs: &Briefs<'d>) -> Vec<Failure<'d>> {
    let mut hits: Vec<_> =
        hits(structure).into_iter().map(|hit| (structure.item(hit.value), hit)).collect();
    hits.sort_by_key(|(item, hit)| (item.id(), Reverse(hit.severity)));
    let by_item = hits.chunk_by(|one, other| one.0.id() == other.0.id());
    let mut failures: Vec<_> = by_item.map(failure).collect();
    mark_nested(&mut failures, structure);
    in_turns(failures, structure, briefs)
}

fn failure<'d>(hits: &[(Node<'d>, Hit<'d>)]) -> Failure<'d> {
    let (item, severity) = (hits[0].0, hits[0].1.severity);
    let counted = || hits.iter().map(|(_, hit)| hit).take(SIGNALS);
    let others: i64 = counted().skip(1).map(|hit| hit.severity as i64).sum();
    Failure {
        item,
        signals: counted().map(|hit| hit.value).collect(),
        severity,
        news: News::Kind,
        weight: 4 * severity as i64 + others.min(3),
        fingerprint: counted().fold(0, |all, hit| all ^ hit.kind),
    }
}

/// A suite fails because its tests do, and they say more. But a side list that only echoes its
/// item's signal says less.
fn mark_nested<'d>(failures: &mut [Failure<'d>], structure: &Structure<'d>) {
    let standing =
        |failure: &Failure<'d>| *structure.standing(structure.outline.field(failure.item));
    let mut rest = failures;
    while let [outer, later @ ..] = rest {
        let has_own_story =
            standing(outer).is_frame && outer.signals.iter().any(|value| value.is_container());
        let item = outer.item;
        for inner in later.iter_mut().take(64).take_while(|inner| item.contains(inner.item.id())) {
            if standing(inner).asides > standing(outer).asides
                && inner.signals[0].spelling() == outer.signals[0].spelling()
            {
                inner.news = News::None;
            } else if inner.severity >= outer.severity && !has_own_story {
                outer.news = News::None;
            }
        }
        rest = later;
    }
}

/// Takes turns over the fingerprints of signals. A milder kind waits a few turns for a worse one.
fn in_turns<'d>(
    mut failures: Vec<Failure<'d>>,
    structure: &Structure<'d>,
    briefs: &Briefs<'d>,
) -> Vec<Failure<'d>> {
    failures.sort_by_key(|failure| Reverse(failure.weight));
    let mut told = Told::default();
    let (mut by_signals, mut by_list) = (Turns::new(), Turns::new());
    let mut ordered = Vec::new();
    for mut failure in failures {
        if told.stories.len() >= MOST {
            break;
        }
        let Some(delay) = told.weigh(&mut failure, briefs, ordered.len() < MOST) else { continue };
        let turn = by_signals.take((failure.fingerprint, failure.news, delay));
        // Failures in one inner list are mostly one failure of the item that has it.
        let is_inner = structure.standing(structure.outline.field(failure.item)).level > 1
            && failure.news == News::Kind;
        let list = is_inner.then(|| structure.outline.parent(failure.item)).flatten();
        let wait = turn + delay + list.map_or(0, |list| 2 * by_list.take(list.id()));
        ordered.push(((failure.news, i64::from(wait) - failure.weight), failure));
    }
    ordered.sort_by_key(|(order, _)| *order);
    ordered.into_iter().map(|(_, failure)| failure).collect()
}

/// What the failures so far have said. A story is the kind of a failure's texts.
#[derive(Default)]
struct Told<'d> {
    stories: HashSet<(u64, u64)>,
    openings: HashSet<(u64, u64)>,
    names: HashSet<(u64, Option<&'d str>)>,
}

impl<'d> Told<'d> {
    /// Sets what `failure` adds, and gives the turns that it should wait, unless it is a repeat
    /// and those are not wanted.
    fn weigh(
        &mut self,
        failure: &mut Failure<'d>,
        briefs: &Briefs<'d>,
        wants_repeats: bool,
    ) -> Option<u32> {
        if failure.news == News::None {
            return wants_repeats.then_some(0);
        }
        let texts = failure
            .signals
            .iter()
            .flat_map(|signal| signal.subtree().take(12))
            .chain(briefs.message(failure.item));
        let kind = |bytes| {
            let texts = texts.clone().filter_map(Node::escaped).take(4);
            texts.fold(0u64, |all, text| {
                all.rotate_left(5) ^ kind_of(&text[..text.floor_char_boundary(bytes)])
            })
        };
        let story = kind(usize::MAX);
        let is_new_story = self.stories.insert((failure.fingerprint, story));
        if !is_new_story && !wants_repeats {
            return None;
        }
        // A message that starts like an earlier one is likely a variant of it.
        let is_variant = !self.openings.insert((failure.fingerprint, kind(OPENING)));
        let name = failure
            .item
            .key()
            .map(|key| key.escaped())
            .or_else(|| briefs.name(failure.item).map(Node::spelling));
        failure.news = match (is_new_story, self.names.insert((story, name))) {
            (true, is_new_name) if is_new_name || name.is_none() => News::Kind,
            (_, true) => News::Name,
            _ => News::None,
        };
        Some(if is_variant { 6 } else { 0 })
    }
}
