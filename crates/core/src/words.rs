//! Splits an identifier into its words, whatever its case style.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Other,
    Digit,
    Upper,
    Lower,
    /// A letter of a script that has no capitals.
    Caseless,
}

impl Class {
    #[inline]
    fn of(character: char) -> Class {
        match character {
            'a'..='z' => Class::Lower,
            'A'..='Z' => Class::Upper,
            '0'..='9' => Class::Digit,
            ..'\u{80}' => Class::Other,
            _ if character.is_lowercase() => Class::Lower,
            _ if character.is_uppercase() => Class::Upper,
            _ if character.is_alphanumeric() => Class::Caseless,
            _ => Class::Other,
        }
    }
}

/// The words of `text`. They end at punctuation, at a hump, and between letters and digits.
///
/// ```
/// let words: Vec<_> = jsonfit_core::words("HTTPStatus_code.podIPs2").collect();
/// assert_eq!(words, ["HTTP", "Status", "code", "pod", "IPs", "2"]);
/// ```
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|character| Class::of(character) == Class::Other);
        let mut classes = text.char_indices().map(|(at, character)| (at, Class::of(character)));
        let (_, mut before) = classes.next()?;
        let end = classes
            .find(|&(at, here)| divides(std::mem::replace(&mut before, here), here, &text[at..]));
        let word;
        (word, text) = text.split_at(end.map_or(text.len(), |(at, _)| at));
        Some(word)
    })
}

/// Whether one of the [`words`] of `text` starts or ends at byte `at`, or none is there at all.
pub fn is_word_edge(text: &str, at: usize) -> bool {
    let Some((start, rest)) = text.split_at_checked(at) else { return false };
    let class = |character: Option<char>| character.map_or(Class::Other, Class::of);
    divides(class(start.chars().next_back()), class(rest.chars().next()), rest)
}

/// `rest` starts with the character whose class is `here`.
#[inline]
fn divides(before: Class, here: Class, rest: &str) -> bool {
    match (before, here) {
        (Class::Other, _) => true,
        (Class::Upper, Class::Lower) => false,
        // The `K` of `APIKey` starts a word, but the `T` of `JWTs` does not.
        (Class::Upper, Class::Upper) => {
            let mut lower =
                rest.chars().skip(1).take_while(|&next| Class::of(next) == Class::Lower);
            lower.next().is_some_and(|first| first != 's' || lower.next().is_some())
        }
        _ => before != here,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_style_gives_the_same_words() {
        for key in ["exitCode", "ExitCode", "exit_code", "EXIT-CODE", "exit.code", "@exit code"] {
            assert_eq!(words(key).map(str::to_lowercase).collect::<Vec<_>>(), ["exit", "code"]);
        }
    }

    #[test]
    fn acronyms_digits_and_other_scripts_are_words_of_their_own() {
        let found: Vec<_> = words("OOMKilled5xx“密码Größe”JWTsIPAsset").collect();
        assert_eq!(found, ["OOM", "Killed", "5", "xx", "密码", "Größe", "JWTs", "IP", "Asset"]);
    }

    #[test]
    fn edges_are_where_words_start_and_end() {
        let text = "myAPIKey_é1";
        let edges: Vec<_> = (0..=text.len()).filter(|&at| is_word_edge(text, at)).collect();
        assert_eq!(edges, [0, 2, 5, 8, 9, 11, 12]);
    }
}
