//! Starts the command and talks to it, as a host does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) struct Host {
    pub(crate) process: Child,
    pub(crate) output: BufReader<ChildStdout>,
    pub(crate) folder: TempDir,
}

impl Host {
    /// The command runs in an empty folder, where its store will be `store.db`.
    pub(crate) fn start(arguments: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_jsonfit"));
        command.args(["mcp", "--store", "store.db"]).args(arguments).current_dir(&folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        Host { process, output, folder }
    }

    pub(crate) fn say(&mut self, line: impl std::fmt::Display) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub(crate) fn hear(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line
    }

    pub(crate) fn hear_json(&mut self) -> Value {
        serde_json::from_str(&self.hear()).unwrap()
    }

    /// The ids of a batch's replies, sorted.
    pub(crate) fn hear_batch(&mut self) -> Vec<u64> {
        let replies = self.hear_json();
        let ids = replies.as_array().unwrap().iter().map(|reply| reply["id"].as_u64().unwrap());
        let mut ids: Vec<_> = ids.collect();
        ids.sort_unstable();
        ids
    }

    pub(crate) fn signal(&self, signal: &str) {
        let kill = format!("kill {signal} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Opens as clients do before revision 2026-07-28.
    pub(crate) fn initialize(&mut self, revision: &str) {
        let client = json!({"name": "test", "version": "1"});
        let params = json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": client});
        self.say(json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params}));
        assert_eq!(self.hear_json()["result"]["protocolVersion"], revision);
        self.say(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    }

    /// A request of revision 2026-07-28, which needs no handshake.
    pub(crate) fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        self.say(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.hear_json()
    }

    /// The first text of a tool's result, or of its error.
    pub(crate) fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let reply = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_eq!(reply["result"].get("structuredContent"), None);
        let text = reply["result"]["content"][0]["text"].as_str().unwrap().to_owned();
        if reply["result"]["isError"] == true { Err(text) } else { Ok(text) }
    }

    /// Closes the command's input, unless that has been taken, and waits for the end of its
    /// standard error. That comes only when every process that inherited it has ended.
    pub(crate) fn leave(self) -> Output {
        self.process.wait_with_output().unwrap()
    }
}
