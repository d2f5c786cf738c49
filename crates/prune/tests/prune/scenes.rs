//! Made-up documents of the kinds that agents meet, each with questions that one might ask of it.

pub(crate) struct Scene {
    pub(crate) name: &'static str,
    pub(crate) source: String,
    pub(crate) questions: [&'static str; 2],
}

pub(crate) fn all() -> [Scene; 11] {
    let scene = |name, source, questions| Scene { name, source, questions };
    [
        scene("test_report", test_report(), ["Why did refunds case 7 fail?", "slow invoice tests"]),
        scene("service_log", service_log(), ["What happened to req-0213?", "cache eviction"]),
        scene("build_log", build_log(), ["Which crate is deprecated?", "linker symbol unit 311"]),
        scene("metrics", metrics(), ["the load of db-2", "highest latency value"]),
        scene("lock_file", lock_file(), ["Which version of lib-maple-40?", "deprecated packages"]),
        scene("traces", traces(), ["status code of span 00000061", "timeout of payments"]),
        scene("findings", findings(), ["weak hash in src/cedar/m4.py", "rule R107 line"]),
        scene("people", people(), ["the email of Rowan Alder in Oslo", "who keeps bees?"]),
        scene("settings", settings(), ["What is the pool size of eu?", "tls ciphers"]),
        scene("exchanges", exchanges(), ["the total of order 23", "Retry-After header"]),
        scene("query_plan", query_plan(5, 1), ["the scan of table_45", "rows of the hash join"]),
    ]
}

const TREES: [&str; 7] = ["alder", "birch", "cedar", "maple", "rowan", "spruce", "willow"];

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

/// A number under `below` that looks random, and is the same in every run.
fn noise(at: usize, below: usize) -> usize {
    ((at as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize % below
}

fn time(second: usize) -> String {
    format!("2026-03-01T08:{:02}:{:02}Z", second / 60 % 60, second % 60)
}

fn test_report() -> String {
    let case = |suite: &str, at: usize| {
        let frames: String = (0..14)
            .map(|line| format!("\\n    at step{line} (src/{suite}.js:{line}0:7)"))
            .collect();
        let (status, said) = match (suite, at) {
            ("refunds", 7) => ("failed", format!("\"Error: expected 90 to equal 100{frames}\"")),
            ("refunds", 8..=12) => ("failed", format!("\"Error: timed out after {at}00 ms\"")),
            ("refunds", 20) => ("failed", "\"Error: timed out after the last retry\"".into()),
            ("search", 3) => ("failed", format!("\"TypeError: index is undefined{frames}\"")),
            ("login", 5 | 6) => ("skipped", String::new()),
            _ => ("passed", String::new()),
        };
        let duration = if (suite, at) == ("invoice", 11) { 8400 } else { 5 + noise(at, 40) };
        format!(
            r#"{{"title":"{suite} case {at}","status":"{status}","duration":{duration},
            "failureMessages":[{said}],"ancestorTitles":["shop","{suite}"]}}"#
        )
    };
    let suite = |at: usize| {
        let name = ["cart", "login", "refunds", "invoice", "search", "mail", "stock"][at];
        format!(
            r#"{{"name":"tests/{name}.test.js","status":"{}","assertionResults":[{}]}}"#,
            if at == 2 || at == 4 { "failed" } else { "passed" },
            list(24, |at| case(name, at))
        )
    };
    format!(
        r#"{{"success":false,"numFailedTests":8,"numTotalTests":168,"testResults":[{}]}}"#,
        list(7, suite)
    )
}

fn service_log() -> String {
    let event = |at: usize| {
        let request = at / 4;
        let (level, message) = match at {
            852 => (30, "req-0213 was accepted".to_owned()),
            853 => (30, "connection refused by the ledger".to_owned()),
            854 => (30, "falling back to the queue".to_owned()),
            855 => (50, "could not settle the payment".to_owned()),
            400 => (30, "cache eviction took the whole heap".to_owned()),
            77 => (30, "certificate is invalid, going on".to_owned()),
            1100 => (60, "out of memory".to_owned()),
            _ if at % 97 == 5 => (40, format!("slow reply from {}", TREES[at % 7])),
            _ if at.is_multiple_of(3) => (30, format!("read {} rows", noise(at, 900))),
            _ => (30, format!("served /items/{at} in {} ms", noise(at, 90))),
        };
        format!(
            "{{\"time\":\"{}\",\"level\":{level},\"host\":\"web-{}\",\"requestId\":\"req-{request:04}\",\"msg\":\"{message}\"}}\n",
            time(at),
            if at == 610 { 9 } else { request % 2 },
        )
    };
    (0..1200).map(event).collect()
}

fn build_log() -> String {
    let line = |at: usize| match at {
        0 => "Build 4411 started on runner 7".to_owned(),
        40 => "warning: crate birch is deprecated".to_owned(),
        41 | 300 => String::new(),
        150 => "switched to the second mirror".to_owned(),
        312 => format!(
            "{} error: undefined symbol tally {}",
            "-L lib ".repeat(60),
            "-l x ".repeat(200)
        ),
        313..=316 => format!("error: {} was not linked", TREES[at % 7]),
        520 => "fatal: the disk is full".to_owned(),
        599 => "Build stopped with code 2".to_owned(),
        _ if at % 90 == 9 => format!("download failed, attempt {at}"),
        _ => format!("compiled unit {at} in {} ms", noise(at, 700)),
    };
    let log = (0..600).map(line).collect::<Vec<_>>().join("\\n");
    let frames: String =
        (0..30).map(|at| format!("\\n\\tat ci.{}.run(Step.java:{at})", TREES[at % 7])).collect();
    let notes = "The runner keeps its tools between builds and clears its work folder. ".repeat(20);
    format!(
        r#"{{"job":"release","exitCode":2,"stdout":"{log}","stderr":"IOException: {}{frames}",
        "notes":"{notes}","archive":"{}","classpath":"{}","warnings":[{}]}}"#,
        "no space is left ".repeat(14),
        "UEsDBBQA".repeat(90),
        "lib/a-b.jar:".repeat(40),
        list(30, |at| format!("\"unused import in {}/m{at}\"", TREES[at % 7])),
    )
}

