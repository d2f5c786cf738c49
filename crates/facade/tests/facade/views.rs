//! The promises of `view`, for any bytes.

use jsonfit::{Format, GetOptions, Options, Part, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{fitter, rows};

const SECRET: &str = "q7Zk2mZw9RZB4nZc8LZd3f";

/// Each source has the secret for `@`, and is followed by what is left of it.
#[rustfmt::skip]
const SECRETS: &[(&str, &str)] = &[
    ("db:\n  password: @  # rotate\n", "db:\n  password: \"[REDACTED]\"  # rotate\n"),
    ("db:\n  password: '@'\n", "db:\n  password: '[REDACTED]'\n"),
    ("db:\n  a: {token: @, b: 1}\n", "db:\n  a: {token: \"[REDACTED]\", b: 1}\n"),
    ("db:\n  password: |\n    @\n  b: 1\n", "db:\n  password: |\n    [REDACTED]\n  b: 1\n"),
    ("a: &p @\ndb:\n  password: *p\n", "a: &p \"[REDACTED]\"\ndb:\n  password: *p\n"),
    ("a:\n  b: 1 # password=@\n", "a:\n  b: 1 # password=[REDACTED]\n"),
    ("a:\n  url: pg://u:@@db/x\n", "a:\n  url: pg://u:[REDACTED]@db/x\n"),
    ("data:\n  ca: @\nkind: Secret\n", "data:\n  ca: \"[REDACTED]\"\nkind: Secret\n"),
    (
        "env:\n- value: @\n  name: DB_PASSWORD\n",
        "env:\n- value: \"[REDACTED]\"\n  name: DB_PASSWORD\n",
    ),
    ("user,password\nann,@\nbob,\"@,x\"\n", "user,password\nann,[REDACTED]\nbob,\"[REDACTED]\"\n"),
    ("user,password\nann,@\nbob\ncy,@,1,2\ndee\n", "user,password\nann,[REDACTED]\nbob\ncy,[REDACTED],1,2\ndee\n"),
    ("Give a name, password, and host.\nThen, wait.\n", "Give a name, password, and host.\nThen, wait.\n"),
    (
        "<plist><dict><key>Password</key><string>@</string></dict></plist>",
        "<plist><dict><key>Password</key><string>[REDACTED]</string></dict></plist>",
    ),
    ("<a><!-- token= @--><b/></a>", "<a><!-- token= [REDACTED]--><b/></a>"),
    ("name\tvalue\r\napi_key\t@\r\n", "name\tvalue\r\napi_key\t[REDACTED]\r\n"),
    ("<a><password>@&amp;</password></a>", "<a><password>[REDACTED]</password></a>"),
    (
        "<a><add key=\"ApiKey\" value=\"@\"/></a>",
        "<a><add key=\"ApiKey\" value=\"[REDACTED]\"/></a>",
    ),
    ("<a><token><![CDATA[@]]></token></a>", "<a><token><![CDATA[[REDACTED]]]></token></a>"),
    ("note\n{\"token\":\"@\"}\ntoken=@\n", "note\n{\"token\":\"[REDACTED]\"}\ntoken=[REDACTED]\n"),
    (
        "{'name': 'password', 'value': '@'}",
        "{'name': 'password', 'value': '[REDACTED]'}",
    ),
    (
        "{\x1b[34m\"token\"\x1b[0m: \x1b[32m\"@\"\x1b[0m}",
        "{\x1b[34m\"token\"\x1b[0m: \x1b[32m\"[REDACTED]\"\x1b[0m}",
    ),
    ("{\"a\":1,\"token\":\"@", "{\"a\":1,\"token\":\"[REDACTED]"),
    (r#""{\"token\":\"@\"}""#, r#""{\"token\":\"[REDACTED]\"}""#),
];

#[test]
fn a_secret_is_masked_as_its_format_needs() {
    let (auto, text) = (Options::new().input(Format::Auto), Options::new().input(Format::Text));
    let (auto, text) = (fitter(auto), fitter(text));
    for (source, expected) in SECRETS {
        let source = source.replace("@@", "@\0").replace('@', SECRET).replace('\0', "@");
        assert_eq!(&auto.redact(&source).unwrap(), expected);
        assert_eq!(&auto.redact(expected).unwrap(), expected);
        assert_eq!(text.view(&source).unwrap().text.trim_end(), expected.trim_end());
    }
}

#[test]
fn an_allowed_path_is_spared_in_any_format() {
    let source = format!("demo:\n  password: {SECRET}\nreal:\n  password: {SECRET}\n");
    let options = Options::new().allow_path(["$.demo"]).report(true);
    let view = fitter(options).view(&source).unwrap();
    assert_eq!(
        view.text,
        format!("demo:\n  password: {SECRET}\nreal:\n  password: \"[REDACTED]\"\n")
    );
    assert_eq!(view.report.unwrap().redactions[0].path.as_str(), "$.real.password");
}

#[test]
fn what_the_text_does_not_show_is_noted() {
    let table: [(&[u8], &str); 3] = [
        (b"caf\xe9", "caf\u{FFFD}\n(note bytes that are not UTF-8 were replaced)\n"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "(note binary data, 10 bytes)\n"),
        (
            br#"{"a":1,"a":2}"#,
            "{\"a\":2}\n(note the key $.a occurs twice; the last value counts)\n",
        ),
    ];
    for (input, expected) in table {
        assert_eq!(fitter(Options::new()).view(input).unwrap().text, expected);
    }
}

#[test]
fn the_text_around_json_is_shown_and_both_are_stored() {
    let (source, fitter) = (
        format!("WARNING: old\n{}\nerror: quota\n", rows(900)),
        fitter(Options::new().tokens(400)),
    );
    let view = fitter.view(&source).unwrap();
    assert!(
        view.text.starts_with("==> text before <==\nWARNING: old\n==> document <==\n# jsonfit")
    );
    assert!(view.text.ends_with("==> other text <==\nerror: quota\n"));
    let reference = view.reference.unwrap();
    assert_eq!(fitter.get(reference, &GetOptions::new().path("$[800].id")).unwrap().text, "800\n");
    assert_eq!(fitter.restore(reference).unwrap(), source);
}

#[test]
fn a_part_that_repeats_another_is_shown_once() {
    let (source, fitter) = (rows(900), fitter(Options::new().tokens(400)));
    let view = fitter.view_parts([Part::new("a", &source), Part::new("b\nc", &source)]).unwrap();
    assert!(view.text.ends_with("==> b\u{FFFD}c <==\n(note the same as part 1)\n"), "{view}");
}

#[test]
fn too_many_parts_for_a_title_each_are_one_text() {
    let part = |n: usize| Part::new(format!("{n}.json"), rows(n + 10));
    let fitter = fitter(Options::new().tokens(300));
    let view = fitter.view_parts((0..60).map(part)).unwrap();
    assert!(fitter.count(&view.text).unwrap().0 <= 300);
    let all = String::from_iter((0..60).map(|n| format!("==> {n}.json <==\n{}\n", rows(n + 10))));
    assert_eq!(fitter.restore(&view.text).unwrap(), all);
}

#[test]
fn nothing_is_cut_when_the_store_fails() {
    let broken =
        Options::new().tokens(50).store(concat!(env!("CARGO_MANIFEST_DIR"), "/README.md/x"));
    let source = format!("id,password\n{}", format!("1,{SECRET}\n").repeat(99));
    let view = jsonfit::Fitter::new(broken).unwrap().view(&source).unwrap();
    assert!(matches!(view.status, Status::StoreFailed(_)));
    assert_eq!(view.text, source.replace(SECRET, "[REDACTED]"));
}

/// An opening, a line to repeat and an ending, for each format.
const SHAPES: &[[&str; 3]] = &[
    ["", "# INFO step took #ms\n", "error: failed\n"],
    ["items:\n", "- id: #\n  token: a#b # c\n  l: [x, &a y, *a]\n", ""],
    ["Title\nid,name,password\n", "#,\"n #\",p#\r\n", ""],
    ["<?xml version=\"1.0\"?><a>", "<b id=\"#\">x &amp; <password>p#</password></b>\n", "</a>"],
    ["warning\n[", "{\"id\":#,\"token\":\"t#\"},\n", "1]\ndone\n"],
    ["", "web-# | {'id': #, 'secret': None}\nplain #\n", ""],
    ["{", "\"k#\":[#,\"é\"],", "\"k0\":1}"],
];

/// A text of some format with a few of its bytes replaced, or any bytes at all.
fn input() -> impl Strategy<Value = Vec<u8>> {
    let syntax = prop::sample::select(&b"\"'{}[]<>&*:,#-|\\\n\t \x1b\xff"[..]);
    let damage = prop::collection::vec((any::<prop::sample::Index>(), syntax), 0..3);
    let shaped = (prop::sample::select(SHAPES), 0..80_usize, damage).prop_map(
        |([opening, line, ending], count, damage)| {
            let lines = (0..count).map(|n| line.replacen('#', &n.to_string(), 2));
            let mut bytes = format!("{opening}{}{ending}\n", String::from_iter(lines)).into_bytes();
            for (place, byte) in damage {
                *place.get_mut(&mut bytes) = byte;
            }
            bytes
        },
    );
    prop_oneof![8 => shaped, 1 => any::<Vec<u8>>(), 1 => ".{0,600}".prop_map(String::into_bytes)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_shown_within_the_budget_and_restored(
        inputs in prop::collection::vec(input(), 1..=2),
        tokens in 60..500_usize,
    ) {
        let fitter = fitter(Options::new().tokens(tokens).input(Format::Auto));
        let view = fitter.view(&inputs[0]).unwrap();
        prop_assert!(matches!(view.status, Status::Done), "{}", view);
        prop_assert!(fitter.count(&view.text).unwrap().0 <= tokens);
        if let Some(reference) = view.reference {
            prop_assert!(view.text.contains(&reference.to_string()));
            prop_assert_eq!(fitter.restore(reference).unwrap(), fitter.redact(&inputs[0]).unwrap());
        }
        let all = fitter.view_parts(inputs.iter().map(|input| Part::new("part", input))).unwrap();
        prop_assert!(fitter.count(&all.text).unwrap().0 <= tokens, "{}", all);
    }
}
