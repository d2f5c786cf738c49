//! Finds each named type a name that suits all its uses.

use foldhash::HashMap;

use super::survey::{Survey, Use};
use crate::types::{Member, Type, TypeId};
use crate::words::words;

/// Records that are known by their keys, wherever they are used.
const SIGNATURES: [(&[&str], &str); 12] = [
    (&["login"], "User"),
    (&["username"], "User"),
    (&["email"], "Person"),
    (&["emailAddress"], "Person"),
    (&["line", "column"], "Position"),
    (&["line", "character"], "Position"),
    (&["start", "end"], "Range"),
    (&["x", "y"], "Point"),
    (&["street"], "Address"),
    (&["currency"], "Money"),
    (&["$ref"], "Schema"),
    (&["type", "properties"], "Schema"),
];

/// Words that say where a value is and not what it is, or that would pass for a scalar's name.
const VAGUE: [&str; 24] = [
    "all", "at", "bool", "by", "child", "children", "data", "date", "first", "int", "item",
    "items", "last", "left", "list", "next", "null", "number", "object", "of", "right", "string",
    "value", "values",
];

/// The names in one notation, by type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names(HashMap<TypeId, String>);

impl Names {
    pub(crate) fn get(&self, id: TypeId) -> Option<&str> {
        self.0.get(&id).map(String::as_str)
    }

    /// The names, and the named types in the order of their first uses.
    pub(super) fn of(survey: &Survey<'_>) -> (Names, Vec<TypeId>) {
        let mut order = Vec::new();
        let mut uses: HashMap<TypeId, Vec<Use>> = HashMap::default();
        for &one in survey.uses.iter().filter(|one| survey.standings[one.of.index()].is_named) {
            let all = uses.entry(one.of).or_default();
            order.extend(all.is_empty().then_some(one.of));
            all.push(one);
        }
        let mut taken: HashMap<String, usize> = HashMap::default();
        let name = |&id: &TypeId| {
            let stem = stem(survey, id, &uses[&id]);
            let count = taken.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            // A stem has only letters, so a numbered name is no other's stem.
            (id, if *count == 1 { stem } else { format!("{stem}{count}") })
        };
        (Names(order.iter().map(name).collect()), order)
    }
}

/// The first of: a word that all its keys share, a signature, `Node` for a tree, a word that half
/// its keys share, and the words of its own first keys.
fn stem(survey: &Survey<'_>, id: TypeId, uses: &[Use]) -> String {
    let labels = &survey.schema.labels;
    let keys: Vec<Vec<String>> =
        (uses.iter()).filter_map(|one| Some(nouns(labels.text(one.label?), one.is_item))).collect();
    let sharing = |noun: &String| keys.iter().filter(|key| key.contains(noun)).count();
    // Of equals `max_by_key` gives the last: the last word of the first key.
    let commonest = keys.iter().rev().flatten().max_by_key(|noun| sharing(noun));
    let shared_by = |least: usize| commonest.filter(|noun| sharing(noun) >= least).cloned();
    let members = match &survey.schema.types[id] {
        Type::Record(members) => &members[..],
        _ => &[],
    };
    let has = |key: &&str| members.iter().any(|member| labels.text(member.label) == *key);
    let own_noun = |member: &Member| words(labels.text(member.label)).last().map(capitalized);
    let own = || members.iter().filter_map(own_noun).take(2).collect::<String>();
    shared_by(keys.len())
        .or_else(|| {
            SIGNATURES.iter().find(|(keys, _)| keys.iter().all(has)).map(|s| s.1.to_owned())
        })
        .or_else(|| survey.standings[id.index()].is_recursive.then(|| "Node".to_owned()))
        .or_else(|| shared_by(keys.len() / 2 + 1))
        .or_else(|| Some(own()).filter(|own| (2..=3).contains(&members.len()) && !own.is_empty()))
        .or_else(|| shared_by(1))
        .unwrap_or_else(|| "Item".to_owned())
}

/// The words of a key that could name a type.
fn nouns(key: &str, is_plural: bool) -> Vec<String> {
    let is_vague = |word: &str| VAGUE.iter().any(|vague| vague.eq_ignore_ascii_case(word));
    let apt = words(key).take(8).filter(|word| (2..=20).contains(&word.len()) && !is_vague(word));
    let mut nouns: Vec<_> = apt.map(capitalized).collect();
    if let Some(last) = nouns.last_mut().filter(|_| is_plural) {
        make_singular(last);
    }
    nouns
}

fn capitalized(word: &str) -> String {
    let mut name = word.to_ascii_lowercase();
    name[..1].make_ascii_uppercase();
    name
}

/// Endings of plurals and of their singulars. The first that matches applies.
const PLURALS: [(&str, &str); 11] = [
    ("ookies", "ookie"),
    ("eries", "ery"),
    ("ies", "y"),
    ("sses", "ss"),
    ("tuses", "tus"),
    ("tches", "tch"),
    ("nches", "nch"),
    ("xes", "x"),
    ("ss", "ss"),
    ("us", "us"),
    ("s", ""),
];

fn make_singular(noun: &mut String) {
    if let Some((plural, singular)) = PLURALS.iter().find(|(plural, _)| noun.ends_with(plural)) {
        noun.replace_range(noun.len() - plural.len().., singular);
    }
}
