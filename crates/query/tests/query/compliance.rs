//! The JSONPath Compliance Test Suite, which is kept outside the repository.

use jsonfit_core::{Document, Lineage};
use jsonfit_query::Query;
use serde_json::Value;

const SUITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/jsonpath-cts/cts.json");

fn passes(case: &Value) -> bool {
    let selector = case["selector"].as_str().unwrap();
    let Ok(strict) = Query::parse(selector) else { return case["invalid_selector"] == true };
    let text = case["document"].to_string();
    let document = Document::parse(&text).unwrap();
    let lineage = Lineage::of(&document);
    let ids = |query: &Query| -> Vec<_> {
        query.select(document.root()).unwrap().iter().map(|node| node.id()).collect()
    };
    let found = ids(&strict);
    let nodes = found.iter().map(|&id| document.node(id));
    let values: Value =
        nodes.clone().map(|node| node.minified().parse::<Value>().unwrap()).collect();
    let has_true_paths = nodes
        .clone()
        .all(|node| ids(&Query::parse(lineage.path(node).as_str()).unwrap()) == [node.id()]);
    let is_expected = case["result"] == values
        || case["results"].as_array().is_some_and(|orders| orders.contains(&values));
    is_expected && has_true_paths && ids(&Query::forgiving(selector).unwrap()) == found
}

#[test]
fn every_case_passes() {
    let Ok(text) = std::fs::read_to_string(SUITE) else {
        assert!(std::env::var_os("JSONFIT_NO_SKIP").is_none(), "{SUITE} is missing");
        return eprintln!("skipped: {SUITE} is missing");
    };
    let suite: Value = text.parse().unwrap();
    let cases = suite["tests"].as_array().unwrap();
    let failed: Vec<_> = cases.iter().filter(|case| !passes(case)).map(|c| &c["name"]).collect();
    assert!(failed.is_empty(), "{failed:#?}");
    assert!(cases.len() >= 703);
}
