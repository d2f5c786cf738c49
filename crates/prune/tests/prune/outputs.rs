//! Snapshots of what a model sees, so that a change to it shows in review.

use jsonfit_prune::{Form, Options, prune};

use crate::{array, fit, read, scenes, tokens, view};

fn pods() -> String {
    let pod = |at: usize| {
        let (phase, state, restarts) = match at {
            17 => (
                "Running",
                r#"{"waiting":{"reason":"CrashLoopBackOff","message":"back-off 5m0s restarting container"}}"#,
                41,
            ),
            31 => ("Pending", r#"{"waiting":{"reason":"ContainerCreating"}}"#, 0),
            _ => ("Running", r#"{"running":{"startedAt":"2026-03-01T08:00:00Z"}}"#, 0),
        };
        format!(
            r#"{{"metadata":{{"name":"web-{at}","namespace":"shop","labels":{{"app":"web","tier":"front"}}}},
            "spec":{{"nodeName":"node-{}","containers":[{{"name":"app","image":"shop/web:1.4"}}]}},
            "status":{{"phase":"{phase}","containerStatuses":[{{"name":"app","restartCount":{restarts},"state":{state}}}]}}}}"#,
            at % 3
        )
    };
    format!(r#"{{"kind":"PodList","items":{}}}"#, array(120, pod))
}

fn issues(count: usize) -> String {
    let issue = |at: usize| {
        let author = ["ada", "grace"][at % 2];
        format!(
            r#"{{"number":{at},"title":"Report {at} is late","state":"{}","url":"https://example.com/issues/{at}","team":"core",
            "author":{{"login":"{author}","profile":"https://example.com/people/{author}?tab=activity","admin":false}}}}"#,
            if at % 9 == 8 { "closed" } else { "open" }
        )
    };
    array(count, issue)
}

#[test]
fn pods_with_one_failing() {
    insta::assert_snapshot!(fit(&pods(), &tokens(700)).text);
}

#[test]
fn pods_with_a_question() {
    insta::assert_snapshot!(fit(&pods(), &tokens(500).about("Which node runs web-88?")).text);
}

#[test]
fn pods_as_a_view() {
    insta::assert_snapshot!(view(&pods(), &tokens(500)));
}

#[test]
fn a_lossless_table_with_shared_values() {
    insta::assert_snapshot!(fit(&issues(9), &Options::new().form(Form::Lossless)).text);
}

#[test]
fn a_document_that_no_table_shrinks_is_unchanged() {
    let lossless = Options::new().form(Form::Lossless);
    assert!(fit("[1,2]", &lossless).unchanged && !fit(&issues(9), &lossless).unchanged);
}

#[test]
fn a_document_of_twice_the_budget_is_whole_as_a_table_unless_tables_are_off() {
    let source = array(100, |at| {
        format!(r#"{{"position_in_the_queue":{at},"is_waiting_for_review":true}}"#)
    });
    assert!(fit(&source, &tokens(700)).cuts.is_empty());
    let plain = fit(&source, &tokens(700).tables(false));
    assert!(!plain.cuts.is_empty() && !plain.text.contains("$rows"), "{}", plain.text);
}

#[test]
fn json_in_a_string() {
    let mut body = String::new();
    jsonfit_core::push_quoted(&mut body, &issues(200));
    insta::assert_snapshot!(
        fit(&format!(r#"{{"statusCode":200,"body":{body}}}"#), &tokens(500)).text
    );
}

#[test]
fn each_scene_at_each_budget() {
    for scene in scenes::all() {
        let cases = [
            ("250 tokens", tokens(250)),
            ("800 tokens", tokens(800)),
            (scene.questions[0], tokens(500).about(scene.questions[0])),
            (scene.questions[1], tokens(350).about(scene.questions[1])),
        ];
        let outputs = cases
            .map(|(case, options)| format!("# {case}\n{}\n", fit(&scene.source, &options).text));
        let views = [tokens(600), tokens(400).about(scene.questions[0])];
        let views = views.map(|options| view(&scene.source, &options)).join("\n");
        let bare = prune(&read(&scene.source), &tokens(250).form(Form::Bare), || None).unwrap();
        insta::assert_snapshot!(
            scene.name,
            format!("{views}\n{}\n# bare\n{}", outputs.join("\n"), bare.text)
        );
    }
}
