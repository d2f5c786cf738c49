//! Values that stand where a secret could, and are none.

use super::{has_random_run, is_among, is_digits, is_hex, is_random, is_wordlike};
use crate::REDACTED;
use crate::names::{self, Sense};

/// Whether `value` says which variable has the secret: `GITHUB_TOKEN`. A person may well choose
/// `MY_PASSWORD` or `TOP_SECRET_KEY`.
pub(super) fn names_variable(value: &str) -> bool {
    names::is_variable(value)
        && is_wordlike(value)
        && !value.contains("SECRET")
        && matches!(names::sense(value), Some(Sense::Credential | Sense::Possible))
}

/// Whether `value` is a number too small to be a machine's secret.
pub(super) fn is_count(value: &str) -> bool {
    let digits = value.strip_prefix('-').unwrap_or(value);
    digits.len() < 4 && is_digits(digits)
}

/// Whether `value` counts things for people to read: `8 cookies found`.
pub(super) fn is_tally(value: &str) -> bool {
    let names_secrets = |word: &str| word.len() < 16 && names::sense(word).is_some();
    value.split_once(' ').is_some_and(|(number, words)| {
        is_count(number) && is_wordlike(words) && words.split(' ').take(3).any(names_secrets)
    })
}

/// Whether `value` is a version of three parts, or a range that starts with one.
pub(super) fn is_release(value: &str) -> bool {
    let parts = value.trim_start_matches(['^', '~', '>', '<', '=', 'v']).split(['.', '-', ' ']);
    is_version(value) && parts.take(3).filter(|it| is_count(it)).count() == 3 && !is_random(value)
}

/// `Apache-2.0` and `gpl-2.0-plus`, but not `ABCD-EFGH-JKLM`.
pub(super) fn is_licence_name(value: &str) -> bool {
    let parts = || value.split(['-', '.', '_', ' ', '+']);
    let is_block = |part: &&str| part.len() >= 4 && !part.contains(|c: char| c.is_lowercase());
    let is_word = |part: &str| match part.len() {
        ..4 => true,
        4..14 => is_wordlike(part) || part.len() == 4 && is_digits(part),
        _ => false,
    };
    parts().all(is_word) && parts().filter(is_block).count() < 3
}

/// Whether `value` is nothing, a placeholder, a reference to a secret, or public.
pub(crate) fn is_stand_in(value: &str) -> bool {
    const STARTS: &[&str] = &[
        "arn:aws:",
        "op://",
        "ref+vault://",
        "@Microsoft.KeyVault(",
        "ssh-rsa ",
        "ssh-ed25519 ",
        "ecdsa-sha2-nistp",
    ];
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "true", "false", "null", "(sensitive value)", "(known after apply)", "[filtered]",
        "[secure]", "[masked]", "%s", "{}", "\"\"",
    ];
    let value = ["Bearer ", "Basic "].iter().find_map(|it| value.strip_prefix(it)).unwrap_or(value);
    value.trim_end_matches("(redacted)").chars().all(|c| matches!(c, '*' | '•' | ' '))
        || value.starts_with("***")
            && is_among(value.trim_matches('*'), &["hidden", "redacted", "removed"])
        || is_fingerprint(value)
        || is_redacted(value)
        || is_placeholder(value)
        || is_among(value, WORDS)
        || is_public_key(value)
        || STARTS.iter().any(|start| value.starts_with(start)) && !value.trim_end().contains('\n')
}

/// `3b:c0:fe:…`, sixteen pairs or more.
fn is_fingerprint(value: &str) -> bool {
    value.len() >= 47 && value.split(':').all(|pair| pair.len() == 2 && is_hex(pair))
}

fn is_public_key(value: &str) -> bool {
    let label = value.strip_prefix("-----BEGIN ").and_then(|rest| rest.split('-').next());
    label.is_some_and(|label| label.contains("PUBLIC KEY")) && value.trim_end().ends_with("-----")
}

