//! `jsonfit redact`.

use std::path::PathBuf;

use crate::config;
use crate::failure::{Exit, Failure, Outcome};
use crate::flags::{InputFlag, ReadFlags, SecretFlags};
use crate::{operand::Operand, output::print};

const EXAMPLES: &str = "\
Examples:
  jsonfit redact session.har > shareable.har
  jsonfit redact users.json --redact-name tax_id --allow-path '$.demo'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Redact {
    /// The document [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlag,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    secrets: SecretFlags,
}

impl Redact {
    pub(crate) fn run(self) -> Outcome {
        let reading = self.input.options().overridden(&self.read.options());
        let fitter = config::fitter(reading.overridden(&self.secrets.options()))?;
        let operand = Operand::new(self.file.as_deref());
        print(
            operand.with_bytes(&fitter, |bytes| fitter.redact(bytes)).map_err(Failure::or_view)?,
        )?;
        Ok(Exit::Done)
    }
}
