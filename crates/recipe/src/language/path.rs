//! Paths and filters. Their grammar is `jsonfit-query`'s, in its forgiving form.

use std::fmt::{self, Write};
use std::sync::Arc;

use jsonfit_query::Query;
use jsonfit_query::internal::{Input, Step, steps};

use crate::Fault;
use crate::apply::walk::is_singular;
use crate::screen::Segment;

#[derive(Clone, Debug)]
pub(crate) enum Path {
    /// One that a view can print.
    Plain(Vec<Segment>),
    /// One with a filter, a slice, a union or an index from the end.
    Picking(Arc<Query>),
}

impl Path {
    pub(crate) fn parse(text: &str) -> Result<Path, Fault> {
        let query = Query::forgiving(text).map_err(|cause| Fault::Path(text.into(), cause))?;
        let plain: Option<_> = steps(&query).map(segment).collect();
        Ok(plain.map_or_else(|| Path::Picking(Arc::new(query)), Path::Plain))
    }

    pub(crate) fn plain(&self) -> Option<&[Segment]> {
        match self {
            Path::Plain(segments) => Some(segments),
            Path::Picking(_) => None,
        }
    }

    /// The names that it steps through, outside filters.
    pub(crate) fn names(&self) -> Vec<&str> {
        match self {
            Path::Plain(segments) => {
                Vec::from_iter(segments.iter().filter_map(|step| match step {
                    Segment::Name(name) | Segment::Descendant(name) => Some(name.as_str()),
                    _ => None,
                }))
            }
            Path::Picking(query) => Vec::from_iter(steps(query).filter_map(|step| match step {
                Step::Name(name) | Step::Descendant(name) => Some(name),
                _ => None,
            })),
        }
    }
}

fn segment(step: Step<'_>) -> Option<Segment> {
    match step {
        Step::Name(name) => Some(Segment::Name(name.into())),
        Step::Index(index) => Some(Segment::Index(index)),
        Step::Each => Some(Segment::Each),
        Step::Descendant(name) => Some(Segment::Descendant(name.into())),
        Step::Other => None,
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.to_string() == other.to_string()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::Plain(segments) if segments.is_empty() => f.write_str("@"),
            Path::Plain(segments) => {
                let steps = spell(segments);
                f.write_str(if steps.starts_with("..") {
                    &steps
                } else {
                    steps.trim_start_matches('.')
                })
            }
            Path::Picking(query) => query.fmt(f),
        }
    }
}

/// The steps as they follow a `$` or an `@`.
pub(crate) fn spell(segments: &[Segment]) -> String {
    let member = |name: &str| jsonfit_core::Path::root().name(name).as_str()[1..].to_owned();
    segments.iter().fold(String::new(), |mut text, segment| {
        let _ = match segment {
            Segment::Name(name) => write!(text, "{}", member(name)),
            Segment::Index(index) => write!(text, "[{index}]"),
            Segment::Each => write!(text, "[*]"),
            Segment::Descendant(name) => write!(text, "..{}", member(name).trim_start_matches('.')),
        };
        text
    })
}

/// A test of one node: what stands between `[?` and `]` in a path, or a path that must exist.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    text: String,
    pub(crate) test: jsonfit_query::internal::Filter,
}

impl Filter {
    pub(crate) fn parse(text: &str) -> Result<Filter, Fault> {
        let text = text.trim();
        let test = jsonfit_query::internal::Filter::parse(text)
            .map_err(|cause| Fault::Filter(text.into(), cause))?;
        Ok(Filter { text: text.into(), test })
    }

    /// The paths of single values that alone decide it, each with whether it is compared or only
    /// looked for. `None` if more decides it.
    pub(crate) fn inputs(&self) -> Option<Vec<(Vec<Segment>, bool)>> {
        let input = |Input { steps, is_compared }| {
            let path: Vec<_> = steps.into_iter().map(segment).collect::<Option<_>>()?;
            is_singular(&path).then_some((path, is_compared))
        };
        self.test.inputs().into_iter().map(input).collect()
    }
}

impl PartialEq for Filter {
    fn eq(&self, other: &Filter) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
