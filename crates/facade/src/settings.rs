//! Translates [`Options`] into each layer's own.

use std::str::FromStr;
use std::sync::Arc;
use std::{env, path::PathBuf};

use jsonfit_core::{Bounds, Dialect, Measure, Reader};
use jsonfit_formats::Format;
use jsonfit_prune::{Form, Hint};
use jsonfit_query::Query;
use jsonfit_redact::{Redactor, RedactorBuilder};
use jsonfit_store::Store;
use jsonfit_tokens::Tokens;

use crate::options::is_on;
use crate::spelled::{Size, Spelled, Texts};
use crate::{Error, Options};

/// The layers above `core` work to this depth, whatever the bounds allow.
pub(crate) const MAX_DEPTH: usize = 1024;

/// Reads what jsonfit wrote. The user's dialect and bounds were for its source.
pub(crate) fn own_reader(depth: usize) -> Reader {
    let bounds = Bounds::default()
        .at_most(Measure::Depth, depth)
        .at_most(Measure::Bytes, usize::MAX)
        .at_most(Measure::Nodes, usize::MAX);
    Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds)
}

pub(crate) fn parse_fields(lists: &Option<Texts>) -> Result<Vec<Query>, Error> {
    let lists = Texts::all(lists).iter().map(|list| Query::list(list));
    Ok(lists.collect::<Result<Vec<_>, _>>().map_err(Error::in_option("fields"))?.concat())
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if is_on(self.bare) && is_on(self.lossless) {
            Err(Error::Conflict("bare", "lossless"))
        } else if is_on(self.view) && is_on(self.bare) {
            Err(Error::Conflict("view", "bare"))
        } else if is_on(self.view) && is_on(self.lossless) {
            Err(Error::Conflict("view", "lossless"))
        } else if self.ratio.is_some_and(|ratio| ratio.is_nan() || ratio <= 0.0) {
            Err(jsonfit_prune::Error::Ratio.into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn kept_paths(&self) -> Result<Vec<Query>, Error> {
        let paths = Texts::all(&self.keep).iter().map(|path| Query::forgiving(path));
        paths.collect::<Result<_, _>>().map_err(Error::in_option("keep"))
    }

    pub(crate) fn allowed_paths(&self) -> Result<Vec<Query>, Error> {
        let paths = Texts::all(&self.allow_path).iter().map(|path| Query::forgiving(path));
        paths.collect::<Result<_, _>>().map_err(Error::in_option("allow_path"))
    }

    /// The format of bytes, unless the option `input` names one.
    pub(crate) fn usual_format(&self) -> Format {
        if is_on(self.view) { Format::Auto } else { Format::Json }
    }

    pub(crate) fn given_bounds(&self) -> Bounds {
        self.bounds.as_ref().map(|bounds| bounds.0).unwrap_or_default()
    }

    /// For `core` alone, which handles any depth that the bounds allow.
    pub(crate) fn core_reader(&self, default: Dialect) -> Reader {
        Reader::new()
            .dialect(self.dialect.as_ref().map_or(default, |dialect| dialect.0))
            .allow_duplicates(is_on(self.allow_duplicates))
            .bounds(self.given_bounds())
    }

    pub(crate) fn reader(&self, default: Dialect) -> Reader {
        self.core_reader(default).bounds(self.given_bounds().at_most(Measure::Depth, MAX_DEPTH))
    }

    pub(crate) fn has_redaction_of(&self, other: &Options) -> bool {
        (self.no_redact, &self.redact_name, &self.redact_pattern, &self.allow_path)
            == (other.no_redact, &other.redact_name, &other.redact_pattern, &other.allow_path)
    }

    pub(crate) fn redactor(&self) -> Result<Redactor, Error> {
        if is_on(self.no_redact) {
            return Ok(Redactor::disabled());
        }
        let rules = Redactor::builder();
        let rules = Texts::all(&self.redact_name).iter().fold(rules, RedactorBuilder::name);
        let rules = Texts::all(&self.redact_pattern).iter().fold(rules, RedactorBuilder::pattern);
        Ok(Texts::all(&self.allow_path).iter().fold(rules, RedactorBuilder::allow).build()?)
    }

    pub(crate) fn has_store_of(&self, other: &Options) -> bool {
        (&self.store, &self.namespace, &self.store_ttl, &self.store_cap)
            == (&other.store, &other.namespace, &other.store_ttl, &other.store_cap)
    }

    /// Does no I/O: a store is reached on its first use.
    pub(crate) fn open_store(&self) -> Result<Arc<dyn Store>, Error> {
        let mut store = jsonfit_store::Options::new();
        let namespace = self.namespace.clone().map(Spelled);
        if let Some(namespace) = or_variable(&namespace, "JSONFIT_NAMESPACE", "UTF-8")? {
            store = store.namespace(namespace);
        }
        if let Some(ttl) = or_variable(&self.store_ttl, "JSONFIT_STORE_TTL", "a time such as 7d")? {
            store = store.ttl(ttl.into());
        }
        let cap = or_variable(&self.store_cap, "JSONFIT_STORE_CAP", "a size such as 2GiB")?;
        if let Some(Size(bytes)) = cap {
            store = store.size_cap(bytes);
        }
        let variable = || env::var_os("JSONFIT_STORE").filter(|location| !location.is_empty());
        Ok(match self.store.clone().or_else(|| variable().map(PathBuf::from)) {
            Some(location) => store.open(location),
            None => store.open_default(),
        })
    }

    pub(crate) fn form(&self, is_ordered: bool) -> Form {
        match (is_on(self.lossless), is_on(self.bare), is_ordered) {
            (true, _, _) => Form::Lossless,
            (_, true, _) => Form::Bare,
            (_, _, true) => Form::Page,
            _ => Form::Ranked,
        }
    }

    pub(crate) fn pruning(&self, hint: Hint, has_default: bool) -> jsonfit_prune::Options {
        let mut pruning = jsonfit_prune::Options::new()
            .tokenizer(self.encoding())
            .about(self.about.as_deref().unwrap_or_default())
            .schema(self.schema.unwrap_or_default())
            .hint(hint)
            .tables(!is_on(self.no_tables))
            .pretty(is_on(self.pretty))
            .view(is_on(self.view))
            .bare_refs(!is_on(self.no_store));
        if let Some(most) = if has_default { self.token_budget() } else { self.tokens } {
            pruning = pruning.tokens(Tokens(most));
        }
        if let Some(most) = self.max_bytes {
            pruning = pruning.max_bytes(most);
        }
        if let Some(share) = self.ratio {
            pruning = pruning.ratio(share);
        }
        pruning
    }
}

fn or_variable<T: Clone + FromStr>(
    given: &Option<Spelled<T>>,
    variable: &'static str,
    expected: &'static str,
) -> Result<Option<T>, Error> {
    match (given, env::var_os(variable).filter(|text| !text.is_empty())) {
        (Some(Spelled(value)), _) => Ok(Some(value.clone())),
        (None, None) => Ok(None),
        (None, Some(text)) => {
            let value = text.to_str().and_then(|text| text.parse().ok());
            value.map(Some).ok_or(Error::Environment { variable, expected })
        }
    }
}
