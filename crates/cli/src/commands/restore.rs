//! `jsonfit restore`.

use std::path::PathBuf;

use crate::config;
use crate::failure::{Exit, Outcome};
use crate::{flags::SourceFlags, operand::Operand, output::print};

const EXAMPLES: &str = "\
Examples:
  jsonfit restore 3f9a0c2e71d4b8a5 > pods.json
  jsonfit --lossless pods.json | jsonfit restore";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Restore {
    /// A ref, or a file with an output of fit, get or view [default: standard input]
    #[arg(value_name = "REF|FILE")]
    source: Option<PathBuf>,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Restore {
    pub(crate) fn run(self) -> Outcome {
        let fitter = config::fitter(self.flags.options())?;
        let operand = Operand::new(self.source.as_deref());
        print(operand.with_input(&fitter, |input| fitter.restore(input))?)?;
        Ok(Exit::Done)
    }
}
