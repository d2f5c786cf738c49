//! What stands out, and so is shown first.

use crate::{array, data, fit, tokens, view};

/// 600 items that have `usual` members, but for the one named `needle`, which has `odd` ones.
fn haystack(usual: &str, odd: &str) -> String {
    array(600, |at| match at {
        371 => format!(r#"{{"name":"needle",{odd}}}"#),
        _ => format!(
            r#"{{"name":"item-{at}",{}}}"#,
            usual.replace('@', &(at % 50 + 100).to_string())
        ),
    })
}

fn assert_shows(data: &str, wanted: &[&str]) {
    wanted.iter().for_each(|text| assert!(data.contains(text), "no {text} in {data}"));
}

#[test]
fn the_one_odd_item_is_shown() {
    for (usual, odd) in [
        (r#""ok":true"#, r#""ok":false"#),
        (r#""response":{"status":200}"#, r#""response":{"status":503}"#),
        (r#""log.level":"info""#, r#""log.level":"ERROR""#),
        (r#""Severity":{"Label":"LOW"}"#, r#""Severity":{"Label":"CRITICAL"}"#),
        (r#""level":30,"msg":"served""#, r#""level":50,"msg":"served""#),
        (r#""errors":[]"#, r#""errors":["disk"]"#),
        (
            r#""conditions":[{"type":"Ready","status":"True"}]"#,
            r#""conditions":[{"type":"Ready","status":"False"}]"#,
        ),
        (
            r#""tags":[{"key":"http.status_code","value":{"int":@}}]"#,
            r#""tags":[{"key":"http.status_code","value":{"int":500}}]"#,
        ),
        (
            r#""body":"{\"exitCode\":0,\"a\":1,\"b\":2}""#,
            r#""body":"{\"exitCode\":9,\"a\":1,\"b\":2}""#,
        ),
        (r#""kind":"pod""#, r#""kind":"job""#),
        (r#""actions":["no-op"]"#, r#""actions":["read"]"#),
        (r#""ms":@"#, r#""ms":90210"#),
        (r#""ms":"@""#, r#""ms":"90210""#),
        (r#""weight":5"#, r#""weight":9"#),
        (r#""n":1"#, r#""n":1,"movedTo":"west""#),
        (r#""message":"served request r@ in @ ms""#, r#""message":"cache was rebuilt""#),
    ] {
        assert_shows(&data(&haystack(usual, odd), &tokens(300)), &["needle"]);
    }
}

#[test]
fn harmless_differences_do_not_stand_out() {
    for (usual, odd) in [
        (r#""id":@"#, r#""id":99999999"#),
        (r#""created":1700000@"#, r#""created":1900000000"#),
        (r#""line":@"#, r#""line":90000"#),
    ] {
        assert!(!data(&haystack(usual, odd), &tokens(400)).contains("needle"), "{odd}");
    }
}

#[test]
fn the_word_in_a_title_is_no_failure() {
    let title = |at| {
        if at == 371 { "Build failed with an error".to_owned() } else { format!("Story {at}") }
    };
    assert!(
        !data(&array(600, |at| format!(r#"{{"title":"{}"}}"#, title(at))), &tokens(400))
            .contains("failed")
    );
}

#[test]
fn facts_count_what_an_item_is_shown_for() {
    let shown = |usual, odd| fit(&haystack(usual, odd), &tokens(400)).text;
    assert_shows(
        &shown(r#""state":"ok""#, r#""state":"failed""#),
        &[r#""$[*].state":{"counts":{"ok":599,"failed":1}}"#],
    );
    assert_shows(
        &shown(r#""ms":@"#, r#""ms":90210"#),
        &[r#""$[*].ms":{"min":100,"median":125,"max":90210}"#],
    );
    assert_shows(
        &shown(r#""error":null"#, r#""error":{"code":7}"#),
        &[r#""$[*].error":{"count":600,"nulls":599}"#],
    );
}

#[test]
fn a_column_is_counted_unless_its_values_would_fill_the_memory() {
    let is_counted = |items| {
        let row = |at| match at {
            7 => r#"{"state":"failed"}"#.to_owned(),
            _ if at % 10 == 0 => r#"{"state":"ok"}"#.to_owned(),
            _ => format!(r#"{{"state":"step{at}"}}"#),
        };
        fit(&array(items, row), &tokens(400)).text.contains(r#""counts":{"ok":"#)
    };
    assert_eq!([1000, 60_000].map(is_counted), [true, false]);
}

#[test]
fn worse_outranks_milder_and_two_signals_outrank_one() {
    let level = |at| match at {
        500 => r#""level":"error","ok":false"#,
        600 => r#""level":"fatal","ok":true"#,
        _ => [
            r#""level":"warn","ok":true"#,
            r#""level":"error","ok":true"#,
            r#""level":"info","ok":true"#,
        ][at % 3],
    };
    let source = array(900, |at| format!(r#"{{"name":"n{at}",{}}}"#, level(at)));
    assert_shows(&data(&source, &tokens(260)), &["n600", "n500"]);
}

#[test]
fn each_kind_of_failure_comes_before_repeats() {
    let error = |at| match at {
        0..=9 => "null".to_owned(),
        410 => r#""certificate has expired""#.to_owned(),
        470 => r#""no route to host""#.to_owned(),
        _ if at % 2 == 0 => format!(r#""timed out after {at} ms""#),
        _ => "null".to_owned(),
    };
    let source = array(500, |at| format!(r#"{{"name":"host-{at}","error":{}}}"#, error(at)));
    assert_shows(&data(&source, &tokens(400)), &["timed out", "certificate", "no route"]);
}

#[test]
fn a_signal_that_nearly_every_item_has_says_nothing() {
    assert_shows(
        &data(&haystack(r#""state":"failed""#, r#""state":"passed""#), &tokens(250)),
        &["needle"],
    );
}

#[test]
fn the_events_before_a_failure_give_its_reason() {
    let events = |test: usize| {
        let (said, end) = if test == 130 { ("want 4, got 5", "fail") } else { ("fine", "pass") };
        format!(
            "{{\"test\":\"T{test}\",\"action\":\"output\",\"output\":\"{said}\"}}\n{{\"test\":\"T{test}\",\"action\":\"{end}\"}}\n"
        )
    };
    assert_shows(
        &data(&(0..300).map(events).collect::<String>(), &tokens(400)),
        &["T130", "want 4, got 5"],
    );
}

#[test]
fn small_scalars_beside_a_big_array_survive() {
    let source = format!(
        r#"{{"items":{},"total_count":9120,"next_cursor":"{}"}}"#,
        haystack("\"n\":@", "\"n\":1"),
        "Zm9v".repeat(30)
    );
    assert_shows(&data(&source, &tokens(350)), &["9120", &format!("\"{}\"", "Zm9v".repeat(30))]);
}

#[test]
fn a_failing_item_is_named_whatever_its_list_is_called() {
    let check = |at| {
        format!(r#"{{"url":"https://example.com/{at}","name":"check {at}","ok":{}}}"#, at != 77)
    };
    assert_shows(
        &data(&format!(r#"{{"results":{}}}"#, array(300, check)), &tokens(220)),
        &["check 77"],
    );
}

#[test]
fn the_item_around_a_failure_is_named() {
    let entry = |at: usize| {
        let check = |nth| format!(r#"{{"id":{nth},"ok":{}}}"#, (at, nth) != (41, 7));
        format!(r#"{{"name":"owner {at}","checks":{}}}"#, array(12, check))
    };
    assert_shows(&data(&array(80, entry), &tokens(200)), &["false", "owner 41"]);
}

#[test]
fn numbers_pass_for_http_statuses_only_among_statuses() {
    let row =
        |at| format!(r#"{{"name":"n{at}","result":{},"ok":{}}}"#, at * 7919 % 1000 + 1, at != 371);
    assert_shows(&data(&array(600, row), &tokens(400)), &["n371"]);
    assert_shows(&data(&haystack(r#""result":200"#, r#""result":404"#), &tokens(300)), &["needle"]);
}

#[test]
fn a_colour_is_no_failure() {
    let colours = ["blue", "green", "white", "red", "black"];
    let source =
        array(600, |at| format!(r#"{{"name":"shirt {at}","color":"{}"}}"#, colours[at % 5]));
    let shown = data(&source, &tokens(500));
    assert!(shown.matches("red").count() <= shown.matches("blue").count() + 1, "{shown}");
}

#[test]
fn a_word_in_the_name_of_a_passing_test_is_no_alarm() {
    let line = |at| match at {
        371 => "--- PASS: TestPanics (0.00s)".to_owned(),
        _ => format!("--- PASS: Test{} (0.00s)", word(at)),
    };
    let source = array(600, |at| format!(r#"{{"output":"{}"}}"#, line(at)));
    assert!(!data(&source, &tokens(400)).contains("TestPanics"));
}

fn word(number: usize) -> String {
    let syllables = ["Log", "Max", "Tls", "Dir", "Use", "Net", "Gc", "Io", "Map", "Set"];
    [1, 10, 100].map(|place| syllables[number / place % 10]).concat()
}

#[test]
fn suppressed_messages_come_after_real_ones() {
    let message = |text: &str| format!(r#"[{{"severity":"error","message":"{text} is bad"}}]"#);
    let file = |at| {
        let real = if at == 150 { message("the real one") } else { "[]".to_owned() };
        let muted = if at % 7 == 1 { message(&word(at)) } else { "[]".to_owned() };
        format!(r#"{{"path":"f{at}.js","messages":{real},"suppressedMessages":{muted}}}"#)
    };
    assert_shows(&data(&array(200, file), &tokens(330)), &["the real one"]);
}

#[test]
fn a_low_finding_is_not_shown_for_being_rare_among_critical_ones() {
    let severity = |at| if at == 371 { "LOW" } else { ["CRITICAL", "HIGH", "MEDIUM"][at % 3] };
    let source = array(600, |at| format!(r#"{{"id":"CVE-{at}","severity":"{}"}}"#, severity(at)));
    let shown = data(&source, &tokens(400));
    assert!(shown.contains("CRITICAL") && !shown.contains("CVE-371"), "{shown}");
}

#[test]
fn the_newest_version_and_the_largest_directory_are_shown() {
    let versions = array(500, |at| format!(r#"{{"version":"1.{at}.0","by":"dev{}"}}"#, at % 9));
    assert_shows(&data(&versions, &tokens(300)), &["1.499.0"]);
    let directories =
        array(5000, |at| format!(r#"{{"path":"d{at}","size":{}}}"#, at * 7919 % 5000));
    assert_shows(&data(&directories, &tokens(300)), &["4999"]);
}

#[test]
fn versions_are_no_amounts() {
    let source = array(500, |at| format!(r#"{{"name":"n{at}","v":"1.{at}"}}"#));
    assert!(!fit(&source, &tokens(2000)).text.contains("\"max\""));
    assert!(!view(&source, &tokens(2000)).contains("max "));
}

#[test]
fn a_quoted_name_is_found_whole() {
    let name = |at| if at == 371 { "When a".to_owned() } else { format!("When {at} is a") };
    let source = array(600, |at| format!(r#"{{"name":"{}","seed":"s{at}x"}}"#, name(at)));
    assert_shows(&view(&source, &tokens(150).about(r#"the seed of "When a""#)), &["s371x"]);
}

#[test]
fn rows_under_many_levels_of_json_in_strings_fill_the_budget() {
    let mut source = array(60, |at| format!(r#"{{"id":{at},"name":"row {at}"}}"#));
    for _ in 0..9 {
        let mut quoted = String::from(r#"{"body":"#);
        jsonfit_core::push_quoted(&mut quoted, &source);
        source = quoted + "}";
    }
    assert!(fit(&source, &tokens(400)).report.tokens.unwrap().0 > 320);
}

#[test]
fn a_question_may_use_the_everyday_word_for_a_key() {
    let padding: String = (0..40).map(|at| format!(r#""{}":"some {at}","#, word(at))).collect();
    let source = array(300, |at| {
        format!(
            r#"{{"name":"job-{at}",{padding}"x":{{"duration_ms":9{at}1,"author":"dev{at}x","price":7{at}3}}}}"#
        )
    });
    for (question, answer) in [
        ("How long did job-55 take?", "9551"),
        ("Who made job-55?", "dev55x"),
        ("What did job-55 cost?", "7553"),
    ] {
        assert_shows(&view(&source, &tokens(130).about(question)), &[answer]);
    }
}

#[test]
fn room_that_is_left_after_all_rows_goes_to_whole_columns() {
    let notes = "and so on ".repeat(40);
    let item = |at| format!(r#"{{"name":"item {at}","shelf":"s{at}x","notes":"{at} {notes}"}}"#);
    let shown = data(&array(30, item), &tokens(1800));
    (0..30).for_each(|at| assert_shows(&shown, &[&format!("s{at}x")]));
}

#[test]
fn each_item_of_a_list_of_errors_beside_the_data_is_a_failure() {
    let errors = r#"[{"message":"field cost is forbidden"},{"message":"rate limit is near"}]"#;
    let source = format!(r#"{{"data":{},"errors":{errors}}}"#, haystack("\"n\":@", "\"n\":1"));
    assert_shows(&data(&source, &tokens(300)), &["cost is forbidden", "limit is near"]);
}

#[test]
fn a_value_is_an_outlier_among_those_of_its_own_metric() {
    let point = |at| match at {
        411 => r#"{"metric":"latency","value":870}"#.to_owned(),
        _ if at % 2 == 0 => format!(r#"{{"metric":"bytes","value":{}}}"#, 5000 + at % 37),
        _ => format!(r#"{{"metric":"latency","value":{}}}"#, 10 + at % 7),
    };
    assert_shows(&data(&array(900, point), &tokens(300)), &["870"]);
}

#[test]
fn a_stack_trace_keeps_its_first_frame() {
    let frames: String = (0..60)
        .map(|at| format!("\\n    at throwError{} (lib/{}.js:9)", "x".repeat(at), "y".repeat(at)))
        .collect();
    let error = format!(
        r#""error":"TypeError: {}\n    at pay (src/cart.js:41){frames}""#,
        "it is not a function ".repeat(10)
    );
    assert_shows(
        &data(&haystack(r#""error":null"#, &error), &tokens(400)),
        &["TypeError", "cart.js:41"],
    );
}

#[test]
fn every_name_comes_before_a_second_full_item() {
    let env = array(40, |at| format!(r#"{{"name":"VAR_{at}","value":"{at}"}}"#));
    let source = array(30, |at| {
        format!(r#"{{"metadata":{{"name":"pod-{at}"}},"spec":{{"env":{env}}},"phase":"Running"}}"#)
    });
    let shown = data(&source, &tokens(700));
    (0..30).for_each(|at| assert_shows(&shown, &[&format!("pod-{at}\"")]));
}

#[test]
fn one_huge_item_starves_no_other() {
    let log = |at| {
        if at == 0 {
            "error: it broke again and again\\n".repeat(9000)
        } else {
            format!("error: cause {}", ["", "dns", "disk", "quota"][at])
        }
    };
    let source = array(4, |at| format!(r#"{{"name":"job-{at}","error":"{}"}}"#, log(at)));
    assert_shows(&data(&source, &tokens(400)), &["broke", "dns", "disk", "quota"]);
}

#[test]
fn a_long_text_keeps_its_ends_and_each_kind_of_line_that_stands_out() {
    let line = |at| match at {
        0 => "starting up".to_owned(),
        1500 => "switching to replica east".to_owned(),
        3999 => "shutting down".to_owned(),
        _ if at % 400 == 7 => format!("error: lock {at} was lost"),
        _ => format!("copied block {at} of 4000"),
    };
    let as_string =
        format!(r#"{{"log":"{}"}}"#, (0..4000).map(line).collect::<Vec<_>>().join("\\n"));
    let as_lines = format!(r#"{{"log":{}}}"#, array(4000, |at| format!("\"{}\"", line(at))));
    for source in [as_string, as_lines] {
        assert_shows(
            &data(&source, &tokens(450)),
            &["starting up", "lock 7 was lost", "replica east", "shutting down"],
        );
        assert_shows(&data(&source, &tokens(450).about("block 2718")), &["copied block 2718 of"]);
    }
}

#[test]
fn a_blob_is_cut_to_a_few_characters() {
    let source =
        array(2000, |at| format!(r#"{{"name":"f{at}","content":"{at}{}"}}"#, "QUJD".repeat(500)));
    assert!(!data(&source, &tokens(1000)).contains(&"QUJD".repeat(8)));
}

#[test]
fn a_question_finds_its_item_and_the_field_that_it_names() {
    let padding: String =
        (0..40).map(|at| format!(r#""option_{}":"standard","#, "x".repeat(at))).collect();
    let city = |at| match at {
        200 => "東京都",
        300 => "Санкт-Петербург",
        400 => "Port Stanley North",
        _ => ["Port Louis", "Stanley Park", "North Bay"][at % 3],
    };
    let source = array(600, |at| {
        format!(
            r#"{{"id":"i-{at}","city":"{}",{padding}"zone":{{"privateIp":"10.0.{at}.1"}}}}"#,
            city(at)
        )
    });
    for (question, answer) in [
        ("What is the private IP of i-55?", "10.0.55.1"),
        ("東京都の private IP", "10.0.200.1"),
        ("ip в петербурге", "10.0.300.1"),
        ("the ip of the north stanley port", "10.0.400.1"),
    ] {
        assert_shows(&data(&source, &tokens(900).about(question)), &[answer]);
    }
}

#[test]
fn a_question_s_terms_may_be_split_between_an_item_and_its_parent() {
    let devices = |vendor: usize| {
        (0..40)
            .map(|at| format!(r#""{at:04x}":{{"model":"m{vendor}x{at}"}}"#))
            .collect::<Vec<_>>()
            .join(",")
    };
    let source = array(80, |at| {
        format!(
            r#"{{"vendor":"{}","devices":{{{}}}}}"#,
            if at == 61 { "Acme" } else { "Other" },
            devices(at)
        )
    });
    assert_shows(&data(&source, &tokens(400).about("What is Acme device 001f?")), &["m61x31"]);
}
