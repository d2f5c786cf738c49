//! Recipes from the outside: TOML and a document go in, and a screen comes out.

mod built_in;
mod inferring;
mod language;
mod limits;
mod matching;
mod truth;

use jsonfit_recipe::core::{Dialect, Document, Reader};
use jsonfit_recipe::internal::{Screen, screen};
use jsonfit_recipe::{Choice, Recipe};
use jsonfit_schema::Profile;
use jsonfit_schema::internal::{Outline, Structure};

fn read(json: &str) -> Document<'_> {
    Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).read(json.as_bytes()).unwrap()
}

fn recipe(toml: &str) -> Recipe {
    Recipe::parse("mine.toml", toml).unwrap_or_else(|error| panic!("{error}"))
}

fn with_screen<T>(
    json: &str,
    choice: &Choice,
    most_rows: usize,
    look: impl FnOnce(&Screen<'_>) -> T,
) -> T {
    let document = read(json);
    let profile = Profile::of(document.root());
    let outline = Outline::new(&profile);
    let structure = Structure::new(&outline);
    look(&screen(&structure, choice, most_rows))
}

/// The rows that a recipe makes of a document, as `recipe check` prints them.
fn rows(recipe: &Recipe, json: &str) -> Vec<String> {
    let report = recipe.check(read(json).root()).to_string();
    report.lines().filter_map(|line| line.strip_prefix("  - ")).map(str::to_owned).collect()
}

/// A JSON array of `count` items.
fn array(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", Vec::from_iter((0..count).map(item)).join(","))
}
