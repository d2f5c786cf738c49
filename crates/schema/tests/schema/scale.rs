//! Documents at the limits.

use crate::{joined, list, schema_of, word};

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
