//! Generates documents that are like real ones, and that are full of what looks like markers.

use proptest::prelude::*;
use proptest::sample::select;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "id", "name", "status", "error", "message", "level", "ms", "url", "items", "value", "key", "type", "$fit",
    "$skip", "$more", "$$more", "$cut", "$cols", "$rows", "$each", "$same", "$json", "$num", "ref", "", "a b",
    "it's", "q\\\"\\\\", "ก", "\\n", "*",
];

#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "null", "true", "false", "0", "1", "\"1\"", "-0.0", "1.50", "503", "1e999", "12345678901234567890123", "NaN",
    "-Infinity", "\"\"", "\"null\"", "\"ok\"", "\"failed\"", "\"0:3\"", "\"2024-01-31\"", "\"https://example.com/a\"",
    "\"…[+3 chars]\"", "\"\\u2026[+0 chars] and …[+\"", "\"\\ud800\"", "\"\\u0e01\\/\\n😀\"", "\"<|endoftext|>\"",
];

#[rustfmt::skip]
const PHRASES: &[&str] = &[
    "step 7 done\\n", "error: disk full\\n", "…[+12 chars]", "…[+", " chars]", "กขค ", "😀", "\\udc00", "\\\"", " ",
    "aGVsbG8gd29ybGQgaGVsbG8gd29ybGQ", "a value that recurs often enough to be worth sharing, ",
];

fn scalar() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => select(SCALARS).prop_map(str::to_owned),
        2 => any::<i16>().prop_map(|number| number.to_string()),
        1 => prop::collection::vec(select(PHRASES), 0..60).prop_map(|parts| format!("\"{}\"", parts.concat())),
    ]
}

fn object<'a>(members: impl IntoIterator<Item = (&'a str, &'a String)>) -> String {
    let members: Vec<_> =
        members.into_iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
    format!("{{{}}}", members.join(","))
}

/// Rows that mostly have the same keys, each with a few values that recur.
fn rows(value: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    let columns =
        prop::collection::btree_map(select(KEYS), prop::collection::vec(value, 1..4), 1..5);
    (columns, prop::collection::vec(any::<u32>(), 2..24)).prop_map(|(columns, dice)| {
        let row = |die: &u32| {
            let rolls = (0..).map(|column| (die >> (5 * column) & 31) as usize);
            let present = columns.iter().zip(rolls).filter(|(_, roll)| *roll != 31);
            object(present.map(|((key, values), roll)| {
                (*key, &values[roll.saturating_sub(22) % values.len()])
            }))
        };
        format!("[{}]", dice.iter().map(row).collect::<Vec<_>>().join(","))
    })
}

pub(crate) fn document() -> impl Strategy<Value = String> {
    scalar().prop_recursive(4, 200, 5, |inner| {
        prop_oneof![
            3 => rows(inner.clone()),
            2 => prop::collection::vec(inner.clone(), 0..8).prop_map(|items| format!("[{}]", items.join(", "))),
            3 => prop::collection::btree_map(select(KEYS), inner.clone(), 0..6).prop_map(|members| object(members.iter().map(|(key, value)| (*key, value)))),
            1 => inner.prop_map(|held| {
                let mut quoted = String::new();
                jsonfit_core::push_quoted(&mut quoted, &held);
                quoted
            }),
        ]
    }).prop_filter("small enough to be quick", |document| document.len() < 60_000)
}
