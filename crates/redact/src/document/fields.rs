//! Members with a secret name, and the surroundings that clear one.

use jsonfit_core::{Kind, Node};

use super::sweep::{self, Manner, SIGNS_OF_TEXT};
use super::{EARLY, Pass, early_member, name_of};
use crate::names::{self, Sense};
use crate::values;

/// These show that `/oauth/token` is a route.
const METHODS: &[&str] = &["get", "post", "put", "patch", "delete"];

/// The most bytes of a container's name that are read as the owner of a key.
const MAX_OWNER: usize = 48;

/// Says whether the member's value could be a secret, in these surroundings or in others.
pub(super) fn visit<'d>(pass: &mut Pass<'d>, member: Node<'d>, sense: Sense) -> bool {
    if sense == Sense::Key && !member.escaped().is_some_and(values::is_generated) {
        return false;
    }
    let sense = if sense == Sense::Key { owned_key(pass, member).unwrap_or(sense) } else { sense };
    let manner = Manner::Named(sense);
    let may_hold_secret = member.size() > 1 || sweep::is_secret(member, manner);
    if may_hold_secret && (sense == Sense::Added || !is_cleared(pass, member, sense)) {
        let is_entry =
            matches!(sense, Sense::Credential | Sense::Collection) && is_entry(pass, member);
        sweep::sweep(pass, member, if is_entry { Manner::Entry(sense) } else { manner }, "name");
    }
    true
}

/// `{"stripe": {"key": …}}` says what `stripe_key` does.
fn owned_key<'d>(pass: &Pass<'d>, member: Node<'d>) -> Option<Sense> {
    let owner = pass.parent(member)?;
    let owner = if owner.key().is_none() { pass.parent(owner)? } else { owner };
    // JSON:API says what a thing is beside its attributes.
    let kind = || early_member(pass.parent(owner)?, &["type"])?.escaped();
    match name_of(owner) {
        "attributes" => kind().filter(|kind| kind.len() <= MAX_OWNER).and_then(names::sense),
        name => names::sense(&format!("{}_key", &name[..name.floor_char_boundary(MAX_OWNER)])),
    }
}

/// Whether `member` is one record in a map of like ones, where a key is only a thing's name.
fn is_entry<'d>(pass: &Pass<'d>, member: Node<'d>) -> bool {
    let record = |entry: Node<'d>| match entry.kind() {
        Kind::Array => entry.children().next().unwrap_or(entry),
        _ => entry,
    };
    let keys = |entry: Node<'d>| record(entry).children_as_spelled().take(2).map(name_of);
    if record(member).kind() != Kind::Object || keys(member).count() < 2 {
        return false;
    }
    // Secrets by user or by host are all text, under names of any kind.
    let is_fact = |it: Node<'_>| it.kind() != Kind::String || names::is_descriptive(name_of(it));
    let least = if record(member).children_as_spelled().take(EARLY).any(is_fact) { 2 } else { 4 };
    like_siblings(pass, member, |other| keys(other).eq(keys(member))) >= least
}

/// How many of the first members beside `member` have no secret name and are like it.
fn like_siblings<'d>(
    pass: &Pass<'d>,
    member: Node<'d>,
    is_like: impl Fn(Node<'d>) -> bool,
) -> usize {
    let siblings = pass.parent(member).into_iter().flat_map(Node::children_as_spelled).take(EARLY);
    siblings.filter(|&other| pass.clues.of_member(other).sense.is_none() && is_like(other)).count()
}

fn is_cleared<'d>(pass: &Pass<'d>, member: Node<'d>, sense: Sense) -> bool {
    let (name, text) = (name_of(member), member.escaped().unwrap_or_default());
    let parent = || pass.parent(member);
    is_count(name, member)
        || member.kind() == Kind::Object
            && name.starts_with('/')
            && early_member(member, METHODS).is_some()
        || sense != Sense::Password && (values::is_setting(text) || names::is_caption(text, name))
        || sense != Sense::Password
            && values::is_wordlike(text)
            && like_siblings(pass, member, |other| other.escaped() == Some(text)) >= 3
        || values::is_version(text) && parent().is_some_and(lists_packages)
        || name.len() <= 3 && parent().is_some_and(|map| is_keyed_by_codes(map, name))
        || values::ends_with_word(name, "cookie") && is_counter(member)
        || name.eq_ignore_ascii_case("token") && parent().is_some_and(holds_harmless_token)
        || member.kind() == Kind::Array && parent().is_some_and(|it| is_requirement(pass, it))
}

/// `"secrets": 3`
pub(super) fn is_count(name: &str, value: Node<'_>) -> bool {
    name.ends_with('s') && !name.ends_with("ss") && value.is_integer() && value.spelling().len() < 4
}

/// The kernel's cookies are short numbers, often in hexadecimal.
fn is_counter(cookie: Node<'_>) -> bool {
    let text = cookie.escaped().unwrap_or(cookie.spelling());
    text.len() < 10 && u64::from_str_radix(text.trim_start_matches("0x"), 16).is_ok()
}

/// Whether `map` is keyed by codes such as `code`, as of countries, where `PW` is Palau.
fn is_keyed_by_codes(map: Node<'_>, code: &str) -> bool {
    let is_upper = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_code = |name: &&str| name.len() == code.len() && is_upper(name) == is_upper(code);
    let names = || map.children_as_spelled().take(EARLY).map(name_of);
    let least = if is_upper(code) && code.len() == 2 { 3 } else { 8 };
    names().count() >= least && names().all(|name| is_code(&name)) && !is_login(map)
}

/// `{"ID": …, "PW": …, "IP": …}`
fn is_login(map: Node<'_>) -> bool {
    map.size() < EARLY && early_member(map, &["id", "uid", "usr"]).is_some()
}

/// Packages have names such as `cookie` and `jsonwebtoken`.
fn lists_packages(object: Node<'_>) -> bool {
    let name = name_of(object);
    name.ends_with("ependencies")
        || matches!(name, "requires" | "require" | "overrides" | "resolutions")
}

fn holds_harmless_token(object: Node<'_>) -> bool {
    names::is_about_paging(name_of(object)) || early_member(object, SIGNS_OF_TEXT).is_some()
}

/// OpenAPI's `"security": [{"api_token": ["scope"]}]`
fn is_requirement<'d>(pass: &Pass<'d>, object: Node<'d>) -> bool {
    object.key().is_none() && pass.parent(object).is_some_and(|list| name_of(list) == "security")
}
