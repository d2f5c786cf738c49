//! From a document to its output: whole if it fits, and else the best sample that does.

use std::cell::LazyCell;

use jsonfit_core::{Document, Kind};
use jsonfit_recipe::internal::screen;
use jsonfit_schema::internal::{Outline, Structure, weight};
use jsonfit_schema::{Notation, Profile, Schema, infer};

use crate::budget::{Budget, Load};
use crate::error::MAX_DEPTH;
use crate::fill::fill;
use crate::render::{COSTLIEST_REF, Costs, Output, Renderer, Wordiness};
use crate::sample::Texts;
use crate::select::{Draft, Pager, Selector, Sequence};
use crate::signals::Signals;
use crate::tuning::{self, Prices, hint};
use crate::{Cut, Error, Form, Options, Pruned, SchemaMode};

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
        recipe: None,
        wordiness: Wordiness::Full,
    };
    if options.form == Form::Lossless {
        return Ok(smallest_whole(renderer));
    } else if let Some(whole) =
        options.offset.is_none().then(|| whole_if_it_fits(renderer)).flatten()
    {
        return Ok(whole);
    }

    let profile = Profile::of(document.root());
    let outline = Outline::new(&profile);
    let structure = Structure::new(&outline);
    let sample = condense(renderer, &structure, reference);
    // The smallest honest output of a tiny document is the document.
    let is_tiny =
        || options.offset.is_none() && weight([document.root()], sample.text.len() * 2).is_some();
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
    options.tables && options.is_condensate()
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
        let most_bytes = budget.size().saturating_mul(4 * tuning::fill::BEST_LOSSLESS_RATIO);
        let is_near = || weight([document.root()], most_bytes).is_some();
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
    structure: &'d Structure<'d>,
    reference: impl FnOnce() -> Option<String>,
) -> Pruned {
    let Renderer { options, budget, document, .. } = renderer;
    let root = document.root();
    let texts = Texts::new(prices(options).is_view);
    let has_parts = root.is_container() || root.kind() == Kind::String;
    let is_page = options.form != Form::Bare
        && (options.offset.is_some() || options.form == Form::Page && has_parts);
    let signals = (!is_page).then(|| Signals::gather(structure, &options.about));
    let reference = LazyCell::new(reference);
    let has_schema = options.is_condensate()
        && match options.schema {
            SchemaMode::Auto => !is_page || budget.size() >= hint::ROOM_FOR_PAGE_SCHEMA,
            mode => mode == SchemaMode::Whole,
        };
    let schema = has_schema.then(|| infer(structure.outline.profile));
    let notation = schema.as_ref().map(|schema| notation(schema, options, budget, is_page));
    let renderer = Renderer { schema: notation.as_ref(), ..renderer };

    let signals = signals.as_ref();
    let draft = || Draft::new(structure, &texts, prices(options), budget.size());
    let (mut output, mut load) = sampled(renderer, draft(), signals, Some(COSTLIEST_REF));
    if options.form != Form::Bare {
        let is_cut = !output.cuts.is_empty();
        output = renderer.with_ref(output, if is_cut { reference.as_deref() } else { None });
        load = budget.check(&output.text);
    }
    if !load.fits && options.form != Form::Bare {
        // The last resort: the real ref from the start and, if it may fold, a schema of nothing.
        // A page then has none, as under a small budget.
        let nothing = schema
            .filter(|_| options.schema == SchemaMode::Auto)
            .map(|schema| schema.folded(0, &str::len));
        let least = nothing.as_ref().map_or(notation.as_ref(), |it| (!is_page).then_some(it));
        let renderer = Renderer { schema: least, ..renderer };
        (output, load) = sampled(renderer, draft(), signals, reference.as_deref());
    }
    pruned(budget, output.text, output.cuts, load)
}

/// The schema: whole if it is small or leaves half the budget, and else folded. Each page repeats
/// it, so there it is always short.
fn notation(schema: &Schema, options: &Options, budget: &Budget<'_>, is_page: bool) -> Notation {
    if options.schema == SchemaMode::Whole {
        return schema.notation();
    }
    let (size, cost) = (budget.size(), |text: &str| budget.part(text));
    let share = |share: f64| (size as f64 * share) as usize;
    let small = hint::SMALL_SCHEMA.min(size.saturating_sub(hint::ENVELOPE));
    let whole_within = if is_page { 0 } else { share(hint::WHOLE_SCHEMA).max(small) };
    let folded = || schema.folded(share(hint::FOLDED_SCHEMA), &cost);
    schema.notation_within(whole_within, &cost).unwrap_or_else(folded)
}

/// The best sample that fits or, without signals, a page.
fn sampled<'d>(
    renderer: Renderer<'_, 'd>,
    draft: Draft<'d>,
    signals: Option<&Signals<'d>>,
    reference: Option<&str>,
) -> (Output, Load) {
    let Renderer { options, budget, .. } = renderer;
    let most_rows = tuning::list::RANKED.max(budget.size() / tuning::list::TOKENS_PER_ROW);
    let ranked = if signals.is_some() { most_rows } else { 1 };
    let screen = screen(draft.structure, &options.recipe, ranked);
    let recipe = screen.recipe.clone().filter(|_| !options.whole_rows);
    let renderer = Renderer { recipe: recipe.as_deref(), ..renderer };
    // The hint says less where values would have no room. A page always says how to go on.
    let least = if signals.is_some() { Wordiness::Silent } else { Wordiness::Terse };
    let floor = |wordiness, draft: &Draft<'d>| {
        let renderer = Renderer { wordiness, ..renderer };
        let output = renderer.sample(&draft.sample(draft.steps()), reference);
        let load = budget.load(&output.text);
        (renderer, (output, load))
    };
    let mut sequence: Box<dyn Sequence<'d>> = match signals {
        Some(signals) => Box::new(Selector::new(draft, signals, screen, options, most_rows)),
        None => Box::new(Pager::new(draft, screen, options, |draft| floor(least, draft).1.1.fits)),
    };

    let (mut renderer, mut start) = floor(least, sequence.draft());
    let room = budget.size() as f64 - start.1.size;
    let wordiness = if room >= hint::ROOM_FOR_LEGEND { Wordiness::Full } else { Wordiness::Terse };
    if options.form != Form::Bare && room >= hint::ROOM_FOR_HINT && wordiness != least {
        let wordy = floor(wordiness, sequence.draft());
        if wordy.1.1.fits {
            (renderer, start) = wordy;
        }
    }
    fill(&mut *sequence, budget, |sample| renderer.sample(sample, reference), start)
}

fn prices(options: &Options) -> Prices {
    let indent = if options.pretty { Prices::INDENT } else { 0.0 };
    match options.form {
        Form::Bare => Prices { indent, ..Prices::BARE },
        _ if options.view => Prices::VIEW,
        _ if options.tables => Prices { indent, ..Prices::JSON },
        _ => Prices { indent, ..Prices::JSON_WITHOUT_TABLES },
    }
}

fn pruned(budget: &Budget<'_>, text: String, cuts: Vec<Cut>, load: Load) -> Pruned {
    Pruned { report: budget.report(&text, load), text, unchanged: false, cuts }
}
