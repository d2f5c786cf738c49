//! `jsonfit recipe`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use jsonfit::{Error, Fitter};

use crate::config;
use crate::failure::{Exit, Outcome};
use crate::flags::SourceFlags;
use crate::operand::Operand;
use crate::output::{note, print};

const EXAMPLES: &str = "\
Examples:
  jsonfit recipe list
  jsonfit recipe show kubernetes-pods
  jsonfit recipe infer builds.json > .jsonfit/recipes/builds.toml
  jsonfit recipe check builds builds.json";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args = |flag| flag.global(true))]
pub(crate) struct Recipe {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    flags: SourceFlags,
}

#[derive(Subcommand)]
enum Action {
    /// List the built-in recipes and your own
    List,
    /// Print a recipe
    Show {
        /// Its name or file
        recipe: String,
    },
    /// Check a recipe for faults, and try it on a document
    Check {
        /// Its name or file
        recipe: String,
        /// The document, its ref, or - for standard input
        #[arg(value_name = "FILE|REF")]
        source: Option<PathBuf>,
    },
    /// Print the recipe that is inferred for a document, as a start for your own
    Infer {
        /// The document, or its ref [default: standard input]
        #[arg(value_name = "FILE|REF")]
        source: Option<PathBuf>,
    },
    /// Say which recipe each document gets
    Which {
        /// The documents, or their refs
        #[arg(value_name = "FILE|REF", required = true)]
        sources: Vec<PathBuf>,
    },
}

impl Recipe {
    pub(crate) fn run(self) -> Outcome {
        let choice = match &self.action {
            Action::Show { recipe } | Action::Check { recipe, .. } => recipe,
            Action::Infer { .. } => "none",
            Action::List | Action::Which { .. } => "auto",
        };
        let fitter = config::fitter(self.flags.options().recipe(choice))?;
        fitter.recipe_faults().iter().for_each(note);
        let named = || match fitter.recipes()[..] {
            [only] => Ok(only),
            _ => Err(Error::UnknownRecipe),
        };
        match &self.action {
            Action::List => print(listing(&fitter))?,
            Action::Show { .. } => print(named()?.to_string().trim_start())?,
            Action::Check { source: None, .. } => {
                print(format!("{} has no faults\n", named()?.name()))?
            }
            Action::Check { source, .. } => {
                let (recipe, operand) = (named()?, Operand::new(source.as_deref()));
                let report =
                    operand.with_input(&fitter, |input| fitter.check_recipe(recipe, input))?;
                print(report.to_string())?;
                return Ok(if report.matches() { Exit::Done } else { Exit::Refused });
            }
            Action::Infer { source } => {
                let operand = Operand::new(source.as_deref());
                let recipe = operand.with_input(&fitter, |input| fitter.infer_recipe(input))?;
                print(recipe.to_string().trim_start())?;
            }
            Action::Which { sources } => {
                let exits =
                    sources.iter().map(|it| which(&fitter, it).unwrap_or_else(|e| e.explain()));
                return Ok(
                    exits.fold(Exit::Done, |all, one| if one == Exit::Done { all } else { one })
                );
            }
        }
        Ok(Exit::Done)
    }
}

fn listing(fitter: &Fitter) -> String {
    let recipes = fitter.recipes();
    let width = recipes.iter().map(|recipe| recipe.name().len()).max().unwrap_or(0);
    let line = |recipe: &&jsonfit::recipe::Recipe| {
        let about = recipe.about().replace(char::is_control, " ");
        format!("{:width$}  {about}", recipe.name()).trim_end().to_owned() + "\n"
    };
    recipes.iter().map(line).collect()
}

fn which(fitter: &Fitter, source: &Path) -> Outcome {
    let operand = Operand::new(Some(source));
    let name = operand.with_input(fitter, |input| fitter.recipe_for(input))?;
    print(format!("{}: {}\n", operand.name(), name.as_deref().unwrap_or("none")))?;
    Ok(Exit::Done)
}
