//! The order in which things give way, from nothing to everything but the schema.

use std::cell::LazyCell;

use jsonfit_core::Document;
use jsonfit_schema::{Notation, Profile, Schema, infer};

use crate::allocate::Allocator;
use crate::budget::{Budget, Load};
use crate::error::MAX_DEPTH;
use crate::plan::{Costs, Plan};
use crate::render::{COSTLIEST_REF, Output, Renderer, Wordiness};
use crate::signals::Signals;
use crate::{Cut, Error, Form, Options, Pruned, SchemaMode, offers};
use jsonfit_schema::internal::{Outline, weight};

/// A schema of up to this many tokens is whole whenever it fits.
const SMALL_SCHEMA: usize = 500;
/// The tokens of an envelope that has only a ref and a schema's quotes.
const ENVELOPE: usize = 30;
/// Tables and shared values are tried on documents up to this many times the budget.
const BEST_LOSSLESS_RATIO: usize = 3;
/// The tokens that must be left after the schema for there to be a hint, and for it to have a legend.
const ROOM_FOR_HINT: f64 = 90.0;
const ROOM_FOR_LEGEND: f64 = 380.0;

/// Fits `document` into the budget of `options`.
///
/// `reference` gives the ref under which the caller will store the source, or `None` if it will
/// not. It is called at most once, and as late as possible, so hashing can run alongside.
pub fn prune(
    document: &Document<'_>,
    options: &Options,
    reference: impl FnOnce() -> Option<String>,
) -> Result<Pruned, Error> {
    if document.depth() > MAX_DEPTH {
        return Err(Error::TooDeep);
    }
    let budget = Budget::new(options.tokens, byte_limit(document, options)?, &*options.tokenizer);
    let costs = Costs::new(&budget);
    let renderer = Renderer {
        document,
        options,
        budget: &budget,
        costs: &costs,
        schema: None,
        wordiness: Wordiness::Full,
    };
    if options.form == Form::Lossless {
        return Ok(smallest_whole(renderer));
    } else if let Some(whole) = whole_if_it_fits(renderer) {
        return Ok(whole);
    }

    let profile = Profile::of(document.root());
    let outline = Outline::new(&profile);
    let sample = condense(renderer, &outline, reference);
    // The smallest honest output of a tiny document is the document.
    let is_tiny = || weight([document.root()], sample.text.len() * 2).is_some();
    let whole = (sample.report.needs.is_some() && is_tiny()).then(|| smallest_whole(renderer));
    let tokens = |pruned: &Pruned| pruned.report.needs.map(|needs| needs.tokens);
    Ok(whole.filter(|whole| tokens(whole) <= tokens(&sample)).unwrap_or(sample))
}

fn byte_limit(document: &Document<'_>, options: &Options) -> Result<Option<usize>, Error> {
    let by_ratio = match options.ratio {
        Some(ratio) if ratio.is_nan() || ratio <= 0.0 => return Err(Error::Ratio),
        Some(ratio) if ratio < 1.0 => {
            Some((document.root().minified().len() as f64 * ratio) as usize)
        }
        _ => None,
    };
    Ok(options.max_bytes.into_iter().chain(by_ratio).min())
}

fn may_shrink(options: &Options) -> bool {
    options.tables && options.form != Form::Bare
}

/// The document as it is or, failing that, with tables and shared values.
fn whole_if_it_fits(renderer: Renderer<'_, '_>) -> Option<Pruned> {
    let Renderer { document, options, budget, .. } = renderer;
    let fitting = |text: String, unchanged| {
        let load = budget.check_long(&text)?;
        Some(Pruned { unchanged, ..pruned(budget, text, Vec::new(), load) })
    };
    let plain = budget.may_hold(document.root()).then(|| renderer.plain());
    let needs_envelope = matches!(plain, Some(None));
    plain.flatten().and_then(|text| fitting(text, true)).or_else(|| {
        let is_near = || {
            weight([document.root()], budget.size().saturating_mul(4 * BEST_LOSSLESS_RATIO))
                .is_some()
        };
        (needs_envelope
            || may_shrink(options) && is_near() && budget.may_hold_once(document.root()))
        .then(|| fitting(renderer.lossless(), false))?
    })
}

