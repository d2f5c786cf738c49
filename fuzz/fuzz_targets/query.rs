//! Bounds accept just what a second measurement says, and queries match as serde_json_path's do.
#![no_main]

use arbitrary::Arbitrary;
use jsonfit::query::{Error, Query, Question};
use jsonfit_core::{Bounds, Dialect, Document, Lineage, Measure, Node, Reader};
use jsonfit_fuzz::{Json, JsonPath, Text, read};
use serde_json::Value;

/// Each `..` multiplies an answer by the depth, and checking megabytes starves the fuzzer.
const MOST_DEPTH: usize = 16;

#[derive(Arbitrary, Debug)]
struct Case {
    /// How far each measure's least and most are from the truth.
    slack: [(i8, i8); 4],
    path: JsonPath,
    field: JsonPath,
    typed: Text,
    json: Json,
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let document = read(&case.json.0);
    bounds_are_exact(&document, case.slack);
    paths_lead_back(&document);
    if document.depth() > MOST_DEPTH {
        return;
    }
    let path = Query::parse(&case.path.0).unwrap();
    matches_as_the_peer_does(&path, &document);
    for field in [&case.field.0, &case.typed.0] {
        if let Ok(field) = Query::forgiving(field) {
            answers_are_json(&path, field, &case.typed.0, document.root());
        }
    }
    if let Ok(bounds) = case.typed.0.parse::<Bounds>() {
        assert_eq!(bounds.to_string().parse(), Ok(bounds));
    }
});

fn bounds_are_exact(document: &Document<'_>, slack: [(i8, i8); 4]) {
    fn depth(node: Node<'_>) -> usize {
        usize::from(node.is_container()) + node.children().map(depth).max().unwrap_or(0)
    }
    let nodes = document.root().subtree();
    let measured = [
        (Measure::Depth, depth(document.root())),
        (Measure::Nodes, nodes.clone().count()),
        (Measure::Width, nodes.map(|node| node.children().count()).max().unwrap()),
        (Measure::Bytes, document.source().len()),
    ];
    let (mut bounds, mut is_within) = (Bounds::default(), true);
    for ((measure, truth), (below, above)) in measured.into_iter().zip(slack) {
        let near = |slack: i8| truth.saturating_add_signed(isize::from(slack / 100));
        bounds = bounds.at_least(measure, near(below)).at_most(measure, near(above));
        is_within &= (near(below)..=near(above)).contains(&truth);
    }
    let reader = Reader::new().dialect(Dialect::Python).bounds(bounds);
    assert_eq!(reader.read(document.source().as_bytes()).is_ok(), is_within, "{bounds}");
}

fn paths_lead_back(document: &Document<'_>) {
    let lineage = Lineage::of(document);
    let is_held_root = |node: &Node<'_>| lineage.parent(*node).is_some_and(|up| !up.is_container());
    let nodes = document.nodes().filter(|node| !node.is_shadowed() && !is_held_root(node));
    for node in nodes.step_by(document.node_ids() / 8 + 1) {
        let path = lineage.path(node);
        match Query::parse(path.as_str()).and_then(|query| query.select(document.root())) {
            Ok(found) => assert!(found.iter().map(|found| found.id()).eq([node.id()]), "{path}"),
            Err(error) => assert!(matches!(error, Error::TooCostly { .. }), "{path}: {error}"),
        }
    }
}

/// The peer knows no held JSON, rounds numbers, and visits members in another order.
fn matches_as_the_peer_does(path: &Query, document: &Document<'_>) {
    let Ok(ours) = path.select(document.root()) else { return };
    let Ok(value) = document.source().parse::<Value>() else { return };
    let is_rounded = !document.hazards().is_empty() || document.source().contains("e-400");
    if is_rounded || document.nodes().any(|node| node.held().is_some()) || document.node_ids() > 300
    {
        return;
    }
    let peer = serde_json_path::JsonPath::parse(&path.to_string()).unwrap();
    let respelled = |node: &Node<'_>| node.spelling().parse::<Value>().unwrap().to_string();
    let mut ours: Vec<_> = ours.iter().map(respelled).collect();
    let mut theirs: Vec<_> = peer.query(&value).iter().map(ToString::to_string).collect();
    ours.sort();
    theirs.sort();
    assert_eq!(ours, theirs);
}

fn answers_are_json(path: &Query, field: Query, text: &str, root: Node<'_>) {
    let question = Question::new(path.clone());
    let items = |question: Question| {
        let answer = question.answer(root).ok()?.text;
        let mut items: Vec<_> = read(&answer).root().children().map(Node::minified).collect();
        items.sort();
        Some(items)
    };
    if let (Some(all), Some(sorted)) =
        (items(question.clone()), items(question.clone().sort(field.clone())))
    {
        // Sorting one value sorts the items that it wraps.
        assert!(path.is_singular() || all == sorted, "sorting changes only the order");
    }
    items(question.clone().find(text));
    items(question.clone().count_by(field.clone()));
    items(question.fields([field]));
}
