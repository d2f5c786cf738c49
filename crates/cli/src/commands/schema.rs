//! `jsonfit schema`.

use std::path::PathBuf;

use crate::config;
use crate::failure::{Exit, Failure, Outcome};
use crate::{flags::SourceFlags, operand::Operand, output::print};

const EXAMPLES: &str = "\
Examples:
  jsonfit schema 3f9a0c2e71d4b8a5
  jsonfit schema pods.json --json-schema";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Schema {
    /// The document, or its ref [default: standard input]
    #[arg(value_name = "FILE|REF")]
    source: Option<PathBuf>,
    /// Print JSON Schema, draft 2020-12
    #[arg(long)]
    json_schema: bool,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Schema {
    pub(crate) fn run(self) -> Outcome {
        let fitter = config::fitter(self.flags.options())?;
        let operand = Operand::new(self.source.as_deref());
        let schema =
            operand.with_input(&fitter, |input| fitter.schema(input)).map_err(Failure::or_view)?;
        let text =
            if self.json_schema { schema.json_schema() } else { schema.notation().to_string() };
        print(text + "\n")?;
        Ok(Exit::Done)
    }
}
