//! `jsonfit count`.

use std::path::PathBuf;

use jsonfit::{Fitter, Options, tokens::Encoding};

use crate::failure::{Exit, Outcome};
use crate::flags::{Given, ReadFlags};
use crate::{operand::Operand, output::print};

const EXAMPLES: &str = "\
Examples:
  jsonfit count pods.json
  jsonfit pods.json | jsonfit count --tokenizer cl100k";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    /// Any text; it must be JSON if --dialect or --bounds is given [default: standard input]
    file: Option<PathBuf>,
    /// What counts the tokens: o200k or cl100k [default: o200k]
    #[arg(long, value_name = "NAME")]
    tokenizer: Option<Encoding>,
    #[command(flatten)]
    read: ReadFlags,
}

impl Count {
    pub(crate) fn run(self) -> Outcome {
        let fitter = Fitter::new(self.read.options().given(self.tokenizer, Options::tokenizer))?;
        let operand = Operand::new(self.file.as_deref());
        print(format!("{}\n", operand.with_bytes(&fitter, |bytes| fitter.count(bytes))?))?;
        Ok(Exit::Done)
    }
}
