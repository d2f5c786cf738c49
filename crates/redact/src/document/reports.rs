//! The reports of secret scanners, which quote what they found.

use jsonfit_core::Node;

use super::marks::Task;
use super::sweep::{Manner, sweep};
use super::{Pass, name_of};
use crate::names::{self, Sense};
use crate::text::Part;
use crate::values::{self, is_among};

const RULE: &str = "scanner-finding";
/// The members that say which rule made a finding.
#[rustfmt::skip]
const RULE_KEYS: &[&str] = &[
    "DetectorName", "RuleID", "rule_id", "rule_name", "check_id", "test_name", "break_type",
    "detector",
];
/// The members that quote the secret.
const QUOTES: &[&str] =
    &["Raw", "RawV2", "Redacted", "SecretParts", "match", "matching", "offender"];
/// The members that quote the lines around it.
const EXCERPTS: &[&str] = &["line", "lines", "code", "snippet"];
/// Words in the name of a rule that finds secrets.
const RULE_WORDS: &[&str] = &["secrets", "gitleaks"];
/// A finding is small. A larger object is a report, or something else.
const MAX_FINDING: usize = 512;

pub(super) fn names_rule(key: &str) -> bool {
    is_among(key, RULE_KEYS)
}

/// Takes the quotes of the finding that `rule` is in, if it is of a secret. Says whether it is.
pub(super) fn visit_rule<'d>(pass: &mut Pass<'d>, rule: Node<'d>) -> bool {
    let Some(name) = rule.escaped() else { return false };
    let has = |test: fn(&str) -> bool| jsonfit_core::words(name).any(test);
    // These spellings are those of scanners that look for nothing else.
    let is_of_secret = matches!(name_of(rule), "DetectorName" | "RuleID" | "break_type")
        || has(|word| is_among(word, RULE_WORDS))
        || has(|word| word == "hardcoded") && has(|word| names::sense(word).is_some())
        || !name.contains(['/', ' ']) && names::sense(name).is_some_and(is_found_by_scanners);
    if is_of_secret
        && let Some(finding) = pass.parent(rule).filter(|it| it.size() <= MAX_FINDING)
        && pass.marks.begin(finding, Task::Finding)
    {
        for member in finding.subtree() {
            if is_among(name_of(member), QUOTES) {
                sweep(pass, member, Manner::Content(Sense::Credential), RULE);
            } else if is_among(name_of(member), EXCERPTS) {
                member.subtree().for_each(|text| hide_words(pass, text));
            }
        }
    }
    is_of_secret
}

fn is_found_by_scanners(sense: Sense) -> bool {
    matches!(sense, Sense::Password | Sense::Credential | Sense::Possible)
}

/// Takes the words of an excerpt that look like secrets. The code around them stays.
fn hide_words<'d>(pass: &mut Pass<'d>, excerpt: Node<'d>) {
    let Some(text) = excerpt.as_str().filter(|_| excerpt.held().is_none()) else { return };
    let is_delimiter = |c: char| c.is_ascii_whitespace() || "\"'`=:,;()[]{}<>".contains(c);
    let (mut parts, mut start) = (Vec::new(), 0);
    for word in text.split(is_delimiter) {
        if values::is_generated(word) || values::is_chosen(word) {
            parts.push(Part { range: start..start + word.len(), rule: RULE });
        }
        start += word.len() + 1;
    }
    pass.marks.hide_parts(excerpt, parts);
}
