//! Regular expressions: I-Regexp (RFC 9485) for filters, and plain text for searches.

use std::ops::Range;

use regex_automata::meta::Regex;
use regex_syntax::hir::{Hir, HirKind, Look};

use crate::cost::{MAX_PATTERN_BYTES, Meter};
use crate::syntax::Extent;
use crate::{Error, Limit};

/// Compiling takes about as long as this many steps, and then time in step with its size.
const STEPS_TO_COMPILE: usize = 200;

pub(crate) struct Pattern {
    regex: Regex,
    /// How many states can be alive at once: the worst case for each byte of a text.
    width: usize,
}

impl Pattern {
    /// The inner error says why `source` is not a regular expression. That is no reason to refuse
    /// the query: the RFC makes it match nothing.
    pub(crate) fn new(
        source: &str,
        extent: Extent,
        meter: &Meter,
    ) -> Result<Result<Self, String>, Error> {
        meter.spend(source.len())?;
        let mut hir = match regex_syntax::parse(&translate(source)) {
            Ok(hir) => hir,
            Err(error) => return Ok(Err(cause(&error))),
        };
        if extent == Extent::Whole {
            hir = Hir::concat(vec![Hir::look(Look::Start), hir, Hir::look(Look::End)]);
        }
        Pattern::compile(&hir, width(&hir), meter).map(Ok)
    }

    /// Matches `text` itself, in any case unless it has a capital letter.
    pub(crate) fn plain(text: &str, meter: &Meter) -> Result<Self, Error> {
        let hir = regex_syntax::ParserBuilder::new()
            .case_insensitive(!text.contains(char::is_uppercase))
            .build()
            .parse(&regex_syntax::escape(text))
            .unwrap_or_else(|_| Hir::literal(text.as_bytes()));
        Pattern::compile(&hir, 1, meter)
    }

    fn compile(hir: &Hir, width: usize, meter: &Meter) -> Result<Self, Error> {
        let regex = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(MAX_PATTERN_BYTES)))
            .build_from_hir(hir)
            .map_err(|_| Limit::PatternBytes.passed(MAX_PATTERN_BYTES))?;
        meter.spend(STEPS_TO_COMPILE + regex.memory_usage() / 4)?;
        Ok(Pattern { regex, width })
    }

    pub(crate) fn is_match(&self, text: &str, meter: &Meter) -> Result<bool, Error> {
        meter.spend_on_text(text.len().saturating_mul(self.width))?;
        Ok(self.regex.is_match(text))
    }

    /// The first match that starts at or after the byte `from`.
    pub(crate) fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        let found = self.regex.find(text.get(from..)?)?;
        Some(from + found.start()..from + found.end())
    }
}

/// The error without the pattern, which its own message quotes.
fn cause(error: &regex_syntax::Error) -> String {
    match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        _ => "it cannot be read".to_owned(),
    }
}

/// Respells what I-Regexp and the engine read differently: `.`, and set operators in a class.
fn translate(source: &str) -> String {
    let mut out = String::new();
    let (mut in_class, mut is_escaped) = (false, false);
    for c in source.chars() {
        match c {
            _ if is_escaped => out.push(c),
            '.' if !in_class => out.push_str(r"[^\n\r]"),
            '&' | '~' | '[' if in_class => out.extend(['\\', c]),
            '[' | ']' => {
                in_class = c == '[';
                out.push(c);
            }
            _ => out.push(c),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    out
}

/// The parser limits nesting, and so this recursion.
fn width(hir: &Hir) -> usize {
    let inner = hir.kind().subs().iter().map(width).fold(0, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(times) => {
            inner.saturating_mul(times.max.unwrap_or(times.min).max(1) as usize)
        }
        _ => inner.max(1),
    }
}
