//! `jsonfit inspect`.

use std::path::PathBuf;

use jsonfit::core::{Hazard, Inspection};

use crate::config;
use crate::failure::{Exit, Outcome};
use crate::flags::{ReadFlags, SecretFlags};
use crate::{operand::Operand, output::print_json};

const EXAMPLES: &str = "\
Examples:
  jsonfit inspect upload.json --bounds 'depth<=6, bytes<=100000'
  jsonfit inspect metrics.json --hazards --dialect python";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Inspect {
    /// The document [default: standard input]
    file: Option<PathBuf>,
    /// Also list the values that other parsers will mangle
    #[arg(long)]
    hazards: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    secrets: SecretFlags,
}

#[derive(serde::Serialize)]
struct Findings {
    #[serde(flatten)]
    inspection: Inspection,
    #[serde(skip_serializing_if = "Option::is_none")]
    hazards: Option<Vec<Hazard>>,
}

impl Inspect {
    pub(crate) fn run(self) -> Outcome {
        let fitter = config::fitter(self.read.options().overridden(&self.secrets.options()))?;
        let findings = Operand::new(self.file.as_deref()).with_bytes(&fitter, |bytes| {
            Ok(Findings {
                inspection: fitter.inspect(&bytes)?,
                hazards: self.hazards.then(|| fitter.hazards(&bytes)).transpose()?,
            })
        })?;
        print_json(&findings)?;
        Ok(Exit::Done)
    }
}
