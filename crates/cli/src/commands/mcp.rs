//! `jsonfit mcp`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use jsonfit::Fitter;
use jsonfit_hosts::Config;
use jsonfit_mcp::{Proxy, ProxyBuilder, Server};

use crate::config;
use crate::failure::{Exit, Failure, Outcome};
use crate::flags::FitFlags;

const EXAMPLES: &str = "\
Examples:
  jsonfit mcp --root ~/data
  jsonfit mcp -t 3000 -- npx -y @modelcontextprotocol/server-filesystem ~/data
  jsonfit mcp --tool-tokens search=1000 --exempt get_config -- ./my-server";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Mcp {
    /// The server to stand in front of, after --
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
    /// Let the tools read files under this folder (repeatable)
    #[arg(long, value_name = "DIR", conflicts_with = "command", help_heading = "Server")]
    root: Vec<PathBuf>,
    /// Give one tool's results their own budget (repeatable)
    #[arg(long, value_name = "TOOL=N", value_parser = tool_tokens)]
    #[arg(requires = "command", help_heading = "Proxy")]
    tool_tokens: Vec<(String, usize)>,
    /// Never cut this tool's results; they are still redacted (repeatable)
    #[arg(long, value_name = "TOOL", requires = "command", help_heading = "Proxy")]
    exempt: Vec<String>,
    /// Leave NAME unmasked in this tool's results, as the server expects it back (repeatable)
    #[arg(long, value_name = "TOOL=NAME", value_parser = handle)]
    #[arg(requires = "command", help_heading = "Proxy")]
    allow_handle: Vec<(String, String)>,
    /// Let through calls that hold a marker or mask from an earlier result
    #[arg(long, requires = "command", help_heading = "Proxy")]
    allow_write_back: bool,
    /// Does nothing; it marks the servers that `init --undo` may change
    #[arg(long = "from-init", hide = true)]
    _from_init: bool,
    #[command(flatten)]
    flags: FitFlags,
}

impl Mcp {
    pub(crate) fn run(self) -> Outcome {
        let config = config::read()?;
        let fitter =
            Fitter::new(config.under(&self.flags.options()))?.with_jq_worker(crate::jq_worker());
        fitter.recipe_faults().iter().for_each(crate::output::note);
        let [program, arguments @ ..] = &self.command[..] else {
            self.root.iter().try_fold(Server::new(fitter), Server::root)?.run()?;
            return Ok(Exit::Done);
        };
        // Windows itself looks only for `.exe`, and `npx` is `npx.cmd`.
        let program = which::which(program).unwrap_or_else(|_| program.into());
        let mut server = Command::new(program);
        server.args(arguments);
        match self.proxy(fitter, &config).run(server)? {
            Some(status) if !status.success() => Err(Failure::ServerEnded(status)),
            _ => Ok(Exit::Done),
        }
    }

    fn proxy(&self, fitter: Fitter, config: &Config) -> Proxy {
        let guards = !self.allow_write_back && !config.allows_write_back();
        let proxy = Proxy::builder(fitter).guard(guards).redact_stderr(true);
        let handles = self.allow_handle.iter();
        let proxy = handles.fold(proxy, |proxy, (tool, name)| proxy.allow_handle(tool, name));
        let given = self.tool_tokens.iter().map(|(tool, tokens)| (tool.as_str(), *tokens));
        let budgets = config.tool_tokens().chain(given);
        let proxy = budgets.fold(proxy, |proxy, (tool, tokens)| proxy.tool_tokens(tool, tokens));
        self.exempt.iter().fold(proxy, ProxyBuilder::exempt).build()
    }
}

fn handle(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(tool, name)| !tool.is_empty() && !name.is_empty());
    let pair = pair.map(|(tool, name)| (tool.to_owned(), name.to_owned()));
    pair.ok_or("write a tool's name and a value's, as in delete_repo=confirmation_token")
}

fn tool_tokens(text: &str) -> Result<(String, usize), &'static str> {
    let pair = text.rsplit_once('=').and_then(|(tool, n)| Some((tool.to_owned(), n.parse().ok()?)));
    pair.ok_or("write a tool's name and a number of tokens, as in search=1000")
}
