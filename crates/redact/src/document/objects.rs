//! Objects in which one member shows another to be secret.

use jsonfit_core::{Kind, Node};

use super::marks::Task;
use super::sweep::{Manner, sweep};
use super::{Pass, fields, lists, name_of};
use crate::names::Sense;
use crate::values::{ends_with_word, is_among};

/// Besides any key that ends in `name` or `key`.
#[rustfmt::skip]
const PAIR_NAMES: &[&str] = &[
    "k", "id", "path", "header", "field", "param", "parameter", "variable", "var", "env", "label",
    "property", "attribute", "setting", "option", "selector", "element", "purpose",
];
/// Besides any key that ends in `value`.
const PAIR_VALUES: &[&str] = &["v", "val", "default", "example", "examples", "old", "new"];
/// These hold all sorts of things, so beside a secret name only what looks the part goes.
const LOOSE_VALUES: &[&str] =
    &["content", "contents", "text", "data", "current", "setting", "encoded"];
/// A URL's query, taken apart into pairs, may have a credential under one of these.
const PARAMETERS: &[(&str, Sense)] = &[
    ("sig", Sense::Opaque),
    ("signature", Sense::Opaque),
    ("key", Sense::Key),
    ("code", Sense::Key),
];
/// Longer text is a sentence or a document, not a name.
const MAX_NAME: usize = 256;

pub(super) fn names_pair(key: &str) -> bool {
    ends_with_word(key, "name") || ends_with_word(key, "key") || is_among(key, PAIR_NAMES)
}

pub(super) fn is_value(key: &str) -> bool {
    ends_with_word(key, "value") || is_among(key, PAIR_VALUES)
}

/// Whether a member with this key can be the value of a pair.
pub(super) fn is_pair_value(key: &str) -> bool {
    is_value(key)
        || is_among(key, LOOSE_VALUES)
        || is_among(key, &["values", "schema", "rows", "payload"])
}

/// `{"name": "DB_PASSWORD", "value": …}`, in either order. Says whether the name is a secret's.
pub(super) fn visit_pair_name<'d>(pass: &mut Pass<'d>, member: Node<'d>) -> bool {
    let name = Some(member).filter(|it| it.spelling().len() <= MAX_NAME).and_then(Node::as_str);
    let Some(name) = name.as_deref() else { return false };
    let as_parameter =
        || PARAMETERS.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1);
    // A browser's tools call a box by its label and its kind.
    let kinds = [" textbox", " field", " input"];
    let name = kinds.iter().find_map(|kind| name.strip_suffix(kind)).unwrap_or(name);
    // Secret stores name a value by its path: `projects/1/secrets/db/versions/2`.
    let as_path =
        || (name.contains("/secrets/") && name.contains("/versions/")).then_some(Sense::Tokens);
    let sense = pass.scanner.rules.sense(name).or_else(as_parameter).or_else(as_path);
    let Some(sense) = sense else { return false };
    if let Some(object) = pass.parent(member)
        && pass.marks.begin(object, Task::Pair(Manner::Named(sense)))
    {
        for sibling in object.children_as_spelled().filter(|&it| !fields::is_count(name, it)) {
            if let Some(manner) = manner_in_pair(sibling, sense) {
                sweep(pass, sibling, manner, "pair");
            }
        }
        // The object may describe a column.
        if let Some(header) = pass.parent(object).filter(|it| it.key().is_some()) {
            lists::hide_columns(pass, header);
        }
    }
    true
}

fn manner_in_pair(member: Node<'_>, sense: Sense) -> Option<Manner> {
    let key = name_of(member);
    if is_value(key) || key.eq_ignore_ascii_case("values") && member.kind() == Kind::Array {
        Some(Manner::Content(sense))
    } else if key == "schema" && sense.is_enough() {
        Some(Manner::Description)
    } else if key == "payload" && sense == Sense::Tokens {
        Some(Manner::Named(sense))
    } else {
        is_among(key, LOOSE_VALUES).then_some(Manner::Named(sense.doubted()))
    }
}

/// A member that marks its object as holding a secret.
struct Sign {
    rule: &'static str,
    keys: &'static [&'static str],
    shows: fn(Node<'_>) -> bool,
    /// Whether a sibling with this key is the secret.
    marks: fn(&str) -> bool,
    /// What goes of that sibling.
    sense: Sense,
}

#[rustfmt::skip]
const SENSITIVE_FLAGS: &[&str] = &[
    "sensitive", "is_sensitive", "isSensitive", "secret", "is_secret", "isSecret", "secure",
    "secured", "masked",
];
#[rustfmt::skip]
const SENSITIVE_TYPES: &[&str] = &[
    "SecureString", "secureObject", "secret", "secret_text", "password", "sensitive", "concealed",
];

