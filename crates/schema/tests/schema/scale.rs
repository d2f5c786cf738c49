//! Documents at the limits.

use jsonfit_schema::{Profile, Step};

use crate::{joined, list, notation_of, read, schema_of, word};

#[test]
fn the_deepest_documents_need_no_deep_stack() {
    let nest = |open: &dyn Fn(usize) -> String, close: &str, depth: usize| {
        (0..depth).map(open).collect::<String>() + "1" + &close.repeat(depth)
    };
    let documents = [
        (nest(&|_| "[".into(), "]", 1024), "Node Node=[Node;1]|int"),
        (nest(&|_| r#"{"next":"#.into(), "}", 1024), "Node Node={next:Node|int}"),
        (nest(&|n| format!(r#"{{"{}":"#, word(n)), "}", 1024), "{g:{h:{i:"),
        (nest(&|n| format!(r#"[{{"{}":"#, word(n)), "}]", 512), "[{g:[{h:[{i:"),
    ];
    let check = move || {
        for (text, start) in documents {
            let schema = schema_of(text);
            assert!(
                schema.notation().as_str().starts_with(start),
                "{:.80}",
                schema.notation().as_str()
            );
            assert!((20..=100).contains(&schema.folded(100, &str::len).as_str().len()));
            assert!(schema.json_schema().contains("integer"));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn very_many_keys_are_a_map() {
    let member = |n: usize| format!(r#""{}":{}"#, word(n), ["1", "true", "false"][n % 3]);
    let one = schema_of(format!("{{{}}}", joined(20_000, member)));
    assert_eq!(one.notation().as_str(), "{[string]:int|bool;20000}");
    let many = schema_of(list(20_000, |n| format!("{{{}}}", member(n))));
    assert_eq!(many.notation().as_str(), "[{[string]:int|bool;1};20000]");
}

fn tree(depth: usize, node: &impl Fn(&str) -> String) -> String {
    (0..depth).fold("1".to_owned(), |below, _| node(&below))
}

fn pair(below: &str) -> String {
    format!(r#"{{"left":{below},"right":{below}}}"#)
}

/// Each object has ten more, under keys that occur once.
fn bush(depth: usize, keys: &mut usize) -> String {
    let mut text = r#"{"v":1"#.to_owned();
    for _ in 0..if depth > 0 { 10 } else { 0 } {
        *keys += 1;
        text += &format!(r#","{}":{}"#, word(*keys), bush(depth - 1, keys));
    }
    text + "}"
}

#[test]
fn a_huge_tree_has_far_fewer_fields_than_nodes() {
    let call = |below: &str| format!(r#"["add",{below},{below}]"#);
    for text in [tree(20, &pair), tree(20, &call), bush(5, &mut 0)] {
        let document = read(&text);
        let fields = Profile::of(document.root()).fields().len();
        assert!(fields * 3 < document.root().size(), "{fields}");
    }
}

#[test]
fn a_huge_tree_keeps_its_names_and_leaves_a_table_its_columns() {
    let rows = list(40, |n| format!(r#"{{"id":{n},"state":"ok"}}"#));
    let table = (0..20).fold(rows, |inner, _| format!("[{inner}]"));
    let text = format!(r#"{{"tree":{},"table":{table}}}"#, tree(19, &pair));
    let notation = notation_of(&text);
    assert!(notation.contains("{left:") && notation.len() < 300, "{notation}");

    let document = read(&text);
    let profile = Profile::of(document.root());
    let last = profile.fields().next_back().unwrap();
    assert!(matches!(last.step(), Step::Key(key) if document.key(key).name() == "state"));
}
