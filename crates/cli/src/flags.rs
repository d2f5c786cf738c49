//! The groups of flags that commands share. Each only translates itself into [`Options`].

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use jsonfit::core::{Bounds, Dialect};
use jsonfit::prune::SchemaMode;
use jsonfit::tokens::Encoding;
use jsonfit::{Format, Options};

/// Setting an option only if its flag was given.
pub(crate) trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl Given for Options {}
impl Given for jsonfit::GetOptions {}
impl Given for jsonfit_probe::Probe {}

// All that a command needs for a view. A doc comment here would become that command's help.
#[derive(Args)]
pub(crate) struct ViewFlags {
    /// The most tokens to print [default: 4000]
    #[arg(short, long, value_name = "N", help_heading = "Budget")]
    tokens: Option<usize>,
    /// The most bytes to print, as well
    #[arg(long, value_name = "N", help_heading = "Budget")]
    max_bytes: Option<usize>,
    /// A share of the minified bytes, instead of the default; 1 cuts nothing
    #[arg(long, value_name = "R", help_heading = "Budget")]
    ratio: Option<f64>,
    /// What counts the tokens: o200k or cl100k [default: o200k]
    #[arg(long, value_name = "NAME", help_heading = "Budget")]
    tokenizer: Option<Encoding>,

    /// Show first what is relevant to this question
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "What to show")]
    about: Option<String>,
    /// Show only these fields
    #[arg(long, value_name = "a,b.c", help_heading = "What to show")]
    pub(crate) fields: Vec<String>,
    /// Never cut what this path matches (repeatable)
    #[arg(long, value_name = "JSONPATH", help_heading = "What to show")]
    keep: Vec<String>,
    /// Show what this recipe says; or none, built-in, or auto for your own too
    #[arg(long, value_name = "NAME|FILE", default_value = "auto", help_heading = "What to show")]
    recipe: String,

    /// Replace the hint; an empty text drops it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Output")]
    hint: Option<String>,
    /// Cut without storing, so that what is cut is lost
    #[arg(long, help_heading = "Store")]
    no_store: bool,

    #[command(flatten)]
    source: SourceFlags,
}

impl ViewFlags {
    pub(crate) fn options(&self) -> Options {
        self.source
            .options()
            .given(self.tokens, Options::tokens)
            .given(self.max_bytes, Options::max_bytes)
            .given(self.ratio, Options::ratio)
            .given(self.tokenizer, Options::tokenizer)
            .given(self.about.as_ref(), Options::about)
            .fields(&self.fields)
            .keep(&self.keep)
            .recipe(&self.recipe)
            .given(self.hint.as_ref(), Options::hint)
            .no_store(self.no_store)
    }

    /// Just those that say what is a secret.
    pub(crate) fn secrets(&self) -> Options {
        self.source.secrets.options()
    }
}

// The same, and what shapes an output in JSON.
#[derive(Args)]
pub(crate) struct FitFlags {
    #[command(flatten)]
    pub(crate) showing: ViewFlags,
    /// Write plain lines, as the command view does, instead of JSON
    #[arg(long, conflicts_with_all = ["bare", "lossless"], help_heading = "Output")]
    view: bool,
    /// How much of the schema to show: auto, whole or none [default: auto]
    #[arg(long, value_name = "MODE", help_heading = "Output")]
    schema: Option<SchemaMode>,
    /// Write no tables or shared values
    #[arg(long, help_heading = "Output")]
    no_tables: bool,
    /// Keep the input's own shape, and drop only array items
    #[arg(long, conflicts_with = "lossless", help_heading = "Output")]
    bare: bool,
    /// Drop nothing and store nothing
    #[arg(long, help_heading = "Output")]
    lossless: bool,
    /// Indent the output; the budget counts the indentation
    #[arg(long, help_heading = "Output")]
    pretty: bool,
}

impl FitFlags {
    pub(crate) fn options(&self) -> Options {
        self.showing
            .options()
            .view(self.view)
            .given(self.schema, Options::schema)
            .no_tables(self.no_tables)
            .bare(self.bare)
            .lossless(self.lossless)
            .pretty(self.pretty)
    }
}

// For a command that takes a file or a ref.
#[derive(Args)]
pub(crate) struct SourceFlags {
    #[command(flatten)]
    store: StoreFlags,
    #[command(flatten)]
    input: InputFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    secrets: SecretFlags,
}

impl SourceFlags {
    pub(crate) fn options(&self) -> Options {
        let reading = self.input.options().overridden(&self.read.options());
        self.store.options().overridden(&reading).overridden(&self.secrets.options())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct InputFlag {
    /// auto, json, yaml, csv, tsv, xml or text [default: auto for a view or a ref; else json]
    #[arg(long, value_name = "FORMAT")]
    input: Option<Format>,
}

impl InputFlag {
    pub(crate) fn options(&self) -> Options {
        Options::new().given(self.input, Options::input)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct ReadFlags {
    /// strict, python or lenient [default: lenient; for inspect, strict]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    /// Let an object have a key twice; the last counts
    #[arg(long)]
    allow_duplicates: bool,
    /// Refuse input outside bounds such as 'depth<=6, width in [1,50]'
    #[arg(long)]
    bounds: Option<Bounds>,
}

impl ReadFlags {
    pub(crate) fn options(&self) -> Options {
        Options::new()
            .given(self.dialect, Options::dialect)
            .allow_duplicates(self.allow_duplicates)
            .given(self.bounds, Options::bounds)
    }
}

// The library reads the environment. Were clap to, help would print a URL's password.
#[derive(Args)]
#[command(next_help_heading = "Store")]
pub(crate) struct StoreFlags {
    /// A SQLite file or a postgres:// URL [env: JSONFIT_STORE]
    #[arg(long, value_name = "PATH|URL")]
    store: Option<PathBuf>,
    /// Keep apart from other users of the store [env: JSONFIT_NAMESPACE]
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// How long an entry lives after its last use [default: 7d] [env: JSONFIT_STORE_TTL]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    store_ttl: Option<Duration>,
    /// The most that the namespace holds [default: 2GiB] [env: JSONFIT_STORE_CAP]
    #[arg(long, value_name = "SIZE")]
    store_cap: Option<ByteSize>,
}

impl StoreFlags {
    pub(crate) fn options(&self) -> Options {
        Options::new()
            .given(self.store.as_ref(), Options::store)
            .given(self.namespace.as_ref(), Options::namespace)
            .given(self.store_ttl, Options::store_ttl)
            .given(self.store_cap.map(|size| size.0), Options::store_cap)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Secrets")]
pub(crate) struct SecretFlags {
    /// Leave secrets in
    #[arg(long)]
    no_redact: bool,
    /// Also redact fields with this name (repeatable)
    #[arg(long, value_name = "NAME")]
    redact_name: Vec<String>,
    /// Also redact what this regular expression matches (repeatable)
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    redact_pattern: Vec<String>,
    /// Redact nothing at or under this path (repeatable)
    #[arg(long, value_name = "JSONPATH")]
    allow_path: Vec<String>,
}

impl SecretFlags {
    pub(crate) fn options(&self) -> Options {
        Options::new()
            .no_redact(self.no_redact)
            .redact_name(&self.redact_name)
            .redact_pattern(&self.redact_pattern)
            .allow_path(&self.allow_path)
    }
}
