//! Random documents, with the values and spellings that parsers get wrong.

use std::fmt::Write;

use jsonfit_core::{Bounds, Dialect, Kind, Measure, push_escaped};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::outline::{self, Outline, Style};
use crate::shape::{Shape, most};

/// Random documents are small, unless a lower bound says otherwise. Size is for the edges to test.
const NODES: usize = 40;
const WIDTH: usize = 8;

const SCALARS: &[&str] = &[
    "null",
    "true",
    "false",
    "0",
    "-0",
    "-0.0",
    "1.0",
    "1.50",
    "1E+2",
    "0.1",
    "1e-999",
    "5e-324",
    "-1e999",
    "1.7976931348623157e308",
    "2147483648",
    "-9223372036854775809",
    "18446744073709551616",
    "0.10000000000000000001",
    "\"\"",
];
const NON_FINITE: &[&str] = &["NaN", "Infinity", "-Infinity"];

/// Parts of a string, as JSON spells them.
const FRAGMENTS: &[&str] = &[
    "a",
    "Z",
    "7",
    " ",
    "'",
    "/",
    "//",
    "/*",
    "{",
    "]",
    ",",
    ":",
    "é",
    "e\u{301}",
    "中",
    "😀",
    "\u{7f}",
    "\u{2028}",
    "\u{FEFF}",
    "\u{FFFF}",
    r#"\""#,
    r"\\",
    r"\/",
    r"\b",
    r"\f",
    r"\n",
    r"\r",
    r"\t",
    r"\u0000",
    r"\u0061",
    r"\u00E9",
    r"\ud83d\ude00",
    r"\ud800",
    r"\uDFFF",
];
/// Keys that mean something to some language.
const NAMES: &[&str] = &["", "__proto__", "constructor", "0", "$ref"];
const WHITESPACE: &[&str] = &[" ", "\n", "\t", "\r\n", "    "];
const COMMENTS: &[&str] = &["/* \" */", "// ]\n"];

/// A document in `dialect` that is likely to be within `bounds`. The caller checks.
pub(crate) fn document(dialect: Dialect, bounds: Bounds, rng: &mut TestRng) -> Option<String> {
    let has_floor =
        [Measure::Depth, Measure::Width, Measure::Nodes].iter().any(|&m| bounds.least(m) > 1);
    let outline = if has_floor && rng.random() {
        let nodes = bounds.least(Measure::Nodes) + rng.random_range(0..NODES);
        let larger = Shape::within(bounds.at_least(Measure::Nodes, nodes), false);
        larger.or_else(|| Shape::within(bounds, false))?.outline()
    } else {
        tree(bounds, rng)
    };
    let is_spaced = rng.random_ratio(1, 3);
    let mut text = outline::write(&outline, &mut Random { dialect, is_spaced, rng });
    let missing = bounds.least(Measure::Bytes).saturating_sub(text.len());
    text.extend(std::iter::repeat_n(' ', missing));
    Some(text)
}

fn tree(bounds: Bounds, rng: &mut TestRng) -> Outline {
    let nodes = NODES.min(most(bounds, Measure::Nodes)).min(most(bounds, Measure::Bytes) / 4);
    let mut spare = rng.random_range(0..nodes.max(1));
    let mut outline = Outline::new();
    let mut pending = vec![0];
    while let Some(level) = pending.pop() {
        let may_nest = level < most(bounds, Measure::Depth);
        let is_container = may_nest && rng.random_ratio(if level == 0 { 9 } else { 4 }, 10);
        let widest =
            if is_container { spare.min(WIDTH).min(most(bounds, Measure::Width)) } else { 0 };
        let children = rng.random_range(0..=widest);
        spare -= children;
        pending.extend(std::iter::repeat_n(level + 1, children));
        outline.push(is_container.then_some(children));
    }
    outline
}

struct Random<'r> {
    dialect: Dialect,
    is_spaced: bool,
    rng: &'r mut TestRng,
}

impl Random<'_> {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.random_range(0..choices.len())]
    }

    fn text(&mut self, longest: usize, out: &mut String) {
        for _ in 0..self.rng.random_range(0..=longest) {
            if self.rng.random_ratio(1, 8) {
                push_escaped(out, self.rng.random::<char>().encode_utf8(&mut [0; 4]));
            } else {
                out.push_str(self.pick(FRAGMENTS));
            }
        }
    }
}

impl Style for Random<'_> {
    fn container(&mut self) -> Kind {
        if self.rng.random() { Kind::Array } else { Kind::Object }
    }

    fn key(&mut self, position: usize, out: &mut String) {
        out.push('"');
        match NAMES.get(position) {
            Some(name) if self.rng.random_ratio(1, 6) => out.push_str(name),
            _ => {
                outline::push_name(position, out);
                if self.rng.random() {
                    out.push('.');
                    self.text(3, out);
                }
            }
        }
        out.push('"');
    }

    fn scalar(&mut self, out: &mut String) {
        match self.rng.random_range(0..16) {
            0 if self.dialect != Dialect::Strict => out.push_str(self.pick(NON_FINITE)),
            0..6 => out.push_str(self.pick(SCALARS)),
            6..9 => {
                let _ = write!(out, "{}", self.rng.random::<i64>() >> self.rng.random_range(0..64));
            }
            9..11 => {
                let scale = 10_f64.powi(self.rng.random_range(-30..30));
                let _ = write!(out, "{:?}", self.rng.random_range(-1.0..1.0) * scale);
            }
            _ => {
                out.push('"');
                self.text(10, out);
                out.push('"');
            }
        }
    }

    fn blank(&mut self, out: &mut String) {
        if self.is_spaced && self.rng.random() {
            let is_comment = self.dialect == Dialect::Lenient && self.rng.random_ratio(1, 4);
            out.push_str(self.pick(if is_comment { COMMENTS } else { WHITESPACE }));
        }
    }
}
