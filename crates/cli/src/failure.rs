//! Exit codes, and errors in the command's own words.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitStatus;

use jsonfit::core::{ErrorKind, Measure, Remedy};
use jsonfit::redact::Redactor;

use crate::output::note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done,
    /// Input refused, ref unknown or expired, or claim falsified.
    Refused,
    Usage,
    OverBudget,
    StoreFailed,
    /// That of a command that was run.
    Command(u8),
}

impl Exit {
    pub(crate) fn code(self) -> u8 {
        match self {
            Exit::Done => 0,
            Exit::Refused => 1,
            Exit::Usage => 2,
            Exit::OverBudget => 3,
            Exit::StoreFailed => 4,
            Exit::Command(code) => code,
        }
    }
}

pub(crate) type Outcome = Result<Exit, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Usage(clap::Error),
    #[error(transparent)]
    Jsonfit(#[from] jsonfit::Error),
    #[error("{name}: {cause}{}", remedy(cause))]
    Input { name: String, cause: jsonfit::Error },
    #[error("{0} (jsonfit view reads any input; see also --input)")]
    NotJson(Box<Failure>),
    #[error("{cause}; it looks like jq, so try: {command}")]
    MeantJq { cause: Box<jsonfit::Error>, command: String },
    #[error(transparent)]
    Probe(#[from] jsonfit_probe::Error),
    #[error(transparent)]
    Mcp(#[from] jsonfit_mcp::Error),
    #[error(transparent)]
    Hosts(#[from] jsonfit_hosts::Error),
    #[error(transparent)]
    Config(jsonfit_hosts::Error),
    #[error("cannot run {}: {cause}", program.display())]
    Start { program: PathBuf, cause: io::Error },
    #[error("the server ended with {0}")]
    ServerEnded(ExitStatus),
    #[error("the report would overwrite the input; give --report another file")]
    ReportOverInput,
    #[error("cannot write the report to {}: {cause}", path.display())]
    Report { path: PathBuf, cause: io::Error },
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

impl From<jsonfit::store::Error> for Failure {
    fn from(error: jsonfit::store::Error) -> Self {
        Failure::Jsonfit(error.into())
    }
}

impl Failure {
    /// Points to `view`, if the input is no JSON and no flag would make it so.
    pub(crate) fn or_view(self) -> Self {
        match &self {
            Failure::Input { cause, .. } if cause.is_other_format() => {
                Failure::NotJson(self.into())
            }
            _ => self,
        }
    }

    /// Prints the message. It may repeat an argument, such as a store's URL in the wrong place, so
    /// it is redacted.
    pub(crate) fn explain(self) -> Exit {
        let message = self.to_string();
        let message = Redactor::default().redact_text(&message);
        match self {
            Failure::Usage(_) => drop(io::stderr().write_all(message.as_bytes())),
            _ => note(message),
        }
        self.exit()
    }

    fn exit(&self) -> Exit {
        use jsonfit_probe::Error::{NothingInside, NothingOutside, OutOfReach};
        match self {
            Failure::Usage(_)
            | Failure::Config(_)
            | Failure::MeantJq { .. }
            | Failure::ReportOverInput
            | Failure::Mcp(jsonfit_mcp::Error::Root { .. } | jsonfit_mcp::Error::Start { .. })
            | Failure::Probe(NothingInside | NothingOutside | OutOfReach(_)) => Exit::Usage,
            Failure::Jsonfit(error) if error.is_usage() => Exit::Usage,
            Failure::Jsonfit(jsonfit::Error::Store(error)) if !error.is_not_found() => {
                Exit::StoreFailed
            }
            Failure::Start { cause, .. } => {
                Exit::Command(if cause.kind() == io::ErrorKind::NotFound { 127 } else { 126 })
            }
            _ => Exit::Refused,
        }
    }
}

/// The flag that would accept the input.
fn remedy(error: &jsonfit::Error) -> String {
    const BOUNDS: &str = " (--bounds sets the limit)";
    match error {
        jsonfit::Error::TooLarge(_) => BOUNDS.to_owned(),
        jsonfit::Error::Read(error) => match (error.remedy(), error.kind()) {
            (Some(Remedy::Dialect(dialect)), _) => format!(" (--dialect {dialect})"),
            (Some(Remedy::AllowDuplicates), _) => " (--allow-duplicates)".to_owned(),
            (_, ErrorKind::TooLarge { measure: Measure::Depth, most: 1024, .. }) => {
                " (only inspect and count go deeper, with --bounds)".to_owned()
            }
            (_, ErrorKind::TooLarge { .. } | ErrorKind::TooSmall { .. }) => BOUNDS.to_owned(),
            _ => String::new(),
        },
        _ => String::new(),
    }
}
