//! Whether a value looks made by a machine, made up by a person, or made of plain words.

use super::{is_digits, is_hex, is_location, is_stand_in, is_version};
use crate::REDACTED;

pub(super) fn ends_in_uuid(value: &str) -> bool {
    value.rsplit('-').take(4).map(str::len).eq([12, 4, 4, 4])
}

/// Whether the last step of a URL is too long and random to guess. A query has its own rules.
pub(super) fn is_capability(step: &str) -> bool {
    step.len() >= 16 && !step.contains(['?', '.']) && is_random(step)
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

/// Whether `value` is plainly a key: long, in Base64 or the like, and no name with an id in it.
pub(crate) fn is_generated(value: &str) -> bool {
    let is_long_run = |run: &str| run.len() >= 16 && has_random_run(run);
    let words = || value.split(['-', '_', '/', '.']).filter(|part| is_long_word(part)).count();
    let is_spread = || is_mixed(value) && words() == 0;
    let body = value.trim_end_matches('=');
    value.len() >= 16
        && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/_-.~".contains(&byte))
        && is_random(value)
        && !is_identifier(value)
        && words() < 2
        && (value.split(['-', '_', '.']).any(|it| !it.contains('/') && is_long_run(it))
            || is_spread()
            || value.len() == 36 && ends_in_uuid(value))
}

/// Whether `value` is random letters of both cases: a short, generated password that has no digit.
pub(crate) fn is_scrambled(value: &str) -> bool {
    let capitals = || value.bytes().filter(u8::is_ascii_uppercase).count();
    value.bytes().all(|byte| byte.is_ascii_alphabetic())
        && capitals() * 3 >= value.len()
        && is_mixed(value)
        && is_random(value)
}

/// Whether `value` looks like a password that a person made up: letters with digits or symbols.
pub(crate) fn is_chosen(value: &str) -> bool {
    if !(7..=64).contains(&value.len()) || !value.bytes().all(|byte| byte.is_ascii_graphic()) {
        return false;
    }
    let has = |test: fn(&u8) -> bool| value.as_bytes().iter().any(test);
    let has_symbol = has(|byte| b"!#$%^&*@?+".contains(byte));
    let is_address = value.rsplit_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_code = value.contains(['(', '[', '{', '<', '\\', '/', '=', ':']) || is_version(value);
    let is_varied = has(u8::is_ascii_uppercase) && !value.contains('.') || has_symbol;
    has(u8::is_ascii_lowercase)
        && (has(u8::is_ascii_digit) || has_symbol && is_varied_word(value))
        && (is_varied || is_word_with_digits(value))
        && !(is_address || is_code || is_identifier(value) || is_stand_in(value))
}

/// Whether a symbol is inside `value`, where a sentence or a variable would have none.
fn is_varied_word(value: &str) -> bool {
    value.trim_matches(|c: char| !c.is_ascii_alphabetic()).contains(['!', '#', '$', '%', '&', '@'])
}

/// Whether `value` is three words or more with a number among them: `testSha256Digest`.
fn is_identifier(value: &str) -> bool {
    if value.len() > 64 {
        return false;
    }
    let words = || jsonfit_core::words(value).filter(|word| !is_digits(word));
    let long = words().filter(|word| word.len() >= 3 && is_wordlike(word) && !is_hex(word)).count();
    let is_name = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
    let is_spoken =
        |word: &str| word.contains(['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U']);
    is_name
        && long >= 3
        && words().count() <= long + 1
        && words().filter(|word| !is_spoken(word)).count() <= 1
        && !value.ends_with(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_lowercase())
}

fn is_long_word(text: &str) -> bool {
    text.len() >= 5 && !text[1..].contains(|c: char| !c.is_ascii_lowercase()) && is_wordlike(text)
}

pub(super) fn is_mixed(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_uppercase())
        && text.contains(|c: char| c.is_ascii_lowercase())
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

/// Whether `text` is made of pronounceable words in some case style, without digits.
pub(crate) fn is_wordlike(text: &str) -> bool {
    let bytes = text.as_bytes();
    if !bytes.iter().all(|byte| byte.is_ascii_alphabetic() || b"_-.: ".contains(byte)) {
        return false;
    }
    let is_vowel = |byte: &u8| b"aeiouy".contains(&byte.to_ascii_lowercase());
    let mut words = 0;
    for word in jsonfit_core::words(text) {
        words += 1;
        if word.as_bytes().split(is_vowel).any(|consonants| consonants.len() > 5) {
            return false;
        }
    }
    let runs = bytes.split(|byte| !byte.is_ascii_alphabetic()).filter(|run| !run.is_empty());
    let (humps, vowels) = (words - runs.count(), bytes.iter().filter(|it| is_vowel(it)).count());
    // Random letters change case often, have few vowels, and are capitals half of the time.
    let capitals = || bytes.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    let is_camel_case = || {
        (humps + 1) * 7 <= text.len() * 2
            && vowels * 5 > text.len()
            && capitals() * 5 <= text.len() * 2
    };
    !text.is_empty() && (humps < 2 || is_camel_case())
}
