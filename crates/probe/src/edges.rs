//! The documents that are not random: hazards, and those at and past each bound.

use jsonfit_core::{Bounds, Kind, Measure};

use crate::Error;
use crate::shape::{first_failing, most, smallest};

const KINDS: [Kind; 2] = [Kind::Array, Kind::Object];
const MEASURES: [Measure; 4] = [Measure::Depth, Measure::Nodes, Measure::Width, Measure::Bytes];

enum Hazard {
    /// Put in the smallest document that the bounds allow.
    Scalar(&'static str),
    Nesting(usize),
    /// Tried as it is.
    Whole(&'static str),
}

/// In the order tried. One that the dialect or the bounds exclude is left out.
const HAZARDS: &[Hazard] = &[
    Hazard::Scalar("1e999"),
    Hazard::Scalar("NaN"),
    Hazard::Scalar("Infinity"),
    Hazard::Scalar("-Infinity"),
    Hazard::Scalar(r#""\ud800""#),
    Hazard::Nesting(50),
    Hazard::Nesting(1_100),
    Hazard::Nesting(9_900),
    Hazard::Scalar("9007199254740993"),
    Hazard::Scalar("-123456789012345678901234567890"),
    Hazard::Scalar(r#""\u0000""#),
    Hazard::Whole(r#"{"a":0,"a":1}"#),
    Hazard::Whole("\u{FEFF}[0]"),
    Hazard::Whole("[/**/0]//"),
    Hazard::Whole("[0,]"),
    Hazard::Whole("{}\r\n\r\n{}"),
    Hazard::Whole("[][]"),
];

/// Every hazard that could be placed. The caller checks them against its dialect and bounds.
pub(crate) fn hazards(bounds: Bounds) -> impl Iterator<Item = String> {
    HAZARDS.iter().filter_map(move |hazard| match *hazard {
        Hazard::Scalar(scalar) => smallest(bounds, Kind::Array, Some(scalar)),
        Hazard::Nesting(depth) => {
            smallest(bounds.at_least(Measure::Depth, depth), Kind::Array, None)
        }
        Hazard::Whole(text) => Some(text.to_owned()),
    })
}

/// The documents at each bound, as an array and as an object.
pub(crate) fn at_bounds(bounds: Bounds) -> impl Iterator<Item = String> {
    // A bound on nodes or bytes is one on depth and width too.
    let is_bounded = move |&measure: &Measure| {
        most(bounds, measure) < most(Bounds::default(), measure)
            || bounds.most(measure) == Some(most(bounds, measure))
    };
    let largest = MEASURES.into_iter().filter(is_bounded).flat_map(move |measure| {
        KINDS.into_iter().filter_map(move |kind| largest(bounds, measure, kind))
    });
    largest.chain(KINDS.into_iter().filter_map(move |kind| smallest(bounds, kind, None)))
}

/// The document with as much of `measure` as all the bounds together allow.
fn largest(bounds: Bounds, measure: Measure, kind: Kind) -> Option<String> {
    let reaching = |amount| container_or_scalar(bounds.at_least(measure, amount), kind);
    let (least, most) = (bounds.least(measure), most(bounds, measure));
    let too_much = first_failing(least, most, |amount| reaching(amount).is_some());
    reaching(too_much.map_or(Some(most), |amount| amount.checked_sub(1))?)
}

fn container_or_scalar(bounds: Bounds, kind: Kind) -> Option<String> {
    smallest(bounds.at_least(Measure::Nodes, 2), kind, None)
        .or_else(|| smallest(bounds, kind, None))
}

/// The documents one past each bound. Each keeps to the other bounds if it can.
pub(crate) fn past_bounds(bounds: Bounds) -> Result<Vec<String>, Error> {
    let mut documents = Vec::new();
    for measure in MEASURES {
        let others = MEASURES.into_iter().filter(|&other| other != measure);
        let others = others.fold(Bounds::default(), |all, other| {
            all.at_least(other, bounds.least(other))
                .at_most(other, bounds.most(other).unwrap_or(usize::MAX))
        });
        let past = |amount| {
            KINDS.into_iter().filter_map(move |kind| {
                let exactly =
                    |rest: Bounds| rest.at_least(measure, amount).at_most(measure, amount);
                container_or_scalar(exactly(others), kind)
                    .or_else(|| container_or_scalar(exactly(Bounds::default()), kind))
            })
        };
        if let Some(most) = bounds.most(measure) {
            let before = documents.len();
            documents.extend(past(most.saturating_add(1)));
            if documents.len() == before {
                return Err(Error::OutOfReach(measure));
            }
        }
        documents.extend(bounds.least(measure).checked_sub(1).into_iter().flat_map(past));
    }
    documents.dedup();
    if documents.is_empty() { Err(Error::NothingOutside) } else { Ok(documents) }
}
