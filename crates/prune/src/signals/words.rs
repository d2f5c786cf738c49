//! Reads a key or a short value as words, whatever its case style.

/// Lower-case words, each between spaces, so that a phrase is found by one substring search.
#[derive(Clone)]
pub(crate) struct Words(String);

impl Words {
    /// Splits at punctuation, at humps (`exitCode`, `OOMKilled`) and between letters and digits.
    pub(crate) fn of(text: &str) -> Self {
        let mut words = String::with_capacity(text.len() + 6);
        words.push(' ');
        let mut characters = text.chars().peekable();
        let mut before = ' ';
        while let Some(c) = characters.next() {
            let starts_hump = c.is_uppercase()
                && (before.is_lowercase()
                    || characters.peek().is_some_and(|next| next.is_lowercase()));
            let is_edge =
                !c.is_alphanumeric() || starts_hump || c.is_numeric() != before.is_numeric();
            if is_edge && !words.ends_with(' ') {
                words.push(' ');
            }
            if c.is_ascii_alphanumeric() {
                words.push(c.to_ascii_lowercase());
            } else if c.is_alphanumeric() {
                words.extend(c.to_lowercase());
            }
            before = c;
        }
        if !words.ends_with(' ') {
            words.push(' ');
        }
        Words(words)
    }

    /// These words, then `more`.
    pub(crate) fn and(&self, more: &Words) -> Self {
        Words(format!("{}{}", self.0, &more.0[1..]))
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.split_ascii_whitespace()
    }

    /// Whether `phrase` is the last word, or the last few.
    pub(crate) fn ends_with(&self, phrase: &str) -> bool {
        self.0[..self.0.len() - 1].strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' '))
    }

    pub(crate) fn ends_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.ends_with(phrase))
    }

    /// Whether any of `phrases` is one of the words, or a run of them.
    pub(crate) fn has_any(&self, phrases: &[&str]) -> bool {
        let starts = self.0.match_indices(' ').map(|(at, _)| &self.0[at + 1..]);
        let begins = |rest: &str, phrase: &str| {
            rest.as_bytes().get(phrase.len()) == Some(&b' ') && rest.starts_with(phrase)
        };
        starts.into_iter().any(|rest| phrases.iter().any(|phrase| begins(rest, phrase)))
    }

    pub(crate) fn is_any(&self, phrases: &[&str]) -> bool {
        phrases.contains(&self.0.trim())
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn every_case_style_gives_the_same_words() {
        for key in ["exitCode", "ExitCode", "exit_code", "EXIT-CODE", "exit.code", "@exit code"] {
            assert_eq!(Words::of(key).iter().collect::<Vec<_>>(), ["exit", "code"], "{key}");
        }
        assert_eq!(
            Words::of("OOMKilled5xx").iter().collect::<Vec<_>>(),
            ["oom", "killed", "5", "xx"]
        );
    }

    #[test]
    fn phrases_match_whole_words_only() {
        let words = Words::of("CrashLoopBackOff");
        assert!(words.has_any(&["back off"]) && words.ends_with("off"));
        assert!(!words.has_any(&["ack", "loo"]) && !words.ends_with("ff"));
    }
}
