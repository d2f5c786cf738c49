//! What goes through as it is, what may not, and the calls that the proxy answers.

use jsonfit_mcp::Step;
use serde_json::json;

use crate::wire::*;

#[test]
fn other_lines_keep_every_byte() {
    let token = secret();
    let deep = format!(r#"{{"method":"x","params":{}{}}}"#, "[".repeat(5000), "]".repeat(5000));
    let lines = [
        r#"{ "jsonrpc":"2.0", "id":12345678901234567890123, "method":"x/y", "params":[1.0,"\u00e9"] }"#,
        r#"{"id":0,"method":"server/discover"}"#,
        r#"{"id":"a","method":"subscriptions/listen"}"#,
        "{\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":3}}\r",
        &format!(r#"{{"method":"notifications/progress","params":{{"progressToken":"{token}"}}}}"#),
        r#"[{"id":7,"method":"ping"}, 4, []]"#,
        &deep,
        "Listening…",
        "",
    ];
    let wire = Wire::new();
    for line in lines {
        assert_eq!(wire.client(line), (Some(line.to_owned()), None));
        assert_eq!(wire.server(line), line);
    }
    let other = saying(rows(900));
    assert_eq!(wire.exchange(request(5, "x/unknown", json!({})), other.clone()), other);
}

#[test]
fn a_result_keeps_every_byte_but_its_secrets() {
    let line = |key: &str| {
        format!(
            r#"{{"id":1, "result":{{"content":[{{"type":"text","text":"{{ \"\u00e9\": 1.0 }}"}}],
            "structuredContent":{{"n": 1.0, "big":9007199254740993, "key":"{key}"}},"_meta":{{"x":1e2}}}}}}"#
        )
        .replace('\n', "")
    };
    let wire = Wire::new();
    assert_eq!(wire.server(line("plain")), line("plain"));
    assert_eq!(wire.server(line(&secret())), line("[REDACTED]"));
}

#[test]
fn request_state_is_echoed_exactly_both_ways() {
    let wire = Wire::new();
    wire.result(saying(secret()));
    let asking = json!({"resultType": "input_required", "requestState": secret()});
    assert_eq!(wire.result(asking.clone()), asking);
    let retry = request(2, "tools/call", json!({"name": "tool", "requestState": "[REDACTED]"}));
    assert!(cost(&wire.exchange(retry, saying(rows(900)))) <= BUDGET);
}

