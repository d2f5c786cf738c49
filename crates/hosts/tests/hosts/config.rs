//! The user's and the project's config file.

use jsonfit::{Fitter, Options};
use jsonfit_hosts::Config;
use serde_json::json;

use crate::desk::{Desk, large, reference, secret};

const USERS: &str = "home/.config/jsonfit/config.toml";
const PROJECTS: &str = "project/.jsonfit/config.toml";

#[test]
fn budgets_are_overridden_and_rules_add_up() {
    let desk = Desk::new();
    desk.write(USERS, "tokens = 900\nredact_name = ['tax_id']");
    desk.write(PROJECTS, "\u{FEFF}tokens = 300\r\nredact_name = []\r\nredact_pattern = ['E-\\d+']");
    let (config, errors) = Config::read(&desk.places());
    assert!(errors.is_empty(), "{errors:?}");
    let budget = |flags: Options| config.under(&flags).token_budget();
    assert_eq!(budget(Options::new()), Some(300));
    assert_eq!(budget(Options::new().tokens(50)), Some(50));
    assert_eq!(budget(Options::new().ratio(0.5)), None);
    let fitter = Fitter::new(config.under(&Options::new().redact_name(["badge"]))).unwrap();
    let redacted = fitter.redact(r#"{"tax_id":"a1","badge":"b2","by":"E-17"}"#).unwrap();
    assert_eq!(redacted.matches("[REDACTED]").count(), 3);
}

#[test]
fn a_tool_has_its_own_budget_under_either_name() {
    let desk = Desk::new();
    desk.write(PROJECTS, "[tool_tokens]\nshell = 200\njobs = 200\nmcp__ci__jobs = 900");
    let output = "a b c d e f g h\n".repeat(50);
    let is_cut = |tool| !desk.after(tool, json!({}), output.as_str().into()).is_null();
    assert!(reference(&desk.shell("ci", &output)).is_some());
    assert_eq!(
        ["mcp__x__jobs", "mcp__ci__jobs", "mcp__x__myjobs"].map(is_cut),
        [true, false, false]
    );
}

#[test]
fn a_project_cannot_lessen_redaction_or_move_the_store() {
    let table = [
        ("no_redact = true", "unknown field `no_redact`"),
        ("\nstore = 'here.db'", "at line 2"),
        ("allow_path = ['$']", "only the user's file"),
        ("allow_write_back = true", "only the user's file"),
        ("redact_pattern = ['(']", "pattern"),
        ("tokens = 0", "nonzero"),
        ("tokens = ", "at line 1"),
    ];
    for (text, fault) in table {
        let desk = Desk::new();
        desk.write(USERS, "redact_pattern = ['job-0x']");
        desk.write(PROJECTS, text);
        let error = Config::read(&desk.places()).1.remove(0).to_string();
        assert!(error.contains(fault) && error.contains(".jsonfit"), "{error}");
        let view = desk.shell("ci", &large());
        let stored = Fitter::new(desk.options()).unwrap().restore(reference(&view).unwrap());
        assert_eq!(
            stored.unwrap(),
            large().replace(&secret(), "job-0x").replace("job-0x", "[REDACTED]")
        );
    }
}

#[test]
fn a_projects_pattern_cannot_break_up_a_secret_or_hide_its_name() {
    let desk = Desk::new();
    desk.write(PROJECTS, "redact_pattern = ['ghp_', '(?<secret>pass)word.*']");
    for output in [secret(), "password=x7Kp2qa1B2".into(), r#"{"password":"x7Kp2qa1B2"}"#.into()] {
        assert!(!desk.shell("ci", &output).contains("a1B2"), "{output}");
    }
}
