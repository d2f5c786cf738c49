//! Replaces spans of a document, at any level of held JSON, and keeps every other byte.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Bounds, Document, Error, ErrorKind, Measure, Node, Span, escape};

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What goes.
    pub span: Span,
    /// What comes, spelled as it should stand at the span's own level.
    pub text: Cow<'static, str>,
}

impl<'s> Document<'s> {
    /// Where parts of a string's text are spelled. `string` is the span of a string or key,
    /// quotes included; `parts` are ascending, disjoint byte ranges of its decoded text.
    pub fn spans_in(&self, string: Span, mut parts: Vec<Range<usize>>) -> Vec<Span> {
        let start = string.start + 1;
        escape::spell_ranges(self.text(Span { start, end: string.end - 1 }), &mut parts);
        parts.iter().map(|part| Span { start: start + part.start, end: start + part.end }).collect()
    }

    /// The same edits as sorted edits of the source: those in held JSON are mapped to where the
    /// source spells them, and escaped once for each level.
    pub fn source_edits(&self, edits: Vec<Edit>) -> Vec<Edit> {
        let holdings = &self.held.holdings;
        // Level 0 is the source and level `i` is holding `i - 1`, which comes after its holder's.
        let level = |edit: &Edit| holdings.partition_point(|held| held.start <= edit.span.start);
        let mut levels = BTreeMap::<usize, Vec<Edit>>::new();
        edits.into_iter().for_each(|edit| levels.entry(level(&edit)).or_default().push(edit));
        while let Some((deepest, mut edits)) = levels.pop_last() {
            edits.sort_by_key(|edit| edit.span);
            let Some(holding) = deepest.checked_sub(1).map(|index| holdings[index]) else {
                return edits;
            };
            let within =
                |edit: &Edit| edit.span.start - holding.start..edit.span.end - holding.start;
            let string = Node::new(self, holding.string).span();
            let spans = self.spans_in(string, edits.iter().map(within).collect());
            for (span, edit) in spans.into_iter().zip(edits) {
                let mut text = String::new();
                escape::push_escaped(&mut text, &edit.text);
                let lifted = Edit { span, text: text.into() };
                levels.entry(level(&lifted)).or_default().push(lifted);
            }
        }
        Vec::new()
    }

    /// Applies sorted, disjoint edits of the source, and checks the result as the source was
    /// checked, bounds aside. With no edits the document comes back as it is.
    pub fn splice(self, edits: &[Edit]) -> Result<Document<'s>, Error> {
        if edits.is_empty() {
            return Ok(self);
        }
        let kept = [Measure::Depth, Measure::Nodes].into_iter();
        let limits =
            kept.fold(Bounds::default(), |all, one| all.at_most(one, self.reader.limit(one)));
        let reader = self.reader.bounds(limits);
        let text = spliced(&self.into_source(), edits).ok_or(Error::whole(ErrorKind::Edits))?;
        reader.scan(Cow::Owned(text), true)
    }
}

fn spliced(source: &str, edits: &[Edit]) -> Option<String> {
    let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let mut text = String::with_capacity(source.len() + added);
    let mut from = 0;
    for edit in edits {
        text.push_str(source.get(from..edit.span.start)?);
        text.push_str(&edit.text);
        from = source.get(edit.span.range()).map(|_| edit.span.end)?;
    }
    text.push_str(source.get(from..)?);
    (text.len() <= crate::tape::MAX_TEXT).then_some(text)
}
