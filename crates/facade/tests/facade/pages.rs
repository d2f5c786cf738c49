//! Following hints ends, and pages show everything once, under one ref.

use jsonfit::core::Document;
use jsonfit::{Fitted, Fitter, GetOptions, Input, Options, Status};
use jsonfit_truth::check_view;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, from_value, json};

use crate::{fitter, rows};

/// A question and the options to answer it with, as one map.
type Call = Map<String, Value>;

fn call(arguments: Value) -> Call {
    from_value(arguments).unwrap()
}

fn get<'a>(base: &Fitter, input: impl Into<Input<'a>>, call: &Call) -> Fitted {
    let (question, options): (Call, Call) =
        call.clone().into_iter().partition(|(name, _)| GetOptions::NAMES.contains(&name.as_str()));
    let fitter = base.with(&from_value(options.into()).unwrap()).unwrap().with_default_budget();
    fitter.get(input, &from_value(question.into()).unwrap()).unwrap()
}

fn hint(output: &str) -> String {
    match output.parse::<Value>() {
        Ok(json) => json["hint"].as_str().unwrap_or_default().to_owned(),
        Err(_) => output.lines().next().unwrap().to_owned(),
    }
}

/// The call that an output's hint makes, read as the command would.
fn hinted(output: &Fitted) -> Option<Call> {
    let hint = hint(&output.text);
    let words = shlex::split(hint.split_once("jsonfit get ")?.1).unwrap();
    assert_eq!(words[0], output.reference.unwrap().to_string());
    let (mut call, mut words) = (Call::new(), words.into_iter().skip(1));
    while let Some(word) = words.next() {
        let name = if word == "-t" { "--tokens" } else { &word };
        let (name, value) = match name.strip_prefix("--").map(|name| name.replace('-', "_")) {
            None => ("path".to_owned(), word.into()),
            Some(name) if ["view", "desc", "no_tables", "pretty"].contains(&&*name) => {
                (name, true.into())
            }
            Some(name) => {
                let value = words.next().unwrap();
                (name, value.parse::<u64>().map_or(value.into(), Value::from))
            }
        };
        assert!(call.insert(name, value).is_none(), "{hint}");
    }
    Some(call)
}

/// Each call and its output, from the first until there is no hint to follow.
fn follow(base: &Fitter, source: &str, first: Call) -> Vec<(Call, Fitted)> {
    let mut steps = vec![(first.clone(), get(base, source, &first))];
    while let Some((call, last)) = steps.last().and_then(|(_, it)| Some((hinted(it)?, it))) {
        let output = get(base, Input::Ref(last.reference.unwrap()), &call);
        assert!(steps.iter().all(|(_, it)| it.text != output.text), "again: {}", output.text);
        assert!(output.misses.is_empty() && output.notes.is_empty(), "{output:?}");
        steps.push((call, output));
    }
    steps
}

/// Makes texts in which no ideograph occurs twice, so that each can be traced through any layout.
struct Marks(std::ops::RangeFrom<u32>);

impl Marks {
    fn text(&mut self, words: usize) -> String {
        self.0
            .by_ref()
            .take(words)
            .flat_map(char::from_u32)
            .map(|it| format!("{it} word "))
            .collect()
    }

    fn row(&mut self, die: u8) -> Value {
        let more = match die % 16 {
            0 => json!(self.text(70)),
            1 => (0..40).map(|_| json!({"step": self.text(1)})).collect(),
            2 => json!(json!({"held": [self.text(2), self.text(30)]}).to_string()),
            3..8 => json!([self.text(1), self.text(1)]),
            _ => Value::Null,
        };
        let state = if die.is_multiple_of(23) { "failed" } else { "ok" };
        json!({"id": self.text(1), "ms": die, "state": state, "tail": more})
    }
}

fn marks_in(text: &str) -> Vec<char> {
    text.chars().filter(|it| ('\u{4E00}'..='\u{9FFF}').contains(it)).collect()
}

fn document(dice: &[u8]) -> String {
    let mut marks = Marks(0x4E00..);
    let mut rows = || dice.iter().map(|&die| marks.row(die)).collect::<Vec<_>>();
    let map: Call = rows().into_iter().enumerate().map(|(at, it)| (format!("k{at}"), it)).collect();
    let (items, held) = (rows(), Value::from(rows()).to_string());
    json!({"body": held, "it's": map, "items": items, "log": marks.text(4 * dice.len())})
        .to_string()
}

