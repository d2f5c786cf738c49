//! Setting up and undoing.

use jsonfit::core::{Dialect, Reader};
use jsonfit_hosts::{Host, Init};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::desk::{Desk, secret};

const SETTINGS: &str = "project/.gemini/settings.json";

fn value(text: &str) -> Value {
    let document = Reader::new().dialect(Dialect::Lenient).read(text.as_bytes()).unwrap();
    document.root().minified().parse().unwrap()
}

/// Gives the file's text when set up, having checked that this is idempotent and reversible.
#[track_caller]
fn round_trip(host: Host, file: &str, text: &str) -> String {
    let (desk, init) = (Desk::new(), Init::new(host).wrap(true));
    desk.write(file, text);
    let before = desk.tree();
    desk.init(init);
    let set_up = desk.read(file);
    assert_eq!(desk.init(init), "", "{set_up}");
    desk.init(init.undo(true));
    assert_eq!(desk.read(file), text, "{set_up}");
    assert_eq!(desk.tree(), before);
    set_up
}

#[test]
fn every_host_is_set_up_once_and_leaves_nothing_behind() {
    for (&host, is_user) in Host::ALL.iter().flat_map(|host| [(host, false), (host, true)]) {
        let (desk, init) = (Desk::new(), Init::new(host).user(is_user).wrap(true));
        let before = desk.tree();
        let diff = desk.init(init);
        assert!(diff.contains("hook") && !diff.to_lowercase().contains("allow"), "{diff}");
        assert!(
            !diff.contains(desk.path(if is_user { "project" } else { "home" }).to_str().unwrap())
        );
        assert_eq!(desk.init(init), "");
        desk.init(init.undo(true));
        assert_eq!(desk.tree(), before, "{host}");
    }
}

#[test]
fn an_entry_follows_the_files_layout_and_its_comments() {
    let text = "{\n\t\"theme\": \"dark\" // mine\n}\n";
    let set_up = round_trip(Host::GeminiCli, SETTINGS, text);
    let start = "{\n\t\"theme\": \"dark\", // mine\n\t\"hooks\": {\n\t\t\"SessionStart\": [\n\t\t\t{\"hooks";
    assert!(set_up.starts_with(start), "{set_up}");
    for text in ["{}", "{\"version\": 1, \"hooks\": {}}", "{\"mcpServers\": {}}"] {
        round_trip(Host::Cursor, "project/.cursor/hooks.json", text);
        round_trip(Host::Cursor, "project/.cursor/mcp.json", text);
    }
}

