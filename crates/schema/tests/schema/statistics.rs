//! Fields, tallies and numbers.

use jsonfit_schema::{Profile, Step, numeric};

use crate::{list, read};

/// Each distinct item of an array as first spelled, with its count.
fn tally(text: &str) -> Option<String> {
    let document = read(text);
    let profile = Profile::of(document.root());
    let counts = profile.root().child(Step::Items)?.tally()?.iter();
    let each = counts.map(|one| format!("{}×{}", document.node(one.first).spelling(), one.count));
    Some(each.collect::<Vec<_>>().join(" "))
}

/// The count, least, median and greatest of an array's items.
fn numbers(text: &str) -> Option<String> {
    let document = read(text);
    let profile = Profile::of(document.root());
    let numbers = profile.root().child(Step::Items)?.numbers()?;
    let spelled = [numbers.min, numbers.median, numbers.max].map(|id| document.node(id).spelling());
    Some(format!("{}: {}", numbers.count, spelled.join(" ")))
}

#[test]
fn fields_follow_keys_entries_items_places_and_held_json() {
    let document = read(r#"{"a b":[[1,"x"],[2,"y"]],"m":{"17":"{\"k\":1}"}}"#);
    let profile = Profile::of(document.root());
    let paths: Vec<_> =
        profile.fields().map(|f| format!("{}×{}", f.path(), f.nodes().len())).collect();
    let expected = "$×1 $['a b']×1 $.m×1 $['a b'][*]×2 $.m[*]×1 $['a b'][*][0]×2 $['a b'][*][1]×2 $.m[*]×1 $.m[*].k×1";
    assert_eq!(paths.join(" "), expected);
}

#[test]
fn a_profile_may_start_below_the_root() {
    let document = read(r#"{"a":{"b":1},"c":2}"#);
    let profile = Profile::of(document.root().get("a").unwrap());
    assert_eq!(
        profile.fields().map(|field| field.path().to_string()).collect::<Vec<_>>(),
        ["$", "$.b"]
    );
}

#[test]
fn a_tally_is_commonest_first_and_ignores_containers() {
    assert_eq!(tally(r#"[1,"1",null,{},1.0,null,[]]"#).unwrap(), r#"null×2 1×1 "1"×1 1.0×1"#);
}

#[test]
fn a_tally_compares_decoded_text() {
    assert_eq!(
        tally(r#"["a/é","a\/\u00e9","\u0061/\u00E9","a/e"]"#).unwrap(),
        r#""a/é"×3 "a/e"×1"#
    );
    assert_eq!(
        tally(r#"["\ud800","\ud801","\uD800","\ufffd"]"#).unwrap(),
        r#""\ud800"×2 "\ud801"×1 "\ufffd"×1"#
    );
}

#[test]
fn a_tally_gives_up_past_sixty_four_values() {
    assert_eq!(tally(&list(640, |n| (n % 64).to_string())).unwrap().matches("×10").count(), 64);
    assert_eq!(tally(&list(65, |n| n.to_string())), None);
}

#[test]
fn numbers_are_compared_as_decimals() {
    for (items, expected) in [
        (r#"[4,"1",3,NaN,"007",2.5,null]"#, r#"4: "1" 2.5 4"#),
        (
            "[9007199254740993,9007199254740992,9007199254740994]",
            "3: 9007199254740992 9007199254740993 9007199254740994",
        ),
        (
            "[-0.10000000000000000001,-0.1,-1.0000000000000000002e-1]",
            "3: -1.0000000000000000002e-1 -0.10000000000000000001 -0.1",
        ),
        ("[2e999,1e999,11e998]", "3: 1e999 11e998 2e999"),
        ("[1e-999,0,-1e-999]", "3: -1e-999 0 1e-999"),
    ] {
        assert_eq!(numbers(items).unwrap(), expected);
    }
    assert_eq!(numbers(r#"["a",true,Infinity]"#), None);
}

#[test]
fn a_string_is_numeric_only_if_it_spells_a_json_number() {
    let of = |text: &str| numeric(read(&format!(r#""{text}""#)).root());
    assert_eq!(
        [of("-0.5e+1"), of(r"\u0037"), of("1e999")],
        [Some(-5.0), Some(7.0), Some(f64::MAX)]
    );
    for text in
        ["", "-", "007", "1.", "-.5", "1e", "1.5.2", "+1", " 1", "1 ", "-inf", "0x1", "2024-01-31"]
    {
        assert_eq!(of(text), None, "{text}");
    }
}
