//! Secrets in plain text: the inside of a string, a key or a comment.
//!
//! One pass finds anchors. Each anchor wakes one rule, which reads around it and says where it may
//! be woken again, so that no stretch is read more than a bounded number of times.

mod anchors;
mod assignment;
mod bare;
mod code;
pub(crate) mod commands;
mod cues;
mod cursor;
mod embedded;
mod escapes;
mod formats;
mod forms;
mod handover;
mod headers;
mod layer;
mod link;
mod literal;
mod margin;
pub(crate) mod pem;
mod phrase;
mod recent;
mod shape;
mod tables;
mod url;
mod yaml;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use self::cues::Cue;
use self::layer::{Layer, Stretches};
use self::recent::RecentSenses;
use crate::REDACTED;
use crate::names::Sense;
use crate::rules::Rules;

/// How many levels of escapes are taken off a text.
const MAX_LAYERS: usize = 12;
/// How often a text is searched again with its secrets replaced. One more round is nearly always
/// the last; the limit keeps time linear.
const MAX_ROUNDS: usize = 6;
/// How far from a secret the text is searched again.
const ROUND_REACH: usize = 32 << 10;
/// How often JSON in a text is followed to a text with more JSON in it.
const MAX_DEPTH: usize = 4;

/// A secret stretch of a text.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) range: Range<usize>,
    pub(crate) rule: &'static str,
}

/// Whether the lines of a text may still have margins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Margins {
    Possible,
    Gone,
}

/// One text being searched.
struct Search<'t> {
    text: &'t str,
    rules: &'t Rules,
    parts: Vec<Part>,
    /// Where a word stands that means a secret if it is in JSON.
    signs: Vec<usize>,
    /// The brackets that open the value of a secret name, and what that name says.
    named_brackets: BTreeMap<usize, Sense>,
    escaped: Stretches,
    /// The lines that may read differently without their margins.
    indented: Stretches,
    /// Where the last table, or line that turned out to be no header, ends.
    table_end: usize,
    senses: RecentSenses<'t>,
}

impl Search<'_> {
    /// What the name at `range` says about its value.
    fn sense(&self, range: Range<usize>) -> Option<Sense> {
        self.senses.get(&self.text[range], self.rules)
    }

    fn found(&mut self, range: Range<usize>, rule: &'static str) {
        if !range.is_empty() && !is_in_marker(self.text, &range) {
            self.parts.push(Part { range, rule });
        }
    }

    /// Asks for a second look at the lines within `reach` of `at`, if they have margins.
    fn note_lines(&mut self, at: usize, reach: usize) {
        let text = self.text;
        self.indented.add(text, at, reach, || margin::is_near(text, at));
    }

    fn follow_anchors(&mut self) {
        let mut resume = [0; Cue::KINDS];
        let mut shapes = shape::Shapes::default();
        let has_at_sign = has_at_sign(self.text);
        anchors::find(self.text.as_bytes(), |at, cue| {
            let text = self.text;
            if cue != Cue::Url {
                self.escaped.add(text, at, escapes::REACH, || escapes::is_near(text, at));
            }
            match cue {
                Cue::Pem | Cue::Manifest => self.note_lines(at, margin::BLOCK_REACH),
                Cue::Sign => self.note_lines(at, margin::OBJECT_REACH),
                // Names are common, so their rule asks only for those that turn out to be secret.
                Cue::Name | Cue::ForeignName | Cue::Escape | Cue::Url | Cue::Format(_) => {}
                _ => self.note_lines(at, margin::LINE_REACH),
            }
            if matches!(cue, Cue::Sign | Cue::Command) {
                self.signs.push(at);
            }
            if at >= resume[cue.kind()] {
                resume[cue.kind()] = match cue {
                    Cue::Escape | Cue::Sign => at,
                    Cue::Name => assignment::read(self, at),
                    Cue::ForeignName => assignment::read_foreign(self, at),
                    Cue::Handover => handover::read_command(self, at),
                    Cue::Call => handover::read_call(self, at),
                    Cue::FormField => forms::read(self, at),
                    Cue::Finding => handover::read_finding(self, at),
                    Cue::Scheme => headers::read_scheme(self, at),
                    Cue::Url if !has_at_sign => at,
                    Cue::Url => url::read(self, at),
                    Cue::Address => url::read_address(self, at),
                    Cue::Pem => pem::read(self, at),
                    Cue::Command => commands::read(self, at),
                    Cue::Manifest => yaml::read_manifest(self, at),
                    Cue::Format(row) => shapes.read(self, at, row),
                };
            }
            false
        });
        if has_at_sign {
            url::read_logins(self);
        }
    }

    fn apply_added_rules(&mut self) {
        let (text, rules) = (self.text, self.rules);
        let mut resume = 0;
        for name in rules.names.iter().flat_map(|names| names.find_iter(text)) {
            if name.start() >= resume {
                resume = assignment::read_added(self, name.range());
            }
        }
        for groups in rules.patterns.iter().flat_map(|pattern| pattern.captures_iter(text)) {
            self.found(groups.name("secret").unwrap_or(groups.get_match()).range(), "pattern");
        }
    }
}