/// Settings as tokens, with any gaps between them.
fn settings() -> impl Strategy<Value = String> {
    let hooks = select(vec![
        "",
        r#""hooks" : { }"#,
        r#""hooks" : { "AfterTool" : [ ] }"#,
        r#""hooks" : { "AfterTool" : [ { "hooks" : [ { "command" : "lint" } ] } , ] , }"#,
    ]);
    let servers = select(vec![
        "",
        r#""mcpServers" : { "a" : { "command" : "a" } , "b" : { "args" : [ ] , "command" : "b" } }"#,
        r#""mcpServers" : { "a" : { "command" : "a" , "args" : [ "-y" , "é" , ] } , "b" : { } }"#,
    ]);
    let gaps = select(vec!["", " ", "\n", "\n  ", "\r\n\t", " // a, b \n", "/* ] */"]);
    let parts = (select(vec!["", "\u{FEFF}"]), hooks, servers, prop::collection::vec(gaps, 60));
    parts.prop_map(|(mark, hooks, servers, gaps)| {
        let members = Vec::from_iter([hooks, servers].into_iter().filter(|it| !it.is_empty()));
        let text = format!("{mark} {{ {} }}", members.join(" , "));
        text.split(' ').zip(gaps).flat_map(|(token, gap)| [token, gap]).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_layout_comes_back_byte_for_byte(text in settings()) {
        let (before, after) = (value(&text), value(&round_trip(Host::GeminiCli, SETTINGS, &text)));
        let groups = |settings: &Value| settings["hooks"]["AfterTool"].as_array().map_or(0, Vec::len);
        prop_assert_eq!(groups(&after), groups(&before) + 1);
        prop_assert_eq!(&after["mcpServers"]["a"]["args"][4], &before["mcpServers"]["a"]["command"]);
    }
}

#[test]
fn servers_are_wrapped_in_toml_and_in_a_command_list() {
    let table = [
        "[mcp_servers.a]\ncommand = 'npx' # why\nargs = [\n  '-y',\n]\n",
        "[mcp_servers.a]\r\ncommand = 'npx' # why\r\n[mcp_servers.b]\r\nurl = 'x'\r\n",
        "[mcp_servers.a]\ncommand = 'npx'\nargs = []",
        "mcp_servers = { a = { command = \"npx\" } }",
        "\u{FEFF}mcp_servers.a.command = 'npx'\nmcp_servers.a.args = ['-y']",
    ];
    for text in table {
        let set_up = round_trip(Host::Codex, "project/.codex/config.toml", text);
        let server = &toml::from_str::<Value>(&set_up).unwrap()["mcp_servers"]["a"];
        assert_eq!((&server["command"], &server["args"][4]), (&json!("jsonfit"), &json!("npx")));
    }
    let text = r#"{"mcp": {"a": {"command": ["npx", "-y"]}}}"#;
    let set_up = value(&round_trip(Host::OpenCode, "project/opencode.jsonc", text));
    let wrapped = json!(["jsonfit", "mcp", "--from-init", "--view", "--", "npx", "-y"]);
    assert_eq!(set_up["mcp"]["a"]["command"], wrapped);
}

#[test]
fn undo_keeps_what_the_user_wrapped_or_added_since() {
    let by_hand = r#"{"mcpServers": {"a": {"command": "jsonfit", "args": ["mcp", "--", "a"]}}}"#;
    assert_eq!(round_trip(Host::ClaudeCode, "project/.mcp.json", by_hand), by_hand);

    let (desk, init) = (Desk::new(), Init::new(Host::GeminiCli));
    desk.init(init);
    let mut settings = value(&desk.read(SETTINGS));
    settings["hooks"]["AfterTool"][0]["hooks"]
        .as_array_mut()
        .unwrap()
        .push(json!({"command": "b"}));
    settings["theme"] = "dark".into();
    desk.write(SETTINGS, &format!("{settings:#}"));
    desk.init(init.undo(true));
    let left = value(&desk.read(SETTINGS));
    assert_eq!((&left["theme"], left["hooks"].as_object().unwrap().len()), (&json!("dark"), 1));
    assert_eq!(left["hooks"]["AfterTool"][0]["hooks"], json!([{"command": "b"}]));
}

#[test]
fn a_file_that_cannot_be_edited_is_reported_and_nothing_is_planned() {
    let table = [
        (Host::GeminiCli, SETTINGS, "{\n\"a\": }", "line 2"),
        (Host::GeminiCli, SETTINGS, "{} {}", "not one JSON object"),
        (Host::GeminiCli, SETTINGS, r#"{"hooks": []}"#, "\"hooks\" is not an object"),
        (Host::GeminiCli, SETTINGS, r#"{"hooks": {"AfterTool": 1}}"#, "is not an array"),
        (Host::Codex, "project/.codex/config.toml", "a = 1\nb = 'x7Kp2q", "line 2"),
        (Host::OpenCode, "project/.opencode/plugins/jsonfit.js", "// mine", "did not write"),
    ];
    for (host, file, text, fault) in table {
        let desk = Desk::new();
        desk.write(file, text);
        let error = Init::new(host).wrap(true).plan(&desk.places()).unwrap_err().to_string();
        assert!(
            error.contains(fault) && error.contains(file) && !error.contains("x7Kp"),
            "{error}"
        );
    }
}

#[test]
fn the_diff_shows_no_secret() {
    let desk = Desk::new();
    let server = json!({"command": "a", "args": ["--password", "x7Kp2q"], "env": {"T": secret()}});
    desk.write("project/.mcp.json", &json!({"mcpServers": {"a": server}}).to_string());
    let diff = desk.init(Init::new(Host::ClaudeCode).wrap(true));
    assert!(diff.contains("--password") && !diff.contains("x7Kp2q") && !diff.contains(&secret()));
    assert!(desk.read("project/.mcp.json").contains(&secret()));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("home/dotfiles/gemini.json", "{}");
    let real = desk.path("home/dotfiles/gemini.json");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir(desk.path("project/.gemini")).unwrap();
    symlink(&real, desk.path(SETTINGS)).unwrap();
    desk.init(Init::new(Host::GeminiCli));
    assert!(desk.path(SETTINGS).is_symlink() && desk.read(SETTINGS).contains("jsonfit hook"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
