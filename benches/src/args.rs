//! The command line.

use std::path::PathBuf;

use crate::results::Group;

/// Measures jsonfit against its targets and its peers, and writes the results to target/bench/.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask bench")]
pub struct Args {
    /// A folder of .json and .jsonl files. Without one, documents are generated.
    pub(crate) folder: Option<PathBuf>,
    /// Measure only these groups.
    #[arg(long, value_name = "GROUP", value_delimiter = ',')]
    pub(crate) only: Vec<Group>,
    /// A rough run: a fifth of the files, fewer rounds, and nothing of 500 MB.
    #[arg(long)]
    pub(crate) quick: bool,
    /// An interpreter that has the peers already. Nothing is installed into it.
    #[arg(long, value_name = "PATH")]
    pub(crate) python: Option<PathBuf>,
    /// The `jsonfit` command of an earlier release, to race beside this one.
    #[arg(long, value_name = "PATH")]
    pub(crate) earlier: Option<PathBuf>,
    /// A file from `cargo xtask eval --save`, for a chart of needles and screens. It may be repeated.
    #[arg(long, value_name = "FILE")]
    pub(crate) eval: Vec<PathBuf>,
    /// The scorer's --json file, for the chart of evidence against budget.
    #[arg(long, value_name = "FILE")]
    pub(crate) scores: Option<PathBuf>,
    /// A results.json to compare with. The default is the saved baseline, if there is one.
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// Make this run the baseline of later ones.
    #[arg(long)]
    pub(crate) save_baseline: bool,
    /// Measure nothing, and report on this results.json.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folder", "only", "quick", "python", "earlier"])]
    pub(crate) show: Option<PathBuf>,
}
