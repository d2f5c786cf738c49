//! The syntax tree. Its types are RFC 9535's, so a tree that can be built is well typed.

/// A whole query.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(crate) segments: Vec<Segment>,
    /// What each [`Selector::Name`] stands for, so that a name is looked up once a document.
    pub(crate) names: Vec<String>,
    /// How many paths inside filters start at `$`.
    pub(crate) absolute_paths: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub(crate) is_descendant: bool,
    pub(crate) selectors: Vec<Selector>,
    /// Where it starts in the query's text.
    pub(crate) start: usize,
}

impl Segment {
    /// The one name or index of a segment that selects at most one node.
    pub(crate) fn singular(&self) -> Option<&Selector> {
        match &self.selectors[..] {
            [one @ (Selector::Name(_) | Selector::Index(_))] if !self.is_descendant => Some(one),
            _ => None,
        }
    }
}

pub(crate) fn is_singular(segments: &[Segment]) -> bool {
    segments.iter().all(|segment| segment.singular().is_some())
}

#[derive(Clone, Debug)]
pub(crate) enum Selector {
    Name(usize),
    Wildcard,
    Index(i64),
    Slice(Slice),
    Filter(Test),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub(crate) start: Option<i64>,
    pub(crate) end: Option<i64>,
    pub(crate) step: i64,
}

/// A path inside a filter.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// For a path from `$`, its number: it gives the same for every item, so it is run once.
    pub(crate) absolute: Option<usize>,
    pub(crate) segments: Vec<Segment>,
}

/// An expression of the logical type.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    Any(Vec<Test>),
    All(Vec<Test>),
    Not(Box<Test>),
    Exists(Path),
    Compare(Box<[Operand; 2]>, Comparison),
    /// A text and a pattern.
    Matches(Box<[Operand; 2]>, Extent),
}

/// How much of a text a pattern must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An expression of the value type.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Null,
    Boolean(bool),
    Number {
        nearest: f64,
        spelling: String,
    },
    String(String),
    /// The value of a path's only match.
    Value(Path),
    Length(Box<Operand>),
    Count(Path),
}
