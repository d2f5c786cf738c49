//! Reads keys as words: what a key is for, and about how many tokens it takes.

/// The words of an identifier in any case style: `HTTPStatus_code` has `HTTP`, `Status`, `code`.
pub(crate) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[text.bytes().position(|byte| byte.is_ascii_alphabetic())?..];
        let bytes = text.as_bytes();
        let upper = bytes.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let lower = bytes[upper..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let word;
        (word, text) =
            text.split_at(if upper > 1 && lower > 1 { upper - 1 } else { upper + lower });
        Some(word)
    })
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

/// What a member is for, as far as its key tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// It says how something went.
    State,
    /// It says what sort of thing its record is.
    Tag,
    /// It says which thing its record is, or what happened to it.
    Identity,
    /// It is for machines.
    Dull,
    #[default]
    Plain,
}

impl Role {
    /// The last word decides, as in `exit_code`. A state may come first too, as in `severityText`.
    pub(crate) fn of(key: &str) -> Role {
        let (before, last) = words(key).fold(("", ""), |(_, last), word| (last, word));
        match Role::of_word(last) {
            Role::Plain | Role::Identity if Role::of_word(before) == Role::State => Role::State,
            role => role,
        }
    }

    fn of_word(word: &str) -> Role {
        let mut buffer = [0; 12];
        let Some(lower) = buffer.get_mut(..word.len()) else { return Role::Plain };
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        match &*lower {
            b"status" | b"state" | b"phase" | b"level" | b"severity" | b"result" | b"outcome"
            | b"conclusion" | b"reason" | b"code" | b"health" | b"priority" | b"verdict"
            | b"resolution" | b"alert" | b"actions" | b"levelname" | b"lvl" => Role::State,
            b"type" | b"kind" | b"typename" | b"event" | b"action" | b"op" | b"method"
            | b"verb" | b"role" | b"tag" | b"category" => Role::Tag,
            b"id" | b"name" | b"title" | b"key" | b"label" | b"message" | b"msg" | b"error"
            | b"errors" | b"count" | b"total" => Role::Identity,
            b"url" | b"urls" | b"uri" | b"href" | b"link" | b"links" | b"self" | b"sha"
            | b"hash" | b"etag" | b"uid" | b"uuid" | b"digest" | b"checksum" => Role::Dull,
            // Run together, as in `operstate` and `fstype`.
            joined if joined.ends_with(b"state") || joined.ends_with(b"status") => Role::State,
            joined if joined.ends_with(b"type") => Role::Tag,
            _ => Role::Plain,
        }
    }

    /// Whether readers look for the member's few values.
    pub(crate) fn is_telling(self) -> bool {
        matches!(self, Role::State | Role::Tag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_in_any_case_style() {
        let found: Vec<_> = words("HTTPStatus_code.podIPs2é-x").collect();
        assert_eq!(found, ["HTTP", "Status", "code", "pod", "IPs", "x"]);
    }

    #[test]
    fn a_key_has_the_role_of_its_words() {
        for (key, role) in [
            ("exit_code", Role::State),
            ("log.LEVEL", Role::State),
            ("severityText", Role::State),
            ("operstate", Role::State),
            ("__typename", Role::Tag),
            ("fstype", Role::Tag),
            ("displayName", Role::Identity),
            ("status_url", Role::Dull),
            ("statement", Role::Plain),
            ("", Role::Plain),
        ] {
            assert_eq!(Role::of(key), role, "{key}");
        }
    }
}
