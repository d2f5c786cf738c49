//! `jsonfit store`. Each action prints JSON.

use clap::{Args, Subcommand};
use jsonfit::{Fitter, Ref};

use crate::failure::{Exit, Outcome};
use crate::flags::StoreFlags;
use crate::output::{note, print_json};
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  jsonfit store stats
  jsonfit store rm 3f9a0c2e71d4b8a5
  jsonfit store gc --store-cap 500MB";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args = |flag| flag.global(true))]
pub(crate) struct Store {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    flags: StoreFlags,
}

#[derive(Subcommand)]
enum Action {
    /// List the entries, one a line, last used first
    List,
    /// Print the totals, and where the store is
    Stats,
    /// Erase what has expired, and evict down to the cap
    Gc,
    /// Erase entries
    Rm {
        /// Their refs
        #[arg(value_name = "REF", required = true)]
        references: Vec<Ref>,
    },
    /// Check the database, and each entry against its hash
    Check,
}

impl Store {
    pub(crate) fn run(self) -> Outcome {
        let fitter = Fitter::new(self.flags.options())?;
        let store = fitter.store();
        match self.action {
            Action::List => store.list()?.iter().try_for_each(print_json)?,
            Action::Stats => print_json(&store.stats()?)?,
            Action::Gc => print_json(&progress::during(|| store.gc())?)?,
            Action::Rm { references } => {
                // Every ref is tried, so that one unknown ref leaves no other behind.
                let removals: Vec<_> =
                    references.into_iter().map(|one| store.remove(one)).collect();
                removals.into_iter().collect::<Result<(), _>>()?;
            }
            Action::Check => {
                let check = progress::during(|| store.check())?;
                print_json(&check)?;
                if !check.is_clean() {
                    match &check.missing {
                        Some(location) => note(format!("there is no store at {location}")),
                        None => note("the store is damaged"),
                    }
                    return Ok(Exit::StoreFailed);
                }
            }
        }
        Ok(Exit::Done)
    }
}
