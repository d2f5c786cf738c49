//! What a value looks like, whatever names it.

use crate::REDACTED;
use crate::names::Sense;

/// Whether `value`, under a name of this sense, is a secret.
pub(crate) fn is_secret(value: &str, sense: Sense) -> bool {
    let is_secret = match sense {
        Sense::Added => return !value.is_empty() && !is_redacted(value),
        Sense::Password | Sense::Credential | Sense::Collection => true,
        Sense::Likely => !is_mode(value) && !is_location(value),
        Sense::Code => value.len() >= 4 && is_digits(value) || is_random(value),
        Sense::Phrase => value.split(' ').count() >= 12 || is_random(value),
        Sense::Tokens | Sense::Possible => is_random(value),
        Sense::Opaque => value.len() >= 16 && is_random(value) && !ends_in_uuid(value),
        Sense::Link => value.trim_end_matches('/').rsplit('/').next().is_some_and(is_capability),
        Sense::Encoded => value.len() >= 40 && value.ends_with('=') && is_random(value),
    };
    is_secret && !is_stand_in(value)
}

fn ends_in_uuid(value: &str) -> bool {
    value.rsplit('-').take(4).map(str::len).eq([12, 4, 4, 4])
}

/// Whether the last step of a URL is too long and random to guess. A query has its own rules.
fn is_capability(step: &str) -> bool {
    step.len() >= 16 && !step.contains(['?', '.']) && is_random(step)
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
    const WORDS: &[&str] =
        &["true", "false", "null", "(sensitive value)", "(known after apply)", "[filtered]", "%s"];
    value.chars().all(|c| matches!(c, '*' | '•' | ' '))
        || is_redacted(value)
        || is_placeholder(value)
        || is_among(value, WORDS)
        || is_public_key(value)
        || STARTS.iter().any(|start| value.starts_with(start)) && !value.trim_end().contains('\n')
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
    BRACKETS.iter().find_map(inside).is_some_and(is_name)
        || value.strip_prefix('$').is_some_and(is_variable)
}

