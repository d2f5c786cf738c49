//! Writes the JSON of a conversion, and records where each piece of it came from.

use std::ops::Range;

use jsonfit_core::push_escaped;

use crate::spelling::Style;

/// A stretch of the source that holds text rather than syntax, and the JSON that was made of it.
///
/// It is a key or a value without its quotes, a piece of one, or text that is not in the JSON, such
/// as a comment. Two origins have the same stretch, as under a YAML alias, or else do not overlap.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    json: (u32, u32),
    source: (u32, u32),
    pub(crate) style: Style,
}

impl Origin {
    pub(crate) fn json(self) -> Range<usize> {
        self.json.0 as usize..self.json.1 as usize
    }

    pub(crate) fn source(self) -> Range<usize> {
        self.source.0 as usize..self.source.1 as usize
    }
}

/// How much had been written at some time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    bytes: usize,
    origins: usize,
}

#[derive(Default)]
pub(crate) struct Writer {
    pub(crate) json: String,
    pub(crate) origins: Vec<Origin>,
    /// Where the converter's text starts in the source.
    pub(crate) base: usize,
    is_dry: bool,
}

impl Writer {
    pub(crate) fn at(base: usize) -> Self {
        Writer { base, ..Writer::default() }
    }

    /// A writer that keeps nothing, for a pass that only looks.
    pub(crate) fn dry() -> Self {
        Writer { is_dry: true, ..Writer::default() }
    }

    /// Writes JSON that stands for no text of the source.
    pub(crate) fn syntax(&mut self, json: &str) {
        if !self.is_dry {
            self.json.push_str(json);
        }
    }

    /// Starts an item or a member, with a comma unless it is the first.
    pub(crate) fn separate(&mut self) {
        if !matches!(self.json.as_bytes().last(), None | Some(b'[' | b'{' | b':' | b',')) {
            self.json.push(',');
        }
    }

    /// Writes `json` as it is.
    pub(crate) fn literal(&mut self, json: &str, from: Range<usize>, style: Style) {
        let start = self.json.len();
        self.syntax(json);
        self.trace(start..self.json.len(), from, style);
    }

    /// Writes `text` inside a string that is open.
    pub(crate) fn piece(&mut self, text: &str, from: Range<usize>, style: Style) {
        let start = self.json.len();
        if !self.is_dry {
            push_escaped(&mut self.json, text);
        }
        self.trace(start..self.json.len(), from, style);
    }

    pub(crate) fn string(&mut self, text: &str, from: Range<usize>, style: Style) {
        self.syntax("\"");
        self.piece(text, from, style);
        self.syntax("\"");
    }

    /// Records text that the JSON does not have.
    pub(crate) fn aside(&mut self, from: Range<usize>, style: Style) {
        self.trace(0..0, from, style);
    }

    /// Records that `json`, which is already written, stands for `from`.
    pub(crate) fn trace(&mut self, json: Range<usize>, from: Range<usize>, style: Style) {
        if !self.is_dry && !from.is_empty() {
            let source = ((self.base + from.start) as u32, (self.base + from.end) as u32);
            self.origins.push(Origin { json: (json.start as u32, json.end as u32), source, style });
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { bytes: self.json.len(), origins: self.origins.len() }
    }

    pub(crate) fn go_back(&mut self, mark: Mark) {
        self.json.truncate(mark.bytes);
        self.origins.truncate(mark.origins);
    }
}
