//! Takes the secrets at and under a node that some rule has singled out.
//!
//! Not all that is under a secret name is a secret. In `"token":{"value":"…","expires":"…"}` the
//! date stays, and `"password":{"type":"string"}` only describes a field. So each container is
//! first given a [`Reading`], which decides in what [`Manner`] each of its children is swept.

use jsonfit_core::{Kind, Node};

use super::marks::Task;
use super::{EARLY, Pass, early_member, name_of, objects};
use crate::names::{self, Sense};
use crate::values::{self, is_among};

/// How a subtree is swept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Manner {
    /// As the value of a name, which may turn out to describe or refer to a secret.
    Named(Sense),
    /// As a record that is filed under a name by chance, such as a package called `cookie`.
    Entry(Sense),
    /// As known secret content.
    Content(Sense),
    /// As the description of a secret field.
    Description,
}

/// The members of a description that hold no value of the field.
#[rustfmt::skip]
const DESCRIBING: &[&str] = &[
    "type", "title", "description", "summary", "format", "pattern", "minLength", "maxLength",
    "minimum", "maximum", "minItems", "maxItems", "required", "$ref", "$id", "$schema", "$comment",
    "name", "in", "scheme", "bearerFormat", "flows", "scopes", "tokenUrl", "refreshUrl",
    "authorizationUrl", "discriminator", "externalDocs", "references", "depends_on", "label",
    "markdownDescription", "contentEncoding", "location", "shape", "documentation", "flow",
    "openIdConnectUrl",
];
/// The members of a description that are descriptions again.
const NESTED: &[&str] =
    &["schema", "items", "anyOf", "oneOf", "allOf", "not", "additionalProperties", "expression"];
const TYPES: &[&str] = &[
    "string", "str", "integer", "number", "boolean", "object", "array", "null", "apiKey", "http",
    "oauth2", "keyword", "text",
];
/// Members that show a description. A wrong guess costs little: only known members are kept.
#[rustfmt::skip]
const SIGNS_OF_DESCRIPTION: &[&str] = &[
    "$ref", "anyOf", "oneOf", "allOf", "properties", "schema", "description", "references",
    "expression", "tokenUrl", "title", "minLength", "maxLength",
];
/// Members that point to a secret kept elsewhere.
const REFERENCES: &[&str] = &["secretName", "secretKeyRef", "secretRef"];
/// The members of a secret's record that stay however random they look.
const IDENTIFIERS: &[&str] = &["name", "namespace", "uid", "etag"];
/// Elsewhere these are labels, but among tokens they say what each is for.
const PURPOSES: &[&str] = &["access", "login", "service", "server", "reset"];
/// The members that hold the two sides of a change.
const SIDES: &[&str] = &["before", "after", "from", "to", "current", "previous", "desired"];
/// Members that show a token to be a piece of text, or a coin.
#[rustfmt::skip]
pub(super) const SIGNS_OF_TEXT: &[&str] = &[
    "logprob", "start_offset", "offset", "loc", "range", "line", "pos", "position", "token_str",
    "decimals",
];

pub(super) fn sweep<'d>(pass: &mut Pass<'d>, node: Node<'d>, manner: Manner, rule: &'static str) {
    let mut pending = Vec::new();
    let mut next = Some((node, manner));
    while let Some((node, manner)) = next {
        if !node.is_container() {
            if !pass.marks.is_settled(node) && is_secret(node, manner) {
                pass.marks.hide(node, rule);
            }
        } else if node.size() > 1 && pass.marks.begin(node, Task::Sweep(manner)) {
            let reading = Reading::of(node, manner);
            let children = node.children_as_spelled();
            pending.extend(children.filter_map(|child| Some((child, reading.manner_of(child)?))));
        }
        next = pending.pop();
    }
}

