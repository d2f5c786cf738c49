use jsonfit_core::{Bounds, Dialect, Measure, Reader};
use jsonfit_probe::{Error, Probe};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};

use crate::{nested, within};

const MEASURES: [Measure; 4] = [Measure::Depth, Measure::Nodes, Measure::Width, Measure::Bytes];

fn measures(document: &str) -> [usize; 4] {
    let reader = Reader::new().dialect(Dialect::Python).bounds("depth<=99999".parse().unwrap());
    let found = reader.inspect(document.as_bytes()).unwrap();
    [found.depth, found.nodes, found.width, found.bytes]
}

fn contains(bounds: Bounds, measures: [usize; 4]) -> bool {
    let within =
        |(m, found)| (bounds.least(m)..=bounds.most(m).unwrap_or(usize::MAX)).contains(&found);
    MEASURES.into_iter().zip(measures).all(within)
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn hazards_come_first_and_in_order() {
    let scalars = ["1e999", "NaN", "Infinity", "-Infinity", r#""\ud800""#].map(String::from);
    let expected = [&scalars[..], &[50, 1100, 9900].map(nested)].concat();
    assert_eq!(Probe::new().documents().unwrap().take(8).collect::<Vec<_>>(), expected);
}

#[test]
fn each_dialect_has_its_own_hazards() {
    let all = [Dialect::Strict, Dialect::Python, Dialect::Lenient];
    for (hazard, expected) in [
        ("9007199254740993", [true, true, true]),
        ("-123456789012345678901234567890", [true, true, true]),
        (r#""\u0000""#, [true, true, true]),
        ("NaN", [false, true, true]),
        (r#"{"a":0,"a":1}"#, [false, true, false]),
        ("\u{FEFF}[0]", [false, false, true]),
        ("[/**/0]//", [false, false, true]),
        ("[0,]", [false, false, true]),
        ("{}\r\n\r\n{}", [false, false, true]),
        ("[][]", [false, false, true]),
    ] {
        let has = |dialect| Probe::new().dialect(dialect).documents().unwrap().any(|d| d == hazard);
        assert_eq!(all.map(has), expected, "{hazard}");
    }
}

#[test]
fn hazards_are_wrapped_to_meet_lower_bounds() {
    let first = |bounds| within(bounds).documents().unwrap().next().unwrap();
    assert_eq!(first("depth>=2"), "[[1e999]]");
    assert_eq!(first("width>=3"), "[1e999,0,0]");
    assert_eq!(first("bytes>=7"), "1e999  ");
}

#[test]
fn each_bound_is_reached_as_an_array_and_as_an_object() {
    for (bounds, measure, reached) in [
        ("depth<=7", 0, 7),
        ("nodes<=20", 1, 20),
        ("width<=300", 2, 300),
        ("bytes<=5000", 3, 5000),
        ("nodes<=20", 0, 20),
        ("depth<=100, nodes<=20", 2, 19),
        ("depth<=2, width<=5, nodes<=1000", 1, 31),
        ("depth>=60", 0, 60),
    ] {
        for opener in ['[', '{'] {
            let mut documents = within(bounds).cases(0).documents().unwrap();
            let found =
                documents.any(|d| d.starts_with(opener) && measures(&d)[measure] == reached);
            assert!(found, "{bounds} as {opener}");
        }
    }
}

#[test]
fn outside_is_one_past_each_bound() {
    let outside = |bounds| within(bounds).outside().unwrap();
    assert_eq!(outside("depth<=1"), ["[[]]", r#"{"a":{}}"#]);
    assert_eq!(
        outside("width in [2,2]"),
        ["[0,0,0]", r#"{"a":0,"b":0,"c":0}"#, "[0]", r#"{"a":0}"#]
    );
    assert_eq!(outside("bytes<=8"), [r#"["aaaaa"]"#, r#"{"a":"a"}"#]);
    assert_eq!(outside("nodes<=3, width<=2")[0], "[[0],0]");
}

#[test]
fn impossible_bounds_are_errors() {
    for bounds in [
        "depth>=5, nodes<=4",
        "nodes<=0",
        "width<=1, depth<=3, nodes>=5",
        "nodes>=9999999999",
        "bytes>=9999999999",
    ] {
        assert!(matches!(within(bounds).documents().err(), Some(Error::NothingInside)), "{bounds}");
    }
    assert!(matches!(within("nodes>=1").outside(), Err(Error::NothingOutside)));
    assert!(matches!(
        within("width<=9999999999").outside(),
        Err(Error::OutOfReach(Measure::Width))
    ));
}

#[test]
fn the_seed_decides_the_random_documents() {
    let documents = |seed| Probe::new().seed(seed).documents().unwrap().collect::<Vec<_>>();
    assert_eq!(documents(1), documents(1));
    assert_ne!(documents(1), documents(2));
    assert_eq!(documents(1).len(), Probe::new().cases(0).documents().unwrap().count() + 100);
}

#[test]
fn the_strategy_shrinks_within_the_bounds() {
    let strategy = within("depth in [2,60]").strategy().unwrap();
    let result = TestRunner::new(seeded()).run(&strategy, |document| {
        prop_assert!(!document.contains("NaN"));
        Ok(())
    });
    let Err(TestError::Fail(_, found)) = result else { panic!("NaN was never tried") };
    assert_eq!(measures(&found)[..3], [2, 3, 1], "{found}");
}

proptest! {
    #![proptest_config(seeded())]

    /// Bounds drawn around a real document can be met, however tight they are.
    #[test]
    fn documents_are_inside_and_outside_is_outside(
        witness in within("nodes<=40").strategy().unwrap(),
        slack in proptest::array::uniform4((0..3_usize, proptest::option::of(0..3_usize))),
    ) {
        let mut bounds = Bounds::default();
        for ((measure, found), (below, above)) in MEASURES.into_iter().zip(measures(&witness)).zip(slack) {
            bounds = bounds.at_least(measure, found.saturating_sub(below * below * 3));
            bounds = above.map_or(bounds, |above| bounds.at_most(measure, found + above));
        }
        let probe = Probe::new().bounds(bounds).cases(3);
        let inside: Vec<_> = probe.documents().unwrap().collect();
        prop_assert!(!inside.is_empty());
        for document in inside {
            prop_assert!(contains(bounds, measures(&document)), "{document} in {bounds}");
        }
        for document in probe.outside().unwrap_or_default() {
            prop_assert!(!contains(bounds, measures(&document)), "{document} out of {bounds}");
        }
    }
}
