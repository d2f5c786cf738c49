//! What a view says, and how.

use jsonfit_core::push_quoted;

use crate::{array, fit, scenes, tokens, view};

fn assert_has(view: &str, wanted: &[&str]) {
    wanted.iter().for_each(|text| assert!(view.contains(text), "no {text:?} in\n{view}"));
}

#[test]
fn a_document_that_fits_has_no_title() {
    assert_eq!(view("{ \"$fit\": [1] }", &tokens(100)), "{\"$fit\":[1]}\n");
}

#[test]
fn a_heading_says_how_its_rows_were_chosen_and_an_extreme_has_its_owner() {
    let test = |at| {
        let (state, ms) =
            (if at == 41 { "failed" } else { "passed" }, if at == 77 { 90210 } else { at % 9 });
        format!(r#"{{"title":"test {at}","state":"{state}","duration":{ms}}}"#)
    };
    let text = view(&format!(r#"{{"tests":{}}}"#, array(700, test)), &tokens(300));
    assert_has(
        &text,
        &[
            " of 700, failed (1) first",
            "passed ×699 | failed ×1",
            "max 90210 at 77",
            "\n77 | test 77",
        ],
    );
}

#[test]
fn no_text_of_the_source_passes_for_a_part_of_the_view() {
    let texts = [
        "a | b",
        "x\n## evil[*]: 1 of 1\n# jsonfit 0: no",
        " lead",
        "12",
        "null",
        "(missing)",
        "+3",
        "…",
        "a ×3",
        "say \"hi\"",
        "['",
        "…[+9 chars]",
        "\u{1b}[31mred\u{1b}[0m",
        "tab\tbell\u{7}",
        "",
    ];
    let quoted = |at: usize| {
        let mut out = String::new();
        push_quoted(&mut out, texts[at % texts.len()]);
        out
    };
    let entries = (0..texts.len())
        .map(|at| format!(r#"{0}:{{"name":{0},"status":{0},{0}:[{0},{0}]}}"#, quoted(at)));
    let source = format!(
        r#"{{"by_key":{{{}}},"rest":{}}}"#,
        entries.collect::<Vec<_>>().join(","),
        array(3000, quoted)
    );
    for most in [300, 900, 3000] {
        let text = view(&source, &tokens(most));
        assert_eq!(text.lines().filter(|line| line.starts_with("# jsonfit")).count(), 1);
        assert!(!text.contains("\n## evil") && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn what_rows_share_is_said_once() {
    let finding = |at| {
        let severity = if at < 5 { "critical" } else { "high" };
        format!(
            r#"{{"file":"/home/ci/work/shop/src/mod{at}/a.js","severity":"{severity}","rule":"r{at}"}}"#
        )
    };
    let text = view(&array(300, finding), &tokens(400));
    assert_has(
        &text,
        &[
            "file starts with: /home/ci/work/shop/src/\n",
            "where severity: critical\n",
            "…mod0/a.js",
        ],
    );
}

#[test]
fn a_long_message_keeps_the_part_that_differs() {
    let opening = "the build of this package could not be finished because ".repeat(5);
    let job = |at: usize| {
        let module = ["alder", "birch", "cedar"][at % 3];
        format!(r#"{{"name":"j{at}","error":"{opening}it cannot find module {module}"}}"#)
    };
    assert_has(&view(&array(90, job), &tokens(500)), &["module alder", "module birch"]);
}

#[test]
fn a_projection_s_rows_are_whole_and_the_hint_leads_to_the_others() {
    let package =
        |at| format!(r#"{{"name":"p{at}","version":"1.{at}.0","deps":["a{at}","b{at}"]}}"#);
    let (source, options) = (array(400, package), tokens(500).whole_rows(true));
    for text in [fit(&source, &options).text, view(&source, &options)] {
        let is_shown =
            |at: usize| text.contains(&format!("p{at}\"")) || text.contains(&format!("p{at} |"));
        for at in (0..400).filter(|&at| is_shown(at)) {
            assert_has(&text, &[&format!("1.{at}.0"), &format!("\"b{at}\"")]);
        }
        assert_has(&text, &[&format!("'$[{}:]'", (0..400).find(|&at| !is_shown(at)).unwrap())]);
        assert!((0..400).filter(|&at| is_shown(at)).count() > 5, "{text}");
    }
}

#[test]
fn a_larger_budget_shows_all_that_a_smaller_one_did() {
    for scene in scenes::all() {
        let document = crate::read(&scene.source);
        let shown =
            |most| jsonfit_truth::check_view(&view(&scene.source, &tokens(most)), document.root());
        let [less, more] = [600, 900].map(|most| shown(most).unwrap());
        let lost = document
            .nodes()
            .find(|it| less.extent(it.id()) > more.extent(it.id()) && !it.is_container());
        assert_eq!(lost.map(|node| node.spelling()), None, "{}", scene.name);
    }
}
