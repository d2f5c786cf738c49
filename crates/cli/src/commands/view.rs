//! `jsonfit view`.

use std::path::PathBuf;

use jsonfit::Part;

use super::fit::Reporting;
use crate::failure::{Failure, Outcome};
use crate::flags::ViewFlags;
use crate::operand::Operand;
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  kubectl get pods -A -o json | jsonfit view -t 1000
  jsonfit view build.log --about 'why does the link fail?'
  jsonfit view values.yaml users.csv junit.xml -t 2000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct View {
    /// Files or refs, which share the budget [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: ViewFlags,
    #[command(flatten)]
    reporting: Reporting,
}

impl View {
    pub(crate) fn run(self) -> Outcome {
        let operands = match &self.files[..] {
            [] => vec![Operand::new(None)],
            files => files.iter().map(|file| Operand::new(Some(file))).collect(),
        };
        self.reporting.run(self.flags.options(), &operands, |fitter| {
            if let [only] = operands[..] {
                return only.with_input(fitter, |input| fitter.view(input));
            }
            let part =
                |operand: &Operand<'_>| Ok(Part::new(operand.name(), operand.input(fitter)?));
            let parts = operands.iter().map(part).collect::<Result<Vec<_>, Failure>>()?;
            progress::during(|| fitter.view_parts(parts)).map_err(|cause| match cause {
                jsonfit::Error::InPart { index, cause, .. } => operands[index].blame(*cause),
                other => other.into(),
            })
        })
    }
}
