//! Strategies for JSON text. They use nothing of the crate under test.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const FRAGMENTS: &[&str] = &[
    "a",
    "fifteen letters",
    " ",
    "/",
    "//",
    "{",
    "]",
    ":",
    "é",
    "中",
    "😀",
    "\u{7f}",
    r#"\""#,
    r"\\",
    r"\/",
    r"\b",
    r"\f",
    r"\n",
    r"\r",
    r"\t",
    r"\u0000",
    r"\u001F",
    r"\u00e9",
    r"\uD83D\uDE00",
];

/// Some are prefixes of others, and some as long as the scanner's vectors. No two are equal.
const KEYS: &[&str] = &[
    "",
    "a",
    "ab",
    r"\u0062",
    r#"a\""#,
    r"a\\",
    "é",
    "0123456789abcde",
    "0123456789abcdef",
    "0123456789abcdef0123456789abcde",
    "0123456789abcdef0123456789abcdef",
    "0123456789abcdef0123456789abcdeg",
    "0123456789abcdef0123456789abcdef-",
];

const WORDS: &[&str] = &["null", "true", "false", "0", "0.5", "-1.50", "1e2", "25E-2", "1.0e+1"];
const BLANKS: &[&str] = &["", "", "", " ", "\n  ", "\t", "\r\n", "\n                  "];

/// Strict JSON that every parser can hold.
pub(crate) fn valid() -> impl Strategy<Value = String> {
    let scalar = prop_oneof![
        select(WORDS).prop_map(String::from),
        any::<i64>().prop_map(|number| number.to_string()),
        vec(select(FRAGMENTS), 0..6).prop_map(|parts| format!("\"{}\"", parts.concat())),
    ];
    scalar.prop_recursive(4, 24, 5, |inner| {
        let spaced = (select(BLANKS), inner, select(BLANKS))
            .prop_map(|(a, value, b)| format!("{a}{value}{b}"));
        let members = btree_map(select(KEYS), (select(BLANKS), spaced.clone()), 0..5);
        prop_oneof![
            vec(spaced, 0..5).prop_map(|items| format!("[{}]", items.join(","))),
            members.prop_map(|members| {
                let member = |(key, (blank, value))| format!("{blank}\"{key}\"{blank}:{value}");
                format!("{{{}}}", members.into_iter().map(member).collect::<Vec<_>>().join(","))
            }),
        ]
    })
}

const DAMAGE: &[&[u8]] = &[
    b"",
    b",",
    b":",
    b"\"",
    b"\\",
    b"[",
    b"]",
    b"{",
    b"}",
    b"0",
    b"-",
    b"+",
    b".",
    b"e",
    b" ",
    b"\n",
    b"\x0c",
    b"\0",
    b"\x1f",
    b"/",
    b"/**/",
    b"'",
    b"\\u",
    b"\\ud800",
    b"\xff",
    b"\xc3",
    b"NaN",
    b"Infinity",
    b"-Infinity",
    b"\"a\":0,",
    b"1e999",
];

/// JSON with a few bytes put in or taken out, which mostly makes it invalid.
pub(crate) fn damaged() -> impl Strategy<Value = Vec<u8>> {
    (valid(), vec((any::<Index>(), 0..3_usize, select(DAMAGE)), 0..3)).prop_map(|(text, edits)| {
        let mut bytes = text.into_bytes();
        for (index, removed, added) in edits {
            let at = index.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), added.iter().copied());
        }
        bytes
    })
}
