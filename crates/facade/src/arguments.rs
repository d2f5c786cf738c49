//! The arguments that a hint repeats, spelled for a shell or for a tool.

use std::fmt::Display;

use jsonfit_core::push_quoted;
use jsonfit_formats::Format;
use jsonfit_prune::Hint;

use crate::options::is_on;
use crate::spelled::Texts;
use crate::{Fitter, GetOptions};

/// Each is named as its option is, and left out if it has no value.
pub(crate) struct Arguments {
    is_for_tool: bool,
    words: Vec<String>,
}

impl Arguments {
    fn push(&mut self, name: &str, joint: &str, value: &str) {
        self.words.push(match name {
            _ if self.is_for_tool => format!("{name}={value}"),
            "path" => value.to_owned(),
            "tokens" => format!("-t {value}"),
            _ => format!("--{}{joint}{value}", name.replace('_', "-")),
        });
    }

    fn switch(&mut self, name: &str, switch: Option<bool>) {
        if is_on(switch) {
            self.push(name, "", if self.is_for_tool { "true" } else { "" });
        }
    }

    fn number(&mut self, name: &str, number: Option<impl Display>) {
        if let Some(number) = number {
            self.push(name, " ", &number.to_string());
        }
    }

    fn text(&mut self, name: &str, text: Option<impl Display>) {
        if let Some(text) = text.map(|text| text.to_string()) {
            self.push(name, if text.starts_with('-') { "=" } else { " " }, &self.quoted(&text));
        }
    }

    fn list(&mut self, name: &str, texts: &[String]) {
        let joined = Some(texts.join(",")).filter(|_| !texts.is_empty());
        match joined {
            Some(joined) if self.is_for_tool => {
                self.push(name, "", &format!("[{}]", self.quoted(&joined)));
            }
            joined => self.text(name, joined),
        }
    }

    fn quoted(&self, text: &str) -> String {
        let mut quoted = String::new();
        if self.is_for_tool {
            push_quoted(&mut quoted, text);
        } else if text.contains('\'') {
            quoted.extend(shlex::try_quote(text));
        } else if text.is_empty() || !text.chars().all(is_plain_in_a_shell) {
            // shlex would write `$.a` and `a,b` in ways that are right but harder to read.
            quoted.extend(["'", text, "'"]);
        } else {
            quoted.push_str(text);
        }
        quoted
    }

    /// Keeps the rows of a projection whole in a view. Its own fields would not do: they are paths
    /// from the source's top, and may select less of a part of the projection.
    pub(crate) fn ask_for_all_fields(&mut self) {
        self.list("fields", &["*".to_owned()]);
    }

    pub(crate) fn joined(&self) -> String {
        self.words.join(if self.is_for_tool { ", " } else { " " })
    }
}

fn is_plain_in_a_shell(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-.,/:".contains(character)
}

impl Fitter {
    fn arguments(&self) -> Arguments {
        Arguments { is_for_tool: self.tool.is_some(), words: Vec::new() }
    }

    /// How a hint is worded that has these arguments.
    pub(crate) fn hint(&self, arguments: &Arguments) -> Hint {
        match (&self.options.hint, &self.tool) {
            (Some(text), _) => Hint::Text(text.clone()),
            (None, Some(tool)) => Hint::Tool(tool.clone()),
            (None, None) => Hint::Command(arguments.joined()),
        }
    }

    /// Those without which a fetch would look in another store, or read a source in another format
    /// than `forced`. A connection string is left out, since it may hold a password.
    pub(crate) fn to_fetch(&self, forced: Option<Format>) -> Arguments {
        let mut arguments = self.arguments();
        if self.tool.is_none() {
            let path = self.options.store.as_ref().and_then(|location| location.to_str());
            arguments
                .text("store", path.filter(|it| !it.contains("://") && !it.contains("password=")));
            arguments.text("namespace", self.options.namespace.as_ref());
        }
        arguments.text("input", forced);
        arguments
    }

    /// Those too that make the next page like this one. What a tool's caller cannot set is the
    /// server's, and so holds for the next call anyway.
    pub(crate) fn to_turn_the_page(&self, forced: Option<Format>) -> Arguments {
        let (options, mut arguments) = (&self.options, self.to_fetch(forced));
        arguments.number("tokens", options.tokens);
        arguments.number("max_bytes", options.max_bytes);
        if !is_on(options.view) {
            let schema = options.schema.filter(|&mode| mode != Default::default());
            arguments.text("schema", schema.map(|mode| format!("{mode:?}").to_lowercase()));
            arguments.switch("no_tables", options.no_tables);
            arguments.switch("pretty", options.pretty);
        }
        if self.tool.is_none() {
            let recipe = options.recipe.as_ref().filter(|&it| is_on(options.view) && it != "auto");
            arguments.number("ratio", options.ratio);
            arguments.text("tokenizer", options.tokenizer.as_ref().map(|it| it.0));
            arguments.text("recipe", recipe);
            arguments.text("store_ttl", options.store_ttl.as_ref().map(|it| it.0));
            arguments.number("store_cap", options.store_cap.as_ref().map(|it| it.0));
        }
        arguments
    }

    /// Those that ask for the same list again.
    pub(crate) fn to_ask_again(&self, get: &GetOptions) -> Arguments {
        let mut arguments = self.arguments();
        // A path that starts with a dash would pass for a flag.
        let dotted =
            |path: &str| if path.starts_with('-') { format!(".{path}") } else { path.into() };
        arguments.text("path", get.path.as_deref().map(dotted));
        arguments.text("sort", get.sort.as_ref());
        arguments.switch("desc", get.desc);
        arguments.number("limit", get.limit);
        arguments.list("fields", Texts::all(&get.fields));
        arguments
    }
}
