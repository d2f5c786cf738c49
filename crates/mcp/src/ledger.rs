//! Two rules for replies, which the server and the proxy share: a cancelled request gets none, and
//! those of a batch go out as one array.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use jsonfit::core::{Kind, Node};

use crate::line::{self, Id, at, text_at};

/// A server that heeds a cancellation never replies, so only age forgets it.
const MAX_CANCELLED: usize = 1024;

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Owed>);

#[derive(Default)]
struct Owed {
    cancelled: VecDeque<Id>,
    batches: Vec<Batch>,
}

struct Batch {
    missing: HashSet<Id>,
    replies: Vec<String>,
}

/// Each method gives the lines that the client should now get.
impl Ledger {
    /// Opens a batch of `requests`. `replies` answer those of its items that were refused.
    pub(crate) fn open(&self, requests: &[Node<'_>], replies: Vec<String>) -> Vec<Vec<u8>> {
        let missing = requests.iter().filter_map(|&request| Id::of_request(request)).collect();
        let mut owed = self.lock();
        owed.batches.push(Batch { missing, replies });
        owed.take_finished()
    }

    /// Notes a message of the client's.
    pub(crate) fn note(&self, message: Node<'_>) -> Vec<Vec<u8>> {
        let mut owed = self.lock();
        if let Some(id) = Id::of_request(message) {
            owed.cancelled.retain(|earlier| *earlier != id);
        } else if text_at(message, &["method"]).as_deref() == Some("notifications/cancelled")
            && let Some(id) = at(message, &["params", "requestId"]).map(Id::of)
        {
            owed.batches.iter_mut().for_each(|batch| _ = batch.missing.remove(&id));
            if owed.cancelled.len() == MAX_CANCELLED {
                owed.cancelled.pop_front();
            }
            owed.cancelled.push_back(id);
        }
        owed.take_finished()
    }

    /// Takes a line for the client. One that neither rule touches keeps its bytes.
    pub(crate) fn settle(&self, bytes: Vec<u8>) -> Vec<Vec<u8>> {
        let is_idle = self.lock().is_idle();
        let Some(line) = (!is_idle).then(|| line::read(&bytes)).flatten() else {
            return vec![bytes];
        };
        let (mut owed, messages) = (self.lock(), line::messages(&line));
        let passed = messages.iter().filter(|&&message| !owed.keeps(message));
        let passed: Vec<_> = passed.map(|message| message.spelling()).collect();
        let mut lines = owed.take_finished();
        if passed.len() == messages.len() {
            lines.push(bytes);
        } else if !passed.is_empty() {
            lines.push(line::batch(&passed));
        }
        lines
    }

    fn lock(&self) -> MutexGuard<'_, Owed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Owed {
    fn is_idle(&self) -> bool {
        self.cancelled.is_empty() && self.batches.is_empty()
    }

    /// Whether `message` is dropped, or held for its batch.
    fn keeps(&mut self, message: Node<'_>) -> bool {
        if !line::is_reply(message) {
            return false;
        }
        let Some(id) = message.get("id").filter(|id| id.kind() != Kind::Null).map(Id::of) else {
            // This is how a server refuses a batch as a whole, so nothing more will come.
            self.batches.iter_mut().for_each(|batch| batch.missing.clear());
            return false;
        };
        if let Some(batch) = self.batches.iter_mut().find(|batch| batch.missing.contains(&id)) {
            batch.missing.remove(&id);
            batch.replies.push(message.spelling().to_owned());
            return true;
        }
        let place = self.cancelled.iter().position(|cancelled| *cancelled == id);
        place.and_then(|place| self.cancelled.remove(place)).is_some()
    }

    /// A batch with no replies gets no line, not an empty array.
    fn take_finished(&mut self) -> Vec<Vec<u8>> {
        let finished = self.batches.extract_if(.., |batch| batch.missing.is_empty());
        let answered = finished.filter(|batch| !batch.replies.is_empty());
        answered.map(|batch| line::batch(&batch.replies)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BATCH: &str = r#"[{"id":1,"method":"a"},{"method":"b"},{"id":"2","method":"c"}]"#;
    const CANCEL: &str = r#"{"method":"notifications/cancelled","params":{"requestId":1}}"#;
    const FIRST: &str = r#"{"id":1, "result":1.0}"#;
    const SECOND: &str = r#"{"id":"2","error":{}}"#;

    fn texts(lines: Vec<Vec<u8>>) -> Vec<String> {
        lines.into_iter().map(|line| String::from_utf8(line).unwrap()).collect()
    }

    fn note(ledger: &Ledger, message: &str) -> Vec<String> {
        texts(ledger.note(line::read(message.as_bytes()).unwrap().root()))
    }

    fn settle(ledger: &Ledger, line: &str) -> Vec<String> {
        texts(ledger.settle(line.into()))
    }

    fn with_batch() -> Ledger {
        let (ledger, batch) = (Ledger::default(), line::read(BATCH.as_bytes()).unwrap());
        assert!(ledger.open(&line::messages(&batch), Vec::new()).is_empty());
        ledger
    }

    #[test]
    fn drops_only_the_reply_to_a_cancelled_request() {
        let ledger = Ledger::default();
        note(&ledger, CANCEL);
        let servers_own = r#"{"id":1,"method":"ping"}"#;
        assert_eq!(settle(&ledger, servers_own), [servers_own]);
        assert_eq!(settle(&ledger, &format!("[{FIRST},{SECOND}]")), [format!("[{SECOND}]")]);

        note(&ledger, CANCEL);
        note(&ledger, r#"{"id":1,"method":"again"}"#);
        assert_eq!(settle(&ledger, FIRST), [FIRST]);
    }

    #[test]
    fn a_batch_ends_with_its_last_reply_or_cancellation_or_a_refusal() {
        let (answered, cancelled, refused) = (with_batch(), with_batch(), with_batch());
        for ledger in [&answered, &cancelled, &refused] {
            assert!(settle(ledger, SECOND).is_empty());
        }
        assert_eq!(settle(&answered, &format!("[{FIRST}]")), [format!("[{SECOND},{FIRST}]")]);
        assert_eq!(note(&cancelled, CANCEL), [format!("[{SECOND}]")]);
        let refusal = r#"{"id":null,"error":{}}"#;
        assert_eq!(settle(&refused, refusal), [&format!("[{SECOND}]"), refusal]);
    }
}
