//! Reads the client's lines for the server: each request becomes the SDK's type, or gets an error.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use jsonfit::core::{Kind, Node, quoted};
use rmcp::model::{ClientJsonRpcMessage, ErrorCode};
use serde_json::Value;

use crate::ledger::Ledger;
use crate::line::{self, text_at};

/// The longest message, which is that of the official SDK's own transports.
const MAX_MESSAGE: usize = 16 << 20;
const TOO_LONG: &str = "the message is over the limit of 16 MiB; save the document under a --root \
    folder, and give its name as `file`";
/// The one revision of the protocol that has batches.
const BATCHES: &str = "2025-03-26";

/// What follows from one line.
#[derive(Default)]
pub(crate) struct Taken {
    pub(crate) messages: VecDeque<ClientJsonRpcMessage>,
    /// Lines for the client.
    pub(crate) replies: Vec<Vec<u8>>,
}

pub(crate) struct Intake<R> {
    input: R,
    takes_batches: bool,
}

struct Fault {
    code: ErrorCode,
    cause: String,
}

impl<R: BufRead> Intake<R> {
    pub(crate) fn new(input: R) -> Self {
        Intake { input, takes_batches: false }
    }

    /// `None` at the end of the input.
    pub(crate) fn next(&mut self, ledger: &Ledger) -> Option<Taken> {
        let mut bytes = Vec::new();
        (&mut self.input).take(MAX_MESSAGE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
        if bytes.len() > MAX_MESSAGE && !bytes.ends_with(b"\n") {
            let id = self.skip_line(&bytes).ok()?;
            return Some(Taken::refusal(Fault::invalid(TOO_LONG).reply(id.as_deref())));
        }
        (!bytes.is_empty()).then(|| self.take(&bytes, ledger))
    }

    /// A line that is not JSON has no id to answer, and is ignored as by the official SDKs.
    fn take(&mut self, bytes: &[u8], ledger: &Ledger) -> Taken {
        let Some(line) = line::read(bytes) else { return Taken::default() };
        let (is_batch, is_utf8) = (line::is_batch(&line), str::from_utf8(bytes).is_ok());
        if is_batch && !(self.takes_batches && line.root().size() > 1) {
            let cause = format!("a batch needs revision {BATCHES} and at least one message");
            return Taken::refusal(Fault::invalid(cause).reply(None));
        }
        let (mut messages, mut accepted, mut refusals) = (VecDeque::new(), Vec::new(), Vec::new());
        for node in line::messages(&line) {
            match if is_utf8 { convert(node) } else { Err(Fault::invalid("it is not UTF-8")) } {
                Ok(message) => {
                    messages.push_back(message);
                    accepted.push(node);
                }
                Err(_) if !wants_reply(node) => {}
                // In the revision with batches, an error must have an id.
                Err(fault) => refusals.push(fault.reply(id(node).or(is_batch.then_some("null")))),
            }
        }
        let mut replies = match is_batch {
            true => ledger.open(&accepted, refusals),
            false => refusals.into_iter().map(String::into_bytes).collect(),
        };
        for node in accepted {
            replies.extend(ledger.note(node));
            if text_at(node, &["method"]).as_deref() == Some("initialize") {
                let revision = text_at(node, &["params", "protocolVersion"]);
                self.takes_batches = revision.as_deref() == Some(BATCHES);
            }
        }
        Taken { messages, replies }
    }

    /// Reads past the line that starts with `head`, and keeps only its id, which may come last.
    fn skip_line(&mut self, head: &[u8]) -> io::Result<Option<String>> {
        #[derive(serde::Deserialize)]
        struct Request {
            id: Value,
        }
        let mut rest = RestOfLine { input: &mut self.input, has_ended: false };
        let request = serde_json::from_reader(io::BufReader::new(head.chain(&mut rest)));
        io::copy(&mut rest, &mut io::sink())?;
        Ok(request.ok().map(|Request { id }| id.to_string()))
    }
}

impl Taken {
    fn refusal(reply: String) -> Self {
        Taken { messages: VecDeque::new(), replies: vec![reply.into_bytes()] }
    }
}

impl Fault {
    fn invalid(cause: impl Into<String>) -> Self {
        Fault { code: ErrorCode::INVALID_REQUEST, cause: cause.into() }
    }

    fn in_params(cause: impl Into<String>) -> Self {
        Fault { code: ErrorCode::INVALID_PARAMS, cause: cause.into() }
    }

    fn reply(&self, id: Option<&str>) -> String {
        let id = id.map(|id| format!(r#""id":{id},"#)).unwrap_or_default();
        let error = format!(r#"{{"code":{},"message":{}}}"#, self.code.0, quoted(&self.cause));
        format!(r#"{{"jsonrpc":"2.0",{id}"error":{error}}}"#)
    }
}

/// No cause quotes the message, which may hold a secret.
fn convert(node: Node<'_>) -> Result<ClientJsonRpcMessage, Fault> {
    let value = line::value(node.spelling()).map_err(Fault::in_params)?;
    // Not left to the handler: the SDK drops a cursor that is no string.
    if value["method"] == "tools/list" && !value["params"]["cursor"].is_null() {
        return Err(Fault::in_params("no such cursor: the list has one page"));
    }
    match serde_json::from_value(value) {
        Ok(request @ ClientJsonRpcMessage::Request(_)) => Ok(request),
        Ok(other) if !wants_reply(node) => Ok(other),
        _ => Err(Fault::invalid(
            "a request has \"jsonrpc\":\"2.0\", a string or an integer as its id, a method, and \
             an object as its params",
        )),
    }
}

/// All but notifications and replies do.
fn wants_reply(node: Node<'_>) -> bool {
    !line::is_reply(node) && (node.get("id").is_some() || text_at(node, &["method"]).is_none())
}

fn id(node: Node<'_>) -> Option<&str> {
    let is_id = |id: &Node<'_>| matches!(id.kind(), Kind::String | Kind::Number);
    node.get("id").filter(|id| is_id(id) && !id.is_non_finite()).map(Node::spelling)
}

/// Reads up to the next line feed, and then ends.
struct RestOfLine<R> {
    input: R,
    has_ended: bool,
}

impl<R: BufRead> Read for RestOfLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let mut part = Vec::new();
        (&mut self.input).take(buffer.len() as u64).read_until(b'\n', &mut part)?;
        self.has_ended = part.ends_with(b"\n");
        part.as_slice().read(buffer)
    }
}
