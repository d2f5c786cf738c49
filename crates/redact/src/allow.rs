//! Paths that a user exempts from redaction.

use std::str::FromStr;

use jsonfit_core::{Document, Node, push_quoted};
use jsonfit_query::Query;
use regex::{Captures, Regex};

use crate::error::Error;

/// A JSONPath, in which a name after a dot may hold any character but `.`, `[` and `]`.
#[derive(Clone, Debug)]
pub(crate) struct AllowedPath(Query);

impl AllowedPath {
    /// The matches. A path that passes the limits on a query allows nothing.
    pub(crate) fn select<'d>(&self, document: &'d Document<'d>) -> Vec<Node<'d>> {
        self.0.select(document.root()).unwrap_or_default()
    }
}

impl FromStr for AllowedPath {
    type Err = Error;

    /// The forgiving grammar would take an empty path for `$`, and so allow everything.
    fn from_str(path: &str) -> Result<Self, Error> {
        let query = Query::parse(path).or_else(|error| {
            let column = match error {
                jsonfit_query::Error::Syntax { column, .. } => column,
                _ => 1,
            };
            let offset = path.char_indices().nth(column - 1).map_or(path.len(), |(at, _)| at);
            standard(path)
                .and_then(|path| Query::parse(&path).ok())
                .ok_or_else(|| Error::Path { path: path.to_owned(), offset })
        });
        query.map(AllowedPath)
    }
}

/// Respells what RFC 9535 refuses: `.a b`, `[007]`, and an escape of the other kind of quote.
fn standard(path: &str) -> Option<String> {
    let loose = r#"(?:(\.\.)|\.)([^.\[\]]+)|\[\+?0*([0-9]+)\]|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*""#;
    let respell = |found: &Captures<'_>| match (found.get(2), found.get(3)) {
        (Some(name), _) if name.as_str() != "*" => {
            let mut step = format!("{}[", found.get(1).map_or("", |descent| descent.as_str()));
            push_quoted(&mut step, name.as_str());
            step + "]"
        }
        (_, Some(index)) => format!("[{}]", index.as_str()),
        _ => {
            let other = if found[0].starts_with('"') { r"\'" } else { r#"\""# };
            let pieces = found[0].split(r"\\").map(|piece| piece.replace(other, &other[1..]));
            pieces.collect::<Vec<_>>().join(r"\\")
        }
    };
    Some(Regex::new(loose).ok()?.replace_all(path, respell).into_owned())
}