/// Finds the secrets of texts.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'r> {
    pub(crate) rules: &'r Rules,
    /// How many texts deep this one is, by way of the JSON in each.
    depth: usize,
}

impl<'r> Scanner<'r> {
    pub(crate) fn new(rules: &'r Rules) -> Self {
        Scanner { rules, depth: 0 }
    }

    /// The prefilter. If it is false for a string as JSON spells it, the text has no secret.
    #[inline]
    pub(crate) fn may_find(self, spelled: &str) -> bool {
        let has_at_sign = has_at_sign(spelled);
        self.rules.adds_any()
            || anchors::any_in(spelled.as_bytes(), has_at_sign)
            || has_at_sign && url::login_passwords(spelled).next().is_some()
    }

    /// The secret parts of `text`, ascending and apart. Once they are replaced, none is left.
    pub(crate) fn scan(self, text: &str) -> Vec<Part> {
        if self.depth > 0 {
            // The outermost text's layers and rounds reach this one too.
            return merged(self.scan_layers(text, 0, Margins::Gone));
        }
        let mut parts = merged(self.scan_layers(text, MAX_LAYERS, Margins::Possible));
        for _ in 0..if parts.is_empty() { 0 } else { MAX_ROUNDS } {
            let mut around = Stretches::default();
            parts.iter().for_each(|part| around.cover(text, part.range.clone(), ROUND_REACH));
            let mut more = Vec::new();
            for stretch in around.into_ranges() {
                let first = parts.partition_point(|part| part.range.start < stretch.start);
                let last = parts.partition_point(|part| part.range.start < stretch.end);
                let layer = Layer::replaced(text, stretch, &parts[first..last]);
                let found = self.scan_layers(&layer.text, MAX_LAYERS, Margins::Possible);
                more.extend(found.into_iter().map(|part| layer.lift(part)));
            }
            if more.is_empty() {
                break;
            }
            parts.extend(more);
            parts = merged(parts);
        }
        parts
    }

    /// Searches `text` as a terminal shows it, and then what is under its escapes and margins.
    fn scan_layers(self, text: &str, layers: usize, margins: Margins) -> Vec<Part> {
        let shown = escapes::as_shown(text);
        let text = shown.as_ref().map_or(text, |layer| &layer.text);
        let Search { mut parts, escaped, indented, .. } = self.search(text);
        let mut look_under = |layer: Layer<'_>, layers, margins| {
            let inner = self.scan_layers(&layer.text, layers, margins);
            parts.extend(inner.into_iter().map(|part| layer.lift(part)));
        };
        for stretch in escaped.into_ranges().filter(|_| layers > 0) {
            if let Some(layer) = escapes::unescaped(text, stretch) {
                look_under(layer, layers - 1, margins);
            }
        }
        for stretch in indented.into_ranges().filter(|_| margins == Margins::Possible) {
            if let Some(layer) = margin::without(text, stretch) {
                look_under(layer, 0, Margins::Gone);
            }
        }
        match &shown {
            Some(layer) => parts.into_iter().map(|part| layer.lift(part)).collect(),
            None => parts,
        }
    }

    fn search<'t>(self, text: &'t str) -> Search<'t>
    where
        'r: 't,
    {
        // Added rules have no anchors to say where an escape matters.
        let escaped =
            if self.rules.adds_any() { Stretches::whole(text) } else { Stretches::default() };
        let (parts, signs, named_brackets, indented, table_end, senses) = Default::default();
        let mut search = Search {
            text,
            rules: self.rules,
            parts,
            signs,
            named_brackets,
            escaped,
            indented,
            table_end,
            senses,
        };
        search.follow_anchors();
        search.apply_added_rules();
        if self.depth < MAX_DEPTH {
            embedded::read(&mut search, Scanner { depth: self.depth + 1, ..self });
        }
        search
    }
}

/// `text` with the marker in the place of each part.
pub(crate) fn replace(text: &str, parts: &[Part]) -> String {
    Layer::replaced(text, 0..text.len(), parts).text
}

/// The same stretches, ascending and apart.
pub(crate) fn merged(mut parts: Vec<Part>) -> Vec<Part> {
    parts.sort_by_key(|part| (part.range.start, Reverse(part.range.end)));
    parts.dedup_by(|next, kept| {
        let touches = next.range.start <= kept.range.end;
        if touches {
            kept.range.end = kept.range.end.max(next.range.end);
        }
        touches
    });
    parts
}

#[inline]
fn has_at_sign(text: &str) -> bool {
    memchr::memchr(b'@', text.as_bytes()).is_some()
}

fn is_in_marker(text: &str, range: &Range<usize>) -> bool {
    let mut starts = range.end.saturating_sub(REDACTED.len())..=range.start;
    starts.any(|start| text.as_bytes()[start..].starts_with(REDACTED.as_bytes()))
        || crate::values::is_redacted(&text[range.clone()])
}
