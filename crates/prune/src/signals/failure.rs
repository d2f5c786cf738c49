//! Gathers signals by item, and says what each failure is worth after those before it.
//!
//! Of 300 timeouts and one expired certificate, the first timeout and the certificate have their
//! full worth. The second timeout says nothing new, and has a small share of it.

use std::cmp::Reverse;

use jsonfit_core::Node;
use jsonfit_schema::internal::{Severity, Structure};
use jsonfit_text::internal::kind_of;

use super::Signals;
use super::hit::{Hit, hits};
use super::turns::Turns;
use crate::tuning::{failure as tuning, worth};

/// An item with failure signals.
pub(crate) struct Failure<'d> {
    pub(crate) item: Node<'d>,
    /// The values that signal, the worst first.
    pub(crate) signals: Vec<Node<'d>>,
    pub(crate) severity: Severity,
    pub(crate) worth: f32,
    /// Whether a better one has the same signals, and the same texts but for numbers and ids.
    pub(crate) is_repeat: bool,
    /// Equal for failures that have the same signals.
    fingerprint: u64,
}

pub(super) fn failures<'d>(signals: &Signals<'d>) -> Vec<Failure<'d>> {
    let structure = signals.structure;
    let mut hits: Vec<_> =
        hits(structure).into_iter().map(|hit| (structure.item(hit.value), hit)).collect();
    hits.sort_by_key(|(item, hit)| (item.id(), Reverse(hit.severity)));
    let by_item = hits.chunk_by(|one, other| one.0.id() == other.0.id());
    let mut failures: Vec<_> = by_item.map(|hits| failure(structure, hits)).collect();
    discount_echoes(&mut failures, structure);
    failures.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let mut failures = discount_repeats(failures, signals);
    failures.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    failures
}

fn failure<'d>(structure: &Structure<'d>, hits: &[(Node<'d>, Hit<'d>)]) -> Failure<'d> {
    let (item, severity) = (hits[0].0, hits[0].1.severity);
    let counted = || hits.iter().map(|(_, hit)| hit).take(tuning::SIGNALS);
    let further = 1.0 + tuning::FURTHER_SIGNAL * (counted().count() - 1) as f32;
    let asides = structure.standing(structure.outline.field(item)).asides;
    Failure {
        item,
        signals: counted().map(|hit| hit.value).collect(),
        severity,
        worth: worth::FAILURE[severity as usize - 1] * further * tuning::ASIDE.powi(asides.into()),
        is_repeat: false,
        fingerprint: counted().fold(0, |all, hit| all ^ hit.kind),
    }
}

/// Where one failure is inside another, lowers the one that adds less.
///
/// That is usually the outer one: a suite is `failed` because a test in it is, and the test says
/// more. It is the inner one if that is in a minor list of the item and has the very same value, as
/// when a `failed` job has a short `history` that ends in `failed`.
fn discount_echoes<'d>(failures: &mut [Failure<'d>], structure: &Structure<'d>) {
    let standing =
        |failure: &Failure<'d>| *structure.standing(structure.outline.field(failure.item));
    let discount = |failure: &mut Failure<'d>| {
        if !std::mem::replace(&mut failure.is_repeat, true) {
            failure.worth *= tuning::ECHO;
        }
    };
    let mut rest = failures;
    while let [outer, later @ ..] = rest {
        let has_own_reasons =
            standing(outer).is_frame && outer.signals.iter().any(|value| value.is_container());
        let item = outer.item;
        let inside = later.iter_mut().take_while(|inner| item.contains(inner.item.id()));
        for inner in inside.take(tuning::MOST_SHARING) {
            if standing(inner).asides > standing(outer).asides
                && !inner.signals[0].is_container()
                && inner.signals[0].spelling() == outer.signals[0].spelling()
            {
                discount(inner);
            } else if inner.severity >= outer.severity && !has_own_reasons {
                discount(outer);
            }
        }
        rest = later;
    }
}

/// Goes through failures from the best down, and lowers each for those before it that are alike.
///
/// After `timeout on db-1`, `timeout on db-2` is a repeat, and keeps little. A text that only
/// starts the same is a variant, and keeps more. Any other loses a little for each earlier failure
/// with the same signals or, in an inner list, in the same list.
fn discount_repeats<'d>(failures: Vec<Failure<'d>>, signals: &Signals<'d>) -> Vec<Failure<'d>> {
    let structure = signals.structure;
    let fading = |rate: f32, earlier: u32| 1.0 / (1.0 + rate * earlier as f32);
    let (mut by_texts, mut by_opening) = (Turns::new(), Turns::new());
    let (mut by_signals, mut by_list) = (Turns::new(), Turns::new());
    let (mut ranked, mut kinds) = (Vec::new(), 0);
    for mut failure in failures {
        let inside = failure.signals.iter().flat_map(|it| it.subtree().take(tuning::MESSAGE_NODES));
        let texts = inside.chain(signals.message(failure.item)).filter_map(Node::escaped);
        let kind = |bytes| {
            let kind = |text: &str| kind_of(&text[..text.floor_char_boundary(bytes)]);
            let texts = texts.clone().take(tuning::SIGNALS);
            (failure.fingerprint, texts.fold(0u64, |all, text| all.rotate_left(5) ^ kind(text)))
        };
        let repeats = by_texts.take(kind(usize::MAX));
        if kinds == tuning::MOST {
            break;
        } else if repeats > 0 && ranked.len() >= tuning::MOST {
            continue;
        }
        let share = if repeats > 0 {
            tuning::REPEAT
                * fading(tuning::FADING, repeats - 1 + by_signals.count(&failure.fingerprint) - 1)
        } else {
            kinds += 1;
            let is_variant = by_opening.take(kind(tuning::OPENING_BYTES)) > 0;
            let is_inner = structure.standing(structure.outline.field(failure.item)).level > 1;
            let list = structure.outline.parent(failure.item).filter(|_| is_inner);
            fading(tuning::FADING, by_signals.take(failure.fingerprint))
                * fading(tuning::FADING_IN_LIST, list.map_or(0, |list| by_list.take(list.id())))
                * if is_variant { tuning::VARIANT } else { 1.0 }
        };
        failure.worth *= share;
        failure.is_repeat |= repeats > 0;
        ranked.push(failure);
    }
    ranked
}
