//! The budget, and what to show within it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use jsonfit_core::NodeId;
use jsonfit_recipe::Choice;
use jsonfit_tokens::{Encoding, Tokenizer, Tokens};

use crate::origin::Origin;
use crate::{Error, Offset};

/// How [`prune`](crate::prune) works. There is no default budget: without one, nothing is cut.
#[derive(Clone)]
pub struct Options {
    pub(crate) tokens: Option<Tokens>,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) ratio: Option<f64>,
    pub(crate) tokenizer: Arc<dyn Tokenizer>,
    pub(crate) about: String,
    pub(crate) keep: Vec<NodeId>,
    pub(crate) schema: SchemaMode,
    pub(crate) hint: Hint,
    pub(crate) tables: bool,
    pub(crate) form: Form,
    pub(crate) pretty: bool,
    pub(crate) view: bool,
    pub(crate) recipe: Choice,
    pub(crate) offset: Option<Offset>,
    pub(crate) end: Option<usize>,
    pub(crate) has_bare_refs: bool,
    pub(crate) whole_rows: bool,
    pub(crate) origin: Option<Origin>,
    pub(crate) arguments: String,
}

/// How much of the budget the schema may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SchemaMode {
    /// Whole if it is small or takes at most half the budget; else folded.
    #[default]
    Auto,
    /// Never folded, even if the budget is then not met.
    Whole,
    /// Left out.
    None,
}

/// The kind of output for a document that does not fit as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A condensate that shows what stands out.
    #[default]
    Ranked,
    /// A condensate that shows the document in order from its start, and whose hint gives the
    /// [`Offset`] of the next page.
    Page,
    /// The input's own shape, less some array items. Each [`Cut`](crate::Cut) is stored alone.
    Bare,
    /// Tables and shared values only, whatever the budget. Nothing is cut.
    Lossless,
}

/// How the hint tells a reader to fetch what was cut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// With `jsonfit get REF 'PATH'`, followed by these flags, which are already quoted for a shell.
    Command(String),
    /// With a call to the tool so named, which takes `ref`, `path`, `offset` and `view`.
    Tool(String),
    /// This text instead. An empty one drops the hint.
    Text(String),
}

impl Default for Options {
    fn default() -> Self {
        Options {
            tokens: None,
            max_bytes: None,
            ratio: None,
            tokenizer: Arc::new(Encoding::default()),
            about: String::new(),
            keep: Vec::new(),
            schema: SchemaMode::default(),
            hint: Hint::Command(String::new()),
            tables: true,
            form: Form::default(),
            pretty: false,
            view: false,
            recipe: Choice::default(),
            offset: None,
            end: None,
            has_bare_refs: true,
            whole_rows: false,
            origin: None,
            arguments: String::new(),
        }
    }
}

impl Options {
    /// No budget, and o200k tokens.
    pub fn new() -> Self {
        Options::default()
    }

    /// Limits the output's tokens, final newline included.
    #[must_use]
    pub fn tokens(mut self, most: Tokens) -> Self {
        self.tokens = Some(most);
        self
    }

    /// Limits the output's bytes as well.
    #[must_use]
    pub fn max_bytes(mut self, most: usize) -> Self {
        self.max_bytes = Some(most);
        self
    }

    /// Limits the output to a share of the minified document's bytes. 1 or more cuts nothing.
    #[must_use]
    pub fn ratio(mut self, share: f64) -> Self {
        self.ratio = Some(share);
        self
    }

    /// Sets what counts the tokens.
    #[must_use]
    pub fn tokenizer(mut self, tokenizer: impl Tokenizer + 'static) -> Self {
        self.tokenizer = Arc::new(tokenizer);
        self
    }

    /// Puts first what is relevant to a question.
    #[must_use]
    pub fn about(mut self, question: impl Into<String>) -> Self {
        self.about = question.into();
        self
    }

    /// Adds nodes, of the document to be pruned, that are always shown whole.
    #[must_use]
    pub fn keep(mut self, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        self.keep.extend(nodes);
        self
    }

    /// Sets how much of the schema is shown.
    #[must_use]
    pub fn schema(mut self, mode: SchemaMode) -> Self {
        self.schema = mode;
        self
    }

    /// Words the hint for a front end.
    #[must_use]
    pub fn hint(mut self, hint: Hint) -> Self {
        self.hint = hint;
        self
    }

    /// Allows or forbids tables and shared values. They are allowed by default.
    #[must_use]
    pub fn tables(mut self, allowed: bool) -> Self {
        self.tables = allowed;
        self
    }

    /// Sets the kind of output.
    #[must_use]
    pub fn form(mut self, form: Form) -> Self {
        self.form = form;
        self
    }

    /// Indents the output. The budget counts the indentation.
    #[must_use]
    pub fn pretty(mut self, pretty: bool) -> Self {
        self.pretty = pretty;
        self
    }

    /// Writes a sample or a page as a view: plain lines, with a flat table for each list. The bare
    /// and lossless forms stay JSON.
    #[must_use]
    pub fn view(mut self, view: bool) -> Self {
        self.view = view;
        self
    }

    /// Sets which recipe says what is worth showing. By default it is a built-in one that matches.
    #[must_use]
    pub fn recipe(mut self, choice: Choice) -> Self {
        self.recipe = choice;
        self
    }

    /// Shows the page that starts at `offset`, even if the whole document would fit.
    #[must_use]
    pub fn offset(mut self, offset: Offset) -> Self {
        self.offset = Some(offset);
        self
    }

    /// Ends the pages of an array before the item with this index.
    #[doc(hidden)]
    #[must_use]
    pub fn until(mut self, end: usize) -> Self {
        self.end = Some(end);
        self
    }

    /// Says whether the cuts of a bare output will be stored, as they are by default. If not, each
    /// marker's ref is null, and no cut has any content.
    #[must_use]
    pub fn bare_refs(mut self, are_stored: bool) -> Self {
        self.has_bare_refs = are_stored;
        self
    }

    /// Shows each row with all its values or not at all, as befits a projection.
    #[must_use]
    pub fn whole_rows(mut self, whole: bool) -> Self {
        self.whole_rows = whole;
        self
    }

    /// Says where the root's children are in the source, for a view to name them by.
    #[doc(hidden)]
    #[must_use]
    pub fn origin(mut self, origin: Origin) -> Self {
        self.origin = Some(origin);
        self
    }

    /// Adds arguments, such as `tokens=500`, to the call that a [`Hint::Tool`] makes.
    #[doc(hidden)]
    #[must_use]
    pub fn tool_arguments(mut self, arguments: String) -> Self {
        self.arguments = arguments;
        self
    }

    /// Whether what does not fit gets a JSON envelope.
    pub(crate) fn is_condensate(&self) -> bool {
        self.form == Form::Lossless || self.form != Form::Bare && !self.view
    }
}

/// Leaves out the question and the hint, which are users' text.
impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("tokens", &self.tokens)
            .field("max_bytes", &self.max_bytes)
            .field("ratio", &self.ratio)
            .field("form", &self.form)
            .finish_non_exhaustive()
    }
}

impl FromStr for SchemaMode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "auto" => Ok(SchemaMode::Auto),
            "whole" => Ok(SchemaMode::Whole),
            "none" => Ok(SchemaMode::None),
            _ => Err(Error::SchemaMode),
        }
    }
}
