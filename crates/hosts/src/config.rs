//! The config file: the user's, with the project's over it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use jsonfit::{Fitter, Options};
use serde::Deserialize;

use crate::error::Fault;
use crate::{Error, Places, file};

/// The defaults that the files named `config.toml` give.
#[derive(Clone, Default)]
pub struct Config(Settings);

/// No key turns redaction off or names a store.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    tokens: Option<NonZeroUsize>,
    tool_tokens: BTreeMap<String, NonZeroUsize>,
    redact_name: Vec<String>,
    redact_pattern: Vec<String>,
    allow_path: Vec<String>,
    allow_write_back: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    User,
    /// Its file may have come with a clone, so it may not lessen any protection.
    Project,
}

impl Config {
    /// Reads the files that exist. Each one that is faulty is left out, and gives an error.
    pub fn read(places: &Places) -> (Self, Vec<Error>) {
        let (mut config, mut errors) = (Config::default(), Vec::new());
        for (path, owner) in files(places) {
            match read_file(&path, owner) {
                Ok(settings) => config.0.add(settings),
                Err(error) => errors.push(error),
            }
        }
        (config, errors)
    }

    /// `given`, with these defaults under it.
    pub fn under(&self, given: &Options) -> Options {
        given.over(&self.0.options())
    }

    /// The tools that have a budget of their own.
    pub fn tool_tokens(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.tool_tokens.iter().map(|(tool, tokens)| (tool.as_str(), tokens.get()))
    }

    /// Whether masks and markers may be written back.
    pub fn allows_write_back(&self) -> bool {
        self.0.allow_write_back
    }

    pub(crate) fn paths(places: &Places) -> impl Iterator<Item = PathBuf> {
        files(places).map(|(path, _)| path).filter(|path| path.exists())
    }
}

impl Settings {
    fn add(&mut self, later: Settings) {
        self.tokens = later.tokens.or(self.tokens);
        self.tool_tokens.extend(later.tool_tokens);
        self.redact_name.extend(later.redact_name);
        self.redact_pattern.extend(later.redact_pattern);
        self.allow_path.extend(later.allow_path);
        self.allow_write_back |= later.allow_write_back;
    }

    fn options(&self) -> Options {
        let rules = Options::new()
            .redact_name(&self.redact_name)
            .redact_pattern(&self.redact_pattern)
            .allow_path(&self.allow_path);
        self.tokens.iter().fold(rules, |options, tokens| options.tokens(tokens.get()))
    }
}

fn files(places: &Places) -> impl Iterator<Item = (PathBuf, Owner)> {
    let folders = [(&places.folders.user, Owner::User), (&places.folders.project, Owner::Project)];
    folders.into_iter().filter_map(|(it, owner)| Some((it.as_ref()?.join("config.toml"), owner)))
}

fn read_file(path: &Path, owner: Owner) -> Result<Settings, Error> {
    let Some(text) = file::text(path)? else { return Ok(Settings::default()) };
    parse(&text, owner).map_err(|fault| fault.in_file(path))
}

fn parse(text: &str, owner: Owner) -> Result<Settings, Fault> {
    let settings: Settings = toml::from_str(text).map_err(|error| Fault::of_toml(&error, text))?;
    if owner == Owner::Project && (!settings.allow_path.is_empty() || settings.allow_write_back) {
        return Err(Fault("only the user's file may set allow_path or allow_write_back".into()));
    }
    // A bad pattern is blamed on its file here. A bad variable is no fault of the file's.
    match Fitter::new(settings.options()) {
        Ok(_) | Err(jsonfit::Error::Environment { .. }) => Ok(settings),
        Err(error) => Err(Fault(error.to_string())),
    }
}
