//! Texts of each shape, listed within a budget of bytes.

use jsonfit_text::{About, Listing, Search, Selection};
use jsonfit_truth::check_lines;
use proptest::prelude::*;

use crate::texts::{any_text, routine, seeded};

fn within(mut listing: Listing<'_>, bytes: usize) -> Result<String, String> {
    listing.fit(|summary| format!("# jsonfit unstored: {summary}"), |text| text.len() <= bytes)
}

/// The listing without its title, after a check that it is true.
#[track_caller]
fn listed(text: &str, question: &str, bytes: usize) -> String {
    let listing = within(Listing::new(text, About::parse(question).as_ref()), bytes).unwrap();
    check_lines(&listing, text).unwrap();
    listing.split_once('\n').unwrap().1.to_owned()
}

#[track_caller]
fn assert_has(listing: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(listing.contains(part), "no {part:?} in:\n{listing}"));
}

#[test]
fn a_log_gives_its_cause_its_verdict_and_each_kind_once() {
    let cause = "src/zip.c:88:5: error: 'len' undeclared\n   88 |     len = 0;\n";
    let text = format!("$ make\n{0}{cause}{0}2 failed, 7 passed\n", routine(500));
    let listing = listed(&text, "", 400);
    assert_has(
        &listing,
        &["1: $ make\n", "502: src/zip.c:88:5: error", "503:    88 |", "1004: 2 failed"],
    );
    let shown = listing.matches("served").count();
    assert_has(&listing, &[&format!("\n2 ×{}: ", 1001 - shown)]);
    assert_eq!(listing.matches('×').count(), 1, "{listing}");
}

#[test]
fn a_trace_stays_with_its_message_and_starts_with_the_reader_s_own_code() {
    let library = "\tat org.junit.Assert.fail(Assert.java:89)\n".repeat(20);
    let java =
        format!("java.lang.AssertionError: no rows\n{library}\tat shop.Cart.sum(Cart.java:12)\n");
    let listing = listed(&format!("{0}{java}{0}", routine(99)), "", 200);
    assert_has(&listing, &["100: java.lang.AssertionError", "121: \tat shop.Cart.sum"]);

    let python = "Traceback (most recent call last):\n  File \"shop.py\", line 3, in f\n    g()\n  \
        File \"/usr/lib/python3/os.py\", line 9, in g\n    h()\nKeyError: 'id'\n";
    let listing = listed(&format!("{0}{python}{0}", routine(99)), "", 200);
    assert_has(&listing, &["100: Traceback", "101:   File \"shop.py\"", "105: KeyError"]);
}

#[test]
fn what_a_passing_test_logs_gives_way_to_a_failure() {
    let passed =
        |name| format!("=== RUN Test{name}\nERROR: cannot open {name}\n--- PASS: Test{name}\n");
    let failed =
        "=== RUN TestLease\n    lease_test.go:41: renew() = 12, want 13\n--- FAIL: TestLease\n";
    let text = failed.to_owned() + &["Cart", "Mail", "User", "Shard"].map(passed).concat();
    assert_has(&listed(&text, "", 150), &["2:     lease_test.go:41", "3: --- FAIL"]);
}

#[test]
fn a_line_comes_with_its_own_heading_at_every_budget() {
    let section = |name, error| format!("---- {name} ----\n{}error: {error}\n", routine(30));
    let text = section("adds", "too few") + &section("sorts", "out of order");
    for bytes in (80..600).step_by(7) {
        let listing = listed(&text, "", bytes);
        assert!(!listing.contains("out of order") || listing.contains("---- sorts"), "{listing}");
    }
}

#[test]
fn code_prose_and_history_are_paged_in_order() {
    let code = "fn load() {\n    // It may fail: not found is fatal.\n    panic!(\"error: no file\");\n}\n";
    let prose = "If the build fails, it is an error that you cannot ignore.\n\n";
    let history = "commit 3e23d38a24631f2d\nAuthor: Ada\n\n    Fix the fatal crash\n\n";
    for unit in [code, prose, history] {
        let listing = listed(&unit.repeat(50), "", 600);
        assert!(
            listing.starts_with("1: ") && listing.find('…') == Some(listing.len() - 4),
            "{listing}"
        );
    }
}

#[test]
fn a_log_of_sentences_without_times_is_still_a_log() {
    for level in ["INFO:root:", "[DEBUG] ", "7 INFO "] {
        let calm = format!("{level}the worker is done with a batch of the queue\n").repeat(300);
        let listing = listed(&format!("{calm}ERROR: disk full\n{calm}"), "", 600);
        assert!(listing.contains("301: ERROR: disk full"), "{listing}");
    }
}

#[test]
fn a_run_that_prints_code_is_still_a_log() {
    let text = format!(
        "{}Error: the plan is stale\n",
        "  resource {\n    name = \"web\"\n  }\n".repeat(90)
    );
    assert_has(&listed(&text, "", 200), &["271: Error: the plan"]);
}

