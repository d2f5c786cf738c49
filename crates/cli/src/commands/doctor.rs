//! `jsonfit doctor`.

use jsonfit::redact::Redactor;
use jsonfit_hosts::{Health, Places, doctor};

use crate::failure::{Exit, Outcome};
use crate::flags::StoreFlags;
use crate::output::print;

const EXAMPLES: &str = "\
Examples:
  jsonfit doctor";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Doctor {
    #[command(flatten)]
    flags: StoreFlags,
}

impl Doctor {
    pub(crate) fn run(self) -> Outcome {
        let findings = doctor(&Places::find(), &self.flags.options());
        for finding in &findings {
            print(format!("{}\n", Redactor::default().redact_text(&finding.to_string())))?;
        }
        let is_broken = findings.iter().any(|finding| finding.health == Health::Broken);
        Ok(if is_broken { Exit::Refused } else { Exit::Done })
    }
}
