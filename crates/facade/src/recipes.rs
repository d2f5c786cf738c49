//! The option `recipe`, a user's recipe files, and the operations for a recipe's writer.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, ffi::OsStr};

use jsonfit_formats::Format;
use jsonfit_recipe::{Choice, Recipe, Report};

use crate::{Error, Fitter, Folders, Input};

/// A recipe is a short text. The limit keeps a wrong file from being read whole.
const MOST_BYTES: u64 = 256 << 10;

/// The recipes that a fitter may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recipes {
    pub(crate) choice: Choice,
    /// What is wrong with each file in the user's folders that is left out. One faulty recipe must
    /// not stop every command in a project.
    pub(crate) faults: Vec<String>,
}

impl Recipes {
    pub(crate) fn load(option: Option<&str>) -> Result<Recipes, Error> {
        let choice = match option {
            None | Some("built-in") => Choice::default(),
            Some("none") => Choice::Inferred,
            Some("auto") => return Ok(Recipes::of_user()),
            Some(file) if names_recipe_file(file) => read(Path::new(file))?.into(),
            Some(name) => match own_files().get(OsStr::new(name)) {
                Some(file) => read(file)?.into(),
                None => Recipe::named(name).ok_or(Error::UnknownRecipe)?.clone().into(),
            },
        };
        Ok(Recipes { choice, faults: Vec::new() })
    }

    fn of_user() -> Recipes {
        let (mut own, mut faults) = (Vec::new(), Vec::new());
        for file in own_files().values() {
            match read(file) {
                Ok(recipe) => own.push(recipe),
                Err(error) => faults.push(format!("a recipe is left out: {error}")),
            }
        }
        Recipes { choice: Choice::Matching(own.into()), faults }
    }
}

/// Whether the option `recipe` is a path, as against a name.
fn names_recipe_file(option: &str) -> bool {
    option.ends_with(".toml") || option.contains(std::path::is_separator)
}

/// By name. A project's file replaces the user's.
fn own_files() -> BTreeMap<std::ffi::OsString, PathBuf> {
    let Folders { user, project } = Folders::find(&env::current_dir().unwrap_or_default());
    let folders = [user, project].into_iter().flatten();
    let entries = folders.filter_map(|folder| fs::read_dir(folder.join("recipes")).ok());
    let files = entries.flatten().flatten().map(|entry| entry.path());
    let is_recipe = |file: &PathBuf| file.extension() == Some("toml".as_ref()) && file.is_file();
    files.filter(is_recipe).filter_map(|file| Some((file.file_stem()?.into(), file))).collect()
}

fn read(file: &Path) -> Result<Recipe, Error> {
    let load = || {
        let text = io::read_to_string(File::open(file)?.take(MOST_BYTES + 1))?;
        match text.len() as u64 {
            ..=MOST_BYTES => Ok(text),
            _ => Err(io::Error::other(format!("it is larger than {} KiB", MOST_BYTES >> 10))),
        }
    };
    let text = load().map_err(|cause| Error::RecipeFile { file: file.to_owned(), cause })?;
    Ok(Recipe::parse(file, &text)?)
}

impl Fitter {
    /// The recipes that the option `recipe` lets it use, in the order of their names.
    pub fn recipes(&self) -> Vec<&Recipe> {
        match &self.recipes.choice {
            Choice::Matching(own) => {
                let built_in = Recipe::built_in().map(|recipe| -> &Recipe { recipe });
                let all = built_in.chain(own.iter()).map(|recipe| (recipe.name(), recipe));
                all.collect::<BTreeMap<_, _>>().into_values().collect()
            }
            Choice::Only(recipe) => vec![recipe],
            _ => Vec::new(),
        }
    }

    /// What is wrong with each of the user's recipes that is left out. Every output notes it too.
    pub fn recipe_faults(&self) -> &[String] {
        &self.recipes.faults
    }

    /// The name of the recipe that a document gets, unless it gets an inferred one.
    pub fn recipe_for<'s>(&self, input: impl Into<Input<'s>>) -> Result<Option<String>, Error> {
        let source = self.source(input.into(), Format::Auto)?;
        Ok(self.recipes.choice.recipe_for(source.document()?.root()))
    }

    /// Whether `recipe` matches the redacted document, and what it finds there.
    pub fn check_recipe<'s>(
        &self,
        recipe: &Recipe,
        input: impl Into<Input<'s>>,
    ) -> Result<Report, Error> {
        Ok(recipe.check(self.source(input.into(), Format::Auto)?.document()?.root()))
    }

    /// The recipe that is inferred for the redacted document.
    pub fn infer_recipe<'s>(&self, input: impl Into<Input<'s>>) -> Result<Recipe, Error> {
        Ok(Recipe::infer(self.source(input.into(), Format::Auto)?.document()?.root()))
    }
}