pub(super) fn is_secret(scalar: Node<'_>, manner: Manner) -> bool {
    let sense = match manner {
        Manner::Named(sense) | Manner::Entry(sense) | Manner::Content(sense) => sense,
        Manner::Description => Sense::Possible,
    };
    match scalar.kind() {
        Kind::String => scalar.as_str().is_some_and(|value| values::is_secret(&value, sense)),
        Kind::Number => match sense {
            Sense::Likely => scalar.is_integer() && scalar.spelling().len() >= 6,
            Sense::Code => scalar.is_integer() && scalar.spelling().len() >= 4,
            Sense::Password | Sense::Added => true,
            sense => scalar.is_integer() && values::is_secret(scalar.spelling(), sense),
        },
        _ => false,
    }
}

/// What a container has turned out to be, which decides the manner of each child.
#[derive(Clone, Copy)]
enum Reading {
    /// No secret, but for those that its members' own names show.
    Harmless,
    Uniform(Manner),
    Description,
    /// The record of a secret or cookie: its name and the facts about it stay.
    Record,
    /// An object with facts in it, which stay. The rest is of this sense.
    Facts(Sense),
    /// The same with several facts, which shows that its ids name it and are no secrets.
    Described(Sense),
    /// A record in which only a `value` or its kin can be of this sense.
    Entry(Sense),
    /// An object in which only what looks random goes, ids and other labels aside.
    Mixed,
}

impl Reading {
    fn of(container: Node<'_>, manner: Manner) -> Reading {
        let has = |names| early_member(container, names).is_some();
        let sense = match manner {
            Manner::Named(sense) if container.kind() == Kind::Object && sense != Sense::Added => {
                sense
            }
            Manner::Entry(_) if container.kind() == Kind::Array => return Reading::Uniform(manner),
            Manner::Entry(sense) if Reading::of(container, Manner::Named(sense)).is_open() => {
                return Reading::Entry(sense);
            }
            Manner::Entry(sense) => return Reading::of(container, Manner::Named(sense)),
            Manner::Description
                if container.kind() == Kind::Object && name_of(container) != "properties" =>
            {
                return Reading::Description;
            }
            _ => return Reading::Uniform(manner),
        };
        match sense {
            _ if !sense.is_enough() && sense != Sense::Tokens => Reading::Harmless,
            _ if has(&["version"]) && has(&["resolved", "integrity"]) => Reading::Harmless,
            _ if is_placement(container) => Reading::Mixed,
            _ if has_type(container) => Reading::Description,
            Sense::Likely | Sense::Tokens if has(SIGNS_OF_TEXT) => Reading::Harmless,
            Sense::Likely | Sense::Tokens => Reading::Mixed,
            _ if has(&["symbol"]) && has(&["decimals"]) => Reading::Harmless,
            _ if is_catalogue_entry(container, sense) => Reading::Mixed,
            _ if has(SIGNS_OF_DESCRIPTION) => Reading::Description,
            _ if has(REFERENCES) || is_selector(container) => Reading::Record,
            Sense::Collection if has(&["apiVersion"]) && has(&["kind"]) => Reading::Harmless,
            Sense::Collection if has(&["name"]) => Reading::Record,
            // OpenStack and others give a token itself as its `id`.
            _ if values::ends_with_word(name_of(container), "token") => Reading::Facts(sense),
            _ if describing_members(container) >= 2 => Reading::Described(sense),
            _ => Reading::Facts(sense),
        }
    }

    /// Whether members that look harmless would go.
    fn is_open(self) -> bool {
        !matches!(self, Reading::Harmless | Reading::Mixed)
    }

