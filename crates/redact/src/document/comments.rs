//! Secrets in the comments of a lenient source.

use jsonfit_core::{Edit, Span};

use super::{Findings, Pass};
use crate::REDACTED;
use crate::redacted::Site;

pub(super) fn search(pass: &Pass<'_>, findings: &mut Findings) {
    let source = pass.document.source();
    let is_adjacent = |one: &Span, next: &Span| source[one.end..next.start].trim_start().is_empty();
    for run in pass.document.comments().chunk_by(is_adjacent) {
        search_run(pass, run, findings);
    }
}

/// Adjacent comments are read as the lines of one text, since a private key spans many.
fn search_run(pass: &Pass<'_>, run: &[Span], findings: &mut Findings) {
    let mut text = String::new();
    // Each comment's inside: where it is in `text`, and where it starts in the source.
    let mut lines = Vec::new();
    for comment in run {
        let spelled = pass.document.text(*comment);
        let inside = spelled
            .strip_prefix("/*")
            .and_then(|it| it.strip_suffix("*/"))
            .unwrap_or(&spelled[2..]);
        lines.push((text.len()..text.len() + inside.len(), comment.start + 2));
        text.extend([inside, "\n"]);
    }
    for part in pass.scanner.scan(&text) {
        let first = lines.partition_point(|(line, _)| line.end <= part.range.start);
        for (line, origin) in
            lines[first..].iter().take_while(|(line, _)| line.start < part.range.end)
        {
            let (start, end) = (part.range.start.max(line.start), part.range.end.min(line.end));
            if start < end && &text[start..end] != REDACTED {
                let span =
                    Span { start: origin + start - line.start, end: origin + end - line.start };
                findings.edits.push(Edit { span, text: REDACTED.into() });
                findings.sites.push(Site::new(pass.document.node_at(span.start), part.rule));
            }
        }
    }
}
