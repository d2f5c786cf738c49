//! `jsonfit hook`.

use std::io::{self, Read};
use std::panic;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use jsonfit::Options;
use jsonfit::redact::Redactor;
use jsonfit_hosts::{Host, Places, hook};

use crate::failure::{Exit, Outcome};
use crate::output::{note, print};

const EXAMPLES: &str = "\
Examples:
  jsonfit hook claude-code < event.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Hook {
    /// The agent whose event is on standard input
    #[arg(value_parser = host())]
    host: Host,
}

impl Hook {
    /// It always succeeds, since hosts take some exit codes as an order to stop the call.
    pub(crate) fn run(self) -> Outcome {
        let mut event = Vec::new();
        let _ = io::stdin().read_to_end(&mut event);
        let answer = || hook(self.host, &event, &Places::find(), &Options::new().recipe("auto"));
        if let Ok(answer) = panic::catch_unwind(answer) {
            answer.troubles.iter().for_each(|it| note(Redactor::default().redact_text(it)));
            let _ = print(answer.reply + "\n");
        }
        Ok(Exit::Done)
    }
}

pub(super) fn host() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::ALL.iter().map(|host| host.name())).try_map(|name| name.parse())
}
