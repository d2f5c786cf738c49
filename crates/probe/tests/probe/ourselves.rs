//! The probe on jsonfit's own parser and formatter.

use jsonfit_core::{Dialect, Document, Kind, Reader};
use jsonfit_probe::Probe;

use crate::within;

const DIALECTS: [Dialect; 3] = [Dialect::Strict, Dialect::Python, Dialect::Lenient];

/// Every node's key, kind, number of children and value.
fn values(document: &Document<'_>) -> Vec<(Option<String>, Kind, usize, Option<String>)> {
    let nodes = document.root().subtree().map(|node| {
        let scalar = || node.as_str().unwrap_or(node.spelling().into()).into_owned();
        let key = node.key().map(|key| key.name().into_owned());
        (key, node.kind(), node.children().count(), (!node.is_container()).then(scalar))
    });
    nodes.collect()
}

#[test]
fn the_reader_accepts_what_is_inside_and_refuses_what_is_outside() {
    for dialect in DIALECTS {
        for bounds in
            ["depth<=10000", "depth in [2,6], width in [1,50]", "nodes in [5,99], bytes<=400"]
        {
            let reader = Reader::new().dialect(dialect).bounds(bounds.parse().unwrap());
            let probe = within(bounds).dialect(dialect).rejects_outside(true);
            let verdict = probe.check(|text| reader.inspect(text.as_bytes()).is_ok()).unwrap();
            assert!(verdict.holds(), "{dialect}, {bounds}: {verdict}");
        }
    }
}

#[test]
fn the_default_depth_limit_is_found() {
    let reader = Reader::new().dialect(Dialect::Python);
    let verdict = Probe::new().check(|text| reader.read(text.as_bytes()).is_ok()).unwrap();
    assert_eq!(crate::counterexample(&verdict), crate::nested(1025));
}

#[test]
fn the_formatter_loses_nothing_and_is_idempotent() {
    for dialect in DIALECTS {
        let reader = Reader::new().dialect(dialect).bounds("depth<=1100".parse().unwrap());
        let verdict = within("depth<=1100").dialect(dialect).cases(500).check(|text| {
            let document = reader.read(text.as_bytes()).unwrap();
            let (minified, pretty) = (document.root().minified(), document.root().pretty());
            [&minified, &pretty].iter().all(|text| {
                let again = reader.read(text.as_bytes()).unwrap();
                values(&again) == values(&document)
                    && again.root().minified() == minified
                    && again.root().pretty() == pretty
            })
        });
        assert_eq!(verdict.unwrap().to_string(), "holds", "{dialect}");
    }
}
