//! A parsed JSONPath.

use std::{fmt, str::FromStr};

use jsonfit_core::Node;

use crate::Error;
use crate::cost::Meter;
use crate::parse::{Grammar, parse};
use crate::select::Run;
use crate::syntax::{Selector, Tree, is_singular};

/// A JSONPath, as RFC 9535 defines it. It displays as it was written. The default is `$`.
#[derive(Clone, Debug)]
pub struct Query {
    pub(crate) text: String,
    pub(crate) tree: Tree,
}

impl Query {
    /// Parses exactly the RFC's grammar.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(Query { text: text.to_owned(), tree: parse(text, Grammar::Strict)? })
    }

    /// Also takes a missing `$`, jq's `.items[]`, `.[0]` and `."a b"`, and unquoted names such
    /// as `content-type`. What [`parse`](Self::parse) takes means the same here.
    pub fn forgiving(text: &str) -> Result<Self, Error> {
        let text = text.trim_ascii();
        Ok(Query { text: text.to_owned(), tree: parse(text, Grammar::Forgiving)? })
    }

    /// Parses a list such as `a,b.c` forgivingly. A comma in brackets or quotes does not split it.
    pub fn list(text: &str) -> Result<Vec<Self>, Error> {
        let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
        let parts = text.split(|c| {
            match c {
                _ if is_escaped => {}
                '"' | '\'' if quote.is_none() => quote = Some(c),
                _ if quote.is_some() => quote = quote.filter(|&open| open != c),
                '[' => depth += 1,
                ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_escaped = c == '\\' && !is_escaped;
            c == ',' && depth == 0 && quote.is_none()
        });
        parts.filter(|part| !part.trim_ascii().is_empty()).map(Query::forgiving).collect()
    }

    /// Whether the path has only names and single indexes, and so at most one match.
    pub fn is_singular(&self) -> bool {
        is_singular(&self.tree.segments)
    }

    /// The matches, in the RFC's order. `root` is what `$` stands for.
    pub fn select<'d>(&self, root: Node<'d>) -> Result<Vec<Node<'d>>, Error> {
        Run::new(self, root, &Meter::new(root.document())).select(&self.tree.segments, root)
    }

    pub(crate) fn has_slice(&self) -> bool {
        let mut selectors = self.tree.segments.iter().flat_map(|segment| &segment.selectors);
        selectors.any(|selector| matches!(selector, Selector::Slice(_)))
    }
}

impl Default for Query {
    fn default() -> Self {
        Query { text: "$".to_owned(), tree: Tree::default() }
    }
}

impl FromStr for Query {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Query::parse(text)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
