//! Fits the weights by which a recipe is inferred to the labelled screens.

mod examples;
mod logistic;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use jsonfit_recipe::internal::{MODELS, Model};

use self::examples::Example;
use crate::set::Labelled;

const TABLE: &str = "../../crates/recipe/src/infer/weights.rs";
/// The producers are dealt into this many heaps, and each is scored by a fit on the others.
const FOLDS: usize = 5;

/// Rewrites the table, and says how well such a fit does on producers that it has not seen.
pub(crate) fn run(documents: &[Labelled], save: Option<&Path>) -> Result<()> {
    let mut examples: [Vec<Example>; MODELS.len()] = Default::default();
    for document in documents {
        examples::add(document, &mut examples).context(document.name.clone())?;
    }
    if let Some(file) = save {
        let features = MODELS.map(|model| model.features);
        fs::write(file, serde_json::to_string(&(features, &examples))?)?;
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(TABLE);
    let mut table = fs::read_to_string(&file)?;
    println!("Of the things wanted, those among the likeliest as many, for unseen producers:");
    for (model, examples) in MODELS.iter().zip(&examples) {
        let fit = |part| logistic::fit(&Vec::from_iter(examples), part);
        table = rewritten(&table, model, &Vec::from_iter((0..model.parts.len()).map(fit)))?;
        for (part, name) in model.parts.iter().enumerate() {
            let (found, wanted) = cross_validated(examples, part);
            println!("{name:10} {:5.1}% of {wanted}", 100.0 * found as f64 / wanted.max(1) as f64);
        }
    }
    Ok(fs::write(file, table)?)
}

fn cross_validated(examples: &[Example], part: usize) -> (usize, usize) {
    let mut producers = Vec::from_iter(examples.iter().map(|it| &it.producer));
    producers.sort();
    producers.dedup();
    let (mut found, mut wanted) = (0, 0);
    for fold in 0..FOLDS {
        let is_held = |it: &&Example| {
            producers.partition_point(|other| **other < it.producer) % FOLDS == fold
        };
        let (held, rest): (Vec<_>, Vec<_>) = examples.iter().partition(is_held);
        let weights = logistic::fit(&rest, part);
        for rivals in held.chunk_by(|one, other| one.contest == other.contest) {
            let mut rated = Vec::from_iter(
                rivals.iter().map(|it| (logistic::odds(&weights, it), it.wanted[part] > Some(0.0))),
            );
            rated.sort_by(|one, other| other.0.total_cmp(&one.0));
            let count = rated.iter().filter(|(_, is_wanted)| *is_wanted).count();
            found += rated[..count].iter().filter(|(_, is_wanted)| *is_wanted).count();
            wanted += count;
        }
    }
    (found, wanted)
}

/// `table`, with the numbers in the row of each of the model's features replaced.
fn rewritten(table: &str, model: &Model, weights: &[Vec<f64>]) -> Result<String> {
    let start = table.find(&format!("{} for [", model.name)).context("the table lacks a model")?;
    let (mut done, mut rest) = (table[..start].to_owned(), &table[start..]);
    for (at, feature) in model.features.iter().enumerate() {
        let row = format!(" {feature}: [");
        let (before, after) = rest.split_once(&row).context("the table lacks a feature")?;
        let rounded = |part: &Vec<f64>| format!("{:.1}", (part[at] * 10.0).round() / 10.0 + 0.0);
        done += &[before, &row, &Vec::from_iter(weights.iter().map(rounded)).join(", ")].concat();
        rest = after.trim_start_matches(|character| character != ']');
    }
    Ok(done + rest)
}

#[test]
fn only_the_numbers_of_one_model_are_rewritten() {
    let model = Model { name: "B", parts: &["x", "y"], features: &["base", "key"] };
    let table =
        "A for [\n base: [1.0],\nB for [\n base: [2.0, 3.0],\n /// Why.\n key: [4.0, 5.0],\n";
    assert_eq!(
        rewritten(table, &model, &[vec![0.26, -0.01], vec![-7.0, 8.0]]).unwrap(),
        "A for [\n base: [1.0],\nB for [\n base: [0.3, -7.0],\n /// Why.\n key: [0.0, 8.0],\n"
    );
}
