//! Chooses the values that are said once, under `shared`, and names them.

use foldhash::HashMap;
use jsonfit_core::{Document, KeyId};

use super::Costs;
use super::tree::{Id, Tree, Value};

/// `{"$same":"name"}`, and `"name":` with its comma.
const USE: usize = 6;
const DEFINITION: usize = 4;

/// The shared values with their names, children before parents.
pub(super) fn choose(
    tree: &Tree<'_>,
    root: Id,
    document: &Document<'_>,
    costs: &Costs<'_>,
    least: usize,
) -> Vec<(Id, String)> {
    // A value that repeats is presumed shared, so what it contains counts once.
    let mut uses = vec![0usize; tree.ids().len()];
    let mut keys = vec![None; uses.len()];
    let mut repeats = vec![false; uses.len()];
    uses[root.index()] = 1;
    for id in tree.ids().rev() {
        let at = id.index();
        if uses[at] > 0 {
            repeats[at] |= uses[at] > 1 && tree.is_whole(id);
            tree.get(id).visit(|key, child| {
                uses[child.index()] += 1;
                keys[child.index()] = key.or(keys[at]);
                repeats[child.index()] |= repeats[at];
            });
        }
    }

    let mut cost = vec![0usize; uses.len()];
    let mut names = Names::default();
    let mut shared = Vec::new();
    for id in tree.ids().filter(|id| repeats[id.index()]) {
        let at = id.index();
        let mut own = if let Value::Scalar(text) = tree.get(id) {
            costs.text(text) - usize::from(text.starts_with('"'))
        } else {
            1
        };
        let has_keys = matches!(tree.get(id), Value::Object(..));
        tree.get(id).visit(|key, child| {
            own += cost[child.index()]
                + key.filter(|_| has_keys).map_or(0, |key| costs.key(document.key(key)));
        });
        let pays = own >= least && own * (uses[at] - 1) > USE * uses[at] + DEFINITION;
        cost[at] = if pays { USE } else { own };
        if pays {
            shared.push((id, names.fresh(document, keys[at])));
        }
    }
    shared
}

/// How often each word has been used as a name.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    /// The last word of the key, numbered from its second use. Words have no digits, so no two collide.
    fn fresh(&mut self, document: &Document<'_>, key: Option<KeyId>) -> String {
        let name = key.map_or("", |key| document.key(key).escaped());
        let mut words = name.rsplit(|c: char| !c.is_ascii_alphabetic());
        let word = words.find(|word| word.len() > 2).unwrap_or("value");
        let hump = word.rfind(|c: char| c.is_ascii_uppercase()).filter(|&at| word.len() - at > 2);
        let word = word[hump.unwrap_or(0)..].to_ascii_lowercase();
        let count = self.0.entry(word.clone()).or_default();
        *count += 1;
        if *count == 1 { word } else { format!("{word}{count}") }
    }
}
