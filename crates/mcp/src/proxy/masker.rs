//! Redaction that spares a tool's handles: values that its server expects to be sent back.

use std::borrow::Cow;

use jsonfit::core::{Document, quoted};
use jsonfit::redact::Redactor;

#[derive(Clone, Copy)]
pub(super) struct Masker<'a> {
    pub(super) redactor: &'a Redactor,
    /// The names of the handles.
    pub(super) handles: &'a [String],
}

impl Masker<'_> {
    pub(super) fn document<'s>(&self, document: Document<'s>) -> Option<Document<'s>> {
        let mut edits = self.redactor.edits(&document);
        edits.retain(|edit| {
            let name = name_before(&document.source()[..edit.span.start]);
            name.is_empty() || !self.handles.iter().any(|handle| handle == name)
        });
        document.splice(&edits).ok()
    }

    pub(super) fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let sparing = || {
            let string = quoted(text);
            Some(self.document(Document::parse(&string).ok()?)?.root().as_str()?.into_owned())
        };
        let spared = if self.handles.is_empty() { None } else { sparing() };
        spared.map_or_else(|| self.redactor.redact_text(text), Cow::Owned)
    }
}

/// The name that `text` ends by giving a value to, at any level of quoting: `id` for `{"id": "`,
/// `\"id\":\"` and `?id=`. It is empty where there is none, as in `["id","`.
pub(super) fn name_before(text: &str) -> &str {
    let is_wrapping = |c| matches!(c, ' ' | '"' | '\'' | '`' | '*' | '\\');
    let Some(named) = text.trim_end_matches(is_wrapping).strip_suffix([':', '=']) else {
        return "";
    };
    last_word(named.trim_end_matches(is_wrapping), |c| c.is_alphanumeric() || "_-".contains(c))
}

/// The run of `letters` that ends `text`. The `n` of an escaped line break is no part of it.
pub(super) fn last_word(text: &str, letters: impl Fn(char) -> bool) -> &str {
    let lead = text.trim_end_matches(letters);
    let word = &text[lead.len()..];
    word.strip_prefix(['n', 'r', 't']).filter(|_| lead.ends_with('\\')).unwrap_or(word)
}
