//! What a member's key means for its type: which role it plays, and about how many tokens it takes.

use crate::meaning::{Role, Words};

/// The words of a key that can be part of a type's name.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    jsonfit_core::words(text).filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// A rough count of tokens. It steers choices, and never proves that anything fits.
pub(crate) fn weight(text: &str) -> u32 {
    let (mut letters, mut tokens) = (0, 0);
    for word in words(text) {
        letters += word.len();
        tokens += word.len().div_ceil(10);
    }
    let others = text.len() - letters;
    let joints = text.bytes().filter(|byte| matches!(byte, b'_' | b' ')).count();
    (tokens + (others - joints).div_ceil(2)).max(1) as u32
}

/// A key's role, where its values are few and short. Only such values are listed in a type.
pub(crate) fn role(key: &str) -> Role {
    let key = Words::of(key);
    match Role::of_key(&key) {
        _ if key.ends_with_any(&["reason", "code"]) => Role::State,
        // It tells one kind of event from another.
        _ if key.ends_with("action") => Role::Category,
        _ if key.ends_with_any(&["uid", "uuid"]) => Role::Hash,
        role => role,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_is_named_in_ascii_letters() {
        let found: Vec<_> = words("HTTPStatus_code.podIPs2é-x").collect();
        assert_eq!(found, ["HTTP", "Status", "code", "pod", "IPs", "x"]);
    }

    #[test]
    fn a_key_has_the_role_of_its_words() {
        for (key, expected) in [
            ("exit_code", Role::State),
            ("log.LEVEL", Role::State),
            ("severityText", Role::State),
            ("operstate", Role::State),
            ("reason", Role::State),
            ("Action", Role::Category),
            ("__typename", Role::Category),
            ("fstype", Role::Category),
            ("displayName", Role::Title),
            ("status_url", Role::Link),
            ("", Role::Other),
        ] {
            assert_eq!(role(key), expected, "{key}");
        }
    }
}
