//! `jsonfit init`.

use jsonfit_hosts::{Host, Places};

use crate::failure::{Exit, Outcome};
use crate::output::{note, print};

const EXAMPLES: &str = "\
Examples:
  jsonfit init claude-code
  jsonfit init codex --user --wrap --dry-run
  jsonfit init opencode --undo";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Init {
    /// The agent to set up
    #[arg(value_parser = super::hook::host())]
    host: Host,
    /// Change the user's settings, not those of the project in this folder
    #[arg(long)]
    user: bool,
    /// Also put the proxy in front of each local MCP server
    #[arg(long)]
    wrap: bool,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Remove all that init added
    #[arg(long)]
    undo: bool,
}

impl Init {
    pub(crate) fn run(self) -> Outcome {
        let init = jsonfit_hosts::Init::new(self.host).user(self.user).wrap(self.wrap);
        let plan = init.undo(self.undo).plan(&Places::find())?;
        for change in &plan.changes {
            if !self.dry_run {
                change.make()?;
            }
            print(change.to_string())?;
        }
        match (plan.changes.is_empty(), self.dry_run) {
            (true, _) => note("there is nothing to change"),
            (_, true) => note("this was a dry run; nothing was changed"),
            _ => note(format_args!("done; it holds from the next start of {}", self.host)),
        }
        plan.notes.iter().for_each(note);
        if !self.undo && which::which("jsonfit").is_err() {
            note("the hooks will not find jsonfit; add its folder to PATH");
        }
        Ok(Exit::Done)
    }
}