const SIGNS: [Sign; 15] = [
    Sign {
        rule: "kubernetes-secret",
        keys: &["kind"],
        shows: |kind| is_one_of(kind, &["Secret", "SecretList"]),
        marks: is_secret_data,
        sense: Sense::Password,
    },
    Sign {
        rule: "kubernetes-secret",
        keys: &["type"],
        shows: is_secret_type,
        marks: is_secret_data,
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: SENSITIVE_FLAGS,
        shows: |flag| flag.as_bool() == Some(true),
        marks: is_value,
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["type", "format"],
        shows: |kind| is_one_of(kind, SENSITIVE_TYPES),
        marks: is_value,
        sense: Sense::Password,
    },
    Sign {
        rule: "cookie",
        keys: &["httpOnly"],
        shows: |_| true,
        marks: |key| key.eq_ignore_ascii_case("value"),
        sense: Sense::Password,
    },
    Sign {
        rule: "private-jwk",
        keys: &["kty"],
        shows: |kind| kind.kind() == Kind::String,
        marks: |key| matches!(key, "d" | "p" | "q" | "dp" | "dq" | "qi" | "oth" | "k" | "priv"),
        sense: Sense::Password,
    },
    Sign {
        rule: "vault-secret-id",
        keys: &["role_id", "secret_id_accessor", "secret_id_ttl"],
        shows: |_| true,
        marks: |key| key == "secret_id",
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["AccessorID", "CiphertextBlob", "EncryptionAlgorithm"],
        shows: |_| true,
        marks: |key| matches!(key, "SecretID" | "Plaintext"),
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["type", "kind"],
        shows: |kind| is_one_of(kind, &["api_key", "apiKey", "api-key", "bearer", "access_token"]),
        marks: |key| matches!(key, "value" | "key"),
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["keyName"],
        shows: |name| is_one_of(name, &["key1", "key2", "primary", "secondary"]),
        marks: is_value,
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["ssid"],
        shows: |_| true,
        marks: |key| key == "key",
        sense: Sense::Password,
    },
    // What Vault and Google's Secret Manager send back
    Sign {
        rule: "marked-sensitive",
        keys: &["lease_duration", "dataCrc32c"],
        shows: |_| true,
        marks: |key| key == "data",
        sense: Sense::Chosen,
    },
    // Terraform's `random_password`
    Sign {
        rule: "marked-sensitive",
        keys: &["bcrypt_hash"],
        shows: |_| true,
        marks: |key| key == "result",
        sense: Sense::Password,
    },
    Sign {
        rule: "marked-sensitive",
        keys: &["type"],
        shows: |kind| is_one_of(kind, &["random_password"]),
        marks: |key| matches!(key, "instances" | "values" | "change"),
        sense: Sense::Chosen,
    },
    // Elasticsearch gives a new key twice.
    Sign {
        rule: "marked-sensitive",
        keys: &["api_key"],
        shows: |_| true,
        marks: |key| key == "encoded",
        sense: Sense::Possible,
    },
];

/// The rows that a member with this key can show, as bits.
pub(super) fn signs(key: &str) -> u16 {
    SIGNS.iter().rev().fold(0, |bits, sign| bits << 1 | u16::from(is_among(key, sign.keys)))
}

/// Says whether the member shows any of `signs`.
pub(super) fn visit_sign<'d>(pass: &mut Pass<'d>, member: Node<'d>, signs: u16) -> bool {
    let rows = SIGNS.iter().enumerate().filter(|(row, _)| signs >> row & 1 == 1);
    let mut is_shown = false;
    for (row, sign) in rows.filter(|(_, sign)| (sign.shows)(member)) {
        is_shown = true;
        if let Some(object) = pass.parent(member)
            && pass.marks.begin(object, Task::Sign(row))
        {
            // The items of a list that the API server sends have no kind of their own.
            let is_list = is_one_of(member, &["SecretList"]);
            let items =
                object.get("items").filter(|_| is_list).into_iter().flat_map(Node::children);
            let members = items.chain([object]).flat_map(Node::children_as_spelled);
            for secret in members.filter(|&it| (sign.marks)(name_of(it))) {
                sweep(pass, secret, Manner::Content(sign.sense), sign.rule);
            }
        }
    }
    is_shown
}

fn is_one_of(node: Node<'_>, choices: &[&str]) -> bool {
    node.as_str().is_some_and(|text| is_among(&text, choices))
}

fn is_secret_type(node: Node<'_>) -> bool {
    let is_type = |text: &str| {
        text == "Opaque"
            || text.starts_with("kubernetes.io/")
            || text.starts_with("helm.sh/release")
    };
    node.as_str().is_some_and(|text| is_type(&text))
}

fn is_secret_data(key: &str) -> bool {
    is_among(key, &["data", "stringData", "string_data"])
}
