//! The recipes in this crate's `recipes` folder. Each is parsed when it is first needed.

use std::sync::OnceLock;

use jsonfit_core::Document;

use crate::Recipe;

struct Shipped {
    name: &'static str,
    text: &'static str,
    /// For each way in which it can match, the keys that this takes: `a b|c` is `a`, and `b` or `c`.
    ways: &'static [&'static str],
}

/// In the order of their names.
const SHIPPED: &[Shipped] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

impl Recipe {
    /// Every built-in recipe, in the order of their names.
    pub fn built_in() -> impl Iterator<Item = &'static Recipe> {
        (0..SHIPPED.len()).filter_map(parsed)
    }

    /// The built-in recipe of that name.
    pub fn named(name: &str) -> Option<&'static Recipe> {
        parsed(SHIPPED.binary_search_by_key(&name, |shipped| shipped.name).ok()?)
    }
}

/// The built-in recipes for which the document has the keys.
pub(crate) fn candidates(document: &Document<'_>) -> impl Iterator<Item = &'static Recipe> {
    let has_any = |keys: &str| keys.split('|').any(|key| document.find_key(key).is_some());
    let is_open = move |way: &&str| way.split_ascii_whitespace().all(has_any);
    (0..SHIPPED.len()).filter(move |&at| SHIPPED[at].ways.iter().any(is_open)).filter_map(parsed)
}

/// The tests see to it that each parses.
fn parsed(at: usize) -> Option<&'static Recipe> {
    static PARSED: [OnceLock<Option<Recipe>>; SHIPPED.len()] =
        [const { OnceLock::new() }; SHIPPED.len()];
    let Shipped { name, text, .. } = SHIPPED[at];
    PARSED[at].get_or_init(|| Recipe::parse(format!("{name}.toml"), text).ok()).as_ref()
}
