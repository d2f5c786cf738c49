//! Secrets in a document.

use jsonfit_core::{Document, Edit};

use crate::allow::AllowedPath;
use crate::redacted::Site;
use crate::text::Scanner;
use crate::values;

#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) edits: Vec<Edit>,
    pub(crate) sites: Vec<Site>,
}

pub(crate) fn find(
    document: &Document<'_>,
    scanner: Scanner<'_>,
    allowed: &[AllowedPath],
) -> Findings {
    let allowed: Vec<_> = allowed.iter().flat_map(|path| path.select(document)).collect();
    let mut senses = vec![None];
    senses.extend(document.keys().map(|key| scanner.rules.sense(&key.name())));
    let mut findings = Findings::default();
    for node in document.nodes().filter(|node| node.held().is_none()) {
        if let Some(sense) = node.key().and_then(|key| senses[key.id().index()])
            && node.as_str().is_some_and(|value| values::is_secret(&value, sense))
            && !allowed.iter().any(|&id| document.node(id).contains(node.id()))
        {
            findings.edits.push(Edit { span: node.span(), text: "\"[REDACTED]\"".into() });
            findings.sites.push(Site::new(node, "name"));
        }
    }
    findings
}
