//! Members with a secret name, and the surroundings that clear one.

use jsonfit_core::{Kind, Node};

use super::sweep::{self, Manner, SIGNS_OF_TEXT};
use super::{Pass, early_member, name_of};
use crate::names::{self, Sense};
use crate::values;

/// These show that `/oauth/token` is a route.
const METHODS: &[&str] = &["get", "post", "put", "patch", "delete"];

pub(super) fn visit<'d>(pass: &mut Pass<'d>, member: Node<'d>, sense: Sense) {
    let manner = Manner::Named(sense);
    let may_hold_secret = member.size() > 1 || sweep::is_secret(member, manner);
    if may_hold_secret && (sense == Sense::Added || !is_cleared(pass, member, sense)) {
        sweep::sweep(pass, member, manner, "name");
    }
}

fn is_cleared<'d>(pass: &Pass<'d>, member: Node<'d>, sense: Sense) -> bool {
    let (name, text) = (name_of(member), member.escaped().unwrap_or_default());
    let parent = || pass.parent(member);
    is_count(name, member)
        || member.kind() == Kind::Object
            && name.starts_with('/')
            && early_member(member, METHODS).is_some()
        || sense != Sense::Password && values::is_setting(text)
        || values::is_version(text) && parent().is_some_and(lists_packages)
        || name.eq_ignore_ascii_case("token") && parent().is_some_and(holds_harmless_token)
        || member.kind() == Kind::Array && parent().is_some_and(|it| is_requirement(pass, it))
}

/// `"secrets": 3`
pub(super) fn is_count(name: &str, value: Node<'_>) -> bool {
    name.ends_with('s') && !name.ends_with("ss") && value.is_integer() && value.spelling().len() < 4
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
