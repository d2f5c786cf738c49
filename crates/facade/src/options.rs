//! Every option of every front end. One row makes its field, its serde name and its setter.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use jsonfit_core::{Bounds, Dialect};
use jsonfit_formats::Format;
use jsonfit_prune::{Offset, SchemaMode};
use jsonfit_tokens::Encoding;

use crate::spelled::{Size, Spelled, Texts};

macro_rules! options {
    (
        $(#[$about:meta])*
        $options:ident {
            $($(#[$doc:meta])* $name:ident($given:ty) -> $kept:ty = $keep:expr;)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        #[must_use]
        pub struct $options {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub(crate) $name: Option<$kept>,)*
        }

        impl $options {
            /// The name of every option.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            /// Options with none set.
            pub fn new() -> Self {
                Self::default()
            }

            /// These options, with each one that `overrides` sets replaced.
            pub fn overridden(&self, overrides: &Self) -> Self {
                Self { $($name: overrides.$name.as_ref().or(self.$name.as_ref()).cloned(),)* }
            }

            $(
                $(#[$doc])*
                pub fn $name(mut self, $name: $given) -> Self {
                    self.$name = Some($keep($name));
                    self
                }
            )*
        }

        /// Shows only which options are set: a store's URL or a pattern may hold a secret.
        impl fmt::Debug for $options {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let names = [$(self.$name.as_ref().map(|_| stringify!($name))),*];
                f.debug_set().entries(names.iter().flatten()).finish()
            }
        }
    };
}

options! {
    /// How a [`Fitter`](crate::Fitter) reads, redacts, fits and stores.
    ///
    /// It serializes as a map of the options that are set, each named as its flag is, with `_` for
    /// `-`. An unknown name is refused, and a null is the same as no entry.
    Options {
        /// The most tokens in the output, final newline included.
        tokens(usize) -> usize = From::from;
        /// The most bytes in the output. It holds as well as a budget in tokens.
        max_bytes(usize) -> usize = From::from;
        /// The output's share of the minified document's bytes. 1 or more cuts nothing.
        ratio(f64) -> f64 = From::from;
        /// What counts the tokens: `o200k`, the default, or `cl100k`.
        tokenizer(Encoding) -> Spelled<Encoding> = Spelled;

        /// A question. What is relevant to it is shown first.
        about(impl Into<String>) -> String = Into::into;
        /// For `fit`, the only fields to show, as lists such as `a,b.c`.
        fields(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
        /// JSONPaths whose matches are always shown whole.
        keep(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
        /// A recipe's name, or its `.toml` file. Else `none`, `built-in` (the default), or `auto`,
        /// which also reads the user's and the project's recipes, as the command does.
        recipe(impl Into<String>) -> String = Into::into;

        /// Writes a view, as [`Fitter::view`](crate::Fitter::view) does, in the place of JSON.
        view(bool) -> bool = From::from;
        /// How much of the schema is shown: `auto`, the default, `whole` or `none`.
        schema(SchemaMode) -> SchemaMode = From::from;
        /// Text to stand in the place of the hint. An empty one drops it.
        hint(impl Into<String>) -> String = Into::into;
        /// Writes no tables or shared values.
        no_tables(bool) -> bool = From::from;
        /// Keeps the input's own shape: there is no envelope, and only array items are dropped.
        bare(bool) -> bool = From::from;
        /// Drops nothing and stores nothing, but uses tables and shared values.
        lossless(bool) -> bool = From::from;
        /// Indents the output. The budget counts the indentation.
        pretty(bool) -> bool = From::from;
        /// Also makes a [`Report`](crate::Report), which may take another pass over the document.
        report(bool) -> bool = From::from;

        /// `auto`, `json`, `yaml`, `csv`, `tsv`, `xml` or `text`. The default is `auto` for a view
        /// and for a ref, and else `json`.
        input(Format) -> Spelled<Format> = Spelled;
        /// `strict`, `python` or `lenient`. The default is lenient, and for `inspect` strict.
        dialect(Dialect) -> Spelled<Dialect> = Spelled;
        /// Lets an object have a key twice; the last counts.
        allow_duplicates(bool) -> bool = From::from;
        /// Refuses input outside bounds such as `depth<=6, width in [1,50]`.
        bounds(Bounds) -> Spelled<Bounds> = Spelled;

        /// A SQLite file or a `postgres://` URL. The default is `JSONFIT_STORE`, or else a file in
        /// the user's data directory.
        store(impl Into<PathBuf>) -> PathBuf = Into::into;
        /// Keeps tenants of one store apart. The default is `JSONFIT_NAMESPACE`, or else `default`.
        namespace(impl Into<String>) -> String = Into::into;
        /// How long an entry lives after its last use. The default is `JSONFIT_STORE_TTL`, or `7d`.
        store_ttl(Duration) -> Spelled<humantime::Duration> = |ttl: Duration| Spelled(ttl.into());
        /// The most bytes that the namespace holds. The default is `JSONFIT_STORE_CAP`, or `2GiB`.
        store_cap(u64) -> Spelled<Size> = |bytes| Spelled(Size(bytes));
        /// Cuts without storing, so that what is cut is lost.
        no_store(bool) -> bool = From::from;

        /// Leaves secrets in.
        no_redact(bool) -> bool = From::from;
        /// More names of fields that hold secrets.
        redact_name(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
        /// More regular expressions that match secrets.
        redact_pattern(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
        /// JSONPaths under which nothing is redacted.
        allow_path(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
    }
}

options! {
    /// What [`Fitter::get`](crate::Fitter::get) asks. It serializes as [`Options`] does.
    GetOptions {
        /// A JSONPath, whose `$` may be left out. The default is the whole document.
        path(impl Into<String>) -> String = Into::into;
        /// A jq program, in the place of `path`. The other options apply to its outputs. It needs
        /// the feature `jq`, and is unbounded in time and memory unless the fitter has a worker.
        jq(impl Into<String>) -> String = Into::into;
        /// Keeps the items that contain this text, and gives their paths. Of plain text, it
        /// gives the lines that do.
        find(impl Into<String>) -> String = Into::into;
        /// The only fields to show, as lists such as `a,b.c`.
        fields(impl IntoIterator<Item: Into<String>>) -> Texts = Texts::new;
        /// Orders the items by this field.
        sort(impl Into<String>) -> String = Into::into;
        /// Sorts the largest first.
        desc(bool) -> bool = From::from;
        /// Counts the items by this field.
        count_by(impl Into<String>) -> String = Into::into;
        /// Keeps only the first items, keys or counts.
        limit(usize) -> usize = From::from;
        /// Lists the keys of an object, or of the objects in an array.
        keys(bool) -> bool = From::from;
        /// Gives each match with its path.
        paths(bool) -> bool = From::from;
        /// Shows the page that starts after this many items, members or characters of the answer.
        offset(impl Into<Offset>) -> Spelled<Offset> = |offset| Spelled(Into::into(offset));
        /// Skips this many characters of a string.
        from(usize) -> usize = From::from;
        /// Gives these lines of the source, exactly: `A:B`, `A:`, `:B` or `A`, counted from 1.
        lines(impl Into<String>) -> Spelled<String> = |lines| Spelled(Into::into(lines));
        /// Makes `find` search the source's lines, and gives so many on each side of a match.
        context(usize) -> usize = From::from;
        /// Gives the whole answer, whatever the budget.
        raw(bool) -> bool = From::from;
    }
}

/// A switch is off unless it is set.
pub(crate) fn is_on(switch: Option<bool>) -> bool {
    switch == Some(true)
}
