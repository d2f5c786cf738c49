//! `cargo xtask fuzz`: a campaign on stable Rust. It needs cargo-fuzz and a C++ compiler.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::run::{Run, cargo, command, root};

const SEEDS: u64 = 64;
const SEED_BYTES: usize = 512;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file in fuzz/fuzz_targets, without `.rs`. The default is each in turn.
    target: Option<String>,
    /// How long to run each target, such as `30s` or `10m`.
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration)]
    time: Duration,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let names = match &args.target {
        Some(name) => name.clone(),
        None => cargo("fuzz list").read()?,
    };
    let programs = build(args.target.as_deref())?;
    let mut summary = row(["target", "runs", "edges", "features", "finding"]);
    let mut findings = 0;
    for name in names.lines() {
        let target = Target::new(name, &programs)?;
        eprintln!("fuzzing {name}; its log is {}", target.log.display());
        let Outcome { log, is_clean } = target.fuzz(args.time)?;
        let finding = if is_clean { "none".to_owned() } else { target.minimise(&log)? };
        let figure = |label| word_after(label, &log).unwrap_or("?");
        let runs = figure("stat::number_of_executed_units:");
        summary += &row([name, runs, figure(" cov:"), figure(" ft:"), &finding]);
        findings += usize::from(!is_clean);
    }
    print!("{summary}");
    ensure!(findings == 0, "targets with a finding: {findings}");
    Ok(())
}

/// Gives the folder of the instrumented programs.
fn build(target: Option<&str>) -> Result<PathBuf> {
    let host = command("rustc").args(["--print", "host-tuple"]).read()?;
    let folder = root().join("target");
    // cargo-fuzz's default of one codegen unit only lengthens the build.
    cargo("fuzz build --sanitizer none --codegen-units 16 --target")
        .arg(&host)
        .args(target)
        .env("CARGO_TARGET_DIR", &folder)
        .run()?;
    Ok(folder.join(host).join("release"))
}

struct Target {
    program: PathBuf,
    corpus: PathBuf,
    artifacts: PathBuf,
    log: PathBuf,
}

struct Outcome {
    log: String,
    is_clean: bool,
}

impl Target {
    /// The folders are cargo-fuzz's own, so its commands find the corpus and the findings.
    fn new(name: &str, programs: &Path) -> Result<Self> {
        let [corpus, artifacts] =
            ["fuzz/corpus", "fuzz/artifacts"].map(|up| root().join(up).join(name));
        fs::create_dir_all(&corpus)?;
        fs::create_dir_all(&artifacts)?;
        // Any bytes spell an input, and libFuzzer is slow to grow long ones from nothing.
        for seed in 0..SEEDS {
            let mut bytes = [0; SEED_BYTES];
            fastrand::Rng::with_seed(seed).fill(&mut bytes);
            fs::write(corpus.join(format!("seed-{seed}")), bytes)?;
        }
        let log = artifacts.with_extension("log");
        Ok(Target { program: programs.join(name), corpus, artifacts, log })
    }

    fn command(&self) -> Command {
        let mut command = command(&self.program);
        command.current_dir(&self.artifacts).arg("-timeout=60");
        command
    }

    /// Stops at the first finding.
    fn fuzz(&self, time: Duration) -> Result<Outcome> {
        let status = (self.command().arg(&self.corpus))
            .args(["-max_len=2048", "-print_final_stats=1"])
            .arg(format!("-dict={}", root().join("fuzz/words.dict").display()))
            // To libFuzzer, 0 means for ever.
            .arg(format!("-max_total_time={}", time.as_secs().max(1)))
            .stderr(File::create(&self.log)?)
            .status()?;
        let log = String::from_utf8_lossy(&fs::read(&self.log)?).into_owned();
        Ok(Outcome { log, is_clean: status.success() })
    }

    /// Shows the smallest failing input that can be found in a short time, and gives its path.
    fn minimise(&self, log: &str) -> Result<String> {
        let found = word_after("Test unit written to ./", log)
            .with_context(|| format!("the target could not run: see {}", self.log.display()))?;
        let smallest = self.artifacts.join(format!("smallest-{found}"));
        fs::copy(self.artifacts.join(found), &smallest)?;
        (self.command().args([found, "-minimize_crash=1", "-max_total_time=10"]))
            .arg(format!("-exact_artifact_path={}", smallest.display()))
            .output()?;

        let as_text = smallest.with_extension("txt");
        self.command().arg(&smallest).env("RUST_LIBFUZZER_DEBUG_PATH", &as_text).output()?;
        eprintln!("{}", fs::read_to_string(as_text).unwrap_or_default());
        self.command().arg(&smallest).status()?;
        Ok(smallest.strip_prefix(root())?.display().to_string())
    }
}

/// The word after the last `label` in a log of libFuzzer's.
fn word_after<'l>(label: &str, log: &'l str) -> Option<&'l str> {
    log.rsplit_once(label)?.1.split_whitespace().next()
}

fn row([target, runs, edges, features, finding]: [&str; 5]) -> String {
    format!("{target:<10}{runs:>10}{edges:>8}{features:>10}  {finding}\n")
}