#[test]
fn a_diff_lists_its_files_and_then_pages_its_hunks() {
    let file = |name: &str| {
        let hunk = format!("@@ -1,2 +1,41 @@\n same\n--- a comment\n{}", "+error()\n".repeat(40));
        format!("diff --git a/{name} b/{name}\nindex 1..2\n--- a/{name}\n+++ b/{name}\n{hunk}")
    };
    let text = format!(
        "commit 3e23d38a24631f2d\nAuthor: Ada\n\n    Add rows\n\n{}{}",
        file("a"),
        file("b")
    );
    let parts = [
        "4:     Add rows\n",
        "a/a b/a\n(note +40 -1)\n…\n10: @@ -1,2",
        "a/b b/b\n(note +40 -1)\n…\n",
    ];
    assert_has(&listed(&text, "", 400), &parts);
}

#[test]
fn a_table_keeps_its_header_and_its_odd_rows() {
    let row = |at| {
        let (state, memory) =
            (if at == 70 { "Pending" } else { "Running" }, if at == 90 { "2Gi" } else { "9Mi" });
        format!("web-{at:<6}{state}   {memory}\n")
    };
    let text = format!("NAME      STATUS    MEMORY\n{}", (0..200).map(row).collect::<String>());
    assert_has(&listed(&text, "", 160), &["1: NAME", "web-70 ", "web-90 "]);
    assert_has(&listed(&text, "Is web-150 up?", 110), &["1: NAME", "web-150 "]);
}

#[test]
fn a_boxed_table_goes_by_its_states_and_not_its_descriptions() {
    let row = |at| {
        let (level, title) = if at == 70 { ("HIGH", "a leak    ") } else { ("LOW ", "may crash ") };
        format!("├──────┼──────┤\n│ p{at:<3} │ {level}  │ {title} │\n")
    };
    let text = format!("│ Name │ Level │ Title      │\n{}", (0..99).map(row).collect::<String>());
    assert_has(&listed(&text, "", 150), &["1: │ Name", "│ p70 "]);
}

#[test]
fn a_log_with_aligned_lines_is_no_table() {
    let text = "=== RUN   TestCart\n--- PASS: TestCart\n".repeat(99);
    assert_has(&listed(&text, "", 200), &[" ×9"]);
}

#[test]
fn a_question_finds_the_line_under_the_name_that_it_has() {
    let package = |name: String| {
        format!("{name}:\n  licence: MIT\n  size: 3\n  port: 80\n  version: 1.{}\n", name.len())
    };
    let names =
        (0..90).map(|at| if at == 60 { "left-pad-core".into() } else { format!("lib{at}") });
    let listing =
        listed(&names.map(package).collect::<String>(), "Which version has left-pad-core?", 130);
    assert_has(&listing, &["301: left-pad-core:", "305:   version: 1.13"]);
}

#[test]
fn a_runner_s_stamp_is_shown_once() {
    let stamped = |line| format!("2024-07-12T17:22:13.3174056Z {line}\n");
    let text: String =
        ["start", "error: no disk"].map(stamped).concat() + &stamped("tick").repeat(50);
    assert_has(&listed(&text, "", 200), &["1: 2024-07-12T", "2: …[+29 chars]error: no disk\n"]);
}

#[test]
fn one_long_line_fills_the_budget() {
    assert!(listed(&"word ".repeat(9000), "", 5000).len() > 4500);
}

#[test]
fn parts_of_a_text_keep_their_numbers() {
    let text = "a\nb\nc\nd\ne\n";
    let listing = |selection| within(Listing::of(&selection, None), 999).unwrap();
    assert!(
        listing(Selection::new(text, [2..4, 6..9]))
            .ends_with(" 3 of 5 lines\n…\n2: b\n…\n4: d\n5: e\n")
    );
    let search =
        Search { pattern: regex::Regex::new("[bce]").unwrap(), within: 2..5, context: 9, limit: 9 };
    assert!(listing(Selection::found(text, search)).ends_with("\n…\n2: b\n3: c\n4: d\n…\n"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_listing_is_true_and_a_larger_one_has_all_its_lines(
        text in any_text(), bytes in 0..900usize, more in 0..900usize, is_asked: bool,
    ) {
        let about = About::parse("disk 東京").filter(|_| is_asked);
        let [small, large] = [bytes, bytes + more].map(|bytes| {
            let listing = within(Listing::new(&text, about.as_ref()), bytes);
            assert!(listing.as_ref().map_or(bytes < 50, |listing| listing.len() <= bytes));
            check_lines(&listing.unwrap_or_else(|smallest| smallest), &text).unwrap()
        });
        prop_assert!(small.iter().all(|number| large.contains(number)), "{small:?} {large:?}");
    }
}
