//! What a value looks like, whatever names it.

mod harmless;
mod looks;

pub(crate) use self::{harmless::*, looks::*};
use crate::names::Sense;

/// Whether `value`, under a name of this sense, is a secret.
pub(crate) fn is_secret(value: &str, sense: Sense) -> bool {
    let is_secret = match sense {
        Sense::Added => return !value.is_empty() && !is_redacted(value),
        Sense::Password => true,
        Sense::Credential | Sense::Collection => {
            !is_count(value) && !is_tally(value) && !is_release(value)
        }
        Sense::Licence => !is_licence_name(value),
        Sense::Chosen => is_random(value) || is_chosen(value),
        Sense::Generated => value.len() >= 20 && is_generated(value) && !ends_in_uuid(value),
        Sense::Key => (24..=128).contains(&value.len()) && is_mixed(value) && is_generated(value),
        Sense::Likely => !is_mode(value) && !is_location(value),
        Sense::Code => value.len() >= 4 && is_digits(value) || is_random(value),
        Sense::Phrase => value.split(' ').count() >= 12 || is_random(value),
        Sense::Tokens | Sense::Possible => is_random(value),
        Sense::Opaque => value.len() >= 16 && is_random(value) && !ends_in_uuid(value),
        Sense::Link => value.trim_end_matches('/').rsplit('/').next().is_some_and(is_capability),
        Sense::Encoded => value.len() >= 40 && value.ends_with('=') && is_random(value),
    };
    is_secret && !is_stand_in(value) && !names_variable(value)
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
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
