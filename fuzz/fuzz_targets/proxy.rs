//! The proxy passes or answers every message under its id, and results lose only secrets and bulk.
#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use jsonfit::tokens::{Encoding, Tokenizer};
use jsonfit::{Fitter, Options};
use jsonfit_core::{Dialect, Node, Reader};
use jsonfit_fuzz::{Json, Source, Text, assert_no_secret, read};
use jsonfit_mcp::{Proxy, Step};
use serde_json::Value;

const BUDGET: usize = 400;

/// [`Message::line`] fills in the words between percent signs.
const CLIENT: &[&str] = &[
    r#"{"id":%ID%,"method":"tools/call","params":{"name":"a","arguments":{"q":%TEXT%}}}"#,
    r#"{"id":%ID%,"method":"tools/call","params":{"name":"exempt","arguments":%JSON%}}"#,
    r#"{"id":%ID%,"method":"tools/call","params":{"name":"json_get","arguments":{"ref":%REF%,"find":%TEXT%}}}"#,
    r#"{"id":%ID%,"method":"tools/call","params":{"name":"json_get","arguments":{"ref":%REF%,"path":%TEXT%}}}"#,
    r#"{"id":%ID%,"method":"tasks/result","params":{"taskId":"t"}}"#,
    r#"{"method":"notifications/cancelled","params":{"requestId":%ID%}}"#,
    r#"{"id":"list","method":"tools/list"}"#,
    r#"[{"id":%ID%,"method":"tools/call","params":{"name":"json_get"}},{"method":"ping","id":9}]"#,
];

const ONE_BLOCK: &str = r#"{"id":%ID%,"result":{"content":[{"type":"text","text":%QUOTED%}]}}"#;

const SERVER: &[&str] = &[
    ONE_BLOCK,
    r#"{"id":%ID%,"result":{"content":[{"text":%TEXT%},{"text":%QUOTED%}],"structuredContent":%JSON%}}"#,
    r#"{"id":%ID%,"result":{"content":[{"text":%QUOTED%},{"resource":{"uri":"a:b","text":%QUOTED%}},{"text":"[1]"}]}}"#,
    r#"{"id":%ID%,"error":{"code":-32000,"message":%QUOTED%,"data":%JSON%}}"#,
    r#"{"id":%ID%,"result":{"task":{"taskId":"t","statusMessage":%TEXT%}}}"#,
    r#"{"method":"notifications/tasks/status","params":{"taskId":"t","result":{"structuredContent":%JSON%}}}"#,
    r#"{"id":"list","result":{"tools":[{"name":%TEXT%,"outputSchema":{"type":"object"}},{"name":"json_get"}]}}"#,
    r#"[{"id":%ID%,"result":{"structuredContent":%JSON%}},{"method":"ping","id":9}]"#,
];

#[derive(Arbitrary, Debug)]
struct Message {
    is_from_client: bool,
    form: u8,
    id: u8,
    damage: Option<Option<[u8; 16]>>,
    text: Text,
    json: Json,
}

libfuzzer_sys::fuzz_target!(|messages: [Message; 4]| {
    let fitter = Fitter::new(Options::new().tokens(BUDGET)).unwrap();
    let fitter = fitter.with_store(jsonfit::store::Options::new().open_memory());
    let proxy = Proxy::builder(fitter.clone()).exempt("exempt").build();
    let mut is_plain = true;
    for message in &messages {
        let line = message.line(&fitter);
        is_plain &= line.is_intact;
        if message.is_from_client {
            is_plain &= !message.template().contains("exempt");
            check_request(&line.bytes, proxy.client_line(line.bytes.clone()));
            continue;
        }
        let reply = to_client(proxy.server_line(line.bytes.clone()));
        // A line that is not JSON is redacted as text, which may happen to take its fault away.
        if let Some(sent) = ids(&line.bytes) {
            assert_eq!(ids(&reply), Some(sent));
        }
        if is_plain {
            let reply = str::from_utf8(&reply).unwrap();
            assert_no_secret(reply);
            if message.template() == ONE_BLOCK && read(&message.json.0).root().is_container() {
                check_block(read(reply).root(), &fitter);
            }
        }
    }
});

/// Each message reaches the server or is answered, and never both.
fn check_request(line: &[u8], steps: Vec<Step>) {
    let mut handled = Vec::new();
    for step in steps {
        let line = if let Step::ToServer(line) = step { line } else { to_client(step) };
        handled.extend(ids(&line).into_iter().flatten());
    }
    handled.sort();
    assert_eq!(handled, ids(line).unwrap_or_default());
}

fn check_block(reply: Node<'_>, fitter: &Fitter) {
    let block = reply.get("result").and_then(|result| result.get("content")?.children().next());
    let text = block.and_then(|block| block.get("text")?.as_str()).unwrap();
    assert!(Encoding::O200k.count(&text).0 <= BUDGET, "{text}");
    if !fitter.store().list().unwrap().is_empty() && text.starts_with(r#"{"$fit":""#) {
        let is_look_alike = read(&text).root().get("schema").is_none();
        assert!(is_look_alike || fitter.restore(&*text).is_ok(), "{text}");
    }
}

fn to_client(step: Step) -> Vec<u8> {
    let line = match step {
        Step::ToClient(line) => line,
        Step::Work(work) => work.run(),
        Step::ToServer(_) => panic!("a server's line went back to it"),
    };
    assert!(!line.contains(&b'\n'), "one message became two lines");
    line
}

/// The sorted ids of a line's messages, or `None` if it is not JSON.
fn ids(line: &[u8]) -> Option<Vec<String>> {
    let text = String::from_utf8_lossy(line);
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    let document = reader.read(text.as_bytes()).ok()?;
    let root = document.root();
    let messages = root.children().filter(|item| item.key().is_none()).chain([root]);
    let mut ids: Vec<_> = messages.filter_map(|one| one.get("id")).map(Node::minified).collect();
    ids.sort();
    Some(ids)
}

impl Message {
    fn template(&self) -> &'static str {
        let forms = if self.is_from_client { CLIENT } else { SERVER };
        forms[usize::from(self.form) % forms.len()]
    }

    fn line(&self, fitter: &Fitter) -> Source {
        let stored =
            fitter.store().list().unwrap().iter().map(|entry| entry.reference.to_string()).min();
        let filled = |part: &str| match part {
            "ID" => ["1", "2", r#""1""#, "1.0"][usize::from(self.id % 4)].to_owned(),
            "REF" => Value::from(stored.clone()).to_string(),
            "JSON" => self.json.0.clone(),
            "QUOTED" => Value::from(&*self.json.0).to_string(),
            "TEXT" => Value::from(&*self.text.0).to_string(),
            _ => part.to_owned(),
        };
        let text: String = self.template().split('%').map(filled).collect();
        let Some(Some(damage)) = self.damage else {
            return Source { bytes: text.into_bytes(), is_intact: true };
        };
        let mut line = Source::damaged(&text, &mut Unstructured::new(&damage)).unwrap();
        line.bytes.retain(|&byte| byte != b'\n');
        line
    }
}