    fn manner_of(self, child: Node<'_>) -> Option<Manner> {
        let name = name_of(child);
        match self {
            Reading::Harmless => None,
            Reading::Uniform(manner) => Some(manner),
            Reading::Description
                if name == "enum" || name.starts_with("x-") && !name.contains("example") =>
            {
                Some(Manner::Named(Sense::Possible))
            }
            Reading::Description if NESTED.contains(&name) || name == "properties" => {
                Some(Manner::Description)
            }
            Reading::Description if DESCRIBING.contains(&name) => None,
            Reading::Description if is_id(name) || names::is_descriptive(name) => {
                Some(Manner::Named(Sense::Possible))
            }
            Reading::Description if objects::is_value(name) => {
                Some(Manner::Content(Sense::Password))
            }
            Reading::Description => Some(Manner::Named(Sense::Credential)),
            Reading::Record
                if is_among(name, IDENTIFIERS) || is_among(name, REFERENCES) || name == "id" =>
            {
                None
            }
            Reading::Record
                if matches!(name, "key" | "items")
                    || names::is_label(name)
                    || names::is_descriptive(name) =>
            {
                Some(Manner::Named(Sense::Possible))
            }
            Reading::Record => Some(Manner::Named(Sense::Collection)),
            Reading::Described(_) if is_id(name) => None,
            Reading::Described(_) if is_address(name) => Some(Manner::Named(Sense::Link)),
            Reading::Facts(sense) | Reading::Described(sense) if names::is_descriptive(name) => {
                Some(Manner::Named(sense.doubted()))
            }
            Reading::Described(_) if child.is_integer() && child.spelling().len() < 4 => None,
            Reading::Facts(sense) | Reading::Described(sense) => Some(Manner::Named(sense)),
            Reading::Entry(sense) if objects::is_value(name) || is_among(name, SIDES) => {
                Some(Manner::Named(sense))
            }
            Reading::Entry(_) if !child.is_container() => {
                Reading::Mixed.manner_of(child).map(|_| Manner::Named(Sense::Chosen))
            }
            Reading::Entry(_) => Reading::Mixed.manner_of(child),
            Reading::Mixed if names::is_label(name) && !is_among(name, PURPOSES) => None,
            Reading::Mixed => Some(Manner::Named(Sense::Tokens)),
        }
    }
}

/// Whether `object` states a type as a JSON Schema or an OpenAPI scheme does.
fn has_type(object: Node<'_>) -> bool {
    let is_type = |node: Node<'_>| node.escaped().is_some_and(|name| is_among(name, TYPES));
    early_member(object, &["type"]).is_some_and(|it| it.subtree().take(2).any(is_type))
}

fn describing_members(object: Node<'_>) -> usize {
    object
        .children_as_spelled()
        .take(EARLY)
        .filter(|&it| names::is_descriptive(name_of(it)))
        .count()
}

fn is_id(name: &str) -> bool {
    let last = jsonfit_core::words(name).last().unwrap_or_default();
    let is_of_secret = |word| is_among(word, &["secret", "session", "token"]);
    (is_among(last, &["id", "uid", "uuid", "etag", "arn"]) || name == "name")
        && !jsonfit_core::words(name).any(is_of_secret)
}

fn is_address(name: &str) -> bool {
    is_among(name, &["url", "uri", "href", "link"])
}

/// Whether `object` is a thing that is filed under its own name, as a plugin or an audit is.
fn is_catalogue_entry(object: Node<'_>, sense: Sense) -> bool {
    let repeats_key =
        |names| early_member(object, names).and_then(Node::escaped) == Some(name_of(object));
    let is_titled = || sense != Sense::Password || early_member(object, &["title"]).is_some();
    (repeats_key(&["name", "id"]) && is_titled() || repeats_key(&["unique_id"]))
        && !object.children().any(|member| objects::is_pair_value(name_of(member)))
}

/// Whether `object` is one of Postman's pairs that say where, and under what name, a key is sent.
fn is_placement(object: Node<'_>) -> bool {
    let key = early_member(object, &["key"]).and_then(Node::escaped);
    matches!(key, Some("in" | "key")) && early_member(object, &["type"]).is_some()
}

/// Whether `object` is Kubernetes' `{"name": "db", "key": "password"}`, which selects a secret.
fn is_selector(object: Node<'_>) -> bool {
    let is_part = |member| matches!(name_of(member), "name" | "key" | "namespace" | "optional");
    let key = object.get("key").and_then(Node::escaped);
    object.children().all(is_part)
        && object.get("name").is_some()
        && key.is_some_and(values::is_wordlike)
}
