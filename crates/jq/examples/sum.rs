//! Sums a field for each group.

fn main() -> Result<(), jsonfit_jq::Error> {
    let jobs = r#"[{"os":"mac","ms":40},{"os":"linux","ms":7},{"os":"mac","ms":900}]"#;
    let program = "group_by(.os)[] | {os: .[0].os, ms: map(.ms) | add}";
    print!("{}", jsonfit_jq::run(program, jobs)?.lines);
    Ok(())
}