/// Whether `value` is the marker, perhaps numbered as in a key.
pub(crate) fn is_redacted(value: &str) -> bool {
    let is_number = |rest: &str| rest.len() < 10 && rest.strip_prefix('#').is_some_and(is_digits);
    value.strip_prefix(REDACTED).is_some_and(|rest| rest.is_empty() || is_number(rest))
}

fn is_placeholder(value: &str) -> bool {
    const BRACKETS: &[(&str, &str)] = &[
        ("${{", "}}"),
        ("{{", "}}"),
        ("${", "}"),
        ("$(", ")"),
        ("#{", "}"),
        ("{", "}"),
        ("<", ">"),
        ("%", "%"),
    ];
    let inside = |(open, close): &(&str, &str)| value.strip_prefix(open)?.strip_suffix(close);
    // `${NAME:-default}` and `{{ "literal" }}` may carry a secret, so only names count.
    let is_name = |text: &str| {
        text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-. /|:!".contains(&b))
            && !text.contains(":-")
            && text.contains(|c: char| c.is_ascii_alphabetic())
            && !has_random_run(text)
    };
    let is_variable = |text: &str| {
        let is_one_case = |case: fn(&u8) -> bool| !text.as_bytes().iter().any(case);
        let is_upper = is_one_case(u8::is_ascii_lowercase);
        is_name(text) && (is_upper || is_wordlike(text) && text.contains(['_', ':', '.']))
    };
    // `{{ settings["password"] }}`
    let is_lookup = |text: &str| {
        let lookup = text.trim_end().strip_suffix(']').and_then(|it| it.split_once('['));
        lookup.is_some_and(|(map, key)| is_name(map) && is_name(key.trim_matches(['"', '\''])))
    };
    BRACKETS.iter().find_map(inside).is_some_and(|it| is_name(it) || is_lookup(it))
        || value.strip_prefix('$').is_some_and(is_variable)
}

/// Whether `value` names a way to authenticate, or a plain outcome.
pub(crate) fn is_mode(value: &str) -> bool {
    #[rustfmt::skip]
    const MODES: &[&str] = &[
        "none", "basic", "bearer", "digest", "oauth", "oauth2", "oidc", "saml", "ldap", "jwt", "iam",
        "token", "apikey", "required", "optional", "enabled", "disabled", "default", "anonymous",
        "yes", "no", "on", "off", "ok", "pass", "passed", "fail", "failed", "success", "include",
        "omit", "same-origin", "read", "write", "inherit", "peer", "trust", "md5", "scram-sha-256",
        "sspi", "ntlm", "kerberos", "negotiate", "gssapi",
    ];
    value.len() < 3 || is_among(value, MODES)
}

/// Whether `value` is a permission or a policy, as in `"id-token": "write"`.
pub(crate) fn is_setting(value: &str) -> bool {
    #[rustfmt::skip]
    const SETTINGS: &[&str] = &[
        "read", "write", "none", "include", "omit", "same-origin", "inherit", "required", "optional",
    ];
    is_among(value, SETTINGS)
}

/// Whether `value` is a URL or a file's path. Base64 can start with a slash too.
pub(crate) fn is_location(value: &str) -> bool {
    let is_path = ["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start));
    let is_named = || {
        value.split('/').take(3).filter(|part| !part.is_empty()).all(|part| !has_random_run(part))
    };
    let is_scheme =
        |text: &str| text.bytes().all(|b| b.is_ascii_alphanumeric() || b"+-.:".contains(&b));
    let is_file = |(path, kind): (&str, &str)| {
        path.contains('/')
            && !path.contains(['+', '=', '$', '@'])
            && (2..=4).contains(&kind.len())
            && kind.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    value.split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
        || value.get(1..3) == Some(":\\")
        || value.rsplit_once('.').is_some_and(is_file)
        || is_path && !value.contains(['+', '=']) && is_named()
}

/// Whether `text` starts like a version or a range of them.
pub(crate) fn is_version(text: &str) -> bool {
    let number = text.trim_start_matches(['^', '~', '>', '<', '=', ' ', 'v']);
    number.split_once('.').is_some_and(|(major, _)| is_digits(major))
}
