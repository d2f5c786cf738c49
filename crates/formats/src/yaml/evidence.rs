//! Whether a text was meant as YAML. Parsing shows little: `error: disk full` is a valid mapping,
//! and a page of prose a valid string.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;
use granit_parser::{Event, ScalarStyle, StructureStyle};

use super::{parser, range_of};

/// Nested YAML may have one odd member in this many, such as a job whose name has a blank.
const MEMBERS_PER_ODDITY: usize = 5;
/// A longer list of `name: value` lines with no nesting is more likely a report.
const MAX_FLAT_MEMBERS: usize = 100;
/// The words that start a program's messages.
#[rustfmt::skip]
const LEVELS: &[&str] = &[
    "error", "warning", "warn", "info", "note", "notice", "hint", "help", "fatal", "panic", "usage",
    "remote", "stdout", "stderr",
];

/// A sequence or mapping that is open.
struct Container {
    is_mapping: bool,
    is_block: bool,
    children: usize,
    /// Where the last key ends.
    key_end: usize,
}

#[derive(Default)]
struct Evidence<'t> {
    text: &'t str,
    open: Vec<Container>,
    top_keys: HashSet<Cow<'t, str>>,
    members: usize,
    /// Members that read like a report, prose or code.
    oddities: usize,
    is_nested: bool,
    /// Whether a member is one that a flat file of settings would not have.
    is_unlike_settings: bool,
    is_ruled_out: bool,
}

/// Judges the start of a text. An error ends the evidence: the head may stop inside a value, and a
/// real error will stop the conversion too.
pub(super) fn is_convincing(head: &str) -> bool {
    let mut evidence = Evidence { text: head, ..Evidence::default() };
    for (event, span) in parser(head).map_while(Result::ok) {
        evidence.take(event, range_of(&span));
        if evidence.is_ruled_out {
            return false;
        }
    }
    let Evidence { members, oddities, is_nested, is_unlike_settings, .. } = evidence;
    if is_nested {
        oddities * MEMBERS_PER_ODDITY <= members
    } else {
        (1..=MAX_FLAT_MEMBERS).contains(&members) && oddities == 0 && !is_unlike_settings
    }
}

impl<'t> Evidence<'t> {
    fn take(&mut self, event: Event<'t>, range: Range<usize>) {
        let is_mapping = matches!(event, Event::MappingStart { .. });
        match event {
            Event::DocumentStart { .. } => self.top_keys = HashSet::default(),
            Event::Scalar { value, style, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { implicit: false, .. });
                self.scalar(value, is_plain, range);
                self.count_child();
            }
            Event::Alias { .. } => self.count_child(),
            Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                let is_block = style == StructureStyle::Block;
                let is_value = self.open.last().is_some_and(|parent| parent.is_mapping);
                // Brackets alone are JSON that is broken, and `data: {…}` is JSON with a prefix.
                self.is_ruled_out |= self.open.is_empty() && !is_block;
                self.is_unlike_settings |=
                    is_mapping && !is_block || self.open.is_empty() && !is_mapping;
                self.is_nested |= is_value && is_block;
                self.count_child();
                self.open.push(Container { is_mapping, is_block, children: 0, key_end: 0 });
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => drop(self.open.pop()),
            _ => {}
        }
    }

    fn count_child(&mut self) {
        self.open.last_mut().into_iter().for_each(|container| container.children += 1);
    }

    fn scalar(&mut self, value: Cow<'t, str>, is_plain: bool, range: Range<usize>) {
        let is_top = self.open.len() == 1;
        let Some(container) = self.open.last_mut().filter(|it| it.is_mapping && it.is_block) else {
            return;
        };
        if container.children % 2 == 1 {
            // A report aligns its values. Under a Python `if` or a make target, the text starts on
            // the next line.
            let gap = self.text.get(container.key_end..range.start).unwrap_or_default();
            let is_odd = gap.starts_with(":   ") || gap.contains(['\n', '\t']);
            self.oddities += usize::from(is_plain && is_odd);
            self.is_unlike_settings |= is_plain && self.text[range].contains('\n');
            return;
        }
        container.key_end = range.end;
        self.members += 1;
        // An item with two members. Those with one may be a Markdown list: `- fix: a typo`.
        self.is_nested |= !is_top && container.children > 0;
        let is_level = is_top && LEVELS.iter().any(|level| level.eq_ignore_ascii_case(&value));
        let is_place =
            is_top && value.contains(':') && value.contains(|c: char| c.is_ascii_digit());
        self.oddities += usize::from(is_plain && (value.contains(' ') || is_level || is_place));
        self.is_unlike_settings |= !is_setting(&value);
        // A log says `INFO:` again and again, and an event stream `data:`. Settings that are
        // already nested may have a key twice by mistake.
        self.is_ruled_out |= is_top && !self.top_keys.insert(value) && !self.is_nested;
    }
}

/// `db_host`, `apiKey` or `DB_HOST`, but not a header or label such as `Content-Type` or `Name`.
fn is_setting(key: &str) -> bool {
    let is_name = key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let is_variable = key.contains('_') && !key.contains(char::is_lowercase);
    is_name && (key.starts_with(char::is_lowercase) || is_variable)
}
