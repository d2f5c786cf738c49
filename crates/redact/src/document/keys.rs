//! Secrets in keys. Keys that differed before still differ after.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use jsonfit_core::{Edit, KeyId, Kind, Node, Span};

use super::{Findings, Pass};
use crate::text::{self, Part};

/// A key with a secret in it.
struct Secret {
    parts: Vec<Part>,
    redacted: String,
}

pub(super) fn rename(pass: &Pass<'_>, findings: &mut Findings) {
    let suspects = pass.document.keys().filter(|key| pass.scanner.may_find(key.escaped()));
    let secrets: HashMap<_, _> = suspects
        .filter_map(|key| {
            let name = key.name();
            let parts = Some(pass.scanner.scan(&name)).filter(|parts| !parts.is_empty())?;
            Some((key.id(), Secret { redacted: text::replace(&name, &parts), parts }))
        })
        .collect();
    if secrets.is_empty() {
        return;
    }
    let secret_of = |member: Node<'_>| {
        secrets.get(&member.key()?.id()).filter(|_| !pass.marks.is_allowed(member))
    };
    for object in pass.document.nodes().filter(|node| node.kind() == Kind::Object) {
        if object.children_as_spelled().any(|it| secret_of(it).is_some())
            && !pass.marks.is_covered(object)
        {
            let kept = object.children_as_spelled().filter(|&it| secret_of(it).is_none());
            let mut numbering = Numbering::beside(kept);
            for (span, member) in object.key_spans() {
                let Some((secret, key)) = secret_of(member).zip(member.key()) else { continue };
                findings.replace_parts(member, span, &secret.parts);
                let number = numbering.of(key.id(), &secret.redacted);
                if number > 1 {
                    let span = Span { start: span.end - 1, end: span.end - 1 };
                    findings.edits.push(Edit { span, text: format!("#{number}").into() });
                }
            }
        }
    }
}

/// Numbers the redacted keys of one object. The first of each text is 1, which is not written.
struct Numbering<'a> {
    taken: HashSet<Cow<'a, str>>,
    last: HashMap<&'a str, usize>,
    /// A duplicate gets its twin's number, and so stays a duplicate.
    given: HashMap<KeyId, usize>,
}

impl<'a> Numbering<'a> {
    fn beside(kept: impl Iterator<Item = Node<'a>>) -> Self {
        let taken = kept.filter_map(Node::key).map(|key| key.name()).collect();
        Numbering { taken, last: HashMap::new(), given: HashMap::new() }
    }

    fn of(&mut self, key: KeyId, redacted: &'a str) -> usize {
        *self.given.entry(key).or_insert_with(|| {
            let number = self.last.entry(redacted).or_default();
            loop {
                *number += 1;
                let name = if *number == 1 {
                    redacted.into()
                } else {
                    format!("{redacted}#{number}").into()
                };
                if self.taken.insert(name) {
                    return *number;
                }
            }
        })
    }
}
