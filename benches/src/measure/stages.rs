//! The criterion benchmarks. One iteration is one operation on every file.

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use criterion::{Criterion, SamplingMode, Throughput};
use serde_json::Value;

use super::{HERE, Session, run_aside, samples};
use crate::operation::{Operation, Rig};
use crate::results::{Figure, Group, read_json};

const FOLDER: &str = "JSONFIT_BENCH_FOLDER";
const QUICK: &str = "JSONFIT_BENCH_QUICK";
const GROUP: &str = "stages";

/// The body of `cargo bench`. It takes criterion's own arguments.
pub fn criterion() -> Result<()> {
    let scratch = tempfile::tempdir_in(super::programs()?)?;
    let quick = env::var_os(QUICK).is_some();
    let samples = samples(env::var_os(FOLDER).map(Into::into), scratch.path(), quick)?.samples;
    let rig = Rig::new(scratch.path())?;

    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(if quick { 100 } else { 1000 }))
        .configure_from_args();
    let mut group = criterion.benchmark_group(GROUP);
    group.sampling_mode(SamplingMode::Flat);
    for operation in Operation::ALL {
        let taken = samples.iter().filter(|sample| operation.takes(sample));
        let bytes = taken.clone().map(|sample| sample.text.len() as u64).sum();
        let pass =
            || taken.clone().map(|sample| rig.time(operation, sample)).sum::<Result<Duration>>();
        group.throughput(Throughput::BytesDecimal(bytes));
        group.bench_function(operation.name(), |bencher| {
            // Criterion has no other way to hear of a failure than a panic.
            bencher.iter_custom(|passes| (0..passes).map(|_| pass().expect("a pass failed")).sum());
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

/// Runs `cargo bench`, and reads the medians that it saved.
pub(super) fn measure(session: &Session<'_>) -> Result<Vec<Figure>> {
    let home = session.out.join("criterion");
    let folder = session.samples[0].path.parent().context("a file is in no folder")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["bench", "--bench", GROUP]).current_dir(HERE);
    cargo.env("CRITERION_HOME", &home).env(FOLDER, folder);
    run_aside(cargo.envs(session.args.quick.then_some((QUICK, "1"))))?;

    let bytes: usize = session.samples.iter().map(|sample| sample.text.len()).sum();
    let input = format!("{} files, {bytes} bytes", session.samples.len());
    let figure = |name| {
        let estimates: Value = read_json(&home.join(GROUP).join(name).join("new/estimates.json"))?;
        let nanoseconds = estimates["median"]["point_estimate"].as_f64().context("no median")?;
        Ok(Figure::new(Group::Criterion, name, &input, nanoseconds / 1e9))
    };
    Operation::ALL.map(Operation::name).into_iter().map(figure).collect()
}
