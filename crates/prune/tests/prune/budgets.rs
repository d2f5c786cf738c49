//! What gives way as the budget shrinks, and what happens at its edges.

use jsonfit_core::{Bounds, Measure, Reader};
use jsonfit_prune::{Error, Form, Hint, Options, Restoration, SchemaMode, prune, restoration};
use jsonfit_tokens::{Encoding, Tokenizer};

use crate::{REF, array, data, fit, read, tokens};

fn users(count: usize) -> String {
    array(count, |id| format!(r#"{{"id":{id},"login":"user{id}","active":true}}"#))
}

fn member(output: &str, key: &str) -> Option<String> {
    read(output).root().get(key).map(|node| node.as_str().map_or(node.minified(), Into::into))
}

#[test]
fn a_document_that_fits_is_only_minified_and_needs_no_ref() {
    let pruned =
        prune(&read("{ \"a\": [1.50, \"\\u0e01\"] }"), &tokens(100), || panic!("no ref is needed"))
            .unwrap();
    assert_eq!((pruned.text.as_str(), pruned.unchanged), ("{\"a\":[1.50,\"ก\"]}\n", true));
    assert_eq!(pruned.report.checks.exact, 0);
}

#[test]
fn nothing_is_cut_without_a_budget() {
    for options in [Options::new(), Options::new().ratio(1.0)] {
        assert!(fit(&users(3000), &options).unchanged);
    }
}

#[test]
fn a_document_that_would_pass_for_a_condensate_gets_an_envelope() {
    assert_eq!(
        fit(r#"{"$fit":1,"x":NaN}"#, &tokens(100)).text,
        "{\"$fit\":null,\"data\":{\"$$fit\":1,\"x\":{\"$num\":\"NaN\"}}}\n"
    );
}

#[test]
fn a_table_is_tried_before_anything_is_cut() {
    let source = users(40);
    let pruned = fit(&source, &tokens(Encoding::O200k.count(&source).0 * 3 / 4));
    assert!(
        pruned.cuts.is_empty()
            && pruned.text.starts_with("{\"$fit\":null")
            && pruned.text.contains("$cols")
    );
}

#[test]
fn json_in_a_string_is_stored_even_when_all_of_it_is_shown() {
    let mut source = String::new();
    jsonfit_core::push_quoted(&mut source, &read(&users(30)).root().pretty());
    let text = fit(&source, &tokens(600)).text;
    assert!(text.contains("user29") && !text.contains("$skip"), "{text}");
    assert_eq!(restoration(&read(&text)), Ok(Restoration::Stored(REF.to_owned())));
}

#[test]
fn no_ref_is_named_where_all_is_kept_over_the_budget() {
    let source = format!(r#"{{"rows":{},"ratio":NaN}}"#, users(40));
    for schema in [SchemaMode::Auto, SchemaMode::None] {
        let pruned = fit(&source, &tokens(20).schema(schema).keep([read(&source).root().id()]));
        assert!(pruned.report.needs.is_some() && pruned.text.starts_with("{\"$fit\":null"));
    }
}

#[test]
fn nothing_is_called_elided_where_tables_leave_room_for_all() {
    let note = "ü é ñ ø å ß ç ü é ñ ø å ß ç ü é ñ";
    let source = array(120, |at| format!(r#"{{"log":"{note}","title":"","url":{at}}}"#));
    let whole = (10..40).filter(|&percent| {
        let options = Options::new().ratio(f64::from(percent) / 100.0).schema(SchemaMode::None);
        let pruned = fit(&source, &options);
        assert!(!pruned.cuts.is_empty() || !pruned.text.contains("elided"), "{}", pruned.text);
        pruned.cuts.is_empty()
    });
    assert!(whole.count() > 0);
}

#[test]
fn a_cut_document_uses_nearly_all_its_budget_with_few_counts() {
    for most in [300, 1000, 4000, 16000] {
        let report = fit(&users(5000), &tokens(most)).report;
        assert!((most * 9 / 10..=most).contains(&report.tokens.unwrap().0), "{report:?}");
        assert!(report.checks.exact <= 10, "{report:?}");
    }
}

#[test]
fn a_ratio_is_a_share_of_the_minified_bytes() {
    let source = users(2000);
    let share = fit(&source.replace(',', " , "), &Options::new().ratio(0.1)).text.len() as f64
        / source.len() as f64;
    assert!((0.09..=0.1).contains(&share), "{share}");
    for ratio in [0.0, -1.0, f64::NAN] {
        assert_eq!(
            prune(&read("1"), &Options::new().ratio(ratio), || None).unwrap_err(),
            Error::Ratio
        );
    }
}

#[test]
fn the_schema_outlasts_the_sample_and_the_hint() {
    let text = fit(&users(500), &tokens(45)).text;
    assert_eq!(member(&text, "schema").unwrap(), "[{id:int,login:string,active:true};500]");
    assert_eq!((member(&text, "data"), member(&text, "hint")), (None, None));
}

#[test]
fn a_large_schema_folds_unless_it_must_be_whole() {
    let settings: Vec<_> = (0..400u32)
        .map(|n| {
            format!(
                r#""{}":{}"#,
                word(n),
                ["1", "\"a\"", "[true]", "{\"on\":null}"][n as usize % 4]
            )
        })
        .collect();
    let source = format!(r#"{{"rows":{},"settings":{{{}}}}}"#, users(300), settings.join(","));
    let schema = |mode| member(&fit(&source, &tokens(600).schema(mode)).text, "schema");
    assert!(Encoding::O200k.count(&schema(SchemaMode::Auto).unwrap()).0 <= 300);
    assert!(schema(SchemaMode::Whole).is_some_and(|whole| !whole.contains('…')));
    assert_eq!(schema(SchemaMode::None), None);
    assert!(fit(&source, &tokens(600).schema(SchemaMode::Whole)).report.needs.is_some());
}

fn word(number: u32) -> String {
    let syllables = ["log", "max", "tls", "dir", "use", "net", "gc", "io"];
    (0..3)
        .map(|place| syllables[(number >> (3 * place) & 7) as usize])
        .collect::<Vec<_>>()
        .join("_")
}

#[test]
fn the_hint_is_worded_for_its_front_end() {
    let hint = |hint| member(&fit(&users(900), &tokens(600).hint(hint)).text, "hint");
    let command = hint(Hint::Command("--namespace a".to_owned())).unwrap();
    assert!(
        command.contains(&format!("jsonfit get {REF} '$["))
            && command.ends_with(":]' --namespace a"),
        "{command}"
    );
    assert!(
        hint(Hint::Tool("json_get".to_owned()))
            .unwrap()
            .contains(&format!("json_get(ref=\"{REF}\", path=\"$["))
    );
    assert_eq!(hint(Hint::Text("Ask me.".to_owned())).as_deref(), Some("Ask me."));
    assert_eq!(hint(Hint::Text(String::new())), None);
}

#[test]
fn a_key_cannot_break_out_of_the_hint_s_quotes() {
    let source = format!(r#"{{"x'; ls '":{}}}"#, users(900));
    let hint = member(&fit(&source, &tokens(2000)).text, "hint").unwrap();
    assert!(
        hint.contains(r#"'$["x\u0027; ls \u0027"]["#) && hint.matches('\'').count() == 2,
        "{hint}"
    );
}

#[test]
fn an_unstored_sample_says_so_and_cannot_be_restored() {
    let text = prune(&read(&users(900)), &tokens(500), || None).unwrap().text;
    assert!(
        text.starts_with("{\"$fit\":null")
            && text.contains("not stored")
            && !text.contains("jsonfit get")
    );
    assert!(matches!(restoration(&read(&text)), Err(Error::Incomplete(_))));
}

#[test]
fn outputs_that_cannot_unfold_are_refused() {
    let unfolded = |members: &str| restoration(&read(&format!("{{\"$fit\":null,{members}}}")));
    assert_eq!(
        unfolded(r#""data":{"$$cols":1}"#),
        Ok(Restoration::Value(r#"{"$cols":1}"#.to_owned()))
    );
    assert_eq!(unfolded(r#""v":2,"data":1"#), Err(Error::Version));
    assert!(matches!(unfolded(r#""data":"a…[+3 chars]""#), Err(Error::Incomplete(_))));
    for malformed in [
        r#""data":{"$same":"gone"}"#,
        r#""shared":{"a":[{"$same":"a"}]},"data":{"$same":"a"}"#,
        r#""data":{"$cols":["a"],"$rows":[[1,2]]}"#,
        r#""data":{"$cols":["a",["a","b"]],"$rows":[]}"#,
        r#""data":{"$num":"1"}"#,
    ] {
        assert!(matches!(unfolded(malformed), Err(Error::Malformed(_))), "{malformed}");
    }
}

#[test]
fn maps_wide_objects_and_long_strings_give_way() {
    let entries: Vec<_> = (0..5000).map(|n| format!(r#""pkg-{n}":"1.{n}.0""#)).collect();
    assert!(data(&format!("{{{}}}", entries.join(",")), &tokens(300)).contains("\"$more\":49"));
    assert!(data(&format!("\"{}\"", "a".repeat(2_000_000)), &tokens(300)).contains(" chars]"));
}

#[test]
fn the_deepest_document_fits_a_small_stack() {
    let test = || {
        for (open, close) in [("[0,", "]"), ("{\"error\":", "}")] {
            let source = format!(
                "{}\"{}\"{}",
                open.repeat(1024),
                "word ".repeat(40_000),
                close.repeat(1024)
            );
            let document = read(&source);
            for form in [Form::Ranked, Form::Page, Form::Bare] {
                assert!(
                    !prune(&document, &tokens(20_000).form(form).about("word"), || None)
                        .unwrap()
                        .text
                        .is_empty()
                );
            }
            let with_envelope = format!("{}NaN{}", open.repeat(1024), close.repeat(1024));
            let output =
                prune(&read(&with_envelope), &Options::new().form(Form::Lossless), || None)
                    .unwrap()
                    .text;
            let deeper = Reader::new().bounds(Bounds::default().at_most(Measure::Depth, 1026));
            assert_eq!(
                restoration(&deeper.read(output.as_bytes()).unwrap()),
                Ok(Restoration::Value(with_envelope))
            );
            assert_eq!(
                prune(&deeper.read(output.as_bytes()).unwrap(), &tokens(9), || None).unwrap_err(),
                Error::TooDeep
            );
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}
