//! Texts to test on.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Any mix of the things that the ranker looks for.
pub(crate) fn any_text() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PARTS: &[&str] = &[
        "\n", "\n", "\n", "\n  ", "\r", " ", "   ", "\t", "error", "Error: ", "0", "12", " failed", "warning:", "é", "東京",
        "\x1b[31m", "\x1b", "…[+3 chars]", "…[+", "== a ==", "at a.rs:3", "File \"a.py\", line 1", "diff --git a b",
        "@@ -1,2 +1,2 @@", "+", "-", "NAME  AGE", "|", "2024-07-12T17:22:13.3174056Z ", "[INFO] ", "5ms", "disk", ";",
    ];
    let part = (prop::sample::select(PARTS), prop::sample::select(&[1, 1, 1, 1, 1, 1, 2, 70][..]));
    prop::collection::vec(part, 0..120)
        .prop_map(|parts| parts.into_iter().map(|(part, times)| part.repeat(times)).collect())
}

/// A calm log of so many lines.
pub(crate) fn routine(lines: usize) -> String {
    (0..lines).map(|at| format!("12:00:{:02} INFO served request {at}\n", at % 60)).collect()
}