#[test]
fn no_route_lets_a_secret_by() {
    let (token, id) = (secret(), json!(1));
    let error = json!({"code": 1, "message": token, "data": {"password": "hunter2hunter2"}});
    let deep = format!("{}\"{token}\"{}", "[".repeat(2000), "]".repeat(2000));
    let lines = [
        json!([reply(&json!(4), json!({})), reply(&id, saying(&token))]).to_string(),
        reply(&json!("1"), saying(&token)).to_string(),
        reply(&id, saying(r#"Error 400: {"password":"hunter2hunter2"}"#)).to_string(),
        reply(&id, saying("user: ci\npassword: hunter2hunter2\n")).to_string(),
        reply(&id, saying(&deep)).to_string(),
        reply(&id, json!({"content": [{"type": "resource", "resource": {"text": token}}]}))
            .to_string(),
        reply(&id, json!({"taskId": "t", "statusMessage": token, "error": error})).to_string(),
        json!({"id": 1, "error": error}).to_string(),
        format!("\u{FEFF}{}", reply(&id, saying(&token))),
        format!(r#"{{"id":1,"result":{{"structuredContent":{deep},"n":NaN}}}}"#),
        format!("debug: using {token}"),
    ];
    let wire = Wire::with(json!({}), |proxy| proxy.exempt("tool"));
    for line in lines {
        wire.client(call(1, "tool", json!({})));
        wire.client(request(1, "ping", json!({})));
        let passed = wire.server(&line);
        assert!(passed.contains("[REDACTED]"), "{passed}");
        assert!(!passed.contains(&token) && !passed.contains("hunter2"), "{passed}");
    }
}

#[test]
fn a_tasks_result_is_treated_as_its_calls() {
    let wire = Wire::with(json!({}), |proxy| proxy.tool_tokens("tool", 300));
    let large = saying(rows(900));
    let of = |task: &str| json!({"taskId": task});

    wire.result(json!({"task": {"taskId": "old", "status": "working"}}));
    assert!(cost(&wire.exchange(request(2, "tasks/result", of("old")), large.clone())) <= 300);

    wire.result(json!({"resultType": "task", "taskId": "new", "status": "working"}));
    let done = json!({"taskId": "new", "status": "completed", "result": large});
    for _ in 0..2 {
        assert!(
            cost(&wire.exchange(request(3, "tasks/get", of("new")), done.clone())["result"]) <= 300
        );
    }
    let told = wire.server(json!({"method": "notifications/tasks", "params": done}));
    assert!(cost(&parse(&told)["params"]["result"]) <= 300);
}

#[test]
fn a_batch_is_split_between_the_proxy_and_the_server() {
    let ping = request(2, "ping", json!({}));
    let (to_server, to_client) = Wire::new().client(json!([call(1, "json_get", json!({})), ping]));
    assert_eq!(parse(&to_server.unwrap()), json!([ping]));
    let answers = parse(&to_client.unwrap());
    assert_eq!((&answers[0]["id"], &answers[0]["result"]["isError"]), (&json!(1), &json!(true)));
}

#[test]
fn the_proxys_answers_are_in_the_requests_era() {
    for (version, kind) in [("2025-11-25", json!(null)), ("2026-07-28", json!("complete"))] {
        let meta = json!({"io.modelcontextprotocol/protocolVersion": version});
        let line = request(1, "tools/call", json!({"name": "json_get", "_meta": meta}));
        assert_eq!(parse(&Wire::new().client(line).1.unwrap())["result"]["resultType"], kind);
    }
}

#[test]
fn later_lines_need_not_wait_for_a_fit() {
    let wire = Wire::new();
    let slow = wire.proxy.server_line(reply(&json!(1), saying(rows(900))).to_string().into_bytes());
    assert!(matches!(slow, Step::Work(_)));
    assert_eq!(wire.result(saying("quick")), saying("quick"));
    assert!(cost(&parse(&finish(slow))["result"]) <= BUDGET);
}

#[test]
fn a_notification_is_finished_in_its_turn() {
    let wire = Wire::new();
    let done = json!({"taskId": "t", "status": "completed", "result": saying(rows(900))});
    for (method, params) in
        [("notifications/tasks", done), ("notifications/message", json!({"data": secret()}))]
    {
        let line = json!({"method": method, "params": params}).to_string();
        assert!(matches!(wire.proxy.server_line(line.into_bytes()), Step::ToClient(_)), "{method}");
    }
}

#[test]
fn the_proxys_tool_takes_a_whole_float_and_names_a_lone_surrogate() {
    let wire = Wire::new();
    let reference = parse(text(&wire.result(saying(rows(900)))))["$fit"].take();
    let with = |tokens| wire.answer("json_get", json!({"ref": reference, "tokens": tokens}));
    assert_eq!(with(json!(500.0)), with(json!(500)));
    assert_eq!(
        (&with(json!(500))["isError"], &with(json!(500.5))["isError"]),
        (&json!(false), &json!(true))
    );

    let half = call(1, "json_get", json!({"find": "HALF"})).to_string().replace("HALF", r"\ud83d");
    assert!(wire.client(half).1.unwrap().contains("lone surrogate"));
}

#[test]
fn a_write_back_is_stopped_unless_the_guard_is_off() {
    for guards in [true, false] {
        for original in [rows(900), json!({"token": secret()})] {
            let wire = Wire::with(json!({}), |proxy| proxy.guard(guards));
            let seen = wire.result(saying(original));
            let write = json!({"path": "a.json", "content": text(&seen)});
            if guards {
                let answer = wire.answer("write", write);
                assert_eq!(answer["isError"], true);
                assert!(text(&answer).contains("json_get"));
            } else {
                wire.exchange(call(2, "write", write), saying("written"));
            }
        }
    }
}

#[test]
fn the_markers_of_a_fetch_are_guarded_too() {
    let wire = Wire::new();
    let fitted = parse(text(&wire.result(saying(json!({"a": rows(900), "b": rows(700)})))));
    assert_eq!(wire.answer("write", json!({"value": wire.get(&fitted, "$.b")}))["isError"], true);
}

#[test]
fn a_files_own_markers_and_masks_may_be_written_back() {
    let wire = Wire::new();
    let file = json!({"$fit": "3f9a0c2e71d4b8a5", "data": [{"$skip": "0:9"}], "key": "[REDACTED]"});
    let seen = wire.result(saying(file));
    wire.exchange(call(2, "write", json!({"content": text(&seen)})), saying("written"));
}
