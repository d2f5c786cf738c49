//! The gist and the pieces of a string.

use jsonfit_text::About;
use jsonfit_text::internal::{Peers, Pieces, gist};
use proptest::prelude::*;

use crate::texts::{any_text, routine, seeded};

fn gist_of(text: &str, peers: &[&str], most: usize) -> String {
    let parts: Vec<_> = gist(text, &Peers::new(peers.iter().copied()), most)
        .into_iter()
        .map(|part| &text[part])
        .collect();
    parts.join("…")
}

#[test]
fn a_gist_is_the_message_and_not_its_trace() {
    let python = "Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    g()\nKeyError: 'id'\n";
    assert_eq!(gist_of(python, &[], 40), "KeyError: 'id'");
    let java = "java.io.IOException: disk full\n\tat a.B.c(B.java:3)\n\tat a.B.d(B.java:9)";
    assert_eq!(gist_of(java, &[], 60), "java.io.IOException: disk full");
    assert_eq!(gist_of(java, &[], 100), java);
}

#[test]
fn a_gist_keeps_what_differs_from_its_peers() {
    let missing =
        |name| format!("Error: while loading the suite from its folder, cannot find module {name}");
    assert_eq!(
        gist_of(&missing("left-pad"), &[&missing("lodash")], 48),
        "Error: while loading…cannot find module left-pad"
    );
    let unequal = |got| {
        format!(
            "Error: expect(received).toBe(expected)\n\nExpected: 200\nReceived: {got}\n    at a (a.js:1:2)\n    at b (b.js:1:2)"
        )
    };
    let kept = gist_of(&unequal(503), &[&unequal(404)], 70);
    assert!(kept.ends_with("Expected: 200\nReceived: 503"), "{kept}");
}

#[test]
fn the_best_piece_is_the_match_and_then_the_root_cause() {
    let text = format!("{0}FATAL: disk full\n{0}cache warmed\n{0}", routine(50));
    let about = About::parse("Was the cache warmed?");
    let best = |about| &text[Pieces::of(&text, about).next().unwrap().range];
    assert_eq!(best(None), "FATAL: disk full\n");
    assert_eq!(best(about.as_ref()), "cache warmed\n");
}

#[test]
fn the_middle_of_one_long_line_can_come_first() {
    let text = format!("{0}connection refused {0}", "and so on ".repeat(200));
    assert!(text[Pieces::of(&text, None).next().unwrap().range].contains("connection refused"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pieces_cover_a_text_once_in_falling_worth(text in any_text(), is_asked: bool) {
        let about = About::parse("disk 東京").filter(|_| is_asked);
        let mut all = Vec::from_iter(Pieces::of(&text, about.as_ref()));
        prop_assert!(all.is_sorted_by(|one, other| one.worth >= other.worth));
        prop_assert!(all.iter().all(|piece| (0.0..=1.0).contains(&piece.worth) && !piece.range.is_empty()));
        all.sort_by_key(|piece| piece.range.start);
        prop_assert_eq!(all.iter().map(|piece| &text[piece.range.clone()]).collect::<String>(), text);
    }

    #[test]
    fn a_gist_is_in_order_and_about_its_size(text in any_text(), peer in any_text(), most in 0..200usize) {
        let parts = gist(&text, &Peers::new([&*peer]), most);
        prop_assert!(parts.is_sorted_by(|one, other| one.end <= other.start));
        let bytes: usize = parts.iter().map(|part| text[part.clone()].len()).sum();
        prop_assert!(bytes <= most + most / 2 + 16, "{bytes}");
    }
}
