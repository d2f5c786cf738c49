//! A document's type, and the ways to write it.

use std::fmt;

use jsonfit_core::{Kind, push_quoted};

use crate::profile::Kinds;
use crate::{Field, FieldId, Profile, Step};

/// The type of a document: true of every item in it.
#[derive(Clone, Debug)]
pub struct Schema {
    /// The notation folded at each depth up to eight, then whole.
    texts: Vec<String>,
    json: String,
}

/// Infers the type of a profile's root.
pub fn infer(profile: &Profile<'_>) -> Schema {
    let texts = (0..8).chain([usize::MAX]).map(|depth| text(profile, depth)).collect();
    Schema { texts, json: json(profile) }
}

impl Schema {
    /// The whole type, on one line.
    pub fn notation(&self) -> Notation {
        Notation { text: self.texts[8].clone(), is_folded: false }
    }

    /// The whole type if `cost` puts it within `most`, else the best fold that is, down to `…`.
    pub fn folded(&self, most: usize, cost: &dyn Fn(&str) -> usize) -> Notation {
        let fits = |text: &&String| text.len() / 8 <= most && cost(text) <= most;
        let text = self.texts.iter().rev().find(fits).unwrap_or(&self.texts[0]).clone();
        Notation { is_folded: text != self.texts[8], text }
    }

    /// The type as JSON Schema, draft 2020-12.
    pub fn json_schema(&self) -> String {
        self.json.clone()
    }
}

/// A [`Schema`] in the compact notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    text: String,
    is_folded: bool,
}

impl Notation {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether some of the type is left out, as `…`.
    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    /// A name that this text defines, and that every object of `field` satisfies.
    pub fn name_of(&self, _field: FieldId) -> Option<&str> {
        None
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn sizes(field: Field<'_>, kind: Kind) -> String {
    let sizes = field.values().filter(|v| v.kind() == kind).map(|v| v.children().count());
    let (least, most) = sizes.fold((usize::MAX, 0), |(a, b), size| (a.min(size), b.max(size)));
    if least == most { least.to_string() } else { format!("{least}..{most}") }
}

fn scalars(field: Field<'_>, int: &str, boolean: &str) -> Vec<String> {
    let number = if field.kinds().meets(Kinds::FRACTION) { "number" } else { int };
    [
        (Kind::String, "string"),
        (Kind::Number, number),
        (Kind::Boolean, boolean),
        (Kind::Null, "null"),
    ]
    .into_iter()
    .filter(|&(kind, _)| field.has(kind))
    .map(|(_, word)| word.to_owned())
    .collect()
}

fn text(profile: &Profile<'_>, deepest: usize) -> String {
    let mut depths = vec![0; profile.fields().len()];
    for field in profile.fields() {
        depths[field.id().index()] = field.parent().map_or(0, |up| depths[up.id().index()] + 1);
    }
    let mut texts = vec!["…".to_owned(); depths.len()];
    for field in profile.fields().rev().filter(|field| depths[field.id().index()] < deepest) {
        let objects = field.values().filter(|value| value.kind() == Kind::Object).count();
        let (mut members, mut places) = (Vec::new(), Vec::new());
        let (mut object, mut array) = (None, None);
        for child in field.children() {
            let inner = std::mem::take(&mut texts[child.id().index()]);
            match child.step() {
                Step::Key(key) => {
                    let mut key = profile.document().key(key).name().into_owned();
                    if key.is_empty() || !key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                    {
                        key = format!("'{}'", key.replace('\\', "\\\\").replace('\'', "\\'"));
                    }
                    let mark = if child.nodes().len() < objects { "?" } else { "" };
                    members.push(format!("{key}{mark}:{inner}"));
                }
                Step::Entries => {
                    object = Some(format!("{{[string]:{inner};{}}}", sizes(field, Kind::Object)))
                }
                Step::Items => array = Some(format!("[{inner};{}]", sizes(field, Kind::Array))),
                Step::Place(_) => places.push(inner),
                Step::Root | Step::Held => {}
            }
        }
        let mut terms = scalars(field, "int", "bool");
        if field.has(Kind::Object) {
            terms.push(object.unwrap_or_else(|| format!("{{{}}}", members.join(","))));
        }
        if field.has(Kind::Array) {
            let rest =
                if places.is_empty() { "[]".to_owned() } else { format!("({})", places.join(",")) };
            terms.push(array.unwrap_or(rest));
        }
        texts[field.id().index()] = terms.join("|");
    }
    texts.swap_remove(0)
}

fn json(profile: &Profile<'_>) -> String {
    let mut texts = vec![String::new(); profile.fields().len()];
    for field in profile.fields().rev() {
        let mut types = scalars(field, "integer", "boolean");
        types.extend(field.has(Kind::Array).then(|| "array".to_owned()));
        types.extend(field.has(Kind::Object).then(|| "object".to_owned()));
        let (mut text, mut members) = (format!("{{\"type\":{types:?}"), Vec::new());
        for child in field.children() {
            let inner = std::mem::take(&mut texts[child.id().index()]);
            match child.step() {
                Step::Key(key) => {
                    let mut member = String::new();
                    push_quoted(&mut member, &profile.document().key(key).name());
                    members.push(format!("{member}:{inner}"));
                }
                Step::Entries => text += &format!(",\"additionalProperties\":{inner}"),
                Step::Items => text += &format!(",\"items\":{inner}"),
                Step::Root | Step::Held | Step::Place(_) => {}
            }
        }
        texts[field.id().index()] = format!("{text},\"properties\":{{{}}}}}", members.join(","));
    }
    texts.swap_remove(0)
}
