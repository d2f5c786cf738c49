//! Whatever is masked bare is masked in every dress: with terminal sequences anywhere inside it,
//! with a margin on each line, and as Python prints it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::cases::{redact, redact_text};
use crate::planted::config;

const SECRET: &str = "q7Zk2mXw9RtB4nVc8L";
const SEQUENCES: &[&str] =
    &["\x1b[K", "\x1b[01;31m\x1b[K", "\x1b[m", "\x1b[38;5;208m", "\x1b(B", "\x1b[200~"];
/// `#` is the line's number.
#[rustfmt::skip]
const MARGINS: &[&str] = &[
    "#:", "     #\t", "    #→", " # | ", "deploy/app.yml:#:", "deploy/app.yml-#-", "./.env:", "+",
    "> ", "2024-05-01T10:00:0#.123Z ", "2024-05-01 10:00:0#,123 INFO [main] ", "web-1  | ",
    "[pod/web-1] ",
];
/// Texts whose secret only other lines, or the indentation, give away.
const TEXTS: &[&str] = &[
    "- name: DB_PASSWORD\n  value: @@\n- name: LEVEL",
    "credentials:\n  prod: @@\nport: 1",
    "kind: Secret\ndata:\n  ca: @@\ntype: Opaque",
    "private_key: |\n  @@\n  @@",
    "A=1\nDB_PASSWORD=two words @@\nB=2",
    "{\n  \"credentials\": {\n    \"prod\": \"@@\"\n  }\n}",
    "<password>\n  @@\n</password>",
    "id,user,password\n1,ann,@@",
];

fn with_margin(text: &str, margin: &str) -> String {
    let line = |(index, line): (usize, &str)| margin.replace('#', &(index + 1).to_string()) + line;
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn in_python(value: &Value) -> String {
    let quoted = |text: &str| {
        let json = Value::from(text).to_string();
        format!("'{}'", json[1..json.len() - 1].replace("\\\"", "\"").replace('\'', "\\'"))
    };
    let listed = |items: Vec<String>| items.join(", ");
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(is_true) => if *is_true { "True" } else { "False" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", listed(items.iter().map(in_python).collect())),
        Value::Object(members) => {
            let member = |(key, it): (&String, _)| format!("{}: {}", quoted(key), in_python(it));
            format!("{{{}}}", listed(members.iter().map(member).collect()))
        }
    }
}

/// Each case filled in, and the lines of its secrets that can be told from what stays.
fn filled(cases: &str) -> impl Iterator<Item = (String, Vec<String>)> {
    cases.lines().map(|case| {
        let case = case.trim().replace('⏎', "\n").replace("¤¤", "KqzPwXnbTrGvLmHsDj");
        let case = case.replace("@@", &format!("«{SECRET}»"));
        let pieces: Vec<_> = case.split(['«', '»']).collect();
        let kept = pieces.iter().step_by(2).copied().collect::<String>();
        let lines = pieces.iter().skip(1).step_by(2).flat_map(|secret| secret.lines());
        let secrets = lines.map(str::trim).filter(|it| it.len() > 2 && !kept.contains(it));
        (pieces.concat(), secrets.map(str::to_owned).collect())
    })
}

fn leak(dressed: &str, secrets: &[String]) -> Option<String> {
    let output = SEQUENCES.iter().fold(redact_text(dressed), |text, it| text.replace(it, ""));
    secrets.iter().any(|secret| output.contains(secret)).then(|| format!("{output:?}"))
}

pub(crate) fn check_texts(cases: &str) {
    let mut leaks = Vec::new();
    for (text, secrets) in filled(cases) {
        let coloured = text.chars().map(|c| format!("{c}{}", SEQUENCES[0])).collect::<String>();
        let coloured = Some(coloured).filter(|_| !text.contains('\x1b'));
        let mut dresses = MARGINS.iter().map(|margin| with_margin(&text, margin)).chain(coloured);
        leaks.extend(dresses.find_map(|dressed| leak(&dressed, &secrets)));
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

pub(crate) fn check_documents(cases: &str) {
    let leak = |(json, secrets): (String, Vec<String>)| {
        leak(&format!("got {} back", in_python(&serde_json::from_str(&json).ok()?)), &secrets)
    };
    let leaks: Vec<_> = filled(cases).filter_map(leak).collect();
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

#[test]
fn a_sequence_that_was_cut_short_hides_no_name() {
    assert!(!redact_text(&format!("\x1b[3 token={SECRET}")).contains(SECRET));
}

#[test]
fn margins_that_differ_from_line_to_line() {
    crate::cases::check(
        r#"
        1:- name: DB_PASSWORD⏎2-  value: @@
        a⏎ credentials:⏎-  prod: @@⏎+  prod: @@⏎ port: ¤¤
        remote: credentials:⏎remote:   prod: @@⏎remote: port: ¤¤
        May  1 10:00:01 web app[7]: credentials:⏎May  1 10:00:02 web app[7]:   prod: @@
    "#,
        redact_text,
    );
}

#[test]
fn what_other_languages_print() {
    crate::texts::check(
        r#"
        {'credentials': {'prod': '@@', 'at': datetime(2024, 1, 1), 'raw': b'@@'}, 'id': '¤¤'}
        [('Authorization', '@@'), ('Accept', '¤¤')]
        Command '['mysql', '-u', 'root', '-p«hunter»']' failed
        { credentials: { prod: '@@' }, id: '¤¤' }
        {"credentials"=>{:prod=>"@@"}, "id"=>"¤¤"}
        secrets = {'prod': '@@', 'name': '¤¤'}
        {'password': os.environ['DB'], 'token': read('a')}
    "#,
    );
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn dresses_can_be_worn_together(
        text in select(TEXTS),
        secret in "[A-Za-z0-9]{24}",
        margin in select(MARGINS),
        sequences in prop::collection::vec((any::<Index>(), select(SEQUENCES)), 0..6),
        is_in_json: bool,
    ) {
        let bare = text.replace("@@", &secret);
        prop_assume!(!redact_text(&bare).contains(&secret));
        let mut pieces: Vec<_> = with_margin(&bare, margin).chars().map(String::from).collect();
        for (place, sequence) in sequences {
            place.get_mut(&mut pieces).push_str(sequence);
        }
        let output = match pieces.concat() {
            dressed if is_in_json => redact(&Value::from(dressed).to_string()).replace("\\u001b", "\x1b"),
            dressed => redact_text(&dressed),
        };
        let output = SEQUENCES.iter().rev().fold(output, |text, it| text.replace(it, ""));
        prop_assert!((0..=18).all(|at| !output.contains(&secret[at..at + 6])), "{:?}", output);
    }
}
