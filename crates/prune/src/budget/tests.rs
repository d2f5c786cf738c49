use jsonfit_core::Reader;

use super::*;

/// Counts a token for each byte but a space, so that a test can spell any count.
pub(crate) struct Letters;

impl Tokenizer for Letters {
    fn count(&self, text: &str) -> Tokens {
        Tokens(text.bytes().filter(|&byte| byte != b' ').count())
    }
}

pub(crate) fn budget(tokens: Option<usize>, bytes: Option<usize>) -> Budget<'static> {
    Budget::new(tokens.map(Tokens), bytes, &Letters)
}

fn checks(budget: &Budget<'_>) -> [usize; 3] {
    let checks = budget.checks.get();
    [checks.bound, checks.estimate, checks.exact]
}

#[test]
fn the_nearer_limit_sets_the_size() {
    assert_eq!(budget(Some(100), Some(90)).size(), 30);
    assert_eq!(budget(Some(20), Some(90)).size(), 20);
    assert_eq!(budget(Some(20), Some(90)).part("ten tokens!"), 10);
    assert_eq!(budget(Some(100), Some(90)).part(&" ".repeat(45)), 15);
}

#[test]
fn a_text_fits_up_to_each_limit_and_not_past_it() {
    let budget = budget(Some(4), Some(6));
    let fits = ["abcd", "abcde", "a    b", "a     b"].map(|text| budget.load(text).fits);
    assert_eq!(fits, [true, false, true, false]);
}

#[test]
fn a_text_of_no_more_bytes_than_tokens_is_not_counted() {
    let budget = budget(Some(4), None);
    assert_eq!((budget.check("abcd").tokens, checks(&budget)), (None, [1, 0, 0]));
    assert_eq!((budget.check("ab cd").tokens, checks(&budget)), (Some(Tokens(4)), [1, 0, 1]));
}

#[test]
fn a_long_text_is_refused_by_its_start() {
    // The starts that are tried have 178 bytes, then 356 and so on, up to half of the text.
    for (spaces, letters, tried) in [
        (0, 9000, [0, 1, 0]),
        (39, 9000, [0, 1, 0]),
        (40, 9000, [0, 2, 0]),
        (700, 9000, [0, 4, 0]),
        (0, 356, [0, 0, 1]),
    ] {
        let (budget, text) = (budget(Some(10), None), " ".repeat(spaces) + &"a".repeat(letters));
        assert!(budget.check_long(&text).is_none());
        assert_eq!(checks(&budget), tried, "{spaces} spaces, {letters} letters");
    }
    assert!(budget(Some(10), None).check_long(&" ".repeat(9000)).is_some());
}

#[test]
fn the_lower_bound_is_words_and_bytes() {
    for (source, words, bytes) in
        [(r#"{"a-b":"c d","e":[7]}"#, 6, 12), (r#"["it's","x\nyz\u0041"]"#, 2, 9)]
    {
        let document = Reader::new().read(source.as_bytes()).unwrap();
        let holds = |tokens, bytes| budget(tokens, bytes).may_hold(document.root());
        assert!(holds(Some(words), None) && !holds(Some(words - 1), None), "{source}");
        assert!(holds(None, Some(bytes)) && !holds(None, Some(bytes - 1)), "{source}");
    }
}

#[test]
fn said_once_a_repeated_value_counts_once_and_a_key_not_at_all() {
    let document = Reader::new().read(br#"[{"key":"a b"},{"key":"a b"},{"key":"c"}]"#).unwrap();
    let holds = |tokens| budget(Some(tokens), None).may_hold_once(document.root());
    assert!(holds(3) && !holds(2));
}
