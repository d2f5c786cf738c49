//! How the time of `fit` grows with its input and with its budget.

use anyhow::Result;
use jsonfit::{DEFAULT_TOKENS, Fitter};

use super::Session;
use crate::generate::{MB, Shape};
use crate::operation::{time_fit, unstored};
use crate::results::{Figure, Group};

pub(crate) const SIZES: [usize; 3] = [MB / 10, MB, 10 * MB];
pub(crate) const BUDGETS: [usize; 3] = [400, 4000, 40_000];

pub(super) fn sizes(session: &Session<'_>) -> Result<Vec<Figure>> {
    let fitter = unstored(DEFAULT_TOKENS)?;
    let mut figures = Vec::new();
    for shape in Shape::ALL {
        let texts = SIZES.map(|bytes| (bytes, shape.generate(bytes)));
        let run = |text: &String| time_fit(&fitter, text);
        figures.extend(session.race((Group::Growth, shape.name()), &texts, run)?);
    }
    Ok(figures)
}

pub(super) fn budgets(session: &Session<'_>) -> Result<Vec<Figure>> {
    let fitters = BUDGETS.into_iter().map(|tokens| Ok((tokens, unstored(tokens)?)));
    let fitters = fitters.collect::<Result<Vec<_>>>()?;
    let mut figures = Vec::new();
    for sample in &session.samples {
        let run = |fitter: &Fitter| time_fit(fitter, &sample.text);
        figures.extend(session.race((Group::Budget, &sample.name), &fitters, run)?);
    }
    Ok(figures)
}
