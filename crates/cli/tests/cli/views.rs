//! `jsonfit view`, and `--input` on the other commands.

use serde_json::json;

use crate::sandbox::Sandbox;

fn users(count: usize) -> String {
    let row = |id| format!("{id},user{id},{}\n", ["admin", "guest"][id % 2]);
    "id,name,role\n".to_owned() + &(0..count).map(row).collect::<String>()
}

fn reference(view: &str) -> &str {
    &view.split_once("# jsonfit ").unwrap().1[..16]
}

#[test]
fn small_input_is_shown_whole() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell("echo '{ \"a\": 1 }' | jsonfit view").text(), "{\"a\":1}\n");
    assert_eq!(sandbox.shell("printf 'make: done' | jsonfit view").text(), "make: done\n");
    assert_eq!(sandbox.run("view").text(), "");
}

#[test]
fn a_view_of_a_table_can_be_queried_and_restored() {
    let sandbox = Sandbox::new();
    sandbox.write("users.csv", users(500));
    let view = sandbox.run("view users.csv -t 300").text();
    let reference = reference(&view);
    assert!(view.starts_with(&format!("# jsonfit {reference}: CSV as JSON")), "{view}");
    assert_eq!(sandbox.run(&format!("get {reference} '$[321].name'")).json(), json!("user321"));
    sandbox.write("saved.txt", &view);
    assert_eq!(sandbox.run("restore saved.txt").text(), users(500));
}

#[test]
fn the_hint_repeats_a_format_that_was_named() {
    let sandbox = Sandbox::new();
    sandbox.write("names.txt", users(500).replace(',', "_"));
    let fitted = sandbox.run("fit names.txt --input csv -t 300").json();
    let hinted = crate::sandbox::hinted(&fitted).unwrap();
    assert!(hinted.contains("--input csv"), "{hinted}");
    assert!(sandbox.shell(hinted).text().contains("_user"));
}

#[test]
fn other_commands_refuse_other_formats_and_name_view() {
    let sandbox = Sandbox::new();
    sandbox.write("users.csv", users(2));
    for command in ["fit", "get", "schema", "redact"] {
        sandbox.run(&format!("{command} users.csv")).exits(1, "jsonfit view");
        assert!(sandbox.run(&format!("{command} users.csv --input auto")).text().contains("role"));
    }
    sandbox.run("view jobs.json users.csv --input xml").exits(1, "jobs.json: the input cannot");
    sandbox.shell("echo hello there | jsonfit --input auto").exits(1, "plain text");
}

#[test]
fn files_share_one_budget() {
    let sandbox = Sandbox::new();
    sandbox.write("users.csv", users(500));
    sandbox.write("note.txt", "all is well");
    let view = sandbox.shell("jsonfit view jobs.json note.txt users.csv -t 700 | tee out").text();
    let headings = Vec::from_iter(view.lines().filter(|line| line.starts_with("==> ")));
    assert_eq!(headings, ["==> jobs.json <==", "==> note.txt <==", "==> users.csv <=="]);
    assert!(view.contains("<==\nall is well\n"));
    assert!(sandbox.run("count out").json().as_u64().unwrap() <= 700);
    sandbox.run("restore out").exits(1, "several parts");
}

#[test]
fn a_file_named_as_a_later_command_is_still_fitted() {
    let sandbox = Sandbox::new();
    sandbox.write("view", "[1, 2]");
    sandbox.write("other", "[3]");
    assert_eq!(sandbox.run("view -t 100").exits(0, "the file named view").out, "[1,2]\n");
    assert_eq!(sandbox.run("view other").text(), "[3]\n");
}
