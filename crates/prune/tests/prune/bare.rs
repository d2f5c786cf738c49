//! The bare form.

use jsonfit_prune::{Error, Form, Pruned, Restoration, prune, restoration, revert};

use crate::{array, read, tokens};

fn bare(source: &str, most: usize) -> Pruned {
    prune(&read(source), &tokens(most).form(Form::Bare), || panic!("each cut has its own ref"))
        .unwrap()
}

fn jobs() -> String {
    let job = |id| format!(r#"{{"id":{id},"ok":{},"tags":["nightly"]}}"#, id != 140);
    format!(r#"{{"note":"{}","jobs":{}}}"#, "long ".repeat(60), array(300, job))
}

#[test]
fn only_items_are_dropped_and_the_failing_one_stays_whole() {
    let pruned = bare(&jobs(), 300);
    assert!(pruned.text.starts_with(&format!(r#"{{"note":"{}","jobs":["#, "long ".repeat(60))));
    assert!(pruned.text.contains(r#"{"id":140,"ok":false,"tags":["nightly"]}"#), "{}", pruned.text);

    let last = pruned.cuts.last().unwrap();
    let content = last.content.as_ref().unwrap();
    assert_eq!(content.text, format!("[{}]", &jobs()[last.span.range()]));
    assert!(pruned.text.contains(&format!("\"ref\":\"{}\"}}", content.hash)));
    assert!(
        matches!(restoration(&read(&pruned.text)), Ok(Restoration::Bare(refs)) if refs.len() == pruned.cuts.len())
    );
}

#[test]
fn what_is_in_no_array_cannot_give_way() {
    let pruned = bare(&format!(r#"{{"only":["{}"]}}"#, "word ".repeat(500)), 50);
    assert!(
        pruned.cuts.is_empty() && pruned.report.needs.is_some_and(|needs| needs.tokens.0 > 500)
    );
}

#[test]
fn look_alikes_are_left_alone() {
    for look_alike in [
        r#"[{"$skip":"0:2"}]"#,
        r#"[{"$skip":"1:2","ref":"0123456789abcdef"}]"#,
        r#"[{"$skip":"0:2","ref":"0123456789abcdef","x":1}]"#,
        r#"[{"$skip":"0:2","ref":"main"}]"#,
        r#"{"a":{"$skip":"0:2","ref":"0123456789abcdef"}}"#,
    ] {
        assert_eq!(restoration(&read(look_alike)), Ok(Restoration::Value(look_alike.to_owned())));
    }
}

#[test]
fn content_of_another_length_is_refused() {
    let output = read(r#"[{"$skip":"0:2","ref":"0123456789abcdef"}]"#);
    assert_eq!(revert(&output, |_| Some("[1,2]")).unwrap(), "[1,2]");
    assert!(matches!(revert(&output, |_| Some("[1]")), Err(Error::Malformed(_))));
}
