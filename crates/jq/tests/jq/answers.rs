use jsonfit_jq::run;

const JOBS: &str = r#"{"jobs":[{"id":1,"os":"mac","ms":40,"log":"ok"},
    {"id":2,"os":"linux","ms":900,"log":"exit 137 after 12s"},{"id":3,"os":"mac","ms":7,"log":null}]}"#;

/// Each row is a program and its outputs, with a space between them.
#[track_caller]
fn check(document: &str, rows: &[(&str, &str)]) {
    for (program, expected) in rows {
        let outputs = run(program, document).unwrap_or_else(|error| panic!("{program}: {error}"));
        assert_eq!(outputs.lines.trim_end().replace('\n', " "), *expected, "{program}");
    }
}

#[test]
fn sums_groups_and_joins() {
    check(
        JOBS,
        &[
            (".jobs | map(.ms) | add", "947"),
            (".jobs | group_by(.os) | map(map(.ms) | add / length)", "[900,23.5]"),
            (
                "reduce .jobs[] as $j ({}; .[$j.os].ms += $j.ms)",
                r#"{"mac":{"ms":47},"linux":{"ms":900}}"#,
            ),
            (".jobs | sort_by(.ms) | .[length / 2].id", "1"),
            (r#"INDEX(.jobs[]; .id) | .["2"].os"#, r#""linux""#),
            (".jobs[] | select(.id | IN(1, 3)).ms", "40 7"),
            (r#"[{"k":"a"}] | JOIN({"a":1}; .k)"#, r#"[[{"k":"a"},1]]"#),
            (".jobs[2].log.a, .jobs[2].log[1:]", "null null"),
        ],
    );
}

#[test]
fn updates_keep_the_order_of_keys_and_the_meaning_of_indexes() {
    check(
        JOBS,
        &[
            (".jobs[0] | del(.id)", r#"{"os":"mac","ms":40,"log":"ok"}"#),
            (".jobs | del(.[0, 1]) | map(.id)", "[3]"),
            ("[range(6)] | del(.[1:3], .[-1], .[3:][0])", "[0,4]"),
            ("null | .a[2] = 1", r#"{"a":[null,null,1]}"#),
            ("pick(.jobs[1].id)", r#"{"jobs":[null,{"id":2}]}"#),
            (". as $old | .jobs[0].id = 9 | [$old, .] | map(.jobs[0].id)", "[1,9]"),
            (
                r#"[{"name":"a","value":false},{"key":1,"v":2}] | from_entries"#,
                r#"{"a":false,"1":2}"#,
            ),
            ("null | setpath([\"a\", 1]; 2)", r#"{"a":[null,2]}"#),
            ("{} | .[\"a\", \"b\" | ascii_upcase] += 1", r#"{"A":1,"B":1}"#),
            (". == fromstream(tostream)", "true"),
            ("{a: [1]} | tostream", r#"[["a",0],1] [["a",0]] [["a"]]"#),
        ],
    );
}

#[test]
fn numbers_keep_their_digits_until_arithmetic_touches_them() {
    let numbers = "[1.10,100000000000000000001,100000000000000000000,1E400,-0,9007199254740993]";
    check(
        numbers,
        &[
            ("map(.)", numbers),
            (".[1:3] | sort", "[100000000000000000000,100000000000000000001]"),
            ("map(select(. == 100000000000000000001))", "[100000000000000000001]"),
            (".[0] + 0, .[5] + 1, .[2] * 10", "1.1 9007199254740994 1e+21"),
            (r#""\(4 / 2)", 1 / 3, 1e-5, 5.9 % 2, nan"#, r#""2" 0.3333333333333333 1e-05 1 null"#),
        ],
    );
}

#[test]
fn strings_patterns_and_formats() {
    check(
        JOBS,
        &[
            (r#".jobs[1].log | [scan("\\d+") | tonumber]"#, "[137,12]"),
            (
                r#".jobs[1].log | capture("(?<=exit )(?<code>\\d+)(?<x>!)?")"#,
                r#"{"code":"137","x":null}"#,
            ),
            (
                r#""Élan vital" | test("élan"; "i"), gsub("(?<v>[ai])"; .v + .v)"#,
                r#"true "Élaan viitaal""#,
            ),
            (r#""éa1b22" | match("\\d+"; "g").offset"#, "2 4"),
            (
                r#"[1, "a\"b", null, "c\td"] | @csv, @tsv"#,
                r#""1,\"a\"\"b\",,\"c\td\"" "1\ta\"b\t\tc\\td""#,
            ),
            (r#"[1, null, "a"] | join("-")"#, r#""1--a""#),
            (r#""eyJhIjoxfQ" | @base64d | fromjson.a"#, "1"),
            (r#""2024-03-01T00:00:10Z" | fromdate + 0.5 | todate"#, r#""2024-03-01T00:00:10Z""#),
        ],
    );
}

#[test]
fn one_output_is_itself_and_json_lines_is_one_array() {
    let json = |program| run(program, "{\"a\":1}\n{\"a\":2}\n").unwrap().json();
    assert_eq!([".[0].a", ".[].a", "empty", "length"].map(json), ["1", "[1,2]", "[]", "2"]);
}

#[test]
fn an_answer_is_ordered_if_the_program_sorts_or_slices() {
    let is_ordered = |program| run(program, JOBS).unwrap().is_ordered;
    assert_eq!(
        [".jobs | sort_by(.ms)", ".jobs[1:]", ".jobs[]"].map(is_ordered),
        [true, true, false]
    );
}

#[test]
fn a_tail_call_takes_no_stack() {
    check("0", &[("def up: if . < 20000 then . + 1 | up end; up", "20000")]);
}

#[test]
fn a_zone_is_read_and_ignored() {
    for (text, format) in [
        ("2024-01-01 10:00 +02:00", "%F %H:%M %z"),
        ("2024-01-01 10:00 +0200", "%F %H:%M %z"),
        ("2024-01-01T10:00Z", "%FT%H:%M%z"),
        ("Mon, 01 Jan 2024 10:00 GMT", "%a, %d %b %Y %H:%M %Z"),
    ] {
        check(&format!("{text:?}"), &[(&format!("strptime({format:?}) | mktime"), "1704103200")]);
    }
}
