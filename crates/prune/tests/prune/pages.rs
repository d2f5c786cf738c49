//! Pages: each gets further, and together they show everything once.

use std::collections::HashMap;

use jsonfit_core::{Kind, Node};
use jsonfit_prune::{Form, Offset, Options, Pruned, prune};
use jsonfit_tokens::{Encoding, Tokenizer};
use jsonfit_truth::{Extent, check_condensate, check_view};
use proptest::prelude::*;

use crate::documents::document;
use crate::{REF, array, config, fit, read, tokens, view};

fn next_offset(page: &str) -> Option<Offset> {
    let hint = page.lines().next()?.split(r#"","#).take(2).find(|it| it.contains("Next: "))?;
    Some(hint.split_once("--offset ")?.1.split(' ').next()?.parse().unwrap())
}

/// Every page, by following the hints from the first.
fn pages(source: &str, options: &Options) -> Vec<Pruned> {
    let (document, mut offset, mut pages) = (read(source), Some(Offset::default()), Vec::new());
    while let Some(here) = offset {
        let page = prune(&document, &options.clone().offset(here.clone()), || Some(REF.into()));
        offset = next_offset(&page.as_ref().unwrap().text);
        assert!(offset != Some(here) && pages.len() <= source.len(), "the pages do not end");
        pages.push(page.unwrap());
    }
    pages
}

fn users(count: usize) -> String {
    array(count, |id| format!(r#"{{"id":{id},"login":"user{id}"}}"#))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn pages_show_each_value_once(source in document(), is_view: bool, most in 150usize..500) {
        let document = read(&source);
        let (root, mut seen) = (document.root(), HashMap::new());
        let check = if is_view { check_view } else { check_condensate };
        let scalars: Vec<Node> = root.subtree().filter(|node| !node.is_container()).collect();
        for page in pages(&source, &tokens(most).view(is_view).whole_rows(true)) {
            prop_assert_eq!(Encoding::O200k.count(&page.text).0 <= most, page.report.needs.is_none());
            let shown = check(&page.text, root).map_err(|it| TestCaseError::fail(format!("{it}\n{}", page.text)))?;
            for node in &scalars {
                let inner = node.held().is_some_and(|it| it.subtree().any(|it| shown.extent(it.id()).is_some()));
                let extent = inner.then_some(Extent::Chars(0)).or(shown.extent(node.id()));
                seen.entry(node.id()).or_insert_with(Vec::new).extend(extent);
            }
        }
        for node in scalars {
            let extents = &seen[&node.id()];
            let is_in_parts = node.kind() == Kind::String && !extents.is_empty() && !extents.contains(&Extent::Whole);
            prop_assert!(extents == &[Extent::Whole] || is_in_parts, "{} was seen as {:?}", node.spelling(), extents);
        }
    }
}

#[test]
fn a_page_keeps_the_source_s_indexes_and_names_the_next() {
    let text = fit(&users(900), &tokens(500).offset(40.into())).text;
    let next = next_offset(&text).unwrap();
    assert!(text.contains(r#"{"$skip":"0:40"},[40,"user40"]"#), "{text}");
    assert!(text.ends_with(&format!("{{\"$skip\":\"{next}:900\"}}]}}}}\n")), "{text}");
    assert!(view(&users(900), &tokens(300).offset(40.into())).contains("\n40 | 40 | user40\n"));
}

#[test]
fn even_a_small_page_has_a_hint() {
    for is_view in [false, true] {
        let pages = pages(&users(40), &tokens(100).view(is_view));
        assert!(pages.iter().all(|page| page.report.needs.is_none()));
        assert!(pages.last().unwrap().text.contains("user39"));
    }
}

#[test]
fn the_budget_that_a_page_asks_for_will_do() {
    let source = format!(r#"{{"{}":1,"b":2}}"#, "a very long key ".repeat(80));
    let needs = fit(&source, &tokens(20).offset(0.into())).report.needs.unwrap();
    assert_eq!(fit(&source, &tokens(needs.tokens.0).offset(0.into())).report.needs, None);
}

#[test]
fn the_pages_of_a_string_join_up_to_it() {
    let text = "ก…[+1 chars] and so on ".repeat(200);
    let piece = |page: &Pruned| {
        let data = read(&page.text).root().get("data").unwrap().as_str().unwrap().into_owned();
        let marker = |text: &str| text.find(" chars]").map(|at| at + " chars]".len());
        let is_first = next_offset(&page.text).is_some() && data.starts_with('ก');
        let start = if is_first { 0 } else { marker(&data).unwrap() };
        let end = if next_offset(&page.text).is_some() {
            data.rfind("…[+").unwrap()
        } else {
            data.len()
        };
        data[start..end].replace("…[+0 chars]", "")
    };
    assert_eq!(
        pages(&format!("\"{text}\""), &tokens(300)).iter().map(piece).collect::<String>(),
        text
    );
}

#[test]
fn an_item_that_is_larger_than_a_page_is_paged_in_turn() {
    let source = array(3, |id| format!(r#"{{"name":"big{id}","rows":{}}}"#, users(500)));
    let text = fit(&source, &tokens(400).form(Form::Page)).text;
    assert!(text.contains("big0") && !text.contains("big1"), "{text}");
    assert_eq!(next_offset(&text), Some("0.1".parse().unwrap()));
}

#[test]
fn a_sample_s_hint_never_asks_for_the_same_output() {
    let map: Vec<_> = (0..2000).map(|at| format!(r#""k{at}":{at}"#)).collect();
    let mut held = String::new();
    jsonfit_core::push_quoted(&mut held, &users(500));
    for source in [format!("{{{}}}", map.join(",")), held] {
        let text = fit(&source, &tokens(500)).text;
        assert!(text.contains(" --offset ") || text.contains(":]'"), "{text}");
    }
}

#[test]
fn an_offset_is_numbers_joined_by_dots() {
    assert_eq!("40.2.1300".parse::<Offset>().unwrap().after(5).to_string(), "45.2.1300");
    for wrong in ["", "-1", "1.", "x"] {
        assert_eq!(wrong.parse::<Offset>(), Err(jsonfit_prune::Error::Offset));
    }
}
