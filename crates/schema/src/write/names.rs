//! Finds each named type a name that suits all its uses.

use foldhash::HashMap;

use super::survey::{Survey, Use};
use crate::purpose::words;
use crate::types::{Type, TypeId};

/// Records that are known by their keys, wherever they are used: those keys, the most members
/// that such a record has, and its name.
const SIGNATURES: [(&[&str], usize, &str); 13] = [
    (&["login"], 48, "User"),
    (&["username"], 24, "User"),
    (&["email"], 16, "Person"),
    (&["emailAddress"], 16, "Person"),
    (&["line", "column"], 4, "Position"),
    (&["line", "character"], 4, "Position"),
    (&["start", "end"], 4, "Range"),
    (&["x", "y"], 3, "Point"),
    (&["street"], 12, "Address"),
    (&["currency"], 4, "Money"),
    (&["operationId"], 16, "Operation"),
    (&["type", "$ref"], 64, "Schema"),
    (&["type", "properties", "required"], 64, "Schema"),
];

/// Words that say where a value is and not what it is, or that would pass for a scalar's name.
const VAGUE: [&str; 25] = [
    "all", "at", "body", "bool", "by", "child", "children", "data", "date", "first", "int", "item",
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

/// The first that applies of the rules in `docs/schema.md`.
fn stem(survey: &Survey<'_>, id: TypeId, uses: &[Use]) -> String {
    let labels = &survey.schema.labels;
    let nouns_of = |one: &Use| Some(nouns(labels.text(one.label?), one.is_item));
    let keys: Vec<Vec<String>> = uses.iter().filter_map(nouns_of).collect();
    let sharing = |noun: &String| keys.iter().filter(|key| key.contains(noun)).count();
    // Of equals `max_by_key` gives the last: the last word of the first key.
    let commonest = keys.iter().rev().flatten().max_by_key(|noun| sharing(noun));
    let shared_by = |least: usize| commonest.filter(|noun| sharing(noun) >= least).cloned();
    let own_keys: Vec<&str> = match &survey.schema.types[id] {
        Type::Record(members) => members.iter().map(|member| labels.text(member.label)).collect(),
        _ => Vec::new(),
    };
    let of_tree = || {
        let outermost = uses.first().filter(|_| keys.len() <= 3).and_then(nouns_of);
        outermost.and_then(|mut nouns| nouns.pop()).unwrap_or_else(|| "Node".to_owned())
    };
    shared_by(keys.len())
        .or_else(|| by_signature(&own_keys))
        .or_else(|| survey.standings[id.index()].is_recursive.then(of_tree))
        .or_else(|| shared_by(keys.len() / 2 + 1))
        .or_else(|| by_own_words(&own_keys))
        .or_else(|| shared_by(1))
        .unwrap_or_else(|| "Item".to_owned())
}

fn by_signature(keys: &[&str]) -> Option<String> {
    let matches = |(needed, most, _): &&(&[&str], usize, &str)| {
        keys.len() <= *most && needed.iter().all(|key| keys.contains(key))
    };
    SIGNATURES.iter().find(matches).map(|(.., name)| (*name).to_owned())
}

/// A tiny record is best described by itself: `KeyValue`.
fn by_own_words(keys: &[&str]) -> Option<String> {
    let name: String =
        keys.iter().filter_map(|key| words(key).last()).take(2).map(capitalized).collect();
    (keys.len() <= 3 && (1..=24).contains(&name.len())).then_some(name)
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
    ("Series", "Series"),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_signature_names_only_records_within_its_size() {
        for (keys, most, name) in SIGNATURES {
            assert_eq!(by_signature(keys).as_deref(), Some(name));
            assert_eq!(by_signature(&[keys, &vec!["other"; most]].concat()), None);
        }
    }

    #[test]
    fn each_plural_has_its_singular() {
        let plurals =
            "cookies series entries classes statuses patches branches boxes class bus jobs";
        let singulars: Vec<_> = plurals.split(' ').flat_map(|key| nouns(key, true)).collect();
        assert_eq!(
            singulars.join(" "),
            "Cookie Series Entry Class Status Patch Branch Box Class Bus Job"
        );
    }

    #[test]
    fn vague_words_name_nothing() {
        assert_eq!(nouns("allTestItems", false), ["Test"]);
        assert!(VAGUE.iter().all(|word| nouns(word, false).is_empty()));
    }
}