fn metrics() -> String {
    let row = |at: usize| {
        let load = match at {
            130 => 970,
            131 => 640,
            200 => 410,
            260 => 0,
            _ => 100 + noise(at, 12),
        };
        let state = if at == 90 { "down" } else { "up" };
        format!(r#"[{},"db-{}",{load},"{state}"]"#, 1_772_352_000 + 60 * at, at % 3)
    };
    let point = |at: usize| {
        let (metric, value) = match at {
            121 => ("latency", 870),
            60 => ("bytes", 12),
            _ if at.is_multiple_of(2) => ("bytes", 5000 + noise(at, 60)),
            _ => ("latency", 10 + noise(at, 7)),
        };
        let spare = if at.is_multiple_of(8) {
            (at / 8 % 3 + at / 152 * 90).to_string()
        } else {
            "null".into()
        };
        format!(
            r#"{{"metric":"{metric}","value":{value},"tick":{},"shards":{},"spare":{spare}}}"#,
            at * at,
            if at == 33 { 16 } else { 4 },
        )
    };
    format!(
        r#"{{"columns":["time","host","load","state"],"rows":[{}],"points":[{}],"outline":[[{}]]}}"#,
        list(300, row),
        list(160, point),
        list(80, |at| format!("[10.{},59.{}]", noise(at, 999), noise(at + 80, 999))),
    )
}

fn lock_file() -> String {
    let name = |at: usize| format!("lib-{}-{at}", TREES[(at + 5) % 7]);
    let package = |at: usize| {
        let extra = match at {
            61 => r#","deprecated":"no longer kept; use another""#,
            18 | 140 => r#","hasInstallScript":true"#,
            99 => r#","funding":{"url":"https://example.com/give"}"#,
            _ => "",
        };
        let licence = match at {
            77 => "GPL-3.0",
            _ if at % 45 == 3 => "Apache-2.0",
            _ => "MIT",
        };
        format!(
            r#""{0}":{{"version":"{1}.{2}.0","resolved":"https://example.com/{0}.tgz",
            "integrity":"sha1-{3:040x}","license":"{licence}","dev":{4},"requires":{{{5}}}{extra}}}"#,
            name(at),
            noise(at, 9),
            noise(at + 1, 30),
            noise(at, 1 << 20).pow(3),
            at != 120,
            list(at % 4, |nth| format!(r#""{}":"^1.0.0""#, name(noise(at + nth, 180)))),
        )
    };
    format!(r#"{{"name":"shop","lockfileVersion":3,"packages":{{{}}}}}"#, list(180, package))
}

fn traces() -> String {
    let span = |at: usize| {
        let (code, status) = match at {
            97 => (503, r#"{"code":"ERROR","message":"payments timeout"}"#),
            31 | 32 => (404, r#"{"code":"OK"}"#),
            _ => (200, r#"{"code":"OK"}"#),
        };
        format!(
            r#"{{"spanId":"{at:08x}","operation":"GET /{}","durationMs":{},"status":{status},
            "attributes":[{{"key":"http.status_code","value":{{"intValue":{code}}}}},
            {{"key":"peer","value":{{"stringValue":"{}"}}}},{{"key":"error","value":{{"boolValue":{}}}}}],
            "conditions":[{{"type":"Ready","status":"{}"}},{{"type":"DiskPressure","status":"{}"}}]}}"#,
            TREES[at % 5],
            if at == 97 { 30_000 } else { 20 + noise(at, 60) },
            if at == 97 { "payments" } else { "stock" },
            at == 97,
            if at == 12 { "False" } else { "True" },
            if at == 55 { "True" } else { "False" },
        )
    };
    let service = |nth: usize| {
        let spans = list(40, |at| span(40 * nth + at));
        format!(r#"{{"service":"{}","spans":[{spans}]}}"#, TREES[nth])
    };
    format!(r#"{{"resourceSpans":[{}]}}"#, list(3, service))
}

fn findings() -> String {
    let finding = |at: usize| {
        let (label, score, text) = match at {
            44 => ("CRITICAL", "9.8", "A query is built from a request's text".to_owned()),
            9 | 130 => ("HIGH", "7.5", "A weak hash guards a password".to_owned()),
            _ if at % 6 == 1 => ("MEDIUM", "5.3", format!("Call {at} has no time limit")),
            _ => ("LOW", "2.1", format!("The name {} hides another", TREES[at % 7])),
        };
        format!(
            r#"{{"ruleId":"R{}","severity":{{"label":"{label}"}},"cvssScore":{score},"fixable":{},
            "location":{{"file":"src/{}/m{}.py","line":{},"column":4}},"message":{{"text":"{text}"}},
            "fingerprint":"{:032x}","help":"{}"}}"#,
            100 + at % 9,
            at.is_multiple_of(40),
            TREES[at % 7],
            at % 5,
            noise(at, 800),
            noise(at, 1 << 20).pow(3),
            "See the guide for this rule, which tells what it finds and how to mend it. ".repeat(3),
        )
    };
    format!(r#"{{"tool":{{"name":"scan","version":"2.1"}},"results":[{}]}}"#, list(150, finding))
}

fn people() -> String {
    let person = |at: usize| {
        let first = ["Rowan", "Ash", "Hazel", "Olive", "Reed"][at % 5];
        let about = match at {
            58 => "Keeps bees on the roof and sells their honey. ".repeat(5),
            _ => format!("Has worked in team {} for some years. ", at % 6).repeat(5),
        };
        format!(
            r#"{{"id":{},"name":{{"first":"{first}","last":"{}"}},"email":"p{at}@example.com",
            "role":"{}","city":"{}","manager":{},"createdAt":"{}","url":"https://example.com/p/{at}",
            "balance":"{}.50","description":"{about}","tags":["staff","{}"]}}"#,
            7000 + at,
            ["Birch", "Alder", "Stone", "Field", "Brook", "Marsh", "Wood"][at % 7],
            if at % 50 == 21 { "admin" } else { "member" },
            ["Lima", "Oslo", "Pune"][noise(at, 3)],
            if at == 83 { "null".to_owned() } else { (7000 + at % 2).to_string() },
            time(at),
            if at == 40 { 88_000 } else { noise(at, 300) },
            TREES[at % 7],
        )
    };
    format!(
        r#"{{"data":[{}],"errors":[{{"message":"field salary is forbidden"}},{{"message":"rate limit is near"}}],
        "pageInfo":{{"hasNextPage":true,"endCursor":"{}"}},"totalCount":4120}}"#,
        list(120, person),
        "Y3Vyc29y".repeat(14),
    )
}

