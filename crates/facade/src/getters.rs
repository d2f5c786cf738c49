//! What [`Options`] ask for, for a front end that acts on some of them itself.

use jsonfit_tokens::Encoding;

use crate::options::is_on;
use crate::spelled::Texts;
use crate::{DEFAULT_TOKENS, Options};

impl Options {
    /// The budget in tokens, as the command takes it: `tokens`, or else [`DEFAULT_TOKENS`] unless
    /// `ratio` or `lossless` stands in its place.
    pub fn token_budget(&self) -> Option<usize> {
        self.tokens.or((!self.replaces_budget()).then_some(DEFAULT_TOKENS))
    }

    /// The value of `max_bytes`.
    pub fn byte_budget(&self) -> Option<usize> {
        self.max_bytes
    }

    /// What counts the tokens.
    pub fn encoding(&self) -> Encoding {
        self.tokenizer.as_ref().map(|tokenizer| tokenizer.0).unwrap_or_default()
    }

    /// The value of `about`, or the empty text.
    pub fn topic(&self) -> &str {
        self.about.as_deref().unwrap_or_default()
    }

    /// Whether `bare` is on.
    pub fn is_bare(&self) -> bool {
        is_on(self.bare)
    }

    /// Whether `view` is on.
    pub fn is_view(&self) -> bool {
        is_on(self.view)
    }

    /// Whether secrets are masked, as they are unless `no_redact` is on.
    pub fn redacts(&self) -> bool {
        !is_on(self.no_redact)
    }

    /// Whether even a document within the budget may change: by `ratio`, `lossless` or `fields`.
    pub fn reshapes(&self) -> bool {
        self.replaces_budget() || !Texts::all(&self.fields).is_empty()
    }

    /// These options over a config file's. Its names, patterns and paths are added to these, and
    /// its `tokens` gives way to `ratio` and `lossless`, as the default budget does.
    #[doc(hidden)]
    pub fn over(&self, defaults: &Options) -> Options {
        let both = |list: fn(&Options) -> &Option<Texts>| {
            Some(Texts::new([defaults, self].into_iter().flat_map(|it| Texts::all(list(it)))))
        };
        Options {
            tokens: self.tokens.or(defaults.tokens.filter(|_| !self.replaces_budget())),
            redact_name: both(|it| &it.redact_name),
            redact_pattern: both(|it| &it.redact_pattern),
            allow_path: both(|it| &it.allow_path),
            ..defaults.overridden(self)
        }
    }

    fn replaces_budget(&self) -> bool {
        self.ratio.is_some() || is_on(self.lossless)
    }
}