/// The cheaper of the document as it is and its lossless form, whatever the budget.
fn smallest_whole(renderer: Renderer<'_, '_>) -> Pruned {
    let Renderer { options, budget, .. } = renderer;
    let (text, unchanged) = match renderer.plain() {
        Some(plain) if may_shrink(options) => {
            let lossless = renderer.lossless();
            if budget.count(&lossless) < budget.count(&plain) {
                (lossless, false)
            } else {
                (plain, true)
            }
        }
        Some(plain) => (plain, true),
        None => (renderer.lossless(), false),
    };
    let load = budget.check(&text);
    Pruned { unchanged, ..pruned(budget, text, Vec::new(), load) }
}

fn condense<'d>(
    renderer: Renderer<'d, 'd>,
    outline: &'d Outline<'d>,
    reference: impl FnOnce() -> Option<String>,
) -> Pruned {
    let Renderer { options, budget, .. } = renderer;
    let signals = Signals::gather(outline, &options.about);
    let reference = LazyCell::new(reference);
    let has_schema = options.form != Form::Bare && options.schema != SchemaMode::None;
    let schema = has_schema.then(|| infer(outline.profile));
    let notation = schema.as_ref().map(|schema| notation(schema, options, budget));
    let renderer = Renderer { schema: notation.as_ref(), ..renderer };

    let (renderer, mut output, mut load) = fill(renderer, &signals, Some(COSTLIEST_REF));
    if options.form != Form::Bare {
        let is_cut = !output.cuts.is_empty();
        output = renderer.with_ref(output, if is_cut { reference.as_deref() } else { None });
        load = budget.check(&output.text);
    }
    if !load.fits && options.form != Form::Bare {
        // The last resort: the real ref from the start and, if it may fold, a schema of nothing.
        let nothing = schema
            .filter(|_| options.schema == SchemaMode::Auto)
            .map(|schema| schema.folded(0, &str::len));
        let renderer = Renderer { schema: nothing.as_ref().or(notation.as_ref()), ..renderer };
        (_, output, load) = fill(renderer, &signals, reference.as_deref());
    }
    pruned(budget, output.text, output.cuts, load)
}

/// The schema, whole if it is small or leaves half the budget. Else it is folded to a quarter or less,
/// since a schema that is cut anyway is worth less than the values that it would displace.
fn notation(schema: &Schema, options: &Options, budget: &Budget<'_>) -> Notation {
    if options.schema == SchemaMode::Whole {
        return schema.notation();
    }
    let (size, cost) = (budget.size(), |text: &str| budget.part(text));
    let whole_within = (size * 23 / 50).max(SMALL_SCHEMA.min(size.saturating_sub(ENVELOPE)));
    let folded = || schema.folded(size / if options.about.is_empty() { 4 } else { 5 }, &cost);
    schema.notation_within(whole_within, &cost).unwrap_or_else(folded)
}

/// Takes offers until the budget is full. The hint says less where values would have no room.
fn fill<'a, 'd>(
    renderer: Renderer<'a, 'd>,
    signals: &Signals<'d>,
    reference: Option<&str>,
) -> (Renderer<'a, 'd>, Output, Load) {
    let Renderer { options, budget, costs, .. } = renderer;
    let mut plan =
        Plan::new(signals.outline, costs, &options.keep, options.form == Form::Bare, budget.size());
    plan.next = offers::next(signals, options.form, budget.size());

    let mut renderer = Renderer { wordiness: Wordiness::Silent, ..renderer };
    let mut floor = renderer.plan(&plan, reference);
    let mut load = budget.load(&floor.text);
    let room = budget.size() as f64 - load.size;
    if options.form != Form::Bare && room >= ROOM_FOR_HINT {
        let wordy = Renderer {
            wordiness: if room >= ROOM_FOR_LEGEND { Wordiness::Full } else { Wordiness::Terse },
            ..renderer
        };
        let with_hint = wordy.plan(&plan, reference);
        let with_hint_load = budget.load(&with_hint.text);
        if with_hint_load.fits {
            (renderer, floor, load) = (wordy, with_hint, with_hint_load);
        }
    }

    let write = |plan: &Plan<'d>| renderer.plan(plan, reference);
    let mut allocator = Allocator::new(budget, plan, &write, (floor, load));
    offers::make(signals, options.form, &mut allocator);
    let (output, load) = allocator.finish();
    (renderer, output, load)
}

fn pruned(budget: &Budget<'_>, text: String, cuts: Vec<Cut>, load: Load) -> Pruned {
    Pruned { report: budget.report(&text, load), text, unchanged: false, cuts }
}
