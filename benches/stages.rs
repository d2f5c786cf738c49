//! The criterion benchmarks. `JSONFIT_BENCH_FOLDER` names the documents, if they are not generated.

fn main() -> anyhow::Result<()> {
    jsonfit_bench::criterion()
}