fn questions() -> Vec<Value> {
    vec![
        json!({}),
        json!({"offset": 0}),
        json!({"fields": "items.id,items.tail"}),
        json!({"path": "items"}),
        json!({"path": "items[2:]"}),
        json!({"path": "items[1:-2]", "fields": "id,tail"}),
        json!({"path": "items[1:]", "offset": 1}),
        json!({"path": "items[::2]"}),
        json!({"path": "items[?@.ms>60]"}),
        json!({"path": "items[?@.state=='ok']", "fields": "id,tail"}),
        json!({"path": "items[*].tail", "offset": 0}),
        json!({"path": "items", "sort": "ms", "desc": true, "limit": 12}),
        json!({"path": "$[\"it's\"]"}),
        json!({"path": "$[\"it's\"]", "sort": "ms"}),
        json!({"path": "$..id", "offset": 0}),
        json!({"path": "body"}),
        json!({"path": "body[1:9]"}),
        json!({"path": "log"}),
        json!({"path": "log", "from": 9}),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn hints_end_and_pages_show_everything_once(
        dice in prop::collection::vec(any::<u8>(), 4..24),
        question in select(questions()),
        tokens in 100usize..700,
        is_view: bool,
    ) {
        let (base, source, mut first) = (fitter(Options::new()), document(&dice), call(question));
        first.extend(call(json!({"tokens": tokens, "view": is_view})));
        let steps = follow(&base, &source, first);
        let is_page = |(_, output): &(Call, Fitted)| hint(&output.text).contains("One page");
        let Some(start) = steps.iter().position(is_page) else { return Ok(()) };

        let mut whole = steps[start].0.clone();
        whole.insert("raw".to_owned(), true.into());
        let asked = steps[..start].last().map(|(_, before)| Input::Ref(before.reference.unwrap()));
        let all = get(&base, asked.unwrap_or(source.as_str().into()), &whole).text;
        let pages = &steps[start..];
        let mut seen: Vec<_> = pages.iter().flat_map(|(_, page)| marks_in(&page.text)).collect();
        let mut expected = marks_in(&all);
        if is_view && !whole.contains_key("fields") {
            // Large rows show their telling columns, of which the id is one.
            let ids: Vec<_> = all.split("\"id\":\"").skip(1).flat_map(|it| it.chars().next()).collect();
            expected.retain(|mark| ids.contains(mark) || seen.contains(mark));
        }
        seen.sort_unstable();
        expected.sort_unstable();
        let texts: String = pages.iter().map(|(_, page)| page.text.as_str()).collect();
        prop_assert_eq!(String::from_iter(seen), String::from_iter(expected), "{}", texts);
        for (call, page) in &pages[1..] {
            prop_assert_eq!(page.reference, pages[0].1.reference);
            prop_assert_eq!(call.get("tokens"), pages[0].0.get("tokens"));
        }
    }
}

fn wrapped(count: usize) -> String {
    format!(r#"{{"total":{count},"jobs":{}}}"#, rows(count))
}

#[test]
fn paging_a_whole_array_stores_at_most_twice_its_size() {
    let (base, source) = (fitter(Options::new()), wrapped(600));
    let reference = base.with(&Options::new().tokens(300)).unwrap().fit(&source).unwrap().reference;
    let mut references = Vec::from_iter(reference);
    for is_view in [false, true] {
        for path in ["jobs[:]", "jobs[70:]", "jobs[100:300]", "jobs[300:500]"] {
            let first = call(json!({"path": path, "tokens": 500, "view": is_view}));
            let pages = follow(&base, &source, first);
            assert!(pages.len() > 2);
            references.extend(pages.iter().flat_map(|(_, page)| page.references.clone()));
        }
    }
    let entries = base.store().list().unwrap();
    assert!(references.iter().all(|it| entries.iter().any(|entry| entry.reference == *it)));
    assert!(entries.iter().map(|entry| entry.bytes as usize).sum::<usize>() <= 2 * source.len());
}

#[test]
fn a_slice_is_plain_if_it_fits_and_else_keeps_the_list_s_indexes() {
    let (base, source) = (fitter(Options::new().tokens(300)), wrapped(600));
    let small = get(&base, &source, &call(json!({"path": "jobs[40:42]", "fields": "id"})));
    assert_eq!(small.text, "[{\"id\":40},{\"id\":41}]\n");

    let pages = follow(&base, &source, call(json!({"path": "jobs[40:-500]"})));
    let (first, last) = (&pages[0].1.text, &pages.last().unwrap().1.text);
    assert!(first.contains(r#"[{"$skip":"0:40"},[40,"#), "{first}");
    assert!(last.contains(r#""job-99""#) && last.contains(r#"{"$skip":"100:600"}"#), "{last}");
}

#[test]
fn a_view_of_a_list_is_true_of_the_source() {
    let base = fitter(Options::new().tokens(300).view(true));
    let source = format!(r#"{{"jobs":{}}}"#, rows(90));
    let document = Document::parse(&source).unwrap();
    for question in [
        json!({"path": "jobs"}),
        json!({"path": "jobs[20:70]"}),
        json!({"sort": "name", "desc": true}),
        json!({"path": "jobs[*].name", "offset": 3}),
    ] {
        let (_, view) = follow(&base, &source, call(question)).swap_remove(0);
        assert!(view.text.contains("\n## jobs[*]"), "{}", view.text);
        assert_eq!(check_view(&view.text, document.root()).err(), None, "{}", view.text);
        assert_eq!(base.restore(&view.text).unwrap(), source);
    }
}

#[test]
fn a_view_of_matches_or_of_a_sorted_map_says_which_each_row_is() {
    let base = fitter(Options::new().tokens(200).view(true));
    let filter = call(json!({"path": "jobs[?@.id>=300]", "fields": "name", "offset": 0}));
    let view = get(&base, wrapped(600), &filter).text;
    assert!(view.contains("only the matches") && view.contains("\n300 | job-300\n"), "{view}");

    let map: Call = (0..300).map(|at| (format!("k{at}"), json!({"n": at}))).collect();
    let map = json!({"sizes": map}).to_string();
    let view = get(&base, &map, &call(json!({"sort": "n", "desc": true}))).text;
    assert!(view.contains("## sizes[*]: ") && view.contains("\nk299 | 299\nk298 |"), "{view}");
    let first = get(&base, &map, &call(json!({"sort": "n", "limit": 1}))).text;
    assert_eq!(first, "[{\"path\":\"$.sizes.k0\",\"value\":{\"n\":0}}]\n");

    let counts = get(&base, wrapped(600), &call(json!({"count_by": "name"}))).text;
    assert!(counts.contains("\n## [*]: "), "{counts}");
}

#[test]
fn a_question_with_a_secret_is_not_repeated() {
    let secret = ["ghp", &"a1B2c3".repeat(6)].join("_");
    let question = json!({"path": format!("jobs[?@.name!='{secret}']"), "offset": 0});
    let base = fitter(Options::new().tokens(300).view(true));
    let pages = follow(&base, &wrapped(90), call(question));
    assert!(pages.len() > 1 && pages.iter().all(|(_, page)| !page.text.contains(&secret)));
}

#[test]
fn a_tool_s_hint_repeats_the_question_and_the_options() {
    let base = fitter(Options::new()).with_tool("json_get");
    let hint_of = |arguments| hint(&get(&base, wrapped(600), &call(arguments)).text);
    let json = hint_of(json!({"path": "jobs[9:500]", "tokens": 300, "no_tables": true}));
    assert!(json.contains(r#"", path="$[:500]", offset=""#), "{json}");
    assert!(json.ends_with(r#"", tokens=300, no_tables=true)"#), "{json}");
    let view = hint_of(json!({"sort": "id", "fields": "id,name", "max_bytes": 600, "view": true}));
    assert!(view.contains(r#"", sort="id", fields=["id,name"], offset=""#), "{view}");
    assert!(view.ends_with(r#"", max_bytes=600, view=true)"#), "{view}");
}

#[test]
fn without_pages_an_offset_drops_what_comes_before_it() {
    let (base, source) = (fitter(Options::new()), r#"{"a":[1,2],"b":[3,"héllo",4],"c":"[5,6]"}"#);
    for (path, offset, rest) in [
        ("a", "1", "[2]"),
        ("b[1]", "2", r#""llo""#),
        ("c", "1", "[6]"),
        ("b[1:]", "1", "[4]"),
        ("$", "1.1.2", r#"{"b":["llo",4],"c":"[5,6]"}"#),
    ] {
        for form in ["raw", "bare", "lossless"] {
            let answer =
                get(&base, source, &call(json!({"path": path, "offset": offset, form: true})));
            assert_eq!((answer.text.trim_end(), answer.notes.len()), (rest, 0), "{form}");
        }
    }
}

#[test]
fn an_offset_past_the_end_gets_a_note() {
    let (base, source) = (fitter(Options::new()), r#"{"a":[1,2,3],"b":"hé"}"#);
    for (path, empty, size) in [
        ("a", "[]", "3 items"),
        ("a[1:2]", "[]", "1 item"),
        ("b", "\"\"", "2 characters"),
        ("$", "{}", "2 members"),
    ] {
        for form in ["raw", "view", "no_tables"] {
            let answer = get(&base, source, &call(json!({"path": path, "offset": 3, form: true})));
            assert!(answer.text.trim_end() == empty && matches!(answer.status, Status::Done));
            assert_eq!(
                answer.notes,
                [format!("the offset 3 is past the end: the answer has {size}")]
            );
        }
    }
}

#[test]
fn a_bare_output_that_is_not_stored_names_no_ref() {
    let base = fitter(Options::new().tokens(200).bare(true).no_store(true));
    let output = base.fit(wrapped(600)).unwrap().text;
    assert!(output.contains(r#","ref":null}"#) && !output.contains(r#""ref":""#), "{output}");
    assert!(base.restore(&output).unwrap_err().to_string().contains("nothing was stored"));
}