fn settings() -> String {
    let region = |name: &str, size: usize| {
        format!(
            r#""{name}":{{"database":{{"pool":{{"size":{size},"idle":30}},"replicas":["a","b"]}},
            "{name}Only":{{"enabled":true,"hosts":[{}]}}}}"#,
            list(size, |at| format!("\"10.{size}.0.{at}\"")),
        )
    };
    let flag = |at: usize| format!(r#""{}_{at}":{}"#, TREES[at % 7], at.is_multiple_of(11));
    format!(
        r#"{{"version":7,"health":{{"status":"degraded","error":{{"code":14,"detail":"one replica lags"}}}},
        "tls":{{"ciphers":[{}],"minimum":"1.2"}},{},{},"flags":{{{}}},"empty":{{}},"owners":[]}}"#,
        list(6, |at| format!("\"SUITE_{at}\"")),
        region("eu", 40),
        region("us", 90),
        list(200, flag),
    )
}

fn exchanges() -> String {
    let exchange = |at: usize| {
        let line = |nth| format!(r#"{{\"sku\":\"{}\",\"count\":{nth}}}"#, TREES[nth % 7]);
        let (status, extra, body) = match at {
            35 => (
                429,
                r#",{"name":"Retry-After","value":"120"}"#,
                r#"\"error\":\"slow down\""#.into(),
            ),
            _ => {
                (200, "", format!(r#"\"total\":{},\"lines\":[{}]"#, noise(at, 500), list(6, line)))
            }
        };
        format!(
            r#"{{"startedDateTime":"{}","time":{},"request":{{"method":"{}","url":"https://example.com/orders/{at}"}},
            "response":{{"status":{status},"headers":[{{"name":"Server","value":"edge"}},
            {{"name":"Vary","value":"Accept"}}{extra}],"text":"{{\"order\":{at},{body}}}"}}}}"#,
            time(at),
            40 + noise(at, 30),
            if at == 8 { "DELETE" } else { "GET" },
        )
    };
    format!("[{}]", list(60, exchange))
}

fn query_plan(depth: usize, at: usize) -> String {
    let rows = if at == 45 { 9_000_000 } else { 100 + noise(at, 400) };
    match depth {
        0 => format!(r#"{{"type":"Scan","relation":"table_{at}","rows":{rows},"cost":1.5}}"#),
        _ => format!(
            r#"{{"type":"{}","rows":{rows},"cost":{depth}0.5,"plans":[{}]}}"#,
            if at == 6 { "Hash Join" } else { "Nested Loop" },
            list(2, |nth| query_plan(depth - 1, 2 * at + nth)),
        ),
    }
}
