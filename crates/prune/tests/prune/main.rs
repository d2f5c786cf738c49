//! Tests of `prune` through its public interface.

mod bare;
mod budgets;
mod documents;
mod outputs;
mod pages;
mod promises;
mod ranking;
mod scenes;
mod views;

use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_prune::{Options, Pruned, prune};
use jsonfit_tokens::Tokens;
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

const REF: &str = "3f9a0c2e71d4b8a5";

fn read(text: &str) -> Document<'_> {
    Reader::new().dialect(Dialect::Lenient).read(text.as_bytes()).unwrap()
}

fn tokens(most: usize) -> Options {
    Options::new().tokens(Tokens(most))
}

/// Prunes `source`, and checks that the output is true of it.
fn fit(source: &str, options: &Options) -> Pruned {
    let document = read(source);
    let pruned = prune(&document, options, || Some(REF.to_owned())).unwrap();
    jsonfit_truth::check_condensate(&pruned.text, document.root()).unwrap();
    assert_eq!(pruned.text.contains(REF), !pruned.cuts.is_empty(), "{}", pruned.text);
    pruned
}

/// A view of `source`, which is checked to be true of it.
fn view(source: &str, options: &Options) -> String {
    let document = read(source);
    let pruned = prune(&document, &options.clone().view(true), || Some(REF.to_owned())).unwrap();
    if let Err(untrue) = jsonfit_truth::check_view(&pruned.text, document.root()) {
        panic!("{untrue}\n{}", pruned.text);
    }
    pruned.text
}

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 128,
        ..ProptestConfig::default()
    }
}

/// The `data` of a condensate, so that a value is not found in the hint, schema or facts instead.
fn data(source: &str, options: &Options) -> String {
    let text = fit(source, options).text;
    let output = read(&text);
    ["shared", "data"]
        .iter()
        .filter_map(|key| output.root().get(key))
        .map(|node| node.minified())
        .collect()
}

/// An array of `count` items.
fn array(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", (0..count).map(item).collect::<Vec<_>>().join(","))
}