/// Whether `value` names a way to authenticate, or a plain outcome.
pub(crate) fn is_mode(value: &str) -> bool {
    #[rustfmt::skip]
    const MODES: &[&str] = &[
        "none", "basic", "bearer", "digest", "oauth", "oauth2", "oidc", "saml", "ldap", "jwt", "iam",
        "token", "apikey", "required", "optional", "enabled", "disabled", "default", "anonymous",
        "yes", "no", "on", "off", "ok", "pass", "passed", "fail", "failed", "success", "include",
        "omit", "same-origin", "read", "write", "inherit",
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
    value.split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
        || value.get(1..3) == Some(":\\")
        || is_path && !value.contains(['+', '=']) && is_named()
}

/// Whether `value` looks made by a machine: one word of some length that no person would write.
pub(crate) fn is_random(value: &str) -> bool {
    let unpadded = value.trim_end_matches('=');
    value.len() >= 10
        && value.bytes().all(|byte| byte.is_ascii_graphic())
        && !(unpadded.contains('=') && unpadded.contains(';'))
        && has_random_run(value)
        && !value.contains(REDACTED)
        && !is_location(value)
}

pub(crate) fn has_random_run(text: &str) -> bool {
    let is_random = |run: &str| {
        let letters = run.trim_end_matches(|c: char| c.is_ascii_digit());
        run.len() >= 8 && !letters.is_empty() && !is_wordlike(letters)
    };
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
}

/// Whether `value` is letters with digits among them, as people make their passwords.
pub(crate) fn is_word_with_digits(value: &str) -> bool {
    let word = value.trim_end_matches('!');
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `text` starts like a version or a range of them.
pub(crate) fn is_version(text: &str) -> bool {
    let number = text.trim_start_matches(['^', '~', '>', '<', '=', ' ', 'v']);
    number.split_once('.').is_some_and(|(major, _)| is_digits(major))
}

/// Whether `text` is made of pronounceable words in some case style, without digits.
pub(crate) fn is_wordlike(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (mut humps, mut consonants, mut vowels) = (0, 0, 0);
    for (at, byte) in bytes.iter().enumerate() {
        let is_letter = byte.is_ascii_alphabetic();
        if !is_letter && !b"_-.: ".contains(byte) {
            return false;
        }
        if is_letter && crate::names::is_word_edge(bytes, at) {
            humps += usize::from(at > 0 && bytes[at - 1].is_ascii_alphabetic());
            consonants = 0;
        }
        let is_consonant = is_letter && !b"aeiouy".contains(&byte.to_ascii_lowercase());
        consonants = if is_consonant { consonants + 1 } else { 0 };
        vowels += usize::from(is_letter && !is_consonant);
        if consonants > 5 {
            return false;
        }
    }
    // Random letters change case often, have few vowels, and are capitals half of the time.
    let capitals = || bytes.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    let is_camel_case = || {
        (humps + 1) * 7 <= text.len() * 2
            && vowels * 5 > text.len()
            && capitals() * 5 <= text.len() * 2
    };
    !text.is_empty() && (humps < 2 || is_camel_case())
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn is_among(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
}

/// Whether `name` ends in `word`, in any case.
pub(crate) fn ends_with_word(name: &str, word: &str) -> bool {
    let start = name.len().checked_sub(word.len());
    start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(word.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn divides(is: impl Fn(&str) -> bool, yes: &[&str], no: &[&str]) {
        let wrong = yes.iter().filter(|it| !is(it)).chain(no.iter().filter(|it| is(it)));
        assert_eq!(wrong.copied().collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_marker_may_have_a_short_number() {
        let no = ["[REDACTED]#", "[REDACTED]2", "[REDACTED]#1234567890", "a[REDACTED]"];
        divides(is_redacted, &["[REDACTED]", "[REDACTED]#2"], &no);
    }

    #[test]
    fn a_stand_in_has_no_room_for_a_secret() {
        let public = "-----BEGIN PUBLIC KEY-----\nab\n-----END PUBLIC KEY-----";
        let yes = ["", "%HOME%", "${a.b}", "$HOME", "$db_pass", "op://a/b", "[filtered]", public];
        let no = [
            "${A:-b}",
            "${12}",
            "${a+b}",
            "{q7Zk2mXw}",
            "$hunter",
            "$a_1",
            "op://a\nb",
            &public[..30],
            "-----BEGIN OTHER-----",
        ];
        divides(is_stand_in, &yes, &no);
    }

    #[test]
    fn words_can_be_spoken_and_change_case_seldom() {
        let yes = ["a", "lengths", "ab_cd-ef.gh ij", "HTTPServer", "oneTwoThree", "lengthSpring"];
        let no = ["", "a1", "abcdfgh", "aBaBaB", "oneTwoSix", "brchSprtFrst", "ONETwoTHREEFour"];
        divides(is_wordlike, &yes, &no);
    }

    #[test]
    fn a_random_value_is_one_long_word_and_no_place() {
        let yes = ["q7Zk2mXw9R", "q7Zk2mXw=a", "q7Zk2mXw;a==", "/q7Zk2mXw/a", "/a/b/c/q7Zk2mXw+"];
        let no = [
            "q7Zk2mXw9",
            "q7Zk2mX-w9R",
            "q7Zk2mXw9 R",
            "a=q7Zk2mXw;b",
            "1234567890",
            "password123",
            "/a/b/q7Zk2mXw",
            "C:\\q7Zk2mXw",
            "s3://q7Zk2mXw",
        ];
        divides(is_random, &yes, &no);
    }

    #[test]
    fn each_sense_asks_for_its_own_look() {
        let under = |sense| move |value: &str| is_secret(value, sense);
        let random = "q7Zk2mXw9RtB4nVc8L".repeat(3);
        let (padded, short) = (format!("{}=", &random[..39]), format!("{}=", &random[..38]));
        let link = |step: &str| format!("https://example.com/{step}");
        divides(under(Sense::Added), &["true"], &["", "[REDACTED]"]);
        divides(under(Sense::Likely), &["abc"], &["ab", "basic", "/run/a"]);
        divides(under(Sense::Code), &["1234", &random], &["123", "abcd"]);
        divides(under(Sense::Opaque), &[&random[..16]], &[&random[..15], "some-ordinary-words"]);
        divides(under(Sense::Encoded), &[&padded], &[&short, &random, &"a=".repeat(20)]);
        let no = [link(&random[..15]), link(&format!("{random}.png")), link("some-ordinary-words")];
        divides(under(Sense::Link), &[&link(&random[..16])], &no.each_ref().map(String::as_str));
    }

    #[test]
    fn versions_and_chosen_words() {
        divides(is_version, &["1.2", "^0.4.1", "v2.x"], &["1", "a.1"]);
        divides(is_word_with_digits, &["hunter2", "h4x!"], &["hunter", "2hunter", "hunter-2"]);
    }
}
