use jsonfit_jq::{Error, run};

const JOBS: &str = r#"{"jobs":[{"id":1,"log":"private"},{"id":2,"retry":true}]}"#;

fn message(program: &str) -> String {
    run(program, JOBS).expect_err(program).to_string()
}

#[test]
fn a_wrong_program_is_refused_with_the_place() {
    for (program, expected) in [
        (".jobs | map(.id", "16: expected: closing parenthesis"),
        (".jobs |", "8: expected a value or a filter"),
        ("\"é\" == 'a'", "8: strings take double quotes"),
        (".jobs | lenght", "9: there is no function `lenght/0`; did you mean `length`?"),
        ("map(id)", "5: there is no function `id/0`; a key is written `.id`"),
        ("limit(1, .[])", "1: `limit` takes 2 arguments, separated by `;`, and has 1"),
        (". as [$a] ?// $a | $a", "11: `?//` is not supported; use `try`"),
        (". + $x", "5: the variable `$x` is not defined"),
    ] {
        assert_eq!(message(program), format!("cannot read the jq program at character {expected}"));
    }
}

#[test]
fn a_failure_says_where_and_what_is_there_but_quotes_no_value() {
    for (program, expected) in [
        (
            ".jobs | .id",
            r#"10: cannot index an array of length 2 with "id"; `.[]` gives its items"#,
        ),
        (".jobs | map(.log + 1)", "14: cannot calculate a string + a number"),
        (".jobs[] | .log | floor", "18: cannot use a string as number"),
        ("1e18 | gmtime", "8: the time is too far from 1970; it must be in seconds"),
        ("[1, 127, 1, 0, 0, 0] | mktime", "24: the month must be 0 to 11"),
        (".jobs[0] | sort", r#"12: cannot use an object (keys "id", "log") as array"#),
        ("(try error(1) catch 2), .jobs[0].id / 0", "26: cannot divide by zero"),
        (r#""x" * 1000000000000"#, "2: the repeated string would be longer than 256 MiB"),
        (
            ".job[]",
            r#"2: cannot iterate over null; the key "job" was never found: the first place tried is an object (keys "jobs")"#,
        ),
    ] {
        assert_eq!(message(program), format!("the jq program failed near character {expected}"));
    }
}

#[test]
fn only_a_key_that_is_never_found_gets_a_note() {
    let notes = |program| run(program, JOBS).unwrap().notes;
    let note =
        r#"the key "ms" was never found: the first place tried is an object (keys "id", "log")"#;
    assert_eq!(notes(".jobs | map(.ms) | add"), [note]);
    assert_eq!(notes(".jobs[] | {id, ms}"), [note]);
    assert_eq!(notes(".jobs | map(.retry, .log)"), [""; 0]);
}

#[test]
fn a_program_reaches_nothing_but_its_document() {
    let calls = ["env", "$ENV", "input", "inputs", "input_filename", "now", "0 | localtime"];
    let others = ["halt", "halt(1)", "halt_error", "include \"a\"; .", "import \"a\" as $a; $a"];
    for program in calls.into_iter().chain(others) {
        assert!(message(program).contains("is not available"), "{program}");
    }
    assert_eq!(run("debug | stderr | debug(1)", "7").unwrap().lines, "7\n");
}

#[test]
fn outputs_without_end_are_stopped() {
    let endless = run(r#""x" * 1000000 | repeat(.)"#, "1");
    assert!(matches!(endless, Err(Error::TooMuchOutput(_))));
}
