//! Options, checked and ready for use. The other modules add one operation each.

use std::sync::Arc;

use jsonfit_query::Query;
use jsonfit_redact::Redactor;
use jsonfit_store::Store;

use crate::recipes::Recipes;
use crate::settings::parse_fields;
use crate::{Error, Options};

/// Fits documents and gets back what was cut. It is `Send` and `Sync`, and clones share a store.
#[derive(Clone, Debug)]
pub struct Fitter {
    pub(crate) options: Options,
    pub(crate) fields: Vec<Query>,
    pub(crate) keep: Vec<Query>,
    pub(crate) recipes: Recipes,
    pub(crate) redactor: Arc<Redactor>,
    pub(crate) store: Arc<dyn Store>,
    pub(crate) tool: Option<String>,
    pub(crate) has_default_budget: bool,
    #[cfg(feature = "jq")]
    pub(crate) jq_worker: Option<jsonfit_jq::Worker>,
}

impl Fitter {
    /// Checks `options`. The store is not touched until something is cut or fetched.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.check()?;
        Ok(Fitter {
            fields: parse_fields(&options.fields)?,
            keep: options.kept_paths()?,
            recipes: Recipes::load(options.recipe.as_deref())?,
            redactor: Arc::new(options.redactor()?),
            store: options.open_store()?,
            tool: None,
            has_default_budget: false,
            #[cfg(feature = "jq")]
            jq_worker: None,
            options,
        })
    }

    /// A fitter with some options replaced. It shares this one's open store and compiled rules,
    /// unless `overrides` changes them.
    pub fn with(&self, overrides: &Options) -> Result<Self, Error> {
        let options = self.options.overridden(overrides);
        options.check()?;
        let mut fitter = self.clone();
        fitter.fields = parse_fields(&options.fields)?;
        fitter.keep = options.kept_paths()?;
        if options.recipe != self.options.recipe {
            fitter.recipes = Recipes::load(options.recipe.as_deref())?;
        }
        if !options.has_redaction_of(&self.options) {
            fitter.redactor = Arc::new(options.redactor()?);
        }
        if !options.has_store_of(&self.options) {
            fitter.store = options.open_store()?;
        }
        Ok(Fitter { options, ..fitter })
    }

    /// Uses `store` in the place of the one that the options name.
    #[must_use]
    pub fn with_store(self, store: Arc<dyn Store>) -> Self {
        Fitter { store, ..self }
    }

    /// Words hints as calls to the tool `name`, which takes a `ref` and [`GetOptions`].
    ///
    /// [`GetOptions`]: crate::GetOptions
    #[must_use]
    pub fn with_tool(self, name: impl Into<String>) -> Self {
        Fitter { tool: Some(name.into()), ..self }
    }

    /// Applies [`DEFAULT_TOKENS`](crate::DEFAULT_TOKENS) whenever the options have none of
    /// `tokens`, `ratio` and `lossless`, as the command does.
    #[must_use]
    pub fn with_default_budget(self) -> Self {
        Fitter { has_default_budget: true, ..self }
    }

    /// The options that are set.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The store, to look after it.
    pub fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// The rules for secrets, to redact text that is not JSON.
    pub fn redactor(&self) -> &Redactor {
        &self.redactor
    }
}
