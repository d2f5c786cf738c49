//! `jsonfit get`.

use std::path::PathBuf;

use clap::Args;
use jsonfit::{Error, GetOptions, Offset};

use super::fit::Fitting;
use crate::failure::{Failure, Outcome};
use crate::flags::Given;
use crate::operand::Operand;

const EXAMPLES: &str = "\
Examples:
  jsonfit get 3f9a0c2e71d4b8a5 '$.jobs[212]'
  jsonfit get 3f9a0c2e71d4b8a5 '$.jobs[?@.state==\"failed\"]' --fields id,log
  jsonfit get jobs.json .jobs --sort ms --desc --limit 5
  jsonfit get jobs.json .jobs --count-by owner.login
  jsonfit get jobs.json --jq '.jobs | map(.ms) | add'
  jsonfit get jobs.json --find 'timed out'
  jsonfit get build.log --lines 8101:8140
  jsonfit get build.log --find undeclared -C 3";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Get {
    /// A ref from an output's "$fit", a file, or - for standard input
    #[arg(value_name = "REF|FILE")]
    source: PathBuf,
    /// What to select (RFC 9535); the $ may be left out [default: everything]
    #[arg(value_name = "JSONPATH")]
    path: Option<String>,
    /// Run this jq program in the place of a path
    #[arg(long, value_name = "PROGRAM", conflicts_with = "path", allow_hyphen_values = true)]
    jq: Option<String>,
    /// Keep the items that contain this text, with their paths; in plain text, the lines
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    find: Option<String>,
    /// Order the items by this field
    #[arg(long, value_name = "FIELD")]
    sort: Option<String>,
    /// Sort the largest first
    #[arg(long, requires = "sort")]
    desc: bool,
    /// Count the items by this field
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["sort", "fields"])]
    count_by: Option<String>,
    /// Keep only the first N items, keys or counts
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// List the keys of an object, or of the objects in an array
    #[arg(long, conflicts_with_all = ["count_by", "fields", "paths"])]
    keys: bool,
    /// Give each match with its path
    #[arg(long, conflicts_with = "count_by")]
    paths: bool,
    /// Start after this many items, members or characters; a page's hint gives the next
    #[arg(long, value_name = "N")]
    offset: Option<Offset>,
    /// Skip this many characters of a string
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// Print these lines of the source, exactly, in any format
    #[arg(long, value_name = "A:B")]
    lines: Option<String>,
    /// Make --find search lines, and show N more on each side
    #[arg(short = 'C', long, value_name = "N", requires = "find")]
    context: Option<usize>,
    /// Print the whole answer, unfitted
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    fitting: Fitting,
}

impl Get {
    pub(crate) fn run(self) -> Outcome {
        let get = GetOptions::new()
            .given(self.path.as_ref(), GetOptions::path)
            .given(self.jq, GetOptions::jq)
            .given(self.find, GetOptions::find)
            .fields(&self.fitting.flags.showing.fields)
            .given(self.sort, GetOptions::sort)
            .desc(self.desc)
            .given(self.count_by, GetOptions::count_by)
            .given(self.limit, GetOptions::limit)
            .keys(self.keys)
            .paths(self.paths)
            .given(self.offset, GetOptions::offset)
            .given(self.from, GetOptions::from)
            .given(self.lines, GetOptions::lines)
            .given(self.context, GetOptions::context)
            .raw(self.raw);
        let operand = Operand::new(Some(&self.source));
        match (self.fitting.run(operand, |fitter, input| fitter.get(input, &get)), self.path) {
            (
                Err(Failure::Jsonfit(cause @ Error::Path { looks_like_jq: true, .. })),
                Some(path),
            ) => {
                let words = ["jsonfit", "get", &self.source.to_string_lossy(), "--jq", &path];
                let command = shlex::try_join(words).unwrap_or_default();
                Err(Failure::MeantJq { cause: cause.into(), command })
            }
            (outcome, _) => outcome,
        }
    }
}
