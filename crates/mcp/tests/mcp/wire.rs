//! Plays both the client and the server.

use jsonfit::tokens::{Encoding, Tokenizer};
use jsonfit::{Fitter, Options};
use jsonfit_mcp::{Proxy, ProxyBuilder, Step};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const BUDGET: usize = 1000;

pub(crate) struct Wire {
    pub(crate) proxy: Proxy,
    _store: TempDir,
}

impl Wire {
    pub(crate) fn new() -> Self {
        Wire::with(json!({}), |builder| builder)
    }

    pub(crate) fn with(options: Value, set: impl FnOnce(ProxyBuilder) -> ProxyBuilder) -> Self {
        let store = TempDir::new().unwrap();
        let mut all = json!({"tokens": BUDGET, "store": store.path().join("store.db")});
        all.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let fitter = Fitter::new(serde_json::from_value::<Options>(all).unwrap()).unwrap();
        Wire { proxy: set(Proxy::builder(fitter)).build(), _store: store }
    }

    /// What the server is sent and what the client is sent, when the client says `line`.
    pub(crate) fn client(&self, line: impl ToString) -> (Option<String>, Option<String>) {
        let (mut to_server, mut to_client) = (None, None);
        for step in self.proxy.client_line(line.to_string().into_bytes()) {
            let side =
                if matches!(step, Step::ToServer(_)) { &mut to_server } else { &mut to_client };
            assert_eq!(side.replace(finish(step)), None);
        }
        (to_server, to_client)
    }

    pub(crate) fn server(&self, line: impl ToString) -> String {
        finish(self.proxy.server_line(line.to_string().into_bytes()))
    }

    /// What the client gets when the server answers `request` with `result`.
    pub(crate) fn exchange(&self, request: Value, result: Value) -> Value {
        assert_eq!(self.client(&request), (Some(request.to_string()), None));
        parse(&self.server(reply(&request["id"], result)))["result"].take()
    }

    pub(crate) fn result(&self, result: Value) -> Value {
        self.exchange(call(1, "tool", json!({})), result)
    }

    /// The result of a call that the proxy answers itself.
    pub(crate) fn answer(&self, tool: &str, arguments: Value) -> Value {
        let (None, Some(answer)) = self.client(call(9, tool, arguments)) else {
            panic!("the call went to the server");
        };
        parse(&answer)["result"].take()
    }

    pub(crate) fn get(&self, condensate: &Value, path: &str) -> Value {
        parse(text(&self.answer("json_get", json!({"ref": condensate["$fit"], "path": path}))))
    }
}

pub(crate) fn finish(step: Step) -> String {
    let line = match step {
        Step::ToServer(line) | Step::ToClient(line) => line,
        Step::Work(work) => work.run(),
    };
    assert!(!line.contains(&b'\n'));
    String::from_utf8(line).unwrap()
}

pub(crate) fn request(id: u32, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

pub(crate) fn call(id: u32, tool: &str, arguments: Value) -> Value {
    request(id, "tools/call", json!({"name": tool, "arguments": arguments}))
}

pub(crate) fn reply(id: &Value, result: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "result": result})
}

pub(crate) fn block(text: impl ToString) -> Value {
    json!({"type": "text", "text": text.to_string()})
}

pub(crate) fn saying(text: impl ToString) -> Value {
    json!({"content": [block(text)]})
}

pub(crate) fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

pub(crate) fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_else(|error| panic!("{error} in {json}"))
}

pub(crate) fn rows(count: usize) -> Value {
    (0..count).map(|id| json!({"id": id, "name": format!("row{id}x")})).collect()
}

pub(crate) fn secret() -> String {
    ["ghp_", &"a1B2c3D4e5F6".repeat(3)].concat()
}

/// All that a model might read of a result.
pub(crate) fn words(result: &Value) -> Vec<String> {
    let blocks = result["content"].as_array().unwrap().iter();
    let texts =
        blocks.filter_map(|block| block["text"].as_str().or(block["resource"]["text"].as_str()));
    texts.map(str::to_owned).chain(result.get("structuredContent").map(Value::to_string)).collect()
}

pub(crate) fn cost(result: &Value) -> usize {
    words(result).iter().map(|text| Encoding::O200k.count(text).0).sum()
}
