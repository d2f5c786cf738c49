//! What a user adds, and what is reported back.

use jsonfit_redact::{Error, Redactor, looks_like_secret};

use crate::cases::{check, github_token, read, redact_with};

fn report(json: &str) -> Vec<String> {
    let redacted = Redactor::default().redact(read(json)).unwrap();
    redacted.redactions().iter().map(|it| format!("{} {}", it.path, it.rule)).collect()
}

#[test]
fn added_names_apply_wherever_names_do() {
    let redactor =
        Redactor::builder().name("tax_id").name("cursor").name("пароль").build().unwrap();
    let cases = r#"
        {"customerTaxId":"«a»","TAX-ID":{"type":"«string»"},"syntax_id":"b","cursor":"@@"}
        [{"name":"taxid","value":"@@"},"sent tax.id=@@ once",["--tax-id","@@"]]
        {"Пароль":"@@","log":"пароль=@@"}
    "#;
    check(cases, |json| redact_with(&redactor, json));
}

#[test]
fn added_patterns_apply_to_strings_keys_and_comments() {
    let builder = Redactor::builder().pattern(r"[A-Z]{4}\d*").pattern(r"badge (?<secret>\d+)|x*");
    let redactor = builder.build().unwrap();
    let cases = r#"{"«ACME1»":"has «\u0041CME2» and badge «7»"} // «ACME3»"#;
    check(cases, |json| redact_with(&redactor, json));
}

#[test]
fn allowed_paths_keep_all_that_is_under_them() {
    let paths =
        ["$.a[*].token", "$..demo", r#"$['b\'c'][1]"#, "$.held.token", "$.credentials.user"];
    let builder = paths.into_iter().fold(Redactor::builder(), |builder, path| builder.allow(path));
    let redactor = builder.build().unwrap();
    let cases = r#"
        {"a":[{"token":"¤¤","secret":"@@"}],"token":"@@"}
        {"x":[{"demo":{"password":"¤¤","held":"{\"token\":\"¤¤\"}","token=¤¤":1}}]}
        {"b'c":["token=@@","token=¤¤"],"held":"{\"token\":\"¤¤\",\"secret\":\"@@\"}"}
        {"credentials":{"user":"ann","other":"@@"}}
    "#;
    check(cases, |json| redact_with(&redactor, json));
}

#[test]
fn an_allowed_path_is_any_jsonpath_and_may_have_any_name_after_a_dot() {
    let json = r#"{"a b":{"x:y":[{"token":"¤¤"},{"token":"@@","c":1}]},"d'\"":{"token":"@@"}}"#;
    for path in ["$.a b.x:y[0]", "$..x:y[00].token", "$.*.*[-2]"] {
        let redactor = Redactor::builder().allow(path).build().unwrap();
        check(json, |json| redact_with(&redactor, json));
    }
    let filtered = Redactor::builder().allow("$..[?@.c == 1]").build().unwrap();
    check(r#"[{"token":"@@"},{"token":"¤¤","c":1}]"#, |json| redact_with(&filtered, json));
    for path in [r#"$['d\'\"']"#, r#"$["d\'\""]"#, r#"$.d'""#] {
        let redactor = Redactor::builder().allow(path).build().unwrap();
        check(r#"{"d'\"":{"token":"¤¤"},"token":"@@"}"#, |json| redact_with(&redactor, json));
    }
}

#[test]
fn bad_rules_are_refused() {
    for (path, at) in [("", 0), ("a", 0), ("$.é[?", 6), ("$.", 2), ("$['a", 4), ("$[a]", 2)] {
        let error = Redactor::builder().allow(path).build().unwrap_err();
        assert!(matches!(error, Error::Path { offset, .. } if offset == at), "{path}: {error}");
    }
    assert!(matches!(Redactor::builder().name("_").build(), Err(Error::Name(_))));
    let error = Redactor::builder().pattern("a").pattern("hunter(").build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "pattern 2 to redact is not a regular expression: unclosed group"
    );
}

#[test]
fn a_disabled_redactor_changes_nothing() {
    let json = r#"{"password":"hunter"}"#;
    assert_eq!(redact_with(&Redactor::disabled(), json), json);
    assert_eq!(Redactor::disabled().redact_text("password=hunter"), "password=hunter");
}

#[test]
fn the_report_has_paths_and_rules_but_no_secret() {
    let token = github_token('a');
    let json = format!(
        r#"{{"secret":"[1,2]","{token}":{{"pwd":"abc"}},"b":["{{\"c\":[0,\"{token}\"]}}"]}}"#
    );
    let expected = [
        "$.secret name",
        "$['[REDACTED]'] github-token",
        "$['[REDACTED]'].pwd name",
        "$.b[0].c[1] github-token",
    ];
    assert_eq!(report(&json), expected);
    assert!(looks_like_secret(&token) && !looks_like_secret("plain"));
}

#[test]
fn a_very_long_path_is_reported_as_its_container() {
    let json =
        format!(r#"{{"a":{{"{}":{{"passwords":["b","c"]}}}},"token":"d"}}"#, "k".repeat(600));
    assert_eq!(report(&json), ["$.a name", "$.a name", "$.token name"]);
}

#[test]
fn the_edits_are_those_that_redacting_makes() {
    let json = r#"{"token":"abc","log":"password=hunter now"}"#;
    let edits = Redactor::default().edits(&read(json));
    let edits: Vec<_> = edits.iter().map(|edit| (&json[edit.span.range()], &*edit.text)).collect();
    assert_eq!(edits, [("abc", "[REDACTED]"), ("hunter", "[REDACTED]")]);
}

#[test]
fn a_rule_in_a_text_is_named_by_the_form_of_its_link() {
    let json = r#"["run --token hunter","/a?token=hunter","a token=hunter","a?token: hunter2"]"#;
    assert_eq!(
        report(json),
        ["$[0] argument", "$[1] url-parameter", "$[2] assignment", "$[3] assignment"]
    );
}

#[test]
fn debug_shows_names_but_no_pattern() {
    let builder = Redactor::builder().name("badge").pattern("hunter");
    let shown = format!("{builder:?} {:?}", builder.clone().build().unwrap());
    assert!(
        shown.contains("badge") && shown.contains("enabled: true") && !shown.contains("hunter")
    );
}
